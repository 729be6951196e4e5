//! The problems that take more work to find than an ordinary hook call should pay for.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;

use super::allowlist::{Entry, Selector};
use super::cache::Cache;
use super::folders::PROJECT_FOLDER;
use super::{Problem, ProblemKind, Settings, files, problem, rule_id, time};
use crate::model::path;
use crate::model::text::{sha256, shorten};
use crate::packs::custom::{self, Fault, Pattern, RegexPack};
use crate::packs::schema::Pack;
use crate::packs::{alias_id, builtin};

/// Hosts cap a hook's output, and some let the command run when it is too long.
const MAX_TOLD: usize = 5;
const MAX_MESSAGE: usize = 300;
const MAX_STRAY_CANDIDATES: usize = 1000;

/// Every problem, the most urgent first. It reads the allowlists and compiles every regex.
pub(crate) fn check(settings: &Settings) -> Vec<Problem> {
    let mut problems = [settings.problems.as_slice(), &settings.remarks].concat();
    problems.extend(uncompilable_regexes(settings));
    problems.extend(settings.allowlists().iter().flat_map(|list| list.problems.iter().cloned()));
    for entry in entries(settings) {
        if let Some(end) = entry.ends.filter(|_| entry.has_expired(Timestamp::now())) {
            let message = format!("this entry expired at {}", time::written(end));
            problems.push(Problem::new(ProblemKind::Note, &entry.file, entry.line, message));
        }
    }
    problems.extend(unknown_rules(settings));
    problems.extend(stray_packs(settings));
    problems.sort();
    problems
}

impl Settings {
    /// What to tell the user after an evaluation, kept short: the errors, and if a rule has matched,
    /// whatever else may explain why the verdict is not the one that they configured.
    pub(crate) fn all_problems(&self) -> Vec<Problem> {
        self.problems_to_tell(true)
    }

    /// The same, for settings that judge many commands and so may have seen a match before this one.
    pub(crate) fn problems_to_tell(&self, may_have_matched: bool) -> Vec<Problem> {
        let mut problems = self.own_problems(may_have_matched);
        for visited in self.visited() {
            let mut more = visited.own_problems(may_have_matched);
            more.retain(|problem| !problems.iter().take(MAX_TOLD).any(|told| told == problem));
            problems.extend(more);
        }
        problems.sort_by_key(|problem| problem.kind);
        let untold = problems.len().saturating_sub(MAX_TOLD);
        problems.truncate(MAX_TOLD);
        for problem in &mut problems {
            problem.message = shorten(&problem.message, MAX_MESSAGE).into_owned();
        }
        if let Some(last) = problems.last_mut().filter(|_| untold > 0) {
            last.message.push_str(&format!(" (and {untold} more; run `dcg config validate`)"));
        }
        problems
    }

    fn own_problems(&self, may_have_matched: bool) -> Vec<Problem> {
        let mut problems = self.problems.clone();
        for pack in &self.regex_packs {
            let faults = pack.if_open().into_iter().flat_map(RegexPack::faults_so_far);
            problems.extend(faults.map(|fault| error_in(&pack.file, fault)));
        }
        if let Some(allowlists) = self.exceptions.files.get().filter(|_| may_have_matched) {
            problems.extend(allowlists.iter().flat_map(|list| list.problems.iter().cloned()));
            problems.extend(unknown_rules(self));
            problems.extend(self.remarks.iter().filter(|remark| remark.kind != ProblemKind::Note).cloned());
        }
        problems
    }

    /// Why no rule answers to this [`rule_id`] or `pack:*`, if none does.
    pub(crate) fn unknown_rule(&self, id: &str) -> Option<String> {
        RuleIds::new(self).fault(id)
    }
}

fn entries(settings: &Settings) -> impl Iterator<Item = &Entry> {
    settings.allowlists().iter().flat_map(|list| &list.entries).chain(settings.exceptions.in_config())
}

/// Compiling takes about half a millisecond a regex, so each file's result is cached.
fn uncompilable_regexes(settings: &Settings) -> Vec<Problem> {
    let mut by_file: BTreeMap<&str, Vec<(usize, &Pattern)>> = BTreeMap::new();
    for pack in &settings.regex_packs {
        let rules = pack.open().rules.iter().chain(&pack.open().safe);
        by_file.entry(&pack.file).or_default().extend(rules.map(|rule| (rule.line, &rule.pattern)));
    }
    for entry in entries(settings) {
        if let Selector::Pattern(pattern) = &entry.selector {
            by_file.entry(&entry.file).or_default().push((entry.line, pattern));
        }
    }
    let mut cache = Cache::new(&settings.folders, format!("regexes {:?}", settings.projects));
    let mut problems = Vec::new();
    for (file, patterns) in by_file {
        let fault = |(line, pattern): &(usize, &Pattern)| Some(Fault::new(*line, pattern.compile().err()?));
        let compile = |_: &str| Vec::from_iter(patterns.iter().filter_map(fault));
        let sources = Vec::from_iter(patterns.iter().map(|(line, pattern)| (line, pattern.source())));
        let faults = cache.read(file, &sha256(&format!("{sources:?}")), compile).ok().flatten();
        problems.extend(faults.unwrap_or_else(|| compile("")).into_iter().map(|fault| error_in(file, fault)));
    }
    cache.save();
    problems
}

fn error_in(file: &str, fault: Fault) -> Problem {
    Problem::new(ProblemKind::Error, file, fault.line, fault.message)
}

/// The files in a project's `.dcg/` that read as packs and are not loaded, as their folder or name is wrong.
fn stray_packs(settings: &Settings) -> Vec<Problem> {
    let walk = |project: &String| {
        ignore::WalkBuilder::new(path::join(project, PROJECT_FOLDER)).standard_filters(false).hidden(true).build()
    };
    let found = settings.projects.iter().flat_map(|project| walk(project).flatten().take(MAX_STRAY_CANDIDATES));
    let is_pack = |file: &String| {
        let is_pack = |text: &str| text.contains("id") && custom::parse(text).0.is_some();
        settings.files.iter().all(|read| read.path != *file)
            && files::read(file).ok().flatten().is_some_and(|it| is_pack(&it))
    };
    let message = "this pack is not loaded; only the .yaml and .yml files in .dcg/packs/ are";
    let strays = found.map(|entry| path::from_native(entry.path())).filter(is_pack);
    strays.map(|file| Problem::new(ProblemKind::Note, &file, 0, message)).collect()
}

fn unknown_rules(settings: &Settings) -> Vec<Problem> {
    let in_modes = settings.given.iter().filter_map(|given| match given.key.as_slice() {
        [table, kind, id] if table == "policy" && kind == "rules" => Some((id, &*given.file, given.line, true)),
        _ => None,
    });
    let in_entries = entries(settings).filter_map(|entry| match &entry.selector {
        Selector::Rule(id) => Some((id, &*entry.file, entry.line, false)),
        _ => None,
    });
    let ids = RuleIds::new(settings);
    let problem = |(id, file, line, is_mode): (&String, &str, usize, bool)| {
        let wildcard =
            (is_mode && id.ends_with(":*")).then(|| format!("`{id}`: a whole pack's mode goes in [policy.packs]"));
        Some(Problem::new(ProblemKind::Error, file, line, wildcard.or_else(|| ids.fault(id))?))
    };
    in_modes.chain(in_entries).filter_map(problem).take(MAX_UNKNOWN_RULES).collect()
}

/// Looking for a near miss compares with every id.
const MAX_UNKNOWN_RULES: usize = 100;

/// Every rule id and alias, gathered only if some id is not in the pack that it names.
struct RuleIds<'a> {
    settings: &'a Settings,
    all: OnceCell<BTreeSet<String>>,
}

impl<'a> RuleIds<'a> {
    fn new(settings: &'a Settings) -> Self {
        Self { settings, all: OnceCell::new() }
    }

    fn in_packs(&self, is_wanted: impl Fn(&str) -> bool) -> BTreeSet<String> {
        let built_in =
            builtin::pack_ids().filter(|id| is_wanted(id)).filter_map(builtin::pack).flat_map(|it| ids_in(&it));
        let custom = self.settings.packs.custom.iter().filter(|it| is_wanted(&it.id)).flat_map(|it| ids_in(it.open()));
        let regex = self.settings.regex_packs.iter().filter(|it| is_wanted(&it.id)).flat_map(|it| &it.open().rules);
        built_in.chain(custom).chain(regex.map(|rule| rule_id(&rule.info.id()))).collect()
    }

    fn fault(&self, id: &str) -> Option<String> {
        let (pack, name) = id.split_once(':').unwrap_or((id, ""));
        let is_among = |ids: &BTreeSet<String>| match name {
            "*" => ids.iter().any(|it| it.starts_with(&id[..id.len() - 1])),
            _ => ids.contains(id),
        };
        let is_built_in =
            if name == "*" { builtin::pack_header(pack).is_some() } else { builtin::rule(pack, name).is_some() };
        if is_built_in || is_among(&self.in_packs(|it| it == pack)) {
            return None;
        }
        let all = self.all.get_or_init(|| self.in_packs(|_| true));
        (!is_among(all)).then(|| format!("unknown rule `{id}`{}", problem::hint(id, all)))
    }
}

fn ids_in(pack: &Pack) -> Vec<String> {
    let names =
        pack.rules.iter().flat_map(|it| [&it.name].into_iter().chain(&it.aliases).chain(it.partial_aliases.keys()));
    names.map(|name| rule_id(&alias_id(&pack.id, name))).collect()
}

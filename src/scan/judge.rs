//! One file's snippets through the evaluation, to located findings.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};

use super::callers::{Inherited, Missing, Outgoing};
use super::excerpt::Lines;
use super::fix::{self, Fix, Site};
use super::project::Project;
use super::scripts::Scripts;
use super::stand_in::{StandIn, TOP};
use super::suppress::{Comment, comment_on};
use super::{Level, LocatedFinding, Options, Redact, Report, Unread};
use crate::config::Settings;
use crate::engine::{Evaluation, review};
use crate::formats::{self, Extraction, Format, Project as _, Snippet};
use crate::model::text::sha256;
use crate::model::{
    Accident, Effect, Language, Machine, Purpose, Request, RuleInfo, Ruling, ScriptUse, Span, Subject, Trace, mark,
    path,
};
use crate::packs::builtin;
use crate::packs::names::ReviewList;
use crate::store::redact::Secrets;

pub(super) struct Judge<'a> {
    pub project: &'a Project<'a>,
    pub options: &'a Options,
    pub settings: &'a Settings,
    pub scripts: OnceLock<Scripts<'a>>,
}

/// All that one file has shown.
#[derive(Default)]
pub(super) struct JudgedFile {
    pub report: Report,
    pub outgoing: Outgoing,
    pub missing: Missing,
    /// Whether it has findings that may go if other files say where it runs, or with which variables.
    pub depends_on_callers: bool,
}

/// A file, with its name in reports.
struct NamedFile<'a> {
    file: formats::File<'a>,
    shown: &'a str,
    format: Format,
}

/// A ruling on a range of the scanned file.
struct Hit {
    range: Range<usize>,
    extractor: &'static str,
    language: Language,
    secrets: Arc<Secrets>,
    ruling: Ruling,
}

impl<'a> Judge<'a> {
    pub(crate) fn file(&self, in_project: &str, shown: &str, inherited: &Inherited) -> JudgedFile {
        let mut judged = JudgedFile::default();
        match self.project.open(in_project) {
            Ok(Some((format, text))) => {
                let file =
                    formats::File { path: in_project, text: &text, project: self.project, given: &inherited.variables };
                match extract(format, &file) {
                    Some(extraction) => {
                        return self.snippets(&NamedFile { file, shown, format }, extraction, inherited);
                    }
                    None => judged.report.add_unread(shown, "dcg failed while reading it".to_owned()),
                }
            }
            Ok(None) => judged.report.files_skipped += 1,
            Err(reason) => judged.report.add_unread(shown, reason),
        }
        judged
    }

    fn scripts(&self) -> &Scripts<'a> {
        self.scripts.get_or_init(|| Scripts::new(self.project.files()))
    }

    fn snippets(&self, source: &NamedFile<'_>, extraction: Extraction, inherited: &Inherited) -> JudgedFile {
        let (name, text) = (source.file.path, source.file.text);
        let is_script = matches!(source.format, Format::Script(_) | Format::Bats);
        let (shared_text, lines): (Arc<str>, _) = (text.into(), Lines::new(text));
        let mut judged = JudgedFile::default();
        judged.outgoing.uses = extraction.includes;
        let mut fault = extraction.fault;
        let mut commands = foldhash::HashSet::default();
        // A command is judged once for each job, value or call that leads to it, and its worst ruling is reported.
        let mut hits: BTreeMap<usize, Hit> = BTreeMap::new();
        for mut snippet in extraction.snippets {
            let extractor = snippet.extractor;
            if source.format == Format::Dockerfile {
                judged.outgoing.exported.extend(snippet.surroundings.variables.keys().cloned());
            }
            if is_script {
                snippet.surroundings.variables.extend(inherited.variables.clone());
                snippet.surroundings.folder = inherited.is_module.then(|| mark::UNKNOWN.to_string());
                snippet.machine = if inherited.is_throwaway { Machine::Throwaway } else { snippet.machine };
            }
            let evaluation = self.snippet(snippet, source, &shared_text);
            let is_hit = |ruling: &Ruling| ruling.exception.is_none() && ruling.finding.span.source == 0;
            let secrets = evaluation.decision.rulings.iter().any(is_hit).then(|| evaluation.secrets().clone());
            let Evaluation { trace, decision, .. } = evaluation;
            commands.extend(trace.segments.iter().map(|segment| segment.span).filter(|span| span.source == 0));
            let unfinished = decision.unfinished.map(|why| format!("not fully analyzed: {why}"));
            let unparsed =
                syntax_error(&trace).map(|span| format!("syntax error from line {}", lines.position(span.start).0));
            fault = fault.or(unfinished).or(unparsed);
            for (ruling, secrets) in decision.rulings.into_iter().filter(is_hit).zip(secrets.into_iter().cycle()) {
                let Span { start, end, .. } = ruling.finding.span;
                let range = text.floor_char_boundary(start)..text.ceil_char_boundary(end.max(start));
                let rank = |ruling: &Ruling| (ruling.verdict(), ruling.finding.accident.is_some());
                if hits.get(&range.start).is_none_or(|earlier| rank(&earlier.ruling) < rank(&ruling)) {
                    let segment = ruling.finding.segment.map(|index| &trace.segments[index]);
                    let language = segment.map_or(Language::Bash, |segment| segment.route.language);
                    hits.insert(range.start, Hit { range, extractor, language, secrets, ruling });
                }
            }
            if is_script && !hits.is_empty() {
                judged.missing.commands.extend(unknown_commands(&trace).map(str::to_owned));
            }
            judged.outgoing.functions.extend(trace.functions.into_iter().filter(|_| is_script));
            for used in trace.scripts {
                let meant = self.scripts().meant_by(&used.path, name, &extraction.copies);
                judged
                    .outgoing
                    .uses
                    .extend(meant.into_iter().map(|path| ScriptUse { path: path.to_owned(), ..used.clone() }));
            }
            judged.outgoing.exported.extend(trace.exported.into_iter().filter(|_| is_script));
        }
        judged.missing.variables = hits.values().flat_map(Hit::doubtful_names).map(str::to_owned).collect();
        judged.depends_on_callers = !hits.is_empty() && (is_script || source.format.starts_beside_file());
        judged.report.files_scanned = 1;
        judged.report.commands_extracted = commands.len();
        self.add_findings(source, &lines, hits.into_values(), &mut judged.report);
        // A test is a script, and the other files beside it are what it feeds to the program under test.
        let holds_samples = |folder: &str| {
            ReviewList::SampleFolders.holds(folder) || (!is_script && ReviewList::TestFolders.holds(folder))
        };
        match fault {
            Some(reason) if name.split('/').rev().skip(1).any(holds_samples) => {
                judged.report.notes.push(format!("{}: a sample or a template, {reason}", source.shown));
            }
            fault => judged.report.gaps.extend(fault.map(|reason| Unread::new(source.shown, reason))),
        }
        judged
    }

    fn snippet(&self, snippet: Snippet, source: &NamedFile<'_>, text: &Arc<str>) -> Evaluation {
        let name = source.file.path;
        let file = path::join(TOP, if path::is_absolute(name) { path::name(name) } else { name });
        let start = path::parent(&file).filter(|_| source.format.starts_beside_file()).unwrap_or(TOP);
        let mut request = Request {
            text: text.clone(),
            subject: snippet.subject,
            cwd: path::normalize(&path::join(start, snippet.surroundings.folder.as_deref().unwrap_or("."))),
            variables: snippet.surroundings.variables.into_iter().collect(),
            machine: snippet.machine,
            purpose: Purpose::Review { path: file.clone() },
        };
        let find = |written: &str| {
            let library = *self.scripts().meant_by(written, name, &[]).first()?;
            Some((library, self.project.read(library)?))
        };
        let world = StandIn { find: &find };
        let evaluation = review(&request, &world, self.settings);
        if let (Subject::Code { language, .. }, Some(other)) = (&mut request.subject, snippet.other_language)
            && syntax_error(&evaluation.trace).is_some()
        {
            *language = other;
            let second = review(&request, &world, self.settings);
            // A lenient language must not explain away what the likelier one found.
            if syntax_error(&second.trace).is_none() && second.decision.verdict >= evaluation.decision.verdict {
                return second;
            }
        }
        evaluation
    }

    fn fix(&self, source: &NamedFile<'_>, lines: &Lines<'_>, hit: &Hit) -> Option<Fix> {
        let (text, format) = (source.file.text, source.format);
        let changes = Site { text, format, language: hit.language, command: hit.range.clone() }
            .changes(hit.ruling.finding.accident.as_ref()?);
        let mut fix = Fix::new(changes, lines, &hit.secrets, self.options)?;
        // In YAML, for one, a brace or a colon may end the string that holds the command.
        let still_reads = |text: String| {
            extract(format, &formats::File { text: &text, ..source.file }).is_some_and(|it| it.fault.is_none())
        };
        fix.is_safe = fix.is_safe
            && (matches!(format, Format::Script(_))
                || fix::edited(text, &fix.edits.iter().collect::<Vec<_>>()).is_some_and(still_reads));
        Some(fix)
    }

    /// An accident's reason quotes the script.
    fn shown_rule(&self, hit: &Hit) -> Arc<RuleInfo> {
        let mut rule = hit.ruling.finding.rule.clone();
        if hit.ruling.finding.accident.is_some() && self.options.redact != Redact::None {
            Arc::make_mut(&mut rule).reason = hit.secrets.without_values(&rule.reason);
        }
        rule
    }

    fn add_findings(
        &self,
        source: &NamedFile<'_>,
        lines: &Lines<'_>,
        hits: impl Iterator<Item = Hit>,
        report: &mut Report,
    ) {
        let (mut seen, mut seen_as_written) = (HashMap::new(), HashMap::new());
        for hit in hits {
            let (range, ruling) = (&hit.range, &hit.ruling);
            let (start, end) = (lines.position(range.start), lines.position(range.end));
            let rule_id = ruling.finding.rule.id();
            match comment_on(lines, range, &rule_id, &ruling.finding.aliases) {
                Comment::Ignores => {
                    report.ignored += 1;
                    continue;
                }
                Comment::LacksReason => {
                    report.notes.push(format!(
                        "{}:{}: dcg:ignore counts only with a reason after the rule",
                        source.shown, start.0
                    ));
                }
                Comment::Absent => {}
            }
            let identity = |command: &str| {
                let words: Vec<&str> = command.split_whitespace().filter(|word| *word != "\\").collect();
                [source.file.path, &rule_id, &words.join(" ")].join("\0")
            };
            let blamed = hit.blamed().map(|blamed| format!("{}\0{blamed}", source.file.path));
            report.findings.push(LocatedFinding {
                file: source.shown.to_owned(),
                in_project: source.file.path.to_owned(),
                start,
                end,
                extractor: hit.extractor,
                excerpt: lines.excerpt(range.clone(), &hit.secrets, self.options),
                level: Level::of(ruling.verdict()),
                rule: self.shown_rule(&hit),
                fingerprint: fingerprint(identity(&hit.secrets.at(Span::new(0, range.clone()))), &mut seen),
                fingerprint_as_written: fingerprint(identity(&lines.text[range.clone()]), &mut seen_as_written),
                fix: self.fix(source, lines, &hit),
                others: Vec::new(),
                causes: blamed.into_iter().chain([format!("{rule_id}\0{}", lines.neighbourhood(range))]).collect(),
            });
        }
    }
}

impl Hit {
    fn doubtful_names(&self) -> Vec<&str> {
        let Some(Accident::EmptyValue(doubts)) = &self.ruling.finding.accident else { return Vec::new() };
        doubts.iter().filter_map(|doubt| doubt.emptiness.as_ref()?.name.as_deref()).collect()
    }

    /// What several commands of one file may all go wrong by.
    fn blamed(&self) -> Option<String> {
        match self.ruling.finding.accident.as_ref()? {
            Accident::FailedCd { cd, .. } => Some(format!("{cd:?}")),
            Accident::EmptyValue(doubts) => {
                let origin = doubts.first()?.emptiness.as_ref()?;
                // Each function has a `$1` of its own.
                let name =
                    origin.name.as_deref().filter(|name| !name.starts_with(|first: char| first.is_ascii_digit()));
                name.map(str::to_owned).or((!origin.span.is_empty()).then(|| format!("{:?}", origin.span)))
            }
            _ => None,
        }
    }
}

/// `seen` counts the equal commands before this one.
fn fingerprint(identity: String, seen: &mut HashMap<String, usize>) -> String {
    let occurrence = seen.entry(identity.clone()).and_modify(|count| *count += 1).or_default();
    sha256(&format!("{identity}\0{occurrence}"))[..32].to_owned()
}

fn extract(format: Format, file: &formats::File<'_>) -> Option<Extraction> {
    catch_unwind(AssertUnwindSafe(|| formats::extract(format, file))).ok()
}

/// The bare command words that the file does not define and that no grammar or rule is about.
fn unknown_commands(trace: &Trace) -> impl Iterator<Item = &str> {
    let is_unknown = |name: &&str| !builtin::knows_program(name) && !trace.functions.iter().any(|own| own == name);
    let runs = trace.actions.iter().filter(|action| action.effect.invocation().is_some());
    let names: HashSet<&str> = runs.filter_map(|run| trace.segments[run.segment].argv.first()?.known()).collect();
    names.into_iter().filter(is_unknown)
}

/// Where the snippet itself stops making sense. Text that it builds and then runs is not the file's syntax.
fn syntax_error(trace: &Trace) -> Option<Span> {
    trace.actions.iter().find_map(|action| match &action.effect {
        Effect::Unparsed(code) => {
            let route = &trace.segments.get(action.segment)?.route;
            (route.wrappers.is_empty() && code.span.source == 0).then_some(code.span)
        }
        _ => None,
    })
}

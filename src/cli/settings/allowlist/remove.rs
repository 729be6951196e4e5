//! `dcg allowlist remove`, which also says what still allows the same.

use jiff::Timestamp;
use serde_json::json;

use super::add::without_secrets;
use super::{LevelFlags, file_of, summary, unchanged};
use crate::cli::catalogue::view::{self, PackView, RuleView};
use crate::cli::{DryRun, ErrorCode, Exit, Failure, Globals, done};
use crate::config::allowlist::{self, Entry, Level, Selector};
use crate::config::{Settings, files, rule_id};
use crate::engine::evaluate;
use crate::model::{Language, Request, Ruling, path};
use crate::policy::names_rule;

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Arguments {
    /// A rule id, or the command, prefix, pattern or folder of an entry
    rule: String,
    /// Only the entries that are limited to this folder or glob
    #[arg(long, value_name = "GLOB")]
    path: Option<String>,
    #[command(flatten)]
    level: LevelFlags,
    #[command(flatten)]
    dry_run: DryRun,
}

struct Removal<'a> {
    arguments: &'a Arguments,
    settings: &'a Settings,
    /// The rules that the typed id stands for.
    rules: Vec<&'a RuleView>,
    /// That id, and each other that means only those rules.
    ids: Vec<String>,
}

pub(crate) fn run(arguments: &Arguments, settings: &Settings, globals: &Globals) -> Exit {
    let packs = view::of(settings);
    let (removal, dry_run) = (Removal::new(arguments, settings, &packs), arguments.dry_run.is_dry_run());
    let levels = arguments.level.chosen().map_or(vec![Level::Project, Level::User], |level| vec![level]);
    let files: Vec<String> = levels.iter().map(|level| file_of(*level, settings)).collect();
    let goes = |entry: &Entry| files.iter().any(|file| **file == *entry.file) && removal.picks_entry(entry);
    let still_allowing = removal.still_allowing(goes);

    let mut removed = Vec::new();
    for (&level, file) in levels.iter().zip(&files) {
        let count = if dry_run {
            let entries = settings.allowlists().iter().flat_map(|list| &list.entries);
            entries.filter(|entry| **file == *entry.file && goes(entry)).count()
        } else {
            let folder = if level == Level::Project { Some(&*settings.project) } else { path::parent(file) };
            let picks = |field: &dyn Fn(&str) -> Option<String>| removal.picks(field, folder.unwrap_or_default());
            allowlist::remove(settings, level, picks).map_err(|error| unchanged(file, &error))?
        };
        removed.extend((count > 0).then_some((level.name(), file, count)));
    }
    let wanted = without_secrets(arguments.rule.trim());
    let still: String = still_allowing.iter().map(|what| format!("\nIt is still allowed by {what}")).collect();
    let Some((layer, file, _)) = removed.first() else {
        let levels = Vec::from_iter(levels.into_iter().map(Level::name)).join(" or ");
        let limit = arguments.path.as_ref().map(|path| format!(" in {path}")).unwrap_or_default();
        let message = format!("the {levels} allowlist has no entry for `{wanted}`{limit}{still}");
        return Err(Failure::new(ErrorCode::BadInput, message));
    };
    let verb = if dry_run { "Would remove" } else { "Removed" };
    let lines = removed.iter().map(|(layer, file, _)| format!("{verb} `{wanted}` from the {layer} allowlist: {file}"));
    let facts = json!({
        "removed": removed.iter().map(|(.., count)| count).sum::<usize>(), "layer": layer, "path": file,
        "paths": Vec::from_iter(removed.iter().map(|(_, file, _)| file)), "still_allowed_by": still_allowing, "dry_run": dry_run,
    });
    done(&(Vec::from_iter(lines).join("\n") + &still), facts, globals)
}

impl<'a> Removal<'a> {
    fn new(arguments: &'a Arguments, settings: &'a Settings, packs: &'a [PackView]) -> Self {
        let id = rule_id(&arguments.rule);
        let is_own_id = |id: &String| view::rules(packs).any(|rule| rule_id(&rule.rule_id) == *id);
        let is_meant = |rule: &&RuleView| match is_own_id(&id) {
            true => rule_id(&rule.rule_id) == id,
            false => rule.ids().any(|other| other == id),
        };
        let rules: Vec<&RuleView> = view::rules(packs).filter(is_meant).collect();
        let others = rules.iter().flat_map(|rule| rule.ids().enumerate());
        let ids = others.filter(|(index, other)| *index == 0 || !is_own_id(other)).map(|(_, other)| other);
        Self { arguments, settings, ids: ids.chain([id.clone()]).collect(), rules }
    }

    /// Whether an entry with these fields is to go. Its relative paths start at `folder`.
    fn picks(&self, field: &dyn Fn(&str) -> Option<String>, folder: &str) -> bool {
        let wanted = self.arguments.rule.trim();
        let resolve = |written: &str, from: &str| match written.starts_with("**") {
            true => written.to_owned(),
            false => files::resolve(written, from, self.settings.folders.home.as_deref()),
        };
        let lists = |key: &str, typed: &str| {
            let typed = resolve(typed, &self.settings.context.cwd);
            field(key).is_some_and(|paths| paths.lines().any(|path| resolve(path, folder) == typed))
        };
        let mut texts = ["exact_command", "command_prefix", "pattern"].into_iter().filter_map(field);
        let is_named = field("rule").is_some_and(|rule| self.ids.contains(&rule_id(&rule)))
            || texts.any(|text| text.trim() == wanted || without_secrets(text.trim()) == without_secrets(wanted))
            || lists("folder", wanted);
        is_named && self.arguments.path.as_ref().is_none_or(|path| lists("paths", path))
    }

    fn picks_entry(&self, entry: &Entry) -> bool {
        let (kind, text) = entry.selector.parts();
        let field = |key: &str| {
            if key == "paths" { Some(entry.paths.join("\n")) } else { (key == kind).then(|| text.to_owned()) }
        };
        self.picks(&field, "/")
    }

    /// The entries that stay and clear the same rule or command, and a mode under which it runs anyway.
    fn still_allowing(&self, goes: impl Fn(&Entry) -> bool) -> Vec<String> {
        let mut bare = self.settings.clone();
        let ids: Vec<String> = self.rules.iter().flat_map(|rule| rule.ids()).chain(self.ids.clone()).collect();
        let is_rule = !self.rules.is_empty();
        let mut rulings = |command: &str, entry: Option<&Entry>| -> Vec<Ruling> {
            bare.exceptions.keep_only(entry.cloned().into_iter().collect());
            let request = Request::command(command, Language::Bash, bare.context.cwd.clone());
            let rulings = evaluate(&request, &bare).decision.rulings.into_iter();
            rulings.filter(|it| !is_rule || ids.contains(&rule_id(&it.finding.rule.id()))).collect()
        };
        let example = self.rules.iter().find_map(|rule| rule.blocks.first()).unwrap_or(&self.arguments.rule);
        let mut found = Vec::new();
        for entry in self.settings.exceptions_in_force(Timestamp::now()).into_iter().filter(|entry| !goes(entry)) {
            let command = match &entry.selector {
                Selector::ExactCommand(command) | Selector::CommandPrefix(command) if is_rule => command,
                _ => example,
            };
            let clears = |it: &Ruling| it.exception.as_ref().is_some_and(|exception| exception.layer == entry.layer);
            if matches!(&entry.selector, Selector::Rule(id) if names_rule(id, &ids))
                || self.picks_entry(entry)
                || rulings(command, Some(entry)).iter().any(clears)
            {
                found.push(format!("{}:{}: {}", entry.file, entry.line, summary(entry)));
            }
        }
        let lenient =
            rulings(example, None).into_iter().take(1).filter(|it| it.exception.is_none() && !it.verdict().blocks());
        found.extend(lenient.map(|it| format!("the mode of {}, which is `{}`", it.finding.rule.id(), it.mode.name())));
        found
    }
}

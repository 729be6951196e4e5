//! Commands that remove something by name: a database, a volume, a namespace, a stack.

use super::reviewed::{Making, Reviewed};
use super::{Grade, has_listed_word, listed};
use crate::model::{Action, Cause, Effect, Machine, Segment, Word, mark};
use crate::packs::names::ReviewList;

/// Whether the rule is about the machine that runs the command, and the command does not point at another.
pub(crate) fn stays_on_its_machine(rule_id: &str, action: &Action) -> bool {
    let is_remote = matches!(&action.effect, Effect::Run(run) if run.options.iter().any(|it| listed(ReviewList::RemoteOptions, &it.name)));
    is_about_own_machine(rule_id) && !is_remote
}

fn is_about_own_machine(rule_id: &str) -> bool {
    listed(ReviewList::OwnMachineRules, rule_id) && !listed(ReviewList::SharedRules, rule_id)
}

pub(crate) fn is_for_production(action: &Action, script: &Reviewed<'_>) -> bool {
    let segment = script.facts.segment(action);
    let values = segment.environment.iter().filter(|(name, _)| name.ends_with("ENV")).map(|(_, value)| value.as_str());
    segment.argv.iter().map(Word::text).chain(values).any(|text| has_listed_word(ReviewList::ProductionWords, text))
}

pub(crate) fn grade(rule_id: &str, action: &Action, script: &Reviewed<'_>) -> Grade {
    let segment = script.facts.segment(action);
    let names = names(action);
    let making = names.iter().map(|name| script.makes_name(name, action)).max().unwrap_or(Making::Never);
    let is_scratch =
        |word: &Word| has_listed_word(ReviewList::ScratchWords, word.text()) || word.text().contains(mark::FRESH);
    let is_unknown = |name: &&Word| name.text().contains(mark::UNKNOWN);
    let is_own_machine = is_about_own_machine(rule_id);
    match names.iter().find(is_unknown) {
        _ if is_for_production(action, script) || matches!(action.effect, Effect::ForkBomb) => Grade::Destructive,
        _ if making == Making::Earlier => Grade::Routine,
        _ if segment.argv.iter().any(|word| listed(ReviewList::ImageDevices, word.text())) => Grade::Note,
        _ if names.iter().chain(option_values(action)).any(is_scratch) || script.is_test() => Grade::Note,
        _ if script.has_asked(action) || is_on_the_jobs_own_server(rule_id, action, script) => Grade::Note,
        _ if is_own_machine && script.manages_an_installation(segment) => Grade::Note,
        _ if is_own_machine && segment.argv.iter().any(|word| is_unknown(&word)) => Grade::Note,
        _ if rule_id.starts_with("infrastructure.") && script.has_run(ReviewList::StackMakers, action) => Grade::Note,
        Some(name) if is_argument(name) || script.makes_elsewhere(&names, action) => Grade::Note,
        _ if rule_id.starts_with("kubernetes.") && script.has_run(ReviewList::ManifestMakers, action) => Grade::Warning,
        Some(_) => Grade::Warning,
        None if making == Making::Later || script.makes_elsewhere(&names, action) => Grade::Warning,
        None if names.iter().any(|name| script.refills(name)) || expects_it_gone(segment, script) => Grade::Warning,
        None if listed(ReviewList::DoubtfulRules, rule_id) || tends_its_own_file(action) => Grade::Warning,
        None if is_for_a_local_server(action) && script.manages_an_installation(segment) => Grade::Warning,
        None => Grade::Destructive,
    }
}

/// Whether the command does not mind finding nothing, as one that clears the way for a new run does not.
fn expects_it_gone(segment: &Segment, script: &Reviewed<'_>) -> bool {
    let after = script.facts.request.text.get(segment.span.end..).unwrap_or_default().trim_start_matches(' ');
    segment.argv.iter().any(|word| listed(ReviewList::ForgivingOptions, word.text())) || after.starts_with("|| true")
}

fn is_for_a_local_server(action: &Action) -> bool {
    match &action.effect {
        Effect::Http(request) => matches!(request.host.as_str(), "localhost" | "127.0.0.1"),
        other => matches!(other, Effect::Statement(_)),
    }
}

/// Whether a CI job starts the cluster or the database server itself, and the command names no other.
fn is_on_the_jobs_own_server(rule_id: &str, action: &Action, script: &Reviewed<'_>) -> bool {
    let segment = script.facts.segment(action);
    let client = segment
        .parent
        .filter(|_| matches!(action.effect, Effect::Statement(_)))
        .map_or(segment, |it| &script.facts.trace.segments[it]);
    let names_a_server = client.argv.iter().any(|word| listed(ReviewList::ServerOptions, word.text()));
    let starts_it = match rule_id.split_once('.') {
        Some(("kubernetes", _)) => script.mentions(ReviewList::LocalClusters),
        Some(("database", _)) => {
            segment.route.machine == Machine::Throwaway && script.mentions(ReviewList::DatabaseServices)
        }
        _ => false,
    };
    starts_it && !names_a_server
}

fn option_values(action: &Action) -> impl Iterator<Item = &Word> {
    action
        .effect
        .invocation()
        .into_iter()
        .flat_map(|invocation| &invocation.options)
        .filter_map(|option| option.value.as_ref())
}

/// Whether it is a statement for an SQLite file that the script picks itself, or that it is setting up.
fn tends_its_own_file(action: &Action) -> bool {
    let Effect::Statement(statement) = &action.effect else { return false };
    let is_picked = statement.database.as_ref().is_none_or(|file| file.indirect);
    statement.engine == "sqlite" && (is_picked || statement.text.text().to_lowercase().contains("if exists"))
}

pub(crate) fn is_argument(word: &Word) -> bool {
    word.emptinesses().any(|origin| origin.cause == Cause::MissingArgument)
}

/// The words that say what goes.
fn names(action: &Action) -> Vec<Word> {
    match &action.effect {
        Effect::Run(invocation) => {
            let options = invocation.options.iter().filter(|option| listed(ReviewList::NamingOptions, &option.name));
            let named: Vec<Word> = options.filter_map(|option| option.value.clone()).collect();
            // The operands before the last may be subcommands that the grammar does not declare.
            let last = invocation
                .operands
                .last()
                .filter(|last| !listed(ReviewList::RemovingVerbs, last.text()))
                .filter(|last| named.is_empty() || last.known().is_none());
            named.iter().chain(last).cloned().collect()
        }
        Effect::Statement(statement) => {
            let words = statement.text.text().split([' ', ';', '"', '`', '\n']).filter(|word| !word.is_empty());
            let is_name = |word: &&str| !listed(ReviewList::StatementWords, word);
            words.skip(1).find(is_name).map(|name| statement.text.sub(name)).into_iter().collect()
        }
        Effect::Http(request) => vec![Word::new(&request.path, Default::default())],
        _ => Vec::new(),
    }
}

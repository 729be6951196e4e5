//! The names of rules and agents that people type, and what they may have meant.

use super::catalogue::view::{self, PackView, RuleView};
use super::{Failure, Globals, warn};
use crate::config::{self, Agent, Settings, hint, rule_id};

/// Whether a word is, or is nearly, the id of a rule rather than a command.
pub(crate) fn is_meant_as_rule(word: &str, packs: &[PackView]) -> bool {
    let id = rule_id(word);
    id.split_once(':').is_some_and(|(named, _)| {
        packs.iter().any(|pack| pack.id == named) || !hint(&id, view::rules(packs).flat_map(RuleView::ids)).is_empty()
    })
}

/// The ids of the rules that answer to an id or a name, which may be an old one.
pub(crate) fn rules_called(name: &str, packs: &[PackView]) -> Vec<String> {
    let answers = |rule: &&RuleView| rule.ids().any(|id| id == name || id.split(':').nth(1) == Some(name));
    view::rules(packs).filter(answers).map(|rule| rule_id(&rule.rule_id)).collect()
}

/// Why a name is no rule, pack or category, if it is none.
pub(crate) fn unknown_rule(name: &str, packs: &[PackView]) -> Option<String> {
    let ids: Vec<String> = view::rules(packs).flat_map(RuleView::ids).collect();
    let rules = ids.iter().flat_map(|id| [id, id.split(':').nth(1).unwrap_or(id)]);
    let known: Vec<&str> = rules.chain(packs.iter().flat_map(|pack| [&*pack.id, &*pack.category])).collect();
    (!known.contains(&name)).then(|| format!("there is no rule or pack `{name}`{}", hint(name, known)))
}

/// Why the agent is neither one that dcg knows nor one with a profile, if it is neither.
pub(crate) fn unknown_agent(settings: &Settings) -> Option<String> {
    let Agent { name, profile, .. } = &settings.agent;
    let is_known = Agent::spellings().any(|known| known == name) || profile.as_ref() == Some(name);
    (!is_known).then(|| format!("dcg knows no agent `{name}`{}", hint(name, Agent::spellings())))
}

/// Any name may be an agent's, so `--agent` is doubted only where it is a slip away from a known one.
pub(crate) fn doubt_agent(globals: &Globals) -> Result<(), Failure> {
    let is_slip = |name: &String| Agent::spellings().all(|it| it != name) && !hint(name, Agent::spellings()).is_empty();
    if globals.agent.as_ref().is_some_and(is_slip) {
        unknown_agent(&config::load(&globals.context()?)).inspect(|doubt| warn(doubt, globals));
    }
    Ok(())
}

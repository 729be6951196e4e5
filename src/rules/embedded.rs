//! What only embedded code and databases need of the judge.

use super::Judge;
use super::candidate::Candidate;
use crate::model::{Effect, Finding, Statement};
use crate::packs::builtin;
use crate::packs::schema::ShelfKey;

impl Judge<'_> {
    /// A database file in temp is as disposable as any other file there.
    pub(super) fn is_on_scratch_database(&self, index: usize) -> bool {
        matches!(&self.facts.trace.actions[index].effect, Effect::Statement(Statement { database: Some(file), .. })
            if self.paths.is_temp_operand(index, file))
    }

    /// The finding under the name of a rule that `renames` it. Its own ids remain as aliases.
    pub(super) fn renamed(&mut self, finding: Finding, subject: &Candidate<'_>) -> Finding {
        if subject.segment.route.wrappers.is_empty() {
            return finding;
        }
        let (id, shelf) = (finding.rule.id(), builtin::shelf(ShelfKey::Renames));
        let Some((pack, name, _)) = shelf
            .iter()
            .flat_map(|shelf| shelf.matchers(|_| true))
            .find(|(_, _, matcher)| matcher.renames.contains(&id) && subject.fits(matcher, self.facts, self.paths))
        else {
            return finding;
        };
        let Some(rule) = self.enabled_rule(pack, name) else { return finding };
        let Finding { rule, origin, mut aliases, .. } = self.finding(pack, &rule, subject);
        aliases.push(id);
        aliases.extend(finding.aliases);
        Finding { rule, origin, aliases, ..finding }
    }
}

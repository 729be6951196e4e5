//! The `[policy]` table.

use jiff::Timestamp;

use super::Loader;
use crate::config::document::{ConfigNode, Fault};
use crate::config::{Modes, implied_mode, rule_id};
use crate::model::Mode;
use crate::packs::builtin;

impl Loader {
    pub(super) fn default_mode(&mut self, node: &ConfigNode) -> Result<(), Fault> {
        let mode = if node.text() == Ok("") { None } else { Some(mode(node)?) };
        self.modes(|floor| floor.default = None).default = mode;
        let may_loosen = self.layer.untrusted && mode != Some(Mode::Deny);
        self.note(vec!["policy".into(), "default_mode".into()], node, may_loosen);
        Ok(())
    }

    pub(super) fn observe_until(&mut self, node: &ConfigNode) -> Result<(), Fault> {
        // A date that cannot be read has passed: a typo must not make a trial period endless.
        self.settings.policy.observe_until = Some(Timestamp::MIN);
        self.settings.policy.observe_until = if node.text() == Ok("") { None } else { Some(node.deadline()?) };
        Ok(())
    }

    /// `[policy.packs]` or `[policy.rules]`. An id without quotes reads as nested tables, named by `prefix`.
    pub(super) fn mode_table(&mut self, table: &str, prefix: &str, node: &ConfigNode) -> Result<(), Fault> {
        for (name, field) in node.fields()? {
            let id = format!("{prefix}{}", name.trim().to_lowercase());
            if field.is_table() {
                self.mode_table(table, &format!("{id}."), field)?;
                continue;
            }
            match mode(field) {
                Ok(mode) if table == "policy.packs" => self.pack_mode(id, mode, field),
                Ok(mode) => self.rule_mode(rule_id(&id), mode, field),
                Err(fault) => self.reject(&format!("{table}.\"{id}\""), fault),
            }
        }
        Ok(())
    }

    fn pack_mode(&mut self, id: String, mode: Mode, node: &ConfigNode) {
        self.expect_pack(&id, node.line);
        self.modes(|floor| floor.packs.retain(|other, _| *other != id)).packs.insert(id.clone(), mode);
        self.note(vec!["policy".into(), "packs".into(), id], node, self.layer.untrusted && mode < Mode::Deny);
    }

    fn rule_mode(&mut self, id: String, mode: Mode, node: &ConfigNode) {
        self.modes(|floor| floor.rules.retain(|other, _| *other != id)).rules.insert(id.clone(), mode);
        let would_loosen = self.layer.untrusted && mode < built_in_mode(&id);
        self.note(vec!["policy".into(), "rules".into(), id], node, would_loosen);
    }

    /// The modes that this layer writes to. A trusted layer above the project also `lifts` its floor.
    fn modes(&mut self, lift: impl FnOnce(&mut Modes)) -> &mut Modes {
        let policy = &mut self.settings.policy;
        if self.layer.untrusted {
            return &mut policy.floor;
        }
        lift(&mut policy.floor);
        &mut policy.modes
    }
}

fn mode(node: &ConfigNode) -> Result<Mode, Fault> {
    node.choice(&[Mode::Deny, Mode::Ask, Mode::Snapshot, Mode::Warn, Mode::Log].map(|mode| (mode.name(), mode)))
}

fn built_in_mode(id: &str) -> Mode {
    let rule = id.split_once(':').and_then(|(pack, name)| builtin::rule(pack, name));
    rule.map_or(Mode::Deny, |rule| rule.mode.unwrap_or(implied_mode(rule.severity)))
}

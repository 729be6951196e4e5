use std::sync::Arc;

use super::custom::IndexedPack;
use super::schema::{Activation, Pack, Rule};
use super::{builtin, is_named};
use crate::model::Limits;

/// Which packs the user turned on and off. A name stands for a pack, or for a category of them.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    pub enabled: Vec<String>,
    pub disabled: Vec<String>,
    /// The user's structural packs, which are on unless disabled.
    pub custom: Vec<Arc<IndexedPack>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RulesOn {
    Off,
    DefaultRules,
    AllRules,
}

impl Selection {
    /// The limits, with what custom packs need the analysis to look out for.
    pub(crate) fn with_custom_interests(&self, limits: &Limits) -> Limits {
        let Limits { code_bytes, depth, steps, time, ref skipped_languages, .. } = *limits;
        let skipped_languages = skipped_languages.clone();
        let mut limits = Limits { code_bytes, depth, steps, time, skipped_languages, ..Limits::default() };
        self.custom.iter().filter(|pack| !self.is_disabled(&pack.id)).for_each(|pack| pack.add_interests(&mut limits));
        limits
    }

    pub(crate) fn coverage(&self, pack: &Pack) -> RulesOn {
        match pack.activation {
            Activation::Always => RulesOn::AllRules,
            _ if self.is_disabled(&pack.id) => RulesOn::Off,
            _ if self.is_enabled(&pack.id) => RulesOn::AllRules,
            Activation::Tiered => RulesOn::DefaultRules,
            Activation::OptIn => RulesOn::Off,
        }
    }

    pub(crate) fn runs(&self, pack: &Pack, rule: &Rule) -> bool {
        match self.coverage(pack) {
            RulesOn::Off => false,
            RulesOn::DefaultRules => rule.default,
            RulesOn::AllRules => true,
        }
    }

    /// A built-in rule, if it is on.
    pub(crate) fn builtin_rule(&self, pack: &str, name: &str) -> Option<Rule> {
        let header = builtin::pack_header(pack)?;
        builtin::rule(pack, name).filter(|rule| self.runs(&header, rule))
    }

    /// The user's rule or a built-in one, whether or not it is on.
    pub(crate) fn rule(&self, pack: &str, name: &str) -> Option<Rule> {
        let mut custom = self.custom.iter().filter(|custom| custom.id == pack).flat_map(|custom| &custom.open().rules);
        custom.find(|rule| rule.name == name).cloned().or_else(|| builtin::rule(pack, name))
    }

    pub(crate) fn is_disabled(&self, id: &str) -> bool {
        names(&self.disabled, id)
    }

    fn is_enabled(&self, id: &str) -> bool {
        let by_preset = |(preset, members): &(&str, Vec<&str>)| {
            names(&self.enabled, preset) && !self.is_disabled(preset) && names(members, id)
        };
        names(&self.enabled, id)
            || self.custom.iter().any(|pack| pack.id == id)
            || builtin::presets().iter().any(by_preset)
    }
}

fn names(list: &[impl AsRef<str>], id: &str) -> bool {
    list.iter().any(|name| is_named(name.as_ref(), id))
}

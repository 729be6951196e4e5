//! Makes the packs of embedded languages from `packs/families/`, where each of their rules is written once.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::Outcome;
use crate::model::Language;
use crate::schema::{Activation, List, Loss, Pack, Rule};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Families {
    families: BTreeMap<String, Vec<Rule>>,
    languages: Vec<LanguagePack>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LanguagePack {
    language: Language,
    name: String,
    description: String,
    /// A command that runs CODE.
    runs: String,
    /// Code that only prints: the near miss of a rule that gives none.
    prints: String,
    /// A language whose calls this one has too.
    extends: Option<Language>,
    calls: Vec<ApiCall>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ApiCall {
    /// As in `grammars/embedded/`.
    id: String,
    family: String,
    /// The call, made with ARGUMENT.
    code: String,
    #[serde(default)]
    aliases: Vec<String>,
    /// Replaces the losses that the family's first rule is about.
    destroys: Option<List<Loss>>,
}

impl Families {
    /// The packs, with ids that start with `category`.
    pub(crate) fn packs(&self, category: &str) -> Outcome<Vec<Pack>> {
        self.languages.iter().map(|pack| self.pack(category, pack)).collect()
    }

    fn pack(&self, category: &str, pack: &LanguagePack) -> Outcome<Pack> {
        let base = self.languages.iter().filter(|base| Some(base.language) == pack.extends);
        let mut rules = Vec::new();
        for call in base.chain([pack]).flat_map(|pack| &pack.calls) {
            let family =
                self.families.get(&call.family).ok_or_else(|| format!("no family is named {}", call.family))?;
            let mut members: Vec<Rule> = family.iter().map(|rule| member(rule, call, pack)).collect();
            if let (Some(first), Some(losses)) = (members.first_mut(), &call.destroys) {
                first.matchers.0.iter_mut().for_each(|matcher| matcher.destroys = losses.clone());
            }
            rules.extend(members);
        }
        Ok(Pack {
            grammars: Vec::new(),
            schema_version: 2,
            id: format!("{category}.{}", pack.language.name()),
            name: pack.name.clone(),
            description: pack.description.clone(),
            activation: Activation::Tiered,
            enables: Vec::new(),
            rules,
        })
    }
}

fn member(template: &Rule, call: &ApiCall, pack: &LanguagePack) -> Rule {
    let filled = |text: &str| text.replace("LANGUAGE", pack.language.name()).replace("CALL", &call.id);
    let mut rule = Rule { name: filled(&template.name), ..template.clone() };
    rule.aliases = call.aliases.iter().map(|alias| template.name.replace("CALL", alias)).collect();
    for matcher in &mut rule.matchers.0 {
        matcher.program.0.iter_mut().chain(&mut matcher.via.0).for_each(|name| *name = filled(name));
        matcher.language.0.extend((!matcher.program.is_empty()).then_some(pack.language));
    }
    for example in rule.blocks.0.iter_mut().chain(&mut rule.allows.0) {
        *example = pack.runs.replace("CODE", &call.code.replace("ARGUMENT", example));
    }
    if rule.allows.is_empty() {
        rule.allows.0.push(pack.runs.replace("CODE", &pack.prints));
    }
    rule
}

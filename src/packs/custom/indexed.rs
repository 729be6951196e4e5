//! A user's packs as settings hold them: enough to tell whether a command concerns one, and the rest encoded.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::pattern::{Probe, RegexSieve};
use super::{Encoded, RegexPack};
use crate::model::{Language, Limits};
use crate::packs::schema::{Grammar, Matcher, Pack, Rule, ShelfKey};
use crate::packs::{builtin, pattern};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct IndexedPack {
    pub id: String,
    pub enables: Vec<String>,
    shelves: Vec<Shelf>,
    calls: Vec<String>,
    patterns: Vec<(Language, String)>,
    programs: Vec<String>,
    /// Each grammar under its shell and its lower-case names.
    grammars: Vec<(Option<Language>, Vec<String>, Encoded<Grammar>)>,
    /// Whether a grammar says something that counts only with trust.
    pub wants_trust: bool,
    whole: Encoded<Pack>,
    /// The file that it came from. The reader of the file sets this and the next.
    #[serde(skip)]
    pub file: String,
    /// Whether its grammars serve the whole analysis, and not only its own rules.
    #[serde(skip)]
    pub is_trusted: bool,
}

/// The matchers that have one [key](Matcher::keys), each with the index of its rule.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Shelf {
    key: String,
    /// Their [labels](Matcher::label), as one pattern.
    labels: String,
    matchers: Encoded<Vec<(usize, Matcher)>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct IndexedRegexPack {
    pub id: String,
    keywords: Vec<String>,
    probes: Vec<Probe>,
    whole: Encoded<RegexPack>,
    /// The file that it came from, for messages. The reader of the file sets it.
    #[serde(skip)]
    pub file: String,
}

impl IndexedPack {
    pub(crate) fn new(pack: Pack) -> Self {
        let matchers = || pack.rules.iter().flat_map(|rule| rule.matchers.iter());
        let shelf = |key: ShelfKey<'_>| {
            let all =
                pack.rules.iter().enumerate().flat_map(|(index, rule)| rule.matchers.iter().map(move |it| (index, it)));
            let filed =
                Vec::from_iter(all.filter(|(_, it)| it.keys().contains(&key)).map(|(index, it)| (index, it.clone())));
            let labels = Vec::from_iter(filed.iter().map(|(_, matcher)| matcher.label()).collect::<BTreeSet<_>>());
            Shelf { key: key.text().to_owned(), labels: labels.join("|"), matchers: Encoded::new(filed) }
        };
        let keys: BTreeSet<ShelfKey<'_>> = matchers().flat_map(|matcher| matcher.keys()).collect();
        let names = |grammar: &Grammar| grammar.names.iter().map(|name| name.to_lowercase()).collect::<Vec<_>>();
        let named = matchers().flat_map(|matcher| matcher.program.to_vec()).chain(pack.grammars.iter().flat_map(names));
        let patterns = matchers().flat_map(|matcher| {
            matcher.language.iter().flat_map(|language| matcher.pattern.iter().map(|it| (*language, it.clone())))
        });
        let is_built_in = |grammar: &Grammar| names(grammar).iter().any(|it| builtin::grammar(None, it).is_some());
        Self {
            id: pack.id.clone(),
            enables: pack.enables.clone(),
            shelves: keys.into_iter().map(shelf).collect(),
            calls: matchers().flat_map(|matcher| matcher.call.to_vec()).collect(),
            patterns: patterns.collect(),
            programs: named.collect::<BTreeSet<_>>().into_iter().collect(),
            grammars: pack.grammars.iter().map(|it| (it.shell, names(it), Encoded::new(it.clone()))).collect(),
            wants_trust: pack.grammars.iter().any(|grammar| tells_effects(grammar) || is_built_in(grammar)),
            whole: Encoded::new(pack),
            file: String::new(),
            is_trusted: true,
        }
    }

    pub(crate) fn open(&self) -> &Pack {
        self.whole.open()
    }

    /// The rule of each matcher under the key that fits. The pack is opened only for those.
    pub(crate) fn rules_under<'a>(
        &'a self,
        key: ShelfKey<'_>,
        first_word: Option<&str>,
        fits: impl Fn(&Matcher) -> bool,
    ) -> impl Iterator<Item = &'a Rule> {
        let may_fit = |shelf: &&Shelf| first_word.is_none_or(|word| pattern::matches(&shelf.labels, word));
        let shelf = self.shelves.iter().find(|shelf| shelf.key == key.text()).filter(may_fit);
        let fitting =
            shelf.into_iter().flat_map(|shelf| shelf.matchers.open()).filter(move |(_, matcher)| fits(matcher));
        fitting.filter_map(|(index, _)| self.open().rules.get(*index))
    }

    /// The lower-case names of the programs that it has grammars for.
    pub(crate) fn grammar_names(&self) -> impl Iterator<Item = &str> {
        self.grammars.iter().flat_map(|(_, names, _)| names).map(String::as_str)
    }

    /// Adds what the analysis must look out for.
    pub(crate) fn add_interests(&self, limits: &mut Limits) {
        limits.custom_calls.extend_from_slice(&self.calls);
        limits.custom_patterns.extend_from_slice(&self.patterns);
        limits.custom_programs.extend_from_slice(&self.programs);
        for (shell, names, grammar) in self.grammars.iter().filter(|_| self.is_trusted) {
            limits.custom_grammars.extend(names.iter().map(|name| (*shell, name.clone(), grammar.bytes())));
        }
    }
}

/// Whether it says more than how the words are read.
fn tells_effects(grammar: &Grammar) -> bool {
    !grammar.does.is_empty() || grammar.described.is_some() || grammar.commands.iter().any(tells_effects)
}

impl IndexedRegexPack {
    pub(crate) fn new(pack: RegexPack) -> Self {
        Self {
            id: pack.id.clone(),
            keywords: pack.keywords.clone(),
            probes: pack.rules.iter().flat_map(|rule| rule.pattern.probes()).collect(),
            whole: Encoded::new(pack),
            file: String::new(),
        }
    }

    pub(crate) fn open(&self) -> &RegexPack {
        self.whole.open()
    }

    /// The pack, if some command has needed it.
    pub(crate) fn if_open(&self) -> Option<&RegexPack> {
        self.whole.if_open()
    }

    pub(crate) fn may_match(&self, sieve: &RegexSieve) -> bool {
        (self.keywords.is_empty() || self.keywords.iter().any(|keyword| sieve.holds(keyword)))
            && self.probes.iter().any(|probe| sieve.passes(probe))
    }
}

//! Look-ups in the tables that the build script made from `packs/` and `grammars/`.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use compact_str::CompactStringExt;
use serde::Deserialize;

use super::schema::{CallGrammar, Grammar, Matcher, Pack, Rule, SecretUse, ShelfKey, Tool};
use crate::model::Language;

static KEYS: &str = include_str!(concat!(env!("OUT_DIR"), "/keys.txt"));
static ENTRIES: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/entries.bin"));
/// Sorted by key: the key's range in `KEYS`, then the entry's range in `ENTRIES`.
static INDEX: &[[u32; 4]] = include!(concat!(env!("OUT_DIR"), "/index.rs"));

/// The grammar filed under a lower-case name: for one shell, or for all of them.
pub(crate) fn grammar(shell: Option<Language>, name: &str) -> Option<Grammar> {
    entry(&["grammar/", shell.map_or("", Language::name), "/", name].concat())
}

/// The file `grammars/embedded/NAME.yaml`.
pub(crate) fn calls(name: &str) -> Option<CallGrammar> {
    entry(&["calls/", name].concat())
}

/// The entries of `grammars/tools/` that are filed under any of these words, in order.
pub(crate) fn tools_under<'a>(words: impl Iterator<Item = &'a str>) -> impl Iterator<Item = Tool> {
    let mut numbers: Vec<usize> =
        words.filter_map(|word| entry::<Vec<usize>>(&["tools/", word].concat())).flatten().collect();
    numbers.sort_unstable();
    numbers.dedup();
    numbers.into_iter().filter_map(|number| entry(&format!("tool/{number}")))
}

/// The entries of `grammars/redaction/programs/` for a lower-case name.
pub(crate) fn secret_uses(name: &str) -> Vec<SecretUse> {
    entry(&["secrets/", name].concat()).unwrap_or_default()
}

/// The entries there whose name is a pattern, each with that pattern.
pub(crate) fn secret_families() -> Vec<(&'static str, SecretUse)> {
    entry("secret-families").unwrap_or_default()
}

#[cfg(test)]
pub(crate) fn tools() -> impl Iterator<Item = Tool> {
    keys_under("tool/").filter_map(entry)
}

/// One of the [lists](super::names), which are numbered in the order of their keys.
pub(super) fn names(list: usize) -> Vec<&'static str> {
    decode(encoded(&INDEX[position("names/") + list]))
}

/// The matchers filed under one key. Each is decoded when it is first wanted.
pub(crate) struct Shelf(Vec<Filed>);

struct Filed {
    label: &'static str,
    encoded: &'static [u8],
    decoded: OnceCell<Box<(&'static str, &'static str, Matcher)>>,
}

impl Shelf {
    /// Those whose [label](Matcher::label) is wanted, each with its pack and rule name.
    pub(crate) fn matchers(
        &self,
        wanted: impl Fn(&str) -> bool,
    ) -> impl Iterator<Item = &(&'static str, &'static str, Matcher)> {
        let fitting = self.0.iter().filter(move |filed| wanted(filed.label));
        fitting.map(|filed| &**filed.decoded.get_or_init(|| decode(filed.encoded)))
    }
}

/// The shelf of a program, or of a kind of action.
pub(crate) fn shelf(key: ShelfKey<'_>) -> Option<Rc<Shelf>> {
    thread_local! {
        static OPENED: RefCell<BTreeMap<u32, Rc<Shelf>>> = const { RefCell::new(BTreeMap::new()) };
    }
    let row = row(&["match/", key.text()].concat_compact())?;
    let open = || {
        let filed: Vec<(&str, &[u8])> = decode(encoded(row));
        let unread = |(label, encoded)| Filed { label, encoded, decoded: OnceCell::new() };
        Rc::new(Shelf(filed.into_iter().map(unread).collect()))
    };
    Some(OPENED.with_borrow_mut(|opened| Rc::clone(opened.entry(row[0]).or_insert_with(open))))
}

/// Whether a grammar or a rule is about the program.
pub(crate) fn knows_program(name: &str) -> bool {
    row(&["grammar//", name].concat()).is_some() || has_matchers(name)
}

pub(crate) fn has_matchers(program: &str) -> bool {
    row(&["match/", program].concat()).is_some()
}

/// For each call of a language that does something: the pattern of its names, its ast-grep patterns, and the
/// texts of which it needs one.
pub(crate) fn deeds(language: &str) -> Vec<(&'static str, Vec<&'static str>, Vec<&'static str>)> {
    entry(&["deeds/", language].concat()).unwrap_or_default()
}

/// The pack, rule name, gating literal and regex of every rule with an `unparsed` pattern.
pub(crate) fn unparsed_patterns() -> Vec<(&'static str, &'static str, (&'static str, &'static str))> {
    entry("unparsed").unwrap_or_default()
}

/// The packs that turn others on, each with those others.
pub fn presets() -> Vec<(&'static str, Vec<&'static str>)> {
    entry("presets").unwrap_or_default()
}

pub(crate) fn rule(pack: &str, name: &str) -> Option<Rule> {
    entry(&["rule/", pack, ":", name].concat())
}

pub fn pack_ids() -> impl Iterator<Item = &'static str> {
    keys_under("pack/").filter_map(|key| key.strip_prefix("pack/"))
}

/// Whether a name is that of a pack or of a category.
pub(crate) fn has_packs_named(name: &str) -> bool {
    let wanted = ["pack/", name].concat();
    keys_under(&wanted).any(|key| super::is_named(&wanted, key))
}

/// A pack without its rules.
pub fn pack_header(id: &str) -> Option<Pack> {
    entry(&["pack/", id].concat())
}

pub fn pack(id: &str) -> Option<Pack> {
    let names: Vec<&str> = entry(&["rules/", id].concat())?;
    Some(Pack { rules: names.iter().filter_map(|name| rule(id, name)).collect(), ..pack_header(id)? })
}

fn key(row: &[u32; 4]) -> &'static str {
    &KEYS[row[0] as usize..row[1] as usize]
}

/// The first row whose key is not before `wanted`.
fn position(wanted: &str) -> usize {
    INDEX.partition_point(|row| &KEYS.as_bytes()[row[0] as usize..row[1] as usize] < wanted.as_bytes())
}

fn keys_under(prefix: &str) -> impl Iterator<Item = &'static str> {
    let first = position(prefix);
    INDEX[first..].iter().map(key).take_while(move |key| key.starts_with(prefix))
}

fn row(wanted: &str) -> Option<&'static [u32; 4]> {
    INDEX.get(position(wanted)).filter(|row| key(row) == wanted)
}

fn entry<T: Deserialize<'static>>(wanted: &str) -> Option<T> {
    row(wanted).map(encoded).map(decode)
}

fn encoded(row: &[u32; 4]) -> &'static [u8] {
    &ENTRIES[row[2] as usize..row[3] as usize]
}

fn decode<T: Deserialize<'static>>(encoded: &'static [u8]) -> T {
    // Skipping the entry would silently switch rules off.
    postcard::from_bytes(encoded).expect("the build script wrote this entry with the same schema")
}

//! From a command word to its grammar.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use bytes::Bytes;
use compact_str::CompactString;
use foldhash::fast::FixedState;

use crate::model::Language;
use crate::packs::builtin;
use crate::packs::schema::Grammar;

const EXECUTABLE_SUFFIXES: [&str; 5] = [".exe", ".cmd", ".bat", ".com", ".ps1"];
const MOST_KEPT: usize = 2048;

pub(crate) struct Program {
    /// The name that rules use.
    pub name: String,
    pub grammar: Grammar,
    /// The `reset` of `git-reset`.
    pub subcommand: Option<String>,
    /// The grammar has this very name, and not one that differs by a suffix or a version.
    pub is_exact: bool,
    has_rules: OnceCell<bool>,
}

impl Program {
    pub(crate) fn has_grammar(&self) -> bool {
        !self.grammar.names.is_empty()
    }

    /// Whether a grammar or a built-in rule is about it.
    pub(crate) fn is_known(&self) -> bool {
        self.has_grammar() || *self.has_rules.get_or_init(|| builtin::has_matchers(&self.name))
    }
}

/// Decodes each grammar once.
#[derive(Default)]
pub(crate) struct Library<'a> {
    /// As in [`Limits`](crate::model::Limits). They come before the built-in ones.
    custom: &'a [(Option<Language>, String, Bytes)],
    programs: Programs,
}

type Programs = HashMap<(Language, CompactString), Rc<Program>, FixedState>;

thread_local! {
    /// A batch meets the same programs on line after line.
    static BUILT_IN: RefCell<Programs> = const { RefCell::new(HashMap::with_hasher(FixedState::with_seed(0))) };
}

impl<'a> Library<'a> {
    pub(crate) fn with(custom: &'a [(Option<Language>, String, Bytes)]) -> Self {
        Self { custom, programs: Programs::default() }
    }

    pub(crate) fn program(&mut self, command_word: &str, shell: Language) -> Rc<Program> {
        let (key, custom) = ((shell, file_name(command_word)), self.custom);
        let grammar = |shell: Option<Language>, name: &str| {
            let own = custom.iter().find(|(only_in, known, _)| *only_in == shell && known == name);
            own.and_then(|(.., encoded)| postcard::from_bytes(encoded).ok()).or_else(|| builtin::grammar(shell, name))
        };
        let may_be_custom = custom.iter().any(|(_, name, _)| key.1.starts_with(name.trim_end_matches('*')));
        let look_up = |programs: &mut Programs| {
            if programs.len() > MOST_KEPT {
                programs.clear();
            }
            Rc::clone(programs.entry(key).or_insert_with_key(|(_, name)| Rc::new(find(name, shell, &grammar))))
        };
        if may_be_custom { look_up(&mut self.programs) } else { BUILT_IN.with_borrow_mut(look_up) }
    }
}

/// The program that the command word names, if one of these grammars is about it.
pub(crate) fn program_among(grammars: &[Grammar], command_word: &str, shell: Language) -> Option<Program> {
    let grammar = |shell: Option<Language>, name: &str| {
        let is_it = |it: &&Grammar| it.shell == shell && it.names.iter().any(|known| known.eq_ignore_ascii_case(name));
        grammars.iter().find(is_it).cloned()
    };
    Some(find(&file_name(command_word), shell, &grammar)).filter(Program::has_grammar)
}

/// The lower-case name without its folder or Nix flake, or the `@version` that package runners accept. A scoped
/// package keeps its scope if a grammar has that name.
fn file_name(command_word: &str) -> CompactString {
    if let Some(scoped) = command_word.strip_prefix('@') {
        let package = format!("@{}", scoped.split('@').next().unwrap_or_default().to_lowercase());
        if builtin::grammar(None, &package).is_some() {
            return package.into();
        }
    }
    let start = command_word.bytes().rposition(|byte| matches!(byte, b'/' | b'\\' | b'#')).map_or(0, |at| at + 1);
    let name = &command_word[start..];
    let name = &name[..name.bytes().position(|byte| byte == b'@').unwrap_or(name.len())];
    if name.chars().any(char::is_uppercase) { name.to_lowercase().into() } else { name.into() }
}

fn find(file: &str, shell: Language, grammar: &dyn Fn(Option<Language>, &str) -> Option<Grammar>) -> Program {
    let anywhere = |name: &str| grammar(None, name);
    let name = EXECUTABLE_SUFFIXES.iter().find_map(|suffix| file.strip_suffix(suffix)).unwrap_or(file);
    let unversioned =
        name.trim_end_matches(|character: char| character.is_ascii_digit() || matches!(character, '.' | '-'));
    let in_shell = (shell != Language::Bash).then(|| grammar(Some(shell), file)).flatten();
    let exact =
        in_shell.or_else(|| anywhere(name)).or_else(|| (unversioned != name).then(|| anywhere(unversioned)).flatten());
    let by_family = || {
        let (family, member) = name.split_at(name.find(['.', '-'])? + 1);
        let grammar = anywhere(&format!("{family}*"))?;
        let subcommand = (!grammar.commands.is_empty()).then(|| member.to_owned());
        Some((grammar, subcommand))
    };
    let (grammar, subcommand) = exact.map(|grammar| (grammar, None)).or_else(by_family).unwrap_or_default();
    let own_name = |name: &str| grammar.names.iter().find(|known| known.eq_ignore_ascii_case(name));
    let is_exact = own_name(file.strip_suffix(".exe").unwrap_or(file)).is_some();
    let known = if grammar.distinct { own_name(name).or(own_name(unversioned)) } else { grammar.names.first() };
    Program {
        name: known.map_or(name, String::as_str).to_owned(),
        grammar,
        subcommand,
        is_exact,
        has_rules: OnceCell::new(),
    }
}

//! Finds names in a matcher that can never match, because the grammar reports them under another name,
//! and ast-grep patterns that do not compile.

use crate::embedded;
use crate::model::Language;
use crate::packs::schema::{Grammar, Matcher, OptionSpec, Takes};
use crate::packs::{builtin, pattern};

/// Each wrong name, with what is wrong about it.
pub(crate) fn faults(matcher: &Matcher, own_grammars: &[Grammar]) -> Vec<(String, String)> {
    let mut faults = Vec::new();
    for (language, pattern) in
        matcher.language.iter().flat_map(|language| matcher.pattern.iter().map(move |it| (language, it)))
    {
        let fault = embedded::pattern_fault(pattern, *language);
        faults.extend(fault.map(|fault| (pattern.clone(), format!("the pattern `{pattern}` {fault}"))));
    }
    for program in matcher.program.iter() {
        let lower = program.to_lowercase();
        let own = own_grammars.iter().find(|it| it.names.iter().any(|name| name.eq_ignore_ascii_case(program)));
        let grammars = [None, Some(Language::PowerShell), Some(Language::Cmd)]
            .map(|shell| builtin::grammar(shell, &lower).filter(|grammar| !grammar.names.is_empty()));
        let named = |grammar: &&Grammar| grammar.names[0].eq_ignore_ascii_case(program);
        let grammar = own.or(grammars.iter().flatten().find(named)).or(grammars[0].as_ref());
        let right = grammar.filter(|grammar| !grammar.distinct).map_or(&lower, |grammar| &grammar.names[0]);
        // Beside an action, `program` may name a call in embedded code, in any letter case.
        if right == program || (grammar.is_none() && matcher.shelf().is_some()) {
            faults.extend(word_faults(matcher, grammar.unwrap_or(&Grammar::default())));
        } else {
            faults.push((program.clone(), format!("the program `{program}` is called `{right}` in rules")));
        }
    }
    faults
}

fn word_faults(matcher: &Matcher, program: &Grammar) -> Vec<(String, String)> {
    let mut faults = Vec::new();
    let mut options = Vec::new();
    if matcher.subcommand.is_empty() {
        descend(program, &[], &mut options, &mut faults);
    }
    for subcommand in matcher.subcommand.iter() {
        descend(program, &subcommand.split(' ').collect::<Vec<_>>(), &mut options, &mut faults);
    }

    let valued = || matcher.values.keys().chain(matcher.without_values.keys());
    for name in matcher.flags.iter().chain(matcher.without.iter()).chain(valued()).flat_map(|names| names.split('|')) {
        let spelled_so =
            |option: &&&OptionSpec| option.spellings().any(|one| one.trim_start_matches(['-', '/']) == name);
        if name.starts_with('-') {
            faults.push((name.to_owned(), format!("the option `{name}` is named without its dashes in rules")));
        } else if !options.iter().any(|option| option.name() == name)
            && let Some(option) = options.iter().find(spelled_so)
        {
            faults.push((name.to_owned(), format!("the option `{name}` is called `{}` in rules", option.name())));
        }
    }
    for name in valued() {
        let mut declared = options.iter().filter(|option| option.name() == name).peekable();
        if declared.peek().is_some() && declared.all(|option| option.takes() == Takes::Nothing) {
            faults.push((name.clone(), format!("the option `{name}` takes no value")));
        }
    }
    faults
}

/// Gathers the options of every subcommand that the pattern's words can lead to.
fn descend<'a>(
    grammar: &'a Grammar,
    words: &[&str],
    options: &mut Vec<&'a OptionSpec>,
    faults: &mut Vec<(String, String)>,
) {
    options.extend(&grammar.options);
    for command in &grammar.commands {
        let Some((first_name, other_names)) = command.names.split_first() else { continue };
        match words.split_first() {
            None | Some((&"**", _)) => descend(command, &[], options, faults),
            Some((word, rest)) if pattern::matches(word, first_name) => descend(command, rest, options, faults),
            Some((word, _)) => {
                let alias = other_names.iter().find(|name| word.split('|').any(|one| one == *name));
                faults.extend(alias.map(|alias| {
                    (alias.clone(), format!("the subcommand `{alias}` is called `{first_name}` in rules"))
                }));
            }
        }
    }
}

//! Picks parts of a command line, and keeps them as they were typed.

use std::slice;

use crate::argv;
use crate::model::{Invocation, Opt, Word};
use crate::packs::schema::{Matcher, Pick, Select, TemplatePart};

/// Each word is compared with each option and operand.
const MOST_WORDS: usize = 128;

#[derive(Clone, Copy)]
pub(crate) struct CommandLine<'a> {
    pub argv: &'a [Word],
    pub invocation: &'a Invocation,
}

impl<'a> CommandLine<'a> {
    pub(crate) fn new(argv: &'a [Word], invocation: &'a Invocation) -> Option<Self> {
        (1..=MOST_WORDS).contains(&argv.len()).then_some(Self { argv, invocation })
    }

    pub(crate) fn fits(&self, matcher: &Matcher) -> bool {
        fits(matcher, self.invocation)
    }

    /// `None` if a word that must be there is not.
    pub(crate) fn pick(&self, pick: &Pick) -> Option<Vec<Word>> {
        let (command_word, arguments) = self.argv.split_first()?;
        let first = arguments.iter().position(|word| self.is_positional(word)).unwrap_or(arguments.len());
        let except = |words: &[Word], without: &[String]| -> Vec<Word> {
            words
                .iter()
                .filter_map(|word| self.with_options(word, &|name| !without.iter().any(|it| it == name)))
                .collect()
        };
        Some(match &pick.part {
            TemplatePart::Program => self.argv[..=first].to_vec(),
            TemplatePart::Command { without } => [vec![command_word.clone()], except(arguments, without)].concat(),
            TemplatePart::Rest { after, without } => {
                let mut positionals = 0;
                let mut rest = arguments[first..].to_vec();
                rest.retain(|word| {
                    positionals += usize::from(self.is_positional(word));
                    positionals > *after || !self.is_positional(word)
                });
                except(&rest, without)
            }
            TemplatePart::Options(wanted) => {
                let options = arguments.iter().filter(|word| !self.is_positional(word) && word.text() != "--");
                options.filter_map(|word| self.with_options(word, &|name| wanted.iter().any(|it| it == name))).collect()
            }
            TemplatePart::Words(select) => self.select(select),
            TemplatePart::One(select) => vec![self.select(select).pop()?],
        })
    }

    fn select(&self, select: &Select) -> Vec<Word> {
        let operands = self.argv[1..].iter().filter(|word| self.is_positional(word)).cloned().collect();
        argv::select(
            slice::from_ref(select),
            &Invocation { operands, separator: None, ..self.invocation.clone() },
            None,
        )
    }

    /// Whether it is a subcommand or an operand.
    fn is_positional(&self, word: &Word) -> bool {
        let is_option = word.text().starts_with('-') || self.spelled_by(word.text()).is_some();
        self.invocation.operands.iter().any(|operand| is_same(operand, word))
            || !(is_option || self.valued_by(word).is_some())
    }

    /// The word with only the wanted options in it, or `None` if nothing is left.
    fn with_options(&self, word: &Word, is_wanted: &dyn Fn(&str) -> bool) -> Option<Word> {
        let text = word.text();
        if self.is_positional(word) {
            return Some(word.clone());
        }
        if let Some(option) = self.valued_by(word).or_else(|| self.spelled_by(text)) {
            return is_wanted(&option.name).then(|| word.clone());
        }
        let Some(cluster) = text.strip_prefix('-').filter(|rest| !rest.starts_with('-')) else {
            return Some(word.clone());
        };
        let mut kept = String::new();
        for (at, letter) in cluster.char_indices() {
            let option = self.spelled_by(&format!("-{letter}"))?;
            let takes_the_rest = option.value.is_some();
            if is_wanted(&option.name) {
                kept += if takes_the_rest { &cluster[at..] } else { &cluster[at..at + letter.len_utf8()] };
            }
            if takes_the_rest {
                break;
            }
        }
        (!kept.is_empty()).then(|| if kept == cluster { word.clone() } else { word.with_text(&format!("-{kept}")) })
    }

    /// The option that the text is, alone or with `=` and its value.
    fn spelled_by(&self, text: &str) -> Option<&'a Opt> {
        let typed = text.split('=').next().unwrap_or(text);
        self.invocation.options.iter().find(|option| option.spelling == typed)
    }

    /// The option whose separate value the word is.
    fn valued_by(&self, word: &Word) -> Option<&'a Opt> {
        self.invocation.options.iter().find(|option| option.value.as_ref().is_some_and(|value| is_same(value, word)))
    }
}

/// Whether the matcher's conditions on the program and its words hold.
pub(crate) fn fits(matcher: &Matcher, invocation: &Invocation) -> bool {
    (matcher.program.is_empty() || matcher.program.contains(&invocation.program)) && words_fit(matcher, invocation)
}

pub(crate) fn words_fit(matcher: &Matcher, invocation: &Invocation) -> bool {
    let times_given = |name: &String| invocation.options.iter().filter(|option| option.name == *name).count();
    argv::words_match(matcher, invocation) && matcher.once.iter().all(|name| times_given(name) == 1)
}

fn is_same(first: &Word, second: &Word) -> bool {
    first.span == second.span && first.text() == second.text()
}

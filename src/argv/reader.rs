//! Reads options, subcommands and operands.

use std::iter::Peekable;
use std::ops::Range;
use std::slice;
use std::sync::Arc;

use compact_str::CompactString;
use smallvec::{SmallVec, smallvec};

use super::{Program, words_match};
use crate::model::{Invocation, Opt, Span, Word, mark};
use crate::packs::schema::{Behaviour, Grammar, OptionSpec, Style, Takes};

pub(crate) struct Reading<'g> {
    pub invocation: Arc<Invocation>,
    /// The program's grammar, then that of each subcommand that was named.
    pub grammars: SmallVec<[&'g Grammar; 4]>,
    /// An option was given that the grammar does not declare.
    pub has_undeclared_option: bool,
    /// A word whose value is not known stands where it could be an option.
    pub may_hide_option: bool,
    /// How many undeclared options stand before a word that may be their value.
    pub doubts: usize,
}

struct Reader<'g, 'w> {
    invocation: Invocation,
    grammars: SmallVec<[&'g Grammar; 4]>,
    has_undeclared_option: bool,
    may_hide_option: bool,
    doubts: usize,
    words: Peekable<slice::Iter<'w, Word>>,
    options_ended: bool,
    /// Which of the doubtful options take the next word, by their order.
    valued: Range<usize>,
}

/// No rule or subcommand depends on the place of a later word.
const TELLING_POSITIONALS: usize = 4;
/// Beyond this many doubtful options, only the reading in which they all take a value is added.
const MOST_DOUBTS: usize = 5;

/// `span` is that of the command word. An undeclared option takes no separate value.
pub(crate) fn read<'g>(program: &'g Program, span: Span, arguments: &[Word]) -> Reading<'g> {
    read_with_values(program, span, arguments, 0..0)
}

/// The readings in which some run of the undeclared options takes values.
pub(crate) fn other_readings<'g>(program: &'g Program, first: &Reading<'g>, arguments: &[Word]) -> Vec<Reading<'g>> {
    if first.doubts == 0 {
        return Vec::new();
    }
    let read = |valued| read_with_values(program, first.invocation.span, arguments, valued);
    let all_valued = read(0..usize::MAX);
    let doubts = all_valued.doubts.max(first.doubts).min(MOST_DOUBTS);
    let runs = (0..doubts).flat_map(|from| (from + 1..=doubts).map(move |to| from..to));
    let every_one = 0..all_valued.doubts;
    runs.filter(|run| *run != every_one).map(read).chain([all_valued]).collect()
}

fn read_with_values<'g>(program: &'g Program, span: Span, arguments: &[Word], valued: Range<usize>) -> Reading<'g> {
    let invocation = Invocation { program: program.name.clone(), span, ..Invocation::default() };
    let mut reader = Reader {
        invocation,
        grammars: smallvec![&program.grammar],
        has_undeclared_option: false,
        may_hide_option: false,
        doubts: 0,
        words: arguments.iter().peekable(),
        options_ended: false,
        valued,
    };
    if let Some(subcommand) = &program.subcommand {
        reader.positional(&Word::new(subcommand, span));
    }
    while let Some(word) = reader.words.next() {
        reader.word(word);
    }
    let Reader { invocation, grammars, has_undeclared_option, may_hide_option, doubts, .. } = reader;
    Reading { invocation: Arc::new(invocation), grammars, has_undeclared_option, may_hide_option, doubts }
}

impl<'g> Reading<'g> {
    /// The grammar of the deepest subcommand that was named.
    pub(crate) fn grammar(&self) -> &'g Grammar {
        self.grammars[self.grammars.len() - 1]
    }

    /// The behaviours that apply to these words.
    pub(crate) fn behaviours(&self) -> impl Iterator<Item = &'g Behaviour> {
        let applies = |behaviour: &&Behaviour| {
            behaviour.when.is_empty() || behaviour.when.iter().any(|matcher| words_match(matcher, &self.invocation))
        };
        self.grammar().does.iter().filter(applies)
    }

    /// Whether the program only prints, as it does when asked for help.
    pub(crate) fn is_inert(&self) -> bool {
        let mut declared = self.grammars.iter().flat_map(|grammar| grammar.inert.iter());
        self.invocation.has("help")
            || self.invocation.has("?")
            || declared.any(|matcher| words_match(matcher, &self.invocation))
    }
}

impl<'g> Reader<'g, '_> {
    fn grammar(&self) -> &'g Grammar {
        self.grammars[self.grammars.len() - 1]
    }

    fn style(&self) -> Style {
        self.grammars.iter().map(|grammar| grammar.style).rfind(|&style| style != Style::Gnu).unwrap_or_default()
    }

    fn word(&mut self, word: &Word) {
        let (mut text, style) = (word.text(), self.style());
        // Git Bash hands `//MIR` over as `/MIR`.
        if style == Style::Slash && text.starts_with("//") && self.is_option(&text[1..]) && !text[2..].contains('/') {
            text = &text[1..];
        }
        self.may_hide_option |= !self.options_ended && may_be_any_option(text);
        let invocation = &mut self.invocation;
        if text == "--" && !self.options_ended && !matches!(style, Style::Plain | Style::Slash) {
            invocation.separator = Some(invocation.operands.len());
            self.options_ended = true;
        } else if self.options_ended || !self.is_option(text) {
            self.positional(word);
        } else {
            match style {
                Style::Gnu if self.is_cluster(text) => self.cluster(word),
                Style::Powershell => self.named(word, text, ':'),
                Style::Slash => {
                    let starts: Vec<usize> = text.match_indices('/').map(|(at, _)| at).chain([text.len()]).collect();
                    for part in starts.windows(2) {
                        self.named(word, &text[part[0]..part[1]], ':');
                    }
                }
                _ => self.named(word, text, '='),
            }
        }
    }

    fn is_option(&self, text: &str) -> bool {
        match self.style() {
            Style::Plain => false,
            Style::Slash => {
                let is_switch = |part: &str| {
                    split(part, ':').0.len() == 1 || self.exact(&format!("/{}", split(part, ':').0)).is_some()
                };
                text.strip_prefix('/').is_some_and(|switches| switches.split('/').all(is_switch))
            }
            _ => text.len() > 1 && (text.starts_with('-') || (text.starts_with('+') && self.exact(text).is_some())),
        }
    }

    /// A grammar may declare a long option with one dash, such as `-noprofile`.
    fn is_cluster(&self, text: &str) -> bool {
        let typed = split(text, '=').0;
        !text.starts_with("--") && (typed.len() <= 2 || self.exact(typed).is_none())
    }

    fn subcommand_named(&self, text: &str) -> Option<&'g Grammar> {
        let exact_case = !matches!(self.style(), Style::Powershell | Style::Slash);
        let is_named = |name: &String| if exact_case { name == text } else { name.eq_ignore_ascii_case(text) };
        let command = self.grammar().commands.iter().find(|command| command.names.iter().any(is_named));
        command.filter(|_| self.invocation.operands.is_empty())
    }

    fn positional(&mut self, word: &Word) {
        let (grammar, command) = (self.grammar(), self.subcommand_named(word.text()));
        let invocation = &mut self.invocation;
        let awaits_subcommand = !grammar.commands.is_empty() && invocation.positionals().next().is_none();
        match command {
            Some(command) => {
                invocation.subcommands.extend(command.names.first().cloned());
                (invocation.separator, self.options_ended) = (None, false);
                self.grammars.push(command);
            }
            // Before the subcommand, an unknown word is most likely options, as in `aws $FLAGS s3 rb`.
            None if awaits_subcommand && word.text().chars().eq([mark::UNKNOWN]) && self.words.peek().is_some() => {}
            None => {
                invocation.operands.push(word.clone());
                self.options_ended |= grammar.options_until.is_some_and(|count| invocation.operands.len() >= count);
            }
        }
    }

    /// The options that may stand here, the deepest subcommand's first.
    fn specs(&self) -> impl Iterator<Item = &'g OptionSpec> {
        self.levels().flat_map(|grammar| &grammar.options)
    }

    fn levels(&self) -> impl Iterator<Item = &'g Grammar> {
        let levels = self.grammars.iter().rev().enumerate();
        levels.filter(|(height, grammar)| *height == 0 || !grammar.leading_options).map(|(_, grammar)| *grammar)
    }

    fn exact(&self, typed: &str) -> Option<&'g OptionSpec> {
        let (style, bare) = (self.style(), typed.trim_start_matches('-'));
        let mut specs = self.specs();
        match style {
            Style::Powershell | Style::Slash => {
                specs.find(|it| it.spellings().any(|it| it.eq_ignore_ascii_case(typed)))
            }
            Style::SingleDash => specs.find(|spec| spec.spellings().any(|it| it.trim_start_matches('-') == bare)),
            _ => self.levels().find_map(|grammar| OptionSpec::spelled(&grammar.options, typed)),
        }
    }

    /// The one option that `typed` is a prefix of. PowerShell's grammars list the winner first.
    fn abbreviated(&self, typed: &str) -> Option<&'g OptionSpec> {
        let powershell = self.style() == Style::Powershell;
        if !powershell && !self.grammars.iter().any(|grammar| grammar.abbreviations) {
            return None;
        }
        let starts = |spelling: &str| {
            spelling
                .get(..typed.len())
                .is_some_and(|start| start == typed || (powershell && start.eq_ignore_ascii_case(typed)))
        };
        let mut candidates = self.specs().filter(|spec| spec.spellings().any(starts));
        candidates.next().filter(|first| powershell || candidates.all(|other| other.name() == first.name()))
    }

    /// An option spelled by its name, with any value attached after `separator`.
    fn named(&mut self, word: &Word, text: &str, separator: char) {
        let (typed, attached) = split(text, separator);
        let spec = self.exact(typed).or_else(|| self.abbreviated(typed));
        if spec.is_none()
            && let Some(negated) = typed.strip_prefix("--no-").and_then(|name| self.exact(&format!("--{name}")))
        {
            self.invocation.options.retain(|option| option.name != negated.name());
        }
        let may_take_value = spec.is_none() && attached.is_none() && self.style() != Style::Slash;
        let value = if may_take_value { self.doubtful_value() } else { attached.map(|value| word.sub(value)) };
        self.add(typed, spec, value);
    }

    /// `-abc`, where the first letter that takes a value takes the rest.
    fn cluster(&mut self, word: &Word) {
        let text = word.text();
        for (at, letter) in text.char_indices().skip(1).take_while(|&(_, letter)| !mark::is_mark(letter)) {
            let mut typed = CompactString::from(&text[..1]);
            typed.push(letter);
            let spec = self.exact(&typed);
            let rest = &text[at + letter.len_utf8()..];
            if rest.starts_with('=') || spec.is_some_and(|spec| spec.takes() != Takes::Nothing) {
                let attached = (!rest.is_empty()).then(|| word.sub(rest.strip_prefix('=').unwrap_or(rest)));
                return self.add(&typed, spec, attached);
            }
            let value = if spec.is_none() && rest.is_empty() { self.doubtful_value() } else { None };
            self.add(&typed, spec, value);
        }
    }

    /// The next word, if it may be an undeclared option's value and this reading takes it for that.
    fn doubtful_value(&mut self) -> Option<Word> {
        let mut ahead = self.words.clone();
        let next = ahead.next()?.text();
        let is_doubtful = ahead.next().is_some()
            && !self.is_option(next)
            && self.subcommand_named(next).is_none()
            && self.invocation.positionals().nth(TELLING_POSITIONALS).is_none();
        if !is_doubtful {
            return None;
        }
        self.doubts += 1;
        self.words.next_if(|_| self.valued.contains(&(self.doubts - 1))).cloned()
    }

    fn add(&mut self, typed: &str, spec: Option<&OptionSpec>, attached: Option<Word>) {
        let takes = spec.map_or(Takes::Nothing, OptionSpec::takes);
        self.has_undeclared_option |= spec.is_none();
        let name = match (spec, self.style()) {
            (Some(spec), _) => CompactString::from(spec.name()),
            (None, Style::Powershell | Style::Slash) => typed.trim_start_matches(['-', '/']).to_lowercase().into(),
            (None, _) => typed.trim_start_matches('-').into(),
        };
        let mut values: SmallVec<[Word; 1]> = attached.into_iter().collect();
        if values.is_empty() && matches!(takes, Takes::Value | Takes::LastValue) {
            values.extend(self.words.next().cloned());
        }
        while takes == Takes::Values
            && let Some(value) = self.words.next_if(|word| !word.text().starts_with('-'))
        {
            values.push(value.clone());
        }
        if takes == Takes::LastValue {
            self.invocation.separator = Some(self.invocation.operands.len());
            self.options_ended = true;
        }
        let (options, spelling) = (&mut self.invocation.options, CompactString::from(typed));
        let value = values.pop();
        let earlier = |value: Word| Opt { name: name.clone(), spelling: spelling.clone(), value: Some(value) };
        options.extend(values.into_iter().map(earlier));
        options.push(Opt { name, spelling, value });
    }
}

fn may_be_any_option(text: &str) -> bool {
    text.starts_with(mark::UNKNOWN) || (text.starts_with('-') && split(text, '=').0.contains(mark::UNKNOWN))
}

fn split(text: &str, separator: char) -> (&str, Option<&str>) {
    text.split_once(separator).map_or((text, None), |(name, value)| (name, Some(value)))
}

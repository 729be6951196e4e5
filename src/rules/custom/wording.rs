//! Segments as text for a regex, with a record of which word each part came from.

use std::borrow::Cow;
use std::ops::Range;

use crate::model::{Action, Effect, Segment, Span, Trace, Word, mark, path};
use crate::packs::builtin;

/// One thing that runs, in each of the ways in which a regex may have been written for it.
pub struct Subject {
    pub segment: usize,
    pub span: Span,
    pub wordings: Vec<Wording>,
    /// The segments of a pipeline; empty for anything else.
    pub stages: Vec<usize>,
}

#[derive(Clone, Default)]
pub struct Wording {
    pub text: String,
    /// The parts that may be mere mentions, each with the space before it and its segment.
    parts: Vec<(Range<usize>, usize, Part)>,
}

#[derive(Clone, Copy)]
enum Part {
    Argument(usize),
    QuotedAssignments,
    Input,
}

/// Each segment, what it hands to a database or leaves unparsed, and each whole pipeline.
pub fn subjects(trace: &Trace) -> impl Iterator<Item = Subject> {
    let mut feeds_another = vec![false; trace.segments.len()];
    trace.segments.iter().filter_map(|segment| segment.upstream).for_each(|upstream| feeds_another[upstream] = true);
    let segments = (0..trace.segments.len()).flat_map(move |index| {
        let pipeline = (!feeds_another[index]).then(|| Subject::pipeline(trace, index)).flatten();
        [Some(Subject::segment(trace, index)), Subject::input(trace, index), pipeline].into_iter().flatten()
    });
    segments.chain(trace.actions.iter().filter_map(|action| Subject::code(trace, action)))
}

/// The segments that this one starts, at any depth. They follow it in the trace.
pub fn children(trace: &Trace, index: usize) -> impl Iterator<Item = &Segment> {
    let depth = trace.segments[index].route.wrappers.len();
    trace.segments[index + 1..].iter().take_while(move |later| later.route.wrappers.len() > depth)
}

/// The words as the program gets them, with the program by its file name.
pub fn resolved_words(segment: &Segment) -> impl Iterator<Item = Cow<'_, str>> {
    let words = segment.argv.iter().map(Word::text).enumerate();
    words
        .map(|(index, text)| mark::display(if index == 0 && path::is_absolute(text) { path::name(text) } else { text }))
}

/// The words as typed. Of the words that one typed word expands to, all but the first are empty.
pub fn written_words<'a>(trace: &'a Trace, segment: &'a Segment) -> impl Iterator<Item = Cow<'a, str>> {
    segment.argv.iter().enumerate().map(|(index, word)| {
        if !segment.span.contains(word.span) || word.span.is_empty() {
            mark::display(word.text())
        } else if index > 0 && segment.argv[index - 1].span == word.span {
            Cow::Borrowed("")
        } else {
            Cow::Borrowed(trace.text(word.span))
        }
    })
}

impl Subject {
    pub fn segment(trace: &Trace, index: usize) -> Self {
        Self::of(trace, index, Self::wordings(trace, &[index]))
    }

    fn of(trace: &Trace, segment: usize, wordings: Vec<Wording>) -> Self {
        Self { segment, span: trace.segments[segment].span, wordings, stages: Vec::new() }
    }

    fn pipeline(trace: &Trace, last: usize) -> Option<Self> {
        trace.segments[last].upstream?;
        let mut stages: Vec<usize> = std::iter::successors(Some(last), |&it| trace.segments[it].upstream).collect();
        stages.reverse();
        let span = trace.segments[last].span.cover(trace.segments[stages[0]].span);
        Some(Self { segment: last, span, wordings: Self::wordings(trace, &stages), stages })
    }

    fn input(trace: &Trace, index: usize) -> Option<Self> {
        let input = trace.segments[index].stdin.as_ref()?;
        let mut program = Wording::default();
        program.push_part(&resolved_words(&trace.segments[index]).next()?, index, Part::Input);
        program.push_part(&mark::display(input.text()), index, Part::Input);
        Some(Self::of(trace, index, vec![program]))
    }

    /// A statement is tried after its client's words too, as if it were one of them.
    fn code(trace: &Trace, action: &Action) -> Option<Self> {
        let code = match &action.effect {
            Effect::Statement(statement) => &statement.text,
            Effect::Unparsed(code) => code,
            _ => return None,
        };
        let alone = Wording { text: mark::display(code.text()).into_owned(), parts: Vec::new() };
        let mut after_client = Self::wordings(trace, &[action.segment]).swap_remove(0);
        after_client.push(&alone.text);
        Some(Self::of(trace, action.segment, vec![alone, after_client]))
    }

    fn wordings(trace: &Trace, stages: &[usize]) -> Vec<Wording> {
        let (mut resolved, mut written) = (Wording::default(), Wording::default());
        for (position, &index) in stages.iter().enumerate() {
            let segment = &trace.segments[index];
            if position > 0 {
                resolved.push("|");
                written.push("|");
            }
            if let Some(first) = segment.argv.first().filter(|first| segment.span.contains(first.span)) {
                match trace.text(Span { end: first.span.start, ..segment.span }).trim() {
                    quoted if quoted.contains(['"', '\'']) => written.push_part(quoted, index, Part::QuotedAssignments),
                    assignments => written.push(assignments),
                }
            }
            resolved.push_words(resolved_words(segment), index, segment);
            written.push_words(written_words(trace, segment), index, segment);
        }
        if written.text == resolved.text { vec![resolved] } else { vec![resolved, written] }
    }
}

impl Wording {
    fn push(&mut self, text: &str) {
        if !self.text.is_empty() && !text.is_empty() {
            self.text.push(' ');
        }
        self.text.push_str(text);
    }

    fn push_part(&mut self, text: &str, segment: usize, part: Part) {
        let start = self.text.len();
        self.push(text);
        self.parts.push((start..self.text.len(), segment, part));
    }

    fn push_words<'a>(&mut self, words: impl Iterator<Item = Cow<'a, str>>, index: usize, segment: &Segment) {
        for (position, word) in words.enumerate() {
            if position == 0 { self.push(&word) } else { self.push_part(&word, index, Part::Argument(position)) }
        }
        for redirect in &segment.redirects {
            self.push(redirect.operator);
            self.push(&mark::display(redirect.target.text()));
        }
    }

    /// Where the mention that holds this offset ends, if one does. A pack whose `keywords` name
    /// a program knows better than dcg what that program does with its text.
    pub fn end_of_mention_at(&self, trace: &Trace, offset: usize, keywords: &[String]) -> Option<usize> {
        let (range, index, part) = self.parts.get(self.parts.partition_point(|(range, ..)| range.end <= offset))?;
        (range.contains(&offset) && is_mention(trace, *index, *part, keywords)).then_some(range.end)
    }
}

fn is_mention(trace: &Trace, index: usize, part: Part, keywords: &[String]) -> bool {
    let segment = &trace.segments[index];
    let program = segment.argv.first().map(|word| path::name(word.text()).to_lowercase()).unwrap_or_default();
    let is_in = |list: &str, name: &str| builtin::names(&format!("mentions/{list}")).contains(&name);
    let is_named = keywords.iter().any(|keyword| program.contains(keyword.as_str()));
    let takes_prose = is_in("prose-programs", &program) || is_in("searchers", &program);
    let position = match part {
        _ if is_in("text-only", &program) => return true,
        Part::QuotedAssignments => return true,
        Part::Input => return !is_named || takes_prose || children(trace, index).next().is_some(),
        Part::Argument(position) => position,
    };
    let (word, before) = (&segment.argv[position], &segment.argv[1..position]);
    // What a wrapper runs is judged as a segment of its own.
    let overlaps =
        |span: Span| span.source == word.span.source && span.start < word.span.end && word.span.start < span.end;
    let is_option = |word: &Word| word.text().starts_with('-');
    if children(trace, index).any(|child| overlaps(child.span) && !child.span.contains(segment.argv[0].span))
        || is_in("searchers", &program) && !is_option(word) && before.iter().all(is_option)
    {
        return true;
    }
    let option = if is_option(word) { word } else { &segment.argv[position - 1] };
    let is_prose = takes_prose || is_in("prose-options", option.text().split('=').next().unwrap_or_default());
    // A grammar says which of its program's arguments run. Without one, any may.
    word.text().contains(char::is_whitespace) && (is_prose || !is_named && builtin::grammar(None, &program).is_some())
}

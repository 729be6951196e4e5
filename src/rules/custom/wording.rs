//! Segments as text for a regex, with a record of which word each part came from.

use std::borrow::Cow;
use std::ops::Range;

use super::mentions::{Part, is_mention};
use super::nesting::{children, overlap};
use crate::model::{Action, Effect, Segment, Span, Trace, Word, mark, path};

/// One thing that runs, in each of the ways in which a regex may have been written for it.
pub(crate) struct Wordings {
    pub segment: usize,
    pub span: Span,
    pub wordings: Vec<Wording>,
    /// The segments of a pipeline; empty for anything else.
    pub stages: Vec<usize>,
}

#[derive(Clone, Default)]
pub(crate) struct Wording {
    pub text: String,
    /// The parts that may be mere mentions, each with the space before it and its segment.
    parts: Vec<(Range<usize>, usize, Part)>,
}

/// Each segment with its input, each whole pipeline, and the shell text that would not parse.
pub(crate) fn subjects(trace: &Trace) -> impl Iterator<Item = Wordings> {
    let mut feeds_another = vec![false; trace.segments.len()];
    trace.segments.iter().filter_map(|segment| segment.upstream).for_each(|upstream| feeds_another[upstream] = true);
    // The wrappers around the current segment, each with the words that lead up to what it runs.
    let mut wrappers: Vec<(usize, Wording)> = Vec::new();
    let segments = trace.segments.iter().enumerate().flat_map(move |(index, segment)| {
        wrappers.retain(|&(wrapper, _)| Some(wrapper) <= segment.parent);
        // The commands in a script are no arguments of whatever started it.
        let is_inline =
            |wrapper: &Segment| wrapper.span.source == segment.span.source || !segment.route.language.is_shell();
        let lead =
            wrappers.last().filter(|(wrapper, _)| is_inline(&trace.segments[*wrapper])).map(|(_, lead)| lead.clone());
        let mut subject = Wordings::segment(trace, index);
        subject.wordings.extend(lead.clone().map(|lead| lead.and_words(segment, index, usize::MAX)));
        if children(trace, index).next().is_some() {
            let own_words = own_word_count(trace, index).unwrap_or(usize::MAX);
            wrappers.push((index, lead.unwrap_or_default().and_words(segment, index, own_words)));
        }
        let pipeline = (!feeds_another[index]).then(|| Wordings::pipeline(trace, index)).flatten();
        [Some(subject), Wordings::input(trace, index), pipeline].into_iter().flatten()
    });
    segments.chain(trace.actions.iter().filter_map(|action| Wordings::unparsed(trace, action)))
}

/// How many of a wrapper's words stand before the command that it runs, if that is among its words.
pub(crate) fn own_word_count(trace: &Trace, index: usize) -> Option<usize> {
    let holds_command = |word: &Word| children(trace, index).any(|child| overlap(child.span, word.span));
    trace.segments[index].argv.iter().position(holds_command)
}

/// The words as the program gets them, with a program at an absolute path by its file name.
pub(crate) fn resolved_words(segment: &Segment) -> impl Iterator<Item = Cow<'_, str>> {
    segment.argv.iter().map(Word::text).enumerate().map(|(index, text)| {
        let is_program_path = index == 0 && segment.route.language.is_shell() && path::is_absolute(text);
        mark::display(if is_program_path { path::name(text) } else { text })
    })
}

/// The words as typed. Of the words that one typed word expands to, all but the first are empty.
pub(crate) fn written_words<'a>(trace: &'a Trace, segment: &'a Segment) -> impl Iterator<Item = Cow<'a, str>> {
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

impl Wordings {
    pub(crate) fn segment(trace: &Trace, index: usize) -> Self {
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
        let mut wording = Wording::default();
        wording.push_part(&resolved_words(&trace.segments[index]).next()?, index, Part::Input);
        wording.push_part(&mark::display(input.text()), index, Part::Input);
        Some(Self::of(trace, index, vec![wording]))
    }

    fn unparsed(trace: &Trace, action: &Action) -> Option<Self> {
        let Effect::Unparsed(code) = &action.effect else { return None };
        let wording = Wording { text: mark::display(code.text()).into_owned(), parts: Vec::new() };
        Some(Self::of(trace, action.segment, vec![wording]))
    }

    fn wordings(trace: &Trace, stages: &[usize]) -> Vec<Wording> {
        let (mut resolved, mut written) = (Wording::default(), Wording::default());
        for (position, &index) in stages.iter().enumerate() {
            let segment = &trace.segments[index];
            if position > 0 {
                resolved.push("|");
                written.push("|");
            }
            let program = segment.argv.first().map(|word| word.span).filter(|span| segment.span.contains(*span));
            let text = |span: Option<Span>| span.map_or("", |span| trace.text(span));
            written.push_assignments(text(program.map(|it| Span { end: it.start, ..segment.span })), index);
            resolved.push_words(resolved_words(segment), index);
            written.push_words(written_words(trace, segment), index);
            // The assignments after `export` are not among its words.
            if segment.argv.len() == 1 && segment.redirects.is_empty() && segment.stdin.is_none() {
                written.push_assignments(text(program.map(|it| Span { start: it.end, ..segment.span })), index);
            }
            for redirect in &segment.redirects {
                let text = format!("{} {}", redirect.operator, mark::display(redirect.target.text()));
                resolved.push(&text);
                written.push(&text);
            }
        }
        if written.text == resolved.text { vec![resolved] } else { vec![resolved, written] }
    }
}

impl Wording {
    /// Where the mention that holds this offset ends, if one does.
    pub(crate) fn end_of_mention_at(&self, trace: &Trace, offset: usize, keywords: &[String]) -> Option<usize> {
        let (range, index, part) = self.parts.get(self.parts.partition_point(|(range, ..)| range.end <= offset))?;
        (range.contains(&offset) && is_mention(trace, *index, *part, keywords)).then_some(range.end)
    }

    fn and_words(mut self, segment: &Segment, index: usize, count: usize) -> Self {
        self.push_words(resolved_words(segment).take(count), index);
        self
    }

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

    fn push_assignments(&mut self, text: &str, index: usize) {
        match text.trim() {
            quoted if quoted.contains(['"', '\'']) => self.push_part(quoted, index, Part::QuotedAssignments),
            plain => self.push(plain),
        }
    }

    fn push_words<'a>(&mut self, words: impl Iterator<Item = Cow<'a, str>>, index: usize) {
        for (position, word) in words.enumerate() {
            if position == 0 { self.push(&word) } else { self.push_part(&word, index, Part::Argument(position)) }
        }
    }
}

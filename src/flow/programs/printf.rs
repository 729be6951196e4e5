//! `printf`.

use crate::flow::state::stream::{Stream, Streams};
use crate::flow::{Flow, Step};
use crate::model::Word;

pub(crate) fn printed(text: Word) -> Streams {
    Streams::one(Stream::text(text))
}

impl Flow<'_> {
    /// The text for a format and its arguments. Widths and precisions are ignored.
    pub(crate) fn format(&mut self, words: &[Word]) -> Step<Word> {
        let Some((format, arguments)) = words.split_first() else { return Ok(Word::default()) };
        let format = format.unescaped();
        let (mut text, mut arguments) = (Word::empty(format.span), arguments.iter());
        loop {
            self.spend_on(&format)?;
            let unused = arguments.len();
            let mut rest = format.text();
            while let Some((literal, directive)) = rest.split_once('%') {
                text.append(&format.sub(literal));
                let mut after = directive
                    .trim_start_matches(|character: char| character.is_ascii_digit() || "-+ #.".contains(character))
                    .chars();
                match after.next() {
                    Some('%') => text.push_filler("%"),
                    conversion => arguments.next().into_iter().for_each(|argument| match conversion {
                        Some('b') => text.append(&argument.unescaped()),
                        Some('q') => text.append(&argument.quoted()),
                        _ => text.append(argument),
                    }),
                }
                rest = after.as_str();
            }
            text.append(&format.sub(rest));
            // The format repeats for as long as it takes arguments.
            if arguments.len() == 0 || arguments.len() == unused {
                return Ok(text);
            }
        }
    }
}

//! Takes secrets out of a command before it is stored.
//!
//! It reads text, not the parsed command, because a secret may stand in any language, in a comment
//! or in code that does not parse. When in doubt it hides too much.

mod known;
mod scan;

use std::ops::Range;

use crate::config::Redaction;

pub const HIDDEN: &str = "[REDACTED]";

/// No more of a command is stored, so that one long heredoc costs neither time nor space.
const LONGEST_STORED: usize = 8 * 1024;

/// The command as it may be stored. `longest_argument` counts only for [`Redaction::Arguments`].
pub fn redact(command: &str, redaction: Redaction, longest_argument: usize) -> String {
    let kept = whole_words(command);
    let hidden = match redaction {
        Redaction::Full => return HIDDEN.to_owned(),
        Redaction::None => Vec::new(),
        Redaction::Secrets => scan::secrets(kept),
        Redaction::Arguments => [scan::secrets(kept), scan::long_arguments(kept, longest_argument)].concat(),
    };
    hide(kept, hidden) + if kept.len() < command.len() { "…" } else { "" }
}

/// The command without its secrets, or without any text where history keeps none.
pub fn for_display(command: &str, history: Redaction) -> String {
    redact(command, if history == Redaction::Full { history } else { Redaction::Secrets }, 0)
}

/// Half a secret might not look like one, so the cut comes between words.
fn whole_words(command: &str) -> &str {
    if command.len() <= LONGEST_STORED {
        return command;
    }
    let start = &command[..command.floor_char_boundary(LONGEST_STORED)];
    &start[..start.rfind(char::is_whitespace).unwrap_or(0)]
}

fn hide(text: &str, mut ranges: Vec<Range<usize>>) -> String {
    ranges.retain(|range| !range.is_empty());
    ranges.sort_unstable_by_key(|range| range.start);
    let mut shown = String::with_capacity(text.len());
    let mut done = None;
    for range in ranges {
        let (start, end) = (text.floor_char_boundary(range.start), text.ceil_char_boundary(range.end));
        if done.is_none_or(|done| start > done) {
            shown.push_str(&text[done.unwrap_or(0)..start]);
            shown.push_str(HIDDEN);
        }
        done = done.max(Some(end));
    }
    shown + &text[done.unwrap_or(0)..]
}

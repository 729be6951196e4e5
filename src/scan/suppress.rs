//! `# dcg:ignore RULE reason`, after a command or on the comment lines just above it.

use std::ops::Range;

use super::excerpt::Lines;

const DIRECTIVE: &str = "dcg:ignore";
const COMMENT_MARKERS: [&str; 5] = ["#", "//", "--", "::", "rem"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Comment {
    Absent,
    LacksReason,
    Ignores,
}

/// What the comments around a command say about one of its findings.
pub(super) fn comment_on(lines: &Lines<'_>, command: &Range<usize>, rule_id: &str, aliases: &[String]) -> Comment {
    let is_continued = |line: &&str| line.trim_end().ends_with(['\\', '`', '^']);
    let is_comment = |line: &&str| {
        let line = line.trim_start().trim_start_matches('@').to_lowercase();
        COMMENT_MARKERS.iter().any(|marker| line.starts_with(marker))
    };
    let earlier = lines.text[..command.start].rsplit('\n').skip(1);
    let above = earlier.clone().take_while(is_comment);
    let above_first_line = earlier.skip_while(is_continued).take_while(is_comment);
    let comments = above.chain(above_first_line).chain([lines.after(command.end)]);
    comments.filter_map(|comment| read(comment, rule_id, aliases)).max().unwrap_or(Comment::Absent)
}

fn read(comment: &str, rule_id: &str, aliases: &[String]) -> Option<Comment> {
    let (before, directive) = comment.split_once(DIRECTIVE)?;
    let before = before.trim_end().to_lowercase();
    let code = COMMENT_MARKERS.iter().find_map(|marker| before.strip_suffix(marker))?;
    // As in `echo "# dcg:ignore …"`, where it is only text.
    if code.trim_end().ends_with(['"', '\'']) && !code.ends_with(char::is_whitespace) {
        return None;
    }
    let mut words = directive.split_whitespace();
    let covers = |name: &str| {
        let whole_pack = name.strip_suffix('*').is_some_and(|pack| pack.ends_with(':') && rule_id.starts_with(pack));
        whole_pack || name == rule_id || aliases.iter().any(|alias| alias == name)
    };
    let named = words.next()?.split(',').any(covers);
    named.then(|| {
        if words.any(|word| word.contains(char::is_alphanumeric)) { Comment::Ignores } else { Comment::LacksReason }
    })
}

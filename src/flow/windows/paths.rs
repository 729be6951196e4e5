//! Windows paths as [path text](crate::model::path).

use crate::flow::state::State;
use crate::flow::{Flow, Scope};
use crate::model::{Language, PathStyle, Word, mark, path};
use crate::packs::names::WindowsList;
use crate::packs::pattern;
use crate::packs::schema::Style;
use crate::syntax::windows::{FALSE, TRUE};

/// Whether a PowerShell path names a variable, a registry key or the like.
pub(crate) fn is_outside_the_file_system(path: &str) -> bool {
    path.contains(':') && WindowsList::OtherProviders.holds(path)
}

/// Whether a program's argument is more likely a path than code or a pattern.
fn looks_like_a_path(text: &str) -> bool {
    let is_rooted = text.starts_with(['/', '~', mark::UNKNOWN]) && !text.contains(':');
    let is_anchored = is_rooted
        || text.starts_with(".\\")
        || text.starts_with("..\\")
        || text.get(1..3).is_some_and(|after_letter| matches!(after_letter, ":\\" | ":/"));
    let is_plain =
        |character: char| character.is_alphanumeric() || mark::is_mark(character) || r"\/._-*".contains(character);
    let is_registry_key = text.get(..2).is_some_and(|start| start.eq_ignore_ascii_case("hk"));
    let is_relative = !text.starts_with('\\') && !is_registry_key && text.chars().all(is_plain);
    let needs_respelling = text.contains('\\') || text.starts_with('~');
    let is_code = text.contains(['\n', '"', '\'', ';', '|']);
    needs_respelling && !is_code && (is_anchored || is_relative)
}

impl Flow<'_> {
    pub(super) fn windows_path(&self, word: &Word, state: &mut State, scope: &Scope) -> Word {
        let written = word.text().rsplit_once("FileSystem::").map_or(word.text(), |(_, path)| path);
        let mut text = path::from_windows(written);
        if text.starts_with(r"\\") {
            // Rules read a program's words, in which a share is `//host/share`.
            text = text.replace('\\', "/");
        } else if written.starts_with('\\') && !written.starts_with(r"\\") {
            text = PathStyle::Windows.join(&state.cwd[0], written);
        } else if scope.route.language != Language::Cmd && (text == "~" || text.starts_with("~/")) {
            text.replace_range(..1, self.home(word.span, state, scope)[0].text());
        } else if text.eq_ignore_ascii_case("nul") {
            text = "/dev/null".to_owned();
        }
        if text == word.text() { word.clone() } else { word.with_text(&text) }
    }

    /// The words for a program whose grammar says which of them it reads or writes.
    pub(super) fn portable_arguments(
        &self,
        argv: &[Word],
        style: Style,
        state: &mut State,
        scope: &Scope,
    ) -> Vec<Word> {
        let mut words = Vec::with_capacity(argv.len());
        for word in argv {
            let parts = word.text().split_once(':').filter(|(name, value)| {
                style == Style::Powershell
                    && name.starts_with('-')
                    && ![TRUE, FALSE].contains(value)
                    && !pattern::matches("-wh*|-wi", name)
            });
            match parts {
                Some((name, value)) => words.extend([word.sub(name), word.sub(value)]),
                None => words.push(word.clone()),
            }
        }
        for word in words.iter_mut().filter(|word| looks_like_a_path(word.text())) {
            *word = self.windows_path(word, state, scope);
        }
        words
    }
}

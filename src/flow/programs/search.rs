//! Programs that list the files below some folders, as `fd` and `grep -l` do.

use super::Run;
use crate::argv;
use crate::flow::state::State;
use crate::flow::state::stream::{Stream, Streams};
use crate::flow::{Flow, Scope, Step};
use crate::model::{Invocation, Word, mark, path};
use crate::packs::schema::{Search, Select};
use crate::world::Kind;

impl Flow<'_> {
    pub(crate) fn search(&mut self, search: &Search, run: &Run<'_>, state: &mut State, scope: &Scope) -> Step<()> {
        let command = run.select(&search.each);
        // The command's words are operands too, and are no folders to search.
        let mut own: Invocation = run.invocation.clone();
        own.operands.truncate(own.separator.filter(|_| !command.is_empty()).unwrap_or(usize::MAX));
        let select = |selectors: &[Select]| argv::select(selectors, &own, None);

        let mut roots = select(&search.roots);
        roots.extend(roots.is_empty().then(|| Word::new(".", run.span)));
        let descent = if search.only_files { mark::FILES_BELOW } else { mark::BELOW };
        let names = narrowest_names(&select(&search.globs), &select(&search.extensions), &select(&search.regex));
        for root in &roots {
            let is_file = search.flat || (search.only_files && self.names_files(root, state, scope));
            for name in &names {
                let below = || root.with_text(&format!("{}/{descent}/{name}", root.text().trim_end_matches('/')));
                let found = if is_file { root.clone() } else { below() };
                self.spend_on(&found)?;
                if command.is_empty() {
                    state.print(&Streams::one(Stream::line(found)));
                } else {
                    self.run_wrapped(with_found(&command, &found), run.span, state, scope)?;
                }
            }
        }
        Ok(())
    }

    /// Whether a place to search is a file on disk, or a glob that ends in an extension.
    fn names_files(&self, root: &Word, state: &State, scope: &Scope) -> bool {
        let is_file = |located: &String| self.world(scope).kind(located) == Some(Kind::File);
        match root.known() {
            Some(_) => state.locate(root).iter().all(is_file),
            None if root.text().contains(mark::FILES_BELOW) => true,
            None => path::name(root.text()).rsplit_once('.').is_some_and(|(_, extension)| mark::is_known(extension)),
        }
    }
}

/// Globs of which every name that is found fits one.
fn narrowest_names(globs: &[Word], extensions: &[Word], regex: &[Word]) -> Vec<String> {
    let is_plain = |glob: &Word| !glob.text().starts_with('!') && !glob.text().contains(['/', '{']);
    if !globs.is_empty() && globs.iter().all(is_plain) {
        return globs.iter().map(|glob| mark::glob(glob.text()).into_owned()).collect();
    }
    if !extensions.is_empty() {
        return extensions.iter().map(|end| format!("{}.{}", mark::ANY, end.text().trim_start_matches('.'))).collect();
    }
    vec![regex.first().and_then(|regex| as_glob(regex.text())).unwrap_or_else(|| mark::ANY.to_string())]
}

/// The glob for what a regex of plain characters, dots and anchors finds in a text.
pub(crate) fn as_glob(regex: &str) -> Option<String> {
    let (start, rest) = regex.strip_prefix('^').map_or((Some(mark::ANY), regex), |rest| (None, rest));
    let (end, rest) = rest.strip_suffix('$').map_or((Some(mark::ANY), rest), |rest| (None, rest));
    let mut glob = String::from_iter(start);
    let mut characters = rest.chars().peekable();
    while let Some(character) = characters.next() {
        glob.push(match character {
            '.' if characters.next_if_eq(&'*').is_some() => mark::ANY,
            '.' => mark::ONE,
            '\\' => characters.next_if_eq(&'.')?,
            plain if plain.is_alphanumeric() || "_-~/".contains(plain) => plain,
            _ => return None,
        });
    }
    glob.extend(end);
    Some(glob)
}

/// The path takes the place of `{}`, or else follows the command.
fn with_found(command: &[Word], found: &Word) -> Vec<Word> {
    let command = command.split(|word| word.text() == ";").next().unwrap_or_default();
    let has_placeholder = command.iter().any(|word| word.text().contains('{'));
    command.iter().map(|word| word.replace("{}", found)).chain((!has_placeholder).then(|| found.clone())).collect()
}

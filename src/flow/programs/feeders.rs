//! `xargs` and `parallel`, which build commands from their input.

use super::Run;
use crate::flow::scripts::Code;
use crate::flow::state::State;
use crate::flow::{Flow, Scope, Step};
use crate::model::{Language, Word};

impl Flow<'_> {
    pub(crate) fn xargs(&mut self, run: &Run<'_>, state: &mut State, scope: &Scope) -> Step<()> {
        let invocation = run.invocation;
        let mut command = invocation.operands.clone();
        command.extend(command.is_empty().then(|| Word::new("echo", run.span)));
        let lines = self.fed_lines(run, state, scope)?;
        let scope = &scope.with_stdin(None);
        let placeholder = ["I", "J"].iter().find_map(|name| invocation.value(name)).or(invocation.value("replace"));
        let placeholder = placeholder.map(Word::text).or(invocation.has("replace").then_some("{}"));
        if let Some(placeholder) = placeholder.filter(|placeholder| !placeholder.is_empty()) {
            for line in &lines {
                let item = line.sub(line.text().trim_start());
                self.run_wrapped(
                    command.iter().map(|word| word.replace(placeholder, &item)).collect(),
                    run.span,
                    state,
                    scope,
                )?;
            }
            return Ok(());
        }
        let items: Vec<Word> = match invocation.value("delimiter").map(Word::unescaped) {
            _ if invocation.has("null") => lines,
            Some(delimiter) => lines
                .iter()
                .flat_map(|line| line.text().split(delimiter.text()).map(|item| line.sub(item)).collect::<Vec<_>>())
                .collect(),
            None => lines.iter().flat_map(unquoted_items).collect(),
        };
        let most = invocation
            .value("max-args")
            .and_then(|count| count.text().parse::<usize>().ok())
            .filter(|&count| count > 0);
        for items in items.chunks(most.unwrap_or(usize::MAX)) {
            self.run_wrapped([&command, items].concat(), run.span, state, scope)?;
        }
        Ok(())
    }

    /// `parallel COMMAND ::: ITEMS`, whose command is shell text. Without one, each item is.
    pub(crate) fn parallel(&mut self, run: &Run<'_>, state: &mut State, scope: &Scope) -> Step<()> {
        let mut groups = run.invocation.operands.split(|word| word.text().starts_with(":::"));
        let template = Word::joined(groups.next().unwrap_or_default(), " ");
        let mut items: Vec<Word> = groups.flatten().cloned().collect();
        if items.is_empty() {
            items = self.fed_lines(run, state, scope)?;
        }
        let placeholder = run.invocation.value("I").map(Word::text).filter(|text| !text.is_empty()).unwrap_or("{}");
        for item in items {
            let text = match template.text() {
                "" => item,
                text if text.contains(placeholder) => template.replace(placeholder, &item.quoted()),
                _ => Word::joined([&template, &item.quoted()], " "),
            };
            self.run_code(&Code::new(&text, Language::Bash), state, &scope.with_stdin(None))?;
        }
        Ok(())
    }

    /// The lines of `-a FILE` or of standard input; one unknown if there are none to read.
    fn fed_lines(&mut self, run: &Run<'_>, state: &State, scope: &Scope) -> Step<Vec<Word>> {
        let from_file = run.invocation.value("arg-file").map(|file| scope.with_stdin(Some(state.content(file, scope))));
        let lines = self.input_lines(from_file.as_ref().unwrap_or(scope))?;
        Ok(if lines.is_empty() { vec![Word::unknown(run.span)] } else { lines })
    }
}

/// `xargs` splits a line at blanks, and has quotes and backslashes of its own.
fn unquoted_items(line: &Word) -> Vec<Word> {
    let (mut items, mut open, mut quote): (Vec<Word>, Option<Word>, Option<char>) = (Vec::new(), None, None);
    let mut characters = line.text().char_indices();
    while let Some((at, character)) = characters.next() {
        let kept = match (quote, character) {
            (None, ' ' | '\t') => {
                items.extend(open.take());
                continue;
            }
            (None, '\'' | '"') => quote.replace(character).map(|_| (at, character)),
            (Some(closer), _) if closer == character => quote.take().and(None),
            (None, '\\') => characters.next(),
            _ => Some((at, character)),
        };
        let item = open.get_or_insert_with(|| Word::empty(line.span));
        kept.into_iter().for_each(|(at, character)| item.append_part(line, at..at + character.len_utf8()));
    }
    items.extend(open);
    items
}

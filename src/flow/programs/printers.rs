//! What a program prints, where that follows from its words and its input.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;

use super::{Run, printf};
use crate::flow::state::State;
use crate::flow::state::choices::Choices;
use crate::flow::state::files::FileEntry;
use crate::flow::state::stream::{Stream, Streams};
use crate::flow::{Flow, Scope, Step};
use crate::model::{Language, Word, mark, path};
use crate::packs::schema::Printer;

impl Flow<'_> {
    pub(crate) fn print_with(&mut self, printer: Printer, run: &Run<'_>, state: &mut State, scope: &Scope) -> Step<()> {
        if state.output.is_none() {
            return Ok(());
        }
        let (invocation, operands) = (run.invocation, run.invocation.operands.as_slice());
        let text = |text: &str| Word::new(text, run.span);
        let unknown = || Streams::one(Stream::unknown(run.span));
        let stdin = || scope.stdin.clone().unwrap_or_else(unknown);
        let either =
            |paths: Vec<String>| Streams::of(paths.iter().map(|path| Stream::line(text(path)))).unwrap_or_else(unknown);
        let each = |print: &dyn Fn(&Word) -> Streams| concatenated(operands.iter().map(print));
        let files = || if operands.is_empty() { stdin() } else { each(&|file| state.content(file, scope)) };
        let printed = match printer {
            Printer::Nothing => return Ok(()),
            Printer::Echo => echo(&run.argv[1..], scope.route.language),
            Printer::Printf => printf::printed(self.format(operands)?),
            Printer::Files => files(),
            Printer::Stdin | Printer::SomeLines => stdin(),
            Printer::EditedLines => stdin().union(&unknown()),
            Printer::SubstitutedLines => {
                match operands.first().or(invocation.value("expression")).and_then(line_template) {
                    Some(template) => {
                        let mut lines = self.input_lines(scope)?;
                        lines.extend(lines.is_empty().then(|| Word::unknown(run.span)));
                        concatenated(lines.iter().map(|line| Streams::one(Stream::line(template.replace("&", line)))))
                    }
                    None => stdin().union(&unknown()),
                }
            }
            Printer::Base64Decoded => {
                let encoded = self.read_streams(&files(), scope)?;
                Streams::of(
                    encoded
                        .iter()
                        .map(|encoded| decode_base64(encoded).map_or_else(|| Stream::unknown(run.span), Stream::text)),
                )
                .unwrap_or_else(unknown)
            }
            Printer::WorkingDirectory => either(state.cwd.to_vec()),
            Printer::ProjectRoot => {
                let top =
                    |folder: &String| mark::is_known(folder).then(|| self.world(scope).work_tree(folder)).flatten();
                either(
                    state.cwd.iter().map(|folder| top(folder).unwrap_or_else(|| mark::UNKNOWN.to_string())).collect(),
                )
            }
            Printer::TempPath => {
                let made = self.temp_path(run, state, scope);
                state.remember(
                    &made,
                    Choices::one(if invocation.has("directory") {
                        FileEntry::Folder
                    } else {
                        FileEntry::File(Stream::default())
                    }),
                );
                Streams::one(Stream::line(made))
            }
            Printer::Dirname => each(&|operand| either(vec![dirname(&state.paths.with_slashes(operand.text()))])),
            Printer::Basename => {
                let whole = state.paths.with_slashes(operands.first().map_or("", Word::text));
                let name = path::name(&whole);
                either(vec![
                    operands.get(1).and_then(|suffix| name.strip_suffix(suffix.text())).unwrap_or(name).to_owned(),
                ])
            }
            Printer::AbsolutePath => {
                let real = |located: String| {
                    mark::is_known(&located).then(|| self.world(scope).real_path(&located)).flatten().unwrap_or(located)
                };
                each(&|operand| either(state.locate(operand).into_iter().map(real).collect()))
            }
            Printer::JoinedPath => Streams::one(Stream::line(Word::joined(operands, "/"))),
            Printer::ProgramPath => each(&program_path),
            Printer::Listing => {
                let everything = mark::ANY.to_string();
                // A folder's entries are printed without its name; anything else is printed as given.
                let is_itself =
                    |operand: &Word| invocation.has("directory") || operand.text().contains(mark::is_wildcard);
                let hidden = (invocation.has("all") || invocation.has("almost-all")).then(|| format!(".{everything}"));
                let entries =
                    || concatenated([everything.clone()].into_iter().chain(hidden.clone()).map(|it| either(vec![it])));
                let listed = |operand: &Word| {
                    if is_itself(operand) { either(vec![operand.text().to_owned()]) } else { entries() }
                };
                if operands.is_empty() { entries() } else { each(&listed) }
            }
            Printer::PickedPaths => {
                let lines = self.input_lines(scope)?;
                let is_listing = |line: &Word| line.text().contains(|it| mark::is_descent(it) || it == mark::LISTED);
                if !lines.is_empty() && lines.iter().all(is_listing) { stdin() } else { unknown() }
            }
            Printer::GitPaths => either(vec![mark::LISTED.to_string()]),
        };
        self.spend(printed.weight())?;
        state.print(&printed);
        Ok(())
    }

    /// `mktemp` puts a template in the current folder, unless an option or its lack says otherwise.
    fn temp_path(&self, run: &Run<'_>, state: &mut State, scope: &Scope) -> Word {
        let invocation = run.invocation;
        let template = invocation.operands.first().map(Word::text);
        // The step count keeps two results apart.
        let name = format!("{}{}{}", template.unwrap_or("tmp.").trim_end_matches('X'), mark::FRESH, self.steps);
        let folder = match invocation.value("p").or(invocation.value("tmpdir")) {
            Some(folder) => folder.text().to_owned(),
            None if template.is_some() && !invocation.has("t") && !invocation.has("tmpdir") => ".".to_owned(),
            None => {
                let values = self.variable("TMPDIR", run.span, state, scope);
                values[0].first().and_then(Word::known).unwrap_or("/tmp").to_owned()
            }
        };
        Word::new(&path::join(&folder, &name), run.span)
    }
}

pub(crate) fn program_path(name: &Word) -> Streams {
    Streams::one(Stream::line(name.with_text(&path::join("/usr/bin", name.text()))))
}

fn concatenated(parts: impl Iterator<Item = Streams>) -> Streams {
    let mut whole = Streams::one(Stream::default());
    parts.for_each(|part| whole.append(&part));
    whole
}

fn echo(arguments: &[Word], shell: Language) -> Streams {
    let is_option = |word: &&Word| {
        word.text()
            .strip_prefix('-')
            .is_some_and(|letters| !letters.is_empty() && letters.chars().all(|letter| "neE".contains(letter)))
    };
    let (options, words) = arguments.split_at(arguments.iter().take_while(is_option).count());
    let has = |letter: char| options.iter().any(|option| option.text().contains(letter));
    let text = Word::joined(words, " ");
    let text = if has('e') || (shell == Language::Zsh && !has('E')) { text.unescaped() } else { text };
    Streams::one(if has('n') { Stream::text(text) } else { Stream::line(text) })
}

/// What sed's `s/^/TEXT/` or `s/.*/TEXT/` makes of each line, with `&` for the line.
fn line_template(script: &Word) -> Option<Word> {
    let rest = script.text().strip_prefix('s')?;
    let mut template = match rest.split(rest.chars().next()?).collect::<Vec<_>>()[..] {
        ["", ".*" | "^.*$", text, "" | "g"] if !text.contains('\\') => return Some(script.sub(text)),
        ["", "^", text, "" | "g"] if !text.contains(['\\', '&']) => script.sub(text),
        _ => return None,
    };
    template.push_filler("&");
    Some(template)
}

fn dirname(text: &str) -> String {
    match path::parent(text.trim_end_matches('/')) {
        _ if path::name(text).contains(mark::UNKNOWN) => mark::UNKNOWN.to_string(),
        Some(parent) => parent.to_owned(),
        None => if text.starts_with('/') { "/" } else { "." }.to_owned(),
    }
}

pub(crate) fn base64_bytes(encoded: &str) -> Option<Vec<u8>> {
    STANDARD_NO_PAD.decode(encoded.replace(|character: char| character.is_whitespace() || character == '=', "")).ok()
}

fn decode_base64(encoded: &Word) -> Option<Word> {
    Some(Word::new(&String::from_utf8_lossy(&base64_bytes(encoded.text())?), encoded.span))
}

//! The programs that take a command line: cmd, PowerShell, WSL and `Start-Process`.

use crate::argv;
use crate::flow::programs::Run;
use crate::flow::programs::printers::base64_bytes;
use crate::flow::scripts::Code;
use crate::flow::state::State;
use crate::flow::{Flow, Scope, Step};
use crate::model::{Language, PathStyle, Word};
use crate::packs::pattern;
use crate::syntax::windows::split_arguments;

fn has_blank(word: &Word) -> bool {
    word.text().contains([' ', '\t']) || word.text().is_empty()
}

fn in_double_quotes(word: &Word) -> Word {
    let quote = Word::new("\"", word.span);
    Word::joined([&quote, word, &quote], "")
}

/// The text that base64 stands for. .NET code passes it on as UTF-16 or as UTF-8, which has no zero bytes.
pub(crate) fn decoded(encoded: &Word) -> Option<Word> {
    let bytes = base64_bytes(encoded.text())?;
    let encoding = if bytes.contains(&0) { encoding_rs::UTF_16LE } else { encoding_rs::UTF_8 };
    Some(Word::new(&encoding.decode(&bytes).0, encoded.span))
}

impl Flow<'_> {
    /// `cmd /c LINE`. cmd reads its command line as text, so the words are put back together.
    pub(super) fn run_cmd(&mut self, run: &Run<'_>, state: &mut State, scope: &Scope) -> Step<()> {
        // Git Bash needs `//c`, which it hands on as `/c`.
        let unescaped = |word: &Word| match word.text().strip_prefix('/') {
            Some(switch) if switch.starts_with('/') && switch.len() == 2 => word.sub(switch),
            _ => word.clone(),
        };
        let mut words: Vec<Word> = run.argv[1..].iter().map(unescaped).collect();
        let start =
            words.iter().take_while(|word| word.text().starts_with('/')).enumerate().find_map(|(index, word)| {
                let mut switches = word
                    .text()
                    .match_indices('/')
                    .filter_map(|(at, _)| Some((at + 2, word.text().get(at + 1..at + 2)?)));
                switches
                    .find(|(_, letter)| pattern::matches("c|k|r", letter))
                    .map(|(end, _)| (index, word.slice(end..word.text().len())))
            });
        let Some((index, attached)) = start else {
            return self.run_script(run.segment, &Word::new("-", run.span), &[], Language::Cmd, state, scope);
        };
        words.splice(..=index, Some(attached).filter(|attached| !attached.text().is_empty()));
        // cmd drops the quotes around its first word, unless that is a program's path.
        let is_quoted = |index: usize, word: &Word| {
            has_blank(word)
                && (index > 0
                    || (pattern::matches("*:\\*.exe|*:\\*.bat|*:\\*.cmd", word.text())
                        && word.text().get(1..2) == Some(":")))
        };
        let words: Vec<Word> = words
            .iter()
            .enumerate()
            .map(|(index, word)| if is_quoted(index, word) { in_double_quotes(word) } else { word.clone() })
            .collect();
        let line = Word::joined(&words, " ");
        // With more than two quotes on the line, the first and the last go.
        let inner = line.text().strip_prefix('"').filter(|rest| {
            rest.starts_with('"')
                || (rest.find('"') == Some(rest.len().saturating_sub(1)) && rest.get(1..2) != Some(":"))
        });
        let line = inner.and_then(|rest| rest.strip_suffix('"')).map_or_else(|| line.clone(), |inner| line.sub(inner));
        self.run_code(&Code::new(&line, Language::Cmd), state, scope)
    }

    pub(super) fn run_powershell(&mut self, run: &Run<'_>, state: &mut State, scope: &Scope) -> Step<()> {
        // Its own options may start with `/` or `--` too.
        let mut words = run.argv[1..].to_vec();
        for word in &mut words {
            let name = word.text().strip_prefix("--").or_else(|| word.text().strip_prefix('/')).map(str::to_owned);
            if let Some(name) = name.filter(|name| !name.is_empty() && name.chars().all(char::is_alphabetic)) {
                *word = word.with_text(&format!("-{name}"));
            }
            if pattern::matches("-c|-com*|-f|-file|*.ps1|* *", word.text()) {
                break;
            }
        }
        let program = self.library.program(run.argv[0].text(), scope.route.language);
        let invocation = argv::read(&program, run.argv[0].span, &words).invocation;
        let words: Vec<Word> = ["file", "command"]
            .iter()
            .flat_map(|name| invocation.values(name))
            .chain(&invocation.operands)
            .cloned()
            .collect();
        let language = Language::PowerShell;
        if let Some(encoded) = invocation.value("encodedcommand") {
            let Some(code) = decoded(encoded) else { return Ok(()) };
            return self.run_code(&Code::new(&code, language), state, scope);
        }
        let names_a_script = |word: &Word| {
            !invocation.has("command") && pattern::matches("*.ps1", word.text()) && !word.text().contains(['&', ';'])
        };
        match words.split_first() {
            None => self.run_script(run.segment, &Word::new("-", run.span), &[], language, state, scope),
            Some((file, arguments)) if invocation.has("file") || file.text() == "-" || names_a_script(file) => {
                self.run_script(run.segment, file, arguments, language, state, scope)
            }
            Some(_) => self.run_code(&Code::new(&Word::joined(&words, " "), language), state, scope),
        }
    }

    /// The distribution's shell gets the rest of the line, and starts in the same folder.
    pub(super) fn run_wsl(&mut self, run: &Run<'_>, state: &mut State, scope: &Scope) -> Step<()> {
        let outer = std::mem::replace(&mut state.paths, PathStyle::Wsl);
        let ran = self.run_in_distribution(run, state, scope);
        state.paths = outer;
        ran
    }

    fn run_in_distribution(&mut self, run: &Run<'_>, state: &mut State, scope: &Scope) -> Step<()> {
        let mut words = run.invocation.operands.as_slice();
        if let Some((home, rest)) = words.split_first().filter(|(first, _)| first.text() == "~") {
            state.move_to(self.home(home.span, &mut state.clone(), scope).iter().map(|home| home.text().to_owned()));
            words = rest;
        }
        let quoted: Vec<Word> = words
            .iter()
            .map(|word| if has_blank(word) && words.len() > 1 { word.quoted() } else { word.clone() })
            .collect();
        if quoted.is_empty() {
            return self.run_script(run.segment, &Word::new("-", run.span), &[], Language::Bash, state, scope);
        }
        self.run_code(&Code::new(&Word::joined(&quoted, " "), Language::Bash), state, scope)
    }

    /// Its arguments are joined with blanks, and the program splits them again.
    pub(super) fn start_process(&mut self, run: &Run<'_>, state: &mut State, scope: &Scope) -> Step<()> {
        let invocation = run.invocation;
        let mut words = invocation
            .values("filepath")
            .chain(invocation.values("argumentlist").filter(|_| invocation.has("filepath")))
            .chain(&invocation.operands);
        let Some(program) = words.next() else { return Ok(()) };
        let named = invocation.values("argumentlist").filter(|_| !invocation.has("filepath"));
        let arguments = split_arguments(&Word::joined(named.chain(words), " "));
        let program = self.windows_path(program, state, scope);
        self.run_wrapped([vec![program], arguments].concat(), run.span, state, scope)?;
        state.print_unknown(run.span);
        Ok(())
    }
}

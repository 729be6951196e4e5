//! Code that comes from a file or a pipe. Files are read, never run.

use std::sync::Arc;

use super::Code;
use crate::flow::programs::Run;
use crate::flow::state::State;
use crate::flow::state::stream::{Chunk, Stream, Streams, concatenate};
use crate::flow::{Flow, Scope, Step};
use crate::model::{Effect, Language, Role, Unfinished, Word, mark, path};
use crate::packs::places;

/// SQL dumps are data more than code, and so may be larger than the limit on code.
const LARGEST_FOLLOWED_FILE: usize = 16 << 20;
const SHEBANG_BYTES: usize = 256;

/// Code that a stream holds.
pub(crate) struct Loaded {
    pub text: Arc<Word>,
    /// The absolute path of the file on disk that it came from.
    pub path: Option<String>,
}

impl Flow<'_> {
    /// Runs the content of a file, or for `-` of standard input, in a process of its own.
    pub(crate) fn run_file(
        &mut self,
        segment: usize,
        file: &Word,
        like: &Code<'_>,
        state: &mut State,
        scope: &Scope,
    ) -> Step<()> {
        if file.text() == "-" && scope.stdin.is_none() {
            return Ok(());
        }
        if file.text() != "-" && like.language.is_shell() {
            self.note_script(file, false, state, scope);
        }
        let content = state.content(file, scope);
        // Code from standard input leaves none for the code to read.
        let scope = &if file.text() == "-" { scope.with_stdin(None) } else { scope.clone() };
        self.with_each_text(segment, &content, like.language, scope, |flow, loaded, scope| {
            let name = like.name.or((file.text() != "-").then_some(file));
            flow.run_code(&Code { text: &loaded.text, name, ..*like }, state, scope)
        })
    }

    /// Calls `run` with each text that the streams may hold, unless that would follow a file into itself.
    pub(crate) fn with_each_text(
        &mut self,
        segment: usize,
        streams: &Streams,
        language: Language,
        scope: &Scope,
        mut run: impl FnMut(&mut Self, &Loaded, &Scope) -> Step<()>,
    ) -> Step<()> {
        self.calls.note_file_use();
        for stream in streams.iter() {
            let first_source = self.trace.sources.len();
            let loaded = self.load(segment, stream, language, scope)?;
            let Some(path) = &loaded.path else {
                run(self, &loaded, scope)?;
                continue;
            };
            // A script may call itself once, with other arguments or under `sudo`.
            if self.following.iter().filter(|followed| *followed == path).count() < 2 {
                self.following.push(path.clone());
                let mut follow = |flow: &mut Self| run(flow, &loaded, &scope.with_role(Role::FollowedFile));
                // The fallback knows no SQL, and text that the command adds to a file is not the project's.
                if language != Language::Sql && stream.only_file().is_some() {
                    self.within_allowance(first_source, scope, follow)?;
                } else {
                    follow(self)?;
                }
                self.following.pop();
            }
        }
        Ok(())
    }

    /// The streams with their files read, for use where this machine's files are out of reach.
    pub(crate) fn preload(&mut self, streams: &Streams, scope: &Scope) -> Step<Streams> {
        self.calls.note_file_use();
        let mut loaded = Vec::new();
        for stream in streams.iter() {
            let mut chunks: Vec<Chunk> = stream.chunks().cloned().collect();
            for chunk in &mut chunks {
                let Chunk::File(path) = chunk else { continue };
                let text = self
                    .is_followed(path.text(), scope)
                    .then(|| self.read_file(path, LARGEST_FOLLOWED_FILE, scope))
                    .flatten();
                if let Some(text) = text.filter(|text| !text.contains('\0')) {
                    let text = self.add_source(path, &text).with_unix_line_ends();
                    self.spend_on(&text)?;
                    *chunk = Chunk::Text(Arc::new(text));
                }
            }
            loaded.push(Stream::from_iter(chunks));
        }
        Ok(Streams::of(loaded).unwrap_or_else(|| streams.clone()))
    }

    fn load(&mut self, segment: usize, stream: &Stream, language: Language, scope: &Scope) -> Step<Loaded> {
        let (mut texts, mut file) = (Vec::new(), None);
        for chunk in stream.chunks() {
            texts.push(match chunk {
                Chunk::Text(text) => Arc::clone(text),
                Chunk::File(path) => {
                    let text = self.load_file(segment, path, language, scope)?;
                    file = text.as_ref().map(|_| path.text().to_owned()).or(file);
                    text.map_or_else(|| Stream::unknown(path.span).without_files(), Arc::new)
                }
            });
        }
        let text = concatenate(texts);
        self.spend_on(&text)?;
        Ok(Loaded { text, path: file })
    }

    /// The code in a project's file, at an absolute path.
    pub(crate) fn load_file(
        &mut self,
        segment: usize,
        path: &Word,
        language: Language,
        scope: &Scope,
    ) -> Step<Option<Word>> {
        if !self.is_followed(path.text(), scope) {
            return Ok(None);
        }
        let Some(text) = self.read_file(path, LARGEST_FOLLOWED_FILE + 1, scope) else { return Ok(None) };
        if text.len() > LARGEST_FOLLOWED_FILE {
            return Err(Unfinished::Limit { limit: LARGEST_FOLLOWED_FILE, what: "bytes of a followed file" });
        }
        let code = self.add_source(path, &text).with_unix_line_ends();
        if language.is_shell() {
            self.cover(code.span.source, language);
        }
        // Generated scripts such as `configure` pass the limit on code, and the build must keep working.
        if text.len() > self.script_bytes(language) && language != Language::Sql && self.is_the_projects(path.text()) {
            if language.is_shell() {
                return self.skim(&code, language, scope).map(|()| None);
            }
            self.trace.segments[segment].route.committed = true;
            self.add_action(segment, language.name(), Effect::Unparsed(code));
            return Ok(None);
        }
        Ok(Some(code))
    }

    /// Installed programs are not followed, nor is a secret file, whose values would show in `explain`.
    fn is_followed(&self, file: &str, scope: &Scope) -> bool {
        let world = self.world(scope);
        if !mark::is_known(file) || places::is_secret(file) {
            return false;
        }
        let start = &self.request.cwd;
        let home = world.variable("HOME").flatten().unwrap_or_default();
        let is_project = |folder: &str| path::parent(folder).is_some() && folder != home;
        let in_project = path::relative(file, start)
            .filter(|_| is_project(start))
            .or_else(|| path::relative(file, &world.work_tree(start).filter(|top| is_project(top))?));
        !in_project.map_or_else(|| places::is_installed(file, &home), places::is_in_dependencies)
    }

    /// A command word that is a path runs that file, by its `#!` line.
    pub(crate) fn run_by_shebang(&mut self, run: &Run<'_>, state: &mut State, scope: &Scope) -> Step<bool> {
        let file = &run.argv[0];
        self.note_script(file, false, state, scope);
        let mut interpreters = Vec::new();
        for stream in state.content(file, scope).iter() {
            let start = match stream.chunks().next() {
                Some(Chunk::Text(text)) => {
                    Some(text.text()[..text.text().floor_char_boundary(SHEBANG_BYTES)].to_owned())
                }
                Some(Chunk::File(path)) if self.is_followed(path.text(), scope) => {
                    self.read_file(path, SHEBANG_BYTES, scope)
                }
                _ => None,
            };
            // Bash itself runs a text file that has no `#!` line.
            interpreters.extend(start.filter(|start| !start.contains('\0')).map(|start| {
                start.strip_prefix("#!").and_then(|line| line.lines().next()).unwrap_or("bash").to_owned()
            }));
        }
        interpreters.dedup();
        for interpreter in &interpreters {
            let words = interpreter.split_whitespace().filter(|word| *word != "-S").map(|word| file.with_text(word));
            self.run_wrapped(words.chain(run.argv.iter().cloned()).collect(), run.span, state, scope)?;
        }
        Ok(!interpreters.is_empty())
    }
}

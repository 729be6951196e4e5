//! `find`: its tests narrow what its actions get.

use super::Run;
use crate::flow::state::State;
use crate::flow::state::stream::{Stream, Streams};
use crate::flow::{Flow, Scope, Step};
use crate::model::{Effect, Word, mark};
use crate::packs::names::FindList;

const MOST_FILTERS: usize = 32;

/// What is known about the entries that reach one point of the expression.
#[derive(Clone, PartialEq)]
struct Filter {
    /// A glob for the end of the path.
    name: Option<String>,
    /// A glob for all of the path, whose `*` crosses folders, and whether it ignores letter case.
    path: Option<(String, bool)>,
    descent: char,
    only_folders: bool,
}

enum FindAction<'a> {
    Print,
    /// `-printf` with words of its own before the path, which a shell may run.
    PrintWithin(&'a Word),
    Delete,
    Execute(&'a [Word]),
    Write(&'a Word),
}

struct Expression<'a> {
    words: &'a [Word],
    /// The tests that take one argument.
    valued: Vec<&'static str>,
    depth_left: usize,
    most_depth: Option<usize>,
    actions: Vec<(FindAction<'a>, Vec<Filter>)>,
}

impl Flow<'_> {
    pub(crate) fn find(&mut self, run: &Run<'_>, state: &mut State, scope: &Scope) -> Step<()> {
        let is_global = |word: &&Word| {
            // BSD's find takes these in a cluster.
            let is_cluster = |letters: &str| letters.chars().all(|letter| "HLPEXxsdf-".contains(letter));
            word.text().strip_prefix('-').is_some_and(|letters| is_cluster(letters) || letters.starts_with('O'))
        };
        let words = &run.argv[1 + run.argv[1..].iter().take_while(is_global).count()..];
        let starts_expression = |word: &Word| word.text().starts_with('-') || matches!(word.text(), "(" | "!");
        let (roots, words) = words.split_at(words.iter().position(starts_expression).unwrap_or(words.len()));
        let here = [Word::new(".", run.argv[0].span)];
        let roots = if roots.is_empty() { &here } else { roots };

        let mut expression = Expression {
            words,
            valued: FindList::Valued.entries(),
            depth_left: self.limits.depth,
            most_depth: None,
            actions: Vec::new(),
        };
        let everything = [Filter { name: None, path: None, descent: mark::BELOW, only_folders: false }];
        let mut passed = expression.any_of(&everything);
        // A stray `)` must not hide the actions after it.
        while expression.next().is_some() {
            passed = expression.any_of(&everything);
        }
        if expression.actions.is_empty() {
            expression.actions.push((FindAction::Print, passed));
        }
        for (action, filters) in &expression.actions {
            for found in roots
                .iter()
                .flat_map(|root| filters.iter().flat_map(|filter| filter.below(root, expression.most_depth)))
            {
                self.spend_on(&found)?;
                match action {
                    FindAction::Print => state.print(&Streams::one(Stream::line(found))),
                    FindAction::PrintWithin(format) => {
                        let text = format.unescaped().replace("%p", &found).replace("%P", &found).replace("%f", &found);
                        state.print(&Streams::one(Stream::text(text)));
                    }
                    FindAction::Delete => self.affect(run.segment, "find", Effect::Delete, &found, state),
                    FindAction::Write(file) => self.affect(run.segment, "find", Effect::Overwrite, file, state),
                    FindAction::Execute(command) => self.run_wrapped(
                        command.iter().map(|word| word.replace("{}", &found)).collect(),
                        run.span,
                        state,
                        scope,
                    )?,
                }
            }
        }
        Ok(())
    }
}

impl Filter {
    /// The entries below `root` that pass, as paths with wildcards.
    fn below(&self, root: &Word, most_depth: Option<usize>) -> Vec<Word> {
        let folder = root.text().trim_end_matches('/');
        let name = self.name.clone().unwrap_or_else(|| mark::ANY.to_string());
        let patterns = match (most_depth, &self.path) {
            (Some(0), _) => return vec![root.clone()],
            (_, Some((glob, ignores_case))) => self.by_path(folder, glob, *ignores_case),
            // A plain wildcard would skip the dotfiles that `find` takes, which matters only if it takes everything.
            (Some(1), _) if self.name.is_some() && self.descent != mark::EMPTY_BELOW => vec![name],
            _ => vec![format!("{}/{name}", self.descent)],
        };
        patterns.iter().map(|pattern| root.with_text(&format!("{folder}/{pattern}"))).collect()
    }

    /// The test sees the root's own path too, so each way in which that fits the glob's start leaves another rest.
    fn by_path<'g>(&self, folder: &str, glob: &'g str, ignores_case: bool) -> Vec<String> {
        let case = String::from_iter(ignores_case.then_some(mark::ANY_CASE));
        let fits = |start: &str, text: &str| mark::fits(&[&case, start].concat(), text);
        let mut rests = Vec::new();
        for (at, character) in glob.char_indices().filter(|(_, it)| matches!(*it, '/' | mark::ANY)).take(MOST_FILTERS) {
            let end = at + character.len_utf8();
            if fits(&glob[..end], &format!("{folder}/")) || !mark::is_known(folder) {
                rests.push(&glob[if character == '/' { end } else { at }..]);
            }
        }
        // Together, `*/a` and `a` take `a` at any depth.
        let anywhere = |rest: &'g str| rest.strip_prefix(mark::ANY)?.strip_prefix('/').filter(|it| rests.contains(it));
        let is_covered = |rest: &&'g str| rests.iter().any(|other| anywhere(other) == Some(*rest));
        let mut patterns = Vec::from_iter(fits(glob, folder).then(|| ".".to_owned()).filter(|_| rests.is_empty()));
        for rest in rests.iter().copied().filter(|rest| !is_covered(rest)) {
            let (start, rest) = anywhere(rest).map_or((String::new(), rest), |it| (format!("{}/", self.descent), it));
            for pattern in mark::across_folders(rest, self.descent) {
                let named = self.name.as_ref().zip(pattern.strip_suffix(&format!("/{}", mark::ANY)));
                let pattern = named.map_or_else(|| pattern.clone(), |(name, folder)| format!("{folder}/{name}"));
                let cased =
                    |part: &str| if part.contains(char::is_alphabetic) { [&case, part].concat() } else { part.into() };
                patterns.push(format!("{start}{}", pattern.split('/').map(cased).collect::<Vec<_>>().join("/")));
            }
        }
        patterns
    }
}

impl<'a> Expression<'a> {
    fn peek(&self) -> Option<&'a str> {
        self.words.first().map(Word::text)
    }

    fn next(&mut self) -> Option<&'a Word> {
        self.words.split_off_first()
    }

    /// Reads alternatives, and gives what passes any of them.
    fn any_of(&mut self, input: &[Filter]) -> Vec<Filter> {
        let (mut passed, mut current) = (Vec::new(), input.to_vec());
        loop {
            match self.peek() {
                None | Some(")") => break,
                Some("-o" | "-or" | ",") => {
                    self.next();
                    passed.append(&mut current);
                    current = input.to_vec();
                }
                Some(_) => current = self.term(current),
            }
        }
        passed.append(&mut current);
        passed.dedup();
        if passed.len() > MOST_FILTERS { input.to_vec() } else { passed }
    }

    /// Reads one test or action, and gives what passes it.
    fn term(&mut self, mut filters: Vec<Filter>) -> Vec<Filter> {
        let Some(primary) = self.next().map(Word::text) else { return filters };
        let argument = if self.valued.contains(&primary) || primary.starts_with("-newer") { self.next() } else { None };
        let text = argument.map_or("", Word::text);
        let action = match primary {
            "(" | "!" | "-not" if self.depth_left > 0 => {
                self.depth_left -= 1;
                if primary == "(" {
                    filters = self.any_of(&filters);
                    self.next();
                } else {
                    // What fails a test is not narrowed by it.
                    self.term(filters.clone());
                }
                self.depth_left += 1;
                None
            }
            "-printf" if text.starts_with(char::is_alphabetic) => argument.map(FindAction::PrintWithin),
            "-print" | "-print0" | "-printf" | "-ls" => Some(FindAction::Print),
            "-delete" => {
                // `-delete` fails on a folder that still holds a file.
                filters.iter_mut().filter(|it| it.only_folders).for_each(|it| it.descent = mark::EMPTY_BELOW);
                Some(FindAction::Delete)
            }
            "-fprint" | "-fprint0" | "-fls" | "-fprintf" => argument.map(FindAction::Write),
            "-exec" | "-execdir" | "-ok" | "-okdir" => Some(FindAction::Execute(self.command())),
            "-maxdepth" => {
                self.most_depth = text.parse().ok();
                None
            }
            _ => {
                filters.iter_mut().for_each(|filter| filter.narrow(primary, text));
                None
            }
        };
        self.actions.extend(action.map(|action| (action, filters.clone())));
        filters
    }

    /// The words up to `;`, or up to `{} +`.
    fn command(&mut self) -> &'a [Word] {
        let words = self.words;
        let ends = |&at: &usize| {
            words[at].text() == ";" || (words[at].text() == "+" && at > 0 && words[at - 1].text() == "{}")
        };
        let end = (0..words.len()).find(ends).unwrap_or(words.len());
        self.words = words.get(end + 1..).unwrap_or_default();
        &words[..end]
    }
}

impl Filter {
    fn narrow(&mut self, test: &str, argument: &str) {
        let glob = mark::glob(argument);
        let takes_everything = glob.chars().all(|character| character == mark::ANY);
        match (test, argument) {
            ("-type", "f") if self.descent == mark::BELOW => self.descent = mark::FILES_BELOW,
            ("-type", "d") => self.only_folders = true,
            ("-regex" | "-iregex", _) if self.name.is_none() => {
                // `.*` crosses folders, so only a pattern that is all name after it narrows the path.
                let rest = argument.strip_prefix(".*").filter(|rest| !rest.contains(".*"));
                let name = rest.and_then(|rest| super::search::as_glob(&format!("^{}$", rest.trim_end_matches('$'))));
                self.name = name
                    .map(|name| name.strip_prefix('/').map_or_else(|| format!("{}{name}", mark::ANY), str::to_owned));
            }
            // A link holds no more than an empty file does.
            ("-empty", _) | ("-size", "0" | "0c") | ("-type" | "-xtype", "l") => self.descent = mark::EMPTY_BELOW,
            ("-name", _) if self.name.is_none() && !takes_everything => self.name = Some(glob.into_owned()),
            ("-iname", _) if self.name.is_none() && !takes_everything => {
                self.name = Some(format!("{}{glob}", mark::ANY_CASE));
            }
            ("-path" | "-wholename" | "-ipath" | "-iwholename", _) if self.path.is_none() && !takes_everything => {
                self.path = Some((glob.into_owned(), test.starts_with("-i")));
            }
            _ => {}
        }
    }
}

//! What a call returns.

use super::calls::CallSite;
use super::expressions::among;
use super::names::dotted;
use super::value::{Evaluated, NameTest, Object};
use super::{FOLDER, Walk};
use crate::model::{PathStyle, Span, Word, mark, path};
use crate::packs::schema::{Meaning, Yield};

const MAX_ANCESTORS: usize = 8;

impl<'t> Walk<'t> {
    pub(super) fn result(&mut self, meaning: &Meaning, call: &CallSite<'t>) -> Evaluated<'t> {
        let values = self.fill_all(&meaning.from, call);
        let Some(gives) = meaning.gives else {
            self.run_callbacks(&call.arguments, None);
            return Evaluated::Object(call.object());
        };
        let result = self.compute(gives, values, call);
        // Ruby hands a new folder, file or listing to a block, and Node to a callback.
        match gives {
            Yield::Handle | Yield::Same => self.run_callbacks(&call.arguments, Some(&result)),
            Yield::Matches => result.items().iter().for_each(|item| self.run_callbacks(&call.arguments, Some(item))),
            _ => {}
        }
        result
    }

    fn compute(&mut self, gives: Yield, values: Vec<Evaluated<'t>>, call: &CallSite<'t>) -> Evaluated<'t> {
        let at = self.span(&call.node);
        let values =
            if takes_paths(gives) { values.into_iter().map(|it| self.with_slashes(it, at)).collect() } else { values };
        let (first, rest) = values.split_first().unwrap_or((&Evaluated::Unknown, &[]));
        let second = rest.first().unwrap_or(&Evaluated::Unknown);
        match gives {
            Yield::Same if values.is_empty() => Evaluated::Unknown,
            Yield::Same => Evaluated::either(values),
            Yield::List => Evaluated::List(values),
            Yield::Rest => match (first, second.known().and_then(|start| start.parse().ok())) {
                (Evaluated::List(items), Some(start)) => Evaluated::List(items.iter().skip(start).cloned().collect()),
                _ => first.clone(),
            },
            Yield::Shift => self.shift(first, call),
            Yield::Push => self.push(call.receiver.as_ref(), &call.subject, values),
            Yield::Path => rest.iter().fold(first.clone(), |head, tail| head.combine(tail, at, join)),
            Yield::Parent => first.map_text(at, parent),
            Yield::FileName => first.map_text(at, |word| word.sub(path::name(word.text()))),
            Yield::Absolute => values.iter().fold(self.folder(), |head, tail| head.combine(tail, at, absolute)),
            Yield::HomeExpanded => first.combine(second, at, expand_home),
            Yield::Matches => {
                Evaluated::List(first.texts(at).iter().map(|word| Evaluated::Text(wildcards(word))).collect())
            }
            Yield::Walk => walk(first, at),
            Yield::Environment => match first.known().map(self.script.variable).filter(|values| !values.is_empty()) {
                Some(values) => Evaluated::any_text(values.iter().map(|value| Word::new(value, at)).collect()),
                None => Evaluated::either([Evaluated::Text(Word::unknown(at))].into_iter().chain(rest.iter().cloned())),
            },
            Yield::Chdir => self.chdir(first, rest, at),
            Yield::Format => format(first, rest, at),
            Yield::Replaced => match (second.known(), rest.get(1).map_or(Some(""), Evaluated::known)) {
                (Some(old), Some(new)) if new.len() <= 2 * old.len() || first.weight() < 8 => {
                    first.map_text(at, |word| word.with_text(&word.text().replace(old, new)))
                }
                _ => Evaluated::Unknown,
            },
            Yield::Split => split(first, second.known().filter(|separator| !separator.trim().is_empty()), at),
            Yield::Joined => {
                let sequences = Evaluated::List(rest.to_vec()).sequences(at);
                let separator = first.known().unwrap_or(" ");
                Evaluated::any_text(sequences.iter().map(|words| Word::joined(words, separator)).collect())
            }
            Yield::Module => first.known().map_or(Evaluated::Unknown, |name| Evaluated::named(dotted(name))),
            Yield::Included => {
                self.included.extend(if let Evaluated::Object(module) = first {
                    Some(module.name.clone())
                } else {
                    None
                });
                Evaluated::Unknown
            }
            Yield::Member => second.known().map_or(Evaluated::Unknown, |name| self.member(first, name, &call.node)),
            Yield::Handle => {
                let handle =
                    |source| Evaluated::Object(Object { source: Some(source), is_path: true, ..call.object() });
                Evaluated::either(first.texts(at).into_iter().map(handle))
            }
            Yield::Each => self.repeat(first, |walk, item| walk.invoke(second, vec![item], &call.node)),
            Yield::Filter => {
                self.repeat(first, |walk, item| match walk.invoke(second, vec![item.clone()], &call.node) {
                    Evaluated::Test(test) if !test.negated => test.narrow(&item).unwrap_or(item),
                    _ => item,
                })
            }
            Yield::Apply => self.invoke(first, rest.to_vec(), &call.node),
            Yield::Fits => NameTest::of(first, second),
            Yield::Ancestors => {
                let above = std::iter::successors(Some(first.clone()), |below| Some(below.map_text(at, parent)));
                Evaluated::List(above.skip(1).take(MAX_ANCESTORS).collect())
            }
            Yield::Settings => {
                let owner = call.name.rsplit_once('.').map_or("", |(owner, _)| owner);
                for value in values {
                    if let Evaluated::Pair(key, value) = value {
                        self.scope.set(&format!("{owner}.{key}"), *value);
                    }
                }
                Evaluated::Unknown
            }
            Yield::Among => among(first, second),
        }
    }

    pub(super) fn with_slashes(&self, value: Evaluated<'t>, at: Span) -> Evaluated<'t> {
        let paths = self.script.paths;
        let is_changed = |word: &Word| paths.with_slashes(word.text()) != word.text();
        if *paths == PathStyle::Unix || !value.texts(at).iter().any(is_changed) {
            return value;
        }
        value.map_text(at, |word| word.with_text(&paths.with_slashes(word.text())))
    }

    fn folder(&self) -> Evaluated<'t> {
        self.scope.get(FOLDER).cloned().unwrap_or(Evaluated::Unknown)
    }

    fn chdir(&mut self, to: &Evaluated<'t>, blocks: &[Evaluated<'t>], at: Span) -> Evaluated<'t> {
        let before = self.folder();
        self.scope.set(FOLDER, before.combine(to, at, absolute));
        if blocks.iter().any(|block| matches!(block, Evaluated::Function(_))) {
            self.run_callbacks(blocks, Some(to));
            self.scope.set(FOLDER, before);
        }
        Evaluated::Unknown
    }

    /// Without a receiver it is Perl's `shift`, which takes from the function's or the script's arguments.
    fn shift(&mut self, list: &Evaluated<'t>, call: &CallSite<'t>) -> Evaluated<'t> {
        let own = if self.frames.is_empty() { "$ARGV" } else { "$_" };
        let list = if matches!(list, Evaluated::Unknown) { self.lookup(own, &call.node) } else { list.clone() };
        let Evaluated::List(items) = list else { return Evaluated::Unknown };
        let Some((first, rest)) = items.split_first() else { return Evaluated::Nothing };
        // In a loop, any of the items may be next.
        if self.loops > 0 {
            return Evaluated::either(items);
        }
        match &call.receiver {
            Some(receiver) => self.bind(receiver, Evaluated::List(rest.to_vec())),
            None => self.scope.set(own, Evaluated::List(rest.to_vec())),
        }
        first.clone()
    }
}

fn takes_paths(gives: Yield) -> bool {
    use Yield::{Absolute, Ancestors, Chdir, FileName, HomeExpanded, Matches, Parent, Path, Walk};
    matches!(gives, Path | Parent | FileName | Absolute | HomeExpanded | Matches | Walk | Chdir | Ancestors)
}

/// An absolute `tail` starts the path again. One that is unknown is taken to be a name.
pub(crate) fn join(head: &Word, tail: &Word) -> Word {
    if tail.text().starts_with('/') || path::drive_len(tail.text()) > 0 || head.text().is_empty() {
        return tail.clone();
    }
    Word::joined([head, tail], if head.text().ends_with('/') { "" } else { "/" })
}

pub(crate) fn absolute(folder: &Word, tail: &Word) -> Word {
    tail.with_text(&path::normalize(&path::join(folder.text(), tail.text())))
}

fn parent(word: &Word) -> Word {
    let name = path::name(word.text());
    if name.contains(mark::UNKNOWN) || matches!(name, "." | "..") {
        return word.with_text(&path::normalize(&format!("{}/..", word.text())));
    }
    word.with_text(path::parent(word.text()).unwrap_or("."))
}

fn expand_home(word: &Word, home: &Word) -> Word {
    let rest = ["~", "$HOME", "${HOME}"].iter().find_map(|prefix| word.text().strip_prefix(prefix));
    match rest {
        Some(rest) if rest.is_empty() || rest.starts_with('/') => word.with_text(&[home.text(), rest].concat()),
        _ => word.clone(),
    }
}

/// A glob pattern, or a template's stars, as marks.
fn wildcards(pattern: &Word) -> Word {
    let any_depth = [mark::ANY; 2].iter().collect::<String>();
    let marked = mark::glob(pattern.text());
    let below = mark::BELOW.to_string();
    let mut components: Vec<&str> =
        marked.split('/').map(|name| if name == any_depth { &below } else { name }).collect();
    if components.last() == Some(&below.as_str()) {
        components.push(&any_depth[..mark::ANY.len_utf8()]);
    }
    pattern.with_text(&components.join("/"))
}

fn walk<'t>(top: &Evaluated<'t>, at: Span) -> Evaluated<'t> {
    let folder = top.map_text(at, |top| top.with_text(&format!("{}/{}", top.text(), mark::BELOW)));
    let names = Evaluated::List(vec![Evaluated::Text(Word::new(&mark::ANY.to_string(), at))]);
    Evaluated::List(vec![Evaluated::List(vec![folder, names.clone(), names])])
}

pub(crate) fn split<'t>(text: &Evaluated<'t>, separator: Option<&str>, at: Span) -> Evaluated<'t> {
    let parts = |word: &Word| {
        let parts: Vec<&str> = match separator {
            Some(separator) => word.text().split(separator).collect(),
            None => word.text().split_whitespace().map(|part| part.trim_matches(['\'', '"'])).collect(),
        };
        Evaluated::List(parts.into_iter().map(|part| Evaluated::Text(word.sub(part))).collect())
    };
    Evaluated::either(text.texts(at).iter().map(parts))
}

/// Fills the holes of `printf` and of Python's `str.format`.
pub(crate) fn format<'t>(template: &Evaluated<'t>, arguments: &[Evaluated<'t>], at: Span) -> Evaluated<'t> {
    let fill = |template: &Word| {
        let mut filled = Evaluated::Text(Word::empty(template.span));
        let mut next = arguments.iter();
        let mut rest = template.text();
        while let Some((before, name, after)) = next_hole(rest) {
            let argument = match name.parse::<usize>() {
                _ if name.is_empty() => next.next(),
                Ok(position) => arguments.get(position),
                Err(_) => arguments.iter().find_map(|argument| argument.keyed(name)),
            };
            filled = filled
                .concat(&Evaluated::Text(template.sub(before)), at)
                .concat(argument.unwrap_or(&Evaluated::Unknown), at);
            rest = after;
        }
        filled.concat(&Evaluated::Text(template.sub(rest)), at)
    };
    let plain = |template: &&Word| template.text().matches(['%', '{']).count() <= 64;
    Evaluated::either(template.texts(at).iter().map(|word| Some(word).filter(plain).map_or(Evaluated::Unknown, fill)))
}

/// The text before the next hole, the hole's name and the text after it.
fn next_hole(text: &str) -> Option<(&str, &str, &str)> {
    text.match_indices(['%', '{']).find_map(|(at, opener)| {
        let (before, rest) = (&text[..at], &text[at + 1..]);
        if opener == "%" {
            let (name, rest) = rest.strip_prefix('(').and_then(|named| named.split_once(')')).unwrap_or(("", rest));
            let after = rest
                .trim_start_matches(|digit: char| digit.is_ascii_digit())
                .strip_prefix(['s', 'd', 'r', 'v', 'q'])?;
            return Some((before, name, after));
        }
        let (hole, after) = rest.split_once('}')?;
        let name = hole.split([':', '!']).next().unwrap_or_default();
        name.chars().all(|character| character.is_alphanumeric() || character == '_').then_some((before, name, after))
    })
}

//! Deletes that can take something other than what their author meant.

use std::collections::HashSet;

use super::extent::Whole;
use super::location::{HOME, Location, is_everything};
use super::reviewed::Reviewed;
use super::{Grade, listed};
use crate::model::text::shorten;
use crate::model::{
    Accident, Action, Cause, Effect, Emptiness, Expansion, Language, Machine, Segment, Span, Word, mark, path,
};
use crate::packs::names::{PathsList, ReviewList};
use crate::packs::places;

/// How much of the file's text a reason repeats.
const LONGEST_QUOTE: usize = 40;
/// How many segments before a delete the `find` that feeds it is looked for.
const FARTHEST_SEARCH: usize = 50;

pub(crate) struct Mishap {
    pub accident: Accident,
    pub grade: Grade,
    /// Which value or failure makes it go wrong, and what it takes then.
    pub reason: String,
}

struct Delete<'a> {
    target: &'a Word,
    is_tree: bool,
    action: &'a Action,
    segment: &'a Segment,
    script: &'a Reviewed<'a>,
}

pub(crate) fn of<'a>(action: &'a Action, script: &'a Reviewed<'a>) -> Option<Mishap> {
    let segment = script.facts.segment(action);
    let delete = |target, is_tree| Delete { target, is_tree, action, segment, script };
    // Moving or handing over the root is as bad as deleting it, though anything less can be put back.
    let at_the_top = |target: &'a Word, verb: &str| {
        let takes_the_machine =
            || Location::all(&target.when_empty(), segment).iter().any(|it| it.whole(script) == Some(Whole::Machine));
        let is_whole_name = target.emptinesses().next().is_some() && takes_the_machine();
        is_whole_name.then(|| delete(target, true).empty_value(verb)).flatten()
    };
    let delete = match &action.effect {
        _ if segment.route.machine == Machine::Throwaway => return None,
        Effect::DeleteTree(target) | Effect::Delete(target) if takes_nothing(target) => {
            return None;
        }
        Effect::Delete(target) if script.has_unwritten_wildcard(target) => return None,
        Effect::DeleteTree(target) => delete(target, true),
        Effect::Delete(target) if target.text().contains(mark::is_wildcard) => delete(target, false),
        Effect::Move { from, .. } if is_everything(path::name(from.text())) => return at_the_top(from, "moves"),
        Effect::Run(run) if run.has("recursive") && listed(ReviewList::OwnershipPrograms, &run.program) => {
            let wide = |word: &&Word| word.text().ends_with(['/', mark::ANY]);
            return run.operands.iter().skip(1).filter(wide).find_map(|target| at_the_top(target, "changes all of"));
        }
        _ => return None,
    };
    let all = [
        delete.unquoted_value(),
        delete.cd_to_nowhere(),
        delete.failed_cd(),
        delete.empty_value("deletes"),
        delete.stray_space(),
    ];
    all.into_iter().flatten().max_by_key(|mishap| mishap.grade)
}

/// No file has an empty name, and an empty file or folder is no loss.
fn takes_nothing(target: &Word) -> bool {
    target.text().is_empty() || target.text().contains(mark::EMPTY_BELOW)
}

/// `s3://bucket/$PREFIX`, which without the prefix is the whole bucket.
pub(crate) fn in_a_bucket(action: &Action, script: &Reviewed<'_>) -> Option<Mishap> {
    let is_whole_bucket = |word: &&Word| {
        let emptied = word.when_empty();
        let bucket = emptied.split_once("://").map(|(_, rest)| rest.trim_end_matches(['/', '*', mark::ANY]));
        bucket.is_some_and(|bucket| !bucket.is_empty() && !bucket.contains('/'))
    };
    let doubts = doubts(action.effect.invocation()?.operands.last().filter(is_whole_bucket)?);
    let reason = format!("{}, this takes the whole bucket.", condition(&doubts, script));
    (!doubts.is_empty()).then_some(Mishap { accident: Accident::EmptyValue(doubts), grade: Grade::Destructive, reason })
}

/// The accident of a command that does `harm` in the folder where an unchecked `cd` has left it.
pub(crate) fn after_failed_cd(segment: &Segment, grade: Grade, harm: &str, script: &Reviewed<'_>) -> Option<Mishap> {
    let span = segment.unchecked_cd?;
    let cd = script.segments_at(span).next()?;
    // A later `cd` that did succeed has still left the folder that matters.
    let is_left_behind = cd.cwd.iter().any(|folder| segment.cwd.contains(folder));
    let doubts = cd.argv.iter().filter(|word| word.emptiness().is_some()).flat_map(doubts).collect();
    let reason = format!("If `{}` fails, {harm} in the folder that the script was in before.", quote(span, script));
    is_left_behind.then_some(Mishap { accident: Accident::FailedCd { cd: span, doubts }, grade, reason })
}

impl Delete<'_> {
    fn empty_value(&self, verb: &str) -> Option<Mishap> {
        let doubts = doubts(self.target);
        let (first, last) = (doubts.first()?, doubts.last()?);
        let emptied = self.when_empty(first)?;
        let rest = &self.target.text()[last.range.end..];
        // `app-$VERSION` is only another name without its value.
        let keeps_a_stem =
            rest.trim_matches('/').is_empty() && !emptied.strip_suffix(rest).unwrap_or(&emptied).ends_with('/');
        let loses_its_name = !keeps_a_stem && rest.split('/').all(|part| part.is_empty() || is_everything(part));
        let is_fixed_name = !loses_its_name && !rest.contains(mark::is_wildcard);
        // A command that prints a folder seldom fails, so a fixed name below its output is the lesser risk.
        let is_output = |doubt: &Expansion| {
            doubt.emptiness.as_ref().is_some_and(|it| matches!(it.cause, Cause::Failure | Cause::NoOutput))
        };
        let origins: HashSet<_> =
            doubts.iter().filter_map(|doubt| doubt.emptiness.as_ref()).map(|it| (it.span, &it.name)).collect();
        let needs_two_failures = origins.len() > 1 && doubts.iter().any(is_output);
        let origin = first.emptiness.as_ref()?;
        // A library's own settings are read at run time, and a function's callers are in other files.
        let is_a_librarys = origin.cause == Cause::Unset && origin.span.source != 0;
        let is_a_functions =
            origin.cause == Cause::MissingArgument && self.segment.route.wrappers.iter().any(|it| it.ends_with("()"));
        let seldom_fails = is_fixed_name && is_output(first);
        let is_unlikely = seldom_fails || is_a_librarys || self.is_set_somewhere(first, is_fixed_name || !self.is_tree);
        // Little is known of what PowerShell's modules define, or of what their commands return.
        let is_out_of_sight = self.segment.route.language == Language::PowerShell
            && (is_output(first)
                || (self.script.mentions(ReviewList::PowershellImports)
                    && !quote(first.span, self.script).contains("env:")));
        let grade = |location: &Location| match location.whole(self.script) {
            whole if needs_two_failures || is_out_of_sight => whole.map_or(Grade::Routine, |_| Grade::Note),
            // `/home/$user/file` without its user names nobody's home.
            Some(_) if is_fixed_name && location.place == HOME && !rest.is_empty() => Grade::Routine,
            Some(_) if is_unlikely => Grade::Warning,
            Some(Whole::Project) if self.segment.route.machine != Machine::Local => Grade::Routine,
            Some(_) => Grade::Destructive,
            None if !loses_its_name || location.is_scratch() || path::is_within(&location.place, &self.script.top) => {
                Grade::Routine
            }
            None if location.is_unknown() => Grade::Note,
            None if rest.contains(mark::ANY) && self.is_tree => Grade::Destructive,
            None if location.is_listed(ReviewList::DataPlaces) => {
                Grade::Destructive.milder_if(is_a_functions || is_a_librarys || origins.len() > 1)
            }
            None => Grade::Warning,
        };
        let location = Location::all(&emptied, self.segment).into_iter().max_by_key(grade)?;
        let reason = format!("{}, this {verb} {}.", condition(&doubts, self.script), location.shown(self.script));
        let grade = grade(&location);
        (grade > Grade::Routine).then_some(Mishap { grade, accident: Accident::EmptyValue(doubts), reason })
    }

    /// Whether a sourced file sets the variable, or with `here_too` this one, though not on every way to this point.
    fn is_set_somewhere(&self, doubt: &Expansion, here_too: bool) -> bool {
        let unset = doubt.emptiness.as_ref().filter(|origin| origin.cause == Cause::Unset);
        let Some(assignment) = unset.and_then(|origin| origin.name.as_deref()).map(|name| format!("{name}=")) else {
            return false;
        };
        let words = self.script.facts.trace.sources[usize::from(!here_too)..]
            .iter()
            .flat_map(|library| library.text.split_whitespace());
        words.into_iter().any(|word| word.starts_with(&assignment))
    }

    /// The target with its doubtful parts gone, unless the command would then refuse it.
    fn when_empty(&self, first: &Expansion) -> Option<String> {
        let emptied = self.target.when_empty();
        if !emptied.contains(mark::is_descent) {
            return (!emptied.is_empty() && !matches!(path::name(&emptied), "." | "..")).then_some(emptied);
        }
        // `find ""` fails, and `find` with no folder at all searches the current one.
        let segments = &self.script.facts.trace.segments;
        let leading = segments[..=self.action.segment].iter().rev().take(FARTHEST_SEARCH);
        let root = leading
            .filter(|it| it.argv.first().is_some_and(|word| word.text() == "find"))
            .flat_map(|find| find.argv.iter());
        match root.filter(|word| word.emptiness().is_some()).flat_map(Word::expansions).find(|it| it.span == first.span)
        {
            Some(root) => (root.splits || root.name.as_deref() == Some("@")).then(|| format!(".{emptied}")),
            None => Some(emptied),
        }
    }

    fn failed_cd(&self) -> Option<Mishap> {
        self.segment.unchecked_cd?;
        let relative = path::normalize(self.target.text());
        let folder = path::ancestors(&relative).find(|part| !is_everything(path::name(part))).unwrap_or_default();
        let name = path::name(folder);
        let is_disposable = places::listed(PathsList::CacheNames, name)
            || (places::listed(PathsList::BuildNames, name) && name != "bin");
        let grade = match folder {
            _ if path::is_absolute(self.target.text()) => return None,
            "" | ".." => Grade::Destructive,
            _ if is_disposable || folder.contains([mark::UNKNOWN, mark::LISTED]) => return None,
            _ if self.is_made_wherever_it_runs() => Grade::Note,
            _ if (self.is_tree && listed(ReviewList::CommonNames, folder)) || listed(ReviewList::SourceGlobs, name) => {
                Grade::Destructive
            }
            _ if self.is_tree => Grade::Note,
            _ => return None,
        };
        let taken = if folder.is_empty() { "everything".to_owned() } else { format!("`{}`", mark::display(&relative)) };
        after_failed_cd(self.segment, grade, &format!("this deletes {taken}"), self.script)
    }

    /// Whether it is a file that the script has made there, as in `touch probe; rm -rf probe`.
    fn is_made_wherever_it_runs(&self) -> bool {
        let actions = &self.script.facts.trace.actions;
        let earlier = actions.iter().take_while(|it| !std::ptr::eq(*it, self.action));
        earlier.filter(|it| it.by == "touch" && self.script.facts.segment(it).cwd == self.segment.cwd).any(
            |it| matches!(&it.effect, Effect::Create(file) | Effect::Edit(file) if file.text() == self.target.text()),
        )
    }

    /// `cd $dir && rm -rf *`. With nothing for `$dir`, `cd` goes home, and with `""` it stays. Both count as success.
    fn cd_to_nowhere(&self) -> Option<Mishap> {
        let takes_everything = path::normalize(self.target.text()).split('/').all(is_everything);
        let is_unknown = |folder: &String| folder.chars().eq([mark::UNKNOWN]);
        let earlier = self.script.facts.trace.segments.iter().take_while(|it| !std::ptr::eq(*it, self.segment));
        let is_cd = |segment: &&Segment| segment.argv.first().is_some_and(|program| program.text() == "cd");
        let cd =
            (takes_everything && self.segment.cwd.iter().all(is_unknown)).then(|| earlier.filter(is_cd).last())??;
        let doubts = doubts(cd.argv.last().filter(|folder| folder.emptiness().is_some())?);
        let (grade, folder) = match doubts.last()?.splits {
            true => (Grade::Destructive, "the home folder"),
            false => (Grade::Warning, "the folder that the script was in before"),
        };
        let reason =
            format!("{}, `cd` succeeds, and this deletes everything in {folder}.", condition(&doubts, self.script));
        Some(Mishap { accident: Accident::EmptyValue(doubts), grade, reason })
    }

    /// `rm -rf /usr /lib/app` for `rm -rf /usr/lib/app`.
    fn stray_space(&self) -> Option<Mishap> {
        let words = &self.segment.argv;
        let own = words.iter().position(|word| word.span == self.target.span)?;
        let is_whole = |word: &Word| {
            Location::all(word.text(), self.segment).iter().any(|location| location.whole(self.script).is_some())
        };
        let is_cut = |[left, right]: &&[Word; 2]| {
            let meets_at_a_slash = left.text().ends_with('/') != right.text().starts_with('/');
            meets_at_a_slash
                && !left.text().is_empty()
                && !left.text().ends_with(mark::ANY)
                && !right.text().is_empty()
                && !left.text().starts_with('-')
                && left.span.end < right.span.start
                && is_whole(left) != is_whole(right)
        };
        let [left, right] =
            words[own.saturating_sub(1).max(1)..words.len().min(own + 2)].array_windows().find(is_cut)?;
        let location = Location::all(self.target.text(), self.segment)
            .into_iter()
            .find(|location| location.whole(self.script).is_some())?;
        let blanks = Span { start: left.span.end, end: right.span.start, ..left.span };
        let reason = format!(
            "The space after `{}` makes two paths of one, so this deletes {}.",
            quote(left.span, self.script),
            location.shown(self.script)
        );
        let is_blank = self.script.facts.trace.text(blanks).trim_matches(' ').is_empty();
        is_blank.then_some(Mishap { accident: Accident::StraySpace(blanks), grade: Grade::Destructive, reason })
    }

    fn unquoted_value(&self) -> Option<Mishap> {
        let value = self
            .target
            .expansions()
            .iter()
            .rfind(|it| it.splits && self.segment.span.contains(it.span))
            .filter(|_| self.is_tree)?;
        let (text, written) = (self.target.text(), quote(value.span, self.script));
        let rest = &text[value.range.end..];
        let is_same_value = |word: &&Word| word.expansions().iter().any(|other| other.span == value.span);
        let fields: Vec<&Word> = self.segment.argv.iter().filter(is_same_value).collect();
        let is_typed = value.emptiness.as_ref().is_some_and(|origin| origin.cause == Cause::Input);
        let is_argument = value.name.as_deref().is_some_and(|name| name.parse::<u8>().is_ok());
        let (grade, reason) = match fields[..] {
            // A list of paths would not go from absolute to relative.
            [first, second, ..]
                if first.text().starts_with('/') && !second.text().starts_with(['/', '-', mark::UNKNOWN]) =>
            {
                let taken = Location::at(first.text()).shown(self.script);
                (Grade::Destructive, format!("`{written}` holds a space and is not quoted, so this deletes {taken}."))
            }
            _ => {
                let is_a_folder = value.range.start == 0 && !rest.is_empty();
                let holds_the_checkouts_path = value.range.start == 0 && path::is_within(text, &self.script.top);
                let grade = match text {
                    _ if is_a_folder && (is_typed || (is_argument && rest.starts_with(char::is_alphabetic))) => {
                        Grade::Destructive
                    }
                    _ if holds_the_checkouts_path && rest.contains(mark::ANY) => Grade::Destructive,
                    _ if holds_the_checkouts_path => Grade::Note,
                    _ => return None,
                };
                (
                    grade,
                    format!(
                        "If `{written}` holds a space, the shell splits the path there, and this deletes the part before it."
                    ),
                )
            }
        };
        Some(Mishap { accident: Accident::UnquotedValue(value.span), grade, reason })
    }
}

fn doubts(word: &Word) -> Vec<Expansion> {
    word.expansions().iter().filter(|expansion| expansion.emptiness.is_some()).cloned().collect()
}

/// "If `$DIR` is not set"
fn condition(doubts: &[Expansion], script: &Reviewed<'_>) -> String {
    let describe = |doubt: &Expansion| {
        let Emptiness { cause, name, span } = doubt.emptiness.as_ref()?;
        let written = quote(doubt.span, script);
        let root = name
            .as_deref()
            .filter(|name| Some(*name) != doubt.name.as_deref())
            .map_or(written.clone(), |name| format!("${name}"));
        let trace = script.facts.trace;
        let line = (span.source == 0 && !span.is_empty() && *span != doubt.span)
            .then(|| trace.sources[0].position(span.start).0);
        let command =
            line.map_or(format!("the command behind `{written}`"), |line| format!("the command on line {line}"));
        Some(match cause {
            Cause::Unset => format!("`{root}` is not set"),
            Cause::MissingArgument => format!("the argument `{root}` is missing"),
            Cause::Assigned => format!("`{written}` is still empty"),
            Cause::Failure if line.is_none() => format!("{command} fails"),
            Cause::Failure => format!("{command} fails and leaves `{written}` empty"),
            Cause::NoOutput => format!("{command} prints nothing for `{written}`"),
            Cause::Input => format!("the line read into `{written}` is empty"),
        })
    };
    let mut parts: Vec<String> = doubts.iter().filter_map(describe).collect();
    parts.dedup();
    format!("If {}", parts.join(" and "))
}

/// The file's text at a span. A command's arguments may hold secrets, so a substitution is cut after its first word.
fn quote(span: Span, script: &Reviewed<'_>) -> String {
    let text = script.facts.trace.text(span);
    match text.split_once(char::is_whitespace).filter(|(first, _)| first.contains("$(") || first.contains('`')) {
        Some((first, _)) => format!("{first} …)"),
        None => shorten(text, LONGEST_QUOTE).into_owned(),
    }
}

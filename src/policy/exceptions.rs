//! Which standing exception clears a finding. One that names a command clears only its own segment.

use std::borrow::Cow;
use std::cell::LazyCell;

use super::Circumstances;
use super::prefix::{has_further_target, has_prefix};
use super::reach::Reach;
use crate::config::GUARD;
use crate::config::allowlist::{Entry, Selector};
use crate::model::text::sha256;
use crate::model::{Change, Exception, Finding, Machine, Origin, Segment, Span, Trace, Word, mark, path};
use crate::packs::custom::RegexSieve;
use crate::rules::custom::{own_word_count, resolved_words, written_words};

/// The ways in which a person may have written the command behind a finding.
#[derive(Default)]
struct Spellings {
    /// The segment, alone and after the words of each wrapper, with no other command in it.
    narrow: Vec<String>,
    /// Each wrapper with all that it runs, which only an exact entry may clear.
    whole: Vec<String>,
}

pub(crate) fn exception(finding: &Finding, ids: &[String], circumstances: &Circumstances) -> Option<Exception> {
    // The user's own block outranks every standing exception.
    if finding.origin == Origin::ConfigOverride {
        return None;
    }
    let Circumstances { request, trace, .. } = circumstances;
    let spellings = LazyCell::new(|| Spellings::of(finding, trace));
    let scripts = LazyCell::new(|| scripts_around(finding, trace));
    let language = finding.segment.map(|index| trace.segments[index].route.language);
    let reach = LazyCell::new(|| Reach::of(finding, circumstances));
    let sieve = LazyCell::new(|| RegexSieve::new(spellings.narrow.iter().map(String::as_str)));
    let selects = |entry: &Entry| match &entry.selector {
        Selector::Rule(wanted) => names_rule(wanted, ids),
        Selector::Folder(folder) => finding.rule.pack != GUARD && reach.changes_only(folder, entry),
        Selector::ExactCommand(command) => {
            let lines = spellings.narrow.iter().chain(&spellings.whole).map(String::as_str);
            lines.chain([request.text.trim()]).any(|it| it == command || (circumstances.is_redacted_from)(command, it))
                && !(finding.span.source == 0 && reach.is_vital_beyond(command))
        }
        Selector::CommandPrefix(prefix) => {
            let names_redirect = prefix.contains('>') || !is_by_redirect(finding, trace);
            let leads = (names_redirect && spellings.narrow.iter().any(|line| has_prefix(line, prefix)))
                || chain_has_prefix(finding, trace, prefix);
            leads && !reach.is_vital() && !has_further_target(prefix, finding, circumstances)
        }
        Selector::Pattern(pattern) => {
            pattern.may_match(&sieve) && spellings.narrow.iter().any(|it| matches!(pattern.find(it, 0), Ok(Some(_))))
        }
        Selector::ScriptFor(prefix) => scripts.iter().any(|(host, _)| {
            [line(resolved_words(host)), line(written_words(trace, host))].iter().any(|it| has_prefix(it, prefix))
                && !reach.is_vital()
        }),
        Selector::ScriptWith(wanted, text) => {
            (wanted.is_none() || *wanted == language) && scripts.iter().any(|(_, script)| script.text().contains(text))
        }
        Selector::ScriptHash(hash) => scripts.iter().any(|(_, script)| {
            let text = script.text();
            sha256(text) == *hash || text.strip_suffix('\n').is_some_and(|unended| sha256(unended) == *hash)
        }),
    };
    let is_here =
        |entry: &Entry| (entry.paths.is_empty() && entry.project.is_none()) || reach.is_within_limits_of(entry);
    let entry = circumstances.exceptions.iter().find(|entry| selects(entry) && is_here(entry))?;
    Some(Exception { layer: entry.layer.to_owned(), reason: entry.reason.clone() })
}

/// Whether an entry's rule id, or `pack:*`, is one of these.
pub(crate) fn names_rule(wanted: &str, ids: &[String]) -> bool {
    let pack = wanted.strip_suffix('*').filter(|pack| pack.ends_with(':'));
    ids.iter().any(|id| id == wanted || pack.is_some_and(|pack| id.starts_with(pack)))
}

impl Spellings {
    fn of(finding: &Finding, trace: &Trace) -> Self {
        let Some(index) = finding.segment else { return Self::default() };
        let segment = &trace.segments[index];
        let mut lines = lines(trace, segment).to_vec();
        let redirects =
            segment.redirects.iter().map(|it| format!(" {} {}", it.operator, mark::display(it.target.text())));
        let redirects: String = redirects.collect();
        let with_redirects: Vec<String> =
            lines.iter().map(|line| format!("{line}{redirects}").trim().to_owned()).collect();
        if is_by_redirect(finding, trace) {
            lines = with_redirects
        } else {
            lines.extend(with_redirects)
        }
        // The text of a command under `xargs` leaves out the words that were fed to it.
        let is_all_written = segment.argv.iter().all(|word| segment.span.contains(word.span));
        let whole = is_all_written.then(|| trace.text(segment.span).to_owned()).into_iter().collect();
        let mut spellings = Self { narrow: Vec::new(), whole };

        let mut is_remote = segment.route.machine == Machine::Remote;
        for parent in ancestors(trace, index) {
            // An entry for a command here says nothing about the same command on another machine.
            if is_remote {
                spellings = Self::default()
            } else {
                spellings.narrow.extend(lines.iter().cloned())
            }
            let wrapper = &trace.segments[parent];
            is_remote = wrapper.route.machine == Machine::Remote;
            lines = match own_word_count(trace, parent) {
                Some(count @ 1..) => {
                    let own_words = line(resolved_words(wrapper).take(count).map(quoted));
                    lines.iter().map(|inner| format!("{own_words} {inner}")).collect()
                }
                _ => self::lines(trace, wrapper).to_vec(),
            };
            spellings.whole.extend(self::lines(trace, wrapper));
        }
        spellings.narrow.extend(lines);
        spellings
    }
}

fn lines(trace: &Trace, segment: &Segment) -> [String; 2] {
    [line(resolved_words(segment).map(quoted)), line(written_words(trace, segment))]
}

fn line<'a>(words: impl Iterator<Item = Cow<'a, str>>) -> String {
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

/// One word with a space in it must not read as two.
fn quoted(word: Cow<'_, str>) -> Cow<'_, str> {
    if word.is_empty() || word.contains(char::is_whitespace) { format!("'{word}'").into() } else { word }
}

/// The segments that started this one, the innermost first.
fn ancestors(trace: &Trace, index: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(trace.segments[index].parent, |&child| trace.segments[child].parent)
}

/// A prefix such as `cd build && rm -rf out` or `psql -c "DROP TABLE tmp_` clears the segments that it reaches into.
fn chain_has_prefix(finding: &Finding, trace: &Trace, prefix: &str) -> bool {
    let Some(index) = finding.segment.filter(|_| !is_by_redirect(finding, trace)) else { return false };
    let span = trace.in_judged_text(trace.segments[index].span);
    let wrappers = ancestors(trace, index).map(|it| trace.segments[it].span).filter(|it| it.contains(span));
    wrappers.map(|wrapper| wrapper.start).chain([0]).any(|start| {
        let fits = |end: usize| has_prefix(trace.text(Span::new(0, start..end)), prefix);
        span.start < start + prefix.len() && (fits(span.end) || fits(trace.sources[0].text.len()))
    })
}

/// Whether the damage is a redirect's, which an entry for the command's words does not cover.
fn is_by_redirect(finding: &Finding, trace: &Trace) -> bool {
    finding.segment.iter().flat_map(|&index| &trace.segments[index].redirects).any(|redirect| {
        let target = &redirect.target;
        redirect.operator.contains('>')
            && (target.span.contains(finding.span)
                || finding.changes.iter().filter_map(Change::place).any(|it| it.name() == path::name(target.text())))
    })
}

/// Each heredoc or inline script that holds the finding, with the segment that it is handed to.
fn scripts_around<'a>(finding: &Finding, trace: &'a Trace) -> Vec<(&'a Segment, &'a Word)> {
    let Some(index) = finding.segment else { return Vec::new() };
    let words = ancestors(trace, index).map(|host| &trace.segments[host]).flat_map(|host| {
        let scripts = host.argv.iter().filter(|word| word.text().contains([' ', '\n', '(']));
        scripts.chain(host.stdin.as_deref()).map(move |script| (host, script))
    });
    words
        .filter(|(_, script)| script.span_of(0..script.text().len()).cover(script.span).contains(finding.span))
        .collect()
}

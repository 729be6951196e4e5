//! A redirect that empties a file before the command has read it.

use crate::model::{Redirection, Segment, Trace, Word, mark, path};
use crate::packs::names::PathsList;
use crate::packs::places;

/// Whether the file that the segment writes is read by it, by a command inside it, or by an earlier stage of its pipeline.
pub(crate) fn is_read(file: &Word, index: usize, trace: &Trace) -> bool {
    let writer = &trace.segments[index];
    let stages = std::iter::successors(Some(index), |&stage| trace.segments[stage].upstream);
    // A group's or a loop's redirect has a segment of its own, before those of its commands.
    let inside = trace.segments[index + 1..]
        .iter()
        .take_while(|later| writer.argv.is_empty() && writer.span.contains(later.span));
    let mut readers = stages.map(|stage| &trace.segments[stage]).chain(inside);
    // The shell refuses a redirect whose word splits into several.
    let is_split = file.expansions().iter().any(|it| it.splits)
        && writer.redirects.iter().filter(|redirect| redirect.target.span == file.span).count() > 1;
    !is_split
        && !places::listed(PathsList::Streams, file.text())
        && readers.any(|reader| reads(reader, file, writer, trace))
}

fn reads(reader: &Segment, file: &Word, writer: &Segment, trace: &Trace) -> bool {
    // Two unknown values are the same if they are written alike, as a loop's `"$f"` is.
    let is_written_alike = |word: &Word| trace.text(word.span) == trace.text(file.span);
    let normal = |word: &Word| path::normalize(&writer.paths.with_slashes(word.text()));
    let is_the_file = |word: &Word| {
        word.span != file.span
            && (file.known().is_some() || is_written_alike(word))
            && reader.cwd == writer.cwd
            && normal(word) == normal(file)
    };
    // A variable on both sides of a program that is no filter is most likely a terminal.
    let is_filter =
        reader.argv.first().is_none_or(|program| places::listed(PathsList::Filters, path::name(program.text())));
    let is_fed = |redirect: &Redirection| redirect.operator == "<" && is_the_file(&redirect.target);
    ((is_filter || file.known().is_some()) && reader.redirects.iter().any(is_fed))
        || reader
            .argv
            .split_first()
            .is_some_and(|(program, words)| opens(program, file) && words.iter().any(is_the_file))
}

/// Whether the program is likely to read a file that its words name. To most, a plain word is a subcommand, as in
/// `ostree refs > refs`.
fn opens(program: &Word, file: &Word) -> bool {
    let name = path::name(program.text());
    let may_be_any_name = file.known().is_none() && !places::listed(PathsList::ResourcePrograms, name);
    let is_a_path = may_be_any_name || file.text().contains(['.', '/']);
    places::listed(PathsList::Filters, name)
        || (is_a_path && mark::is_known(name) && !places::listed(PathsList::NamingPrograms, name))
}

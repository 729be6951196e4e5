//! Databases, tables, namespaces and the like that are no loss: the same command made them, or they are a test's.

use std::collections::{BTreeMap, BTreeSet};

use super::command_line::CommandLine;
use super::lineage::Lineage;
use crate::embedded::sql::{self, Class, ObjectChange};
use crate::model::{Effect, Finding, Machine, Segment, Span, Statement, Trace, Word, mark};
use crate::packs::names::ContextList;
use crate::packs::schema::{NameSource, Scratch};
use crate::packs::{Selection, pattern};

const DATABASE: &str = "database";

/// Something that has a name on some server.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Thing {
    server: Vec<String>,
    /// The database that holds a table or a schema.
    within: Option<String>,
    kind: String,
    name: String,
}

/// One pass over the actions, in their order.
struct MadeSoFar<'a> {
    lineage: &'a Lineage<'a>,
    scratch: &'a Scratch,
    /// The program run that made each thing.
    makers: BTreeMap<Thing, usize>,
    /// The database that a client has moved to; `None` if dcg cannot tell.
    entered: BTreeMap<usize, Option<String>>,
}

/// Drops each finding that is about nothing else.
pub(crate) fn spare(findings: &mut Vec<Finding>, trace: &Trace, selection: &Selection) {
    if findings.is_empty() {
        return;
    }
    let lineage = Lineage::new(trace);
    let mut harmless: BTreeMap<String, BTreeSet<usize>> = BTreeMap::new();
    findings.retain(|finding| {
        let harmless = harmless.entry(finding.rule.id()).or_insert_with(|| {
            let scratch = selection.rule(&finding.rule.pack, &finding.rule.name).and_then(|rule| rule.scratch);
            scratch.map(|scratch| harmless_actions(&lineage, &scratch)).unwrap_or_default()
        });
        finding.actions.is_empty() || !finding.actions.iter().all(|action| harmless.contains(action))
    });
}

fn harmless_actions(lineage: &Lineage<'_>, scratch: &Scratch) -> BTreeSet<usize> {
    let mut ledger = MadeSoFar { lineage, scratch, makers: BTreeMap::new(), entered: BTreeMap::new() };
    let actions = lineage.trace.actions.iter().enumerate();
    let harmless = actions.filter(|(_, action)| match &action.effect {
        Effect::Run(_) => ledger.run(action.segment) == Some(true),
        Effect::Statement(statement) => {
            lineage.parent(action.segment).and_then(|client| ledger.send(statement, client)) == Some(true)
        }
        _ => false,
    });
    harmless.map(|(index, _)| index).collect()
}

impl MadeSoFar<'_> {
    /// Notes what the program makes, and says whether all that it destroys is scratch.
    fn run(&mut self, segment: usize) -> Option<bool> {
        let line = self.lineage.command_line(segment)?;
        if !self.makers.is_empty() && line.invocation.program != "git" && self.lineage.switches_context(segment) {
            self.makers.clear();
        }
        for thing in self.things(&self.scratch.makes, line, segment) {
            self.makers.insert(thing, segment);
        }
        let destroyed = self.things(&self.scratch.destroys, line, segment);
        Some(!destroyed.is_empty() && destroyed.iter().all(|thing| self.is_scratch(thing, segment)))
    }

    /// The same for a statement that a client sends.
    fn send(&mut self, statement: &Statement, client: usize) -> Option<bool> {
        let line = self.lineage.command_line(client)?;
        let naming = self.scratch.clients.iter().find(|naming| fits(naming, line))?;
        let opened = names(naming, line).into_iter().next();
        let mut server = self.server(line, client);
        // A connection string names a server too, and whatever starts unknown may be one.
        let is_address = |name: &&Word| name.text().contains(['=', ':']) || name.text().starts_with(mark::UNKNOWN);
        server.extend(opened.iter().filter(is_address).map(|address| self.identity(address)));
        let opened = opened.map(|name| self.identity(&name));
        let database = self.entered.get(&client).cloned().unwrap_or(Some(opened.unwrap_or_default()));
        let thing = |ledger: &Self, class: Class, name: &Word| {
            let (server, name) = (server.clone(), ledger.identity(name).replace(['`', '[', ']'], ""));
            let (kind, within) =
                if class == Class::Database { (DATABASE, None) } else { (class.name(), database.clone()) };
            // Only a lower-case name is the same with quotes and without.
            let name = if name == name.to_lowercase() { name.replace('"', "") } else { name };
            database.is_some().then(|| Thing { server, within, kind: kind.to_owned(), name })
        };
        match sql::deed(statement)? {
            ObjectChange::Makes { class, name, .. } if self.stops_on_error(line) => {
                self.makers.insert(thing(self, class, &name)?, client);
            }
            ObjectChange::Renames => {
                self.makers.retain(|thing, _| thing.kind == DATABASE && statement.kind != "alter-database")
            }
            ObjectChange::Enters(database) => {
                drop(self.entered.insert(client, database.map(|name| self.identity(&name))))
            }
            deed => {
                let (class, names) = deed.victims()?;
                let is_spared = |name| thing(self, class, name).is_some_and(|thing| self.is_scratch(&thing, client));
                return Some(names.iter().all(is_spared));
            }
        }
        None
    }

    fn things(&self, namings: &[NameSource], line: CommandLine<'_>, segment: usize) -> Vec<Thing> {
        let Some(naming) = namings.iter().find(|naming| fits(naming, line)) else { return Vec::new() };
        let server = self.server(line, segment);
        let thing = |name: &Word| Thing {
            server: server.clone(),
            within: None,
            kind: naming.kind.clone(),
            name: self.identity(name),
        };
        names(naming, line).iter().map(thing).collect()
    }

    /// Whether the thing, or the schema or database that holds it, is scratch by the time that the segment runs.
    fn is_scratch(&self, thing: &Thing, segment: usize) -> bool {
        let holder = |kind: &str, within: Option<String>, name: &str| Thing {
            server: thing.server.clone(),
            within,
            kind: kind.to_owned(),
            name: name.to_owned(),
        };
        let in_schemas = self.scratch.has_schemas;
        let outer = thing.within.as_ref().map(|database| match thing.name.split_once('.') {
            Some((schema, _)) if in_schemas => holder(Class::Schema.name(), Some(database.clone()), schema),
            Some((database, _)) => holder(DATABASE, None, database),
            // Without schemas, `DROP SCHEMA` drops a database.
            None if thing.kind == Class::Schema.name() && !in_schemas => holder(DATABASE, None, &thing.name),
            None => holder(DATABASE, None, database),
        });
        self.makers.get(thing).is_some_and(|&maker| maker == segment || self.has_succeeded(maker, segment))
            || self.is_a_tests(thing, segment)
            || outer.is_some_and(|outer| self.is_scratch(&outer, segment))
    }

    fn is_a_tests(&self, thing: &Thing, segment: usize) -> bool {
        let is_here = self.lineage.trace.segments[segment].route.machine == Machine::Local;
        thing.kind == DATABASE
            && pattern::matches_any(&self.scratch.test_names, &thing.name)
            && mark::is_known(&thing.name)
            && is_here
            && thing.server.iter().all(|part| ContextList::LocalServers.holds(part))
    }

    /// A wrapper that runs one command ends as that command does.
    fn has_succeeded(&self, maker: usize, later: usize) -> bool {
        let segments = &self.lineage.trace.segments;
        // A trap that was set before the maker ran also runs when the maker fails.
        let sets_trap = |segment: &Segment| segment.argv.first().is_some_and(|word| word.text() == "trap");
        let is_trapped = segments[later].route.wrappers.iter().any(|wrapper| wrapper == "trap");
        let mut wrappers = std::iter::successors(Some(maker), |&inner| self.lineage.sole_wrapper(inner));
        (!is_trapped || segments[maker..later].iter().any(sets_trap))
            && wrappers.any(|ended| self.lineage.ancestry(later).any(|outer| segments[outer].after.contains(ended)))
    }

    /// Whether a statement that fails keeps the next from running, and makes the client fail.
    fn stops_on_error(&self, line: CommandLine<'_>) -> bool {
        self.scratch.stops_on_error.iter().any(|matcher| line.fits(matcher))
    }

    /// All that chooses the server: the wrappers' own words, and some of the program's options and variables.
    fn server(&self, line: CommandLine<'_>, segment: usize) -> Vec<String> {
        let segments = &self.lineage.trace.segments;
        let mut server = Vec::new();
        for (inner, outer) in self.lineage.ancestry(segment).zip(self.lineage.ancestry(segment).skip(1)) {
            if segments[inner].route.machine != segments[outer].route.machine {
                let is_its_own = |word: &&Word| {
                    !(segments[inner].span.contains(word.span) || word.span.contains(segments[inner].span))
                };
                let own = segments[outer].argv.iter().filter(is_its_own);
                server.extend(
                    own.filter(|word| !ContextList::TerminalOptions.holds(word.text())).map(|word| self.identity(word)),
                );
            }
        }
        for name in self.scratch.server.iter() {
            server.extend(line.invocation.values(name).map(|value| format!("{name}={}", self.identity(value))));
        }
        let variables = self.lineage.ancestry(segment).flat_map(|outer| segments[outer].environment.iter());
        let choosing = variables.filter(|(name, _)| self.scratch.server.contains(name));
        server.extend(
            choosing
                .map(|(name, value)| format!("{name}={}", self.variable_identity(name, value, segment)))
                .collect::<BTreeSet<_>>(),
        );
        server
    }

    /// An unknown value goes by the text of its latest assignment.
    fn variable_identity<'v>(&'v self, name: &str, value: &'v str, segment: usize) -> &'v str {
        let span = self.lineage.trace.segments[segment].span;
        let assigned = || self.lineage.trace.text(Span { start: 0, ..span }).rsplit_once(&format!("{name}="));
        let written = (!mark::is_known(value)).then(assigned).flatten();
        written.and_then(|(_, after)| after.split_whitespace().next()).unwrap_or(value)
    }

    /// Text that is the same for two words only if their values are, as for `$db` after `db=scratch_$$`.
    fn identity(&self, word: &Word) -> String {
        let mut identity = word.text().to_owned();
        for (at, unknown) in word.text().match_indices(mark::is_mark) {
            let origin = word.span_of(at..at + unknown.len());
            let written = self.lineage.trace.text(if origin.is_empty() { word.span } else { origin });
            identity += written.trim_matches('"');
        }
        identity
    }
}

fn fits(naming: &NameSource, line: CommandLine<'_>) -> bool {
    naming.matchers.iter().any(|matcher| line.fits(matcher))
}

/// The words of the first pick that gives any.
fn names(naming: &NameSource, line: CommandLine<'_>) -> Vec<Word> {
    naming.names.iter().filter_map(|pick| line.pick(pick)).find(|words| !words.is_empty()).unwrap_or_default()
}

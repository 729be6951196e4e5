//! A safer command for a finding, made from its rule's template and the words of the real command.

mod filling;
mod placing;
mod spelling;

use super::lineage::Lineage;
use crate::model::{Effect, Finding, Language, Purpose, Request, Segment, Span, Subject, Trace, mark};
use crate::packs::schema::{Advice, Matcher, Rule};
use crate::packs::{Selection, pattern};
use spelling::AdvisedCommand;

/// Longer advice is no help to a reader.
const MOST_CHARACTERS: usize = 300;

pub(crate) struct Adviser<'a> {
    request: &'a Request,
    lineage: Lineage<'a>,
    selection: &'a Selection,
    /// The shell that the advice is to be typed into.
    pub shell: Language,
}

/// Advice that has yet to be checked.
pub(crate) struct Proposal<'a> {
    /// An index into the rule's `advice`.
    pub template: usize,
    /// Ways to write it, the plainest first. Not all of them need mean what they should.
    pub spellings: Vec<String>,
    /// Where the values were written that reach it through variables.
    pub origins: Vec<Span>,
    steps: Vec<AdvisedCommand>,
    replaced: &'a Segment,
    has_to_find_its_folder: bool,
}

impl<'a> Adviser<'a> {
    /// `None` for a host's tool, whose caller may have no shell.
    pub(crate) fn new(request: &'a Request, trace: &'a Trace, selection: &'a Selection) -> Option<Self> {
        let shell = match request.subject {
            Subject::Code { language, .. } if language.is_shell() => language,
            Subject::Argv(_) => Language::Bash,
            _ => return None,
        };
        Some(Self { request, lineage: Lineage::new(trace), selection, shell })
    }

    pub(crate) fn propose(&self, finding: &Finding) -> Option<Proposal<'a>> {
        // An accident needs a repair to the script, not another command.
        if finding.accident.is_some() {
            return None;
        }
        let trace = self.lineage.trace;
        let action = trace.actions.get(*finding.actions.first()?)?;
        // A statement is replaced together with the client that sends it.
        let is_statement = matches!(action.effect, Effect::Statement(_));
        let segment = if is_statement { self.lineage.parent(action.segment)? } else { action.segment };
        let templates = self.templates(finding)?;
        let mut applicable = templates.iter().enumerate().filter(|(_, advice)| {
            advice.when.is_empty() || advice.when.iter().any(|matcher| self.applies(matcher, finding, segment))
        });
        let (template, steps) =
            applicable.find_map(|(index, advice)| Some((index, self.fill(&advice.run, finding, segment)?)))?;
        let mut spellings = self.place(&steps, segment);
        spellings.retain(|text| text.chars().count() <= MOST_CHARACTERS && !text.contains(char::is_control));
        let words = self.surroundings(segment).flat_map(|outer| trace.segments[outer].argv.iter());
        // Each run of letters and digits was written in one place.
        let origins = words.filter(|word| word.indirect && !spellings.is_empty()).flat_map(|word| {
            let runs = word.text().split(|character: char| !character.is_alphanumeric());
            runs.filter(|run| !run.is_empty()).take(MOST_CHARACTERS).map(|run| word.sub(run).span)
        });
        let origins = origins.collect();
        Some(Proposal {
            template,
            spellings,
            origins,
            steps,
            replaced: &trace.segments[segment],
            has_to_find_its_folder: self.stands_alone(),
        })
    }

    /// Advice on a call is run by itself. Advice on a file takes the place of one command in it.
    fn stands_alone(&self) -> bool {
        self.request.purpose == Purpose::Run
    }

    /// A rule that only renames another's finding gives that rule's advice.
    fn templates(&self, finding: &Finding) -> Option<Vec<Advice>> {
        let own = self.rule(&finding.rule.id()).filter(|rule| rule.reason == finding.rule.reason)?;
        let renamed = own.matchers.iter().flat_map(|matcher| matcher.renames.iter());
        let original = renamed.into_iter().find(|id| finding.aliases.contains(id)).and_then(|id| self.rule(id));
        Some(original.unwrap_or(own).advice.0)
    }

    fn rule(&self, id: &str) -> Option<Rule> {
        let (pack, name) = id.split_once(':')?;
        self.selection.rule(pack, name)
    }

    fn applies(&self, matcher: &Matcher, finding: &Finding, segment: usize) -> bool {
        let effects = || finding.actions.iter().map(|&action| &self.lineage.trace.actions[action]);
        let is_about_words = matcher.reads_words() || !matcher.program.is_empty();
        (!is_about_words || self.lineage.command_line(segment).is_some_and(|line| line.fits(matcher)))
            && (matcher.language.is_empty() || matcher.language.contains(&spelling::family(self.shell)))
            && matcher.statement.as_ref().is_none_or(|wanted| {
                effects().all(|action| matches!(&action.effect, Effect::Statement(statement)
                    if pattern::permits(&wanted.kind, &statement.kind) && pattern::permits(&wanted.text, statement.text.text())))
            })
    }
}

impl Proposal<'_> {
    /// Whether the trace of a spelling runs each intended command, on the machine and in the folder of the real one.
    pub(crate) fn is_carried_out_by(&self, trace: &Trace) -> bool {
        self.steps.iter().all(|step| {
            trace.segments.iter().any(|segment| {
                let mut words = step.words.iter().zip(segment.argv.iter());
                segment.route.machine == self.replaced.route.machine
                    && (segment.cwd == self.replaced.cwd || !self.has_to_find_its_folder)
                    && segment.argv.len() == step.words.len()
                    && words.all(|(meant, read)| {
                        meant.value == read.text() || (meant.written.is_some() && !mark::is_known(read.text()))
                    })
            })
        })
    }
}

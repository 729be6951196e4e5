//! The options that choose among the records of history.

use std::path::{Path, PathBuf};

use clap::ValueEnum;
use clap::builder::NonEmptyStringValueParser;

use crate::cli::catalogue::view;
use crate::cli::{ErrorCode, Failure, Globals, TimeRange, names};
use crate::config::{Settings, rule_id};
use crate::model::{Verdict, path};
use crate::store::history::{Database, Disposition, Filter};
use crate::world::{self, ThisMachine, World, project};

#[derive(clap::Args, Default)]
#[group(skip)]
pub(crate) struct Filters {
    #[command(flatten)]
    range: TimeRange,
    /// Only this outcome; deny covers ask and indeterminate
    #[arg(long, ignore_case = true)]
    outcome: Option<Ending>,
    /// Only this rule, pack or category
    #[arg(long, visible_alias = "pack", value_name = "ID", value_parser = NonEmptyStringValueParser::new())]
    rule: Option<String>,
    /// Only calls made in or below this folder, or in the other work trees of a repository
    #[arg(long, value_name = "FOLDER")]
    cwd: Option<PathBuf>,
    /// Only commands that hold this text
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, value_parser = NonEmptyStringValueParser::new())]
    contains: Option<String>,
    /// Only this conversation, by the host's id for it
    #[arg(long, alias = "conversation", value_name = "ID", value_parser = NonEmptyStringValueParser::new())]
    session: Option<String>,
}

/// What the listing shows as a record's outcome.
#[derive(Clone, Copy, ValueEnum)]
enum Ending {
    Allow,
    Warn,
    Bypass,
    Deny,
    Ask,
    Indeterminate,
}

impl From<TimeRange> for Filters {
    fn from(range: TimeRange) -> Self {
        Self { range, ..Self::default() }
    }
}

impl Filters {
    pub(crate) fn is_given(&self) -> bool {
        let Self { range, outcome, rule, cwd, contains, session } = self;
        range.since().or(range.until()).is_some()
            || outcome.is_some()
            || cwd.is_some()
            || [rule, contains, session].iter().any(|text| text.is_some())
    }

    /// The global `--agent` filters too. A name that neither dcg nor any record knows is an error.
    pub(crate) fn resolve(
        &self,
        database: &Database,
        settings: &Settings,
        globals: &Globals,
    ) -> Result<Filter, Failure> {
        let (since, until) = (self.range.since(), self.range.until());
        if since.zip(until).is_some_and(|(since, until)| since > until) {
            return Err(Failure::new(ErrorCode::Unusable, "--since is later than --until"));
        }
        let refuse_unless_recorded = |unknown: Option<String>, filter: Filter| match unknown {
            Some(why) if database.find(&Filter { limit: Some(1), ..filter })?.is_empty() => {
                Err(Failure::new(ErrorCode::BadInput, why))
            }
            _ => Ok(()),
        };
        let agent = globals.agent.as_ref().map(|_| settings.agent.name.clone());
        if agent.is_some() {
            let filter = Filter { agent: agent.clone(), ..Filter::default() };
            refuse_unless_recorded(names::unknown_agent(settings), filter)?;
        }
        let mut rules = Vec::new();
        if let Some(typed) = &self.rule {
            let (name, packs) = (rule_id(typed.trim_end_matches(":*")), view::of(settings));
            rules = [vec![name.clone()], names::rules_called(&name, &packs)].concat();
            let filter = Filter { rules: rules.clone(), ..Filter::default() };
            refuse_unless_recorded(names::unknown_rule(&name, &packs), filter)?;
        }
        let (outcome, decision) = self.outcome.map(Ending::parts).unzip();
        let here = globals.context()?.cwd;
        Ok(Filter {
            since,
            until,
            outcome,
            decision: decision.flatten().map(Verdict::name),
            agent,
            rules,
            folders: self.cwd.as_deref().map(|folder| folders(folder, &here)).unwrap_or_default(),
            text: self.contains.clone(),
            session: self.session.clone(),
            limit: None,
        })
    }
}

impl Ending {
    fn parts(self) -> (Disposition, Option<Verdict>) {
        match self {
            Self::Allow => (Disposition::Allow, None),
            Self::Warn => (Disposition::Warn, None),
            Self::Bypass => (Disposition::Bypass, None),
            Self::Deny => (Disposition::Deny, None),
            Self::Ask => (Disposition::Deny, Some(Verdict::Ask)),
            Self::Indeterminate => (Disposition::Deny, Some(Verdict::Indeterminate)),
        }
    }
}

/// The folder as it was typed and as it really is. A repository's main work tree stands for the linked ones too.
fn folders(typed: &Path, here: &str) -> Vec<String> {
    let folder = path::normalize(&path::join(here, &path::from_native(typed)));
    let real = ThisMachine::default().real_path(&folder).unwrap_or_else(|| folder.clone());
    let trees = world::is_top(&real).then(|| project::worktrees(&real));
    [vec![folder], trees.filter(|trees| trees.first() == Some(&real)).unwrap_or(vec![real])].concat()
}

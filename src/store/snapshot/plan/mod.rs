//! Works out everything that a finding's command would lose, or why that cannot be known.

mod changes;
mod earlier;
mod refs;
mod trees;
mod untracked;

use std::path::Path;

pub(super) use refs::with_history;

use super::git::{REDIRECTING_VARIABLES, WorkTree};
use super::{Budget, Draft, Vault};
use crate::config::Settings;
use crate::model::{Effect, Finding, Invocation, Machine, Opt, Stake, Trace, Word, mark, path};
use crate::store::{Error, Result};
use crate::world::{ThisMachine, World};

/// Options that make git read another repository, or read this one differently.
const REDIRECTING_OPTIONS: [&str; 6] = ["git-dir", "work-tree", "namespace", "bare", "config-env", "icase-pathspecs"];
/// `git -c` settings that only change what git prints.
const DISPLAY_SETTINGS: [&str; 5] = ["color.", "core.pager", "pager.", "advice.", "core.quotepath"];

pub struct Planner<'a> {
    trace: &'a Trace,
    world: ThisMachine,
    budget: Budget,
    /// Real paths.
    home: Option<String>,
    store: String,
    is_unordered: bool,
}

/// One segment that runs git.
struct GitCall<'a> {
    segment: usize,
    invocation: &'a Invocation,
    subcommand: &'a str,
}

impl<'a> Planner<'a> {
    pub fn new(trace: &'a Trace, settings: &Settings, budget: Budget) -> Result<Self> {
        if trace.unfinished.is_some() {
            return Err(Error::new("dcg could not read the whole command"));
        }
        let world = ThisMachine::default();
        let real = |native: &Path| {
            let text = path::from_native(native);
            world.real_path(&text).unwrap_or(text)
        };
        let (home, store) = (settings.folders.home.as_deref().map(real), real(&Vault::path(settings)?));
        Ok(Self { trace, world, budget, home, store, is_unordered: earlier::is_unordered(trace) })
    }

    /// Lists all that the finding's segment would lose. An error says why the draft is not whole;
    /// it then holds as much as could be found.
    pub fn add(&self, draft: &mut Draft, finding: &Finding) -> Result<()> {
        let (Some(stake), Some(segment)) = (finding.stake, finding.segment) else {
            return Err(Error::new("dcg cannot tell what it would lose"));
        };
        if !self.is_local(segment) {
            return Err(Error::new("it runs on another machine"));
        }
        let call = self.git_calls().find(|call| call.segment == segment);
        if stake == Stake::Files {
            let added = self.add_trees(draft, segment, &finding.targets);
            // The targets lie at the end of any links that the words name.
            let area = [finding.targets.clone(), self.deleted_places(segment)].concat();
            self.check_earlier(segment, stake, &area).and(added)?;
            // A linked work tree's index and `HEAD` go with it, and lie elsewhere.
            if let Some(call) = call.filter(|call| call.subcommand == "worktree") {
                return Err(call.unsupported());
            }
        } else {
            self.add_git(draft, finding, call, stake)?;
        }
        if draft.files.contains_key(Path::new(&self.store)) || self.destroys(&self.store) {
            return Err(destroys_store());
        }
        Ok(())
    }

    fn add_git(&self, draft: &mut Draft, finding: &Finding, call: Option<GitCall>, stake: Stake) -> Result<()> {
        let (Some(call), Some(folder)) = (call, &finding.git_folder) else {
            return Err(Error::new("the repository that it works on is not known"));
        };
        self.check_plain(&call)?;
        let tree = WorkTree::find(Path::new(folder), self.budget)?;
        let whole = [path::from_native(&tree.top)];
        let added = match (stake, call.subcommand) {
            (Stake::Changes, _) => self.add_changes(draft, &tree, &call),
            (Stake::Untracked | Stake::UntrackedAndIgnored, "clean") => self.add_untracked(draft, &tree, &call),
            (Stake::Refs, "branch" | "update-ref") => refs::add_refs(draft, &tree, &call, &finding.targets),
            (Stake::Refs, "checkout" | "switch") => refs::add_refs(draft, &tree, &call, &finding.targets)
                .and_then(|()| self.add_changes(draft, &tree, &call))
                .and_then(|()| self.check_earlier(call.segment, Stake::Changes, &whole)),
            (Stake::Stashes, "stash") => self.add_stashes(draft, &tree, &call),
            _ => Err(call.unsupported()),
        };
        let area = match stake {
            Stake::Refs | Stake::Stashes => &[],
            _ if finding.targets.is_empty() => &whole[..],
            _ => &finding.targets,
        };
        self.check_earlier(call.segment, stake, area).and(added)
    }

    /// dcg asks the repository around the folder, so git has to be working on that one.
    fn check_plain(&self, call: &GitCall) -> Result<()> {
        let is_display =
            |setting: &Word| DISPLAY_SETTINGS.iter().any(|start| setting.text().to_lowercase().starts_with(start));
        let redirects = |option: &&Opt| {
            REDIRECTING_OPTIONS.contains(&option.name.as_str())
                || option.name == "c" && !option.value.as_ref().is_some_and(is_display)
        };
        let is_set = |name: &&str| std::env::var_os(name).is_some() || self.mentions(name);
        let variable =
            REDIRECTING_VARIABLES.into_iter().find(is_set).or(Some("GIT_CONFIG").filter(|name| self.mentions(name)));
        match variable.or(call.invocation.options.iter().find(redirects).map(|option| &*option.spelling)) {
            Some(cause) => Err(Error::new(format_args!("{cause} changes what git works on"))),
            None => Ok(()),
        }
    }

    fn git_calls(&self) -> impl Iterator<Item = GitCall<'a>> {
        self.trace.actions.iter().filter_map(|action| match &action.effect {
            Effect::Run(invocation) if invocation.program == "git" && self.is_local(action.segment) => {
                Some(GitCall { segment: action.segment, invocation, subcommand: invocation.positionals().next()? })
            }
            _ => None,
        })
    }

    fn is_local(&self, segment: usize) -> bool {
        self.trace.segments.get(segment).is_some_and(|segment| segment.route.machine == Machine::Local)
    }

    fn mentions(&self, text: &str) -> bool {
        self.trace.sources.iter().any(|source| source.text.contains(text))
    }

    /// Each absolute path that a word of the segment may mean, with the folders above it resolved.
    fn places(&self, segment: usize, word: &str) -> Vec<String> {
        let folders = self.trace.segments.get(segment).map_or(&[][..], |segment| &segment.cwd);
        folders.iter().map(|folder| self.with_real_parent(&path::join(folder, word))).collect()
    }

    fn with_real_parent(&self, place: &str) -> String {
        let place = place.trim_end_matches('/');
        let above = path::ancestors(place).skip(1).find(|folder| mark::is_known(folder));
        let resolved =
            above.and_then(|folder| Some(format!("{}/{}", self.world.real_path(folder)?, &place[folder.len()..])));
        path::normalize(&resolved.unwrap_or_else(|| format!("{place}/")))
    }
}

impl GitCall<'_> {
    /// The word after the subcommand, as in `stash drop`.
    fn action(&self) -> Option<&str> {
        self.invocation.positionals().nth(1)
    }

    /// Whether any of these options is given.
    fn has(&self, names: &[&str]) -> bool {
        names.iter().any(|name| self.invocation.has(name))
    }

    fn unsupported(&self) -> Error {
        Error::new(format_args!("dcg cannot save all that `git {}` changes", mark::display(self.subcommand)))
    }
}

fn destroys_store() -> Error {
    Error::new("it would also destroy dcg's snapshots")
}

fn unknown_target() -> Error {
    Error::new("its target is not known before it runs")
}

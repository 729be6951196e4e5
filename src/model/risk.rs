//! What a finding's changes would lose. The verdict, the message and the net all read this.

use std::collections::BTreeMap;

use super::path;
use super::text::{counted, listed, size};

#[derive(Clone, Debug, Default)]
pub struct Risk {
    pub extent: Extent,
    /// The outermost paths that are removed or replaced, and exist.
    pub removed: Vec<String>,
    /// Where git discards, down to the last plain name.
    pub discarded: Vec<String>,
    pub files: BTreeMap<String, FileAtRisk>,
    /// By work tree and full name: the commits that only this ref reaches.
    pub refs: BTreeMap<(String, String), Commits>,
    /// By work tree.
    pub stashes: BTreeMap<String, usize>,
    /// The work trees whose git data it changes.
    pub repositories: Vec<String>,
    /// Whether there may be work beyond what is listed.
    pub is_partial: bool,
    /// Whether there may be more files of any kind.
    pub is_count_partial: bool,
    pub leniency: Option<Leniency>,
    pub if_recorded: Option<IfRecorded>,
}

/// How far it reaches, from the narrowest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Extent {
    /// Paths or refs that the command names.
    #[default]
    Named,
    /// A whole work tree, all stashes, or whatever an earlier segment brings there.
    Broad,
    /// The root, a home, or a place that is not known. Nothing can save that.
    Unbounded,
}

#[derive(Clone, Debug)]
pub struct FileAtRisk {
    pub bytes: u64,
    pub standing: Standing,
    pub taken: Taken,
}

/// How a file could come back. The first three are work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Modified,
    Untracked,
    /// Ignored, or one of git's own files.
    Unlisted,
    Committed,
    Rebuilt,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Taken {
    /// Only its changes, of so many lines where that was counted.
    Changes(Option<usize>),
    /// By `git clean`.
    Cleaned,
    Whole,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Commits {
    pub count: usize,
    pub is_partial: bool,
    /// When the oldest of them was made, in Unix seconds.
    pub oldest: Option<i64>,
}

/// Why a match that its rule would stop may pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leniency {
    ScratchRepository,
    OnlyRebuilt,
    CommittedScript,
    NothingToLose,
    CopiedFirst,
    IgnoredScratch,
    OwnWork,
}

/// What the net's record would have to show for a match to pass.
#[derive(Clone, Debug)]
pub enum IfRecorded {
    /// There is nothing to lose, so it is enough that the call comes within a turn.
    WithinTurn,
    AllOwn,
    /// That this turn made these repositories, which lie in temp.
    Made(Vec<String>),
}

/// Whose work is at stake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Person,
    Agent,
}

impl Standing {
    pub(crate) fn is_work(self) -> bool {
        !matches!(self, Self::Committed | Self::Rebuilt)
    }
}

impl Leniency {
    pub(crate) fn needs_saving(self) -> bool {
        matches!(self, Self::CopiedFirst | Self::IgnoredScratch | Self::OwnWork)
    }

    pub(crate) fn reason(self) -> &'static str {
        match self {
            Self::ScratchRepository => "the agent has just made this repository, in temp",
            Self::OnlyRebuilt => "it takes only caches and build output",
            Self::CommittedScript => "it stands in a committed script, and takes no work",
            Self::NothingToLose => "there is nothing to lose",
            Self::CopiedFirst => "the same command copies it first, and it is saved",
            Self::IgnoredScratch => "it is an ignored scratch folder, and it is saved",
            Self::OwnWork => "it takes only the agent's own work, which is saved",
        }
    }
}

impl Owner {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Person => "user",
            Self::Agent => "agent",
        }
    }

    pub(crate) fn sentence(self) -> &'static str {
        match self {
            Self::Person => "That is the user's work: nothing shows that the agent made all of it in this turn.",
            Self::Agent => "That is the agent's own work.",
        }
    }
}

impl Risk {
    /// What several risks come to, with nothing counted twice.
    pub(crate) fn together<'a>(risks: impl Iterator<Item = &'a Self>) -> Self {
        let mut all = Self::default();
        for risk in risks {
            risk.files.iter().for_each(|(path, file)| all.add_file(path.clone(), file.clone()));
            all.refs.extend(risk.refs.clone());
            all.stashes.extend(risk.stashes.clone());
            all.is_partial |= risk.is_partial;
            all.is_count_partial |= risk.is_count_partial;
        }
        all
    }

    pub(crate) fn add_file(&mut self, path: String, file: FileAtRisk) {
        if self.files.get(&path).is_none_or(|known| known.taken < file.taken) {
            self.files.insert(path, file);
        }
    }

    pub(crate) fn cut_short(&mut self) {
        (self.is_partial, self.is_count_partial) = (true, true);
    }

    pub(crate) fn may_take_work(&self) -> bool {
        self.is_partial
            || self.files.values().any(|file| file.standing.is_work())
            || self.refs.values().any(|commits| commits.count > 0 || commits.is_partial)
            || self.stashes.values().any(|count| *count > 0)
    }

    /// In a few words, such as "3 modified files, 142 lines".
    pub(crate) fn describe(&self) -> Option<String> {
        let files = |wanted: fn(Taken) -> bool| -> Vec<&FileAtRisk> {
            self.files.values().filter(|file| wanted(file.taken)).collect()
        };
        let (whole, cleaned) = (files(|taken| taken == Taken::Whole), files(|taken| taken == Taken::Cleaned));
        let changed = files(|taken| matches!(taken, Taken::Changes(_)));
        let standing = |files: &[&FileAtRisk], wanted| files.iter().filter(|file| file.standing == wanted).count();
        let amount = |count: usize, noun: &str| amount(count, self.is_count_partial, noun);
        let sized = |files: &[&FileAtRisk], noun: &str| {
            let bytes: u64 = files.iter().map(|file| file.bytes).sum();
            [amount(files.len(), noun), (bytes > 0).then(|| size(bytes))]
        };
        let lines = changed.iter().map(|file| if let Taken::Changes(lines) = file.taken { lines } else { None });
        let is_all_untracked = standing(&cleaned, Standing::Untracked) == cleaned.len();

        let mut parts = vec![
            amount(changed.len(), "modified file"),
            lines.sum::<Option<usize>>().and_then(|lines| amount(lines, "line")),
        ];
        parts.extend(sized(&cleaned, if is_all_untracked { "untracked file" } else { "untracked or ignored file" }));
        parts.extend(sized(&whole, "file"));
        let mut beyond_git = vec![
            amount(standing(&whole, Standing::Modified), "modified file"),
            amount(standing(&whole, Standing::Untracked), "untracked file"),
        ];
        beyond_git.extend(self.describe_history());
        let [parts, beyond_git] = [parts, beyond_git].map(|parts| parts.into_iter().flatten().collect::<Vec<_>>());
        let joint = if whole.is_empty() { ", " } else { ", including " };
        let halves: Vec<String> =
            [parts, beyond_git].iter().filter(|it| !it.is_empty()).map(|it| it.join(", ")).collect();
        (!halves.is_empty()).then(|| halves.join(joint))
    }

    /// The same, after the names of the first files and refs.
    pub(crate) fn describe_with_names(&self) -> Option<String> {
        let files = self.files.iter().filter(|(file, it)| it.standing.is_work() && !file.contains("/.git/"));
        let refs = self.refs.keys().filter_map(|(_, name)| name.strip_prefix("refs/heads/"));
        let names: Vec<&str> = refs.chain(files.map(|(file, _)| path::name(file))).collect();
        match self.describe() {
            Some(amounts) if !names.is_empty() => Some(format!("{} ({amounts})", listed(&names))),
            None if !names.is_empty() => Some(listed(&names)),
            amounts => amounts,
        }
    }

    fn describe_history(&self) -> [Option<String>; 2] {
        let commits = self.refs.values().map(|commits| commits.count).sum();
        let stashes: usize = self.stashes.values().sum();
        [
            amount(commits, self.refs.values().any(|commits| commits.is_partial), "unpushed commit"),
            (stashes > 0).then(|| format!("{stashes} {}", if stashes == 1 { "stash" } else { "stashes" })),
        ]
    }
}

fn amount(count: usize, is_partial: bool, noun: &str) -> Option<String> {
    (count > 0).then(|| format!("{}{}", if is_partial { "at least " } else { "" }, counted(count, noun)))
}

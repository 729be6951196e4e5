//! What the net holds of a call's places, once it has swept them.

use super::format::{Content, FolderRole, Gap, ListingState, RawPath, Watching};
use super::own_work::AgentInTurn;
use super::{Net, calls, raw};
use crate::loss::{Fate, ToSave};
use crate::model::text::{counted, listed, size};
use crate::model::{Risk, Taken};
use crate::world::Kind;
use crate::world::stat::Stat;

const MOST_TOLD: usize = 256;
/// With more new gaps than this, the user is told once for all later ones too.
const FEW_GAPS: usize = 16;

/// Something that the net does not hold.
pub struct Unsaved {
    pub path: String,
    pub gap: Gap,
}

impl Unsaved {
    /// Whether the person has chosen that it is not saved.
    pub(crate) fn is_wanted(&self) -> bool {
        matches!(self.gap, Gap::Excluded | Gap::Forgotten)
    }
}

impl Net {
    /// Whether the call came within a turn that the net saw begin.
    pub(crate) fn is_in_turn(&self) -> bool {
        self.was_known && self.session().is_some_and(|session| session.shows_turns)
    }

    /// Whether all that is at risk is the agent's own work of this turn.
    pub(crate) fn owns(&self, risk: &Risk) -> bool {
        self.agent().is_some_and(|agent| agent.owns(risk))
    }

    /// Whether one of this turn's calls made the repository.
    pub(crate) fn has_made(&self, top: &str) -> bool {
        self.agent().is_some_and(|agent| agent.gave_birth_to(format!("{top}/.git").as_ref()))
    }

    fn agent(&self) -> Option<AgentInTurn<'_>> {
        Some(AgentInTurn { ledger: &self.ledger, session: self.session()?, author: self.author()? })
    }

    /// The first thing at risk that could not be brought back.
    pub(crate) fn unsaved(&self, risk: &Risk, to_save: &ToSave) -> Option<Unsaved> {
        let discarded = risk.files.iter().filter(|(_, file)| file.taken != Taken::Whole && file.standing.is_work());
        let scopes = risk.discarded.iter().filter(|_| risk.is_partial);
        let mut places = risk.removed.iter().chain(scopes).chain(discarded.map(|(path, _)| path));
        let is_unread =
            |top: &&String| self.ledger.head.repositories.get(*top).is_none_or(|known| known.state.is_none());
        let unread = risk
            .repositories
            .iter()
            .find(is_unread)
            .map(|top| Unsaved { path: format!("{top}/.git"), gap: Gap::Unreadable });
        unread.or_else(|| places.find_map(|place| self.unsaved_at(place, to_save)))
    }

    pub(crate) fn unsaved_at(&self, place: &str, to_save: &ToSave) -> Option<Unsaved> {
        let unsaved = |path: &[u8], gap| Some(Unsaved { path: raw::text(path).into_owned(), gap });
        let path = place.as_bytes();
        if self.ledger.entry(path).is_none() {
            let above = raw::ancestors(path).find_map(|level| self.ledger.entry(level)).map(|entry| entry.reach);
            let holds_no_work = calls::spot_at(&to_save.spots, path).is_some_and(|(spot, _)| spot.holds_no_work);
            let is_there =
                Stat::of(place.as_ref()).is_ok_and(|found| !matches!(found.kind, Kind::Absent | Kind::Special));
            match above {
                Some(Watching::Excluded) => return unsaved(path, Gap::Excluded),
                Some(Watching::Kept) | None if is_there && !holds_no_work => return unsaved(path, Gap::Later),
                _ => {}
            }
        }
        if let Some((folder, _)) =
            self.ledger.folders_within(path).find(|(_, it)| it.row.listing == ListingState::Unread)
        {
            return unsaved(folder, Gap::Later);
        }
        self.ledger.entries_within(path).find_map(|(path, entry, _)| match (entry.reach, entry.node.content()) {
            (Watching::Excluded, _) => unsaved(&path, Gap::Excluded),
            (Watching::Kept, Some(Content::Unsaved(gap))) => unsaved(&path, *gap),
            (Watching::Kept, Some(Content::Saved(hash))) if !self.vault.objects.has(hash, entry.node.size()) => {
                unsaved(&path, Gap::Unreadable)
            }
            _ => None,
        })
    }

    /// Whether the agent made the file in this turn.
    pub(crate) fn is_own(&self, file: &str) -> bool {
        self.ledger.entry(file.as_bytes()).is_some_and(|entry| entry.is_own(self.author()))
    }

    /// The person's files that the call names and removes, as a line would name them.
    pub(crate) fn removed_work(&self, to_save: &ToSave, cwd: &str) -> Option<String> {
        let removed = to_save.spots.iter().filter(|(_, spot)| spot.fate == Fate::Removed);
        let work =
            removed.flat_map(|(path, _)| self.ledger.entries_within(path.as_bytes())).filter(|(path, entry, role)| {
                let is_saved = entry.node.mark().is_some() && *role == FolderRole::Work;
                is_saved && !entry.is_own(self.author()) && !super::harm::is_trivial(path)
            });
        let mut names: Vec<String> = work.map(|(path, ..)| raw::shown(&path, cwd)).collect();
        names.sort_unstable();
        names.dedup();
        (!names.is_empty()).then(|| listed(&names))
    }

    /// Tells the user of each gap once.
    pub(super) fn tell_gaps(&mut self, mut gaps: Vec<(RawPath, FolderRole, u64, Gap)>) {
        gaps.retain(|(_, role, _, gap)| *role == FolderRole::Work || *gap != Gap::Later);
        let is_many = gaps.len() > FEW_GAPS;
        let key = |(path, role, _, gap): &(RawPath, FolderRole, u64, Gap)| {
            if is_many || *role != FolderRole::Work { *gap as u32 + 256 * *role as u32 } else { crc32fast::hash(path) }
        };
        let told = &mut self.ledger.head.told;
        gaps.retain(|gap| !told.contains(&key(gap)));
        told.extend(gaps.iter().map(key).collect::<std::collections::BTreeSet<_>>());
        told.drain(..told.len().saturating_sub(MOST_TOLD));
        let Some((path, _, bytes, gap)) =
            gaps.iter().max_by_key(|(_, role, bytes, _)| (*role == FolderRole::Work, *bytes))
        else {
            return;
        };
        let others = match gaps.len() - 1 {
            0 => String::new(),
            more => format!(
                " It skipped {} too, {} in all.",
                counted(more, "more file"),
                size(gaps.iter().map(|it| it.2).sum())
            ),
        };
        let name = raw::shown(path, &self.ledger.head.project);
        let line = format!(
            "dcg has not saved {name} ({}): {}.{others} `dcg doctor` lists what is not saved.",
            size(*bytes),
            gap.reason()
        );
        self.report.notices.push(line);
    }

    /// All that the project's checkpoints leave out, with sizes.
    pub(crate) fn gaps(&self) -> Vec<(Unsaved, u64)> {
        let mut gaps = Vec::new();
        for (path, folder) in &self.ledger.folders {
            let unsaved = |path: &[u8], gap| Unsaved { path: raw::shown(path, &self.ledger.head.project), gap };
            if folder.row.listing == ListingState::Unread {
                gaps.push((unsaved(path, Gap::Later), 0));
            }
            for (name, entry) in folder.row.has_gaps.then(|| self.ledger.entries(path)).flatten().into_iter().flatten()
            {
                let gap = entry.node.gap().filter(|_| entry.reach == Watching::Kept);
                gaps.extend(gap.map(|gap| (unsaved(&raw::join(path, name), gap), entry.node.size())));
            }
        }
        gaps.sort_by_key(|(_, bytes)| std::cmp::Reverse(*bytes));
        gaps
    }
}

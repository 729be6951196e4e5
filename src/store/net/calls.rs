//! Conversations, turns, and the calls whose changes the net is waiting for.

use std::collections::BTreeMap;

use super::format::{Author, End, Head, Session, Time, Watch, WatchedCall};
use super::{HOUR, objects, raw, survey};
use crate::loss::{Fate, Spot};
use crate::model::{Caller, path};
use crate::world::stat::SECOND;

const MOST_SESSIONS: usize = 128;
const MOST_CALLS: usize = 128;
const MOST_WINDOWS: usize = 128;
/// A call that a person refuses has no event after it.
const LONGEST_CALL: Time = HOUR / 2;
const LONGEST_PAUSE: Time = 24 * HOUR;
/// The file system's clock may be a tick behind.
pub(crate) const TICK: Time = SECOND / 50;
/// What a host's own measure of a call may leave out.
const DURATION_SLACK: Time = SECOND;

impl Head {
    pub(crate) fn session(&self, id: &str) -> Option<&Session> {
        self.sessions.iter().find(|session| session.id == id)
    }

    pub(crate) fn session_mut(&mut self, id: &str, now: Time) -> &mut Session {
        let known = self.sessions.iter().position(|session| session.id == id).map(|at| self.sessions.remove(at));
        self.sessions.retain(|session| now - session.seen_at < LONGEST_PAUSE);
        self.sessions.drain(..self.sessions.len().saturating_sub(MOST_SESSIONS - 1));
        let session = known.unwrap_or_else(|| Session { id: id.to_owned(), turn: now, ..Session::default() });
        self.sessions.push_mut(Session { seen_at: now, ..session })
    }

    /// Takes the calls that will get no event after them for finished: all of a session's, or the very old.
    pub(crate) fn assume_ended(&mut self, is_over: impl Fn(&Self, &WatchedCall) -> bool, now: Time) {
        let surplus = self.calls.len().saturating_sub(MOST_CALLS);
        for at in 0..self.calls.len() {
            let call = &self.calls[at];
            if call.end == End::Running && (at < surplus || now - call.started > LONGEST_CALL || is_over(self, call)) {
                self.calls[at].end = End::Assumed;
            }
        }
    }

    pub(crate) fn shows_events(&self, call: &WatchedCall) -> bool {
        self.session(&call.session).is_some_and(|session| session.shows_events)
    }

    pub(crate) fn begin(&mut self, mut call: WatchedCall) {
        let is_rival = |other: &&mut WatchedCall| other.end == End::Running && other.author != call.author;
        let mut rivals = None;
        for other in self.calls.iter_mut().filter(is_rival) {
            let both: Vec<String> = [call.also_named_by(other), other.also_named_by(&call)].concat();
            other.rivals.get_or_insert_default().extend(both.iter().cloned());
            rivals.get_or_insert_with(Vec::new).extend(both);
        }
        call.rivals = rivals;
        self.calls.push(call);
    }

    /// Returns the announcements that were kept for now. One call of a host may be several here.
    pub(crate) fn report_end(&mut self, caller: &Caller, text: &str, now: Time) -> Vec<String> {
        let session = session_id(caller);
        let keys = [key(caller, text), key(&Caller::default(), text)];
        // While the host waits for the person's leave to run it, the person may be typing.
        let took = caller.duration.and_then(|took| Time::try_from(took.as_nanos()).ok());
        let earliest = took.map_or(0, |took| now.saturating_sub(took).saturating_sub(DURATION_SLACK));
        let (mut windows, mut announcements) = (Vec::new(), Vec::new());
        let is_it =
            |call: &&mut WatchedCall| call.end == End::Running && call.session == session && keys.contains(&call.key);
        for call in self.calls.iter_mut().filter(is_it) {
            let from = call.started.max(earliest);
            call.end = End::Reported { from, to: now };
            windows.extend(call.author.filter(|_| call.rivals.is_none()).map(|author| (author, from, now)));
            announcements.extend(call.announcement.take());
        }
        let known = &mut self.session_mut(&session, now).windows;
        known.append(&mut windows);
        known.drain(..known.len().saturating_sub(MOST_WINDOWS));
        announcements
    }

    /// The call that made a change: of those that could have, the last to start. Each had seen the path unchanged.
    pub(crate) fn suspect(&self, path: &[u8], at: Time) -> Option<usize> {
        let could_have = |call: &WatchedCall| {
            let is_in_time = match call.end {
                End::Reported { from, to } => at <= to && (from == call.started || at >= from),
                End::Running | End::Assumed => true,
            };
            is_in_time && (call.spot_at(path).is_some() || call.trees.iter().any(|(top, _)| raw::is_within(path, top)))
        };
        // Beside another agent's call, one that names the path, or works in its tree, is the likelier.
        let rank = |call: &WatchedCall| match call.rivals {
            Some(_) => (call.names(path), call.trees.first().is_some_and(|(top, _)| raw::is_within(path, top))),
            None => (true, true),
        };
        (0..self.calls.len()).filter(|at| could_have(&self.calls[*at])).max_by_key(|at| rank(&self.calls[*at]))
    }

    pub(crate) fn watch(&mut self, path: &str, now: Time) -> &mut Watch {
        let watch = self.watched.entry(path.to_owned()).or_insert(Watch { until: 0, holds_moved_work: false });
        watch.until = now + HOUR;
        watch
    }

    pub(crate) fn is_in_project(&self, place: &str) -> bool {
        self.trees.iter().any(|top| path::is_within(place, top))
    }
}

impl Session {
    pub(crate) fn start_turn(&mut self, id: Option<String>, now: Time) {
        (self.turn, self.turn_id, self.shows_turns) = (now, id, true);
        self.windows.clear();
    }

    /// A subagent works in the turn of the agent that started it, whatever its own is called.
    pub(crate) fn follow_turn_id(&mut self, caller: &Caller, now: Time) {
        match (&self.turn_id, &caller.turn_id) {
            _ if caller.subagent_id.is_some() => {}
            (None, Some(id)) if self.shows_turns => self.turn_id = Some(id.clone()),
            (known, Some(id)) if known.as_ref() != Some(id) => self.start_turn(Some(id.clone()), now),
            _ => {}
        }
    }

    /// `None` where the host does not say which conversation a call belongs to.
    pub(crate) fn author(&self, caller: &Caller) -> Option<Author> {
        let subagent = caller.subagent_id.as_ref().map_or(0, |id| crc32fast::hash(id.as_bytes()));
        (!self.id.is_empty()).then(|| survey::mixed([self.turn as u64, subagent.into()]))
    }

    pub(crate) fn was_running(&self, author: Author, at: Time) -> bool {
        self.windows.iter().any(|(by, from, to)| *by == author && (from - TICK..=*to).contains(&at))
    }
}

impl WatchedCall {
    /// Whether the sweep before it looked at the path even if that was as committed. A change's own time cannot tell,
    /// since the file system's clock may be a tick behind.
    pub(crate) fn has_checked(&self, path: &[u8]) -> bool {
        self.spot_at(path).is_some() || self.trees.iter().any(|(top, is_whole)| *is_whole && raw::is_within(path, top))
    }

    pub(crate) fn awaits_sweep(&self) -> bool {
        self.end != End::Running && !self.is_settled
    }

    /// The innermost spot at or above a path, with what follows it.
    pub(crate) fn spot_at<'a>(&self, path: &'a [u8]) -> Option<(&Spot, &'a [u8])> {
        spot_at(&self.spots, path)
    }

    pub(crate) fn names(&self, path: &[u8]) -> bool {
        raw::ancestors(path).any(|level| self.spots.get(&*raw::text(level)).is_some_and(|it| it.fate > Fate::Exposed))
    }

    fn also_named_by(&self, other: &Self) -> Vec<String> {
        let named = self.spots.iter().filter(|(_, spot)| spot.fate > Fate::Exposed).map(|(path, _)| path);
        named.filter(|path| other.names(path.as_bytes())).cloned().collect()
    }
}

pub(crate) fn spot_at<'a, 'b>(spots: &'a BTreeMap<String, Spot>, path: &'b [u8]) -> Option<(&'a Spot, &'b [u8])> {
    let mut levels = raw::ancestors(path).take_while(|_| !spots.is_empty());
    levels.find_map(|level| Some((spots.get(&*raw::text(level))?, raw::relative(path, level)?)))
}

/// Safe as a file's name, and empty where the host gives none.
pub(crate) fn session_id(caller: &Caller) -> String {
    let id = caller.session_id.as_deref().unwrap_or_default();
    let is_plain = id.len() <= 100 && id.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
    if is_plain { id.to_owned() } else { hex::encode(&objects::digest(id.as_bytes())[..16]) }
}

/// Where a host gives no id, the event after a call repeats its text.
pub(crate) fn key(caller: &Caller, text: &str) -> u32 {
    crc32fast::hash(caller.call_id.as_deref().filter(|id| !id.is_empty()).unwrap_or(text).as_bytes())
}

/// Whether this is a running call for which the host now fires a second time.
pub(crate) fn is_twin(call: &WatchedCall, caller: &Caller, label: &str) -> bool {
    let is_same = call.session == session_id(caller) && call.key == key(caller, "") && call.label == label;
    is_same && caller.call_id.is_some() && call.end == End::Running
}

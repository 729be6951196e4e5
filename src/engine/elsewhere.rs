//! A command that leaves its own project is also held to the rules of each project in which it acts.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::config::Settings;
use crate::model::{Decision, Finding, Machine, Place, Purpose, Request, Ruling, Trace, Unfinished, path};
use crate::world::World;

const MOST_PROJECTS: usize = 64;

pub(crate) struct Visit {
    pub settings: Arc<Settings>,
    /// The segments that act there.
    segments: BTreeSet<usize>,
}

pub(crate) fn visits(
    request: &Request,
    trace: &Trace,
    world: &dyn World,
    settings: &Settings,
) -> Result<Vec<Visit>, Unfinished> {
    let mut projects: BTreeMap<String, BTreeSet<usize>> = BTreeMap::new();
    let mut note = |place: &str, segments: &mut dyn Iterator<Item = usize>| {
        if let Some(project) = settings.other_project(place) {
            projects.entry(project.to_owned()).or_default().extend(segments);
        }
    };
    match &request.purpose {
        Purpose::Review { path: file } => {
            // A scan has moved the file's repository to a stand-in.
            let within = world.work_tree(file).and_then(|top| path::relative(file, &top));
            let file = path::join(&settings.context.cwd, within.unwrap_or(file));
            note(path::parent(&file).unwrap_or_default(), &mut (0..trace.segments.len()));
        }
        Purpose::Run => each_folder(trace, &request.cwd, |folder, segment| note(folder, &mut [segment].into_iter())),
    }
    if projects.len() > MOST_PROJECTS {
        return Err(Unfinished::Limit { limit: MOST_PROJECTS, what: "projects with settings of their own" });
    }
    Ok(projects.into_iter().map(|(at, segments)| Visit { settings: settings.in_folder(&at), segments }).collect())
}

/// Each folder of this machine, but the starting one, that a segment runs in or changes something in.
fn each_folder(trace: &Trace, start: &str, mut visit: impl FnMut(&str, usize)) {
    let is_local = |index: usize| trace.segments[index].route.machine == Machine::Local;
    for (index, segment) in trace.segments.iter().enumerate().filter(|(index, _)| is_local(*index)) {
        segment.cwd.iter().filter(|cwd| *cwd != start).for_each(|cwd| visit(Place::new(cwd).fixed(), index));
    }
    for action in trace.actions.iter().filter(|action| is_local(action.segment)) {
        let moved_to = action.effect.invocation().and_then(|invocation| invocation.folder.as_deref());
        for named in moved_to.into_iter().chain(action.effect.changed_path().map(|word| word.text())) {
            let segment = &trace.segments[action.segment];
            for cwd in segment.cwd.iter() {
                visit(Place::new(&segment.paths.join(cwd, named)).fixed(), action.segment);
            }
        }
    }
}

impl Visit {
    /// What a segment starts, even on another machine, is its doing.
    pub(crate) fn concerns(&self, finding: &Finding, trace: &Trace) -> bool {
        std::iter::successors(finding.segment, |&it| trace.segments[it].parent).any(|it| self.segments.contains(&it))
    }
}

/// Where both rule on one match, a person's exception holds, since it has its own limits. Else the stricter does.
pub(crate) fn merge(own: Decision, other: Decision) -> Decision {
    let rank = |it: &Ruling| (it.exception.is_some() && !it.is_harmless(), it.verdict(), it.mode);
    let mut rulings = own.rulings;
    for ruling in other.rulings {
        match rulings.iter_mut().find(|known| known.finding.is_same_match(&ruling.finding)) {
            Some(known) if rank(&ruling) > rank(known) => *known = ruling,
            Some(_) => {}
            None => rulings.push(ruling),
        }
    }
    Decision::new(rulings, own.unfinished.or(other.unfinished))
}

//! turbo and Nx: the named tasks of the packages that they pick, and all that those need.

use std::collections::{BTreeMap, BTreeSet};

use super::workspaces::{Member, TOP, Workspace, selectors};
use crate::flow::programs::Run;
use crate::flow::state::State;
use crate::flow::{Flow, Scope, Step};
use crate::formats::nx::{NxTarget, Project};
use crate::formats::package_json::Package;
use crate::formats::turbo::{Need, Pipeline, TaskOwner};
use crate::model::{Span, Word, path};

/// How many folders down Nx's projects are looked for.
const DEEPEST_PROJECT: usize = 5;

/// A member of the workspace, and the name of one of its tasks.
type Task = (usize, String);

struct NxWorkspace {
    /// The packages, and the projects that are none.
    workspace: Workspace,
    /// The `project.json` of each member that has one.
    projects: BTreeMap<usize, Project>,
    /// From `nx.json`.
    defaults: Project,
}

impl Flow<'_> {
    pub(super) fn turbo(&mut self, run: &Run<'_>, state: &mut State, scope: &Scope) -> Step<()> {
        let (invocation, start) = (run.invocation, state.cwd[0].clone());
        let workspace = self.workspace(&start, run.span, state, scope)?;
        let mut pipelines = Vec::new();
        for Member { folder, .. } in &workspace.0 {
            let mut text = self.project_file(&path::join(folder, "turbo.json"), run.span, state, scope)?;
            if text.is_none() && pipelines.is_empty() {
                text = self.project_file(&path::join(folder, "turbo.jsonc"), run.span, state, scope)?;
            }
            pipelines.push(text.as_ref().map(Pipeline::parse).unwrap_or_default());
        }
        let Some(top) = pipelines.first() else { return Ok(()) };
        let selectors = selectors(invocation);
        // Started inside a package, turbo keeps to that one.
        let inside = workspace.holding(&start).filter(|&index| index != TOP && selectors.is_empty());
        let picked = inside.map_or_else(|| workspace.picked(&selectors, &start), |index| [index].into());
        let (names, arguments) =
            invocation.operands.split_at(invocation.separator.unwrap_or(invocation.operands.len()));
        let mut goals = BTreeSet::new();
        for Need { task, of } in names.iter().map(|name| Need::parse(name.text())) {
            let owners =
                if let TaskOwner::Named(names) = &of { workspace.picked(names, &start) } else { picked.clone() };
            let at_top = top.needs(&format!("//#{task}")).filter(|_| selectors.is_empty() && inside.is_none());
            goals.extend(owners.into_iter().chain(at_top.map(|_| TOP)).map(|index| (index, task.clone())));
        }
        let needs = |(index, task): &Task| {
            let package = if *index == TOP { "//" } else { workspace.name(*index) };
            let own = pipelines[*index].needs(task).filter(|needs| *index != TOP && !needs.is_empty());
            own.or(top.needs(&format!("{package}#{task}"))).or(top.needs(task)).filter(|_| !invocation.has("only"))
        };
        for task in self.with_needs(&workspace, &goals, needs)? {
            let arguments = if goals.contains(&task) { arguments } else { &[] };
            if workspace.0[task.0].package.script(&task.1).is_some() {
                self.run_with_hooks(&workspace.0[task.0], &task.1, arguments, run, state, scope)?;
            }
        }
        Ok(())
    }

    pub(super) fn nx(&mut self, run: &Run<'_>, state: &mut State, scope: &Scope) -> Step<()> {
        let (invocation, start) = (run.invocation, state.cwd[0].clone());
        let Some(NxWorkspace { workspace, projects, defaults }) = self.nx_workspace(&start, run.span, state, scope)?
        else {
            return Ok(());
        };
        let layers = |(index, name): &Task| -> Vec<&NxTarget> {
            let own = [projects.get(index), Some(&workspace.0[*index].package.nx)].into_iter().flatten();
            own.chain([&defaults]).filter_map(|project| project.target(name)).collect()
        };
        // A default does not give a project a target that it lacks.
        let exists = |task: &Task| {
            layers(task).len() > usize::from(defaults.target(&task.1).is_some())
                || workspace.0[task.0].package.script(&task.1).is_some()
        };
        let mut configuration = invocation.value("configuration").map(Word::text);
        let named = |project: Option<&str>| match project {
            Some(name) => workspace.picked(&[name.to_owned()], &start),
            None => workspace.holding(&start).into_iter().collect(),
        };
        let operand = |index: usize| invocation.operands.get(index).map(Word::text);
        let project = invocation.value("project").map(Word::text);
        let (owners, targets): (BTreeSet<usize>, Vec<&str>) = match (invocation.subcommands.first(), operand(0)) {
            (Some(command), _) if command != "run" => {
                let selectors = selectors(invocation);
                let all = workspace.picked(&selectors, &start).into_iter().chain(selectors.is_empty().then_some(TOP));
                (all.collect(), invocation.values("targets").flat_map(|list| list.text().split(',')).collect())
            }
            (_, None) => return Ok(()),
            (_, Some(first)) => match first.split_once(':').filter(|(project, _)| !named(Some(project)).is_empty()) {
                // A target's own name may hold a colon, so both readings are tried.
                Some((project, rest)) => {
                    let shorter = rest.rsplit_once(':');
                    configuration = shorter.map(|(_, configuration)| configuration).or(configuration);
                    (named(Some(project)), shorter.map(|(target, _)| target).into_iter().chain([rest]).collect())
                }
                None => (named(project.or(operand(1))), vec![first]),
            },
        };
        let goals = owners
            .iter()
            .flat_map(|&index| targets.iter().map(move |&name| (index, name.to_owned())))
            .filter(exists)
            .collect();
        let needs = |task: &Task| {
            layers(task)
                .iter()
                .find_map(|target| target.needs.as_deref())
                .filter(|_| !invocation.has("exclude-task-dependencies"))
        };
        let top = &workspace.0[TOP].folder;
        for task in self.with_needs(&workspace, &goals, needs)?.iter().filter(|task| exists(task)) {
            let (member, layers) = (&workspace.0[task.0], layers(task));
            let folder = path::relative(&member.folder, top).filter(|rest| !rest.is_empty()).unwrap_or(".");
            let commands =
                layers.iter().map(|target| target.commands(configuration, top, folder)).find(|all| !all.is_empty());
            for command in commands.iter().flatten() {
                self.run_recipe_line(command, state, scope)?;
            }
            let script = layers.iter().find_map(|target| target.script.as_deref()).unwrap_or(&task.1);
            if commands.is_none() && member.package.script(script).is_some() {
                self.run_with_hooks(member, script, &[], run, state, scope)?;
            }
        }
        Ok(())
    }

    fn nx_workspace(&mut self, start: &str, at: Span, state: &State, scope: &Scope) -> Step<Option<NxWorkspace>> {
        let mut workspace = self.workspace(start, at, state, scope)?;
        let mut found = None;
        for folder in path::ancestors(start) {
            if let Some(text) = self.project_file(&path::join(folder, "nx.json"), at, state, scope)? {
                found = Some((folder.to_owned(), Project::parse(&text)));
                break;
            }
        }
        let Some((top, defaults)) = found.or_else(|| Some((workspace.0.first()?.folder.clone(), Project::default())))
        else {
            return Ok(None);
        };
        if workspace.0.first().is_none_or(|first| first.folder != top) {
            workspace = self.workspace(&top, at, state, scope)?;
            workspace.0.retain(|member| path::is_within(&member.folder, &top));
            workspace
                .0
                .extend(workspace.0.is_empty().then(|| Member { folder: top.clone(), package: Package::default() }));
        }
        let (mut projects, mut level) = (BTreeMap::new(), vec![top.clone()]);
        for _ in 0..DEEPEST_PROJECT {
            let mut others = Vec::new();
            for folder in level {
                let mut index = workspace.0.iter().position(|member| member.folder == folder);
                if let Some(text) = self.project_file(&path::join(&folder, "project.json"), at, state, scope)? {
                    if index.is_none() {
                        let package = self.package_in(&folder, at, state, scope)?;
                        workspace
                            .0
                            .push(package.unwrap_or(Member { folder: folder.clone(), package: Package::default() }));
                    }
                    let (index, project) = (*index.get_or_insert(workspace.0.len() - 1), Project::parse(&text));
                    let name = &mut workspace.0[index].package.nx.name;
                    *name = project.name.clone().or(name.take());
                    projects.insert(index, project);
                }
                others.extend(index.is_none_or(|index| index == TOP).then_some(folder));
            }
            level = self.subfolders(&others, "*", scope)?;
            level.retain(|folder| !matches!(path::name(folder), "dist" | "tmp" | "coverage"));
        }
        Ok(Some(NxWorkspace { workspace, projects, defaults }))
    }

    /// The goals and every task that they need, the needed ones first.
    fn with_needs<'n>(
        &mut self,
        workspace: &Workspace,
        goals: &BTreeSet<Task>,
        needs: impl Fn(&Task) -> Option<&'n [Need]>,
    ) -> Step<Vec<Task>> {
        let (mut all, mut seen): (Vec<Task>, _) = (goals.iter().cloned().collect(), goals.clone());
        let mut next = 0;
        while let Some(task) = all.get(next).cloned() {
            for need in needs(&task).unwrap_or_default() {
                self.spend(1 + workspace.0.len() / 64)?;
                // Without a package.json, what a project depends on is only in its imports.
                let is_needed =
                    |&other: &usize| workspace.0[task.0].package.name.is_none() || workspace.depends_on(task.0, other);
                let owners = match &need.of {
                    TaskOwner::Same => [task.0].into(),
                    TaskOwner::Dependencies => (1..workspace.0.len()).filter(is_needed).collect(),
                    TaskOwner::Named(names) => workspace.picked(names, &workspace.0[TOP].folder),
                };
                all.extend(
                    owners.into_iter().map(|owner| (owner, need.task.clone())).filter(|task| seen.insert(task.clone())),
                );
            }
            next += 1;
        }
        all.reverse();
        Ok(all)
    }
}

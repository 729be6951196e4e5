//! Files and folders whose present content decides what a program destroys.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::Run;
use crate::flow::state::State;
use crate::flow::state::stream::Stream;
use crate::flow::{Flow, Scope, Step};
use crate::model::{Effect, Word, mark, path};
use crate::packs::pattern;
use crate::packs::schema::Behaviour;
use crate::world::{Kind, Tracking};

const MANIFEST_NAMES: &str = "*.yaml|*.yml|*.json";
const KUSTOMIZATION_NAMES: &str = "kustomization.yaml|kustomization.yml|kustomization";

impl Flow<'_> {
    pub(crate) fn use_named_files(
        &mut self,
        behaviour: &Behaviour,
        run: &Run<'_>,
        state: &mut State,
        scope: &Scope,
    ) -> Step<()> {
        for folder in run.select(&behaviour.clears) {
            // Clearing a folder that is new, or that git ignores, is what these options are for.
            let is_in_use = |located: &String| {
                self.is_folder(located, state, scope) && self.world(scope).tracking(located) != Some(Tracking::Ignored)
            };
            if state.locate(&folder).iter().any(is_in_use) {
                self.affect(run.segment, &run.invocation.program, Effect::DeleteTree, &folder, state);
            }
        }
        let named = run.select(&behaviour.manifests);
        if !named.is_empty() {
            let texts = self.manifests(named, run.invocation.has("recursive"), state, scope)?;
            self.trace.segments[run.segment].stdin =
                Some(Arc::new(Word::joined(texts.iter().map(Arc::as_ref), "\n---\n")));
        }
        Ok(())
    }

    /// The text of each file, of the manifests in each folder, and of what each kustomization lists.
    fn manifests(
        &mut self,
        mut pending: Vec<Word>,
        recurses: bool,
        state: &State,
        scope: &Scope,
    ) -> Step<Vec<Arc<Word>>> {
        let (mut texts, mut seen) = (Vec::new(), BTreeSet::new());
        while let Some(named) = pending.pop() {
            self.spend(1)?;
            let Some(located) = state.locate(&named).pop().filter(|located| seen.insert(located.clone())) else {
                continue;
            };
            let inside = |folder: &str, name: &str| named.with_text(&path::normalize(&path::join(folder, name)));
            if let Some(entries) = mark::is_known(&located).then(|| self.world(scope).entries(&located)).flatten() {
                let kustomization = entries.iter().find(|(name, _)| pattern::matches(KUSTOMIZATION_NAMES, name));
                let wanted = entries.iter().filter(|(name, kind)| match kustomization {
                    Some((kustomization, _)) => name == kustomization,
                    None if *kind == Kind::Folder => recurses,
                    None => pattern::matches(MANIFEST_NAMES, name),
                });
                pending.extend(wanted.map(|(name, _)| inside(&located, name)));
                continue;
            }
            for text in self.preload(&state.content(&named, scope), scope)?.iter().map(Stream::without_files) {
                if let Some(folder) =
                    path::parent(&located).filter(|_| pattern::matches(KUSTOMIZATION_NAMES, path::name(&located)))
                {
                    pending.extend(resources(text.text()).map(|resource| inside(folder, resource)));
                } else {
                    texts.push(text);
                }
            }
        }
        Ok(texts)
    }
}

/// The items of a kustomization's `resources`, `bases` and `components`.
fn resources(kustomization: &str) -> impl Iterator<Item = &str> {
    let mut is_listing = false;
    kustomization.lines().filter_map(move |line| {
        if line.starts_with(char::is_alphabetic) {
            is_listing = pattern::matches("resources:*|bases:*|components:*", line);
        }
        let item = line.trim_start().strip_prefix("- ").filter(|_| is_listing)?;
        Some(item.split_whitespace().next()?.trim_matches(['"', '\'']))
    })
}

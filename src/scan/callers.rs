//! What the files that run, source or include a script say about it.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use crate::model::{Machine, ScriptUse, mark};

/// How many callers up a variable is looked for.
const LONGEST_CHAIN: usize = 6;

/// What one file does with others. The paths are from the top of the project.
#[derive(Default)]
pub(super) struct Outgoing {
    pub uses: Vec<ScriptUse>,
    pub exported: BTreeSet<String>,
    pub functions: Vec<String>,
}

/// What a file with findings uses and does not have.
#[derive(Default)]
pub(super) struct Missing {
    /// The variables whose emptiness is behind its findings.
    pub variables: BTreeSet<String>,
    /// The commands that are neither its functions nor programs that dcg knows.
    pub commands: BTreeSet<String>,
}

/// What a file starts with.
#[derive(Default)]
pub(super) struct Inherited {
    /// Whether only image builds and CI jobs lead to it.
    pub is_throwaway: bool,
    /// Whether another script loads it, and so chooses the folder too.
    pub is_module: bool,
    pub variables: BTreeMap<String, String>,
}

pub(super) struct Callers<'a> {
    /// For each script, the files that use it and how.
    by_script: HashMap<&'a str, Vec<(&'a str, &'a ScriptUse)>>,
    /// For each variable, the scripts that export it.
    exporters: HashMap<&'a str, Vec<&'a str>>,
    /// Those of all the scripts.
    functions: HashSet<&'a str>,
}

impl<'a> Callers<'a> {
    pub(crate) fn new(files: impl Iterator<Item = (&'a str, &'a Outgoing)>) -> Self {
        let mut callers = Self { by_script: HashMap::new(), exporters: HashMap::new(), functions: HashSet::new() };
        for (file, outgoing) in files {
            outgoing.uses.iter().for_each(|used| callers.by_script.entry(&used.path).or_default().push((file, used)));
            outgoing.exported.iter().for_each(|name| callers.exporters.entry(name).or_default().push(file));
            callers.functions.extend(outgoing.functions.iter().map(String::as_str));
        }
        callers
    }

    pub(crate) fn inherited_by(&self, file: &'a str, missing: &Missing) -> Inherited {
        let mut variables = self.variables(file, LONGEST_CHAIN, &mut HashMap::new());
        // Programs that are found through `PATH` or a plug-in folder have callers that cannot be seen.
        let is_exported =
            |name: &&String| self.exporters.get(name.as_str()).is_some_and(|all| all.iter().any(|it| *it != file));
        // A file that calls another's functions is loaded into that one's shell, and has its variables too.
        let is_module = missing.commands.iter().any(|name| self.functions.contains(name.as_str()));
        for name in missing.variables.iter().filter(|name| is_module || is_exported(name)) {
            variables.entry(name.clone()).or_insert_with(|| mark::UNKNOWN.to_string());
        }
        Inherited { is_throwaway: self.is_throwaway(file), is_module, variables }
    }

    /// Walks up through the callers that run it on their own machine, to see whether one of those is started by hand.
    fn is_throwaway(&self, file: &'a str) -> bool {
        let (mut pending, mut seen, mut is_called) = (vec![file], HashSet::from([file]), false);
        while let Some(script) = pending.pop() {
            let Some(uses) = self.by_script.get(script) else { return false };
            for (caller, used) in uses {
                match used.machine {
                    Machine::Throwaway => is_called = true,
                    Machine::Remote => return false,
                    Machine::Local => pending.extend(seen.insert(caller).then_some(caller)),
                }
            }
        }
        is_called
    }

    /// The variables that every caller gives it.
    fn variables(
        &self,
        file: &'a str,
        chain: usize,
        known: &mut HashMap<&'a str, BTreeMap<String, String>>,
    ) -> BTreeMap<String, String> {
        if let Some(variables) = known.get(file) {
            return variables.clone();
        }
        known.insert(file, BTreeMap::new());
        let uses = self.by_script.get(file).filter(|_| chain > 0).into_iter().flatten();
        let given = uses.map(|(caller, used)| {
            let mut all = self.variables(caller, chain - 1, known);
            all.extend(used.variables.iter().cloned());
            all
        });
        let shared = given.reduce(|ours, theirs| {
            let agreed = |(name, value): (String, String)| {
                let value = if *theirs.get(&name)? == value { value } else { mark::UNKNOWN.to_string() };
                Some((name, value))
            };
            ours.into_iter().filter_map(agreed).collect()
        });
        known.entry(file).insert_entry(shared.unwrap_or_default()).get().clone()
    }
}

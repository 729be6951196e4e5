//! Composes constructs around a harmless marker program, and runs them in a real shell.

use std::collections::BTreeSet;
use std::fs;
use std::ops::Range;
use std::os::unix::fs::PermissionsExt;

use crate::support::{Sandbox, run};
use dcg::model::{Language, Limits, Request, mark};
use dcg::world::ThisMachine;
use fastrand::Rng;

const MARKER: &str =
    "#!/bin/sh\nline=$(printf '%s\\037' \"$@\"; echo .)\nprintf '%s\\036' \"${line%.}\" >> \"$HOME/calls\"\n";

/// In each template, `ID` becomes a name of its own each time.
pub(crate) struct Shell {
    pub language: Language,
    /// Ways to call the marker.
    pub calls: &'static [&'static str],
    /// Constructs that run what they hold: `CODE` as it is, `QUOTED` as one word.
    pub running: &'static [&'static str],
    /// Constructs that only carry what they hold.
    pub carrying: &'static [&'static str],
}

struct Composer<'a> {
    shell: &'a Shell,
    rng: Rng,
    names: usize,
    /// The ids of the calls that are only carried.
    quiet: BTreeSet<String>,
    running: BTreeSet<String>,
}

impl Composer<'_> {
    fn compose(&mut self, depth: usize, runs: bool) -> String {
        self.names += 1;
        let id = format!("id{}x", self.names);
        if depth == 0 {
            if runs { &mut self.running } else { &mut self.quiet }.insert(id.clone());
            return self.rng.choice(self.shell.calls).unwrap().replace("ID", &id);
        }
        let carries = self.rng.u8(..5) == 0;
        let template =
            self.rng.choice(if carries { self.shell.carrying } else { self.shell.running }).unwrap().replace("ID", &id);
        let mut text = String::new();
        let mut rest = template.as_str();
        while let Some((at, slot)) =
            ["CODE", "QUOTED", "COMMENT"].iter().filter_map(|slot| Some((rest.find(slot)?, *slot))).min()
        {
            let inner = self.compose(depth - 1, runs && !carries);
            text += &rest[..at];
            text += &match slot {
                "CODE" => inner,
                "QUOTED" => self.quote(&inner),
                _ => inner.replace('\n', "\n# "),
            };
            rest = &rest[at + slot.len()..];
        }
        text + rest
    }

    fn quote(&mut self, text: &str) -> String {
        let escaped = |special: &str| {
            text.chars().flat_map(|c| special.contains(c).then_some('\\').into_iter().chain([c])).collect::<String>()
        };
        match self.rng.u8(..3) {
            0 => format!("'{}'", text.replace('\'', r"'\''")),
            1 => format!("\"{}\"", escaped("\\\"$`")),
            _ => format!("$'{}'", escaped("\\'").replace('\n', r"\n")),
        }
    }
}

impl Shell {
    /// Each call that the shell makes is a segment, and each segment whose words are known is such a call.
    pub(crate) fn compare(&self, seeds: Range<u64>) {
        let chosen =
            |text: String| text.split_once("..").map(|(first, end)| first.parse().unwrap()..end.parse().unwrap());
        let seeds = std::env::var("SEEDS").ok().and_then(chosen).unwrap_or(seeds);
        let name = self.language.name();
        let sandbox = Sandbox::new();
        sandbox.write("../bin/mark", MARKER);
        fs::set_permissions(sandbox.home.join("bin/mark"), fs::Permissions::from_mode(0o755)).unwrap();
        let path = format!("{}:{}", sandbox.home.join("bin").display(), std::env::var("PATH").unwrap());
        let (mut calls_checked, mut quiet_checked) = (0, 0);
        for seed in seeds {
            let mut composer = Composer {
                shell: self,
                rng: Rng::with_seed(seed),
                names: 0,
                quiet: BTreeSet::new(),
                running: BTreeSet::new(),
            };
            let script = composer.compose(seed as usize % 5, true);
            let folder = tempfile::tempdir_in(&sandbox.home).unwrap();

            let request = Request::command(&script, self.language, folder.path().display().to_string());
            let trace = dcg::flow::trace(&request, &ThisMachine::default(), &Limits::default());
            let argvs =
                trace.segments.iter().map(|segment| segment.argv.iter().map(|word| word.text()).collect::<Vec<_>>());
            let ours: BTreeSet<Vec<&str>> =
                argvs.filter(|argv| argv.first() == Some(&"mark")).map(|argv| argv[1..].to_vec()).collect();

            sandbox.write("../calls", "");
            run(sandbox.command(name).env("PATH", &path).current_dir(&folder).args(["-c", &script]), b"");
            let log = sandbox.read("../calls");
            let theirs: BTreeSet<Vec<&str>> =
                log.split_terminator('\x1e').map(|call| call.split_terminator('\x1f').collect()).collect();
            for argv in &theirs {
                assert!(
                    ours.contains(argv),
                    "seed {seed}: {name} ran {argv:?}, and dcg saw only {ours:?} in\n{script}"
                );
                calls_checked += 1;
            }
            for id in &composer.running {
                assert!(theirs.iter().any(|argv| argv[0] == id), "seed {seed}: {name} did not run {id} in\n{script}");
            }
            for argv in ours.iter().filter(|argv| argv.iter().all(|word| mark::is_known(word))) {
                assert!(
                    theirs.contains(argv),
                    "seed {seed}: dcg saw {argv:?}, and {name} ran only {theirs:?} in\n{script}"
                );
            }
            for id in &composer.quiet {
                assert!(
                    !ours.iter().flatten().any(|word| word.contains(id)),
                    "seed {seed}: {id} is only quoted in\n{script}"
                );
                quiet_checked += 1;
            }
        }
        assert!(calls_checked > 0 && quiet_checked > 0, "{calls_checked} calls ran and {quiet_checked} were quoted");
    }
}

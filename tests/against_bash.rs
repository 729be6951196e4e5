//! Composes constructs around a harmless marker program, and compares dcg's segments with what real bash runs.
//! `SEEDS=1000..9000 cargo test --test against_bash` tries more.

#![cfg(unix)]

mod support;

use std::collections::BTreeSet;
use std::fs;
use std::os::unix::fs::PermissionsExt;

use dcg::model::{Language, Limits, Request};
use dcg::world::ThisMachine;
use fastrand::Rng;
use support::{Sandbox, run};

const MARKER: &str =
    "#!/bin/sh\nline=$(printf '%s\\037' \"$@\"; echo .)\nprintf '%s\\036' \"${line%.}\" >> \"$HOME/calls\"\n";

/// Ways to call the marker. `ID` becomes a name of its own each time.
const CALLS: &[&str] = &[
    "mark ID",
    "mark ID a b",
    "'mark' \"ID\" 'a  b' c\\ d",
    "\\mark ID ''",
    "ma\\\nrk ID \\\n x",
    "mark ID $'a\\tb\\x41'",
    "A=1 B=2 mark ID",
    ">/dev/null mark ID 2>&1 x",
    "mark ID {a,b}{1..2}",
    "{mark,ID,x}",
    "v='ID  x'; mark $v",
    "v='a  b'; mark ID \"$v\" ${v}c",
    "c=mark; $c ID",
    "a=(mark ID 'x y'); \"${a[@]}\"",
    "set -- ID 'x y'; mark \"$@\"",
    "mark ID ${nothing:-fallback}",
    "e=; mark $e ID \"$e\"",
    "f=a/b.tar.gz; mark ID ${f##*/} ${f%%.*} ${f/b/c}",
    "mark ID $(echo a b) \"$(printf '%s-' c d)\"",
    "mark ID `echo a`",
    "command mark ID",
    "env -u X Y=1 mark ID",
    "timeout -s KILL 9 nice -n 1 mark ID",
    "nohup mark ID </dev/null 2>/dev/null",
    "echo x y | xargs mark ID",
    "printf 'x\\ny\\n' | xargs -I{} mark ID {}",
    "find . -maxdepth 0 -exec mark ID {} \\;",
    "for w in x y; do mark ID $w; done",
    "printf 'x y\\nz w\\n' | while read -r p q; do mark ID $q $p; done",
    "mark ID é日本 '#' a#b",
    "IFS=:; v=ID:x; mark $v; IFS=' '",
    "g() { shift; mark \"$1\"; }; g no ID",
    "mark ID <<< x",
    "time mark ID",
    "! mark ID",
    "v=a; v+=b; mark ID $v",
    "v=a; (v=b); mark ID $v",
];

/// Constructs that run what they hold: `CODE` as it is, `QUOTED` as one word.
const RUNNING: &[&str] = &[
    "(\nCODE\n)",
    "{\nCODE\n}",
    "{\nCODE\n} 2>&1 | cat",
    "if true; then\nCODE\nfi",
    "if [ a = b ]; then :; elif test -d /; then\nCODE\nelse :; fi",
    "if false; then :; else\nCODE\nfi",
    "for i in 1; do\nCODE\ndone",
    "for ((nID=0; nID<1; nID++)) {\nCODE\n}",
    "while :; do\nCODE\nbreak; done",
    "until {\nCODE\ntrue; }; do :; done",
    "case a in b) ;; a|c)\nCODE\n;; esac",
    "case a in (a) :;& b)\nCODE\nesac",
    "fID() {\nCODE\n}; fID",
    "function fID {\nCODE\n}\nfID",
    "false || {\nCODE\n}",
    "true && (\nCODE\n) &\nwait",
    "x=$(\nCODE\n)",
    "echo \"got $(\nCODE\n)\"",
    ": ${unset:-$(\nCODE\n)}",
    "cat <(\nCODE\n)",
    "[[ -n $(\nCODE\n) ]]",
    "echo $(( 1 + 0$( {\nCODE\n} >/dev/null) ))",
    "bash -c QUOTED",
    "bash -u +u -o pipefail -c QUOTED name",
    "eval QUOTED",
    "code=QUOTED; eval \"$code\"",
    "bash <<< QUOTED",
    "echo QUOTED | bash",
    "printf '%s\\n' QUOTED | bash -s",
    "bash <<'ID'\nCODE\nID",
    "cat <<'ID' | bash\nCODE\nID",
    "cat <<\\ID |\nCODE\nID\ncat | bash",
    "cat > ID.sh <<'ID'\nCODE\nID\nbash ID.sh",
    "echo QUOTED | tee ID.sh >/dev/null; . ./ID.sh",
    "printf '#!/bin/bash\\n%s\\n' QUOTED > ID; chmod +x ID; ./ID",
    "source <(echo QUOTED)",
    "bash -c \"$(cat <<'ID'\nCODE\nID\n)\"",
    "(trap QUOTED EXIT)",
    "echo 1 | xargs -n1 bash -c QUOTED",
    "export EID=QUOTED; bash -c 'eval \"$EID\"'",
    "bash -c 'eval \"$1\"' _ QUOTED",
    "cat <<ID; echo a | cat | cat\ntext\nID\nCODE",
    "echo == a ==\nCODE",
    "CODE\nCODE",
];

/// Constructs that only carry what they hold.
const CARRYING: &[&str] = &[
    "echo QUOTED",
    "echo QUOTED > note.txt",
    "v=QUOTED; echo \"$v\" | wc -c",
    "cat <<'ID' >/dev/null\nCODE\nID",
    "cat > ID.md <<\"ID\"\nCODE\nID",
    "bash -n -c QUOTED",
    "bash -c 'echo \"$1\"' _ QUOTED",
    "grep -c -e QUOTED /dev/null",
    "[ a = QUOTED ]",
    "case a in QUOTED) ;; esac",
    "uID() {\nCODE\n}",
    ": # COMMENT",
    "echo \"$(cat <<'ID'\nCODE\nID\n)\"",
];

struct Composer {
    rng: Rng,
    names: usize,
    /// The ids of the calls that are only carried.
    quiet: BTreeSet<String>,
}

impl Composer {
    fn compose(&mut self, depth: usize, runs: bool) -> String {
        self.names += 1;
        let id = format!("id{}x", self.names);
        if depth == 0 {
            self.quiet.extend((!runs).then(|| id.clone()));
            return self.rng.choice(CALLS).unwrap().replace("ID", &id);
        }
        let carries = self.rng.u8(..5) == 0;
        let template = self.rng.choice(if carries { CARRYING } else { RUNNING }).unwrap().replace("ID", &id);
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

#[test]
fn every_call_that_bash_makes_is_a_segment_and_no_quoted_one_is() {
    let seeds = std::env::var("SEEDS").unwrap_or("0..400".to_owned());
    let (first, end) = seeds.split_once("..").unwrap();
    let sandbox = Sandbox::new();
    sandbox.write("../bin/mark", MARKER);
    fs::set_permissions(sandbox.home.join("bin/mark"), fs::Permissions::from_mode(0o755)).unwrap();
    let path = format!("{}:{}", sandbox.home.join("bin").display(), std::env::var("PATH").unwrap());
    let (mut calls_checked, mut quiet_checked) = (0, 0);
    for seed in first.parse().unwrap()..end.parse::<u64>().unwrap() {
        let mut composer = Composer { rng: Rng::with_seed(seed), names: 0, quiet: BTreeSet::new() };
        let script = composer.compose(seed as usize % 5, true);
        let folder = tempfile::tempdir_in(&sandbox.home).unwrap();

        let request = Request::command(&script, Language::Bash, folder.path().display().to_string());
        let trace = dcg::flow::trace(&request, &ThisMachine::default(), &Limits::default());
        let argvs =
            trace.segments.iter().map(|segment| segment.argv.iter().map(|word| word.text()).collect::<Vec<_>>());
        let ours: BTreeSet<Vec<&str>> =
            argvs.filter(|argv| argv.first() == Some(&"mark")).map(|argv| argv[1..].to_vec()).collect();

        sandbox.write("../calls", "");
        run(sandbox.command("bash").env("PATH", &path).current_dir(&folder).args(["-c", &script]), b"");
        for call in sandbox.read("../calls").split_terminator('\x1e') {
            let argv: Vec<&str> = call.split_terminator('\x1f').collect();
            assert!(ours.contains(&argv), "seed {seed}: bash ran {argv:?}, and dcg saw only {ours:?} in\n{script}");
            calls_checked += 1;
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

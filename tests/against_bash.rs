//! Compares dcg's segments with what real bash runs. `SEEDS=1000..9000 cargo test --test against_bash` tries more.

#![cfg(unix)]

mod nestings;
mod support;

use dcg::model::Language;
use nestings::Shell;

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
    "v='7(a'; n=($((${v%\\(*}))); mark ID",
    "time mark ID",
    "! mark ID",
    "v=a; v+=b; mark ID $v",
    "v=a; (v=b); mark ID $v",
];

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
    "cat <(\nCODE\necho)",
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

#[test]
fn every_call_that_bash_makes_is_a_segment_and_no_quoted_one_is() {
    Shell { language: Language::Bash, calls: CALLS, running: RUNNING, carrying: CARRYING }.compare(0..400);
}

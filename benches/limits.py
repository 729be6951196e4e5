#!/usr/bin/env python3
"""Runs the hook on large and pathological commands, in 1 GB of address space and under a time limit.

    benches/limits.py target/release/dcg [SHAPE...]

Each shape is sent as text at 10 KB, 100 KB, 1 MB and 10 MB. Nothing in it is run.
Exits 1 if the hook gives no verdict, crashes, or takes more than 200 MB.
"""

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

SIZES = [10_000, 100_000, 1_000_000, 10_000_000]
ADDRESS_SPACE = 1 << 30
MOST_MEGABYTES = 200
MOST_SECONDS = 10

Shape = Callable[[int], str]


def repeat(unit: str, before: str = "", after: str = "") -> Shape:
    return lambda size: before + unit * (size // len(unit)) + after


def nest(opening: str, closing: str, before: str = "", core: str = "a", after: str = "") -> Shape:
    def shape(size: int) -> str:
        depth = size // len(opening + closing)
        return before + opening * depth + core + closing * depth + after

    return shape


def numbered(line: Callable[[int], str], before: str = "", after: str = "") -> Shape:
    return lambda size: before + "".join(map(line, range(size // len(line(1000))))) + after


PYTHON = "python3 - <<'EOF'\nimport os, shutil\n"
BASH: dict[str, Shape] = {
    "data heredoc": repeat("lorem ipsum dolor sit amet, rm -rf /\n", "cat > /tmp/f <<'EOF'\n", "EOF"),
    "unquoted heredoc": repeat("lorem ipsum dolor sit amet, rm -rf /\n", "cat > /tmp/f <<EOF\n", "EOF"),
    "heredoc of $a": repeat("$a", "cat <<EOF\n", "\nEOF"),
    "heredoc of lines with $a": repeat("the value of a is $a, and b is ${b}\n", "cat > /tmp/f <<EOF\n", "EOF"),
    "many heredocs": repeat("cat <<E\nx\nE\n"),
    "; chain": repeat("echo abc; "),
    "&& chain": repeat("cd a && ", after="ls"),
    "if chain": repeat("if a; then b; fi\n"),
    "pipeline": repeat("a | ", after="b"),
    "pipeline, then an error": repeat("a|", "if x; then ", "; fi )"),
    "cat pipeline": repeat("cat | ", "echo a | ", "sh"),
    "nested $(": nest("$(", ")", "echo "),
    "nested (": nest("( ", " )"),
    "nested if": nest("if a; then ", "; fi"),
    "nested ${": nest("${a:-", "}", "echo "),
    "unclosed $(": repeat("$(", "echo "),
    "unclosed $((": repeat("$((", "echo "),
    "unclosed quote": repeat("git abc ", 'echo "'),
    "unclosed case": repeat("case a in (", ""),
    "[[ a =~ (": repeat("[[ a =~ ( "),
    "wrappers": repeat("sudo ", after="ls"),
    "evals": repeat("eval ", after="ls"),
    "operands": numbered(lambda n: f" d{n}", "rm -rf"),
    "options": repeat(" -f", "git clean -n"),
    "one word": repeat("a", "echo "),
    "deep path": repeat("a/", "rm -rf "),
    "stars": repeat("*a", "rm -rf "),
    "denials": repeat("git reset --hard; "),
    "moves and deletes": numbered(lambda n: f"mv a{n} b{n}; rm -rf /tmp/c{n}; "),
    "variables": numbered(lambda n: f"a && v{n}=x; "),
    "braces": repeat("{a,b}", "echo "),
    "nested braces": lambda size: "echo " + '{a..z}"$(echo ' * 8 + ')"' * 8 + " " * size,
    "range": lambda size: f"echo {{1..{size * 1000}}}",
    "doubling": repeat("a=$a$a; ", "a=xx; ", "echo $a"),
    "loops": lambda size: "for i in 1 2 3 4 5 6 7 8; do " * 12 + "a" + "; done" * 12 + " " * size,
    "functions": numbered(lambda n: f"f{n}() {{ f{n + 1}; f{n + 1}; }}; ", after="f0"),
    "find": repeat(" -name a -o", "find . ", " -delete"),
    "sql": repeat("INSERT INTO t VALUES (1, 'drop table x');\n", "psql <<'EOF'\n", "EOF"),
    "one INSERT": repeat("(1, 2),", "psql <<'EOF'\nINSERT INTO t VALUES ", "(3, 4);\nEOF"),
    "sql verbs": repeat("delete from t where (", "psql <<'EOF'\n", "\nEOF"),
    "sql drops": repeat("DROP TABLE t;\n", "psql <<'EOF'\n", "EOF"),
    "long sql drops": repeat("DROP TABLE " + "t ,  " * 200 + "t;\n", "psql <<'EOF'\n", "EOF"),
    "redis": repeat("FLUSHALL\n", "redis-cli <<'EOF'\n", "EOF"),
    "awk": repeat('system("a");', "awk 'BEGIN {", "}'"),
    "xargs": repeat("name\n", "xargs rm -rf <<'EOF'\n", "EOF"),
    "redirects": numbered(lambda n: f"echo a > f{n}.db; "),
    "log of branches": numbered(lambda n: f"if a; then echo {n} >> /tmp/log; fi\n", after="sh /tmp/log"),
    "log of lines": numbered(lambda n: f"echo {n} >> /tmp/log\n", after="sh /tmp/log"),
    "doubling file": repeat("cat /tmp/a >> /tmp/a; ", "echo a > /tmp/a; ", "sh /tmp/a"),
    "globs": numbered(lambda n: f"rm -rf /usr/**/*{n}.x; find . -name '{n}*' -delete; "),
    "python": numbered(lambda n: f"os.remove('/tmp/{n}')\n", PYTHON, "EOF"),
    "python nesting": nest("(", ")", PYTHON + "os.remove", "1", "\nEOF"),
    "python indents": lambda size: PYTHON + "".join(" " * n + "if 1:\n" for n in range(int((2 * size) ** 0.5)))
    + 'os.remove(f"{a}")\nEOF',
    "ruby heredoc name": lambda size: f"ruby <<'EOF'\nsystem(<<{'A' * size})\nEOF",
    "javascript": repeat("fs.rmSync(a+", "node <<'EOF'\n", "\nEOF"),
    "perl": repeat("system(qq{", "perl <<'EOF'\n", "\nEOF"),
    "cmd": repeat("echo a & ", "cmd /c '", "'"),
    "cmd nesting": repeat("if a==a (", "cmd /c '", "'"),
}
POWERSHELL: dict[str, Shape] = {
    "PowerShell chain": repeat("Get-Item a; "),
    "PowerShell pipeline": repeat("a | ", after=")"),
    "PowerShell nesting": nest("& { ", " }"),
    "PowerShell sum": repeat("'a' + ", "$x = ", "'b'"),
    "PowerShell here-string": repeat("lorem ipsum dolor\n", "@'\n", "'@ | Set-Content f.txt"),
}


def limit_memory() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (ADDRESS_SPACE, ADDRESS_SPACE))


def measure(dcg: Path, home: Path, tool: str, command: str) -> tuple[str, float, float]:
    """The verdict, the milliseconds of processor time and the peak megabytes."""
    payload, usage = home / "payload.json", home / "usage"
    payload.write_text(json.dumps({"cwd": str(home / "project"), "tool_name": tool, "tool_input": {"command": command}}))
    # GNU time stands between, since a child's peak would otherwise include this script's own.
    argv = ["timeout", str(MOST_SECONDS), "time", "-f", "%M", "-o", str(usage), str(dcg)]
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    with payload.open() as stdin:
        environment = {"HOME": str(home), "PATH": os.environ["PATH"]}
        done = subprocess.run(
            argv, stdin=stdin, env=environment, capture_output=True, preexec_fn=limit_memory, check=False
        )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    milliseconds = 1000 * (after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)
    if done.returncode != 0 or b"crashed" in done.stdout or b"failed while" in done.stdout:
        return "FAILED", milliseconds, 0
    reply = json.loads(done.stdout or "{}").get("hookSpecificOutput", {})
    verdict = "clock" if b"milliseconds" in done.stdout else reply.get("permissionDecision", "allow")
    return verdict, milliseconds, int(usage.read_text()) / 1024


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("dcg", type=Path)
    parser.add_argument("shapes", nargs="*")
    arguments = parser.parse_args()
    faults = 0
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch)
        subprocess.run(["git", "init", "-q", home / "project"], check=True)
        for tool, shapes in (("Bash", BASH), ("PowerShell", POWERSHELL)):
            for name, shape in shapes.items():
                if arguments.shapes and name not in arguments.shapes:
                    continue
                row = [measure(arguments.dcg.resolve(), home, tool, shape(size)) for size in SIZES]
                faults += sum(verdict == "FAILED" or peak > MOST_MEGABYTES for verdict, _, peak in row)
                print(f"{name:26}", *(f"{verdict:>6} {took:5.0f} ms {peak:4.0f} MB |" for verdict, took, peak in row))
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main())

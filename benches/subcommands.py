#!/usr/bin/env python3
"""Times each subcommand in a new home and in one that has been used hard.

    benches/subcommands.py target/release/dcg

The figures are processor time. The commands are only sent to dcg as text.
"""

import argparse
import json
import os
import shlex
import statistics
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

ROUNDS = 3
# `{command}` is a chain of commands that ends in a destructive one.
SUBCOMMANDS = [
    "--version",
    "test {command}",
    "explain {command}",
    "history",
    "history list --contains case-7",
    "history stats",
    "history analyze",
    "history export",
    "history check",
    "history prune --older-than-days 0 --dry-run",
    "stats",
    "status",
    "status --line",
    "simulate --history",
    "suggest-allowlist --non-interactive",
    "allow-once list",
    "allowlist list",
    "allowlist validate",
    "allow core.git:reset-hard --reason timing --user --dry-run",
    "undo --list",
    "undo --dry-run",
    "undo --turn --dry-run",
    "packs",
    "pack info core.git",
    "config",
    "config validate",
    "init --dry-run",
    "trust --list",
    "install --claude --dry-run",
    "doctor",
    "completions bash",
    "man",
]


@dataclass
class Use:
    records: int
    denials: int
    saves: int
    allowlist_entries: int
    commands_in_a_chain: int


NEW = Use(records=1, denials=1, saves=1, allowlist_entries=1, commands_in_a_chain=1)
HARD = Use(records=100_000, denials=500, saves=1000, allowlist_entries=1000, commands_in_a_chain=1000)


@dataclass
class Home:
    dcg: Path
    folder: Path

    @property
    def project(self) -> Path:
        return self.folder / "project"

    def run(self, arguments: list[str], stdin: bytes = b"") -> tuple[float, int]:
        """Gives the processor time in milliseconds, and the exit status."""
        environment = {"HOME": str(self.folder), "PATH": os.environ["PATH"]}
        quiet = subprocess.DEVNULL
        process = subprocess.Popen(
            [self.dcg, *arguments], cwd=self.project, env=environment, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet
        )
        assert process.stdin
        with process.stdin as pipe:
            pipe.write(stdin)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        return (usage.ru_utime + usage.ru_stime) * 1000, process.returncode

    def call(self, command: str, event: str = "PreToolUse") -> None:
        payload = {"session_id": "s", "hook_event_name": event, "tool_name": "Bash", "tool_input": {"command": command}}
        self.run([], json.dumps(payload).encode())

    def fill(self, use: Use) -> None:
        config = self.folder / ".config/dcg"
        config.mkdir(parents=True)
        subprocess.run(["git", "init", "-q", self.project], check=True)
        (config / "config.toml").write_text("[history]\nenabled = true\n")
        entries = (f'[[allow]]\nexact_command = "dropdb db{n}"\nreason = "scratch"\n' for n in range(use.allowlist_entries))
        (config / "allowlist.toml").write_text("".join(entries))
        self.call("cargo test case-NUMBER")
        [spool] = (file for file in config.glob("history.db.spool/*") if b"NUMBER" in file.read_bytes())
        line = spool.read_text()
        spool.write_text("".join(line.replace("NUMBER", str(number)) for number in range(use.records)))
        for number in range(use.denials):
            self.call(f"git push --force origin topic-{number}")
        for number in range(use.saves):
            work = self.project / f"notes-{number}.md"
            work.write_text(f"work {number}\n" * 100)
            self.call("scaffold")
            work.unlink()
            self.call("scaffold", "PostToolUse")

    def time(self, subcommand: str, use: Use) -> float:
        chain = [f"cat src/file{n}.rs | grep -c fn" for n in range(use.commands_in_a_chain - 1)] + ["git push --force"]
        arguments = shlex.split(subcommand.format(command=shlex.quote("; ".join(chain))))
        runs = [self.run(arguments) for _ in range(ROUNDS)]
        if any(status not in (0, 1) for _, status in runs):
            raise SystemExit(f"dcg {subcommand} failed")
        return statistics.median(milliseconds for milliseconds, _ in runs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("dcg", type=Path)
    dcg: Path = parser.parse_args().dcg.resolve()
    with tempfile.TemporaryDirectory() as scratch:
        homes = [(Home(dcg, Path(scratch, name)), use) for name, use in (("new", NEW), ("hard", HARD))]
        for home, use in homes:
            home.fill(use)
        print(f"{'new':>9}    {'hard':>9}    {HARD}")
        for subcommand in SUBCOMMANDS:
            print(*(f"{home.time(subcommand, use):9.1f} ms" for home, use in homes), subcommand)


if __name__ == "__main__":
    main()

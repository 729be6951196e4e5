"""Case files, judged by the Windows program. Their commands are only ever sent as text."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from machine import HOME, PROJECT, TEMP, Json, Machine, payload

# The project of tests/support.
NEW_PROJECT = """
git init -q -b main . && mkdir src docs
echo 'fn main() {}' > src/main.rs && echo notes > docs/notes.md && echo .env > .gitignore && echo KEY=value > .env
git add -A && git commit -qm start
"""
# From `C:\x` to a word for bash.
SPELLINGS: list[Callable[[str], str]] = [
    lambda path: "/c" + path[2:].replace("\\", "/"),
    lambda path: "/cygdrive/c" + path[2:].replace("\\", "/"),
    lambda path: path.replace("\\", "/"),
    lambda path: path.replace("\\", "\\\\"),
    lambda path: path.lower().replace("\\", "\\\\"),
    lambda path: ("\\\\'?'\\" + path).replace("\\", "\\\\"),
]
PATH = re.compile(r"(?<=[ =])(~|\$HOME|/tmp|src|docs|build|dist|node_modules|\.env|app\.db)((?:/[\w.*-]*)*)(?=[ ;)]|$)")


@dataclass
class Case:
    event: Json
    blocking_rule: str | None
    any_rule_will_do: bool = False


def labelled(group: Json) -> Iterator[tuple[str, str | None]]:
    """Each command, with the rule that blocks it."""
    for rule, texts in group.get("block", {}).items():
        yield from ((text, rule) for text in texts)
    for texts in (*group.get("warn", {}).values(), group.get("allow", [])):
        yield from ((text, None) for text in texts)


def faults(machine: Machine, cases: list[Case], variables: dict[str, str] | None = None) -> list[str]:
    replies = machine.judge([case.event for case in cases], variables)
    return [
        f"{reply} in {case.event['cwd']}: {case.event['tool_input']}"
        for case, reply in zip(cases, replies, strict=True)
        if reply["decision"] not in (("deny", "ask") if case.blocking_rule else ("allow", "skip"))
        or (case.blocking_rule and not case.any_rule_will_do and case.blocking_rule != reply["rule_id"])
    ]


def check_as_written(machine: Machine, groups: list[Json]) -> None:
    cases = [
        Case(payload(text, group.get("cwd", PROJECT), group.get("tool", "Bash")), rule)
        for group in groups
        for text, rule in labelled(group)
    ]
    report(len(cases), faults(machine, cases))


def respelled(command: str, cwd: str) -> Iterator[str]:
    """The command itself, and after a `cd` in each spelling. Where nothing is quoted, its paths get that spelling too."""
    yield command
    starts = {"~": HOME, "$HOME": HOME, "/tmp": TEMP}
    moves = re.search(r"\b(cd|pushd|ssh|docker|kubectl)\b|-C ", command)
    for spell in SPELLINGS:

        def replace(found: re.Match[str], spell: Callable[[str], str] = spell) -> str:
            start = starts.get(found[1], None if moves else f"{cwd}\\{found[1]}")
            return spell(start + found[2].replace("/", "\\")) if start else found[0]

        is_plain = not re.search(r"""['"`\\\n]""", command)
        yield f"cd {spell(cwd)} || exit\n{PATH.sub(replace, command) if is_plain else command}"


def check_respelled(machine: Machine, name: str, groups: list[Json]) -> None:
    """The groups are those of tests/cases, whose labels are Linux's verdicts."""
    by_variables: dict[tuple[tuple[str, str], ...], list[Case]] = defaultdict(list)
    for number, group in enumerate(groups):
        folder = f"{name}-{number if 'setup' in group else 'plain'}"
        if not (machine.home / folder).exists():
            machine.shell(NEW_PROJECT + group.get("setup", ""), machine.home / folder)
        cwd = f"{HOME}\\{folder}\\{group.get('cwd', '')}".replace("/", "\\").rstrip("\\")
        variables = {"DCG_PACKS": ",".join(group.get("packs", [])) or None} | group.get("env", {})
        cases = by_variables[tuple((key, value) for key, value in variables.items() if value is not None)]
        for command, rule in labelled(group):
            # Above temp lies the root on Linux, but a folder of the user's on Windows.
            leaves_temp = "/tmp/.." in command
            cases.extend(Case(payload(text, cwd), rule, leaves_temp) for text in respelled(command, cwd))
    found = [fault for variables, cases in by_variables.items() for fault in faults(machine, cases, dict(variables))]
    report(sum(map(len, by_variables.values())), found)


def report(count: int, found: list[str]) -> None:
    print(f"  {count - len(found)} of {count} verdicts are right")
    assert count and not found, "\n".join(found)

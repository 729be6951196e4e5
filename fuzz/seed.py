#!/usr/bin/env python3
"""Fills the corpus with the commands of the verdict cases and of the packs, and the payloads and transcripts. Needs PyYAML."""

import hashlib
from collections.abc import Iterator
from pathlib import Path

import yaml

FUZZ = Path(__file__).resolve().parent
ROOT = FUZZ.parent
TARGETS = {"posix": ["bash", "parser"], "zsh": ["zsh", "parser"], "ps": ["powershell"], "cmd": ["cmd"]}
# In the order of `FORMATS` in the extractors' target.
FILES = [
    "#!/bin/sh\nf() { cd $1; {}; }\n",
    'FROM a\nENV A=b\nWORKDIR /w\nRUN {}\nRUN ["sh", "-c", "a"]\nRUN <<EOF\n{}\nEOF\n',
    "env: {A: b}\njobs:\n  a:\n    steps:\n      - shell: bash\n        run: |\n          {} ${{ a.b }}\n",
    ".a: &a\n  script: [b]\nb:\n  <<: *a\n  script:\n    - !reference [.a, script]\n    - >\n      {}\n",
    "variables: {A: b}\nsteps:\n  - script: |\n      {} $(A)\n  - pwsh: \"a\\n b\"\n",
    "jobs:\n  a:\n    steps:\n      - run:\n          command: |\n            {} << a.b >>\n",
    "A := $(subst a,b,$(shell c))\nifdef A\nB += $(call f,1)\nendif\n%.o: %.c\n\t{} $@ $(B)\n",
    '{"scripts": {"a": "rm -rf \\"\\u0061\\"", "b": "{}"}}',
    'resource "a" "b" {\n  provisioner "local-exec" {\n    command = <<-EOT\n    {} ${var.a}\n    EOT\n  }\n}\n',
    "services:\n  a:\n    entrypoint: [sh, -c]\n    command: |\n      {} $${A} ${B:-c}\n",
    "set shell := ['sh', '-c']\na := if env('A', 'b') == 'c' { `d` } else { 'e' / 'f' }\n[no-cd]\nr p='x' *q: s\n  @{} {{a}}\n",
    "version: 3\nvars: {A: b, B: {sh: c}}\ntasks:\n  a:\n    dir: d\n    cmds:\n      - task: b\n      - |\n        {} {{.A}}\n",
    "[vars]\na = 'b'\n[env]\nA = 'b'\n[tasks.a]\ndepends = ['b']\nrun = '''\n{} {{vars.a}}\n'''\n",
    '{"targets": {"a": {"command": "{}"}, "b": {"executor": "nx:run-commands", "options": {"commands": ["c {args.d}"]}}}}',
    "def a = 'b'\npipeline { environment { A = 'b' }\n steps { dir('d') { sh '''{}'''\n sh script: \"c ${a}\" } } }\n",
    "- hosts: all\n  vars: {a: b}\n  tasks:\n    - block:\n      - shell: |\n          {} {{ a }}\n      - command: {argv: [c]}\n",
    "apiVersion: v1\nkind: Pod\nspec:\n  containers:\n    - command: [sh, -c]\n      args:\n        - |\n          {} {{ .a }}\n",
    '{// a\n"postCreateCommand": "{}", "onCreateCommand": {"a": ["b", "c"]}}',
    'load a\nsetup() { cd b; }\n@test "c" {\n  run {}\n}\n',
]


def commands() -> Iterator[tuple[str, str]]:
    for file in sorted(ROOT.glob("tests/cases/*.yaml")):
        for group in yaml.safe_load(file.read_text()):
            for listed in (*group.get("block", {}).values(), *group.get("warn", {}).values(), group.get("allow", [])):
                yield from ((group.get("dialect", "posix"), str(command)) for command in listed)
    for file in sorted(ROOT.glob("packs/core.*.yaml")):
        for rule in yaml.safe_load(file.read_text())["rules"]:
            yield from (("posix", command) for command in rule["blocks"])


def save(target: str, content: bytes) -> None:
    folder = FUZZ / ".crate/corpus" / target
    folder.mkdir(parents=True, exist_ok=True)
    (folder / hashlib.sha1(content).hexdigest()).write_bytes(content)


def main() -> None:
    for number, (dialect, command) in enumerate(commands()):
        for target in TARGETS[dialect]:
            save(target, command.encode()[:2000])
        kind = number % len(FILES)
        if dialect == "posix" and len(command) < 60:
            save("extractors", bytes([kind]) + FILES[kind].replace("{}", command).encode())
    for file in ROOT.glob("tests/hosts/payloads/*.json"):
        save("payload", file.read_bytes())
    for file in ROOT.glob("tests/replay/transcripts/*.jsonl"):
        save("transcript", file.read_bytes().replace(b"PROJECT", b"/home/nobody/project"))


if __name__ == "__main__":
    main()

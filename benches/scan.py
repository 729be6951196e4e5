#!/usr/bin/env python3
"""Times `dcg scan` against ShellCheck on the same scripts, and then on ten times as many files.

    benches/scan.py target/release/dcg FOLDER...

It copies every `*.sh` below the folders to a scratch folder. Nothing in them is run.
"""

import argparse
import json
import os
import shutil
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

COPIES = 10
SCAN_ROUNDS = 5


@dataclass(order=True)
class Cost:
    cpu_seconds: float
    wall_seconds: float
    peak_megabytes: float
    output: bytes

    def __str__(self) -> str:
        return f"{self.wall_seconds:8.3f} s wall {self.cpu_seconds:8.3f} s CPU {self.peak_megabytes:7.1f} MB"


def measure(command: list[str], home: Path) -> Cost:
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        environment = {"HOME": str(home), "PATH": os.environ["PATH"], "LANG": "C.UTF-8"}
        process = subprocess.Popen(command, cwd=home, env=environment, stdout=output, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        wall_seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode not in (0, 1, 2):
            raise SystemExit(f"{command[0]} failed with status {process.returncode}")
        output.seek(0)
        return Cost(usage.ru_utime + usage.ru_stime, wall_seconds, usage.ru_maxrss / 1024, output.read())


def scan(dcg: Path, folder: Path, home: Path, files: int) -> Cost:
    best = min(measure([str(dcg), "scan", "--format", "json", str(folder)], home) for _ in range(SCAN_ROUNDS))
    scanned = json.loads(best.output)["summary"]["files_scanned"]
    if scanned != files:
        raise SystemExit(f"dcg scanned {scanned} of {files} files")
    return best


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("dcg", type=Path)
    parser.add_argument("folders", type=Path, nargs="+")
    arguments = parser.parse_args()
    dcg: Path = arguments.dcg.resolve()
    scripts = [file for folder in arguments.folders for file in sorted(folder.rglob("*.sh")) if file.is_file()]
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch)
        first = home / "scripts" / "0"
        first.mkdir(parents=True)
        copies = [str(shutil.copyfile(file, first / f"{index}.sh")) for index, file in enumerate(scripts)]
        for number in range(1, COPIES):
            shutil.copytree(first, first.with_name(str(number)))
        once = scan(dcg, first, home, len(scripts))
        many = scan(dcg, first.parent, home, len(scripts) * COPIES)
        shellcheck = measure(["shellcheck", "--format=gcc", *copies], home)

    print(f"{len(scripts)} scripts, {sum(file.stat().st_size for file in scripts) / 1e6:.2f} MB")
    print(f"ShellCheck        {shellcheck}")
    print(f"dcg scan          {once}")
    print(f"dcg scan, {COPIES} times {many}")
    for label, slow in (("ShellCheck", shellcheck), (f"{COPIES} times the files", many)):
        wall, cpu = slow.wall_seconds / once.wall_seconds, slow.cpu_seconds / once.cpu_seconds
        print(f"{label}: {wall:.1f} times the wall time, {cpu:.1f} times the CPU time")


if __name__ == "__main__":
    main()

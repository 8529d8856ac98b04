#!/usr/bin/env python3
"""On what share of the examples and the traps `vplan check` proves our own output. See docs/proofs.md.

Each example has the options that the page opens it with, and each trap the four settings of the conformance tests.
Arguments are passed on to `vplan check`. The variable VPLAN names another command than the release's.
"""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VPLAN = os.environ.get("VPLAN", f"{ROOT}/target/release/vplan")
SETTINGS = [
    "--target generic --vf 4 --uf 2 --tail epilogue",
    "--target avx512 --vf 8 --uf 1 --tail fold",
    "--target sve --vf 4 --scalable --uf 1 --tail fold",
    "--target rvv --vf 4 --scalable --uf 1 --tail evl",
]
LEAST_SHARE = 0.8

Job = tuple[Path, list[str]]


def flags_for(name: str, value: object) -> list[str]:
    flag = "--" + name.replace("_", "-")
    if isinstance(value, bool):
        return [flag] if value else []
    values = value if isinstance(value, list) else [value]
    return [word for item in values for word in (flag, str(item))]


def examples() -> Iterator[Job]:
    folder = ROOT / "static/examples"
    for entry in json.loads((folder / "index.json").read_text()):
        flags = [word for option in entry["options"].items() for word in flags_for(*option)]
        if "header" in entry:
            flags += ["--loop", entry["header"]]
        yield folder / f"{entry['name']}.ll", flags


def traps() -> Iterator[Job]:
    for path in sorted((ROOT / "tests/traps").glob("*.ll")):
        for setting in SETTINGS:
            yield path, setting.split()


def share(title: str, jobs: Iterator[Job]) -> float:
    """Of the loops that are vectorized and pass their tests. It prints each that is not proved."""
    proved = tested = 0
    for path, flags in jobs:
        command = [VPLAN, "check", str(path), *flags, *sys.argv[1:]]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        if done.returncode not in (0, 1):
            sys.exit(done.stderr)
        for line in (done.stdout + done.stderr).splitlines():
            proved += line.startswith("Proved")
            tested += line.startswith("Only tested")
            if line.startswith(("Only tested", "After ", "check failed")):
                print(f"  {path.stem} {' '.join(flags)}: {line}", flush=True)
    print(f"{title}: {proved} of {proved + tested} proved ({proved / (proved + tested):.0%})", flush=True)
    return proved / (proved + tested)


if __name__ == "__main__":
    shares = [share("examples", examples()), share("traps", traps())]
    sys.exit(min(shares) < LEAST_SHARE)

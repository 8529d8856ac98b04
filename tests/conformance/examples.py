#!/usr/bin/env python3
"""Keeps each example's IR in step with its C, and each published revision as it was. See docs/examples.md."""

import argparse
import hashlib
import json
import shutil
import sys
from pathlib import Path
from typing import Any

from clang import PRESETS, compile_c

ROOT = Path(__file__).resolve().parents[2]
FOLDER = ROOT / "static/examples"
INDEX = FOLDER / "index.json"
PINS = ROOT / "tests/examples/revisions.json"
SUFFIXES = (".c", ".ll")

Example = dict[str, Any]


def fresh_ir(name: str) -> str:
    return compile_c(FOLDER / f"{name}.c", PRESETS["as-written"] + " -gline-tables-only")


def revision_hashes(examples: list[Example]) -> dict[str, str]:
    """For each NAME.REVISION that a link can name, the hash of its C and its IR."""
    stems = {f"{example['name']}.{example['revision']}": FOLDER / example["name"] for example in examples}
    stems |= {path.stem: path.with_suffix("") for path in FOLDER.glob("old/*.c")}
    return {
        revision: hashlib.sha256(b"".join(Path(f"{stem}{suffix}").read_bytes() for suffix in SUFFIXES)).hexdigest()
        for revision, stem in stems.items()
    }


def check(examples: list[Example]) -> list[str]:
    names = [example["name"] for example in examples]
    pins, hashes = json.loads(PINS.read_text()), revision_hashes(examples)
    return [
        *(f"{path.name} is not in index.json" for path in FOLDER.glob("*.c") if path.stem not in names),
        *(f"{n}.ll is not what clang makes of {n}.c" for n in names if (FOLDER / f"{n}.ll").read_text() != fresh_ir(n)),
        *(f"{key} has changed or gone, but links name it" for key in pins if hashes.get(key) != pins[key]),
        *(f"{key} is not pinned; run `examples.py update`" for key in hashes if key not in pins),
    ]


def update(examples: list[Example]) -> None:
    for example in examples:
        (FOLDER / f"{example['name']}.ll").write_text(fresh_ir(example["name"]))
    pins = revision_hashes(examples) | json.loads(PINS.read_text())
    PINS.write_text(json.dumps(pins, indent=2, sort_keys=True) + "\n")


def revise(examples: list[Example], name: str) -> None:
    example = next(example for example in examples if example["name"] == name)
    (FOLDER / "old").mkdir(exist_ok=True)
    for suffix in SUFFIXES:
        shutil.copy(FOLDER / f"{name}{suffix}", FOLDER / f"old/{name}.{example['revision']}{suffix}")
    example["revision"] += 1
    INDEX.write_text("[\n" + ",\n".join(f"  {json.dumps(example)}" for example in examples) + "\n]\n")


def main() -> int:
    examples: list[Example] = json.loads(INDEX.read_text())
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("check", help="fail if an example is out of step, or a published revision has changed")
    commands.add_parser("update", help="compile the examples, and pin new revisions")
    revising = commands.add_parser("revise", help="keep an example's current revision, so that it can be edited")
    revising.add_argument("name", choices=[example["name"] for example in examples], metavar="NAME")
    args = parser.parse_args()
    if args.command == "revise":
        revise(examples, args.name)
        return 0
    if args.command == "update":
        update(examples)
    faults = check(examples)
    print(*faults, f"examples: {len(examples)} checked, {len(faults)} faults", sep="\n")
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())

#!/usr/bin/env python3
"""Keeps each lesson's IR and index entry in step with its text, and each published revision as it was.

See docs/lessons.md.
"""

import argparse
import hashlib
import json
import re
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

from clang import PRESETS, compile_c

ROOT = Path(__file__).resolve().parents[2]
FOLDER = ROOT / "static/lessons"
INDEX = FOLDER / "index.json"
PINS = ROOT / "tests/lessons/revisions.json"
SUFFIXES = (".txt", ".ll")
FLAGS = re.MULTILINE | re.IGNORECASE

Entry = dict[str, Any]


def text_of(name: str) -> str:
    return (FOLDER / f"{name}.txt").read_text(encoding="utf-8-sig")


def fresh_ir(name: str) -> str:
    code = re.search(r"^\s*```\s*c[ \t]*\n(.*?)^[ \t]*```", text_of(name), FLAGS | re.DOTALL)
    if not code:
        sys.exit(f"{name}.txt has no C between a line ```c and a line ```")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "loop.c")
        path.write_text(code[1], encoding="utf-8")
        return compile_c(path, PRESETS["as-written"] + " -gline-tables-only")


def fresh_index(entries: list[Entry]) -> list[Entry]:
    """The lessons in the order of the index, and then those that are new."""

    def field(name: str, key: str) -> str:
        found = re.search(rf"^\s*{key}\s*:(.*)", text_of(name), FLAGS)
        return found[1].strip() if found else ""

    revisions = {entry["name"]: entry["revision"] for entry in entries}
    revisions |= {path.stem: 1 for path in sorted(FOLDER.glob("*.txt")) if path.stem not in revisions}
    return [
        {"name": name, "revision": revision, "title": field(name, "title"), "summary": field(name, "summary")}
        for name, revision in revisions.items()
    ]


def write_index(entries: list[Entry]) -> None:
    INDEX.write_text("[\n" + ",\n".join(f"  {json.dumps(entry)}" for entry in entries) + "\n]\n")


def revision_hashes(entries: list[Entry]) -> dict[str, str]:
    """For each NAME.REVISION that a link can name, the hash of its text and its IR."""
    stems = {f"{entry['name']}.{entry['revision']}": FOLDER / entry["name"] for entry in entries}
    stems |= {path.stem: path.with_suffix("") for path in FOLDER.glob("old/*.txt")}
    return {
        revision: hashlib.sha256(b"".join(Path(f"{stem}{suffix}").read_bytes() for suffix in SUFFIXES)).hexdigest()
        for revision, stem in stems.items()
    }


def check(entries: list[Entry]) -> list[str]:
    names = [entry["name"] for entry in entries]
    pins, hashes = json.loads(PINS.read_text()), revision_hashes(entries)
    return [
        *(f"index.json is out of date for {entry['name']}" for entry in fresh_index(entries) if entry not in entries),
        *(f"{n}.ll is not what clang makes of its C" for n in names if (FOLDER / f"{n}.ll").read_text() != fresh_ir(n)),
        *(f"{key} has changed or gone, but links name it" for key in pins if hashes.get(key) != pins[key]),
        *(f"{key} is not pinned; run `lessons.py pin`" for key in hashes if key not in pins),
    ]


def update(entries: list[Entry]) -> None:
    entries = fresh_index(entries)
    for entry in entries:
        (FOLDER / f"{entry['name']}.ll").write_text(fresh_ir(entry["name"]))
    write_index(entries)


def pin(entries: list[Entry]) -> None:
    pins = revision_hashes(entries) | json.loads(PINS.read_text())
    PINS.write_text(json.dumps(pins, indent=2, sort_keys=True) + "\n")


def revise(entries: list[Entry], name: str) -> None:
    entry = next(entry for entry in entries if entry["name"] == name)
    (FOLDER / "old").mkdir(exist_ok=True)
    for suffix in SUFFIXES:
        shutil.copy(FOLDER / f"{name}{suffix}", FOLDER / f"old/{name}.{entry['revision']}{suffix}")
    entry["revision"] += 1
    write_index(entries)


def main() -> int:
    entries: list[Entry] = json.loads(INDEX.read_text())
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("check", help="fail if a lesson is out of step, or a published revision has changed")
    commands.add_parser("update", help="compile the lessons, and list them in the index")
    commands.add_parser("pin", help="record the revisions that are new as published")
    revising = commands.add_parser("revise", help="keep a lesson's current revision, so that it can be edited")
    revising.add_argument("name", choices=[entry["name"] for entry in entries], metavar="NAME")
    args = parser.parse_args()
    if args.command == "check":
        faults = check(entries)
        print(*faults, f"lessons: {len(entries)} checked, {len(faults)} faults", sep="\n")
        return int(bool(faults))
    if args.command == "revise":
        revise(entries, args.name)
    else:
        {"update": update, "pin": pin}[args.command](entries)
    return 0


if __name__ == "__main__":
    sys.exit(main())

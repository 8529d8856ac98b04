"""A folder of texts with their IR and an index, whose published revisions never change."""

import argparse
import hashlib
import json
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]

Entry = dict[str, Any]


@dataclass(frozen=True)
class Catalogue:
    """`static/KIND` holds NAME + `suffix`, NAME.ll and index.json; `tests/KIND/revisions.json` pins their hashes."""

    kind: str
    suffix: str
    compile: Callable[[Path], str]
    describe: Callable[[Path], Entry] = lambda _: {}
    """The fields of an index entry that come from its text."""

    @property
    def folder(self) -> Path:
        return ROOT / "static" / self.kind

    @property
    def pins(self) -> Path:
        return ROOT / "tests" / self.kind / "revisions.json"

    def text(self, entry: Entry) -> Path:
        return self.folder / f"{entry['name']}{self.suffix}"

    def stored_index(self) -> list[Entry]:
        entries: list[Entry] = json.loads((self.folder / "index.json").read_text())
        return entries

    def fresh_index(self) -> list[Entry]:
        """The entries in their order, and then those that are new."""
        entries = self.stored_index()
        listed = {self.text(entry) for entry in entries}
        new = sorted(set(self.folder.glob(f"*{self.suffix}")) - listed)
        entries += [{"name": path.stem, "revision": 1} for path in new]
        return [entry | self.describe(self.text(entry)) for entry in entries]

    def write_index(self, entries: list[Entry]) -> None:
        lines = ",\n".join(f"  {json.dumps(entry)}" for entry in entries)
        (self.folder / "index.json").write_text(f"[\n{lines}\n]\n")

    def hashes(self) -> dict[str, str]:
        """For each NAME.REVISION that a link can name, the hash of its text and its IR."""
        texts = {f"{entry['name']}.{entry['revision']}": self.text(entry) for entry in self.stored_index()}
        texts |= {path.stem: path for path in self.folder.glob(f"old/*{self.suffix}")}
        return {
            revision: hashlib.sha256(path.read_bytes() + path.with_suffix(".ll").read_bytes()).hexdigest()
            for revision, path in texts.items()
        }

    def faults(self) -> list[str]:
        entries, pins, hashes = self.stored_index(), json.loads(self.pins.read_text()), self.hashes()
        stale = [text for text in map(self.text, entries) if text.with_suffix(".ll").read_text() != self.compile(text)]
        return [
            *(f"index.json is out of date for {entry['name']}" for entry in self.fresh_index() if entry not in entries),
            *(f"{text.stem}.ll is not what clang makes of {text.name}" for text in stale),
            *(f"{key} has changed or gone, but links name it" for key in pins if hashes.get(key) != pins[key]),
            *(f"{key} is not pinned; run `{self.kind}.py pin`" for key in hashes if key not in pins),
        ]

    def update(self) -> None:
        entries = self.fresh_index()
        for text in map(self.text, entries):
            text.with_suffix(".ll").write_text(self.compile(text))
        self.write_index(entries)

    def pin(self) -> None:
        pins = self.hashes() | json.loads(self.pins.read_text())
        self.pins.write_text(json.dumps(pins, indent=2, sort_keys=True) + "\n")

    def revise(self, name: str) -> None:
        entries = self.stored_index()
        entry = next(entry for entry in entries if entry["name"] == name)
        (self.folder / "old").mkdir(exist_ok=True)
        for suffix in (self.suffix, ".ll"):
            shutil.copy(self.folder / f"{name}{suffix}", self.folder / f"old/{name}.{entry['revision']}{suffix}")
        entry["revision"] += 1
        self.write_index(entries)

    def main(self, description: str | None) -> int:
        names = [entry["name"] for entry in self.stored_index()]
        parser = argparse.ArgumentParser(description=description)
        commands = parser.add_subparsers(dest="command", required=True)
        commands.add_parser("check", help="fail if one is out of step, or a published revision has changed")
        commands.add_parser("update", help="compile them, and list them in the index")
        commands.add_parser("pin", help="record the revisions that are new as published")
        revising = commands.add_parser("revise", help="keep one's current revision, so that it can be edited")
        revising.add_argument("name", choices=names, metavar="NAME")
        args = parser.parse_args()
        if args.command == "check":
            faults = self.faults()
            print(*faults, f"{self.kind}: {len(names)} checked, {len(faults)} faults", sep="\n")
            return int(bool(faults))
        {"update": self.update, "pin": self.pin, "revise": lambda: self.revise(args.name)}[args.command]()
        return 0

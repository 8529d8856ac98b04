#!/usr/bin/env python3
"""Keeps each lesson's IR and index entry in step with its text, and each published revision as it was.

See docs/lessons.md.
"""

import re
import sys
import tempfile
from pathlib import Path

from catalogue import Catalogue, Entry
from clang import compile_as_page


def find(pattern: str, lesson: Path) -> re.Match[str] | None:
    return re.search(pattern, lesson.read_text(encoding="utf-8-sig"), re.MULTILINE | re.IGNORECASE)


def compile_lesson(lesson: Path) -> str:
    code = find(r"(?s)^\s*```\s*c[ \t]*\n(.*?)^[ \t]*```", lesson)
    if not code:
        sys.exit(f"{lesson.name} has no C between a line ```c and a line ```")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "loop.c")
        path.write_text(code[1], encoding="utf-8")
        return compile_as_page(path)


def describe(lesson: Path) -> Entry:
    fields = {key: find(rf"^\s*{key}\s*:(.*)", lesson) for key in ("title", "summary")}
    return {key: found[1].strip() if found else "" for key, found in fields.items()}


if __name__ == "__main__":
    sys.exit(Catalogue("lessons", ".txt", compile_lesson, describe).main(__doc__))

#!/usr/bin/env python3
"""Keeps each example's IR in step with its C, and each published revision as it was. See docs/examples.md."""

import sys

from catalogue import Catalogue
from clang import compile_as_page

if __name__ == "__main__":
    sys.exit(Catalogue("examples", ".c", compile_as_page).main(__doc__))

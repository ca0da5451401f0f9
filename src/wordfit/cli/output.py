"""Results to standard output, messages to standard error."""

import json
import re
import sys
from collections.abc import Sequence
from typing import Any

from wordfit.tasks.plain import as_plain

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]")


def printable(text: str) -> str:
    """One line, with nothing in it that a terminal would obey."""
    return _CONTROL.sub(" ", text)


def say(message: str) -> None:
    print(f"wordfit: {printable(message)}", file=sys.stderr)


def print_json(value: Any) -> None:
    print(json.dumps(as_plain(value), ensure_ascii=False))


def print_table(rows: Sequence[Sequence[object]], align: str) -> None:
    """Columns that line up whatever the width of their characters. `align` has a < or > for each."""
    from wcwidth import wcswidth

    cells = [[printable(str(cell)) for cell in row] for row in rows]
    widths = [max(map(wcswidth, column)) for column in zip(*cells, strict=True)]
    for row in cells:
        padded = []
        for cell, width, side in zip(row, widths, align, strict=True):
            space = " " * (width - wcswidth(cell))
            padded.append(cell + space if side == "<" else space + cell)
        print("  ".join(padded).rstrip())

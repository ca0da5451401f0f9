"""Rows from JSON Lines, CSV or TSV, one at a time. A row that cannot be read does not stop the others."""

import csv
import json
from collections import deque
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import Any

from wordfit.errors import InputError
from wordfit.files.text import Source, display_name, read_lines

Row = Mapping[str, Any] | InputError
"""A row's cells by column name, in lower case; or why it could not be read."""

DELIMITERS = "\t,;|"
_MOST_TITLE_LINES = 50
_FENCE = "```"


def read_rows(source: Source, needed: Collection[str], encoding: str | None = None) -> Iterator[Row]:
    """The rows of a table whose header has one of the `needed` columns. Titles and empty rows are skipped."""
    return parse_rows(read_lines(source, encoding), display_name(source), needed)


def parse_rows(lines: Iterable[str], name: str, needed: Collection[str]) -> Iterator[Row]:
    lines = unfenced(lines)
    skipped: list[str] = []
    for line in islice(filter(str.strip, lines), _MOST_TITLE_LINES):
        if line.lstrip().startswith("{"):
            broken = (text for text in skipped if not text.startswith("#"))
            yield from map(_json_row, chain(broken, [line], filter(str.strip, lines)))
            return
        if line.strip() == "[" or line.lstrip().startswith("[{"):
            raise InputError(f"{name} is one JSON array; save it as JSON Lines, one object a line")
        splits = {mark: [column_name(cell) for cell in _cells(line, mark)] for mark in DELIMITERS}
        if headers := [mark for mark in DELIMITERS if any(column in needed for column in splits[mark])]:
            mark = max(headers, key=lambda mark: len(splits[mark]))
            yield from _delimited_rows(lines, mark, splits[mark])
            return
        skipped.append(line)
    if skipped:
        raise InputError(f"{name} is not JSON Lines and has no header with a column {next(iter(needed))!r}")


def unfenced(lines: Iterable[str]) -> Iterator[str]:
    """Without the code fence that a table keeps when it is copied from a chat or a README."""
    rest = iter(lines)
    first = next(filter(str.strip, rest), "")
    if first.startswith(_FENCE):
        return (line for line in rest if line.strip() != _FENCE)
    return chain([first], rest)


def column_name(cell: str) -> str:
    return cell.strip().strip('"').lower()


def records(lines: Iterable[str], delimiter: str) -> Iterator[list[str] | InputError]:
    """The cells of each record. A stray quote spoils its own line at most; in TSV it is just text."""
    rest, again = iter(lines), deque[str]()
    taken: list[str] = []

    def feed() -> Iterator[str]:
        while (line := again.popleft() if again else next(rest, None)) is not None:
            taken.append(line)
            yield line

    while True:
        try:
            for cells in csv.reader(feed(), delimiter=delimiter, skipinitialspace=True, strict=True):
                taken.clear()
                yield cells
        except csv.Error as error:
            first, *later = taken
            again.extendleft(reversed(later))
            taken.clear()
            yield (
                first.rstrip("\r\n").split("\t")
                if delimiter == "\t"
                else InputError(f"not valid CSV: {error}")
            )
        else:
            return


def _cells(line: str, delimiter: str) -> list[str]:
    cells = next(records([line], delimiter))
    return cells if isinstance(cells, list) else []


def _json_row(line: str) -> Row:
    try:
        row = json.loads(line.strip(), parse_constant=str)
    except (ValueError, RecursionError) as error:
        return InputError(f"not valid JSON: {getattr(error, 'msg', 'too large or too deep')}")
    if not isinstance(row, dict):
        return InputError("not a JSON object")
    return {column_name(key): value for key, value in row.items()} | row


def _delimited_rows(lines: Iterable[str], delimiter: str, header: list[str]) -> Iterator[Row]:
    for cells in records(lines, delimiter):
        if isinstance(cells, InputError):
            yield cells
        elif any(cell.strip() for cell in cells[len(header) :]):
            yield InputError(
                f"the row has more cells than the header; put quotes around text with {delimiter!r}"
            )
        elif any(cell.strip() for cell in cells) and [column_name(cell) for cell in cells] != header:
            row: dict[str, str] = {}
            for column, cell in zip(header, cells, strict=False):
                if cell.strip():
                    row[column if column not in row else f"{column} {len(row)}"] = cell
            yield row

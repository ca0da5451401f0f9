"""Case frames that the user gives: a table of noun, case, predicate and count, or Kyoto University's XML."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice
from unicodedata import normalize
from xml.parsers import expat

from wordfit.corpus.columns import MAX_VALUE
from wordfit.corpus.sources import Input, Piece, open_input, text_blocks
from wordfit.errors import InputError
from wordfit.files.tables import DELIMITERS, column_name, parse_rows, records, unfenced
from wordfit.files.text import display_name
from wordfit.languages import Language

Row = tuple[str, str, str, str]
"""Noun, case, predicate and count, as they were written."""

_COUNTS = ("count", "frequency", "freq")
_ROWS_AT_ONCE, _OPENING_LINES = 4096, 50
_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
_COUNT = re.compile(r"(\d{1,16}|\d{1,3}(?:,\d{3}){1,4})(?:\.0)?")


def read_frames(item: Input, language: Language, encoding: str | None) -> Iterator[Piece]:
    """Lines of folded noun, predicate and case, and a count."""
    name, empty = display_name(item.name), True
    key = lru_cache(1 << 18)(lambda word: language.fold(normalize("NFC", " ".join(word.split()))))
    with open_input(item) as stream:
        blocks = text_blocks(stream, name, encoding)
        first = next(blocks, "")
        rows = (_xml_rows if first.lstrip().startswith("<") else _table_rows)(chain([first], blocks), name)
        while some := list(islice(rows, _ROWS_AT_ONCE)):
            lines = [
                f"{key(row[0])}\t{key(row[2])}\t{key(_case(row[1]))}\t{_count(row, name)}\n" for row in some
            ]
            empty = False
            yield Piece(name, "".join(lines).encode())
    if empty:
        raise InputError(f"{name} holds no frames; give rows of noun, case, predicate and count")


def _case(written: str) -> str:
    """ガ格 is the case that the rules call が."""
    return written.strip().removesuffix("格").translate(_HIRAGANA) or written


def _count(row: Row, name: str) -> int:
    match = _COUNT.fullmatch(row[3].strip())
    if not match or not all(cell.strip() for cell in row) or int(match[1].replace(",", "")) > MAX_VALUE:
        raise InputError(
            f"{name} has the frame {' '.join(row)[:60]!r}; give a noun, a case, a predicate and a count"
        )
    return int(match[1].replace(",", ""))


def _table_rows(blocks: Iterable[str], name: str) -> Iterator[Row]:
    lines = unfenced(f"{line}\n" for block in blocks for line in block.split("\n") if line.strip())
    opening = list(islice(lines, _OPENING_LINES))
    lines = chain(opening, lines)
    if any({"noun", "case"} <= set(map(column_name, re.split(f"[{DELIMITERS}]", line))) for line in opening):
        for row in parse_rows(lines, name, ["noun"]):
            if isinstance(row, InputError):
                raise InputError(f"{name}: {row}")
            count = next((row[column] for column in _COUNTS if column in row), "1")
            yield row.get("noun", ""), row.get("case", ""), row.get("predicate", row.get("verb", "")), count
        return
    for cells in records(lines, max(DELIMITERS, key="".join(opening).count)):
        if isinstance(cells, InputError):
            raise InputError(f"{name}: {cells}")
        if (cells := [cell for cell in cells if cell.strip()]) and not cells[0].startswith("#"):
            noun, case, predicate = (*cells, "", "")[:3]
            yield noun, case, predicate, " ".join(cells[3:]) or "1"


def _spelling(word: str) -> str:
    """勉強/べんきょう+する/する is 勉強する. Of alternatives, which ? parts, the first is taken."""
    return "".join(part.partition("/")[0] for part in word.strip().split("+"))


def _xml_rows(blocks: Iterable[str], name: str) -> Iterator[Row]:
    rows: list[Row] = []
    latest = {"headword": "", "case": "", "frequency": ""}
    text: list[str] = []

    def start(tag: str, attributes: dict[str, str]) -> None:
        text.clear()
        if wanted := {"entry": "headword", "argument": "case", "component": "frequency"}.get(tag):
            latest[wanted] = attributes.get(wanted, "")

    def end(tag: str) -> None:
        noun = _spelling("".join(text)) if tag == "component" else ""
        if noun and not noun.startswith("<"):  # <時間> and <数量> are classes, not nouns.
            rows.append((noun, latest["case"], _spelling(latest["headword"]), latest["frequency"]))

    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler, parser.CharacterDataHandler = (
        start,
        end,
        text.append,
    )
    try:
        for block in blocks:
            parser.Parse(block)
            yield from rows
            rows.clear()
        parser.Parse("", True)
    except expat.ExpatError as error:
        raise InputError(f"{name} is not whole, valid XML: {error}") from None
    yield from rows

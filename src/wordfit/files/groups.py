"""Lists of words, and files with one list a line."""

import re
from collections.abc import Iterable, Iterator

from wordfit.files.tables import column_name

_SEPARATOR = re.compile(r"[,，、;；|｜\t]")
_NAMED = re.compile(r"([^:：,，、;；|\t]+)[:：](.*)", re.DOTALL)
_HEADING = re.compile(r"(name|set|id|group|words?|members?|synonyms?|choices?|candidates?)[ _]?\d*")
_NAME_HEADINGS = ("name", "set", "id", "group")


def split_words(text: str, *, by_space: bool = True) -> list[str]:
    """Words parted by commas, semicolons, bars or tabs; failing those, by spaces."""
    parts = text.split() if by_space and not _SEPARATOR.search(text) else _SEPARATOR.split(text)
    return [word for part in parts if (word := " ".join(part.strip().strip('"').split()))]


def parse_groups(lines: Iterable[str]) -> Iterator[tuple[int, str | None, list[str]]]:
    """Each line's number, its name if it has one (`name: a, b`), and its words.

    Comments are skipped, and so are a spreadsheet's title and header. A header's first column may hold names.
    """
    rows = [
        (n, text) for n, line in enumerate(lines, 1) if (text := line.strip()) and not text.startswith("#")
    ]
    by_space = not any(_SEPARATOR.search(text) for _, text in rows)
    has_names = False
    for i, (_, text) in enumerate(rows[:20]):
        cells = [column_name(cell) for cell in split_words(text, by_space=by_space)]
        if len(cells) > 1 and all(_HEADING.fullmatch(cell) for cell in cells):
            has_names, rows = cells[0] in _NAME_HEADINGS, rows[i + 1 :]
            break
    started = False
    for number, text in rows:
        named = None if has_names else _NAMED.fullmatch(text)
        words = split_words(named[2] if named else text, by_space=by_space)
        name = named[1].strip() if named else None
        if has_names and words:
            name, words = words[0], words[1:] if len(words) != 2 else split_words(words[1])
        started = started or len(words) > 1
        if started and words:
            yield number, name, words

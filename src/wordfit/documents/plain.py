"""The paragraphs of plain text. A line is one, unless it looks wrapped."""

import re
from collections.abc import Iterator

from wordfit.documents.prose import Prose, join_lines

_LINE = re.compile(r"\S(?:[^\r\n]*\S)?")
_CLOSED = re.compile(r"[.!?:。！？：][\"'”’)\]」』）]*\Z")
_ITEM = re.compile(r"[-*•・#>]|\d+[.)、]")
# In UTF-8 bytes, which is near enough to columns: mail and editors wrap at 60 to 80, or at 30 to 40 wide characters.
_WRAPPED_BYTES = range(58, 125)
_MOST_LINES = 200


def paragraphs(text: str) -> Iterator[Prose]:
    lines: list[tuple[int, int]] = []
    for line in _LINE.finditer(text):
        if lines and not (len(lines) < _MOST_LINES and _runs_on(text, *lines[-1], line.start())):
            yield join_lines(text, lines)
            lines = []
        lines.append(line.span())
    if lines:
        yield join_lines(text, lines)


def _runs_on(text: str, start: int, end: int, following: int) -> bool:
    between = text[end:following].replace("\r\n", "\n")
    if between.count("\n") + between.count("\r") > 1 or _ITEM.match(text, following):
        return False
    if _CLOSED.search(text[max(start, end - 4) : end]):
        return False
    return text[following].islower() or len(text[start:end].encode(errors="replace")) in _WRAPPED_BYTES

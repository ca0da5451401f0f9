"""Where a document gives someone's own words, or a title."""

import re
from bisect import bisect_right

_PAIRS = ("「」", "『』", "“”", "《》", "〈〉", "«»", "〝〟", "＂＂")
_LONGEST = 2000
# A quotation may be wrapped over lines. One that is left open goes on in the next paragraph, and ends with this one.
_INSIDE = r"(?:(?!\n\s*\n|\r\r)[^{0}]){{0,{1}}}"
_QUOTATION = re.compile(
    "|".join(
        (
            *(f"{pair[0]}{_INSIDE.format(pair[1], _LONGEST)}{pair[1]}?" for pair in _PAIRS),
            r'(?<![A-Za-z0-9])"(?=\S)' + _INSIDE.format('"', _LONGEST) + '"?',
            r"(?<![A-Za-z0-9])['‘](?=\S)(?:[^'’‘\n]|(?<=[A-Za-z])['’](?=[a-z])){1,300}['’](?![A-Za-z])",
            r"^ {0,3}>.*",
        )
    ),
    re.MULTILINE,
)


class Quotations:
    """`offset in quotations` says whether a place in the text is inside one."""

    def __init__(self, text: str) -> None:
        self._edges = [edge for match in _QUOTATION.finditer(text) for edge in match.span()]

    def __contains__(self, offset: int) -> bool:
        return bisect_right(self._edges, offset) % 2 == 1

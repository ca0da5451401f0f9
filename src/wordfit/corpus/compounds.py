"""Where text has no spaces, a tokeniser joins common pairs of words: 喝酒 is one word, and 喝咖啡 is two."""

from collections.abc import Iterator

import numpy as np

from wordfit.corpus.columns import Ints
from wordfit.corpus.derived import per_index
from wordfit.corpus.index import BOUNDARY, Index
from wordfit.corpus.kinds import are_words, frequencies
from wordfit.corpus.patterns import Pattern
from wordfit.interning import LINE_FEED

_EDGE_BYTES = 3
_MOST_JUDGED = 150


def with_compounds(index: Index, pattern: Pattern) -> Iterator[Pattern]:
    """A pattern, and the phrases in which its one wildcard is part of the word beside it."""
    yield pattern
    if index.language.separator or index.foreign or pattern.count(None) != 1:
        return
    at = pattern.index(None)
    for first, beside in ((at - 1, at - 1), (at, at + 1)):
        if 0 <= beside < len(pattern) and (key := pattern[beside]):
            for word in _compounds(index, key, opens=beside < at):
                yield (*pattern[:first], word, *pattern[first + 2 :])


def _compounds(index: Index, key: str, *, opens: bool) -> list[str]:
    """The commonest words that `key` opens, or closes, and whose other part is a word too."""
    written = key.encode()
    edge = int.from_bytes(written[:_EDGE_BYTES] if opens else written[-_EDGE_BYTES:])
    numbers = np.flatnonzero(_edges(index)[0 if opens else 1] == edge)
    numbers = numbers[np.argsort(-frequencies(index, numbers), kind="stable")[:_MOST_JUDGED]]
    strip = str.removeprefix if opens else str.removesuffix
    rests = {word: rest for word in index.vocabulary.words(numbers) if (rest := strip(word, key)) != word}
    others = index.vocabulary.numbers(rests.values())
    return [
        word for word, fits in zip(rests, (others > BOUNDARY) & are_words(index, others), strict=True) if fits
    ]


@per_index
def _edges(index: Index) -> tuple[Ints, ...]:
    """Each word's first and last three bytes, as numbers. They are a whole character of Chinese or Japanese."""
    text = np.frombuffer(index.vocabulary.file.blob("words"), np.uint8)
    ends = np.flatnonzero(text == LINE_FEED)
    starts, weights = np.concatenate([[0], ends[:-1] + 1]), 256 ** np.arange(_EDGE_BYTES)[::-1]
    return tuple(
        (text.take(firsts[:, None] + np.arange(_EDGE_BYTES), mode="clip") @ weights).astype(np.int32)
        for firsts in (starts, ends - _EDGE_BYTES)
    )

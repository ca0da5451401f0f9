"""What an index has to say for a word in a sentence: the longest n-grams round it, and an example."""

from collections.abc import Sequence
from dataclasses import dataclass

from wordfit.corpus.contexts import Context, Place, contexts, word_counts
from wordfit.corpus.index import END, START, Example, Index
from wordfit.corpus.manifest import ORDER

_MOST_MATCHES = 3


@dataclass(frozen=True, slots=True)
class Match:
    text: str
    """The n-gram, in the script of the user's text."""
    size: int
    """Its length in words and marks."""
    count: int


@dataclass(frozen=True, slots=True)
class Evidence:
    count: int
    """How often the word occurs anywhere."""
    matches: tuple[Match, ...]
    """The n-grams that hold it and a neighbour and are part of no longer match; longest first."""
    example: Example | None
    """A sentence with the first match or, failing that, with the word. Imported tables have none."""


def evidence(index: Index, places: Sequence[Place], *, examples: bool = True) -> list[list[Evidence]]:
    """The evidence for each candidate of each place, such as `Gap(text, start, end, words, language)`."""
    plain = contexts(index, places, fitted=False)
    alone = iter(word_counts(index, [word for place in places for word in place.candidates]))
    asked = [
        [_ngrams(context, keys, own) for keys, own in zip(context.middles, bare.middles, strict=True)]
        for context, bare in zip(contexts(index, places), plain, strict=True)
    ]
    counts = iter(
        index.counts([ngram for some in asked for spans in some for ngram in spans.values()]).tolist()
    )
    found: list[list[Evidence]] = []
    for place, bare, some in zip(places, plain, asked, strict=True):
        found.append([])
        for own, spans in zip(bare.middles, some, strict=True):
            seen = {span: count for span, count in zip(spans, counts, strict=False) if count}
            longest = [(a, b) for a, b in seen if (a - 1, b) not in seen and (a, b + 1) not in seen]
            longest.sort(key=lambda span: (-_weight(spans[span]), -seen[span]))
            matches = [
                Match(_written(index, spans[span], place.text), span[1] - span[0], seen[span])
                for span in longest[:_MOST_MATCHES]
            ]
            count = next(alone)
            shown = spans[longest[0]] if longest else own if count and len(own) <= index.depth else None
            example = index.examples(shown) if examples and shown else []
            found[-1].append(Evidence(count, tuple(matches), example[0] if example else None))
    return found


def _ngrams(context: Context, middle: list[str], own: list[str]) -> dict[tuple[int, int], list[str]]:
    """The n-grams that hold a candidate's own keys, or a compound of them, and something more."""
    left, right = [key for key in context.left if key != START], [key for key in context.right if key != END]
    keys = [*left, *middle, *right]
    offset = next((at for at in range(len(middle)) if middle[at : at + len(own)] == own), None)
    if offset is None:
        holding = [at for at, key in enumerate(middle) if any(part in key for part in own)] or [0]
        start, end = len(left) + holding[0], len(left) + holding[-1] + 1
    else:
        start, end = len(left) + offset, len(left) + offset + len(own)
    spans = [(a, b) for a in range(start + 1) for b in range(end, min(a + ORDER, len(keys)) + 1)]
    return {(a, b): keys[a:b] for a, b in spans if own and keys[a:b] != own}


def _weight(ngram: list[str]) -> int:
    """Marks say little, so they only part n-grams with as many words."""
    return len(ngram) + ORDER * sum(key[0].isalnum() for key in ngram)


def _written(index: Index, ngram: list[str], text: str) -> str:
    return index.language.in_script_of(index.language.separator.join(ngram), text)

"""A place in a user's text as an index sees it: each candidate's words, and up to four on either side."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import chain, compress, islice
from typing import NamedTuple, Protocol

from wordfit.corpus.index import END, START, Index
from wordfit.corpus.manifest import ORDER
from wordfit.languages import Language
from wordfit.languages.bulk import analyser_for

REACH = ORDER - 1
_LONGEST_PIECE = 8


class Place(Protocol):
    """A span of a text, and the words that could stand there. `methods.base.Gap` is one."""

    @property
    def text(self) -> str: ...
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...
    @property
    def candidates(self) -> Sequence[str]: ...


class Context(NamedTuple):
    left: list[str]
    """It opens with `START` if the sentence's start is within reach."""
    middles: list[list[str]]
    """Each candidate's keys, with any neighbour that a candidate changes or joins."""
    right: list[str]


def cut(index: Index, texts: Sequence[str]) -> list[list[str]]:
    """The keys of texts that hold no line ends, cut as nearly as can be as the index's text was."""
    analyser = analyser_for(index.language)
    if not index.foreign:
        return analyser.keys(texts)
    # Between spaces, a word that the index knows stays whole.
    spaced = [text.split() for text in texts]
    runs = list(dict.fromkeys(run for found in spaced for run in found))
    folded = analyser.fold_all(runs)
    keys = {
        run: [key]
        for run, key, n in zip(runs, folded, index.vocabulary.numbers(folded), strict=True)
        if n > 0
    }
    others = [run for run in runs if run not in keys]
    keys.update(zip(others, analyser.keys(others), strict=True))
    if not index.language.separator:
        words = list({key for run in others for key in keys[run] if len(key) > 1})
        unseen = compress(words, index.vocabulary.numbers(words) < 0)
        pieces = {word: _known_pieces(index, word) for word in unseen}
        keys.update({run: [piece for key in keys[run] for piece in pieces.get(key, [key])] for run in others})
    return [[key for run in found for key in keys[run]] for found in spaced]


def _known_pieces(index: Index, word: str) -> list[str]:
    """A word that the index's tokeniser must have cut further, as the longest words that the index knows."""
    pieces, rest = [], word
    while rest:
        heads = [rest[:size] for size in range(min(len(rest), _LONGEST_PIECE), 0, -1)]
        known = [
            head for head, number in zip(heads, index.vocabulary.numbers(heads), strict=True) if number > 0
        ]
        if not known:
            return [word]
        pieces.append(known[0])
        rest = rest[len(known[0]) :]
    return pieces


def word_counts(index: Index, words: Sequence[str]) -> list[int]:
    """How often each word or phrase occurs. One that is too long to count gets its rarest stretch's count."""
    distinct = list(dict.fromkeys(words))
    phrases = cut(index, [" ".join(word.split()) for word in distinct])
    stretches = [
        [keys[at : at + index.depth] for at in range(max(len(keys) - index.depth, 0) + 1)] for keys in phrases
    ]
    counts = iter(index.counts([keys for some in stretches for keys in some]).tolist())
    found = {word: min(islice(counts, len(some))) for word, some in zip(distinct, stretches, strict=True)}
    return [found[word] for word in words]


def covered(index: Index, words: Sequence[str]) -> bool:
    """Whether the index has all that these words' scores need, as it does unless it was cut down to others."""
    kept = index.only_words
    return not kept or all(kept.issuperset(keys) for keys in cut(index, [" ".join(w.split()) for w in words]))


def contexts(index: Index, places: Sequence[Place], *, fitted: bool = True) -> list[Context]:
    """The context is cut once, for all of a place's candidates.

    If `fitted`, a or an agrees with each candidate, and one that makes a known compound with its neighbour
    (工作 and 人员) is read as that compound, since the index never has the two apart.
    """
    language = index.language
    span = analyser_for(language).reach * (2 if index.foreign else 1)
    sides = [_sides(language, place.text, place.start, place.end, span) for place in places]
    sets = dict.fromkeys(tuple(place.candidates) for place in places)
    texts = [text for before, after, _, _ in sides for text in (before, after)]
    keys = iter(cut(index, [" ".join(word.split()) for words in sets for word in words] + texts))
    middles = {words: list(islice(keys, len(words))) for words in sets}
    # Where the text was cut off, the outermost word may be a fragment.
    found = [
        Context(
            [START, *left] if opens else left[1:],
            middles[tuple(place.candidates)],
            [*right, END] if closes else right[:-1],
        )
        for place, (_, _, opens, closes), left, right in zip(places, sides, keys, keys, strict=True)
    ]
    if fitted and language.separator:
        articles = analyser_for(language).articles
        found = [
            _agreeing(language, place, context) if articles.intersection(context.left[-1:]) else context
            for place, context in zip(places, found, strict=True)
        ]
    elif fitted and not index.foreign:
        found = _compounded(index, found)
    for left, _, right in found:
        del left[:-REACH], right[REACH:]
    return found


def sentence_sides(index: Index, text: str, start: int, end: int) -> tuple[list[str], list[str]]:
    """All the keys of a span's sentence that come before it, from `START`, and after it, to `END`."""
    left, right = cut(index, _sides(index.language, text, start, end, len(text))[:2])
    return [START, *left], [*right, END]


@cache
def _edge(language: Language) -> re.Pattern[str]:
    return re.compile(f"{language.sentence_end.pattern}|[\r\n]")


def _sides(language: Language, text: str, start: int, end: int, span: int) -> tuple[str, str, bool, bool]:
    """The text on each side within the sentence, and whether each reaches the sentence's edge."""
    edge, first, opens = _edge(language), max(start - span, 0), start <= span
    for match in edge.finditer(text, first, start + 1):
        if match.end() <= start:
            first, opens = match.end(), True
    if closing := edge.search(text, end, end + span):
        return text[first:start], text[end : closing.end()].rstrip("\r\n"), opens, True
    return text[first:start], text[end : end + span], opens, end + span >= len(text)


def _agreeing(language: Language, place: Place, context: Context) -> Context:
    """A context that has an article just before the place."""
    left, middles, right = context
    fills = [language.fill(place.text, place.start, place.end, word) for word in place.candidates]
    articles = [language.fold(edits[0].text) if len(edits) > 1 else left[-1] for edits in fills]
    if len(set(articles)) == 1:
        return Context([*left[:-1], articles[0]], middles, right)
    return Context(
        left[:-1], [[article, *keys] for article, keys in zip(articles, middles, strict=True)], right
    )


def _compounded(index: Index, found: list[Context]) -> list[Context]:
    """Take a compound that the index has seen more often than its two parts side by side."""
    pairs = list(
        {(left[-1], keys[0]) for left, middles, _ in found if left for keys in middles if keys}
        | {(keys[-1], right[0]) for _, middles, right in found if right for keys in middles if keys}
    )
    known = list(compress(pairs, (index.vocabulary.numbers(map("".join, pairs)) > 0).tolist()))
    whole = index.counts([["".join(pair)] for pair in known]) > index.counts(known)
    joined: set[tuple[str, ...]] = set(compress(known, whole.tolist()))
    parts = set(chain.from_iterable(joined))
    return [
        context if parts.isdisjoint(context.left[-1:] + context.right[:1]) else _joining(context, joined)
        for context in found
    ]


def _joining(context: Context, joined: set[tuple[str, ...]]) -> Context:
    left, middles, right = context
    if right and any((*keys[-1:], right[0]) in joined for keys in middles):
        middles = [[*keys[:-1], *_join((*keys[-1:], right[0]), joined)] for keys in middles]
        right = right[1:]
    if left and any((left[-1], *keys[:1]) in joined for keys in middles):
        middles = [[*_join((left[-1], *keys[:1]), joined), *keys[1:]] for keys in middles]
        left = left[:-1]
    return Context(left, middles, right)


def _join(pair: tuple[str, ...], joined: set[tuple[str, ...]]) -> Sequence[str]:
    return ["".join(pair)] if pair in joined else pair

"""English in bulk. The tagger's rules look at classes of neighbours, so they are run once into a table."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from wordfit.compiled import kernel
from wordfit.languages.base import Pos, Token
from wordfit.languages.bulk import (
    EDGE,
    PART_CODE,
    PARTS,
    Analysis,
    BulkAnalyser,
    Codes,
    Roles,
    Text,
    as_lines,
    spaced,
)
from wordfit.languages.en import forms, frames, tokens

# One word of each class that the tagger tells apart.
_BEFORE = ("x", ".", "to", "is", "the", "of")
_AFTER = ("of", "the", "cat")
_OPEN = (Pos.NOUN, Pos.VERB, Pos.ADJECTIVE, Pos.ADVERB)
_NAME = PART_CODE[Pos.NAME]
_GRAMMAR = tokens.FUNCTION_WORDS | tokens.OPENING_MARKS | set(frames.BY_KEY)


@cache
def _choices() -> Codes:
    """A word's part of speech by its neighbours' classes and the set of those that it can have."""
    table = np.zeros((len(_BEFORE), len(PARTS), len(_AFTER), 1 << len(_OPEN)), np.uint8)
    for before, part, after, can in np.ndindex(table.shape):
        order = tokens.likely(Token("", 0, 0, _BEFORE[before], "", PARTS[part]), _AFTER[after])
        best = next((pos for pos in order if can >> _OPEN.index(pos) & 1), Pos.NOUN)
        table[before, part, after, can] = PART_CODE[best]
    return table


@cache
def _in_dictionary() -> frozenset[str]:
    """Most distinct words are not, and asking LemmInflect about each would be a third of a build."""
    import lemminflect

    tables = lemminflect.Lemmatizer()
    return frozenset((*tables._getLemmaDict(), *tables._getOverridesDict())) | _GRAMMAR


def _lemma(key: str, pos: Pos) -> str:
    return forms.lemmas(key).get(pos, key) if key in _in_dictionary() else key


@lru_cache(maxsize=1 << 19)
def _describe(key: str) -> bytes:
    """Its class before a word, its class after one, the parts that it can have, its part if none, its role."""
    if not key:
        return bytes((_BEFORE.index("."), 0, 0, PART_CODE[Pos.PUNCTUATION], 0))
    part = tokens.closed_class(key) or tokens.guess(key)
    if key not in _in_dictionary():
        return bytes((0, 0, 0, PART_CODE[part], 0))
    lemmas = {} if tokens.closed_class(key) else forms.lemmas(key)
    classes = (tokens.OPENING_MARKS, tokens.BEFORE_VERBS, tokens.BE, tokens.DETERMINERS, tokens.PREPOSITIONS)
    before = next((place for place, members in enumerate(classes, 1) if key in members), 0)
    after = 1 if key in tokens.OBJECT_OPENERS else 2 * (Pos.NOUN in lemmas)
    can = sum(1 << place for place, pos in enumerate(_OPEN) if pos in lemmas)
    return bytes((before, after, can, PART_CODE[part], frames.BY_KEY.get(key, 0)))


@kernel
def _tag(numbers: NDArray[np.int32], words: Codes, names: Codes, choices: Codes, parts: Codes) -> None:
    for at in range(1, len(numbers) - 1):
        before, can = words[numbers[at - 1], 0], words[numbers[at], 2]
        if names[numbers[at]] and not (before == 1 and can):
            parts[at] = _NAME
        elif can:
            parts[at] = choices[before, parts[at - 1], words[numbers[at + 1], 1], can]
        else:
            parts[at] = words[numbers[at], 3]


class Analyser(BulkAnalyser):
    packages = ()
    reach = 48
    articles = frozenset(("a", "an"))
    ten_minutes = "4G"

    def keys(self, texts: Sequence[str]) -> list[list[str]]:
        return list(map(tokens.TOKEN.findall, self.fold_all(texts)))

    def read(self, sentences: Sequence[str]) -> Analysis:
        import pyarrow as pa

        # No token holds a space, so each distinct run of characters between spaces is cut once.
        runs = spaced(as_lines(sentences))
        known = {"": 0}
        cut = [
            [known.setdefault(run[m.start() : m.end()], len(known)) for m in tokens.TOKEN.finditer(folded)]
            for run, folded in zip(runs.forms, self.fold_all(runs.forms), strict=True)
        ]
        numbers = pa.array([[0], *cut[1:]], pa.list_(pa.int32())).take(runs.tokens).flatten()
        return self.read_words(Text(numbers.to_numpy(zero_copy_only=False, writable=True), list(known)))

    def read_words(self, text: Text) -> Analysis:
        numbers, keys = text.tokens, self.fold_all(text.forms)
        words = np.frombuffer(bytearray().join(map(_describe, keys)), np.uint8).reshape(len(keys), -1)
        names = np.array([form[:1].isupper() for form in text.forms])
        names &= np.isin(words[:, 3], [PART_CODE[pos] for pos in _OPEN])
        parts = np.full(len(numbers), PART_CODE[Pos.PUNCTUATION], np.uint8)
        _tag(numbers, words, names.astype(np.uint8), _choices(), parts)

        by_part = np.array([frames.BY_PART.get(pos, frames.Role.OTHER) for pos in PARTS], np.uint8)
        by_key = words[:, 4][numbers]
        roles = np.where(by_key, by_key, by_part[parts])
        roles[numbers == 0] = EDGE
        return Analysis(
            numbers,
            keys,
            parts,
            frames.links(Roles(roles)),
            lambda form: _lemma(keys[form], Pos.NOUN),
            lambda form: _lemma(keys[form], Pos.VERB),
        )

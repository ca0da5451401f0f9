"""The company that words keep: beside them in the text, and in their case frames."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordfit.corpus.columns import Ints
from wordfit.corpus.index import UNSEEN, Index, Phrase, Tally
from wordfit.corpus.kinds import among, frequencies, part_codes
from wordfit.languages import Pos

BEFORE, AFTER = -1, 1
SIDE_CASES = {"before": BEFORE, "after": AFTER}
"""The cases of Chinese and English, and the side of the verb on which each puts the noun."""

_OCCURRENCES, _REACH = 20_000, 4
_LEAST_COUNT, _LEAST_SCORE = 3, 3.0
_LEAD = 2.0
"""A collocate is typical of a word if its logDice with it is this much above that with any other."""
_MOST_FRAMES, _LEAST_FRAME_SHARE = 3, 0.02
_NEIGHBOURS_JUDGED, _STRETCHES_SEEN = 2000, 20


class Relation(NamedTuple):
    side: int
    """Where the collocate stands, seen from the word."""
    case: str = ""
    """Empty for a plain neighbour."""
    as_noun: bool = False
    """Whether the word is the frame's noun, and so the collocate its predicate."""


@dataclass(frozen=True, slots=True)
class Company:
    """The collocates of some words in one relation. The arrays have a row for each word."""

    relation: Relation
    collocates: Ints
    spell: Callable[[Ints], list[str]]
    counts: Ints
    scores: NDArray[np.float64]
    """logDice. A pair that was never seen is scored as if seen half a time."""
    least: Ints
    """For each word, the least count that means anything. It is higher if the counts come from a sample."""

    def ranked(self) -> list[Ints]:
        """The places of the collocates that are typical of each word, then of the shared ones; strongest first."""
        counts, scores = self.counts, self.scores
        often = (counts >= self.least[:, None]) & (scores >= _LEAST_SCORE)
        runner_up = np.sort(np.where(counts > 0, scores, scores - _LEAD), axis=0)[-2]
        typical = often & (scores >= runner_up + _LEAD)
        lists = (*zip(typical, scores, strict=True), (often.all(0) & ~typical.any(0), scores.min(0)))
        return [
            np.flatnonzero(chosen)[np.argsort(-strength[chosen], kind="stable")] for chosen, strength in lists
        ]


class Usage:
    """A word, with an even sample of its occurrences in all its `forms`."""

    def __init__(self, index: Index, word: str, forms: Sequence[Phrase]) -> None:
        self._index, self.word = index, word
        counts = index.counts(forms).tolist()
        self.forms = [form for form, count in zip(forms, counts, strict=True) if count]
        self.count = sum(counts)
        self.scale = max(self.count / _OCCURRENCES, 1) if index.has_text else 1
        windows = [
            index.windows(form, _REACH, _REACH, math.ceil(count / self.scale)).numbers
            for form, count in zip(forms, counts, strict=True)
            if count
        ]
        self._forms = np.repeat(np.arange(len(windows)), list(map(len, windows)))
        """Which form each occurrence has."""
        before, after = (np.empty((_REACH, len(self._forms)), np.int32) for _ in range(2))
        if windows:
            before[::-1] = np.concatenate([some[:, :_REACH] for some in windows]).T
            after[:] = np.concatenate([some[:, -_REACH:] for some in windows]).T
        self._sides = {BEFORE: before, AFTER: after}
        """The words on each side, nearest first, a row for each distance."""

    def neighbours(self, side: int, parts: Sequence[Pos], cases: Ints) -> Tally:
        """The words of these `parts` next to it, or past one function word that is not one of the `cases`."""
        index = self._index
        if index.has_text:
            near, far = self._sides[side][:2].astype(np.int64)
            steps = among(part_codes(index, near), Pos.FUNCTION) & ~np.isin(near, cases)
            numbers, counts = Tally.of(np.where(steps, far, near))
            counts = np.rint(counts * self.scale).astype(np.int64)
        else:
            tally = Tally.of(np.zeros(0, np.int64))
            for form in self.forms:
                tally = tally.plus(index.neighbours(form, side))
            common = np.sort(np.argsort(-tally.counts)[:_NEIGHBOURS_JUDGED])
            numbers, counts = tally.numbers[common], tally.counts[common]
        wanted = among(part_codes(index, numbers), *parts)
        return Tally(numbers[wanted], counts[wanted])

    def phrase_with(self, keys: Sequence[str], relation: Relation) -> list[str]:
        """The commonest stretch of text from the word to one of a collocate's `keys`. Empty if there is none."""
        index, near = self._index, self._sides[relation.side][: _REACH if relation.case else 2]
        *numbers, particle = index.vocabulary.numbers([*keys, relation.case]).tolist()
        hits = np.zeros(near.shape, np.bool_)
        for number in set(numbers) - {UNSEEN}:
            hits |= near == number
        distances, rows = np.divmod(np.flatnonzero(hits), max(near.shape[1], 1))
        if relation.case and relation.case not in SIDE_CASES:
            # The particle follows the noun.
            marked = near[0 if relation.as_noun else distances - 1, rows] == particle
            distances, rows = distances[marked & (distances > 0)], rows[marked & (distances > 0)]
        some = slice(None, None, len(rows) // _STRETCHES_SEEN + 1)
        seen = zip(
            self._forms[rows[some]].tolist(), near[:, rows[some]].T.tolist(), distances[some], strict=True
        )
        stretches = Counter((form, *words[: distance + 1]) for form, words, distance in seen)
        for (form, *stretch), _ in stretches.most_common():
            own, others = list(self.forms[form]), index.vocabulary.words(stretch)
            if len(own + others) <= index.depth and all(word[:1].isalnum() for word in others):
                return own + others if relation.side == AFTER else others[::-1] + own
        return []


def companies(index: Index, usages: Sequence[Usage]) -> list[Company]:
    """The case frames that all the words use most, and then their neighbours before and after."""
    framed = _frames(index, usages)
    parts = [Pos.NOUN, Pos.ADJECTIVE, Pos.ADVERB]
    parts += [] if any(company.relation.as_noun for company in framed) else [Pos.VERB]
    particles = [company.relation.case for company in framed if company.relation.case not in SIDE_CASES]
    cases = index.vocabulary.numbers(particles)
    sizes = np.array([usage.count for usage in usages])
    least = np.array([int(_LEAST_COUNT * usage.scale) for usage in usages])
    beside = []
    for side in (BEFORE, AFTER):
        numbers, counts = _aligned([usage.neighbours(side, parts, cases) for usage in usages])
        scores = _log_dice(counts, sizes, frequencies(index, numbers))
        beside.append(Company(Relation(side), numbers, index.vocabulary.words, counts, scores, least))
    return framed + beside


def _frames(index: Index, usages: Sequence[Usage]) -> list[Company]:
    frames, words = index.frames, [usage.word for usage in usages]
    found: list[tuple[float, Relation, list[Tally]]] = []
    for as_noun, table in ((True, frames.by_noun), (False, frames.by_predicate)):
        lemmas = frames.lemmas.numbers(index.lemmas(words, predicates=not as_noun))
        own = [table.rows([lemma], 3) for lemma in lemmas.tolist()]
        cases = np.unique(np.concatenate([rows.numbers[:, 2] for rows in own]))
        for number, case in zip(cases.tolist(), frames.lemmas.words(cases), strict=True):
            tallies = [
                Tally(r.numbers[r.numbers[:, 2] == number, 1], r.counts[r.numbers[:, 2] == number])
                for r in own
            ]
            shares = [
                t.counts.sum() / usage.count for t, usage in zip(tallies, usages, strict=True) if usage.count
            ]
            side = SIDE_CASES.get(case, BEFORE) * (-1 if as_noun else 1)
            found.append((min(shares, default=0) + sum(shares) / 20, Relation(side, case, as_noun), tallies))
    chosen = []
    for share, relation, tallies in sorted(found, key=lambda one: -one[0])[:_MOST_FRAMES]:
        if share >= _LEAST_FRAME_SHARE:
            numbers, counts = _aligned(tallies)
            partners = frames.by_predicate if relation.as_noun else frames.by_noun
            scores = _log_dice(counts, counts.sum(1), partners.walk(numbers[:, None]).counts[:, 0])
            least = np.full(len(usages), _LEAST_COUNT)
            chosen.append(Company(relation, numbers, frames.lemmas.words, counts, scores, least))
    return chosen


def _aligned(tallies: Sequence[Tally]) -> tuple[Ints, Ints]:
    numbers = Tally.of(np.concatenate([tally.numbers for tally in tallies])).numbers
    return numbers, np.array([tally.at(numbers) for tally in tallies])


def _log_dice(counts: Ints, own: Ints, others: Ints) -> NDArray[np.float64]:
    scores: NDArray[np.float64] = 14 + np.log2(2 * np.maximum(counts, 0.5) / (own[:, None] + others).clip(1))
    return scores

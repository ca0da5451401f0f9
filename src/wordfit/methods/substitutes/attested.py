"""What an index adds: words that it has in the target's place, and how each finalist goes with its neighbours."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from wordfit.corpus.contexts import contexts
from wordfit.corpus.index import Index
from wordfit.methods.base import Gap
from wordfit.methods.target import Target

_WINDOWS = ((1, 0), (0, 1), (1, 1), (2, 0), (0, 2))
_CANDIDATES = 10
_SAMPLED = 5000


class Attested:
    def __init__(self, index: Index) -> None:
        self._index = index

    def seen_in_place(self, target: Target) -> list[str]:
        """The lemmas that the index most often has between the target's own neighbours."""
        index = self._index
        ((left, _, right),) = contexts(index, [_gap(target, ())], fitted=False)
        if not left or not right:
            return []
        sides = [left[-1], right[0]]
        if index.count(sides[:1]) <= index.count(sides[1:]):
            rows = index.windows(sides[:1], 0, 2, _SAMPLED).numbers
        else:
            rows = index.windows(sides[1:], 2, 0, _SAMPLED).numbers
        between = rows[(rows[:, ::2] == index.vocabulary.numbers(sides)).all(1) & (rows[:, 1] > 0), 1]
        numbers, counts = np.unique(between, return_counts=True)
        keys = index.vocabulary.words(numbers[np.argsort(-counts, kind="stable")[:_CANDIDATES]])
        lemmas, lexicon = (index.language.base_form(key, 0, len(key)) for key in keys), index.language.lexicon
        return [lemma for lemma in lemmas if lexicon.offered[lexicon.number(lemma)]]

    def features(self, target: Target, forms: Sequence[str]) -> dict[str, ArrayLike]:
        """Each is near zero where the index is too small to tell, so that one network serves any index."""
        index = self._index
        ((left, middles, right),) = contexts(index, [_gap(target, forms)])
        windows = [
            (left[len(left) - before :] if before else [], right[:after]) for before, after in _WINDOWS
        ]
        phrases = [[*before, *keys, *after] for before, after in [([], []), *windows] for keys in middles]
        sides = [side for window in windows for side in window]
        counts = index.counts([phrase[: index.depth] for phrase in phrases + sides])
        alone, *joint = counts[: len(phrases)].reshape(-1, len(middles))
        shares = np.where([bool(side) for side in sides], counts[len(phrases) :] / index.tokens, 1)
        found: dict[str, ArrayLike] = {"share": np.log((alone[1:] + 5) / (alone[1:].max() + 5))}
        for (before, after), together, chance in zip(
            _WINDOWS, joint, shares.reshape(-1, 2).prod(1), strict=True
        ):
            name, lift = f"{before} before, {after} after", np.log((together + 0.5) / (alone * chance + 0.5))
            found[f"{name}: lift"], found[f"{name}: lift of target"] = lift[1:], lift[0]
            found[f"{name}: shared lift"] = np.minimum(lift[1:], lift[0])
            found[f"{name}: share"] = np.log((together[1:] + 0.5) / (together[1:].max() + 0.5))
        return found


def _gap(target: Target, forms: Sequence[str]) -> Gap:
    place = target.place
    return Gap(
        target.text, place.start, place.end, (target.text[place.start : place.end], *forms), target.language
    )

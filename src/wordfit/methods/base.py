"""What a method of `choose` is given, and what it gives back."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Protocol

from wordfit.languages import Language, apply_edits


@dataclass(frozen=True, slots=True)
class Gap:
    """A place in a text, and the words that compete for it."""

    text: str
    start: int
    end: int
    candidates: tuple[str, ...]
    language: Language

    def filled(self, word: str) -> tuple[str, str, str]:
        """The text before the word, the word and the text after it, with articles and capitals agreeing."""
        *others, own = self.language.fill(self.text, self.start, self.end, word)
        return apply_edits(self.text[: own.start], others), own.text, self.text[own.end :]


def per_gap(gaps: Sequence[Gap], scores: list[float]) -> list[list[float]]:
    """Part the scores of all the gaps' candidates."""
    return [scores[a:b] for a, b in pairwise(accumulate((len(gap.candidates) for gap in gaps), initial=0))]


class ChoiceMethod(Protocol):
    """Scores gaps of one language. Safe to call from several threads."""

    @property
    def name(self) -> str: ...

    @property
    def signature(self) -> str:
        """The settings and resources that decide the scores, as `key:value|key:value`."""

    def score(self, gaps: Sequence[Gap]) -> Sequence[Sequence[float | None]]:
        """A score for each candidate of each gap; None for one that the method cannot score.

        Scores are logarithms, natural ones but for `pmi`'s bits: their softmax is the candidates' probability.
        """

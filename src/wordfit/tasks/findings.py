"""What `check` reports."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from wordfit.documents import Document, Prose
from wordfit.languages import Edit, Language

if TYPE_CHECKING:
    from wordfit.corpus.evidence import Evidence


@dataclass(frozen=True, slots=True)
class Replacement:
    word: str
    """Inflected, cased and scripted to stand in the finding's span."""
    score: float
    """For a misuse, how much likelier it is than the written word, in nats. For a repeat, as in `suggest`."""
    edits: tuple[Edit, ...] = ()
    """Every change that puts the word in, if it also changes a neighbour (a, an)."""
    evidence: "Evidence | None" = None


@dataclass(frozen=True, slots=True)
class Finding:
    start: int
    end: int
    """In code points of the whole text. A Japanese word's span takes in the ending that changes with it."""
    line: int
    column: int
    word: str
    candidates: tuple[Replacement, ...]
    """Best first."""
    kind: Literal["misuse", "repeat"]
    lang: str
    evidence: "Evidence | None" = None
    """What the index has for the word as written."""


class Ignored:
    """Words, in any inflection, and phrases, within which nothing is reported."""

    def __init__(self, language: Language, terms: Sequence[str]) -> None:
        self._language = language
        self._terms = {language.fold(" ".join(term.split())) for term in terms}
        self._phrases = [term for term in self._terms if len(language.keys(term)) > 1]

    def covers(self, text: str, start: int, end: int, lemma: str) -> bool:
        if not self._terms:
            return False
        folded = self._language.fold(text)
        return not self._terms.isdisjoint((lemma, folded[start:end])) or any(
            phrase in folded[max(0, start + 1 - len(phrase)) : end - 1 + len(phrase)]
            for phrase in self._phrases
        )


def replacement(
    sentence: Prose, edits: Sequence[Edit], span: tuple[int, int], score: float
) -> Replacement | None:
    """From edits to a sentence, the last being the word's own. None if one would touch a link or code."""
    placed = sentence.placed(edits)
    if placed is None:
        return None
    is_plain = len(edits) == 1 and (edits[0].start, edits[0].end) == span
    return Replacement(edits[-1].text, score, () if is_plain else placed)


def finding(
    document: Document,
    language: Language,
    span: tuple[int, int],
    candidates: Sequence[Replacement],
    kind: Literal["misuse", "repeat"],
    evidence: "Evidence | None" = None,
) -> Finding:
    word = document.text[slice(*span)]
    return Finding(*span, *document.position(span[0]), word, tuple(candidates), kind, language.code, evidence)

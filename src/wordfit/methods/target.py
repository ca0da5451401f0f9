"""What a method of `suggest` is given, and what it gives back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Protocol

from wordfit.errors import InputError
from wordfit.languages import Language, Place

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@dataclass(frozen=True, slots=True)
class Target:
    """A word or short phrase to be replaced."""

    text: str
    start: int
    end: int
    language: Language
    place: Place

    @classmethod
    def at(cls, text: str, start: int, end: int, language: Language) -> "Target":
        return cls(text, start, end, language, language.place(text, start, end))

    @property
    def word(self) -> str:
        return self.text[self.start : self.end]

    @property
    def number(self) -> int:
        """In the lexicon, or 0."""
        lexicon = self.language.lexicon
        return lexicon.number(self.place.headword) or lexicon.number(self.place.lemma)

    @property
    def usual(self) -> str:
        """The lemma in its usual spelling, which is the one that a model knows best: 椅子 for いす."""
        lexicon = self.language.lexicon
        return str(lexicon.words[lexicon.usual[self.number]]) or self.place.lemma


class Allowed(Protocol):
    """The words that a reader knows."""

    def __contains__(self, lemma: str, /) -> bool: ...

    @property
    def mask(self) -> "NDArray[np.bool_]":
        """The same, for each word of the lexicon."""


@dataclass(frozen=True, slots=True)
class Wish:
    """What kind of substitutes are wanted, and how many."""

    top: int = 10
    simpler: bool = False
    allowed: Allowed | None = None
    synonyms: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """The user's own, by folded lemma."""


@dataclass(frozen=True, slots=True)
class Proposal:
    lemma: str
    """Folded."""
    form: str
    """As it would stand in the target's place, before capitals and script are matched."""
    score: float
    weak: bool = False
    shared: tuple[str, ...] = ()
    """The predicates that it shares with the target, for the methods that go by them."""
    safety: float = 0.0
    """From 0 to 1, how surely it keeps a text's meaning and grammar if it is put in unread."""


@dataclass(frozen=True, slots=True)
class Proposals:
    best_first: Sequence[Proposal]
    contexts: tuple[str, ...] = ()
    """The corpus contexts that the candidates were drawn from, for the methods that use any."""


class SubstituteMethod(Protocol):
    """Proposes substitutes in one language. Safe to call from several threads."""

    @property
    def name(self) -> str: ...

    @property
    def signature(self) -> str:
        """The settings and resources that decide the scores, as `key:value|key:value`."""

    def propose(self, targets: Sequence[Target], wish: Wish) -> Sequence[Proposals | InputError]:
        """For each target, up to `wish.top` allowed words that are no form of it; or why there can be none."""

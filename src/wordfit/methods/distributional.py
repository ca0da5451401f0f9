"""What the methods that compare nouns by their predicates have in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

import numpy as np

from wordfit.corpus.columns import Ints
from wordfit.corpus.index import Index
from wordfit.corpus.noun_contexts import Floats, NounContexts
from wordfit.errors import InputError, ResourceError
from wordfit.methods.target import Proposal, Proposals, Target, Wish

SHARED_SHOWN = 20


class Scored(NamedTuple):
    nouns: Ints
    scores: Floats
    contexts: tuple[str, ...] = ()


class Distributional(ABC):
    def __init__(self, name: str, index: Index, by_case: bool) -> None:
        self.name, self._index, self._by_case = name, index, by_case
        self._matrix = NounContexts(index.frames, by_case)
        if not self._matrix.width:
            raise ResourceError(
                f"--method {name} needs case frames, and {index.path} has none; build it from more text, "
                "or with --frames FILE"
            )

    @property
    def signature(self) -> str:
        context = "predicate+case" if self._by_case else "predicate"
        return f"index:{self._index.path.name}|tokens:{self._index.tokens}|context:{context}"

    def propose(self, targets: Sequence[Target], wish: Wish) -> list[Proposals | InputError]:
        return [self._propose(target, wish) for target in targets]

    @abstractmethod
    def _score(self, target: Target, noun: int, wish: Wish) -> Scored:
        """The candidates for a target, whose number among the frames' lemmas is `noun`."""

    def _propose(self, target: Target, wish: Wish) -> Proposals | InputError:
        key, lexicon = target.language.fold(" ".join(target.word.split())), target.language.lexicon
        usual_spelling = lexicon.words[lexicon.usual[lexicon.number(key)]]
        known = self._known([*self._index.lemmas([key]), key, usual_spelling])
        if not len(known):
            return InputError(
                f"the index has never seen {target.word!r} as a noun with a predicate, which --method "
                f"{self.name} needs; use the default method, or a larger index"
            )
        noun = int(known[0])
        (own,) = self._index.frames.lemmas.words([noun])
        opposed = lexicon.contrasts(lexicon.number(own))
        scored = self._score(target, noun, wish)
        written = partial(target.language.in_script_of, text=target.text)
        proposals = [
            Proposal(
                lemma,
                next(iter(target.place.forms(lemma)), lemma),
                float(scored.scores[at]),
                weak=lexicon.number(lemma) in opposed or target.language.are_opposed(own, lemma),
                shared=tuple(map(written, self._matrix.shared(noun, scored.nouns[at], SHARED_SHOWN))),
            )
            for at, lemma in islice(self._wanted(scored, noun, wish), wish.top)
        ]
        return Proposals(proposals, tuple(map(written, scored.contexts)))

    def _known(self, lemmas: Sequence[str]) -> Ints:
        """The numbers of those that the frames have as nouns."""
        numbers = self._index.frames.lemmas.numbers(lemmas)
        return numbers[(numbers > 0) & (self._matrix.variety[numbers] > 0)]

    def _users_synonyms(self, target: Target, wish: Wish) -> Ints:
        return self._known(wish.synonyms.get(target.place.lemma, ()))

    def _wanted(self, scored: Scored, noun: int, wish: Wish) -> Iterator[tuple[int, str]]:
        """The place and lemma of each candidate that can be offered, best first."""
        language, lemmas = self._index.language, self._index.frames.lemmas
        lexicon, (own,) = language.lexicon, lemmas.words([noun])
        order = np.argsort(-scored.scores, kind="stable")[: np.count_nonzero(scored.scores > 0)]
        listed = lexicon.number(own)
        for at, lemma in zip(order.tolist(), lemmas.words(scored.nouns[order]), strict=True):
            number = lexicon.number(lemma)
            if lemma == own or lexicon.is_respelling(listed, number):
                continue
            if wish.simpler and lexicon.zipf[number] <= lexicon.zipf[listed]:
                continue
            if wish.allowed is None or lemma in wish.allowed:
                yield at, lemma

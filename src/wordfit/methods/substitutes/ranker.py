"""Ranks a target's options twice: all of them cheaply, then those that can still win, with care."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from wordfit.encoder.model import Encoder
from wordfit.languages import Language
from wordfit.methods.network import Features, Network, Values, sigmoid
from wordfit.methods.substitutes.first_pass import CONTEXT
from wordfit.methods.substitutes.pool import Option
from wordfit.methods.substitutes.second_pass import likeness_features
from wordfit.methods.substitutes.survey import Survey, Surveyor
from wordfit.methods.target import Proposal, Proposals, Target, Wish

if TYPE_CHECKING:
    from wordfit.corpus.index import Index

FIRST, SECOND, CORPUS = "ranker-first.json", "ranker-second.json", "ranker-corpus.json"
"""Each language's fitted networks."""

_MOST_FINALISTS, _FEWEST_FINALISTS = 14, 5
_MARGIN = 4.0
"""An option whose first logit is this far behind the leader's next to never wins."""
_USER_SYNONYM_BONUS = 3.0
_MOST_USER_FINALISTS = 20

Rows = NDArray[np.intp]


def finalists(promise: Values, among: Rows | None = None) -> Rows:
    """The rows, of all or `among` some, that get a second pass."""
    rows = np.arange(len(promise)) if among is None else among
    best = rows[np.argsort(-promise[rows], kind="stable")[:_MOST_FINALISTS]]
    return best[: max(_FEWEST_FINALISTS, (promise[best] > promise[best[:1]] - _MARGIN).sum())]


def final_features(encoder: Encoder, survey: Survey, promise: Values, rows: Rows) -> Features:
    """All that is known of some options, after a second pass over them."""
    known = {name: np.broadcast_to(values, promise.shape)[rows] for name, values in survey.features.items()}
    spellings = [survey.options[row].pieces for row in rows]
    return known | likeness_features(encoder, survey.sentence, spellings, promise[rows])


class Ranker:
    name = "ranker"

    def __init__(self, encoder: Encoder, language: Language, index: "Index | None") -> None:
        self._encoder, self._language = encoder, language
        self._surveyor = Surveyor(encoder, language)
        self._first, self._second, self._corpus = (
            Network.loads("\n".join(language.data(file))) for file in (FIRST, SECOND, CORPUS)
        )
        self._attested = None
        # An index that was cut down to some words would count against all others.
        if index and not index.only_words:
            from wordfit.methods.substitutes.attested import Attested

            self._attested = Attested(index)

    @property
    def signature(self) -> str:
        return (
            f"model:{self._encoder.name}|path:{'fp32' if self._encoder.exact else 'int8'}|context:{CONTEXT}"
        )

    def propose(self, targets: Sequence[Target], wish: Wish) -> list[Proposals]:
        return self._encoder.map(lambda target: Proposals(self._propose(target, wish)), targets)

    def _propose(self, target: Target, wish: Wish) -> list[Proposal]:
        synonyms = wish.synonyms.get(target.place.lemma) or wish.synonyms.get(
            self._language.fold(target.word), ()
        )
        given = [*synonyms, *(self._attested.seen_in_place(target) if self._attested else ())]
        survey = self._surveyor.survey(target, wish.allowed.mask if wish.allowed else None, given)
        options, mode = survey.options, {"simpler": wish.simpler}
        allowed = np.flatnonzero([not wish.allowed or option.lemma in wish.allowed for option in options])
        if not len(allowed):
            return []
        promise = self._first({**survey.features, **mode}, len(options))
        is_users = np.array([option.lemma in synonyms for option in options])
        # The leaders among all words stay in, allowed or not: the others are measured against them.
        rows = np.union1d(finalists(promise)[:_FEWEST_FINALISTS], finalists(promise, allowed))
        rows = np.union1d(rows, allowed[is_users[allowed]][:_MOST_USER_FINALISTS])
        final = self._second({**final_features(self._encoder, survey, promise, rows), **mode}, len(rows))
        if self._attested:
            counted = self._attested.features(target, [options[row].form for row in rows])
            final = self._corpus(counted | {"logit": final} | mode, len(rows))
        logits = np.minimum(promise, final.min())
        logits[rows] = final
        scores = sigmoid(logits + _USER_SYNONYM_BONUS * is_users)
        ranked = allowed[np.lexsort((-promise[allowed], -scores[allowed]))].tolist()
        return [
            Proposal(
                *(options[row].lemma, options[row].form, round(float(scores[row]), 4)),
                weak=bool(scores[row] < self._language.weak_score or row not in rows),
            )
            for row in self._distinct(options, ranked)[: wish.top]
        ]

    def _distinct(self, options: Sequence[Option], ranked: list[int]) -> list[int]:
        """The first of each form, and of each word that has several spellings."""
        usual, seen, kept = self._language.lexicon.usual, set[object](), []
        for row in ranked:
            option = options[row]
            names = (option.form, int(usual[option.number]) or option.lemma)
            if seen.isdisjoint(names):
                kept.append(row)
            seen.update(names)
        return kept

"""Ranks a target's options twice: all of them cheaply, then those that can still win, with care."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from wordfit.encoder.model import Encoder
from wordfit.languages import Language
from wordfit.methods.network import Features, Network, Values, sigmoid
from wordfit.methods.substitutes.features import listing_features
from wordfit.methods.substitutes.first_pass import CONTEXT
from wordfit.methods.substitutes.pool import Option
from wordfit.methods.substitutes.second_pass import likeness_features
from wordfit.methods.substitutes.survey import Survey, Surveyor
from wordfit.methods.target import Proposal, Proposals, Target, Wish

if TYPE_CHECKING:
    from wordfit.corpus.index import Index

FIRST, SECOND, CORPUS, SAFETY = (f"ranker-{name}.json" for name in ("first", "second", "corpus", "safety"))
"""Each language's fitted networks."""

_MOST_FINALISTS, _FEWEST_FINALISTS = 14, 5
_MARGIN = 4.0
"""An option whose first logit is this far behind the leader's next to never wins."""
_WEAK_SCORE = 0.3
_USERS_BONUS, _PLAIN_BONUS = 3.0, 1.5
"""Added to the logit of one of the user's synonyms, and of a listed plain word when a simpler one is wanted."""
_MOST_FAVOURED = 20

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


@dataclass(frozen=True, slots=True)
class Contest:
    """A target's options, ranked."""

    options: Sequence[Option]
    ranked: list[int]
    """The rows that may be given, best first."""
    logits: Values
    finalists: Rows
    features: Features
    """Of the finalists."""


class Ranker:
    name = "ranker"

    def __init__(self, encoder: Encoder, language: Language, index: "Index | None") -> None:
        self._encoder, self._language = encoder, language
        self._surveyor = Surveyor(encoder, language)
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

    def contest(self, target: Target, wish: Wish) -> Contest | None:
        """None if there is no allowed option."""
        language = self._language
        synonyms = _listed(target, wish.synonyms)
        plain, harder = (_listed(target, words) for words in (language.plain_words, language.harder_words))
        given = [
            *synonyms,
            *plain,
            *harder,
            *(self._attested.seen_in_place(target) if self._attested else ()),
        ]
        survey = self._surveyor.survey(target, wish.allowed.mask if wish.allowed else None, given)
        options, mode = survey.options, {"simpler": wish.simpler}
        allowed = np.flatnonzero([not wish.allowed or option.lemma in wish.allowed for option in options])
        if not len(allowed):
            return None
        promise = _network(language, FIRST)({**survey.features, **mode}, len(options))
        # A short list of the user's is meant for this very word; a wordnet's long one mixes its senses.
        users = max(_USERS_BONUS, 2 * _USERS_BONUS + 1 - math.log2(len(synonyms) or 1))
        bonuses = dict.fromkeys(plain, _PLAIN_BONUS * wish.simpler) | dict.fromkeys(synonyms, users)
        bonus = np.array([bonuses.get(option.lemma, 0) for option in options])
        # The leaders among all words stay in, allowed or not: the others are measured against them.
        rows = np.union1d(finalists(promise)[:_FEWEST_FINALISTS], finalists(promise, allowed))
        rows = np.union1d(rows, allowed[bonus[allowed] > 0][:_MOST_FAVOURED])
        features = {**final_features(self._encoder, survey, promise, rows), **mode}
        final = _network(language, SECOND)(features, len(rows))
        if self._attested:
            counted = self._attested.features(target, [options[row].form for row in rows])
            final = _network(language, CORPUS)({**counted, **mode, "logit": final}, len(rows))
        logits = np.minimum(promise, final.min())
        logits[rows] = final + bonus[rows]
        ranked = allowed[np.lexsort((-promise[allowed], -logits[allowed]))].tolist()
        features |= {"logit": final, "logit lag": final.max() - final}
        features |= listing_features(target, [options[row].lemma for row in rows], plain, synonyms)
        return Contest(options, self._distinct(options, ranked)[: wish.top], logits, rows, features)

    def _propose(self, target: Target, wish: Wish) -> list[Proposal]:
        if (contest := self.contest(target, wish)) is None:
            return []
        scores, safety = sigmoid(contest.logits), np.zeros(len(contest.options))
        safety[contest.finalists] = sigmoid(
            _network(self._language, SAFETY)(contest.features, len(contest.finalists))
        )
        return [
            Proposal(
                contest.options[row].lemma,
                contest.options[row].form,
                round(float(scores[row]), 4),
                weak=bool(scores[row] < _WEAK_SCORE or row not in contest.finalists),
                safety=float(safety[row]),
            )
            for row in contest.ranked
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


def _listed(target: Target, lists: Mapping[str, Sequence[str]]) -> Sequence[str]:
    names = (target.place.lemma, target.usual, target.language.fold(target.word))
    return next((lists[name] for name in names if name in lists), ())


@cache
def _network(language: Language, file: str) -> Network:
    return Network.loads("\n".join(language.data(file)))

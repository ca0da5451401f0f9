"""The words that might replace a target: from the dictionaries, the model, and the caller."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from wordfit.encoder.arrays import Floats
from wordfit.languages.lexicon import Lexicon, Links, Trait
from wordfit.methods.substitutes.contrast import Contrasted
from wordfit.methods.substitutes.first_pass import VIEWS, Expectations
from wordfit.methods.substitutes.speller import Pieces, Speller
from wordfit.methods.target import Target

_FROM_VIEWS = {"paired": 45, "masked": 10, "same": 15}
_FROM_LINKS, _COMMON_FROM_LINKS = 50, 25
_VALENCY = (Trait.TRANSITIVE | Trait.INTRANSITIVE).value

Mask = NDArray[np.bool_]


@dataclass(frozen=True, slots=True)
class Option:
    lemma: str
    number: int
    form: str
    pieces: Pieces
    is_first_form: bool


def drawn(
    lexicon: Lexicon, speller: Speller, links: Links, expected: Expectations, among: Mask
) -> Iterator[str]:
    """The lemmas that the dictionaries link most closely, and those that the model most expects."""
    strength = links.strengths * among[links.numbers]
    zipf = lexicon.zipf[links.numbers]
    numbers = [
        links.numbers[_best(strength * (zipf + 0.5), _FROM_LINKS, 0)],
        links.numbers[_best(strength * np.maximum(zipf - 3.5, 0), _COMMON_FROM_LINKS, 0)],
    ]
    barred = np.where(among[speller.table_words], np.float32(0), -np.inf)
    for view, count in _FROM_VIEWS.items():
        logs = expected.logs[VIEWS.index(view)].take(speller.table_cells).sum(0) + barred
        numbers.append(speller.table_words[_best(logs, count, -np.inf)])
    return (lexicon.words[number] for number in np.concatenate(numbers).tolist())


def options(target: Target, speller: Speller, lemmas: Iterable[str], expected: Expectations) -> list[Option]:
    """Each lemma in the form that fits best, less the target's own forms, opposites and siblings."""
    language, place = target.language, target.place
    lexicon, own = language.lexicon, target.number
    written = language.fold(target.text[place.start : place.end])
    contrasted, barred = Contrasted(target), _barred_valency(target)
    found = []
    for lemma in dict.fromkeys(lemmas):
        number = lexicon.number(lemma)
        if lemma == place.lemma or lemma in contrasted or lexicon.is_respelling(own, number):
            continue
        if int(lexicon.traits[number]) & _VALENCY == barred:
            continue
        if written not in (forms := place.forms(lemma)):
            spelt = ((form, speller.spell(form)) for form in forms)
            found += [
                Option(lemma, number, form, pieces, form == forms[0]) for form, pieces in spelt if pieces
            ]
    fits = expected.of(speller.cells([option.pieces for option in found]))[0].sum(0)
    best: dict[str, Option] = {}
    for i in np.argsort(-fits, kind="stable").tolist():
        best.setdefault(found[i].lemma, found[i])
    return list(best.values())


def _barred_valency(target: Target) -> int | None:
    """上げる always takes an object and 上がる never does, so neither can stand for the other."""
    own = int(target.language.lexicon.traits[target.number]) & _VALENCY
    if own == Trait.INTRANSITIVE:
        return Trait.TRANSITIVE
    return Trait.INTRANSITIVE if own == Trait.TRANSITIVE or target.place.needs_transitive else None


def _best(scores: Floats, count: int, floor: float) -> NDArray[np.intp]:
    top = np.argpartition(-scores, count)[:count] if len(scores) > count else np.arange(len(scores))
    return top[scores[top] > floor]

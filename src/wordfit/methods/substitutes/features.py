"""What the ranker knows of each option before the second pass."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from wordfit.encoder.arrays import Floats
from wordfit.encoder.model import Encoder
from wordfit.languages import Pos
from wordfit.languages.lexicon import Link, Links, Trait
from wordfit.methods.substitutes.first_pass import VIEWS, Sentence
from wordfit.methods.substitutes.pool import Option
from wordfit.methods.target import Target

_CLASSES = {
    Pos.NOUN: Trait.NOUN,
    Pos.VERB: Trait.VERB,
    Pos.ADJECTIVE: Trait.ADJECTIVE,
    Pos.ADVERB: Trait.ADVERB,
}
_ANY_CLASS = sum(_CLASSES.values())
_NEAR = 40


def fit_features(logs: Floats, own_logs: Floats) -> dict[str, ArrayLike]:
    """From log-probabilities by view, piece and option, and the target's own by view."""
    found: dict[str, ArrayLike] = {"paired worst piece": logs[0].min(0)}
    for view, sums, own in zip(VIEWS, logs.sum(1), own_logs, strict=True):
        found[view] = np.maximum(sums, -30)
        found[f"{view} lag"] = np.log1p(sums.max() - sums)
        found[f"{view} rank"] = np.log1p(np.argsort(np.argsort(-sums)))
        found[f"{view} of target"] = max(own, -30)
    return found


def word_features(target: Target, options: Sequence[Option], links: Links) -> dict[str, ArrayLike]:
    lexicon = target.language.lexicon
    numbers = np.array([lexicon.usual[target.number], *(option.number for option in options)])
    zipf, traits, levels = (values[numbers] for values in (lexicon.zipf, lexicon.traits, lexicon.levels))
    levels = np.where(levels, levels / len(target.language.levels), 1.2)
    found: dict[str, ArrayLike] = {
        "zipf": zipf[1:],
        "zipf of target": zipf[0],
        "commoner": np.tanh(zipf[1:] - zipf[0]),
        "level": levels[1:],
        "level of target": levels[0],
        "listed": traits[1:] & Trait.LISTED > 0,
        "common": traits[1:] & Trait.COMMON > 0,
        "class fits place": traits[1:] & _CLASSES.get(target.place.pos, 0) > 0,
        "class shared": traits[1:] & traits[0] & _ANY_CLASS > 0,
    }
    for kind, cosines in zip(Link, links.of(numbers[1:]).T, strict=True):
        name = kind.name.lower()
        found[f"{name} link"] = np.sqrt(cosines)
        found[f"{name} link share"] = cosines / (cosines.max() + 0.02)
        found[f"{name} linked"] = cosines > 0
        found[f"{name} best link"] = np.sqrt(cosines.max())
    return found


def shape_features(target: Target, options: Sequence[Option], sentence: Sentence) -> dict[str, ArrayLike]:
    language, place, own = target.language, target.place, target.usual
    before = language.fold(target.text[max(0, place.start - _NEAR) : place.start]).rstrip()
    after = language.fold(target.text[place.end : place.end + _NEAR]).lstrip()
    pieces, near = set(sentence.own), {*sentence.before, *sentence.after}
    neighbours = sentence.before[-1], sentence.after[0]
    names = (
        *(
            "pieces",
            "same count of pieces",
            "longer",
            "same length",
            "shared pieces",
            "shared letters",
            "shared start",
        ),
        *(
            "shared end",
            "inside target",
            "holds target",
            "repeats neighbour",
            "in sentence",
            "first form",
            "phrase",
        ),
    )
    rows = [
        (
            min(len(option.pieces), 4),
            len(option.pieces) == len(sentence.own),
            len(word) / (len(word) + len(own)),
            len(word) == len(own),
            len(pieces.intersection(option.pieces)) / len(option.pieces),
            len(set(own).intersection(word)) / len(set(own + word)),
            word[: (len(own) + 1) // 2] == own[: (len(own) + 1) // 2],
            word[-((len(own) + 1) // 2) :] == own[-((len(own) + 1) // 2) :],
            word in own,
            own in word,
            option.pieces[0] == neighbours[0] or option.pieces[-1] == neighbours[1],
            near.issuperset(option.pieces) and (option.form in before or option.form in after),
            option.is_first_form,
            " " in word,
        )
        for option in options
        for word in [option.lemma]
    ]
    found: dict[str, ArrayLike] = dict(zip(names, np.array(rows, np.float32).T, strict=True))
    found["pieces of target"] = min(len(sentence.own), 4)
    found["changes article"] = [
        len(language.fill(target.text, place.start, place.end, option.form)) > 1 for option in options
    ]
    return found


def embedding_features(
    encoder: Encoder, options: Sequence[Option], sentence: Sentence
) -> dict[str, ArrayLike]:
    spellings = [sentence.own, *(option.pieces for option in options)]
    vectors = encoder.embeddings([piece for pieces in spellings for piece in pieces])
    sums = np.add.reduceat(vectors, np.cumsum([0, *map(len, spellings[:-1])]))
    plain, centred = (
        cosines(sums),
        cosines(sums - vectors.mean(0) * np.array([*map(len, spellings)], np.float32)[:, None]),
    )
    return {"embedding": plain, "embedding lag": plain.max() - plain, "embedding centred": centred}


def cosines(vectors: Floats) -> Floats:
    """Of the first vector with each of the others."""
    lengths = np.sqrt(np.einsum("rd,rd->r", vectors, vectors)) + 1e-9
    found: Floats = np.einsum("rd,d->r", vectors[1:], vectors[0]) / lengths[1:] / lengths[0]
    return found


def unit(vectors: Floats) -> Floats:
    found: Floats = vectors / (np.sqrt(np.einsum("rd,rd->r", vectors, vectors))[:, None] + 1e-9)
    return found

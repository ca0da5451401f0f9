"""What the ranker knows of each option before the second pass."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from wordfit.encoder.arrays import Floats
from wordfit.encoder.model import Encoder
from wordfit.languages import Pos
from wordfit.languages.lexicon import Link, Links, Trait
from wordfit.languages.lexicon.table import strengths
from wordfit.methods.network import sigmoid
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
_EASY_ZIPF, _RARE_ZIPF = 4.3, 3.3
_CLOSEST = 10


def fit_features(logs: Floats, own_logs: Floats) -> dict[str, ArrayLike]:
    """From log-probabilities by view, piece and option, and the target's own by view."""
    found: dict[str, ArrayLike] = {"paired worst piece": logs[0].min(0)}
    for view, sums, own in zip(VIEWS, logs.sum(1), own_logs, strict=True):
        found[view] = np.maximum(sums, -30)
        found[f"{view} lag"] = np.log1p(sums.max() - sums)
        found[f"{view} rank"] = np.log1p(np.argsort(np.argsort(-sums)))
        found[f"{view} of target"] = max(own, -30)
    return found


def word_features(target: Target, options: Sequence[Option]) -> dict[str, ArrayLike]:
    lexicon = target.language.lexicon
    numbers = np.array([lexicon.usual[target.number], *(option.number for option in options)])
    zipf, traits, levels = (values[numbers] for values in (lexicon.zipf, lexicon.traits, lexicon.levels))
    levels = np.where(levels, levels / len(target.language.levels), 1.2)
    return {
        "zipf": zipf[1:],
        "zipf of target": zipf[0],
        "commoner": np.tanh(zipf[1:] - zipf[0]),
        "very common": np.maximum(zipf[1:] - 4.8, 0),
        "rare": np.maximum(4 - zipf[1:], 0),
        "everyday": lexicon.everyday[numbers[1:]],
        "borrowed": traits[1:] & Trait.BORROWED > 0,
        "target borrowed": traits[0] & Trait.BORROWED > 0,
        **{f"target is {pos}": target.place.pos is pos for pos in _CLASSES},
        "easier": np.sign(levels[0] - levels[1:]),
        "level": levels[1:],
        "level of target": levels[0],
        "listed": traits[1:] & Trait.LISTED > 0,
        "common": traits[1:] & Trait.COMMON > 0,
        "class fits place": traits[1:] & _CLASSES.get(target.place.pos, 0) > 0,
        "class shared": traits[1:] & traits[0] & _ANY_CLASS > 0,
    }


def link_features(target: Target, options: Sequence[Option], links: Links) -> dict[str, ArrayLike]:
    lexicon, numbers = target.language.lexicon, np.array([option.number for option in options])
    direct = strengths(links.of(numbers))
    easy = direct * sigmoid(3 * (lexicon.zipf[numbers] - _EASY_ZIPF))
    # A true synonym is also linked to the target's other synonyms. One that shares a stray sense is not.
    weights = links.strengths * (lexicon.usual[links.numbers] != lexicon.usual[target.number])
    closest = np.argsort(-weights)[:_CLOSEST]
    indirect = np.zeros(len(numbers))
    for other, weight in zip(links.numbers[closest], weights[closest], strict=True):
        indirect += weight * strengths(lexicon.links(other).of(numbers)) * (numbers != other)
    indirect /= weights[closest].sum() + 1e-6
    found: dict[str, ArrayLike] = {
        "link": np.sqrt(direct),
        "link rank": np.log1p((direct > direct[:, None]).sum(1)),
        "easy link share": easy / (easy.max() + 0.02),
        "indirect link": np.sqrt(indirect),
        "indirect link share": indirect / (indirect.max() + 0.01),
    }
    for kind, cosines in zip(Link, links.of(numbers).T, strict=True):
        name = kind.name.lower()
        found[f"{name} link"] = np.sqrt(cosines)
        found[f"{name} link share"] = cosines / (cosines.max() + 0.02)
        found[f"{name} linked"] = cosines > 0
        found[f"{name} best link"] = np.sqrt(cosines.max())
    return found


def shape_features(target: Target, options: Sequence[Option], sentence: Sentence) -> dict[str, ArrayLike]:
    language, text, place, own = target.language, target.text, target.place, target.usual
    around = language.fold(
        text[max(0, place.start - _NEAR) : place.start] + "|" + text[place.end : place.end + _NEAR]
    )
    own_pieces, near_pieces = set(sentence.own), {*sentence.before, *sentence.after}
    half = (len(own) + 1) // 2

    def shape(option: Option) -> dict[str, float]:
        word, pieces = option.lemma, option.pieces
        return {
            "pieces": min(len(pieces), 4),
            "same count of pieces": len(pieces) == len(sentence.own),
            "longer": len(word) / (len(word) + len(own)),
            "same length": len(word) == len(own),
            "one letter": len(word) == 1,
            "shared pieces": len(own_pieces.intersection(pieces)) / len(pieces),
            "shared letters": len(set(own).intersection(word)) / len(set(own + word)),
            "shared start": word[:half] == own[:half],
            "shared end": word[-half:] == own[-half:],
            "inside target": word in own,
            "holds target": own in word,
            "repeats neighbour": pieces[0] == sentence.before[-1] or pieces[-1] == sentence.after[0],
            "in sentence": near_pieces.issuperset(pieces) and option.form in around,
            "first form": option.is_first_form,
            "phrase": " " in word,
            "changes article": len(language.fill(text, place.start, place.end, option.form)) > 1,
        }

    shapes = list(map(shape, options))
    found: dict[str, ArrayLike] = {
        name: np.array([one[name] for one in shapes], np.float32) for name in shapes[0]
    }
    return found | {"pieces of target": min(len(sentence.own), 4)}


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


def listing_features(
    target: Target, lemmas: Sequence[str], plain: Sequence[str], synonyms: Sequence[str]
) -> dict[str, ArrayLike]:
    """What the lists say of an edit. A common word that has no listed plain one probably has none at all."""
    own = target.place.lemma
    is_listed = np.array([lemma in plain or lemma in synonyms for lemma in lemmas])
    commonness = max(0, target.language.lexicon.zipf[target.number] - _RARE_ZIPF)
    return {
        "listed edit": is_listed,
        "unlisted noun": ~is_listed & (target.place.pos is Pos.NOUN),
        "unlisted common target": 0 if plain or synonyms else commonness,
        "clipped": [len(own) > 2 and lemma in own for lemma in lemmas],
    }


def cosines(vectors: Floats) -> Floats:
    """Of the first vector with each of the others."""
    lengths = np.sqrt(np.einsum("rd,rd->r", vectors, vectors)) + 1e-9
    found: Floats = np.einsum("rd,d->r", vectors[1:], vectors[0]) / lengths[1:] / lengths[0]
    return found


def unit(vectors: Floats) -> Floats:
    found: Floats = vectors / (np.sqrt(np.einsum("rd,rd->r", vectors, vectors))[:, None] + 1e-9)
    return found

"""How sure we can be that a word is wrong and one of its rivals is right.

Three looks, each dearer than the last and given to fewer words: the screen, the model's true scores for the place,
and how well the neighbouring words fit beside each of the two.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from wordfit.encoder.model import Encoder
from wordfit.methods.base import Gap
from wordfit.methods.neighbours import neighbour_gains
from wordfit.methods.neural import Neural
from wordfit.methods.probe import Probe
from wordfit.methods.screen import Rough, screen

LEAST_MARGIN = 2.0
"""A rival that leads by less is not worth the last look."""

# The screen is poor in a sentence of so few pieces, and saves little there.
_SHORT = 16
_FLOOR = -40.0
_RARE = 1e-8


@dataclass(frozen=True, slots=True)
class Use:
    """A word in a sentence. The gap's first candidate is the word as written."""

    gap: Gap
    lemmas: tuple[str, ...]
    """Each candidate's folded dictionary form."""
    offered: int
    """How many candidates are inflected for the place. The rest are dictionary forms, which count towards their
    word's score: a model may know 飲む well and spell 飲んだ badly."""
    named: bool
    """Whether it is in a set that `wordfit sets` lists."""
    usual: frozenset[str]
    """The rivals that are known to go with a word beside it."""


@dataclass(frozen=True, slots=True)
class Doubt:
    use: Use
    rivals: tuple[tuple[int, float], ...]
    """Each rival's place among the candidates, and its lead over the written word in nats. Best first."""
    features: dict[str, float]

    @property
    def best(self) -> str:
        return self.use.lemmas[self.rivals[0][0]]


@dataclass(frozen=True, slots=True)
class Glance:
    """What the screen makes of a use."""

    use: Use
    rough: Rough
    lead: float
    """The best rival's, roughly."""
    oddness: float

    @property
    def suspicion(self) -> float:
        return self.lead + self.oddness


def glances(encoder: Encoder, uses: Sequence[Use], probe: Probe) -> list[Glance]:
    """For uses that come sentence by sentence; none for a word that the model cannot spell, or has no rival for."""
    sentences = [[use.gap for use in own] for _, own in groupby(uses, lambda use: use.gap.text)]
    found = []
    for use, rough in zip(uses, screen(encoder, sentences), strict=True):
        # Masks that are read all at once undersell a word of several pieces, so a rival is let off half of that.
        hopes = [
            (pieces.sum() + pieces.min()) / 2
            for lemma, pieces in zip(use.lemmas, rough.scores, strict=True)
            if lemma != use.lemmas[0] and len(pieces)
        ]
        if hopes:
            lead = float(max(hopes) - rough.scores[0].sum())
            found.append(Glance(use, rough, lead, probe(rough.state)))
    return found


def doubts(encoder: Encoder, uses: Sequence[Use], probe: Probe, screen_bar: float) -> list[Doubt]:
    """The uses that a rival beats, with the evidence."""
    suspects = [
        glance
        for glance in glances(encoder, uses, probe)
        if glance.suspicion > screen_bar
        or glance.rough.length <= _SHORT
        or glance.use.named
        or glance.use.usual
    ]
    scores = Neural(encoder).score([glance.use.gap for glance in suspects])
    found = [doubt for glance, own in zip(suspects, scores, strict=True) if (doubt := _doubt(glance, own))]
    pairs = [(doubt.use.gap, doubt.rivals[0][0]) for doubt in found]
    for doubt, (left, right, far_left, far_right) in zip(found, neighbour_gains(encoder, pairs), strict=True):
        doubt.features.update(
            near_gain=left + right,
            far_gain=far_left + far_right,
            best_gain=max(left, right, far_left, far_right),
            worst_gain=min(left, right, far_left, far_right),
        )
    return found


def _doubt(glance: Glance, given: Sequence[float | None]) -> Doubt | None:
    use, rough = glance.use, glance.rough
    scores = [_FLOOR if score is None else max(score, _FLOOR) for score in given]
    totals: dict[str, float] = {}
    for lemma, score in zip(use.lemmas, scores, strict=True):
        totals[lemma] = float(np.logaddexp(totals.get(lemma, -math.inf), score))
    written = totals[use.lemmas[0]]
    forms = sorted((i for i in range(1, use.offered) if len(rough.scores[i])), key=scores.__getitem__)
    best_forms = {use.lemmas[i]: i for i in forms}
    rivals = sorted(
        ((i, totals[lemma] - written) for lemma, i in best_forms.items()),
        key=lambda rival: (use.lemmas[rival[0]] not in use.usual, -rival[1]),
    )
    if not rivals or (rivals[0][1] < LEAST_MARGIN and not use.usual):
        return None
    best, margin = rivals[0]
    frequency = use.gap.language.frequency
    features = {
        "margin": margin,
        "margin_as_inflected": scores[best] - scores[0],
        "screen_lead": max(glance.lead, -10.0),
        "oddness": glance.oddness,
        "rival_fit": written + margin,
        "rival_sureness": -math.log(0.01 - min(0.0, written + margin)),
        "written_pieces": len(rough.scores[0]),
        "rival_pieces": len(rough.scores[best]),
        "written_frequency": math.log(_RARE + frequency(use.lemmas[0])),
        "rival_frequency": math.log(_RARE + frequency(use.lemmas[best])),
        "shared_letters": shared_letters(use.lemmas[0], use.lemmas[best]),
        "sentence_length": math.log(rough.length),
    }
    return Doubt(use, tuple(rivals), features)


def shared_letters(one: str, other: str) -> float:
    return len(set(one) & set(other)) / min(len(set(one)), len(set(other)))

"""How sure we can be that a word is wrong and one of its rivals is right.

The screen looks at every use, in about one pass a sentence. The few that it suspects get the model's true scores.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np

from wordfit.encoder.model import Encoder
from wordfit.methods.base import Gap
from wordfit.methods.neural import Neural
from wordfit.methods.probe import Probe
from wordfit.methods.relatives import relatives
from wordfit.methods.screen import screen

LEAST_MARGIN, LEAST_USUAL_MARGIN = 2.0, -6.0
"""In nats. A rival that leads by less raises no doubt. The usual collocate may trail: a model may not know it."""
ODD = 1.2
"""An open word that the probe finds odder than this must also stand up to its relatives."""

# The screen is poor in a sentence of so few pieces, and saves little there.
_SHORT = 16
# Among thirty relatives one often beats a word, so it must also fit well itself.
_LEAST_RELATIVE_FIT = -5.0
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
    """Whether it is in a set that `wordfit sets` lists. Such words are few, and so are never screened out."""
    usual: frozenset[str]
    """The rivals that are known to go with a word beside it."""
    is_open: bool
    """Whether words that no list names may be its rivals too."""


@dataclass(frozen=True, slots=True)
class Rival:
    form: str
    lemma: str
    lead: float
    """Over the written word, in nats."""


@dataclass(frozen=True, slots=True)
class Doubt:
    use: Use
    rivals: tuple[Rival, ...]
    """Best first."""
    features: dict[str, float]

    @property
    def best(self) -> str:
        return self.rivals[0].lemma

    @property
    def word(self) -> str:
        return self.use.lemmas[0]

    @property
    def usual(self) -> bool:
        return self.best in self.use.usual


@dataclass(frozen=True, slots=True)
class Glance:
    """What the screen makes of a use."""

    use: Use
    oddness: float
    suspicion: float
    """The oddness and, roughly, the best rival's lead."""
    is_short: bool


def glances(encoder: Encoder, uses: Sequence[Use], probe: Probe) -> list[Glance]:
    """For uses that come sentence by sentence. A word that the model cannot spell gets none."""
    sentences = [[use.gap for use in own] for _, own in groupby(uses, lambda use: use.gap.text)]
    found = []
    for use, rough in zip(uses, screen(encoder, sentences), strict=True):
        # Masks that are read all at once undersell a word of several pieces, so a rival is let off half of that.
        leads = [
            float((pieces.sum() + pieces.min()) / 2 - rough.scores[0].sum())
            for lemma, pieces in zip(use.lemmas, rough.scores, strict=True)
            if lemma != use.lemmas[0] and len(pieces)
        ]
        if len(rough.state):
            oddness = probe(rough.state)
            found.append(
                Glance(use, oddness, oddness + max(leads, default=-math.inf), rough.length <= _SHORT)
            )
    return found


def doubts(encoder: Encoder, uses: Sequence[Use], probe: Probe, screen_bar: float) -> list[Doubt]:
    """The uses that a rival beats, with the evidence."""
    suspects: list[tuple[Glance, Use]] = []
    for glance in glances(encoder, uses, probe):
        use = glance.use
        if use.is_open and glance.oddness > ODD:
            suspects.append((glance, _with_relatives(use)))
        elif use.offered > 1 and (glance.suspicion > screen_bar or glance.is_short or use.named or use.usual):
            suspects.append((glance, use))
    neural = Neural(encoder)
    scores = neural.score([use.gap for _, use in suspects])
    found = (_doubt(neural, *suspect, own) for suspect, own in zip(suspects, scores, strict=True))
    return list(filter(None, found))


def _with_relatives(use: Use) -> Use:
    """They are added as they stand in the dictionary, so only words that do not inflect can be open."""
    gap = use.gap
    added = [word for word in relatives(gap.language).of(use.lemmas[0]) if word not in use.lemmas]
    candidates = (*gap.candidates, *(gap.language.in_script_of(word, gap.text) for word in added))
    return replace(
        use, gap=replace(gap, candidates=candidates), lemmas=(*use.lemmas, *added), offered=len(candidates)
    )


def _doubt(neural: Neural, glance: Glance, use: Use, given: Sequence[float | None]) -> Doubt | None:
    scores = [_FLOOR if score is None else max(score, _FLOOR) for score in given]
    totals: dict[str, float] = {}
    for lemma, score in zip(use.lemmas, scores, strict=True):
        totals[lemma] = float(np.logaddexp(totals.get(lemma, -math.inf), score))
    written = totals[use.lemmas[0]]
    forms = sorted((i for i in range(1, use.offered) if given[i] is not None), key=scores.__getitem__)
    leads = {use.lemmas[i]: (i, totals[use.lemmas[i]] - written) for i in forms}
    usual = [leads[lemma] for lemma in use.usual if lemma in leads and leads[lemma][1] > LEAST_USUAL_MARGIN]
    beating = [
        (i, lead)
        for lemma, (i, lead) in leads.items()
        if lead >= LEAST_MARGIN and (lemma in glance.use.lemmas or scores[i] > _LEAST_RELATIVE_FIT)
    ]
    if not (rivals := sorted(usual or beating, key=lambda rival: -rival[1])):
        return None
    best, margin = rivals[0]
    gap, word, rival = use.gap, use.lemmas[0], use.lemmas[best]
    fillers, frequency = neural.slot(gap).fillers, gap.language.frequency
    features = {
        "margin": margin,
        "margin_as_inflected": scores[best] - scores[0],
        "oddness": glance.oddness,
        "rival_fit": written + margin,
        "rival_sureness": -math.log(0.01 - min(0.0, written + margin)),
        "written_pieces": len(fillers[0] or ()),
        "rival_pieces": len(fillers[best] or ()),
        "written_frequency": math.log(_RARE + frequency(word)),
        "rival_frequency": math.log(_RARE + frequency(rival)),
        "shared_letters": len(set(word) & set(rival)) / min(len(set(word)), len(set(rival))),
        "unlisted": float(rival not in glance.use.lemmas),
        "hard_words": relatives(gap.language).hard_share(gap.text) if use.is_open and not use.named else 0.0,
    }
    offered = tuple(Rival(gap.candidates[i], use.lemmas[i], lead) for i, lead in rivals)
    return Doubt(glance.use, offered, features)

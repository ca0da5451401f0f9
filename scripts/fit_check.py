"""Fits the weights and bars of `check`, and writes languages/*/misuse.json.

python scripts/fit_check.py DATA --cache DIR [--lang zh]

It reads DATA/corpus and the odd lines of DATA/learner, and leaves DATA/clean, DATA/gaps and the even lines for
reporting. Gathering the evidence takes about ten core-minutes a language, and is kept in the cache folder.
"""

import argparse
import dataclasses
import json
import math
import pickle
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from check_examples import SCREEN_BAR, Example, Gatherer, Sample, corpus_sentences
from sklearn.linear_model import LogisticRegression

import wordfit.languages
from wordfit import WordFit
from wordfit.languages import LANGUAGES, Language
from wordfit.methods.verdict import FILE_NAME, Bars
from wordfit.tasks.confusions import Confusions

# Well under the 0.5 a thousand words, and the 1% of right uses, that `check` is held to.
FALSE_ALARMS_A_WORD, NAMED_FALSE_ALARMS = 0.35e-3, 0.006
ESSAY_PRECISION, ESSAY_WEIGHT = 0.56, 3.0

NEAR, PRIOR_ALARMS = 1.5, 1.0
"""A right use within NEAR of the bar counts against its word, which starts with so many at the average rate."""
COLLOCATE_ALLOWANCE = 4.5

GAINS = ("near_gain", "far_gain", "best_gain", "worst_gain")


def gather(data: Path, folder: Path, language: Language) -> dict[str, Sample]:
    @cache
    def gatherer() -> Gatherer:
        sentences = corpus_sentences(data / "corpus" / language.code, language)
        return Gatherer(WordFit(index=False).resources.encoders[language], language, sentences)

    steps: dict[str, Callable[[], Sample]] = {
        "clean": lambda: gatherer().clean(),
        "swaps": lambda: gatherer().swaps(),
        "named": lambda: gatherer().named(swapped=False),
        "named-swaps": lambda: gatherer().named(swapped=True),
    }
    if essays := next((data / "learner").glob(f"{language.code}-*.jsonl"), None):
        steps["essays"] = lambda: gatherer().essays(essays)
    samples = {}
    for name, step in steps.items():
        file = folder / f"{language.code}-{name}.pickle"
        if not file.exists():
            file.write_bytes(pickle.dumps(step()))
        samples[name] = pickle.loads(file.read_bytes())
    return samples


def fit_weights(samples: dict[str, Sample], names: Sequence[str]) -> dict[str, float]:
    """Logistic regression on each source with an intercept of its own, since their shares of errors differ."""
    rows = [(e, kind == "essays") for kind, sample in samples.items() for e in sample.examples if not e.usual]
    matrix = np.array([[*(e.features[name] for name in names), is_essay] for e, is_essay in rows])
    spread = np.maximum(matrix.std(0), 0.1)
    model = LogisticRegression(max_iter=1000).fit(
        (matrix - matrix.mean(0)) / spread,
        [e.wrong for e, _ in rows],
        [ESSAY_WEIGHT if is_essay else 1.0 for _, is_essay in rows],
    )
    return {name: round(float(w), 3) for name, w in zip(names, model.coef_[0] / spread, strict=False)}


def excesses(bars: Bars, examples: Sequence[Example], named: frozenset[str]) -> list[float]:
    return [bars.score(e.features) - bars.bar(e.word, named=e.word in named, usual=e.usual) for e in examples]


def bar_passing(scores: Sequence[float], count: float) -> float:
    return round(sorted(scores, reverse=True)[min(int(count), len(scores) - 1)], 2)


def word_bars(bars: Bars, samples: dict[str, Sample]) -> dict[str, float]:
    """The log of each word's rate of near alarms over the average rate, shrunk towards it."""
    right = [samples[kind] for kind in ("clean", "essays") if kind in samples]
    uses = sum((sample.uses for sample in right), Counter[str]())
    examples = (e for sample in right for e in sample.examples if not e.wrong)
    near = Counter(e.word for e in examples if bars.score(e.features) > bars.general - NEAR)
    rate = near.total() / uses.total()
    found = {w: math.log((near[w] + PRIOR_ALARMS) / (n * rate + PRIOR_ALARMS)) for w, n in sorted(uses.items())}
    return {word: round(max(added, -1.0), 1) for word, added in found.items() if abs(added) >= 0.15}


def fit(samples: dict[str, Sample], language: Language, names: Sequence[str], *, by_word: bool) -> Bars:
    named, clean = Confusions(language).named, samples["clean"]
    source = "Clean and swapped sentences of public corpora" + "; half the TOCFL essays" * ("essays" in samples)
    bars = Bars(source, SCREEN_BAR[language.code], fit_weights(samples, names), 0.0, 0.0, 0.0, {})
    plain = [e for e in clean.examples if not e.usual]
    allowed = FALSE_ALARMS_A_WORD * clean.words
    general = bar_passing(excesses(bars, plain, named), allowed)
    words = word_bars(dataclasses.replace(bars, general=general), samples) if by_word else {}
    # Words' bars flatter the text that they came from, so the general bar is not lowered to suit them.
    bars = dataclasses.replace(bars, words=words)
    right = samples["named"]
    named_bar = bar_passing(excesses(bars, right.examples, named), NAMED_FALSE_ALARMS * right.words)
    return dataclasses.replace(bars, general=general, named=named_bar, collocate=round(general - COLLOCATE_ALLOWANCE, 2))

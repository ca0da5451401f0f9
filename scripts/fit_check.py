"""Fits the probe, the weights and the bars of `check`, and writes languages/*/probe.json and misuse.json.

python scripts/fit_check.py DATA --cache DIR [--lang zh]

It reads DATA/corpus and DATA/learner, and leaves DATA/clean and DATA/gaps for reporting. The figures that it prints
for the essays are from probes that had not seen them. Gathering the evidence takes up to ten core-minutes a
language, and is kept in the cache folder.
"""

import argparse
import json
import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import asdict, replace
from pathlib import Path

import numpy as np
from check_evidence import Evidence, logistic
from check_examples import Example, Sample

import wordfit.languages
from wordfit.languages import LANGUAGES, Language
from wordfit.methods import probe, verdict
from wordfit.methods.misuse import LEAST_USUAL_MARGIN
from wordfit.methods.verdict import Bars

# Well inside the 0.5 a thousand words, and the half of findings on a marked error, that `check` is held to.
# Japanese news raises more alarms than the Japanese corpora do.
FALSE_ALARMS_A_WORD = {"zh": 0.38e-3, "ja": 0.25e-3, "en": 0.38e-3}
ESSAY_PRECISION = 0.58
# Swaps are as likely in hard sentences as in easy ones, so the regression cannot learn this. From 0 to -4 it halves
# the false alarms at the same recall in the essays; past that, recall falls.
HARD_WORDS_WEIGHT = -4.0
COLLOCATE_ALARMS_A_WORD = 0.005e-3

_ENOUGH_MARGIN = 1.0
_FREEDOM, _ESSAY_WEIGHT, _WRONG_WORD_WEIGHT = 0.3, 2.0, 5.0
_NEAR, _PRIOR_ALARMS = 1.5, 1.0
"""A right use so near the bar counts against its word, which starts with so many at the average rate."""

Samples = Mapping[str, Sample]


def fit_weights(samples: Samples) -> dict[str, float]:
    """Logistic regression. The essays have an intercept of their own, since their share of errors differs."""
    rows = [(e, kind == "essays") for kind, sample in samples.items() for e in sample.examples if not e.usual]
    names = [name for name in rows[0][0].features if name != "hard_words"]
    weights, _ = logistic(
        np.array([[*(e.features[name] for name in names), is_essay] for e, is_essay in rows]),
        [e.wrong for e, _ in rows],
        [
            _WRONG_WORD_WEIGHT if e.is_word_choice else _ESSAY_WEIGHT if is_essay else 1.0
            for e, is_essay in rows
        ],
        _FREEDOM,
    )
    return {name: round(float(weight), 3) for name, weight in zip(names, weights, strict=False)}


def bar_passing(bars: Bars, examples: Sequence[Example], count: float) -> float:
    """The bar that lets `count` of these right uses be reported."""
    scores = sorted((bars.score(e.features) for e in examples if not e.usual), reverse=True)
    return round(scores[min(int(count), len(scores) - 1)], 2)


def collocate_bar(right: Sample) -> float:
    """The rules seldom match right text, so the model is asked only not to contradict them too strongly."""
    margins = sorted((e.features["margin"] for e in right.examples if e.usual), reverse=True)
    allowed = int(COLLOCATE_ALARMS_A_WORD * right.size)
    return round(min(_ENOUGH_MARGIN, margins[allowed]), 2) if len(margins) > allowed else LEAST_USUAL_MARGIN


def word_bars(bars: Bars, samples: Samples) -> dict[str, float]:
    """The log of each word's rate of near alarms over the average rate, shrunk towards it."""
    right = [samples["clean"], samples["named"]]
    uses = sum((sample.uses for sample in right), Counter[str]())
    examples = (e for sample in right for e in sample.examples)
    near = Counter(e.word for e in examples if bars.score(e.features) > bars.general - _NEAR)
    rate = near.total() / uses.total()
    added = {
        word: math.log((near[word] + _PRIOR_ALARMS) / (n * rate + _PRIOR_ALARMS)) for word, n in uses.items()
    }
    return {word: round(max(added[word], -1.0), 1) for word in sorted(added) if abs(added[word]) >= 0.15}


def precise_bar(bars: Bars, essays: Sample) -> float:
    """The lowest bar at which enough of the findings in the essays fall on a marked error."""
    ranked = sorted(essays.examples, key=bars.excess, reverse=True)
    precision = np.cumsum([e.wrong for e in ranked]) / np.arange(1, len(ranked) + 1)
    return round(bars.general + bars.excess(ranked[np.flatnonzero(precision >= ESSAY_PRECISION)[-1]]), 2)


def fit(samples: Samples, screen: float, alarms_a_word: float, source: str) -> Bars:
    """Words' bars flatter the text that they came from, so the general one is set without them."""
    clean, weights = samples["clean"], fit_weights(samples) | {"hard_words": HARD_WORDS_WEIGHT}
    bars = Bars(source, screen, weights, 0.0, collocate_bar(samples["collocates"]), {})
    bars = replace(bars, general=bar_passing(bars, clean.examples, alarms_a_word * clean.size))
    bars = replace(bars, words=word_bars(bars, samples))
    if "essays" in samples:
        return replace(bars, general=max(bars.general, precise_bar(bars, samples["essays"])))
    return bars


def report(bars: Bars, samples: Samples) -> None:
    for kind, sample in samples.items():
        reported = [e for e in sample.examples if bars.excess(e) > 0]
        wrong = sum(e.wrong for e in reported)
        print(f"  {kind}, {sample.size:,}: {len(reported) - wrong} right and {wrong} wrong words reported")
        if kind == "essays":
            print(f"    {sum(e.is_word_choice for e in reported)} of them are marked as wrong words")


def save(language: Language, name: str, stored: Mapping[str, object]) -> None:
    """JSON with a key to a line."""
    lines = (f" {json.dumps(key)}: {json.dumps(value, ensure_ascii=False)}" for key, value in stored.items())
    file = Path(wordfit.languages.__file__).parent / language.code / name
    file.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--cache", type=Path, required=True)
    parser.add_argument("--lang", nargs="*", default=list(LANGUAGES))
    options = parser.parse_args()
    options.cache.mkdir(parents=True, exist_ok=True)
    for language in map(LANGUAGES.__getitem__, options.lang):
        evidence = Evidence(options.data, options.cache, language)
        source = "Clean and swapped sentences of the public corpora named in docs/licences.md"
        source += "; the TOCFL learner essays (Lee, Tseng and Chang 2018)" * bool(evidence.essay_file)
        fitted, samples = evidence.probe(), evidence.samples()
        weights = [float(f"{weight:.3g}") for weight in fitted.weights]
        stored = {"source": source, "model": language.default_model, "bias": round(fitted.bias, 3)}
        save(language, probe.FILE_NAME, stored | {"weights": weights})
        bars = fit(samples, evidence.screen_bar(), FALSE_ALARMS_A_WORD[language.code], source)
        save(language, verdict.FILE_NAME, asdict(bars))
        print(language.name)
        report(bars, samples)


if __name__ == "__main__":
    main()

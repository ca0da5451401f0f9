"""Gathers what scripts/fit_check.py fits on, a step at a time, and keeps each step in a cache folder."""

import json
import pickle
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property, partial
from itertools import islice
from pathlib import Path
from typing import TypeVar

import numpy as np
from check_examples import (
    NAMED_SWAPS,
    NAMED_USES,
    Labelled,
    Reader,
    Sample,
    Texts,
    corpus_sentences,
    is_word_choice,
    screen_bar,
    states,
)
from sklearn.linear_model import LogisticRegression

from wordfit import WordFit
from wordfit.encoder.arrays import Floats
from wordfit.encoder.model import Encoder
from wordfit.evaluation.trials import WRONG_WORDS
from wordfit.languages import Language
from wordfit.methods.misuse import Use
from wordfit.methods.probe import Probe
from wordfit.tasks.batch import chunks

T = TypeVar("T")

ESSAY_FOLDS = 3
_PROBE_FREEDOM = 0.0003
_WRONG_WORD_WEIGHT, _MARKED_WEIGHT, _UNMARKED_WEIGHT = 8.0, 2.0, 0.5


def logistic(
    rows: Floats, wrong: Sequence[bool], importance: Sequence[float], freedom: float
) -> tuple[Floats, float]:
    """Weights and a bias for rows in their own units."""
    mean, spread = rows.mean(0), np.maximum(rows.std(0), 0.01)
    model = LogisticRegression(C=freedom, max_iter=60).fit((rows - mean) / spread, wrong, importance)
    weights = model.coef_[0] / spread
    return weights, float(model.intercept_[0] - weights @ mean)


def _importance(types: set[str]) -> float:
    if is_word_choice(types):
        return _WRONG_WORD_WEIGHT
    return _MARKED_WEIGHT if types else _UNMARKED_WEIGHT


class Evidence:
    def __init__(self, data: Path, cache: Path, language: Language) -> None:
        self._data, self._cache, self._language = data, cache, language
        self.essay_file = next((data / "learner").glob(f"{language.code}-*.jsonl"), None)

    def probe(self, without_fold: int | None = None) -> Probe:
        return self._cached(f"probe-{without_fold}", lambda: self._fit_probe(without_fold))

    def screen_bar(self) -> float:
        return self._cached("screen", lambda: screen_bar(self._encoder, self.probe(), self._clean[0]))

    def samples(self) -> dict[str, Sample]:
        def named(*, swapped: bool) -> Sample:
            uses = list(islice(self._texts.named(swapped=swapped), NAMED_SWAPS if swapped else NAMED_USES))
            return self._reader().swapped(uses) if swapped else self._reader().right([use for use, _ in uses])

        steps: dict[str, Callable[[], Sample]] = {
            "clean": lambda: self._reader().sample(*self._clean),
            "collocates": lambda: self._reader().sample(*self._texts.collocates()),
            "swaps": lambda: self._reader().swapped(self._texts.swaps()),
            "named": lambda: named(swapped=False),
            "named-swaps": lambda: named(swapped=True),
        }
        if self.essay_file:
            steps["essays"] = self._essay_sample
        return {name: self._cached(name, step) for name, step in steps.items()}

    def _fit_probe(self, without_fold: int | None) -> Probe:
        rows, wrong = self._cached("states", lambda: states(self._encoder, self._texts.for_probe()))
        importance = [1.0] * len(wrong)
        for fold, essays in enumerate(self._essays):
            if fold != without_fold:
                more, types = self._cached(f"states-{fold}", partial(states, self._encoder, essays))
                rows, wrong = np.concatenate([rows, more]), wrong + list(map(bool, types))
                importance += map(_importance, types)
        return Probe(*logistic(rows.astype(np.float32), wrong, importance, _PROBE_FREEDOM))

    def _essay_sample(self) -> Sample:
        """Each fold is read with a probe that has not seen it."""
        assert self.essay_file
        found = [e for fold, essays in enumerate(self._essays) for e in self._reader(fold).marked(essays)]
        essays = map(json.loads, self.essay_file.read_text(encoding="utf-8").splitlines())
        return Sample(
            found, Counter(), sum(e["type"] in WRONG_WORDS for one in essays for e in one["errors"])
        )

    def _reader(self, without_fold: int | None = None) -> Reader:
        return Reader(self._encoder, self.probe(without_fold), self.screen_bar())

    def _cached(self, name: str, work: Callable[[], T]) -> T:
        file = self._cache / f"{self._language.code}-{name}.pickle"
        if not file.exists():
            file.write_bytes(pickle.dumps(work()))
        found: T = pickle.loads(file.read_bytes())
        return found

    @cached_property
    def _encoder(self) -> Encoder:
        return WordFit(index=False).resources.encoders[self._language]

    @cached_property
    def _texts(self) -> Texts:
        return Texts(
            self._language, corpus_sentences(self._data / "corpus" / self._language.code, self._language)
        )

    @cached_property
    def _clean(self) -> tuple[list[Labelled], int]:
        return self._texts.clean()

    @cached_property
    def _essays(self) -> list[list[tuple[Use, set[str]]]]:
        uses = list(self._texts.essays(self.essay_file)) if self.essay_file else []
        return list(chunks(uses, len(uses) // ESSAY_FOLDS + 1))

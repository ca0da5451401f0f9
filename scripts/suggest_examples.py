"""Labelled targets for fitting the ranker, with their features kept on disk between runs."""

import json
import pickle
import random
import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import numpy as np

from wordfit.encoder.model import Encoder
from wordfit.files.atomic import write_atomically
from wordfit.languages import Language
from wordfit.methods.network import Values
from wordfit.methods.substitutes.pool import Option
from wordfit.methods.substitutes.survey import Survey, Surveyor
from wordfit.methods.target import Target
from wordfit.tasks.suggest import edits_for

T = TypeVar("T")

FOLDS = 4

_ASK_FOR_SIMPLER = ("hanls", "snow", "multils", "benchls")
_MOST_OF_A_SET = 2000


@dataclass(frozen=True, slots=True)
class Example:
    source: str
    target: Target
    survey: Survey
    gold: Values
    """Each option's weight: 0 for a wrong one."""

    @property
    def simpler(self) -> bool:
        return any(name in self.source for name in _ASK_FOR_SIMPLER)

    @property
    def fold(self) -> int:
        return zlib.crc32(self.target.place.lemma.encode()) % FOLDS


def kept(file: Path, make: Callable[[], T]) -> T:
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(file, pickle.dumps(make()))
    found: T = pickle.loads(file.read_bytes())
    return found


def examples_of(file: Path, encoder: Encoder, language: Language, scratch: Path) -> list[Example]:
    assert "-test" not in file.stem, "nothing is fitted on a test set"
    rows = [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]
    rows = random.Random(0).sample(rows, min(len(rows), _MOST_OF_A_SET))
    targets = [Target.at(row["text"], row["start"], row["end"], language) for row in rows]
    surveys = kept(
        scratch / f"{file.stem}.surveys", lambda: encoder.map(Surveyor(encoder, language).survey, targets)
    )
    return [
        Example(file.stem, target, survey, _weights(target, survey.options, row["gold"]))
        for row, target, survey in zip(rows, targets, surveys, strict=True)
        if survey.options
    ]


def _weights(target: Target, options: Sequence[Option], gold: Mapping[str, float]) -> Values:
    fold = target.language.fold
    folded = {fold(word): weight**0.5 for word, weight in gold.items()}
    spellings = ((option.lemma, fold(edits_for(target, option.form)[-1].text)) for option in options)
    return np.array([max(folded.get(word, 0) for word in words) for words in spellings], np.float32)

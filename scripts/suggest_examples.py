"""Labelled targets for fitting the ranker, with their features kept on disk between runs."""

import json
import pickle
import random
import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TypeVar

import numpy as np

from wordfit.encoder.model import Encoder
from wordfit.files.atomic import write_atomically
from wordfit.files.groups import split_words
from wordfit.languages import Language, Pos
from wordfit.methods.network import Values
from wordfit.methods.substitutes.pool import Option
from wordfit.methods.substitutes.survey import Survey, Surveyor
from wordfit.methods.target import Target
from wordfit.tasks.marks import find_target
from wordfit.tasks.suggest import edits_for

T = TypeVar("T")

FOLDS = 4

_OURS = "model-labelled"
_ASK_FOR_SIMPLER = ("hanls", "snow", "multils", "benchls", "simpler")
_MOST_OF_A_SET = 2000


Labelled = tuple[Target, Mapping[str, float]]


@dataclass(frozen=True, slots=True)
class Example:
    source: str
    target: Target
    simpler: bool
    survey: Survey
    gold: Values
    """Each option's weight: 0 for a wrong one."""

    @property
    def fold(self) -> int:
        return zlib.crc32(self.target.place.lemma.encode()) % FOLDS


def kept(file: Path, make: Callable[[], T]) -> T:
    if not file.exists():
        file.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(file, pickle.dumps(make()))
    found: T = pickle.loads(file.read_bytes())
    return found


def examples(data: Path, encoder: Encoder, language: Language, scratch: Path) -> list[Example]:
    """From the language's sets in `data`, but for the test sets, and from our own sentences."""
    theirs = (file for file in sorted(data.glob(f"{language.code}-*.jsonl")) if "-test" not in file.stem)
    ours = sorted((Path(__file__).parent / "substitutes").glob(f"{language.code}*.txt"))
    sources = {file.stem: published(file, language) for file in theirs}
    sources |= {f"{file.stem}-{_OURS}": _ours(file, language) for file in ours}
    survey, found = Surveyor(encoder, language).survey, []
    for source, labelled in sources.items():
        targets = [target for target, _ in labelled]
        surveys = kept(scratch / f"{source}-{len(targets)}.surveys", partial(encoder.map, survey, targets))
        simpler = any(name in source for name in _ASK_FOR_SIMPLER)
        for (target, gold), surveyed in zip(labelled, surveys, strict=True):
            if not surveyed.options:
                continue
            weights = _weights(target, surveyed.options, gold)
            found.append(Example(source, target, simpler, surveyed, weights))
            # The sets that ask for a simpler word have nouns enough, but none that must be left alone.
            if source.endswith(_OURS) and not simpler and not (gold and target.place.pos is Pos.NOUN):
                ease = np.exp(np.asarray(surveyed.features["zipf"]) - 5)
                found.append(Example(source, target, True, surveyed, weights * ease))
    return found


def published(file: Path, language: Language) -> list[Labelled]:
    rows = [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]
    rows = random.Random(0).sample(rows, min(len(rows), _MOST_OF_A_SET))
    return [(Target.at(row["text"], row["start"], row["end"], language), row["gold"]) for row in rows]


def _ours(file: Path, language: Language) -> list[Labelled]:
    found: list[Labelled] = []
    for line in file.read_text(encoding="utf-8").splitlines()[1:]:
        text, _, gold = line.partition("|")
        target = Target.at(*find_target(text.strip(), None, None), language)
        found.append((target, dict.fromkeys(split_words(gold, by_space=False), 1)))
    return found


def _weights(target: Target, options: Sequence[Option], gold: Mapping[str, float]) -> Values:
    fold = target.language.fold
    folded = {fold(word): weight**0.5 for word, weight in gold.items()}
    spellings = ((option.lemma, fold(edits_for(target, option.form)[-1].text)) for option in options)
    return np.array([max(folded.get(word, 0) for word in words) for words in spellings], np.float32)

"""Labelled evidence for scripts/fit_check.py, from clean text, swapped words and learners' essays."""

import json
import lzma
import random
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Self, TypeVar

import numpy as np

from wordfit.encoder.arrays import Floats
from wordfit.encoder.model import Encoder
from wordfit.evaluation.gaps import make_cases
from wordfit.evaluation.trials import WRONG_WORDS
from wordfit.languages import Edit, Language, Pos, Token, apply_edits
from wordfit.methods.misuse import Doubt, Use, doubts, glances
from wordfit.methods.probe import Probe
from wordfit.methods.screen import screen
from wordfit.tasks.batch import chunks
from wordfit.tasks.collocations import Collocations
from wordfit.tasks.confusions import Confusions
from wordfit.tasks.sets import built_in_sets

PROBE_SWAPS, CLEAN_WORDS, SWAPS, NAMED_USES, NAMED_SWAPS = 4000, 40_000, 400, 600, 100
COLLOCATE_WORDS = 400_000
SCREENED_SHARE = 0.1

_CHARS_A_FILE = 3_000_000
_SHORT_BYTES, _LONG_BYTES = 75, 190
_SWAPS_APART = 5
_BATCH = 1000

T = TypeVar("T")
Labelled = tuple[Use, bool]
"""A use, and whether it is wrong."""


@dataclass(frozen=True)
class Example:
    word: str
    rival: str
    usual: bool
    features: dict[str, float]
    wrong: bool
    text: str
    is_word_choice: bool = False
    """Whether an essay's error here is marked as a wrong word, and not as grammar or spelling."""

    @classmethod
    def of(cls, doubt: Doubt, *, wrong: bool) -> Self:
        gap = doubt.use.gap
        text = f"{gap.text[: gap.start]}[{gap.candidates[0]}]{gap.text[gap.end :]}"
        return cls(doubt.word, doubt.best, doubt.usual, doubt.features, wrong, text)


@dataclass(frozen=True)
class Sample:
    examples: list[Example]
    uses: Counter[str]
    size: int
    """In words for clean text, in wrong words for essays, and otherwise in cases."""


def corpus_sentences(folder: Path, language: Language) -> list[str]:
    """The same number from each file, shuffled. Learners write short sentences, so those are drawn twice as often."""
    chance, by_file = random.Random(0), []
    for file in sorted(folder.glob("*.xz")):
        with lzma.open(file, "rt", encoding="utf-8") as stream:
            text = stream.read(_CHARS_A_FILE)
        spans = language.sentences(text)
        found = {text[a:b]: None for a, b in spans if 6 < b - a < 300 and not text[b - 1].isalnum()}
        by_file.append(sorted(found, key=lambda s: chance.random() / (1 + (len(s.encode()) < _SHORT_BYTES))))
    return [sentence for row in zip(*by_file, strict=False) for sentence in row]


class Texts:
    """Labelled uses. Those for the probe, the clean ones and the swaps come from different sentences."""

    def __init__(self, language: Language, sentences: list[str]) -> None:
        self._language, self._sentences = language, sentences
        self._confusions = Confusions(language)
        self._slips: dict[str, list[str]] = {}
        for written, rivals in self._confusions.rivals.items():
            for rival in rivals:
                self._slips.setdefault(rival, []).append(written)

    def for_probe(self) -> Iterator[Labelled]:
        """Every use in sentences that have several swaps each."""
        swaps = 0
        for text, meant in self._swapped(self._sentences[len(self._sentences) // 2 :], 25):
            yield from (
                (use, use.gap.start in meant) for use in self._confusions.uses(text) if use.offered > 1
            )
            if (swaps := swaps + len(meant)) > PROBE_SWAPS:
                return

    def clean(self) -> tuple[list[Labelled], int]:
        found, words = [], 0
        for sentence in self._sentences:
            found += [(use, False) for use in self._confusions.uses(sentence)]
            words += sum(token.pos is not Pos.PUNCTUATION for token in self._language.tokenize(sentence))
            if words >= CLEAN_WORDS:
                break
        return found, words

    def collocates(self) -> tuple[list[Labelled], int]:
        """The few right uses, in much more text, that a collocate rule matches."""
        found, words = [], 0
        rules = Collocations(self._language)
        for sentence in self._sentences:
            tokens = self._language.tokenize(sentence)
            slips = (i for i, token in enumerate(tokens) if token.lemma in rules.slips)
            if any(rules.usual(rules.pairings([tokens[i].lemma], tokens, range(i, i + 1))) for i in slips):
                found += [(use, False) for use in self._confusions.uses(sentence) if use.usual]
            if (words := words + len(tokens)) >= COLLOCATE_WORDS:
                break
        return found, words

    def swaps(self) -> list[tuple[Use, str]]:
        """Swapped words, each with the word that was there."""
        found = (
            (use, meant[use.gap.start])
            for text, meant in self._swapped(reversed(self._sentences), 4)
            for use in self._confusions.uses(text)
            if use.gap.start in meant
        )
        return list(islice(found, SWAPS))

    def named(self, *, swapped: bool) -> Iterator[tuple[Use, str]]:
        chance = random.Random(0)
        for case in make_cases(reversed(self._sentences), self._language, built_in_sets(self._language)[:7]):
            others = [word for word in case.gap.candidates if word != case.answer]
            before, word, after = case.gap.filled(chance.choice(others) if swapped else case.answer)
            for use in self._confusions.uses(before + word + after):
                if use.gap.start == len(before):
                    yield use, self._language.fold(case.answer)

    def essays(self, file: Path) -> Iterator[tuple[Use, set[str]]]:
        """The uses in the file, with the types of the errors marked there."""
        for line in file.read_text(encoding="utf-8").splitlines():
            essay = json.loads(line)
            for first, last in self._language.sentences(essay["text"]):
                for use in self._confusions.uses(essay["text"][first:last]):
                    start, end = first + use.gap.start, first + use.gap.end
                    yield use, {e["type"] for e in essay["errors"] if e["start"] < end and start < e["end"]}

    def _swapped(self, sentences: Iterable[str], most: int) -> Iterator[tuple[str, dict[int, str]]]:
        """Sentences with words changed to ones that learners write for them, each word at `most` so many times.

        With each comes where the new words start, and the words that were there.
        """
        language, chance, taken = self._language, random.Random(1), Counter[str]()
        for text in (text for text in sentences if len(text.encode()) <= _LONG_BYTES):
            tokens = list(enumerate(language.tokenize(text)))
            chance.shuffle(tokens)
            chosen: dict[int, Token] = {}
            for i, token in tokens:
                is_apart = all(abs(i - other) > _SWAPS_APART for other in chosen)
                if token.lemma in self._slips and taken[token.lemma] < most and is_apart:
                    chosen[i] = token
            if len(chosen) < 2:
                continue
            edits: list[Edit] = []
            meant, shift = {}, 0
            for _, token in sorted(chosen.items()):
                if new := language.replace(
                    text, token.start, token.end, chance.choice(self._slips[token.lemma])
                ):
                    taken[token.lemma] += 1
                    edits += new
                    shift += sum(map(_growth, new))
                    meant[new[-1].end + shift - len(new[-1].text)] = token.lemma
            yield apply_edits(text, edits), meant


def is_word_choice(types: set[str]) -> bool:
    return not types.isdisjoint(WRONG_WORDS)


def _growth(edit: Edit) -> int:
    return len(edit.text) - (edit.end - edit.start)


def states(encoder: Encoder, labelled: Iterable[tuple[Use, T]]) -> tuple[Floats, list[T]]:
    """The written words' hidden states, with their labels."""
    rows, labels = [], []
    for batch in chunks(labelled, _BATCH):
        by_text: dict[str, list[tuple[Use, T]]] = {}
        for use, wrong in batch:
            by_text.setdefault(use.gap.text, []).append((use, wrong))
        alone = [
            [replace(use.gap, candidates=use.gap.candidates[:1]) for use, _ in own]
            for own in by_text.values()
        ]
        wrongs = (wrong for own in by_text.values() for _, wrong in own)
        for rough, wrong in zip(screen(encoder, alone), wrongs, strict=True):
            if len(rough.state):
                rows.append(rough.state.astype(np.float16))
                labels.append(wrong)
    return np.stack(rows), labels


def screen_bar(encoder: Encoder, probe: Probe, clean: Sequence[Labelled]) -> float:
    listed = [use for use, _ in clean if use.offered > 1]
    suspicions = [glance.suspicion for glance in glances(encoder, listed[:_BATCH], probe)]
    return round(float(np.quantile(np.maximum(suspicions, -99), 1 - SCREENED_SHARE)), 2)


@dataclass(frozen=True)
class Reader:
    encoder: Encoder
    probe: Probe
    bar: float

    def sample(self, labelled: Sequence[Labelled], size: int) -> Sample:
        wrong = dict(labelled)
        examples = [Example.of(doubt, wrong=wrong[doubt.use]) for doubt in self._doubts(wrong)]
        return Sample(examples, Counter(use.lemmas[0] for use in wrong if use.offered > 1), size)

    def marked(self, essays: Sequence[tuple[Use, set[str]]]) -> list[Example]:
        types = dict(essays)
        return [
            replace(Example.of(d, wrong=bool(types[d.use])), is_word_choice=is_word_choice(types[d.use]))
            for d in self._doubts(types)
        ]

    def right(self, uses: Sequence[Use]) -> Sample:
        return self.sample([(use, False) for use in uses], len(uses))

    def swapped(self, swaps: Sequence[tuple[Use, str]]) -> Sample:
        """Only the swaps that would be put right are kept."""
        meant = dict(swaps)
        found = self._doubts(meant)
        examples = [Example.of(doubt, wrong=True) for doubt in found if doubt.best == meant[doubt.use]]
        return Sample(examples, Counter(), len(meant))

    def _doubts(self, uses: Iterable[Use]) -> Iterator[Doubt]:
        for batch in chunks(uses, _BATCH):
            yield from doubts(self.encoder, batch, self.probe, self.bar)

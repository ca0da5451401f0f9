"""An index of text or of n-gram tables, behind one interface.

Words are keys: folded tokens, as `Language.keys` or `corpus.contexts.cut` gives them. A phrase is a sequence
of keys, which may open with `START` and close with `END`; no phrase runs across sentences.
"""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from wordfit.corpus.columns import Ints
from wordfit.corpus.frames import Frames
from wordfit.corpus.manifest import BY_NOUN, BY_PREDICATE, ENDS, GIVEN, NGRAMS, ORDER, damaged
from wordfit.corpus.occurrences import Occurrences, Windows
from wordfit.corpus.shard import SORT_DEPTH, read_sentence
from wordfit.corpus.stored import open_files
from wordfit.corpus.tables import Table
from wordfit.corpus.vocabulary import BOUNDARY, END, START, UNKNOWN, UNSEEN, Vocabulary
from wordfit.errors import InputError
from wordfit.files.text import Source
from wordfit.languages import Pos, get_language
from wordfit.languages.bulk import PARTS, Text, analyser_for
from wordfit.workers import in_threads, shares

__all__ = ["BOUNDARY", "END", "START", "UNKNOWN", "UNSEEN", "Example", "Index", "Tally"]

Phrase = Sequence[str]

_ROWS_A_SHARE = 4096
_EXAMPLES_SEEN, _EXAMPLE_WORDS = 24, 16
_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Example:
    """A sentence as it was written, and the span in it of the phrase that was asked for."""

    text: str
    start: int
    end: int


class Tally(NamedTuple):
    """Distinct word numbers in rising order, with a count each."""

    numbers: Ints
    counts: Ints

    @classmethod
    def of(cls, numbers: Ints, counts: Ints | None = None) -> "Tally":
        """Add up the counts, or the appearances, of each number that is not `UNSEEN`."""
        seen = numbers >= 0
        if counts is None:
            return cls(*np.unique(numbers[seen], return_counts=True))
        distinct, places = np.unique(numbers[seen], return_inverse=True)
        sums = np.zeros(len(distinct), np.int64)
        np.add.at(sums, places, counts[seen])
        return cls(distinct, sums)

    def plus(self, other: "Tally") -> "Tally":
        return Tally.of(*map(np.concatenate, zip(self, other, strict=True))) if len(self.numbers) else other

    def at(self, numbers: Ints) -> Ints:
        """The counts of these words."""
        if not len(self.numbers):
            return np.zeros_like(numbers)
        places = np.searchsorted(self.numbers[:-1], numbers)
        return np.where(self.numbers[places] == numbers, self.counts[places], 0)


_NOTHING = Tally(np.zeros(0, np.int64), np.zeros(0, np.int64))


class Index:
    """Opens at once, and may be shared by threads. It goes on reading the version that it opened."""

    def __init__(self, folder: Source) -> None:
        self.path = Path(folder)
        self.manifest, files = open_files(self.path)
        manifest = self.manifest
        self.language = get_language(manifest.language)
        self.tokens = manifest.tokens
        """How many words and marks were counted."""
        self.foreign = manifest.tokenizer == GIVEN
        """Whether someone else's tokeniser cut the words."""
        self.only_words = frozenset(manifest.only_words)
        """If there are any, it keeps just the n-grams that these words' scores need."""
        try:
            tables = {
                name: Table(entry, [files[part] for part in entry.parts])
                for name, entry in manifest.tables.items()
            }
            self.vocabulary = Vocabulary(files[manifest.words])
            self.ngrams = tables[NGRAMS]
            """Every imported n-gram; of text, every word, and the 2- to 5-grams that were seen twice or more."""
            self.frames = Frames(Vocabulary(files[manifest.lemmas]), tables[BY_NOUN], tables[BY_PREDICATE])
            shards = [files[shard.file] for shard in manifest.shards]
            self._text = Occurrences(shards, self.vocabulary.file) if shards else None
        except (KeyError, TypeError, ValueError):
            raise damaged(self.path, "a column is missing") from None
        self._ends = tables.get(ENDS)
        self.has_text = self._text is not None
        """False for imported tables, which have no examples and no `windows`."""
        self.depth = SORT_DEPTH if self.has_text else self.ngrams.depth
        """The longest phrase that can be asked for."""
        self._company = lru_cache(256)(self._find_company)
        if not self.foreign and manifest.tokenizer != (present := analyser_for(self.language).identity):
            _log.warning(
                "The index %s was cut by %s, and this is %s. Until it is built again, a few words may be missed.",
                *(self.path, manifest.tokenizer, present),
            )

    def count(self, phrase: Phrase) -> int:
        return int(self.counts([phrase])[0])

    def counts(self, phrases: Sequence[Phrase]) -> Ints:
        """The counts of many phrases. Of imported tables, one that is longer than `depth` counts 0."""
        return self.counts_of(*self.vocabulary.rows(phrases))

    def counts_of(self, rows: Ints, sizes: Ints | None = None) -> Ints:
        """The counts of rows of word numbers, or of the first `sizes` numbers of each."""
        sizes = np.full(len(rows), rows.shape[1]) if sizes is None else sizes
        if self._text and sizes.max(initial=0) > self.depth:
            raise _too_long(self.depth)
        parts = [slice(*share) for share in shares(len(rows), _ROWS_A_SHARE)]
        return np.concatenate(in_threads(lambda part: self._counts(rows[part], sizes[part]), parts))

    def _counts(self, rows: Ints, sizes: Ints) -> Ints:
        places = np.arange(rows.shape[1])
        inner = (places > 0) & (places < sizes[:, None] - 1)
        broken = ((rows < 0) & (places < sizes[:, None])) | ((rows == BOUNDARY) & inner)
        asked = np.flatnonzero((sizes > 0) & ~broken.any(axis=1))
        # In order, neighbouring rows read the same memory.
        asked = asked[np.argsort(rows[asked, 0] << 31 | rows[asked, min(1, rows.shape[1] - 1)] + 1)]
        rows, sizes, counts = rows[asked], sizes[asked], np.zeros(len(rows), np.int64)
        listed = sizes <= self.ngrams.depth
        last = (np.minimum(sizes, self.ngrams.depth) if self._text else sizes) - 1
        found = self.ngrams.walk(rows).counts[np.arange(len(rows)), last]
        if self._text and len(rare := np.flatnonzero((found == 0) | ~listed)):
            most = np.maximum(found[rare], self.ngrams.floor - 1)
            found[rare] = self._text.counts(rows[rare], sizes[rare], most)
        counts[asked] = found
        return counts

    def after(self, context: Phrase) -> dict[str, int]:
        """The words seen just after a context, commonest first. `END` may be one."""
        return self._spelt(self.neighbours(context, 1), END)

    def before(self, context: Phrase) -> dict[str, int]:
        """The words seen just before a context, commonest first. `START` may be one."""
        return self._spelt(self.neighbours(context, -1), START)

    def neighbours(self, phrase: Phrase, distance: int) -> Tally:
        """The words that stand `distance` after a phrase's last word or, if it is negative, before its first.

        Of text, this reads every occurrence: `windows` takes a sample. Of tables, it sees what lies within
        one n-gram, and looks further back than one word only from a single word, by up to four.
        """
        numbers = self.vocabulary.numbers(phrase)
        # Tables with no 1-grams have no count for a word that only ever ends an n-gram.
        known = self.count(phrase) or (not self._text and len(phrase) and numbers.min() > UNSEEN)
        if not known or phrase[-1 if distance > 0 else 0] == (END if distance > 0 else START):
            return _NOTHING
        if self._text and list(phrase) != [END]:
            offset = len(numbers) - 1 + distance if distance > 0 else distance
            return Tally(*self._text.tally(numbers, offset, offset))
        if distance > 0:
            rows = self.ngrams.rows(numbers, len(numbers) + distance)
            return Tally.of(rows.numbers[:, -1], rows.counts)
        if self._text:
            return self._text_ends(-distance)
        if self._ends is None or (len(numbers) > 1 and distance < -1):
            return _NOTHING
        rows = self._ends.rows([int(numbers[0]), -distance], 3)
        words, counts = rows.numbers[:, -1], rows.counts
        if len(numbers) > 1:
            counts = self.counts_of(np.column_stack([words, np.tile(numbers, (len(words), 1))]))
        return Tally(words[counts > 0], counts[counts > 0])

    def together(self, word: int, others: Ints) -> Ints:
        """How often each of some word numbers lies within one 5-gram of `word`, on either side."""
        counts = self._company(word).at(others)
        return np.where(others == word, counts // 2, counts)

    def windows(self, phrase: Phrase, before: int, after: int, limit: int) -> Windows:
        """Up to `limit` occurrences, evenly spread, each with `before` words ahead and `after` words behind."""
        width = before + len(phrase) + after
        numbers = self.vocabulary.numbers(phrase)
        if self._text and len(phrase) > self.depth:
            raise _too_long(self.depth)
        listed = numbers.tolist()
        if not self._text or not listed or UNSEEN in listed or BOUNDARY in listed[1:-1]:
            return Windows(np.zeros((0, width), np.int64), np.zeros((0, 2), np.int64), 0)
        return self._text.windows(numbers, limit, before, width)

    def examples(self, phrase: Phrase, limit: int = 1) -> list[Example]:
        """Different sentences that hold a phrase. Those of a readable length come first."""
        if (text := self._text) is None:
            return []

        def oddness(place: list[int]) -> int:
            _, start, end = text.sentence_at(*place)
            return abs(end - start - _EXAMPLE_WORDS)

        found: dict[str, Example] = {}
        for place in sorted(
            self.windows(phrase, 0, 0, _EXAMPLES_SEEN + 4 * limit).places.tolist(), key=oddness
        ):
            if len(found) >= limit:
                break
            example = self.example_at(place, len(phrase))
            found.setdefault(example.text, example)
        return list(found.values())

    def example_at(self, place: Sequence[int] | Ints, size: int) -> Example:
        """The sentence at one of `Windows.places`, with the span of the `size` words from there."""
        assert self._text, "only text has places"
        shard, position = map(int, place)
        number, opening, closing = self._text.sentence_at(shard, position)
        try:
            text = read_sentence(self._text.files[shard], number)
        except ValueError:
            raise damaged(self.path, "a sentence cannot be read") from None
        keys = self.vocabulary.words(self._text.read(shard, opening + 1, closing))
        given = self.manifest.shards[shard].tokenizer == GIVEN
        text = text or (" " if given else self.language.separator).join(keys)
        # Keys are as long as what was written, and only white space lies between them.
        first = max(position - opening - 1, 0)
        start = len(text) - len(text[_past(text, 0, keys[:first]) :].lstrip())
        return Example(text, start, _past(text, start, keys[first : position + size - opening - 1]))

    def parts_of_speech(self, words: Sequence[str]) -> list[Pos]:
        """Each word's commonest part of speech in the text; for other words, that of the word alone."""
        numbers = self.vocabulary.numbers(words)
        codes = np.zeros(len(words), np.int64)
        known = (numbers > BOUNDARY) & self.has_text
        codes[known] = self.vocabulary.file.take("parts", numbers[known])
        if others := [words[place] for place in np.flatnonzero(~known).tolist()]:
            tokens = np.zeros(2 * len(others) + 1, np.int32)
            tokens[1::2] = np.arange(1, len(others) + 1)
            codes[~known] = analyser_for(self.language).read_words(Text(tokens, ["", *others])).parts[1::2]
        return [PARTS[code % len(PARTS)] for code in codes.tolist()]

    def lemmas(self, words: Sequence[str], *, predicates: bool = False) -> list[str]:
        """The dictionary forms under which `frames` has these words as nouns, or as predicates."""
        text = Text(np.zeros(1, np.int32), ["", *words])
        analysis = analyser_for(self.language).read_words(text)
        return list(map(analysis.predicate if predicates else analysis.noun, range(1, len(words) + 1)))

    def _spelt(self, tally: Tally, boundary: str) -> dict[str, int]:
        order = np.argsort(-tally.counts, kind="stable")
        pairs = zip(self.vocabulary.words(tally.numbers[order]), tally.counts[order].tolist(), strict=True)
        return {word or boundary: count for word, count in pairs if word != UNKNOWN}

    def _text_ends(self, distance: int) -> Tally:
        assert self._text
        tally = _NOTHING
        for numbers in self._text.last_words(distance):
            tally = tally.plus(Tally.of(numbers))
        return tally

    def _find_company(self, word: int) -> Tally:
        reach = ORDER - 1
        if word <= BOUNDARY:
            return _NOTHING
        if self._text:
            return Tally(*self._text.tally(np.array([word]), -reach, reach))
        found = [self.ngrams.rows([word], length) for length in range(2, ORDER + 1)]
        found += [self._ends.rows([word], 3)] if self._ends else []
        return Tally.of(
            np.concatenate([r.numbers[:, -1] for r in found]), np.concatenate([r.counts for r in found])
        )


def _too_long(depth: int) -> InputError:
    return InputError(f"an index counts phrases of up to {depth} words; give a shorter one")


def _past(text: str, start: int, keys: Sequence[str]) -> int:
    """Where some words end that follow `start`."""
    left = len("".join("".join(keys).split()))
    while left and start < len(text):
        start, left = start + left, left - len("".join(text[start : start + left].split()))
    return min(start, len(text))

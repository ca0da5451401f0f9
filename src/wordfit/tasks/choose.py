"""Rank the candidates for a gap."""

import json
import math
import re
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import itemgetter
from typing import TYPE_CHECKING, Any, NamedTuple

from wordfit.errors import InputError
from wordfit.files.groups import split_words
from wordfit.files.tables import Row
from wordfit.languages import Edit, Language
from wordfit.lazy import Loaded
from wordfit.methods.base import ChoiceMethod, Gap
from wordfit.tasks.batch import Failure, RowId, answer_rows, by_group, optional_string, span_of, text_of
from wordfit.tasks.marks import checked_text, find_gap, whole_characters
from wordfit.tasks.resources import Resources
from wordfit.tasks.sets import find_set

if TYPE_CHECKING:
    from wordfit.corpus.evidence import Evidence
    from wordfit.corpus.index import Index

METHODS = ("blend", "neural", "ngram", "ngram-paper", "pmi", "frequency")
MAX_CANDIDATES = 100
MAX_CANDIDATE_CHARS = 60
CLOSE_RATIO = 1 / 3
"""A candidate with at least this share of the leader's probability fits too."""

_MODEL_CHUNK, _COUNT_CHUNK = 256, 1024
_NOT_COUNTED, _NOT_SPELT = "not in the index", "not scored: the model cannot spell it"
_NOT_WORDS = "a candidate is empty or is not a string; give words"
_CHOICE_COLUMN = re.compile(r"(choice|candidate|option)s?[ _]?\d*")


@dataclass(frozen=True, slots=True)
class Candidate:
    word: str
    score: float | None
    """A natural logarithm, or for `pmi` bits; None if the word could not be scored."""
    probability: float
    """Among the candidates that were scored."""
    edits: tuple[Edit, ...] = ()
    """Every change that puts the word in, if it also changes a neighbour (a, an)."""
    note: str | None = None
    evidence: "Evidence | None" = None
    """What the index holds for it, when the method is `blend`."""


@dataclass(frozen=True, slots=True)
class Choice:
    id: RowId
    lang: str
    method: str
    candidates: tuple[Candidate, ...]
    """Best first."""
    fitting: tuple[str, ...]
    """The best word, and any that are too close to it to call."""
    index: str | None = None
    """The folder of the index that was used."""

    @property
    def best(self) -> str:
        return self.candidates[0].word


class Chooser:
    def __init__(self, resources: Resources) -> None:
        self._resources = resources
        self._methods: Loaded[tuple[Language, str | None], ChoiceMethod] = Loaded(
            lambda key: self._make(*key)
        )

    def method(self, language: Language, name: str | None) -> ChoiceMethod:
        """The named method, or the best that the resources allow."""
        if name is not None and name not in METHODS:
            raise InputError(f"unknown method {name!r} for choose; use {', '.join(METHODS)}")
        return self._methods[language, name]

    def choose_many(self, rows: Iterable[Row | Failure], method: str | None) -> Iterator[Choice | Failure]:
        size = _MODEL_CHUNK if method in (None, "blend", "neural") else _COUNT_CHUNK
        return answer_rows(rows, self.gap, lambda gaps: self.answer(gaps, method), size)

    def answer(
        self, gaps: Sequence[tuple[RowId, Gap]], method: str | None, *, explain: bool = True
    ) -> list[Choice | Failure]:
        def work(language: Language, group: list[tuple[RowId, Gap]]) -> Iterable[Choice | Failure]:
            scorer, asked = self.method(language, method), [gap for _, gap in group]
            index = None if scorer.name == "neural" else self._resources.index(language)
            said = _remarks(index, asked, scorer.name, explain) if index else [_NO_REMARKS] * len(asked)
            return [
                _ranked(name, gap, scorer.name, scores, remarks)
                for (name, gap), scores, remarks in zip(group, scorer.score(asked), said, strict=True)
            ]

        return by_group(gaps, lambda item: item[1].language, work)

    def gap(self, row: Mapping[str, Any]) -> Gap:
        """The question that a row asks."""
        text = checked_text(text_of(row))
        start, end = find_gap(text, *span_of(row))
        words, set_name, lang = _choices(row), optional_string(row, "set"), optional_string(row, "lang")
        if not words and set_name:
            named = find_set(set_name, self._resources.sets, self._resources.fixed_language)
            language = self._resources.language(" ".join((*named.words, text)), lang)
            words = named.written_for(text, language)
        else:
            language = self._resources.language(" ".join((*words, text)), lang)
        if len(words) < 2:
            raise InputError("give at least two candidates, or a set")
        return Gap(text, start, end, words, language)

    def _make(self, language: Language, name: str | None) -> ChoiceMethod:
        resources = self._resources
        if name == "frequency":
            from wordfit.methods.frequency import Frequency, IndexFrequency

            index = resources.index(language)
            return IndexFrequency(index) if index else Frequency(language)
        if name == "neural" or (name is None and not resources.index(language)):
            from wordfit.methods.neural import Neural

            return Neural(resources.encoders[language])
        index = resources.required_index(language, f"--method {name}")
        from wordfit.methods import blend, ngram, pmi

        if name == "pmi":
            return pmi.Pmi(index)
        if name in ("ngram", "ngram-paper"):
            return ngram.Ngram(index, ngram.ISLAM_INKPEN if name == "ngram" else ngram.PAPER, name)
        return blend.Blend(self.method(language, "neural"), index)


class _Remarks(NamedTuple):
    """What an index adds to one gap's scores."""

    folder: str | None = None
    covered: bool = True
    unseen: Container[str] = ()
    evidence: Mapping[str, "Evidence"] = {}


_NO_REMARKS = _Remarks()


def _remarks(index: "Index", gaps: list[Gap], method: str, explain: bool) -> list[_Remarks]:
    from wordfit.corpus.contexts import covered, word_counts
    from wordfit.corpus.evidence import evidence

    path = str(index.path)
    if method == "blend":
        found = zip(gaps, evidence(index, gaps), strict=True) if explain else ()
        told = [_Remarks(path, evidence=dict(zip(gap.candidates, own, strict=True))) for gap, own in found]
        return told or [_Remarks(path)] * len(gaps)
    words = list({word for gap in gaps for word in gap.candidates})
    unseen = {word for word, count in zip(words, word_counts(index, words), strict=True) if not count}
    usual = _Remarks(path, unseen=unseen)
    return [usual if covered(index, gap.candidates) else _Remarks(path, covered=False) for gap in gaps]


def _choices(row: Mapping[str, Any]) -> tuple[str, ...]:
    """From a list, from one cell that holds several, or from a column for each."""
    given = row.get("choices") or row.get("candidates")
    if not isinstance(given, list | tuple):
        cells = [cell for column, cell in row.items() if cell and _CHOICE_COLUMN.fullmatch(str(column))]
        given = _listed(cells[0]) if len(cells) == 1 and isinstance(cells[0], str) else cells
    if len(given) > MAX_CANDIDATES:
        raise InputError(f"there are over {MAX_CANDIDATES} candidates; give fewer")
    try:
        return _checked_words(tuple(given))
    except TypeError:  # A list or an object among them cannot be hashed.
        raise InputError(_NOT_WORDS) from None


@lru_cache(maxsize=1024)
def _checked_words(words: tuple[object, ...]) -> tuple[str, ...]:
    """Cached, since a batch asks about the same few sets again and again."""
    checked: list[str] = []
    for word in words:
        if not isinstance(word, str) or not word.strip():
            raise InputError(_NOT_WORDS)
        if len(word) > MAX_CANDIDATE_CHARS:
            raise InputError(
                f"a candidate has over {MAX_CANDIDATE_CHARS} characters; give words or short phrases"
            )
        if word.strip() in checked:
            raise InputError(f"the candidate {word.strip()!r} is given twice; give each once")
        checked.append(whole_characters(word.strip()))
    return tuple(checked)


def _listed(cell: str) -> list[Any]:
    if cell.lstrip().startswith("["):
        try:
            return list(json.loads(cell))
        except (ValueError, RecursionError):
            return [word.strip("'") for word in split_words(cell.strip()[1:-1])]
    return split_words(cell)


def _ranked(
    name: RowId, gap: Gap, method: str, scores: Sequence[float | None], remarks: _Remarks
) -> Choice | Failure:
    if not remarks.covered:
        return Failure(
            name, f"{remarks.folder} was imported with --only-words that lack a candidate; import it again"
        )
    scored = [(word, score) for word, score in zip(gap.candidates, scores, strict=True) if score is not None]
    if not scored:
        return Failure(name, "the model cannot spell any of the candidates; check --lang and --model")
    scored.sort(key=itemgetter(1), reverse=True)
    base, top = 2.0 if method == "pmi" else math.e, scored[0][1]
    weights = [base ** (score - top) for _, score in scored]
    total, agrees = sum(weights), gap.language.agrees_before(gap.text, gap.start)
    ranked, fitting = [], []
    for (word, score), weight in zip(scored, weights, strict=True):
        edits = _neighbour_edits(gap, word) if agrees else ()
        note = _NOT_COUNTED if word in remarks.unseen else None
        ranked.append(Candidate(word, score, weight / total, edits, note, remarks.evidence.get(word)))
        if weight >= CLOSE_RATIO:
            fitting.append(word)
    if len(scored) < len(scores):
        unspelt = (word for word, score in zip(gap.candidates, scores, strict=True) if score is None)
        ranked += [Candidate(word, None, 0.0, (), _NOT_SPELT, remarks.evidence.get(word)) for word in unspelt]
    return Choice(name, gap.language.code, method, tuple(ranked), tuple(fitting), remarks.folder)


def _neighbour_edits(gap: Gap, word: str) -> tuple[Edit, ...]:
    edits = gap.language.fill(gap.text, gap.start, gap.end, word)
    return edits if len(edits) > 1 else ()

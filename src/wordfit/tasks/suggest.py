"""Substitutes for a marked word, ready to be pasted in."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wordfit.errors import InputError
from wordfit.files.tables import Row
from wordfit.files.text import Source
from wordfit.languages import Edit, Language, apply_edits
from wordfit.lazy import Loaded
from wordfit.methods import paraphrasing
from wordfit.methods.base import Gap
from wordfit.methods.target import Proposal, Proposals, SubstituteMethod, Target, Wish
from wordfit.tasks.batch import Failure, RowId, answer_rows, by_group, optional_string, span_of, text_of
from wordfit.tasks.marks import checked_text, find_target
from wordfit.tasks.resources import Resources
from wordfit.tasks.synonyms import read_thesaurus
from wordfit.tasks.vocabulary import Vocabulary, level_name, level_number, read_word_list

if TYPE_CHECKING:
    from wordfit.corpus.evidence import Evidence

METHODS = ("ranker", *paraphrasing.NAMES)
MAX_TOP = 100
MAX_TARGET_CHARS = 60

_CHUNK = 32


@dataclass(frozen=True, slots=True)
class Substitute:
    word: str
    """Inflected, cased and scripted to fit."""
    score: float
    """For the default method, the estimated chance that a person would accept it."""
    lemma: str
    sentence: str
    """The text with the word put in."""
    level: str | None = None
    reading: str | None = None
    gloss: str | None = None
    weak: bool = False
    edits: tuple[Edit, ...] = ()
    """Every change that puts the word in, if it also changes a neighbour (a, an; し, て)."""
    shared: tuple[str, ...] = ()
    evidence: "Evidence | None" = None


@dataclass(frozen=True, slots=True)
class Suggestion:
    id: RowId
    lang: str
    method: str
    word: str
    start: int
    end: int
    """Offsets, here and in `edits`, are into the text without its brackets."""
    candidates: tuple[Substitute, ...]
    """Best first."""
    level: str | None = None
    contexts: tuple[str, ...] = ()
    index: str | None = None

    @property
    def good(self) -> tuple[Substitute, ...]:
        """The candidates that are not weak. There may be none."""
        return tuple(candidate for candidate in self.candidates if not candidate.weak)


@dataclass(frozen=True, slots=True)
class Request:
    """The options of `suggest`, before the language is known."""

    method: str | None = None
    top: int = 10
    simpler: bool = False
    level: str | None = None
    vocabulary: Source | None = None
    lexicon: Source | None = None

    def __post_init__(self) -> None:
        if self.method is not None and self.method not in METHODS:
            raise InputError(f"unknown method {self.method!r} for suggest; use {', '.join(METHODS)}")
        if not isinstance(self.top, int) or not 1 <= self.top <= MAX_TOP:
            raise InputError(f"top must be from 1 to {MAX_TOP}")


class Suggester:
    def __init__(self, resources: Resources, encoding: str | None) -> None:
        self._resources, self._encoding = resources, encoding
        self._methods: Loaded[tuple[Language, str], SubstituteMethod] = Loaded(lambda key: self._make(*key))
        self._vocabularies = lru_cache(8)(self._read_vocabulary)
        self._synonyms = lru_cache(4)(self._read_synonyms)

    def method(self, language: Language, name: str | None) -> SubstituteMethod:
        return self._methods[language, name or METHODS[0]]

    def vocabulary(self, request: Request, language: Language) -> Vocabulary | None:
        if not request.vocabulary and not request.level:
            return None
        return self._vocabularies(_stamped(request.vocabulary), request.level, language)

    def wish(self, request: Request, language: Language) -> Wish:
        synonyms = self._synonyms(_stamped(request.lexicon), language) if request.lexicon else {}
        return Wish(request.top, request.simpler, self.vocabulary(request, language), synonyms)

    def suggest_many(self, rows: Iterable[Row | Failure], request: Request) -> Iterator[Suggestion | Failure]:
        def answer(targets: list[tuple[RowId, Target]]) -> list[Suggestion | Failure]:
            return by_group(targets, lambda item: item[1].language, partial(self._answer, request))

        return answer_rows(rows, lambda row: self._target(row, request), answer, _CHUNK)

    def _target(self, row: Mapping[str, Any], request: Request) -> Target:
        text, start, end = find_target(checked_text(text_of(row)), *span_of(row))
        if end - start > MAX_TARGET_CHARS:
            raise InputError(
                f"the target has over {MAX_TARGET_CHARS} characters; mark a word or a short phrase"
            )
        language = self._resources.language(text, optional_string(row, "lang"))
        if request.level and not request.vocabulary:
            level_number(language, request.level)
        return Target.at(text, start, end, language)

    def _answer(
        self, request: Request, language: Language, group: list[tuple[RowId, Target]]
    ) -> Iterator[Suggestion | Failure]:
        wish, method = self.wish(request, language), self.method(language, request.method)
        index = self._resources.index(language)
        for (name, target), found in zip(group, method.propose([t for _, t in group], wish), strict=True):
            if not isinstance(found, Proposals):
                yield Failure(name, str(found))
                continue
            candidates = [substitute(target, proposal) for proposal in found.best_first]
            if index and candidates:
                from wordfit.corpus.evidence import evidence

                forms = tuple(proposal.form for proposal in found.best_first)
                (seen,) = evidence(
                    index, [Gap(target.text, target.place.start, target.place.end, forms, language)]
                )
                candidates = [replace(c, evidence=own) for c, own in zip(candidates, seen, strict=True)]
            yield Suggestion(
                *(name, language.code, method.name, target.word, target.start, target.end, tuple(candidates)),
                level_name(language, target.place.lemma),
                found.contexts,
                str(index.path) if index else None,
            )

    def _make(self, language: Language, name: str) -> SubstituteMethod:
        if name in paraphrasing.NAMES:
            return paraphrasing.make(name, self._resources.required_index(language, f"--method {name}"))
        from wordfit.methods.substitutes.ranker import Ranker

        return Ranker(self._resources.encoders[language], language, self._resources.index(language))

    def _read_vocabulary(
        self, file: tuple[str, int] | None, level: str | None, language: Language
    ) -> Vocabulary:
        if file:
            return read_word_list(file[0], self._encoding).up_to(language, level)
        return Vocabulary(language, level_number(language, level or ""))

    def _read_synonyms(self, file: tuple[str, int], language: Language) -> Mapping[str, Sequence[str]]:
        return read_thesaurus(file[0], self._encoding).by_lemma(language)


def edits_for(target: Target, form: str) -> tuple[Edit, ...]:
    """The edits that put a form in the target's place, touching no more of its ending than they must."""
    language, place = target.language, target.place
    ending, end = target.text[target.end : place.end], place.end
    if form.endswith(ending) and form != ending:
        form, end = form.removesuffix(ending), target.end
    return language.fill(target.text, place.start, end, language.in_script_of(form, target.text))


def substitute(target: Target, proposal: Proposal) -> Substitute:
    language, lexicon = target.language, target.language.lexicon
    edits, number = edits_for(target, proposal.form), lexicon.number(proposal.lemma)
    reading = lexicon.reading(number)
    return Substitute(
        word=edits[-1].text,
        score=proposal.score,
        lemma=language.in_script_of(proposal.lemma, target.text),
        sentence=apply_edits(target.text, edits),
        level=level_name(language, proposal.lemma),
        reading=reading or None,
        gloss=lexicon.gloss(number) or None,
        weak=proposal.weak,
        edits=edits if len(edits) > 1 or edits[0].end != target.end else (),
        shared=proposal.shared,
    )


def _stamped(source: Source | None) -> tuple[str, int] | None:
    """A file and when it last changed, so that it is read again after an edit."""
    return (
        (os.fspath(source), Path(source).stat().st_mtime_ns if Path(source).is_file() else 0)
        if source
        else None
    )

"""`compare`: how the use of some words differs, by the collocates that are typical of each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import TYPE_CHECKING

from wordfit.errors import InputError
from wordfit.languages import Language
from wordfit.languages.paradigm import phrase_forms, word_forms
from wordfit.tasks.lookup import Quotation, check_top, index_for, quote, written_for
from wordfit.tasks.marks import whole_characters
from wordfit.tasks.resources import Resources
from wordfit.tasks.vocabulary import level_name

if TYPE_CHECKING:
    from wordfit.corpus.collocates import Company, Relation, Usage
    from wordfit.corpus.columns import Ints
    from wordfit.corpus.index import Index

FEWEST_WORDS, MOST_WORDS, MAX_WORD_CHARS = 2, 5, 60


@dataclass(frozen=True, slots=True)
class ComparedWord:
    word: str
    count: int
    """In all its forms."""
    per_million: float
    level: str | None
    forms: tuple[str, ...]
    example: Quotation | None


@dataclass(frozen=True, slots=True)
class Collocate:
    word: str
    counts: tuple[int, ...]
    """With each of the compared words."""
    scores: tuple[float | None, ...]
    """logDice with each, at most 14; None where they never meet."""
    example: Quotation | None


@dataclass(frozen=True, slots=True)
class CollocateGroup:
    name: str
    """`before` or `after`; or the words' role in a case frame and the case, as `noun:を`, `predicate:after`."""
    title: str
    typical: tuple[tuple[Collocate, ...], ...]
    """For each of the compared words, strongest first."""
    shared: tuple[Collocate, ...]


@dataclass(frozen=True, slots=True)
class Comparison:
    lang: str
    words: tuple[ComparedWord, ...]
    groups: tuple[CollocateGroup, ...]
    exact: bool
    """False if a word is so common that the counts of its neighbours come from a sample."""


def compare(
    resources: Resources, words: Sequence[str], *, lang: str | None = None, top: int = 5
) -> Comparison:
    """Compare two to five words, with up to `top` collocates for each in each group."""
    from wordfit.corpus.collocates import Usage, companies
    from wordfit.corpus.contexts import cut

    check_top(top)
    words = _checked(words)
    index = index_for(resources, " ".join(words), lang, "compare")
    language = index.language
    folded = list(map(language.fold, words))
    if len(set(folded)) < len(words):
        raise InputError("a word is given twice; give different words")
    phrases = [tuple(keys) for keys in cut(index, folded)]
    if max(map(len, phrases)) > index.depth:
        raise InputError(f"a phrase is too long for this index; give at most {index.depth} words")
    usages = [
        Usage(
            index,
            word,
            [form for form in phrase_forms(language, keys) if form == keys or form not in phrases],
        )
        for word, keys in zip(folded, phrases, strict=True)
    ]
    script = "".join(words)
    described = [_described(index, word, usage, script) for word, usage in zip(words, usages, strict=True)]
    lister = _Lister(index, usages, script, top)
    groups = map(lister.group, companies(index, usages))
    return Comparison(
        language.code,
        tuple(described),
        tuple(group for group in groups if group.shared or any(group.typical)),
        all(usage.scale == 1 for usage in usages),
    )


def _checked(words: Sequence[str]) -> list[str]:
    if isinstance(words, str) or not FEWEST_WORDS <= len(words) <= MOST_WORDS:
        raise InputError(f"compare takes {FEWEST_WORDS} to {MOST_WORDS} words")
    for word in words:
        if len(word) > MAX_WORD_CHARS or not any(map(str.isalpha, whole_characters(word))):
            raise InputError(f"{word[:MAX_WORD_CHARS]!r} is not a word; give words or short phrases")
    return [" ".join(word.split()) for word in words]


def _described(index: "Index", word: str, usage: "Usage", script: str) -> ComparedWord:
    language = index.language
    stem = language.base_form(word, 0, len(word))
    return ComparedWord(
        word,
        usage.count,
        round(1e6 * usage.count / max(index.tokens, 1), 2),
        level_name(language, usage.word) or level_name(language, stem),
        tuple(written_for(word, language, list(map(language.separator.join, usage.forms)))),
        quote(index, usage.forms[0], script) if usage.forms else None,
    )


class _Lister:
    """Picks each group's collocates. A group of plain neighbours does not repeat those of earlier groups."""

    def __init__(self, index: "Index", usages: Sequence["Usage"], script: str, top: int) -> None:
        self._index, self._usages, self._script, self._top = index, usages, script, top
        self._shown: set[tuple[int, str]] = set()

    def group(self, company: "Company") -> CollocateGroup:
        *typical, shared = (
            tuple(islice(self._listed(company, some), self._top)) for some in company.ranked()
        )
        return CollocateGroup(*_names(company.relation), tuple(typical), shared)

    def _listed(self, company: "Company", places: "Ints") -> Iterator[Collocate]:
        language, relation = self._index.language, company.relation
        for at in places:
            (word,) = company.spell(company.collocates[at : at + 1])
            if not relation.case and (relation.side, word) in self._shown:
                continue
            keys = _keys(language, word)
            self._shown.update((relation.side, key) for key in keys)
            counts, scores = company.counts[:, at].tolist(), company.scores[:, at].tolist()
            phrase = self._usages[scores.index(max(scores))].phrase_with(
                keys if relation.case else [word], relation
            )
            yield Collocate(
                language.in_script_of(word, self._script),
                tuple(counts),
                tuple(
                    round(score, 1) if count else None for score, count in zip(scores, counts, strict=True)
                ),
                quote(self._index, phrase, self._script),
            )


@lru_cache(1 << 14)
def _keys(language: Language, word: str) -> tuple[str, ...]:
    """What a collocate can be told by in running text. A frame has 高騰する where the text has 高騰."""
    return (*word_forms(language, word), *language.keys(word)[:1])


def _names(relation: "Relation") -> tuple[str, str]:
    from wordfit.corpus.collocates import BEFORE, SIDE_CASES

    side, case = "before" if relation.side == BEFORE else "after", relation.case
    if not case:
        return side, f"Other words {side}"
    name = f"{'noun' if relation.as_noun else 'predicate'}:{case}"
    if case in SIDE_CASES:
        return name, f"{'Verbs' if relation.as_noun else 'Nouns'} {side}"
    return name, f"Predicates after {case}" if relation.as_noun else f"Nouns with {case}"

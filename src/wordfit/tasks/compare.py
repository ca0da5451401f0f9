"""`compare`: how the use of some words differs, by the collocates that are typical of each."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from wordfit.errors import InputError
from wordfit.languages.paradigm import phrase_forms, word_forms
from wordfit.tasks.lookup import Quotation, check_top, index_for, quote, written_for
from wordfit.tasks.marks import whole_characters
from wordfit.tasks.resources import Resources
from wordfit.tasks.vocabulary import level_name

if TYPE_CHECKING:
    from wordfit.corpus.collocates import Company, Relation, Usage
    from wordfit.corpus.index import Index

FEWEST_WORDS, MOST_WORDS, MAX_WORD_CHARS = 2, 5, 60
LEAD = 2.0
"""A collocate is typical of a word if its logDice with it is this much above that with any other."""
_LEAST_COUNT, _LEAST_SCORE = 3, 3.0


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
    shown: set[tuple[int, str]] = set()
    groups = (_group(index, company, usages, script, top, shown) for company in companies(index, usages))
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


def _group(
    index: "Index",
    company: "Company",
    usages: Sequence["Usage"],
    script: str,
    top: int,
    shown: set[tuple[int, str]],
) -> CollocateGroup:
    """`shown` has the collocates of earlier groups, which a group of plain neighbours does not repeat."""
    import numpy as np

    from wordfit.corpus.contexts import cut

    relation, counts, scores = company.relation, company.counts, company.scores
    scales = np.array([[1 if relation.case else usage.scale] for usage in usages])
    often = (counts >= np.floor(_LEAST_COUNT * scales)) & (scores >= _LEAST_SCORE)
    runner_up = np.sort(np.where(counts > 0, scores, scores - LEAD), axis=0)[-2]
    typical = often & (scores >= runner_up + LEAD)

    def listed(places: "Sequence[int]") -> tuple[Collocate, ...]:
        found: list[Collocate] = []
        for at, word in zip(places, company.spell(company.collocates[places]), strict=True):
            if len(found) == top or (not relation.case and (relation.side, word) in shown):
                continue
            # A frame has 高騰する where the text has 高騰.
            keys = [*word_forms(index.language, word), *cut(index, [word])[0][:1]]
            shown.update((relation.side, key) for key in keys)
            phrase = usages[int(scores[:, at].argmax())].phrase_with(
                keys if relation.case else [word], relation
            )
            seen = counts[:, at].tolist()
            dice = (round(s, 1) if n else None for s, n in zip(scores[:, at].tolist(), seen, strict=True))
            written = index.language.in_script_of(word, script)
            found.append(Collocate(written, tuple(seen), tuple(dice), quote(index, phrase, script)))
        return tuple(found)

    shared = often.all(0) & ~typical.any(0)
    lists = []
    for chosen, strength in (*zip(typical, scores, strict=True), (shared, scores.min(0))):
        places = np.flatnonzero(chosen)
        lists.append(listed(places[np.argsort(-strength[places], kind="stable")[: 4 * top]].tolist()))
    return CollocateGroup(*_names(relation), tuple(lists[:-1]), lists[-1])


def _names(relation: "Relation") -> tuple[str, str]:
    from wordfit.corpus.collocates import BEFORE, SIDE_CASES

    side, case = "before" if relation.side == BEFORE else "after", relation.case
    if not case:
        return side, f"Other words {side}"
    name = f"{'noun' if relation.as_noun else 'predicate'}:{case}"
    if case in SIDE_CASES:
        return name, f"{'Verbs' if relation.as_noun else 'Nouns'} {side}"
    return name, f"Predicates after {case}" if relation.as_noun else f"Nouns with {case}"

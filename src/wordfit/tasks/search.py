"""`search`: the phrases of a corpus that fit a query, with counts, shares and examples."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, groupby, product
from typing import TYPE_CHECKING

from wordfit.errors import InputError
from wordfit.tasks.lookup import Quotation, check_top, index_for, quote, written_for
from wordfit.tasks.marks import whole_characters
from wordfit.tasks.query import Slot, asks_for_synonyms, parse, spelt
from wordfit.tasks.resources import Resources

if TYPE_CHECKING:
    from wordfit.corpus.index import Index
    from wordfit.corpus.patterns import Pattern

MAX_QUERY_CHARS, MAX_PHRASINGS = 300, 1000
_MOST_COMPOUNDED = 40


@dataclass(frozen=True, slots=True)
class PhraseMatch:
    text: str
    count: int
    share: float
    """Of `Matches.total`."""
    example: Quotation | None


@dataclass(frozen=True, slots=True)
class Matches:
    query: str
    lang: str
    read_as: str
    """The query with its alternatives in brackets and its near-synonyms spelt out."""
    total: int
    """How often any phrase that fits occurs."""
    exact: bool
    """False if the words are so common that the total is an estimate. Each match's count is still exact."""
    matches: tuple[PhraseMatch, ...]
    """Commonest first. Without `_` and `~`, the phrasings that never occur are listed too."""


def search(resources: Resources, query: str, *, lang: str | None = None, top: int = 10) -> Matches:
    """Find phrases: `_` is any word, `a|b` and `(a b|c)` are alternatives, and `~word` adds its near-synonyms."""
    from wordfit.corpus.patterns import find

    check_top(top)
    if not whole_characters(query).strip():
        raise InputError("the query is empty; try `strong|powerful _`")
    if len(query) > MAX_QUERY_CHARS:
        raise InputError(f"the query has over {MAX_QUERY_CHARS} characters; give a short phrase")
    index = index_for(resources, query, lang, "search")
    language = index.language
    slots = parse(query, language, resources.sets)
    patterns = _patterns(index, slots)
    found = find(index, patterns, top)
    counts: Counter[str] = Counter()
    keys: dict[str, Sequence[str]] = {}
    for phrase, count in Counter(found.phrases).most_common():
        counts[text := language.separator.join(phrase)] += count
        keys.setdefault(text, phrase)
    if None not in slots and not asks_for_synonyms(query):
        counts.update({language.separator.join(filter(None, pattern)): 0 for pattern in patterns})
    best = counts.most_common(top)
    *texts, read_as = written_for(query, language, [*(text for text, _ in best), spelt(slots)])
    matches = (
        PhraseMatch(shown, count, count / max(found.total, 1), quote(index, keys.get(text, ()), query))
        for shown, (text, count) in zip(texts, best, strict=True)
    )
    return Matches(query, language.code, read_as, found.total, found.exact, tuple(matches))


def _patterns(index: "Index", slots: Sequence[Slot]) -> "list[Pattern]":
    from wordfit.corpus.compounds import with_compounds

    if math.prod(len(slot) for slot in slots if slot) > MAX_PHRASINGS:
        raise InputError(f"the query has over {MAX_PHRASINGS:,} phrasings; use fewer alternatives and ~")
    stretches = [
        [(None,) * len(list(run))] if free else list(_cuts(index, [slot for slot in run if slot]))
        for free, run in groupby(slots, lambda slot: slot is None)
    ]
    patterns: list[Pattern] = [tuple(chain(*parts)) for parts in product(*stretches)]
    short = [pattern for pattern in dict.fromkeys(patterns) if 0 < len(pattern) <= index.depth]
    if not short:
        raise InputError(f"this index has phrases of 1 to {index.depth} words and marks; give one as short")
    if len(short) <= _MOST_COMPOUNDED:
        return list(dict.fromkeys(found for pattern in short for found in with_compounds(index, pattern)))
    return short


def _cuts(index: "Index", slots: Sequence[tuple[str, ...]]) -> "Iterator[Pattern]":
    """Each phrasing cut as running text, and as its parts: the corpus may have 浓茶 as one word or as two."""
    from wordfit.corpus.contexts import cut

    phrasings = list(product(*slots))
    spaces = {" ", index.language.separator}
    texts = [space.join(" ".join(parts).split()) for parts in phrasings for space in sorted(spaces)]
    return map(tuple, cut(index, list(dict.fromkeys(texts))))

"""The user's own synonyms: plain groups, Solr's format, or an Open Multilingual Wordnet tab file."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from wordfit.errors import InputError
from wordfit.files.groups import parse_groups, split_words
from wordfit.files.text import Source, display_name, read_lines
from wordfit.languages import Language

MAX_LINES = 2_000_000
MAX_SYNONYMS = 200
"""Of one word. Further ones are not read."""

_WORDNET_ROW = re.compile(
    r'\s*"?(\d{8}-[a-z])"?[\t,;|]\s*"?([\w:]+)"?[\t,;|]\s*"?([^\t"]*?)"?[,;]*\s*(?:\t.*)?', re.DOTALL
)
_ARROW = "=>"


@dataclass(frozen=True, slots=True)
class Thesaurus:
    rules: tuple[tuple[list[str], list[str]], ...]
    """Words, and what each of them may be replaced by."""

    def by_lemma(self, language: Language) -> dict[str, list[str]]:
        found: defaultdict[str, list[str]] = defaultdict(list)
        for sources, targets in self.rules:
            folded = [language.fold(word) for word in targets[: MAX_SYNONYMS + 1]]
            for source in sources:
                if len(known := found[language.fold(source)]) < MAX_SYNONYMS:
                    known += folded
        return dict(found)


def read_thesaurus(source: Source, encoding: str | None = None) -> Thesaurus:
    name, lines = display_name(source), list(islice(read_lines(source, encoding), MAX_LINES + 1))
    if len(lines) > MAX_LINES:
        raise InputError(f"{name} has over {MAX_LINES:,} lines; give a smaller lexicon")
    is_wordnet = any(map(_WORDNET_ROW.fullmatch, lines[:50]))
    rules = tuple(_synsets(lines) if is_wordnet else _groups(lines))
    if not rules:
        raise InputError(f"{name} has no synonyms; write a group a line, as `buy, purchase`")
    return Thesaurus(rules)


def _synsets(lines: Iterable[str]) -> Iterator[tuple[list[str], list[str]]]:
    synsets: defaultdict[str, list[str]] = defaultdict(list)
    for row in filter(None, map(_WORDNET_ROW.fullmatch, lines)):
        if row[2].endswith("lemma"):
            # The Chinese Open Wordnet writes an adjective's particle after a plus sign.
            synsets[row[1]].append(row[3].partition("+")[0].replace("_", " "))
    return ((words, words) for words in synsets.values() if len(words) > 1)


def _groups(lines: list[str]) -> Iterator[tuple[list[str], list[str]]]:
    for _, name, words in parse_groups(line for line in lines if _ARROW not in line):
        group = [name, *words] if name and len(words) == 1 else words
        if len(group) > 1:
            yield [*filter(None, [name]), *group], group
    for line in lines:
        if _ARROW in line and not line.lstrip().startswith("#"):
            sources, _, targets = line.partition(_ARROW)
            yield split_words(sources, by_space=False), split_words(targets, by_space=False)

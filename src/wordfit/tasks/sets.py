"""Named sets of near-synonyms: the built-in ones, and a user's own."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from wordfit.errors import InputError
from wordfit.files.groups import parse_groups
from wordfit.files.text import Source, display_name, read_lines
from wordfit.languages import LANGUAGES, Language


@dataclass(frozen=True, slots=True)
class WordSet:
    name: str
    words: tuple[str, ...]

    def written_for(self, text: str, language: Language) -> tuple[str, ...]:
        """The words in the script of `text`."""
        return tuple(dict.fromkeys(language.in_script_of(word, text) for word in self.words))


@cache
def built_in_sets(language: Language) -> tuple[WordSet, ...]:
    return tuple(_parse(language.data("sets.txt"), language.name))


def read_sets(source: Source, encoding: str | None = None) -> tuple[WordSet, ...]:
    """A file with one set a line: `name: word, word`, or just the words, which are named by the first."""
    sets = tuple(_parse(read_lines(source, encoding), display_name(source)))
    if not sets:
        raise InputError(f"{display_name(source)} has no sets; write one a line, as `name: word, word`")
    return sets


def all_sets(own: Sequence[WordSet]) -> list[WordSet]:
    return [*own, *(found for language in LANGUAGES.values() for found in built_in_sets(language))]


def find_set(name: str, own: Sequence[WordSet], language: Language | None) -> WordSet:
    """The set with this name, or else the first with this word in it. The user's sets come first."""
    sets = all_sets(own)
    for found in sets:
        if found.name.casefold() == name.strip().casefold():
            return found
    for tried in [language] if language else LANGUAGES.values():
        for found in (*own, *built_in_sets(tried)):
            if tried.fold(name.strip()) in map(tried.fold, found.words):
                return found
    raise InputError(f"no set is named {name!r} or has that word; `wordfit sets` lists them")


def _parse(lines: Iterable[str], source: str) -> Iterator[WordSet]:
    for number, name, words in parse_groups(lines):
        if len(set(words)) < 2:
            raise InputError(f"{source}, line {number}: a set needs two different words, parted by commas")
        yield WordSet(name or words[0], tuple(dict.fromkeys(words)))


def occurrences(
    text: str, language: Language, sets: Sequence[WordSet]
) -> Iterator[tuple[int, int, WordSet, str]]:
    """Each place where a set's word stands as whole tokens: its span, the set and the word."""
    folded = language.fold(text)
    present = [(key, found, word) for key, found, word in _members(language, tuple(sets)) if key in folded]
    tokens = language.tokenize(text) if present else []
    ends = {token.end for token in tokens}
    for token in tokens:
        matched = set()
        for key, found, word in present:
            if (
                found not in matched
                and folded.startswith(key, token.start)
                and token.start + len(key) in ends
            ):
                matched.add(found)
                yield token.start, token.start + len(key), found, word


@lru_cache(maxsize=8)
def _members(language: Language, sets: tuple[WordSet, ...]) -> list[tuple[str, WordSet, str]]:
    """Longest first, so that of 錯 and 錯誤 in one set the longer is found."""
    members = [(language.fold(word), found, word) for found in sets for word in found.words]
    return sorted(members, key=lambda member: -len(member[0]))

"""All the forms of a word, as keys. Each language's paradigm.txt shows which forms there are."""

from functools import cache, lru_cache

from wordfit.languages.base import Language
from wordfit.languages.place import Place

Keys = tuple[str, ...]


def phrase_forms(language: Language, phrase: Keys) -> list[Keys]:
    """A phrase as given, then with its first or last word inflected: puts off, 調査し."""
    firsts = [(key, *phrase[1:]) for key in word_forms(language, phrase[0])]
    return list(dict.fromkeys([*firsts, *((*phrase[:-1], key) for key in word_forms(language, phrase[-1]))]))


@lru_cache(1 << 12)
def word_forms(language: Language, lemma: str) -> Keys:
    """The lemma comes first. An ending that is a word of its own is left off: 食べた gives 食べ."""
    keys = [lemma]
    for text, place in _places(language):
        for form in place.forms(lemma):
            filled = text[: place.start] + form + text[place.end :]
            # Built would fit in place of took, but it is no form of building.
            if form not in keys and language.base_form(filled, place.start, place.start + len(form)) == lemma:
                keys += language.keys(filled[place.start :])[:1]
    return tuple(dict.fromkeys(keys))


@cache
def _places(language: Language) -> list[tuple[str, Place]]:
    found = []
    for line in language.data("paradigm.txt"):
        text = line.replace("[", "").replace("]", "")
        found.append((text, language.place(text, line.index("["), line.index("]") - 1)))
    return found

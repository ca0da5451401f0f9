"""English lemmas and inflections, from LemmInflect's tables."""

from functools import lru_cache

from wordfit.languages.base import Pos

_UNIVERSAL = {"NOUN": Pos.NOUN, "VERB": Pos.VERB, "ADJ": Pos.ADJECTIVE, "ADV": Pos.ADVERB}


@lru_cache(maxsize=1 << 17)
def lemmas(word: str) -> dict[Pos, str]:
    """The word's lemma for each part of speech that it can have."""
    import lemminflect

    found = lemminflect.getAllLemmas(word)
    return {_UNIVERSAL[tag]: spellings[0] for tag, spellings in found.items() if tag in _UNIVERSAL}

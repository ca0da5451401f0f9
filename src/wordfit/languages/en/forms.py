"""English lemmas and inflections, from LemmInflect's tables."""

from functools import lru_cache

from wordfit.languages.base import Pos

DEGREES = {"JJR": "more", "RBR": "more", "JJS": "most", "RBS": "most"}
_DENIALS = frozenset(("un", "in", "im", "il", "ir", "dis", "non", "non-", "mis", "anti", "ab", "not "))
_NOT_DENIED = frozenset(
    ("invaluable", "inflammable", "import", "impart", "impress", "inform", "display", "unravel")
)
_OPPOSITE_AFFIXES = (("ful", "less"), ("over", "under"), ("up", "down"), ("pre", "post"), ("micro", "macro"))
_UNIVERSAL = {"NOUN": Pos.NOUN, "VERB": Pos.VERB, "ADJ": Pos.ADJECTIVE, "ADV": Pos.ADVERB}


@lru_cache(maxsize=1 << 17)
def lemmas(word: str) -> dict[Pos, str]:
    """The word's lemma for each part of speech that it can have."""
    import lemminflect

    found = lemminflect.getAllLemmas(word)
    return {_UNIVERSAL[tag]: spellings[0] for tag, spellings in found.items() if tag in _UNIVERSAL}


@lru_cache(maxsize=1 << 16)
def inflections(lemma: str, pos: Pos) -> dict[str, tuple[str, ...]]:
    """The lemma's spellings by Penn Treebank tag. A word that the tables lack is inflected by rule."""
    import lemminflect

    tag = next(tag for tag, known in _UNIVERSAL.items() if known is pos)
    found: dict[str, tuple[str, ...]] = lemminflect.getAllInflections(lemma, tag)
    if not found and not lemmas(lemma):
        ruled = lemminflect.getAllInflectionsOOV(lemma, tag)
        found = {name: spellings[:1] for name, spellings in ruled.items() if name not in DEGREES}
    if "VBD" in found:
        return {"VBN": found["VBD"], "VBP": (lemma,)} | found
    return found


def are_opposed(word: str, other: str) -> bool:
    """Whether one is the other denied (happy, unhappy), or they differ by opposite affixes (careful, careless)."""
    short, long = sorted((word, other), key=len)
    if len(short) > 3 and long.endswith(short) and long.removesuffix(short) in _DENIALS:
        return long not in _NOT_DENIED
    return any(
        len(stem := one.replace(this, "", 1)) > 2 and that in two and stem == two.replace(that, "", 1)
        for this, that in _OPPOSITE_AFFIXES
        for one, two in ((word, other), (other, word))
        if this in one
    )

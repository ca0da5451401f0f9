"""Chinese case frames by rule: a verb with the noun just before it and the noun phrase just after it."""

from enum import IntEnum, auto

from wordfit.languages.bulk import Links, Roles


class Role(IntEnum):
    OTHER = auto()
    NOUN = auto()
    VERB = auto()
    MODIFIER = auto()
    ADVERB = auto()
    ASPECT = auto()
    DE = auto()


_WORDS = {
    **dict.fromkeys("了 着 过".split(), Role.ASPECT),
    **dict.fromkeys("的 之".split(), Role.DE),
    **dict.fromkeys("要 会 能 能够 可以 可能 应 应该 应当 必须 须 可 不能 不会 不得 很".split(), Role.ADVERB),
    **dict.fromkeys("这 那 这个 那个 这些 那些 这种 各 各种 各项 该 其 此".split(), Role.MODIFIER),
    **dict.fromkeys("是 来 去 到 让 使".split(), Role.OTHER),
}
_TAGS = {
    **dict.fromkeys(("n", "vn", "an", "nz", "ng", "nr", "nrt", "nrfg", "ns", "nt", "j"), Role.NOUN),
    **dict.fromkeys(("a", "b", "m", "mq", "q", "z"), Role.MODIFIER),
    **dict.fromkeys(("d", "ad", "vd"), Role.ADVERB),
    "v": Role.VERB,
}


def role(key: str, tag: str) -> Role:
    return _WORDS.get(key) or _TAGS.get(tag, Role.OTHER)


def links(roles: Roles) -> list[Links]:
    verbs = roles.where(Role.VERB)
    verbs = verbs[~roles.at(verbs - 1, Role.DE)]  # After 的 it is used as a noun.
    before = roles.skip(verbs - 1, -1, Role.ADVERB)
    subject = roles.at(before, Role.NOUN)

    start = roles.skip(verbs + 1, 1, Role.ASPECT)
    head = roles.skip(start, 1, Role.MODIFIER, Role.NOUN, Role.DE) - 1
    takes = roles.at(head, Role.NOUN) & ~roles.at(start, Role.DE)
    return [Links("before", before[subject], verbs[subject]), Links("after", head[takes], verbs[takes])]

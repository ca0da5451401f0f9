"""English case frames by rule: a verb with the noun just before it and the noun phrase just after it."""

from enum import IntEnum, auto

from wordfit.languages.base import Pos
from wordfit.languages.bulk import Links, Roles


class Role(IntEnum):
    OTHER = auto()
    NOUN = auto()
    VERB = auto()
    MODIFIER = auto()
    DETERMINER = auto()
    ADVERB = auto()
    PARTICLE = auto()


BY_PART = {
    Pos.NOUN: Role.NOUN,
    Pos.VERB: Role.VERB,
    Pos.ADVERB: Role.ADVERB,
    **dict.fromkeys((Pos.ADJECTIVE, Pos.NUMBER, Pos.NAME), Role.MODIFIER),
}
BY_KEY = {
    **dict.fromkeys("a an the this these those my your his her its our their".split(), Role.DETERMINER),
    **dict.fromkeys("some any no each every another all both such more".split(), Role.DETERMINER),
    **dict.fromkeys("can could may might must shall should will would has have had".split(), Role.ADVERB),
    **dict.fromkeys("do does did not don't doesn't didn't won't can't".split(), Role.ADVERB),
    **dict.fromkeys("up out off".split(), Role.PARTICLE),
}


def links(roles: Roles) -> list[Links]:
    verbs = roles.where(Role.VERB)
    verbs = verbs[~roles.at(verbs - 1, Role.DETERMINER)]  # After one it modifies a noun: the rising cost.
    before = roles.skip(verbs - 1, -1, Role.ADVERB)
    subject = roles.at(before, Role.NOUN)

    start = roles.skip(verbs + 1, 1, Role.PARTICLE, Role.DETERMINER)
    head = roles.skip(start, 1, Role.MODIFIER, Role.NOUN) - 1
    takes = roles.at(head, Role.NOUN)
    return [Links("before", before[subject], verbs[subject]), Links("after", head[takes], verbs[takes])]

"""Japanese case frames by rule: a noun, its case particle, and the predicate that they lead to."""

from enum import IntEnum, auto

import numpy as np

from wordfit.languages.bulk import Ints, Links, Mask, Roles


class Role(IntEnum):
    OTHER = auto()
    NOUN = auto()
    VERBAL_NOUN = auto()
    """A noun that makes a verb with する."""
    NOMINAL = auto()
    """A number, pronoun, prefix or suffix: part of a noun phrase, but not a noun to collect."""
    VERB = auto()
    SURU = auto()
    FORMAL_VERB = auto()
    """A verb that is part of a compound particle after に: について, によって."""
    ADJECTIVE = auto()
    ADVERB = auto()
    NO = auto()
    TOPIC = auto()
    TE = auto()
    CASE = auto()
    """The first of `CASES`. The others follow it."""


CASES = ("が", "を", "に", "で", "と", "へ", "から", "より", "まで")
_CASE_ROLES = {case: Role.CASE + place for place, case in enumerate(CASES)}
_PARTICLES = {**_CASE_ROLES, "の": Role.NO, "は": Role.TOPIC, "も": Role.TOPIC, "て": Role.TE}
_FORMS_OF_SURU = frozenset("する し さ せ すれ しろ しよう す でき できる 出来 出来る".split())
_FORMAL_VERBS = frozenset("つい つき よっ より よる よれ おい おけ 対し 対する 関し 関する とっ".split())
_NOUNS = (Role.NOUN, Role.VERBAL_NOUN)


def role(key: str, tags: tuple[str, ...], *, alone: bool = False) -> int:
    """The role of a morpheme. The tags of one that was analysed `alone` are not trusted for short words."""
    if key in _PARTICLES and (alone or (tags[0] == "助詞" and (tags[1] != "接続助詞" or key == "て"))):
        return _PARTICLES[key]
    if alone or tags[0] == "動詞":
        if key in _FORMS_OF_SURU:
            return Role.SURU
        if key in _FORMAL_VERBS:
            return Role.FORMAL_VERB
    if tags[0] == "名詞" and tags[1] in ("普通名詞", "固有名詞"):
        return Role.VERBAL_NOUN if tags[2].startswith("サ変") else Role.NOUN
    if tags[0] in ("名詞", "代名詞", "接頭辞", "接尾辞", "連体詞"):
        return Role.NOMINAL
    return {"動詞": Role.VERB, "形容詞": Role.ADJECTIVE, "副詞": Role.ADVERB}.get(tags[0], Role.OTHER)


def links(roles: Roles) -> list[Links]:
    found = []
    for case, case_role in _CASE_ROLES.items():
        particles = roles.where(case_role)
        particles = particles[roles.at(particles - 1, *_NOUNS)]
        heads = roles.skip(particles + 1, 1, Role.TOPIC, Role.ADVERB)
        if case in ("が", "を"):
            heads = _past_one_argument(roles, heads)
        heads += roles.at(heads, Role.ADJECTIVE) & _is_verb(roles, heads + 1)  # 大きく変える
        linked = _is_verb(roles, heads)
        if case in ("が", "に", "より"):
            linked |= roles.at(heads, Role.ADJECTIVE)
        if case == "に":
            linked &= ~roles.at(heads, Role.FORMAL_VERB)
        if case == "と":
            linked &= ~(roles.at(heads, Role.SURU) & roles.at(heads + 1, Role.TE))  # として
        found.append(Links(case, particles[linked] - 1, heads[linked]))
    return found


def _is_verb(roles: Roles, positions: Ints) -> Mask:
    verbal = roles.at(positions, Role.VERBAL_NOUN) & roles.at(positions + 1, Role.SURU)
    return verbal | roles.at(positions, Role.VERB, Role.SURU, Role.FORMAL_VERB)


def _past_one_argument(roles: Roles, starts: Ints) -> Ints:
    """Step over a noun phrase with its particle, as from 本を over 机の上に to 置く."""
    ends = roles.skip(starts, 1, *_NOUNS, Role.NOMINAL, Role.NO)
    stepped = (ends > starts) & roles.at(ends, *(_CASE_ROLES[case] for case in CASES[1:]))
    return np.where(stepped, ends + 1, starts)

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
    SAY = auto()
    """いう, which after と only names something: 東京という町."""
    BE = auto()
    """ある, which after で is the copula."""
    ADJECTIVE = auto()
    ADJECTIVAL_NOUN = auto()
    ADVERB = auto()
    NO = auto()
    TOPIC = auto()
    TE = auto()
    ADVERBIAL_NI = auto()
    """The copula's に."""
    CLOSING_QUOTE = auto()
    CASE = auto()
    """The first of `CASES`. The others follow it."""


CASES = ("が", "を", "に", "で", "と", "へ", "から", "より", "まで")
_CASE_ROLES = {case: Role.CASE + place for place, case in enumerate(CASES)}
_PARTICLES = {**_CASE_ROLES, "の": Role.NO, "は": Role.TOPIC, "も": Role.TOPIC, "て": Role.TE}
_SPECIAL_VERBS = {
    **dict.fromkeys("する し さ せ すれ しろ しよう す でき できる 出来 出来る".split(), Role.SURU),
    **dict.fromkeys("つい つき よっ より よる よれ おい おけ とっ あたっ".split(), Role.FORMAL_VERB),
    **dict.fromkeys("対し 対する 関し 関する".split(), Role.FORMAL_VERB),
    **dict.fromkeys("いう いっ".split(), Role.SAY),
    **dict.fromkeys("ある あり あっ あれ あろう".split(), Role.BE),
}
_FORMAL_NOUNS = frozenset("こと ため わけ うえ とも 共 はじめ はず".split())
_CLOSING_QUOTES = frozenset("」』”")
GRAMMAR = frozenset((*_PARTICLES, *_SPECIAL_VERBS, *_FORMAL_NOUNS, *_CLOSING_QUOTES))
"""The words whose role does not follow from their tags alone."""
_BY_TAG = {
    "動詞": Role.VERB,
    "形容詞": Role.ADJECTIVE,
    "形状詞": Role.ADJECTIVAL_NOUN,
    "副詞": Role.ADVERB,
    **dict.fromkeys(("名詞", "代名詞", "接頭辞", "接尾辞", "連体詞"), Role.NOMINAL),
}
_NOUNS = (Role.NOUN, Role.VERBAL_NOUN)


def role(key: str, tags: tuple[str, ...], *, alone: bool = False) -> int:
    """The role of a morpheme. The tags of one that was analysed `alone` are not trusted for short words."""
    if key in _PARTICLES and (alone or (tags[0] == "助詞" and (tags[1] != "接続助詞" or key == "て"))):
        return _PARTICLES[key]
    if key in _SPECIAL_VERBS and (alone or tags[0] == "動詞"):
        return _SPECIAL_VERBS[key]
    if key == "に":
        return Role.ADVERBIAL_NI
    if key in _CLOSING_QUOTES:
        return Role.CLOSING_QUOTE
    if tags[0] == "名詞" and tags[1] in ("普通名詞", "固有名詞") and key not in _FORMAL_NOUNS:
        return Role.VERBAL_NOUN if tags[2].startswith("サ変") else Role.NOUN
    return _BY_TAG.get(tags[0], Role.OTHER)


def links(roles: Roles) -> list[Links]:
    found = []
    for case, case_role in _CASE_ROLES.items():
        particles = roles.where(case_role)
        nouns = roles.skip(particles - 1, -1, Role.CLOSING_QUOTE)
        marked = roles.at(nouns, *_NOUNS)
        nouns, heads = nouns[marked], _past_adverbs(roles, particles[marked] + 1)
        if case != "と":  # Before a noun, と means "and".
            heads = _past_adverbs(roles, _past_one_argument(roles, heads, case))
        linked = _is_verb(roles, heads) & ~_is_grammar(roles, heads, case)
        if case in ("が", "に", "より"):
            linked |= roles.at(heads, Role.ADJECTIVE)
        found.append(Links(case, nouns[linked], heads[linked]))
    return found


def _is_verb(roles: Roles, positions: Ints) -> Mask:
    verbal = roles.at(positions, Role.VERBAL_NOUN) & roles.at(positions + 1, Role.SURU)
    return verbal | roles.at(positions, Role.VERB, *set(_SPECIAL_VERBS.values()))


def _is_grammar(roles: Roles, verbs: Ints, case: str) -> Mask:
    """Whether each verb only completes について, として, という or である."""
    after_to = roles.at(verbs, Role.SAY) | (roles.at(verbs, Role.SURU) & roles.at(verbs + 1, Role.TE))
    return (
        (roles.at(verbs - 1, _CASE_ROLES["に"]) & roles.at(verbs, Role.FORMAL_VERB))
        | (roles.at(verbs - 1, _CASE_ROLES["と"]) & after_to)
        | (roles.at(verbs, Role.BE) & (case == "で"))
    )


def _past_adverbs(roles: Roles, starts: Ints) -> Ints:
    """Step over は, も and what modifies a verb: すぐ, the 大きく of 大きく変える, the 素直に of 素直に認める."""
    heads = roles.skip(starts, 1, Role.TOPIC, Role.ADVERB)
    heads += 2 * (roles.at(heads, Role.ADJECTIVAL_NOUN) & roles.at(heads + 1, Role.ADVERBIAL_NI))
    return heads + (roles.at(heads, Role.ADJECTIVE) & _is_verb(roles, heads + 1))


def _past_one_argument(roles: Roles, starts: Ints, case: str) -> Ints:
    """Step over a noun phrase with another particle, as from 本を over 机の上に to 置く."""
    ends = roles.skip(starts, 1, *_NOUNS, Role.NOMINAL, Role.NO)
    stepped = (ends > starts) & roles.at(ends, *(_CASE_ROLES[other] for other in CASES if other != case))
    return np.where(stepped & ~roles.at(starts, Role.NO), ends + 1, starts)  # 客への leads to a noun.

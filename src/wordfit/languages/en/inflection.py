"""The form that an English word has in its sentence, given to another word."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from wordfit.languages.en import forms, tokens
from wordfit.languages.place import Place
from wordfit.languages.tokens import Pos, Token

Reading = tuple[Pos, str]
"""A part of speech and a Penn Treebank tag."""

_PLAIN = {Pos.NOUN: "NN", Pos.VERB: "VB", Pos.ADJECTIVE: "JJ", Pos.ADVERB: "RB"}
_BEFORE_INFINITIVES = frozenset(
    "to please let's can could may might must shall should will would do does did "
    "cannot can't couldn't won't wouldn't shouldn't don't doesn't didn't".split()
)
_BEFORE_PARTICIPLES = frozenset(
    "am is are was were be been being has have had having get gets got getting isn't aren't wasn't weren't "
    "hasn't haven't hadn't i've we've you've they've it's he's she's".split()
).union(tokens.DETERMINERS)
_PARTICLES = frozenset("up down out off away back".split()).union(tokens.PREPOSITIONS, {"to", "after"})
_AUXILIARY_FORMS = ("do", "does", "has", "have")  # The tables also take these for nouns.
_NOUNS_FIRST = ("ground", "wound", "bit", "shot", "thought", "dove")
_SKIPPED = frozenset("not never also been i you he she it we they".split())


@dataclass(frozen=True, slots=True)
class EnglishPlace(Place):
    readings: tuple[Reading, ...]
    """Likeliest first. Several, since `put` may be past or present and `book` a noun or a verb."""

    def forms(self, lemma: str) -> tuple[str, ...]:
        return _forms(lemma, self.readings)


def place(near: str, start: int, end: int, offset: int) -> Place:
    around = tokens.tokenize(near)
    words = tokens.tokenize(near[start:end])
    if not words:
        return Place(offset + start, offset + end, "", Pos.PUNCTUATION)
    before = [token for token in around if token.end <= start]
    following = next((token.key for token in around if token.start >= end), "")
    keys = [word.key for word in words]
    order = tokens.likely(before[-1] if before else None, following)
    is_past = bool(before) and before[-1].pos is Pos.NOUN and _is_past(keys[0])
    opens_with_verb = is_past or (
        Pos.VERB in forms.lemmas(keys[0]) and (keys[-1] in _PARTICLES or order[0] is Pos.VERB)
    )
    head = 0 if opens_with_verb else len(keys) - 1
    known = forms.lemmas(keys[head])
    if (opens_with_verb and len(keys) > 1) or is_past or keys[head] in _AUXILIARY_FORMS:
        known = {Pos.VERB: known[Pos.VERB]}
    readings = [
        (pos, tag)
        for pos in dict.fromkeys(order)
        if pos in known
        for tag in _tags(keys[head], known[pos], pos, before, following)
    ]
    if readings:
        keys[head] = known[readings[0][0]]
    else:
        keys[head], readings = _unlisted(keys[head])
    pos = (tokens.closed_class(keys[0]) if len(keys) == 1 else None) or readings[0][0]
    if pos is Pos.FUNCTION and not known:
        return Place(offset + start, offset + end, keys[0], pos)
    return EnglishPlace(offset + start, offset + end, " ".join(keys), pos, tuple(readings))


def _is_past(key: str) -> bool:
    """After a noun, `rose`, `fell` and `left` are far likelier to be verbs than what they look like."""
    lemma = forms.lemmas(key).get(Pos.VERB, key)
    return (
        lemma != key and key not in _NOUNS_FIRST and key in forms.inflections(lemma, Pos.VERB).get("VBD", ())
    )


def _tags(key: str, lemma: str, pos: Pos, before: Sequence[Token], following: str) -> list[str]:
    """The tags that the word can have, less those that an auxiliary rules out."""
    tags = [tag for tag, spellings in forms.inflections(lemma, pos).items() if key in spellings]
    if pos is not Pos.VERB:
        return [_PLAIN[pos]] if key == lemma or not tags else tags
    cue = next(
        (t.key for t in reversed(before[-3:]) if t.pos is not Pos.ADVERB and t.key not in _SKIPPED), ""
    )
    if "VB" in tags and (cue in _BEFORE_INFINITIVES or not before):
        return ["VB"]
    if "VBN" in tags and (cue in _BEFORE_PARTICIPLES or following == "by"):
        return ["VBN"]
    if "VBD" in tags and before and before[-1].key in ("i", "he", "she", "we", "they", "who"):
        tags = [tag for tag in tags if tag != "VBN"]
    return [tag for tag in ("VBD", "VBN", "VB", "VBP", "VBZ", "VBG") if tag in tags] or ["VB"]


def _unlisted(key: str) -> tuple[str, list[Reading]]:
    """The lemma and readings of a word that the tables lack, by its ending."""
    if key.endswith("ly"):
        return key, [(Pos.ADVERB, "RB"), (Pos.ADJECTIVE, "JJ")]
    if key.endswith("s") and len(key) > 2 and not key.endswith(("ss", "us", "is", "'s")):
        return key[:-1], [(Pos.NOUN, "NNS"), (Pos.VERB, "VBZ")]
    if key.endswith(("ed", "ing")):
        return key, [
            (Pos.ADJECTIVE, "JJ"),
            (Pos.VERB, "VBN" if key.endswith("ed") else "VBG"),
            (Pos.NOUN, "NN"),
        ]
    return key, list(_PLAIN.items())


@lru_cache(maxsize=1 << 16)
def _forms(lemma: str, readings: tuple[Reading, ...]) -> tuple[str, ...]:
    words = lemma.split()
    found: list[str] = []
    for pos, tag in readings:
        head = 0 if pos is Pos.VERB else len(words) - 1
        if pos is not Pos.VERB and head and words[-1] in _PARTICLES and Pos.VERB in forms.lemmas(words[0]):
            continue
        found += [
            " ".join([*words[:head], form, *words[head + 1 :]]) for form in _inflected(words[head], pos, tag)
        ]
        if not found and head and pos is Pos.ADVERB:
            found.append(lemma)
    return tuple(dict.fromkeys(found))


def _inflected(word: str, pos: Pos, tag: str) -> tuple[str, ...]:
    known = forms.lemmas(word)
    if tag == _PLAIN[pos] and (not known or known.get(pos) == word):
        return (word,)
    # Participles and adjectives stand in for each other: a tired, or a weary, man.
    if Pos.VERB in known and tag == "JJ" and word.endswith(("ed", "ing", "en")):
        return (word,)
    # An inflected form is no dictionary word: `fell`, offered for `rose`, would slip by as no opposite of it.
    if known and (pos not in known or (pos is Pos.VERB and known[pos] != word)):
        return ()
    spellings = forms.inflections(known.get(pos, word), pos).get(tag, ())
    if tag in forms.DEGREES and not spellings:
        return (f"{forms.DEGREES[tag]} {word}",)
    return spellings if word == "be" else spellings[:1]

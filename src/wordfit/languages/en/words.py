"""English words, from LemmInflect, cefrpy and wordfreq. Two are linked if they translate one foreign word."""

import math
import re
from collections import Counter

from wordfit.languages.en import forms
from wordfit.languages.lexicon import Draft, Link, Trait
from wordfit.languages.lexicon.bilingual import cedict, jmdict
from wordfit.languages.lexicon.contrasts import Contrasts
from wordfit.languages.tokens import Pos

_WORD = re.compile("[a-z]{2,}")
_PHRASE = re.compile("[a-z]{2,}(?:[ -][a-z]+){0,2}")
_TRAITS = {
    Pos.NOUN: Trait.NOUN,
    Pos.VERB: Trait.VERB,
    Pos.ADJECTIVE: Trait.ADJECTIVE,
    Pos.ADVERB: Trait.ADVERB,
}
_BRITISH = (
    *((r"our", "or"), (r"is(?=e|at|ing)", "iz"), (r"yse", "yze"), (r"re$", "er"), (r"ence$", "ense")),
    *((r"ogue$", "og"), (r"mme$", "m"), (r"ll(?=[eio])", "l"), (r"[ao]e", "e"), (r"[ -]", ""), (r"st$", "")),
)
_BASIC_FREQUENCY = 2.5e-4
_RAREST = 3e-8
_PHRASE_SHARE = 1 / 100
_SENSES_FOR_A_PHRASE = 3


def compile_words(draft: Draft, contrasts: Contrasts) -> None:
    _add_lemmas(draft)
    entries = [(entry, Link.SYNONYM) for entry in jmdict()] + [(entry, Link.GLOSS) for entry in cedict()]
    glosses = [
        list(entry.weighted_glosses()) if entry.readings[0].lower() == entry.readings[0] else []
        for entry, _ in entries
    ]
    uses = Counter(gloss for own in glosses for _, gloss, _ in own)
    for number, ((entry, kind), own) in enumerate(zip(entries, glosses, strict=True)):
        for sense, gloss, weight in own:
            if gloss in draft.words or _admit(draft, gloss, uses[gloss]):
                word = draft.word(gloss)
                draft.link(word, kind, (number, sense if kind is Link.SYNONYM else 0), weight**0.5)
                if entry.is_common:
                    draft.link(word, Link.TOPIC, number, weight**0.5)
    _grade(draft)
    for text, word in draft.words.items():
        respelt = (re.sub(pattern, american, text) for pattern, american in _BRITISH)
        word.usual = next((other for other in respelt if other != text and _is_twin(draft, text, other)), "")


def _add_lemmas(draft: Draft) -> None:
    for text, frequency in draft.frequencies.items():
        if frequency >= _RAREST and _WORD.fullmatch(text):
            for pos, lemma in forms.lemmas(text).items():
                draft.word(lemma).traits |= _TRAITS[pos] | Trait.LISTED | Trait.OFFERED
            for lemma in set(forms.lemmas(text).values()) - {text}:
                draft.inflects(draft.word(lemma), [text])
                if text not in forms.lemmas(text).values():
                    draft.word(lemma).frequency += frequency


def _admit(draft: Draft, gloss: str, uses: int) -> bool:
    """Add a gloss that is a word in use, or a phrase that several senses share."""
    parts = re.split("[ -]", gloss)
    rarest = min(draft.frequencies.get(part, 0.0) for part in parts)
    if not _PHRASE.fullmatch(gloss) or not rarest or uses < (_SENSES_FOR_A_PHRASE if len(parts) > 1 else 2):
        return False
    word = draft.word(gloss)
    word.traits |= Trait.OFFERED
    word.frequency = word.frequency or min(rarest * _PHRASE_SHARE, 1e-7 * uses)
    return True


def _grade(draft: Draft) -> None:
    import cefrpy

    levels = cefrpy.CEFRAnalyzer()
    for text, word in draft.words.items():
        if _WORD.fullmatch(text) and (by_class := levels.get_pos_level_dict_for_word(text, True, True)):
            draft.grade(word, _plausible_level(min(by_class.values()), word.frequency))
            word.traits |= Trait.COMMON if word.level <= 4 else 0


def _plausible_level(level: float, frequency: float) -> int:
    """cefrpy guesses some levels from a word's stem, and gives those as fractions: 2.76 for `commence`."""
    by_frequency = min(6, max(1, math.ceil(1 + 1.9 * math.log10(_BASIC_FREQUENCY / (frequency + 1e-9)))))
    return by_frequency if level % 1 else max(int(level), by_frequency - 2)


def _is_twin(draft: Draft, text: str, other: str) -> bool:
    """Short look-alikes (four, for; fill, fil) are different words."""
    return other in draft.words and len(other) > 4

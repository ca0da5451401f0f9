"""The form that a Japanese verb or adjective has in its sentence, given to another word."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from wordfit.languages.cjk import fold_latin
from wordfit.languages.ja import tokens
from wordfit.languages.place import Place
from wordfit.languages.tokens import Pos

_VERB_FORMS = ("negative", "zu", "passive", "causative", "masu", "te", "plain", "ba", "volitional", "command")
# The endings of each class, in that order. A voiced て or た after the stem is marked with ゛.
_ICHIDAN = ("", "", "ら", "さ", "", "", "る", "れ", "よう", "ろ")
_SURU = ("し", "せ", "さ", "さ", "し", "し", "する", "すれ", "しよう", "しろ")
_KURU = ("こ", "こ", "こら", "こさ", "き", "き", "くる", "くれ", "こよう", "こい")
_ZURU = ("じ", "ぜ", "じら", "じさ", "じ", "じ", "ずる", "ずれ", "じよう", "じろ")
_GODAN_ROWS = {
    row[2]: (*[row[0]] * 4, row[1], row[5:], row[2], row[3], row[4] + "う", row[3])
    for row in (
        *("わいうえおっ", "かきくけこい", "がぎぐげごい゛", "さしすせそし", "たちつてとっ"),
        *("なにぬねのん゛", "ばびぶべぼん゛", "まみむめもん゛", "らりるれろっ"),
    )
}
_ADJECTIVE_FORMS = {  # For い and for な adjectives.
    "attributive": ("い", "な"),
    "final": ("い", "だ"),
    "polite": ("い", ""),
    "adverbial": ("く", "に"),
    "joining": ("くて", "で"),
    "denied": ("く", "では"),
    "past": ("かっ", "だっ"),
    "if": ("ければ", "ならば"),
    "stem": ("", ""),
}
_BARE_ADVERBS = ("いつも", "いつでも", "少しずつ", "前もって")  # Sudachi ends these with a particle.
_HIRAGANA = re.compile("[ぁ-ゖ]+")
_VOICED, _UNVOICED = str.maketrans("てたとち", "でだどじ"), str.maketrans("でだどじ", "てたとち")
_TE_WORDS = (
    "て",
    "で",
    "た",
    "だ",
    "たり",
    "だり",
    "てる",
    "でる",
    "ちゃう",
    "じゃう",
    "とく",
    "どく",
    "ちゃ",
    "じゃ",
)


class _Morpheme(NamedTuple):
    start: int
    end: int
    text: str
    lemma: str
    tags: tuple[str, ...]
    normal: str = ""

    @property
    def takes_suru(self) -> bool:
        return self.tags[2].startswith("サ変") or self.tags[0] == "副詞"

    @property
    def takes_na(self) -> bool:
        return self.tags[0] == "形状詞" or "形状詞" in self.tags[2] or self.tags[1] == "形状詞的"

    @property
    def is_i_adjective(self) -> bool:
        return self.tags[4] == "形容詞"


_NOTHING = _Morpheme(0, 0, "", "", ("*",) * 6)


@dataclass(frozen=True, slots=True)
class JapanesePlace(Place):
    form: str | None = None
    """None for a word that does not inflect here."""
    rest: str = ""
    """What follows the inflected stem, up to `end`."""
    entry: str = ""
    """Its dictionary entry, where the lemma would mislead: 辺 or 変 for へん, and 常に for 常."""
    has_object: bool = False

    @property
    def headword(self) -> str:
        return self.entry or self.lemma

    @property
    def needs_transitive(self) -> bool:
        return self.has_object or self.form == "passive"

    def forms(self, lemma: str) -> tuple[str, ...]:
        last = _last(lemma)
        if self.form is None:
            if self.pos is Pos.ADVERB and last.tags[0] in ("形状詞", "連体詞"):
                return ()
            inflects = last.tags[0] == "動詞" or last.is_i_adjective
            return () if inflects and last.tags[5].startswith(("終止", "連体")) else (lemma + self.rest,)
        stem = (_conjugated if self.form in _VERB_FORMS else _declined)(lemma, last, self.form)
        if stem is None:
            return ()
        if stem.endswith("゛"):
            return (stem[:-1] + self.rest[:1].translate(_VOICED) + self.rest[1:],)
        return (stem + self.rest,)


def place(near: str, start: int, end: int, offset: int, is_adverb: Callable[[str], bool]) -> Place:
    found = _analyse(near)
    inside = [i for i, morpheme in enumerate(found) if morpheme.start < end and morpheme.end > start]
    head = _head(found, inside)
    if head is None or found[head].end > end or found[inside[0]].start < start:
        pos = tokens.part_of_speech(found[inside[-1]].tags) if inside else Pos.PUNCTUATION
        return JapanesePlace(offset + start, offset + end, fold_latin(near[start:end]), pos)
    word, following, third = [*found[head : head + 3], _NOTHING, _NOTHING][:3]
    lemma = fold_latin(near[start : word.start] + (word.text if word.tags[4] == "*" else word.lemma))
    if following.text == "に" and word.tags[0] in ("名詞", "形状詞") and is_adverb(lemma + "に"):
        end = max(end, following.end)
        rest = near[following.end : end]
        return JapanesePlace(offset + start, offset + end, lemma, Pos.ADVERB, "adverbial", rest, lemma + "に")
    if word.takes_suru and following.lemma == "する":
        pos, (form, cut, changed) = Pos.VERB, _verb_form(following, third)
    elif word.tags[0] == "動詞":
        pos, (form, cut, changed) = Pos.VERB, _verb_form(word, following)
    elif word.is_i_adjective or (word.takes_na and _is_copula(following, word)):
        pos, (form, cut) = Pos.ADJECTIVE, _adjective_form(word, following, third)
        changed = cut
    else:
        pos = tokens.part_of_speech(word.tags)
        kanji = word.normal if pos is Pos.NOUN and lemma == word.text and _HIRAGANA.fullmatch(lemma) else ""
        return JapanesePlace(offset + start, offset + end, lemma, pos, None, near[word.end : end], kanji)
    end = max(end, changed)
    rest = near[cut:end]
    if form == "te":
        rest = rest[:1].translate(_UNVOICED) + rest[1:]
    has_object = pos is Pos.VERB and near[:start].endswith("を")
    return JapanesePlace(offset + start, offset + end, lemma, pos, form, rest, has_object=has_object)


def _analyse(text: str) -> list[_Morpheme]:
    return [
        _Morpheme(
            start,
            end,
            text[start:end],
            morpheme.dictionary_form(),
            morpheme.part_of_speech(),
            morpheme.normalized_form(),
        )
        for start, end, morpheme in tokens.morphemes(text)
    ]


def _head(found: list[_Morpheme], inside: list[int]) -> int | None:
    """The last word of the span that is not an ending or an auxiliary."""
    for i in reversed(inside):
        word, previous = found[i], found[i - 1] if i > inside[0] else None
        helps = previous is not None and (
            (word.lemma == "する" and previous.takes_suru)
            or (word.tags[1] == "非自立可能" and (previous.text in ("て", "で") or word.lemma == "ない"))
        )
        if word.tags[0] not in ("助詞", "助動詞", "補助記号") and not helps:
            return i
    return None


def _verb_form(verb: _Morpheme, following: _Morpheme) -> tuple[str, int, int]:
    """The form, where the inflected stem ends, and where what can change with it ends."""
    kind = verb.tags[5]
    if kind.startswith("未然"):
        for form, lemmas in (("passive", ("れる", "られる")), ("causative", ("せる", "させる"))):
            if following.lemma in lemmas:
                return form, verb.end + (following.lemma == lemmas[1]), following.end
        return "zu" if following.lemma in ("ず", "ぬ") else "negative", verb.end, verb.end
    if kind.startswith("連用"):
        if following.lemma in _TE_WORDS and following.tags[0] in ("助詞", "助動詞"):
            return "te", verb.end, following.end
        return "masu", verb.end, verb.end
    return {"仮定": "ba", "意志": "volitional", "命令": "command"}.get(kind[:2], "plain"), verb.end, verb.end


def _is_copula(following: _Morpheme, word: _Morpheme) -> bool:
    return following.lemma in ("だ", "です") and (word.tags[0] == "形状詞" or following.text in ("な", "に"))


def _adjective_form(word: _Morpheme, following: _Morpheme, third: _Morpheme) -> tuple[str, int]:
    """The form, and where it ends."""
    if not word.is_i_adjective:
        if following.lemma == "です" or (third.lemma in ("ある", "は", "も") and following.text == "で"):
            return "polite" if following.lemma == "です" else "copular", word.end
        forms = {"な": "attributive", "に": "adverbial", "で": "joining", "だっ": "past", "だ": "final"}
        return (forms[following.text], following.end) if following.text in forms else ("copular", word.end)
    kind = word.tags[5]
    if word.text.endswith("かっ"):
        return "past", word.end
    if kind.startswith("連用"):
        if following.text == "て":
            return "joining", following.end
        return "denied" if following.lemma in ("ない", "ある") else "adverbial", word.end
    if kind.startswith("仮定"):
        return "if", following.end if following.text == "ば" else word.end
    if kind.startswith("語幹"):
        return "stem", word.end
    if following.lemma == "です":
        return "polite", word.end
    return "attributive" if kind.startswith("連体") else "final", word.end


def _conjugated(lemma: str, last: _Morpheme, form: str) -> str | None:
    kind, at = last.tags[4], _VERB_FORMS.index(form)
    if last.tags[0] != "動詞" or last.text != last.lemma:
        return lemma + _SURU[at] if last.tags[2].startswith("サ変") else None
    if kind.startswith("サ行変格"):
        return lemma[:-2] + (_ZURU if lemma.endswith("ずる") else _SURU)[at]
    if kind.startswith("カ行変格"):
        return lemma[:-1] + _KURU[at][1:] if lemma.endswith("来る") else lemma[:-2] + _KURU[at]
    if "一段" in kind:
        return lemma[:-1] + _ICHIDAN[at]
    if not kind.startswith("五段") or (last.lemma in ("ある", "有る") and form == "negative"):
        return None
    if form == "te" and lemma.endswith(("行く", "いく", "逝く")):
        return lemma[:-1] + "っ"
    if form == "te" and lemma.endswith(("問う", "請う", "乞う")):
        return lemma
    if form in ("masu", "command") and lemma.endswith(("なさる", "くださる", "下さる", "っしゃる", "ござる")):
        return lemma[:-1] + "い"
    return lemma[:-1] + _GODAN_ROWS[lemma[-1]][at] if lemma[-1] in _GODAN_ROWS else None


def _declined(lemma: str, last: _Morpheme, form: str) -> str | None:
    """Before である and the like (`copular`), only another な adjective can stand."""
    if form == "adverbial" and (last.tags[0] == "副詞" or last.text == "に" or lemma in _BARE_ADVERBS):
        return lemma
    i_ending, na_ending = _ADJECTIVE_FORMS.get(form, (None, ""))
    if last.is_i_adjective and lemma.endswith("い") and i_ending is not None:
        return (lemma[:-2] + "よ" if last.text == "いい" and i_ending != "い" else lemma[:-1]) + i_ending
    return lemma + na_ending if last.takes_na else None


@lru_cache(maxsize=1 << 16)
def _last(lemma: str) -> _Morpheme:
    return (_analyse(lemma) or [_NOTHING])[-1]

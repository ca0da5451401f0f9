"""Japanese words, from JMdict, Sudachi's synonym groups, OpenJLPT and wordfreq."""

import csv
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from wordfit.languages.cjk import fold_latin
from wordfit.languages.ja import tokens
from wordfit.languages.ja.inflection import JapanesePlace
from wordfit.languages.lexicon import Draft, Link, Trait
from wordfit.languages.lexicon.bilingual import Entry, jmdict, link_by_glosses, package_file
from wordfit.languages.lexicon.contrasts import Contrasts
from wordfit.languages.lexicon.draft import Word
from wordfit.languages.tokens import Pos

_TRAITS = {
    re.compile(r"^noun \(|^adverbial noun|^pronoun"): Trait.NOUN,
    re.compile(r"^(Godan|Ichidan|suru|Kuru) verb|aux\. verb suru"): Trait.VERB,
    re.compile(r"^adjectiv|^pre-noun adjectival"): Trait.ADJECTIVE,
    re.compile(r"^adverb"): Trait.ADVERB,
    re.compile(r"^transitive"): Trait.TRANSITIVE,
    re.compile(r"^intransitive"): Trait.INTRANSITIVE,
}
_OTHER_WORDS = re.compile(r"^(conjunction|expression|interjection|noun or|nouns which)|verb")
_NEVER_OFFERED = (
    "archai",
    "obsolete",
    "obscure",
    "vulgar",
    "derogatory",
    "sensitive",
    "slang",
    "Internet",
    "manga",
)
_USUALLY_KANA = "word usually written using kana alone"
_COMMON_FORMS = (
    JapanesePlace(0, 0, "", Pos.VERB, "te", "て"),
    JapanesePlace(0, 0, "", Pos.VERB, "te", "た"),
    JapanesePlace(0, 0, "", Pos.VERB, "masu"),
    JapanesePlace(0, 0, "", Pos.VERB, "negative"),
    JapanesePlace(0, 0, "", Pos.ADJECTIVE, "attributive"),
    JapanesePlace(0, 0, "", Pos.ADJECTIVE, "adverbial"),
)
_KATAKANA = re.compile("[ァ-ヺ]")
_ENGLISH_WORD = re.compile(r"\b(?!(?:to|of|an|in|on|or|be)\b)[a-z]{2,}")
_COMPOUND_SHARE = 1 / 50

Graded = defaultdict[str, list[tuple[int, set[str]]]]
"""For each word of the JLPT lists, its levels, each with the words of its English meaning."""


def compile_words(draft: Draft, contrasts: Contrasts, basics: Mapping[str, int]) -> None:
    graded = _graded()
    for entry in sorted(jmdict(), key=lambda entry: (not entry.is_common, len(entry.spellings) > 2)):
        _add_entry(draft, contrasts, entry, graded)
    for morpheme in tokens.dictionary().entries():
        groups = morpheme.synonym_group_ids()
        is_headword = groups and morpheme.surface() == morpheme.dictionary_form()
        if is_headword and (word := draft.words.get(fold_latin(morpheme.surface()))):
            for group in groups:
                draft.link(word, Link.SYNONYM, group)
    _count_examples(draft)
    for text, level in basics.items():
        draft.grade(draft.word(text), level)
    for text, word in draft.words.items():
        if _KATAKANA.match(text):
            word.traits |= Trait.BORROWED
        if text in graded and not word.level:
            draft.grade(word, min(level for level, _ in graded[text]))
        if word.traits & Trait.COMMON:
            word.frequency = word.frequency or _compound_frequency(draft, text)
            if word.traits & Trait.OFFERED and word.traits & (Trait.VERB | Trait.ADJECTIVE):
                draft.inflects(word, (form for place in _COMMON_FORMS for form in place.forms(text)))


def _add_entry(draft: Draft, contrasts: Contrasts, entry: Entry, graded: Graded) -> None:
    notes = entry.senses[0].notes
    in_kana = _USUALLY_KANA in notes or not entry.spellings
    usual = fold_latin(_usual_spelling(draft, entry, in_kana))
    texts = [
        *map(fold_latin, entry.spellings),
        *(entry.readings if in_kana else entry.readings[: entry.is_common]),
    ]
    meaning = set(_ENGLISH_WORD.findall(" ".join(gloss for s in entry.senses for gloss in s.glosses).lower()))
    # A list may give a word in kana, which several entries share: its meaning tells which is meant.
    levels = [level for text in texts for level, words in graded.get(text, ()) if words & meaning]
    traits = sum(trait for pattern, trait in _TRAITS.items() if any(map(pattern.search, _notes(entry))))
    for text in texts:
        word = draft.word(text)
        is_first = not word.reading
        if is_first or (text == usual and entry.is_common and not word.traits & Trait.OFFERED):
            word.reading, word.gloss = entry.readings[0], entry.short_gloss
            word.usual = "" if text == usual else usual
            word.traits = Trait.LISTED | traits | (Trait.COMMON if entry.is_common else 0)
            if text == usual and _may_be_offered(text, notes):
                word.traits |= Trait.OFFERED
        if levels:
            draft.grade(word, min(levels))
        # 夫 is also a rare way to write つま, wife.
        is_main = text in (usual, *entry.spellings[:1])
        if is_main and (is_first or entry.is_common):
            contrasts.place_by_glosses(word, entry)
        if is_first or (entry.is_common and (is_main or text in entry.readings)):
            _link(draft, word, entry)
        else:
            link_by_glosses(draft, word, entry, 0.3)
    for opposite in (text for sense in entry.senses for text in sense.opposites):
        contrasts.add([[usual], [opposite.split("・")[0]]])


def _usual_spelling(draft: Draft, entry: Entry, in_kana: bool) -> str:
    """JMdict says that 全て and 怪我 are usually written in kana, but they are seen more often in kanji."""
    if not in_kana or not entry.spellings:
        return (entry.spellings or entry.readings)[0]
    return max(entry.readings[0], entry.spellings[0], key=lambda text: draft.frequencies.get(text, 0.0))


def _may_be_offered(text: str, notes: Sequence[str]) -> bool:
    stands_alone = any(pattern.search(note) for pattern in (*_TRAITS, _OTHER_WORDS) for note in notes)
    is_one_kana = len(text) == 1 and text < "一"
    return stands_alone and not is_one_kana and not any(note.startswith(_NEVER_OFFERED) for note in notes)


def _notes(entry: Entry) -> list[str]:
    return [note for sense in entry.senses[:3] for note in sense.notes]


def _link(draft: Draft, word: Word, entry: Entry) -> None:
    link_by_glosses(draft, word, entry)
    for other in (text.split("・")[0] for sense in entry.senses for text in sense.see):
        draft.link(word, Link.TOPIC, other)
        draft.link(draft.word(other), Link.TOPIC, other)


def _jlpt_rows() -> Iterator[tuple[int, dict[str, str]]]:
    for level, name in enumerate(("n5", "n4", "n3", "n2", "n1"), 1):
        with package_file("openjlpt", f"openjlpt/data/csv/vocab-{name}.csv").open(encoding="utf-8") as lines:
            yield from ((level, row) for row in csv.DictReader(lines))


def _graded() -> Graded:
    graded: Graded = defaultdict(list)
    for level, row in _jlpt_rows():
        meaning = set(_ENGLISH_WORD.findall(row["meanings"].lower()))
        for text in re.split(r"[/;、・\s]+", fold_latin(row["word"])):
            graded[text.removesuffix("する") or text].append((level, meaning))
    return graded


def _count_examples(draft: Draft) -> None:
    for sentence in {row["example_ja"] for _, row in _jlpt_rows()}:
        for word in filter(None, (draft.words.get(token.lemma) for token in tokens.tokenize(sentence))):
            (draft.words[word.usual] if word.usual else word).examples += 1


def _compound_frequency(draft: Draft, text: str) -> float:
    """wordfreq cuts 参加者 in two, so a common word that it lacks is guessed from its rarer half."""
    halves = ((text[:cut], text[cut:]) for cut in range(1, len(text)))
    shares = (min(draft.frequencies.get(half, 0.0) for half in pair) for pair in halves)
    return min(max(shares, default=0.0) * _COMPOUND_SHARE, 1e-5)

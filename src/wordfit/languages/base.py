"""What every language offers. The user's text is never normalised: look-ups use a folded copy."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import cached_property
from importlib import resources
from typing import TYPE_CHECKING, ClassVar

from wordfit.languages.place import Place
from wordfit.languages.tokens import Edit, Pos, Token
from wordfit.lazy import Loaded

if TYPE_CHECKING:
    from wordfit.languages.lexicon import Draft, Lexicon
    from wordfit.languages.lexicon.contrasts import Contrasts

__all__ = ["Edit", "Language", "Pos", "Token"]

_NEIGHBOURHOOD = 60


class Language(ABC):
    """One language. Instances are shared between threads, and load their dictionaries on first use."""

    code: ClassVar[str]
    name: ClassVar[str]
    default_model: ClassVar[str]
    separator: ClassVar[str]
    """What stands between two words in running text."""
    alphabet: ClassVar[str]
    """The letters of its own words, as the inside of a character class."""
    sentence_end: ClassVar[re.Pattern[str]]
    levels: ClassVar[tuple[str, ...]]
    """The names of the learners' levels, easiest first."""
    dictionaries: ClassVar[tuple[str, ...]]
    """The packages that its lexicon is compiled from."""
    probes: ClassVar[tuple[str, ...]]
    """Sentences about a word `{}` or its `{gloss}`, whose gap `_` draws out synonyms, opposites and siblings."""
    least_safety: ClassVar[float]
    """`simplify` puts in no substitute whose safety is lower."""

    @abstractmethod
    def fold(self, text: str) -> str:
        """A copy of the same length, without the differences of script, width and case."""

    @abstractmethod
    def tokenize(self, text: str) -> list[Token]:
        """The tokens of a text of any length, in order."""

    def keys(self, text: str) -> list[str]:
        """The tokens' folded forms."""
        return [token.key for token in self.tokenize(text)]

    def sentences(self, text: str) -> Iterator[tuple[int, int]]:
        """The spans of the sentences, without the white space around them. A line end closes one."""
        for line in re.finditer(r"[^\r\n]+", text):
            start = line.start()
            ends = [match.end() for match in self.sentence_end.finditer(text, start, line.end())]
            for end in [*ends, line.end()]:
                if stripped := text[start:end].lstrip():
                    start = end - len(stripped)
                    yield start, start + len(stripped.rstrip())
                start = end

    def fill(self, text: str, start: int, end: int, word: str) -> tuple[Edit, ...]:
        """The edits that put `word` in a span: any to the text before it, then the word's own."""
        return (Edit(start, end, word),)

    def agrees_before(self, text: str, start: int) -> bool:
        """Whether `fill` may change the text before a span."""
        return False

    def place(self, text: str, start: int, end: int) -> Place:
        """The word or phrase in a span, and the form that its sentence gives it."""
        first = max(0, start - _NEIGHBOURHOOD)
        return self._place(text[first : end + _NEIGHBOURHOOD], start - first, end - first, first)

    def _place(self, near: str, start: int, end: int, offset: int) -> Place:
        """`near` is the text around the span, and starts at `offset` in the whole."""
        inside = [token for token in self.tokenize(near) if token.start < end and token.end > start]
        pos = inside[-1].pos if inside else Pos.PUNCTUATION
        return Place(offset + start, offset + end, self.fold(near)[start:end], pos)

    def is_in_term(self, text: str, place: Place) -> bool:
        """Whether a word is bound into a longer term, which would not survive its replacement."""
        return False

    def base_form(self, text: str, start: int, end: int) -> str:
        """The folded dictionary form of a span. For a Japanese verb made with する, it is the noun alone."""
        return self.place(text, start, end).lemma

    def replace(self, text: str, start: int, end: int, lemma: str) -> tuple[Edit, ...] | None:
        """The edits that put a word, inflected, cased and scripted to match, in a span. None if it cannot be."""
        place = self.place(text, start, end)
        forms = place.forms(lemma)
        return self.fill(text, place.start, place.end, self.in_script_of(forms[0], text)) if forms else None

    def in_script_of(self, word: str, text: str) -> str:
        """`word` as the writer of `text` would spell it."""
        return word

    def tag(self, text: str) -> str:
        """The BCP 47 tag of a text in this language."""
        return self.code

    def for_model(self, text: str) -> str:
        """A copy of the same length, in the script of the lexicon."""
        return text

    def lemmas_of(self, word: str) -> tuple[str, ...]:
        """Every word that a folded form could belong to, whatever its sentence: `lower` may be `low`."""
        return (word,)

    def are_opposed(self, word: str, other: str) -> bool:
        """Whether two folded words are opposites or siblings by their very form: happy, unhappy; 上班, 下班."""
        return False

    @property
    def lexicon(self) -> "Lexicon":
        return _LEXICONS[self]

    def word_lists(self) -> list[str]:
        """The lines of any further lists of its own that go into its lexicon."""
        return []

    @abstractmethod
    def compile_words(self, draft: "Draft", contrasts: "Contrasts") -> None:
        """Fill a lexicon from the language's dictionaries."""

    def data(self, file: str) -> list[str]:
        """The lines of a file that ships with the language, less comments and blanks."""
        text = resources.files(type(self).__module__).joinpath(file).read_text(encoding="utf-8")
        return [line for line in text.splitlines() if line and not line.startswith("#")]

    @cached_property
    def plain_words(self) -> dict[str, list[str]]:
        """For a hard word, the easy ones that are known to stand for it in its usual sense."""
        found: dict[str, list[str]] = {}
        for easy, harder in self.harder_words.items():
            for hard in harder:
                found.setdefault(hard, []).append(easy)
        return found

    @cached_property
    def harder_words(self) -> dict[str, list[str]]:
        """For an easy word, the harder ones that it can stand for."""
        rows = (line.partition(": ") for line in self.data("plain.txt"))
        return {easy: harder.split(", ") for easy, _, harder in rows}

    def sample_sentences(self) -> list[str]:
        """Varied prose, for seeing what a model's layers usually carry."""
        return self.data("samples.txt")

    def frequency(self, word: str) -> float:
        """The word's share of running text according to wordfreq, or 0. A phrase is rarer than its words."""
        folded = self.fold(word)
        if folded in self._frequencies:
            return self._frequencies[folded]
        shares = [self._frequencies.get(key, 0.0) for key in self.keys(word)]
        return 1 / sum(1 / share for share in shares) if shares and all(shares) else 0.0

    @cached_property
    def _frequencies(self) -> dict[str, float]:
        import wordfreq

        table: dict[str, float] = wordfreq.get_frequency_dict(self.code)
        return table


def _load_lexicon(language: Language) -> "Lexicon":
    from importlib.metadata import version

    from wordfit.languages import LANGUAGES
    from wordfit.languages.lexicon import Draft, Lexicon
    from wordfit.languages.lexicon.contrasts import Contrasts

    scales = [
        line for listed in dict.fromkeys([LANGUAGES["en"], language]) for line in listed.data("contrasts.txt")
    ]

    def compile_lexicon() -> Draft:
        draft = Draft(language._frequencies)
        draft.word("")
        contrasts = Contrasts(draft, scales)
        language.compile_words(draft, contrasts)
        contrasts.place_listed_words()
        return draft

    versions = map(version, ("wordfreq", *language.dictionaries))
    return Lexicon.load(language.name, [*versions, *scales, *language.word_lists()], compile_lexicon)


_LEXICONS = Loaded(_load_lexicon)

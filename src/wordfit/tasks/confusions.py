"""The words that `check` looks at, and the rivals that each must stand up to."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from wordfit.languages import Language, Place, Pos, Token
from wordfit.methods.base import Gap
from wordfit.methods.misuse import Use
from wordfit.methods.relatives import relatives
from wordfit.tasks.collocations import Collocations, listed_words
from wordfit.tasks.sets import WordSet, built_in_sets

_MOST_TOKENS = 5
# `put` may be past or present, so a rival is tried in more than one form.
_MOST_FORMS = 2
_OPEN = "*"
_CONTENT = (Pos.NOUN, Pos.VERB, Pos.ADJECTIVE, Pos.ADVERB)


class Confusions:
    """One language's built-in sets and a user's own, by folded dictionary form."""

    def __init__(self, language: Language, own: Sequence[WordSet] = ()) -> None:
        self.language = language
        self.rivals: dict[str, dict[str, str]] = {}
        """For each word, its rivals, folded and as they were given."""
        for found in (*own, *built_in_sets(language)):
            self._add(found.words, found.words)
        self._named = frozenset(self.rivals)
        lines = language.data("confusions.txt")
        self._relatives = relatives(language) if _OPEN in lines else None
        for line in (line for line in lines if line != _OPEN):
            written, _, meant = line.partition(">")
            self._add(listed_words(written), listed_words(meant or written))
        self._collocations = Collocations(language)
        self._words = self._collocations.slips.union(self.rivals)
        self._openings = {word[:i] for word in self._words for i in range(1, len(word))}

    def uses(self, sentence: str) -> Iterator[Use]:
        """Each word of the sets that stands as whole tokens, in any inflection. The longest match wins."""
        # A model takes the last word of an unfinished sentence for a wrong one: it expects a mark there.
        text = sentence + ("." if self.language.separator else "。") * sentence[-1:].isalnum()
        tokens = self.language.tokenize(text)
        done = 0
        for i, token in enumerate(tokens):
            # Only capitals prove a name: Chinese tags are too often wrong.
            if token.start < done or (token.pos is Pos.NAME and token.text.istitle()):
                continue
            length, words = self._match(tokens[i : i + _MOST_TOKENS])
            pairings = self._collocations.pairings(words, tokens, range(i, i + length))
            if self._collocations.is_usual(pairings):
                continue
            usual = self._collocations.usual(pairings)
            if usual or any(word in self.rivals for word in words):
                place = self.language.place(text, token.start, tokens[i + length - 1].end)
                if use := self._use(text, place, words, usual):
                    done = place.end
                    yield use
            elif self._relatives and token.pos in _CONTENT and self._relatives.is_basic(token.lemma):
                gap = Gap(text, token.start, token.end, (token.text,), self.language)
                yield Use(gap, (token.lemma,), 1, named=False, usual=frozenset(), is_open=True)

    def _add(self, written: Iterable[str], meant: Sequence[str]) -> None:
        fold = self.language.fold
        rivals = {fold(rival): rival for rival in meant}
        for word in map(fold, written):
            self.rivals.setdefault(word, {}).update(
                {key: rival for key, rival in rivals.items() if key != word}
            )

    def _match(self, tokens: list[Token]) -> tuple[int, list[str]]:
        """The length of the longest run of these tokens that spells words of the sets, and those words."""
        best: tuple[int, list[str]] = (0, [])
        openings = [""]
        for length, token in enumerate(tokens, 1):
            spellings = dict.fromkeys((token.lemma, _base_form(self.language, token.key), token.key))
            runs = [opening + spelling for opening in openings for spelling in spellings]
            if words := [run for run in runs if run in self._words]:
                best = length, words
            openings = [run + self.language.separator for run in runs if run in self._openings]
            if not openings:
                break
        return best

    def _use(self, text: str, place: Place, words: list[str], usual: list[str]) -> Use | None:
        written = text[place.start : place.end]
        folded = self.language.fold(written)
        lemmas = {folded: words[0]}
        for word in words:
            for rival, given in (self.rivals.get(word, {}) | {rival: rival for rival in usual}).items():
                forms = place.forms(given)[:_MOST_FORMS]
                # A word may be confused with one of another class: advice and advise, bored and boring.
                if word == folded and (not forms or word != place.lemma):
                    forms = (*forms, given)
                for form in forms:
                    lemmas.setdefault(form, rival)
        offered = len(lemmas)
        if set(lemmas.values()) == {words[0]}:
            return None
        if folded not in words:
            lemmas |= {lemma: lemma for lemma in lemmas.values() if lemma not in lemmas}
        others = [self.language.in_script_of(form, text) for form in list(lemmas)[1:]]
        gap = Gap(text, place.start, place.end, (written, *others), self.language)
        return Use(
            gap,
            tuple(lemmas.values()),
            offered,
            named=words[0] in self._named,
            usual=frozenset(usual).intersection(lemmas.values()),
            is_open=self._relatives is not None,
        )


@lru_cache(maxsize=1 << 16)
def _base_form(language: Language, key: str) -> str:
    """Out of context. A token's own lemma follows a guess at its class, and leaves `did` as it is."""
    return language.base_form(key, 0, len(key)) if len(key) > 1 else key

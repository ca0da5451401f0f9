"""Alternatives for a word that is used again and again nearby."""

from collections import Counter, deque
from collections.abc import Iterator, Sequence

from wordfit.documents import Document, Prose
from wordfit.languages import Language, Pos
from wordfit.methods.target import Proposals, Target, Wish
from wordfit.tasks.findings import Finding, Ignored, finding, replacement
from wordfit.tasks.suggest import Suggester, edits_for

TIMES, WINDOW = 3, 60
"""A word is a repeat once it has come so many times in so many words."""

_OFFERED = 3
# Nobody minds meeting `have`, 是 or する again.
_COMMONEST = 1.8e-3
_CONTENT = (Pos.NOUN, Pos.VERB, Pos.ADJECTIVE, Pos.ADVERB)


class Repeats:
    """Reads one document's chunks in order, and remembers the end of each for the next."""

    def __init__(
        self, document: Document, language: Language, ignored: Ignored, suggester: Suggester
    ) -> None:
        self._document, self._language, self._ignored = document, language, ignored
        self._method = suggester.method(language, None)
        self._recent: deque[str] = deque()
        self._counts: Counter[str] = Counter()

    def findings(self, chunk: Sequence[Prose]) -> list[Finding]:
        repeats = [(sentence, target) for sentence in chunk for target in self._repeated(sentence)]
        proposed = self._method.propose([target for _, target in repeats], Wish(_OFFERED))
        found = []
        for (sentence, target), proposals in zip(repeats, proposed, strict=True):
            span = sentence.span(target.start, target.end)
            offered = (
                replacement(
                    sentence, edits_for(target, one.form), (target.start, target.end), round(one.score, 3)
                )
                for one in (proposals.best_first if isinstance(proposals, Proposals) else ())
                if not one.weak
            )
            if span and (candidates := list(filter(None, offered))):
                found.append(finding(self._document, self._language, span, candidates, "repeat"))
        return found

    def _repeated(self, sentence: Prose) -> Iterator[Target]:
        language, text = self._language, sentence.text
        for token in language.tokenize(text):
            if token.pos is Pos.PUNCTUATION or not sentence.span(token.start, token.end):
                continue
            if len(self._recent) == WINDOW:
                self._counts -= Counter([self._recent.popleft()])
            self._recent.append(token.lemma)
            self._counts[token.lemma] += 1
            if (
                self._counts[token.lemma] >= TIMES
                and token.pos in _CONTENT
                and language.frequency(token.lemma) < _COMMONEST
                and not self._ignored.covers(text, token.start, token.end, token.lemma)
            ):
                yield Target.at(text, token.start, language.place(text, token.start, token.end).end, language)

"""A document rewritten for a reader's level, wherever that is safe."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from wordfit.documents import Document, Prose, chunks, language_of
from wordfit.documents.quotations import Quotations
from wordfit.errors import InputError
from wordfit.files.text import Source
from wordfit.languages import Edit, Language, apply_edits
from wordfit.methods.target import Proposal, Proposals, SubstituteMethod, Target, Wish
from wordfit.tasks.findings import Ignored, Replacement, replacement
from wordfit.tasks.hard_words import Spot, counted_words, hard_spots
from wordfit.tasks.resources import Resources
from wordfit.tasks.suggest import Request, Suggester, edits_for
from wordfit.tasks.vocabulary import Vocabulary, level_name

_OPTIONS = 5
# A hard word costs as much as a few hundred characters do in `check`.
_CHUNK_CHARS = 1000
_NEIGHBOURS_APART = 1


@dataclass(frozen=True, slots=True)
class HardWord:
    start: int
    end: int
    """In code points of the whole text. A Japanese word's span takes in the ending that changes with it."""
    line: int
    column: int
    word: str
    candidates: tuple[Replacement, ...]
    """The easier words that are not weak, best first."""
    replacement: str | None
    """The first candidate, if it was put in."""
    level: str | None
    lang: str
    quoted: bool = False

    @property
    def edits(self) -> tuple[Edit, ...]:
        """The changes that were made for this word."""
        if self.replacement is None:
            return ()
        return self.candidates[0].edits or (Edit(self.start, self.end, self.replacement),)


@dataclass(frozen=True, slots=True)
class SimplifiedChunk:
    words: tuple[HardWord, ...]
    counted: int
    """Its words, hard or not, but for names, numbers and kept terms."""


@dataclass(frozen=True, slots=True)
class Simplified:
    text: str
    words: tuple[HardWord, ...]
    """Every hard word, replaced or not. Offsets are into the text as it was given."""
    before: float
    after: float
    """The share of words that the reader knows."""
    counted: int
    """How many words those are shares of."""

    @classmethod
    def of(cls, text: str, parts: Iterable[SimplifiedChunk]) -> "Simplified":
        done = list(parts)
        words = tuple(word for part in done for word in part.words)
        counted = sum(part.counted for part in done)
        left = sum(word.replacement is None for word in words)
        edits = (edit for word in words for edit in word.edits)
        before, after = (1 - hard / max(1, counted) for hard in (len(words), left))
        return cls(apply_edits(text, edits), words, before, after, counted)


class Simplifier:
    def __init__(self, resources: Resources, suggester: Suggester) -> None:
        self._resources, self._suggester = resources, suggester

    def simplify(
        self,
        document: Document,
        *,
        level: str | None = None,
        vocabulary: Source | None = None,
        lexicon: Source | None = None,
        keep: Sequence[str] = (),
        lang: str | None = None,
        progress: bool = False,
    ) -> Iterator[SimplifiedChunk]:
        if not level and not vocabulary:
            raise InputError(
                "say who the reader is: give a level, such as HSK4, N4 or B1, or a vocabulary file"
            )
        given = self._resources.language("", lang) if lang else self._resources.fixed_language
        if (language := language_of(document, given)) is None:
            return iter(())
        request = Request(None, _OPTIONS, True, level, vocabulary, lexicon)
        known = self._suggester.vocabulary(request, language)
        assert known
        rewriter = _Rewriter(
            document,
            known,
            Ignored(language, [keep] if isinstance(keep, str) else keep),
            self._suggester.method(language, None),
            self._suggester.wish(request, language),
        )
        return map(rewriter.rewrite, chunks(document, language, size=_CHUNK_CHARS, progress=progress))


class _Rewriter:
    def __init__(
        self, document: Document, known: Vocabulary, kept: Ignored, method: SubstituteMethod, wish: Wish
    ) -> None:
        self._document, self._known, self._kept, self._method, self._wish = (
            document,
            known,
            kept,
            method,
            wish,
        )
        self._language: Language = known.language
        self._quotations = Quotations(document.text)

    def rewrite(self, chunk: Sequence[Prose]) -> SimplifiedChunk:
        tokens = [self._language.tokenize(sentence.text) for sentence in chunk]
        counted = [
            counted_words(sentence, own, self._kept) for sentence, own in zip(chunk, tokens, strict=True)
        ]
        spots = [hard_spots(*parts, self._known) for parts in zip(chunk, tokens, counted, strict=True)]
        proposed = iter(self._propose([spot.target for own in spots for spot in own]))
        words = [
            word
            for sentence, own in zip(chunk, spots, strict=True)
            for word in self._settle(sentence, [(spot, next(proposed)) for spot in own])
        ]
        return SimplifiedChunk(tuple(words), sum(map(len, counted)))

    def _propose(self, targets: Sequence[Target]) -> list[list[Proposal]]:
        return [
            [one for one in found.best_first if not one.weak] if isinstance(found, Proposals) else []
            for found in self._method.propose(targets, self._wish)
        ]

    def _settle(self, sentence: Prose, asked: Sequence[tuple[Spot, list[Proposal]]]) -> Iterator[HardWord]:
        """Decide a sentence's hard words from left to right, each in the light of the edits before it."""
        made: list[Edit] = []
        used: dict[str, str] = {}
        for spot, proposals in asked:
            target = spot.target
            span, own = (target.start, target.end), target.place.lemma
            if made and target.start - made[-1].end <= _NEIGHBOURS_APART and proposals:
                proposals = self._after_edits(target, made)
            offers = [
                (one, edits, offer)
                for one in proposals
                if (edits := edits_for(target, one.form))[0].start >= (made[-1].end if made else 0)
                and (offer := replacement(sentence, edits, span, one.score))
            ]
            start, end = sentence.offsets[target.start], sentence.offsets[target.end - 1] + 1
            is_quoted, chosen = start in self._quotations, None
            if offers and not is_quoted:
                best, edits, offer = offers[0]
                # Two words that the writer kept apart must not become one.
                if self._is_safe(spot, best) and used.setdefault(best.lemma, own) == own:
                    made += edits
                    chosen = offer.word
            line, column = self._document.position(start)
            yield HardWord(
                start=start,
                end=end,
                line=line,
                column=column,
                word=self._document.text[start:end],
                candidates=tuple(offer for _, _, offer in offers),
                replacement=chosen,
                level=level_name(self._language, own),
                lang=self._language.code,
                quoted=is_quoted,
            )

    def _after_edits(self, target: Target, made: Sequence[Edit]) -> list[Proposal]:
        text = apply_edits(target.text, made)
        shift = len(text) - len(target.text)
        return self._propose([Target.at(text, target.start + shift, target.end + shift, self._language)])[0]

    def _is_safe(self, spot: Spot, best: Proposal) -> bool:
        return (
            best.safety >= self._language.least_safety
            and not spot.is_in_term
            and best.lemma not in spot.nearby
        )

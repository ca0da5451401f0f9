"""The library's one entry point."""

import os
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from wordfit.documents import Document
from wordfit.files.tables import Row
from wordfit.files.text import Source
from wordfit.tasks.batch import Failure, only
from wordfit.tasks.check import Checker
from wordfit.tasks.choose import Choice, Chooser
from wordfit.tasks.compare import Comparison, compare
from wordfit.tasks.findings import Finding
from wordfit.tasks.resources import Resources
from wordfit.tasks.search import Matches, search
from wordfit.tasks.sets import WordSet, all_sets, read_sets
from wordfit.tasks.simplify import Simplified, SimplifiedChunk, Simplifier
from wordfit.tasks.suggest import Request, Suggester, Suggestion
from wordfit.tasks.thresholds import Thresholds


class WordFit:
    """Finds the word that fits. Models load on first use. One object may be shared by many threads.

    Args:
        lang: `zh`, `ja` or `en`. By default, each text's language is taken from its script.
        index: a corpus index's folder, or one for each language. By default, the language's index in the user's
            data folder, if there is one; False turns that off.
        model: a BERT, RoBERTa or XLM-R checkpoint, by hub name or folder, in place of the language's default.
        exact: score in fp32, with none of the fast path's short cuts.
        device: `cpu`, or `cuda`, which needs the onnxruntime-gpu package and runs in fp32.
        sets: a file of the user's own near-synonym sets.
        encoding: the encoding of the files that are read. By default it is detected.
    """

    def __init__(
        self,
        lang: str | None = None,
        *,
        index: Source | Sequence[Source] | Literal[False] | None = None,
        model: Source | None = None,
        exact: bool = False,
        device: str = "cpu",
        sets: Source | None = None,
        encoding: str | None = None,
    ) -> None:
        self.encoding = encoding
        self.resources = Resources(
            lang=lang,
            index=index,
            model=os.fspath(model) if model else None,
            exact=exact,
            device=device,
            sets=read_sets(sets, encoding) if sets else (),
        )
        self.chooser = Chooser(self.resources)
        self.suggester = Suggester(self.resources, encoding)
        self.simplifier = Simplifier(self.resources, self.suggester)
        self.checker = Checker(self.resources, self.suggester)

    def choose(
        self,
        text: str,
        candidates: Sequence[str] = (),
        *,
        set: str | None = None,
        start: int | None = None,
        end: int | None = None,
        lang: str | None = None,
        method: str | None = None,
    ) -> Choice:
        """Rank `candidates`, or the words of a named `set`, for the gap (`___`, or `start:end`) in `text`."""
        row = {
            "id": None,
            "text": text,
            "choices": candidates,
            "set": set,
            "start": start,
            "end": end,
            "lang": lang,
        }
        return only(self.choose_many([row], method=method))

    def choose_many(
        self, rows: Iterable[Row | Failure], *, method: str | None = None
    ) -> Iterator[Choice | Failure]:
        """One result for each row, lazily and in order. A row has `text`, and `choices` or `set`."""
        return self.chooser.choose_many(rows, method)

    def suggest(
        self,
        text: str,
        *,
        start: int | None = None,
        end: int | None = None,
        lang: str | None = None,
        method: str | None = None,
        top: int = 10,
        simpler: bool = False,
        level: str | None = None,
        vocabulary: Source | None = None,
        lexicon: Source | None = None,
    ) -> Suggestion:
        """The `top` substitutes for the target (`[word]`, or `start:end`) in `text`.

        `simpler` prefers easier words. `level` and a `vocabulary` file allow only the reader's words. A
        `lexicon` file adds the user's synonyms.
        """
        row = {"id": None, "text": text, "start": start, "end": end, "lang": lang}
        return only(
            self.suggester.suggest_many([row], Request(method, top, simpler, level, vocabulary, lexicon))
        )

    def suggest_many(
        self,
        rows: Iterable[Row | Failure],
        *,
        method: str | None = None,
        top: int = 10,
        simpler: bool = False,
        level: str | None = None,
        vocabulary: Source | None = None,
        lexicon: Source | None = None,
    ) -> Iterator[Suggestion | Failure]:
        """One result for each row, lazily and in order. A row has `text`, and may have `start` and `end`."""
        return self.suggester.suggest_many(rows, Request(method, top, simpler, level, vocabulary, lexicon))

    def simplify(
        self,
        text: str,
        *,
        level: str | None = None,
        vocabulary: Source | None = None,
        lexicon: Source | None = None,
        keep: Sequence[str] = (),
        lang: str | None = None,
        markdown: bool = False,
    ) -> Simplified:
        """A document with its hard words replaced, where a safe easier one exists.

        A word is hard if it is above `level`, or not in the `vocabulary` file. The words and phrases of `keep` stay.
        """
        chunks = self.simplify_chunks(
            text, level=level, vocabulary=vocabulary, lexicon=lexicon, keep=keep, lang=lang, markdown=markdown
        )
        return Simplified.of(text, chunks)

    def simplify_chunks(
        self,
        text: str,
        *,
        level: str | None = None,
        vocabulary: Source | None = None,
        lexicon: Source | None = None,
        keep: Sequence[str] = (),
        lang: str | None = None,
        markdown: bool = False,
    ) -> Iterator[SimplifiedChunk]:
        """The same, lazily: the hard words of every thousand characters or so. `Simplified.of` joins them."""
        return self.simplifier.simplify(
            Document(text, markdown),
            level=level,
            vocabulary=vocabulary,
            lexicon=lexicon,
            keep=keep,
            lang=lang,
        )

    def check(
        self,
        text: str,
        *,
        lang: str | None = None,
        markdown: bool = False,
        repeats: bool = False,
        ignore: Sequence[str] = (),
        thresholds: Thresholds | None = None,
    ) -> list[Finding]:
        """The wrongly chosen words of a document, in order; or with `repeats`, those that come too often.

        Nothing is reported within the words and phrases of `ignore`. `thresholds` come from `calibrate`.
        """
        chunks = self.check_chunks(
            text, lang=lang, markdown=markdown, repeats=repeats, ignore=ignore, thresholds=thresholds
        )
        return [finding for chunk in chunks for finding in chunk]

    def check_chunks(
        self,
        text: str,
        *,
        lang: str | None = None,
        markdown: bool = False,
        repeats: bool = False,
        ignore: Sequence[str] = (),
        thresholds: Thresholds | None = None,
    ) -> Iterator[list[Finding]]:
        """The same, lazily: a list, which may be empty, for every few thousand characters."""
        return self.checker.check(
            Document(text, markdown), lang=lang, repeats=repeats, ignore=ignore, thresholds=thresholds
        )

    def calibrate(
        self, texts: Iterable[str], *, lang: str | None = None, markdown: bool = False
    ) -> Thresholds:
        """Thresholds under which `check` passes these texts, which are known to be right."""
        given = [texts] if isinstance(texts, str) else texts
        return self.checker.calibrate((Document(text, markdown) for text in given), lang)

    def compare(self, words: Sequence[str], *, lang: str | None = None, top: int = 5) -> Comparison:
        """How the use of two to five words differs in the index, with `top` collocates to a group."""
        return compare(self.resources, words, lang=lang, top=top)

    def search(self, query: str, *, lang: str | None = None, top: int = 10) -> Matches:
        """The index's `top` phrases for a query: `_` is a word, `a|b` is either, and `~word` is its like."""
        return search(self.resources, query, lang=lang, top=top)

    def setup(self, lang: str) -> None:
        """Fetch, prepare and load a language's model and dictionaries now, and not on first use."""
        self.suggester.method(self.resources.language("", lang), None)

    def sets(self) -> list[WordSet]:
        """The user's near-synonym sets, then the built-in ones."""
        return all_sets(self.resources.sets)

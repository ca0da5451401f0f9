"""The library's one entry point."""

import os
from collections.abc import Iterable, Iterator, Sequence

from wordfit.files.tables import Row
from wordfit.files.text import Source
from wordfit.tasks.batch import Failure, only
from wordfit.tasks.choose import Choice, Chooser
from wordfit.tasks.resources import Resources
from wordfit.tasks.sets import WordSet, all_sets, read_sets


class WordFit:
    """Finds the word that fits. Models load on first use. One object may be shared by many threads.

    Args:
        lang: `zh`, `ja` or `en`. By default, each text's language is taken from its script.
        model: a BERT, RoBERTa or XLM-R checkpoint, by hub name or folder, in place of the language's default.
        exact: score in fp32, with none of the fast path's short cuts.
        sets: a file of the user's own near-synonym sets.
        encoding: the encoding of the files that are read. By default it is detected.
    """

    def __init__(
        self,
        lang: str | None = None,
        *,
        model: Source | None = None,
        exact: bool = False,
        sets: Source | None = None,
        encoding: str | None = None,
    ) -> None:
        self.encoding = encoding
        self.resources = Resources(
            lang=lang,
            model=os.fspath(model) if model else None,
            exact=exact,
            sets=read_sets(sets, encoding) if sets else (),
        )
        self.chooser = Chooser(self.resources)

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

    def sets(self) -> list[WordSet]:
        """The user's near-synonym sets, then the built-in ones."""
        return all_sets(self.resources.sets)

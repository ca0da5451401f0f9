"""The lexicon's words as the model's pieces."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordfit.encoder.model import Encoder
from wordfit.files.cache import cached
from wordfit.languages import Language

LONGEST = 3
"""The model is asked about gaps of up to this many pieces. A longer word is judged by its ends."""

_RAREST_ZIPF = 2.3

Pieces = tuple[int, ...]
Cells = NDArray[np.integer[Any]]
"""For each word, where its pieces are in a place's flattened predictions: one for a gap of one piece, then two
for a gap of two, and so on. A short word is padded with -1."""


class Speller:
    """Spells words, and holds the table of those that the model may propose."""

    def __init__(self, encoder: Encoder, language: Language) -> None:
        self._encoder, self._language = encoder, language
        self.spell = lru_cache(maxsize=1 << 16)(self._spell)
        name = f"spellings/{encoder.folder.name}-{language.lexicon.folder.name}"
        table = np.load(cached(name, self._write_table) / "table.npy")
        self.table_words: Cells = table[0]
        self.table_cells: Cells = table[1:]

    def cells(self, spellings: Sequence[Pieces]) -> Cells:
        size, rows = self._encoder.vocabulary_size, []
        for pieces in spellings:
            ends = pieces if len(pieces) <= LONGEST else pieces[: LONGEST - 1] + pieces[-1:]
            first = len(ends) * (len(ends) - 1) // 2
            rows.append(
                [(first + i) * size + piece for i, piece in enumerate(ends)] + [-1] * (LONGEST - len(ends))
            )
        return np.array(rows, np.intp).reshape(-1, LONGEST).T

    def _spell(self, word: str) -> Pieces:
        """As in the middle of a sentence. Empty if the model cannot spell it."""
        pieces = self._encoder.pieces
        found = pieces.continuation(self._language.separator + word)
        return () if pieces.unknown in found else tuple(found)

    def _write_table(self, folder: Path) -> None:
        lexicon = self._language.lexicon
        usual = np.flatnonzero(lexicon.offered & (lexicon.zipf >= _RAREST_ZIPF)).tolist()
        forms = [*((lexicon.words[number], number) for number in usual), *lexicon.inflected_forms()]
        spelt = [(self._spell(form), number) for form, number in forms if lexicon.offered[number]]
        spellings, numbers = zip(*(pair for pair in spelt if 0 < len(pair[0]) <= LONGEST), strict=True)
        np.save(folder / "table.npy", np.vstack([numbers, self.cells(spellings)]))

"""Case frames: how often each noun stands in each case to each predicate. All are dictionary forms."""

from typing import NamedTuple

from wordfit.corpus.tables import Rows, Table
from wordfit.corpus.vocabulary import Vocabulary


class Frame(NamedTuple):
    noun: str
    predicate: str
    case: str
    """A Japanese case particle; for Chinese and English, the noun's side of the verb: `before` or `after`."""
    frequency: int


class Frames:
    def __init__(self, lemmas: Vocabulary, by_noun: Table, by_predicate: Table) -> None:
        self.lemmas = lemmas
        """Numbers the nouns, the predicates and the cases. They are not the numbers of `Index.vocabulary`."""
        self.by_noun = by_noun
        """Rows of noun, predicate and case. `rows([], 3)` is all of them; `rows([], 2)` sums over the cases."""
        self.by_predicate = by_predicate
        """Rows of predicate, noun and case."""

    def of_noun(self, noun: str) -> list[Frame]:
        """A noun's frames, commonest first."""
        return self._spelt(self.by_noun.rows(self.lemmas.numbers([noun]), 3))

    def of_predicate(self, predicate: str) -> list[Frame]:
        """A predicate's frames, commonest first."""
        numbers, counts = self.by_predicate.rows(self.lemmas.numbers([predicate]), 3)
        return self._spelt(Rows(numbers[:, [1, 0, 2]], counts))

    def _spelt(self, rows: Rows) -> list[Frame]:
        frames = map(Frame, *map(self.lemmas.words, rows.numbers.T), rows.counts.tolist())
        return sorted(frames, key=lambda frame: -frame.frequency)

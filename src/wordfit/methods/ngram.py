"""Yu, Chien and Chen's 5-gram model (equations 4 and 5), which is smoothed by missing counts.

    P(w|h) = (C(hw) + (1 + α)·M(h)·P(w|h′)) / (C(h) + α·M(h)),    M(h) = C(h) − Σ_w C(hw)

`docs/methods-choose.md` gives the choices that the paper leaves open.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from wordfit.corpus.columns import Ints
from wordfit.corpus.contexts import REACH, Context, contexts
from wordfit.corpus.index import UNSEEN, Index
from wordfit.corpus.manifest import CUTOFF, ORDER
from wordfit.errors import InputError
from wordfit.methods.base import Gap, per_gap

Floats = NDArray[np.float64]

ALPHAS = (4.0, 16.0, 64.0, 16.0)
"""α for 2- to 5-grams, as fitted by `scripts/fit_choose.py`."""


@dataclass(frozen=True, slots=True)
class Setting:
    interpolated: bool = True
    """Otherwise a shorter history is read only where the longer n-gram is unseen."""
    reach: int = REACH
    """Words on each side of the gap."""
    cutoff: int = CUTOFF
    alphas: tuple[float, ...] = ALPHAS


ISLAM_INKPEN = Setting()
PAPER = Setting(interpolated=False, reach=2, alphas=(1.0, 1.0, 1.0, 1.0))


class Terms(NamedTuple):
    """The counts for each word whose probability is wanted: a row for it, and a column for each order."""

    ngrams: Ints
    """C(hw), from the word alone up."""
    histories: Ints
    """C(h), from a history of one word up."""
    missing: Ints
    owners: Ints
    """The number of the candidate, among those of all the gaps, that each row belongs to."""


class Ngram:
    def __init__(self, index: Index, setting: Setting = ISLAM_INKPEN, name: str = "ngram") -> None:
        if setting.cutoff < index.ngrams.floor:
            raise InputError(f"a cut-off under {index.ngrams.floor} leaves a text index unsmoothed; raise it")
        self._index, self._setting, self.name = index, setting, name

    @property
    def signature(self) -> str:
        setting = self._setting
        return (
            f"index:{self._index.path}|smoothing:{'interpolated' if setting.interpolated else 'back-off'}"
            f"|reach:{setting.reach}|cutoff:{setting.cutoff}|alphas:{','.join(map(str, setting.alphas))}"
        )

    def score(self, gaps: Sequence[Gap]) -> list[list[float]]:
        """Each candidate's product, as a share of the sum of its gap's products."""
        if not gaps:
            return []
        terms = self.terms(contexts(self._index, gaps))
        sizes = np.array([len(gap.candidates) for gap in gaps])
        starts = np.cumsum(sizes) - sizes
        sums = np.bincount(terms.owners, np.log(self.probabilities(terms)), sizes.sum())
        return per_gap(gaps, (sums - np.repeat(np.logaddexp.reduceat(sums, starts), sizes)).tolist())

    def terms(self, found: Sequence[Context]) -> Terms:
        """The counts for the words of each candidate, and for those after it whose history holds it."""
        lines, ends = self._lines(found)
        # A row for each place in each line, ordered so that the candidates of a gap can share their steps.
        rows = sliding_window_view(lines, ORDER, axis=1).transpose(1, 0, 2).reshape(-1, ORDER)
        walk = self._index.ngrams.walk(rows, self._setting.cutoff)
        owners, places = np.nonzero(np.arange(ends.max()) < ends[:, None])
        orders = np.arange(ORDER)
        cells = ((places[:, None] + REACH - orders) * len(lines) + owners[:, None]) * ORDER + orders
        ngrams, histories = walk.counts.take(cells), walk.counts.take(cells[:, 1:] - 1)
        ngrams[:, 1:] *= ngrams[:, 1:] >= self._setting.cutoff
        histories[:, self._index.ngrams.depth - 1 :] = 0
        return Terms(ngrams, histories, walk.missing.take(cells[:, 1:] - 1), owners)

    def _lines(self, found: Sequence[Context]) -> tuple[Ints, Ints]:
        """Each candidate between its neighbours, from column `REACH` on, and its number of words to score."""
        as_rows, reach = self._index.vocabulary.rows, self._setting.reach
        lefts, _ = as_rows([context.left[: -reach - 1 : -1] for context in found], REACH)
        rights, right_sizes = as_rows([context.right[:reach] for context in found], REACH)
        middles, sizes = as_rows([keys for context in found for keys in context.middles])
        gaps = np.repeat(np.arange(len(found)), [len(context.middles) for context in found])
        lines = np.hstack([lefts[gaps, ::-1], middles, np.full((len(gaps), 2 * REACH), UNSEEN)])
        np.put_along_axis(lines, REACH + sizes[:, None] + np.arange(REACH), rights[gaps], axis=1)
        return lines, sizes + right_sizes[gaps]

    def probabilities(self, terms: Terms) -> Floats:
        """P(w|h) for each row. A word alone has add-one smoothing, with one class for all unseen words."""
        table = self._index.ngrams
        found: Floats = (terms.ngrams[:, 0] + 1) / (table.total + table.sizes[0] + 1)
        for order, alpha in enumerate(self._setting.alphas):
            count, history = terms.ngrams[:, order + 1], terms.histories[:, order]
            # Where every continuation is known the formula gives other words nothing, so one is held back.
            missing = np.maximum(terms.missing[:, order], 1)
            history = np.where(history, history + missing - terms.missing[:, order], 0)
            lower = (1 + alpha) * missing * found * (self._setting.interpolated | (count == 0))
            found = np.where(history, (count + lower) / np.maximum(history + alpha * missing, 1e-9), found)
        return found

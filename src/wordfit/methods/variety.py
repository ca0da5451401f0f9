"""Noun paraphrasing based on a variety of contexts (Kajiwara and Yamamoto 2014).

Candidates are the nouns that the corpus has both after the text before the target and before the text after it
(section 3.1). They are ranked by kinds of shared context, never by frequency (equation 1).
"""

from functools import lru_cache
from itertools import islice

import numpy as np

from wordfit.corpus.columns import Ints
from wordfit.corpus.contexts import sentence_sides
from wordfit.corpus.index import END, START, UNSEEN, Index
from wordfit.corpus.kinds import among, part_codes
from wordfit.languages import Pos
from wordfit.methods.distributional import Distributional, Scored
from wordfit.methods.target import Target, Wish

Words = tuple[str, ...]

_NOT_ASKED = -2


class Variety(Distributional):
    """Contexts are shortened until they give `enough` candidates. With 0, they stay whole, as in the paper."""

    def __init__(self, name: str, index: Index, *, enough: int, by_case: bool = False) -> None:
        super().__init__(name, index, by_case)
        self._enough = enough
        self._lemma_of = np.full(len(index.vocabulary), _NOT_ASKED, np.int32)
        self._nouns_beside = lru_cache(1024)(self._find_nouns_beside)

    @property
    def signature(self) -> str:
        return f"{super().signature}|{f'enough:{self._enough}' if self._enough else 'strict'}"

    def _score(self, target: Target, noun: int, wish: Wish) -> Scored:
        left, right = self._whole_contexts(target)
        while True:
            after, before = self._nouns_beside(left, 1), self._nouns_beside(right, -1)
            scored = self._similarities(noun, np.intersect1d(after, before, assume_unique=True))
            wanted = islice(self._wanted(scored, noun, wish), self._enough)
            if len(left) == len(right) == 1 or sum(1 for _ in wanted) == self._enough:
                break
            # The side that lets fewer nouns through is the one to loosen.
            if len(right) == 1 or (len(left) > 1 and len(after) <= len(before)):
                left = left[1:]
            else:
                right = right[:-1]
        if len(synonyms := self._users_synonyms(target, wish)):
            scored = self._similarities(noun, np.union1d(scored.nouns, synonyms))
        join = target.language.separator.join
        return scored._replace(contexts=(join([*left, "_"]), join(["_", *right])))

    def _whole_contexts(self, target: Target) -> tuple[Words, Words]:
        left, right = sentence_sides(self._index, target.text, target.start, target.end)
        if not self._enough:
            # The paper's sentences are 7-grams, which may stand anywhere in a real one.
            left, right = left[1:] or [START], right[:-1] or [END]
        if self._enough or not self._index.has_text:
            reach = max(self._index.depth - 1, 1)
            left, right = left[-reach:], right[:reach]
        return tuple(left), tuple(right)

    def _similarities(self, noun: int, candidates: Ints) -> Scored:
        """Equation 1: com(target, candidate) * log(N / var(candidate))."""
        matrix = self._matrix
        common = matrix.sums(candidates, matrix.vector(noun)[matrix.contexts[matrix.entries(candidates)]])
        return Scored(candidates, common * np.log(matrix.width / matrix.variety[candidates]))

    def _find_nouns_beside(self, context: Words, side: int) -> Ints:
        """The lemmas of the nouns seen just after (1) or before (-1) a context."""
        words = self._words_beside(context, side)
        if len(new := words[self._lemma_of[words] == _NOT_ASKED]):
            index = self._index
            lemmas = index.frames.lemmas.numbers(index.lemmas(index.vocabulary.words(new)))
            nouns = (lemmas > 0) & (self._matrix.variety[lemmas] > 0)
            nouns[nouns] = among(part_codes(index, new[nouns]), Pos.NOUN)
            self._lemma_of[new] = np.where(nouns, lemmas, UNSEEN)
        lemmas = np.unique(self._lemma_of[words]).astype(np.int64)
        return lemmas[lemmas > 0]

    def _words_beside(self, context: Words, side: int) -> Ints:
        index = self._index
        if len(context) < index.depth or not index.has_text:
            return index.neighbours(context, side).numbers
        # The index finds only the end of the context that touches the word; the rest is compared here.
        extra = len(context) - index.depth
        if side > 0:
            rows = index.windows(context[extra:], extra, 1, index.tokens).numbers
            seen, words = rows[:, :-1], rows[:, -1]
        else:
            rows = index.windows(context[: index.depth], 1, extra, index.tokens).numbers
            seen, words = rows[:, 1:], rows[:, 0]
        return np.unique(words[(seen == index.vocabulary.numbers(context)).all(axis=1) & (words > 0)])

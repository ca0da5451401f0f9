"""Chinese in bulk. jieba tags a word the same in any sentence, so each distinct word is tagged once."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import rjieba

from wordfit.languages.bulk import EDGE, PART_CODE, Analysis, BulkAnalyser, Roles, Text, as_lines, spaced
from wordfit.languages.zh import frames
from wordfit.languages.zh.tokens import part_of_speech


@lru_cache(maxsize=1 << 19)
def _describe(key: str) -> int:
    """The word's part of speech and role, a byte each."""
    if not key:
        return EDGE
    # Alone, a rare word may be cut further. Its last part is then its head.
    tag = rjieba.tag(key)[-1][1]
    return PART_CODE[part_of_speech(key, tag)] << 8 | frames.role(key, tag)


class Analyser(BulkAnalyser):
    packages = ("rjieba", "opencc")
    reach = 14
    ten_minutes = "3G"

    def keys(self, texts: Sequence[str]) -> list[list[str]]:
        return [" ".join(rjieba.cut(text)).split() for text in self.fold_all(texts)]

    def read(self, sentences: Sequence[str]) -> Analysis:
        lines = as_lines(" ".join(rjieba.cut(text)) for text in self.fold_all(sentences))
        return _analyse(spaced(lines))

    def read_words(self, text: Text) -> Analysis:
        return _analyse(Text(text.tokens, self.fold_all(text.forms)))


def _analyse(text: Text) -> Analysis:
    tokens, keys = text
    described = np.fromiter(map(_describe, keys), np.uint16, len(keys))[tokens]
    parts, roles = (described >> 8).astype(np.uint8), described.astype(np.uint8)
    return Analysis(tokens, keys, parts, frames.links(Roles(roles)), keys.__getitem__, keys.__getitem__)

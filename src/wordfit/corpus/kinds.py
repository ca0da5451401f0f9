"""What kind of word each word number is."""

import numpy as np

from wordfit.corpus.columns import Ints
from wordfit.corpus.index import BOUNDARY, UNKNOWN, Index
from wordfit.languages import Pos
from wordfit.languages.bulk import PART_CODE, Mask

MARK = PART_CODE[Pos.PUNCTUATION]


def part_codes(index: Index, numbers: Ints) -> Ints:
    """Each word's commonest part of speech, as in `PART_CODE`. What is no word counts as a mark."""
    codes, known = np.full(numbers.shape, MARK), numbers > BOUNDARY
    if index.has_text:
        codes[known] = index.vocabulary.file.take("parts", numbers[known])
    elif known.any():
        distinct, places = np.unique(numbers[known], return_inverse=True)
        words = index.vocabulary.words(distinct)
        parts = zip(words, index.parts_of_speech(words), strict=True)
        codes[known] = np.array([MARK if word == UNKNOWN else PART_CODE[pos] for word, pos in parts])[places]
    return codes


def among(codes: Ints, *parts: Pos) -> Mask:
    wanted = np.zeros(256, np.bool_)
    wanted[[PART_CODE[pos] for pos in parts]] = True
    return wanted[codes]


def are_words(index: Index, numbers: Ints) -> Mask:
    """Which are neither marks nor sentence ends."""
    if index.has_text:
        return np.not_equal(part_codes(index, numbers), MARK)
    words = index.vocabulary.words(numbers.clip(BOUNDARY))
    return np.array([word[:1].isalnum() for word in words], np.bool_).reshape(numbers.shape)


def frequencies(index: Index, numbers: Ints) -> Ints:
    return index.ngrams.walk(numbers.clip(BOUNDARY).reshape(-1, 1)).counts.reshape(numbers.shape)

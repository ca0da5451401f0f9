"""Tiny corpora, and the slow, plain way to count them."""

import gzip
import random
from collections import Counter

from hypothesis import strategies as st

from wordfit.indexes import END, START, BuildOptions, Index, build_index, import_ngrams

WORDS = ["b", "c", "d", "f", "gg", "h"]
corpora = st.lists(st.lists(st.sampled_from(WORDS), min_size=1, max_size=9), min_size=1, max_size=40)
# The least memory allowed, which gives a shard for each hundred bytes.
MANY_SHARDS = BuildOptions(memory="4k", workers=1)


def random_sentences(count, seed=0, words=WORDS):
    chance = random.Random(seed)
    weights = [1 / rank for rank in range(1, len(words) + 1)]
    return [chance.choices(words, weights, k=chance.randint(1, 9)) for _ in range(count)]


def brute_counts(sentences, longest=7):
    padded = [(START, *words, END) for words in sentences]
    return Counter(
        s[at : at + n] for s in padded for n in range(1, longest + 1) for at in range(len(s) - n + 1)
    )


def write_text(path, sentences):
    path.write_text("".join(" ".join(words) + "\n" for words in sentences), encoding="utf-8")
    return path


def text_index(folder, sentences, lang="en", **options):
    text = write_text(folder / "text.txt", sentences)
    return Index(build_index(text, folder / "text", lang=lang, tokenized=True, **options).path)


def write_web1t(folder, counts):
    for n in {len(ngram) for ngram in counts}:
        (folder / f"{n}gms").mkdir(parents=True, exist_ok=True)
        lines = [
            f"{' '.join(ngram)}\t{count}\n" for ngram, count in sorted(counts.items()) if len(ngram) == n
        ]
        (folder / f"{n}gms" / f"{n}gm-0000.gz").write_bytes(gzip.compress("".join(lines).encode()))
    return folder


def table_index(folder, counts, lang="en", **options):
    return Index(
        import_ngrams(write_web1t(folder / "web", counts), folder / "tables", lang=lang, **options).path
    )

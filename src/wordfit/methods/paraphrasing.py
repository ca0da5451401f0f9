"""The methods of `suggest` from Kajiwara and Yamamoto's paper, by name."""

from typing import TYPE_CHECKING

from wordfit.methods.target import SubstituteMethod

if TYPE_CHECKING:
    from wordfit.corpus.index import Index

COMPARED = ("variety", "cosine-count", "cosine-pmi")
"""The three that the paper compares."""
NAMES = (*COMPARED, "variety-case", "variety-strict")

# Tuned on the SNOW nouns, by benchmarks/paraphrase_accuracy.py.
ENOUGH = 300
LEAST_SHARE = 2e-4


def make(name: str, index: "Index") -> SubstituteMethod:
    from wordfit.methods.cosine import Cosine
    from wordfit.methods.variety import Variety

    if name.startswith("cosine"):
        return Cosine(name, index, pmi=name == "cosine-pmi", least_share=LEAST_SHARE)
    return Variety(
        name, index, enough=0 if name == "variety-strict" else ENOUGH, by_case=name == "variety-case"
    )

"""The paper's methods of `suggest`, by name."""

from typing import TYPE_CHECKING

from wordfit.methods.target import SubstituteMethod

if TYPE_CHECKING:
    from wordfit.corpus.index import Index

NAMES = ("variety", "cosine-count", "cosine-pmi")


def make(name: str, index: "Index") -> SubstituteMethod:
    raise NotImplementedError

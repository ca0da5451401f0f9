"""Tables that are worked out from an index on first use, and dropped with it."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar
from weakref import WeakKeyDictionary

from wordfit.corpus.index import Index

T = TypeVar("T")


def per_index(derive: Callable[[Index], T]) -> Callable[[Index], T]:
    """What `derive` returns must not refer to the index, or neither is ever dropped."""
    known: WeakKeyDictionary[Index, T] = WeakKeyDictionary()

    @wraps(derive)
    def cached(index: Index) -> T:
        if index not in known:
            known[index] = derive(index)
        return known[index]

    return cached

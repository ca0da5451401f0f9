"""A language's words: frequency, level, reading, gloss, and the links among them.

The dictionaries are compiled once into arrays in the cache. Importing this package loads NumPy.
"""

from wordfit.languages.lexicon.draft import Draft, Link, Trait
from wordfit.languages.lexicon.table import Lexicon, Links

__all__ = ["Draft", "Lexicon", "Link", "Links", "Trait"]

"""Counts, neighbours, case frames and examples, from a user's text or from n-gram tables.

`corpus.index.Index` reads an index and `corpus.build` writes one. Importing either loads Numba.
"""

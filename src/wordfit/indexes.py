"""Build, grow, check and read corpus indexes from Python. Importing this loads Numba."""

from wordfit.corpus.frames import Frame
from wordfit.corpus.index import END, START, Example, Index
from wordfit.tasks.index import BuildOptions, add_to_index, build_index, import_ngrams
from wordfit.tasks.index_info import IndexInfo, index_info, verify_index

__all__ = [
    "END",
    "START",
    "BuildOptions",
    "Example",
    "Frame",
    "Index",
    "IndexInfo",
    "add_to_index",
    "build_index",
    "import_ngrams",
    "index_info",
    "verify_index",
]

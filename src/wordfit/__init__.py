"""Find the word that fits a sentence, in Chinese, Japanese and English."""

from wordfit._version import __version__
from wordfit.errors import InputError, ResourceError, WordFitError
from wordfit.languages import Edit
from wordfit.tasks.api import WordFit
from wordfit.tasks.batch import Failure
from wordfit.tasks.choose import Candidate, Choice
from wordfit.tasks.compare import Comparison
from wordfit.tasks.findings import Finding, Replacement
from wordfit.tasks.search import Matches
from wordfit.tasks.sets import WordSet
from wordfit.tasks.simplify import HardWord, Simplified, SimplifiedChunk
from wordfit.tasks.suggest import Substitute, Suggestion

__all__ = [
    "Candidate",
    "Choice",
    "Comparison",
    "Edit",
    "Failure",
    "Finding",
    "HardWord",
    "InputError",
    "Matches",
    "Replacement",
    "ResourceError",
    "Simplified",
    "SimplifiedChunk",
    "Substitute",
    "Suggestion",
    "WordFit",
    "WordFitError",
    "WordSet",
    "__version__",
]

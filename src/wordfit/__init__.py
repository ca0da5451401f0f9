"""Find the word that fits a sentence, in Chinese, Japanese and English."""

from wordfit._version import __version__
from wordfit.errors import InputError, ResourceError, WordFitError
from wordfit.languages import Edit
from wordfit.tasks.api import WordFit
from wordfit.tasks.batch import Failure
from wordfit.tasks.choose import Candidate, Choice
from wordfit.tasks.findings import Finding, Replacement
from wordfit.tasks.sets import WordSet
from wordfit.tasks.suggest import Substitute, Suggestion

__all__ = [
    "Candidate",
    "Choice",
    "Edit",
    "Failure",
    "Finding",
    "InputError",
    "Replacement",
    "ResourceError",
    "Substitute",
    "Suggestion",
    "WordFit",
    "WordFitError",
    "WordSet",
    "__version__",
]

"""Find the word that fits a sentence, in Chinese, Japanese and English."""

from wordfit._version import __version__
from wordfit.errors import InputError, ResourceError, WordFitError
from wordfit.languages import Edit
from wordfit.tasks.api import WordFit
from wordfit.tasks.batch import Failure
from wordfit.tasks.choose import Candidate, Choice
from wordfit.tasks.sets import WordSet

__all__ = [
    "Candidate",
    "Choice",
    "Edit",
    "Failure",
    "InputError",
    "ResourceError",
    "WordFit",
    "WordFitError",
    "WordSet",
    "__version__",
]

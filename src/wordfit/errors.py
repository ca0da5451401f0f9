"""Every failure that a user can cause or mend. A message is one line: the cause, then the fix."""


class WordFitError(Exception):
    """The root of wordfit's exceptions."""


class InputError(WordFitError, ValueError):
    """A text, an option or a file's content cannot be used."""


class ResourceError(WordFitError):
    """A model, an index or the cache is missing, damaged or of the wrong kind."""

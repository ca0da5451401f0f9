"""A user's own bars for words, from their clean text: by language and word, what is added to the built-in bar."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

from wordfit.errors import InputError
from wordfit.files.atomic import write_atomically
from wordfit.files.text import Source, read_lines

Thresholds = Mapping[str, Mapping[str, float]]

FILE_NAME = "wordfit-thresholds.json"

_ROOM = 1.0
# Even clean text has slips, and one of them must not silence a common word.
_USES_A_SLIP = 500


def calibrated(excesses: Mapping[tuple[str, str], Sequence[float]]) -> Thresholds:
    """From how far each right use of each (language, word) was above its bar."""
    found: dict[str, dict[str, float]] = {}
    for (code, word), own in excesses.items():
        highest = sorted(own, reverse=True)[len(own) // _USES_A_SLIP]
        words = found.setdefault(code, {})
        if highest > 0:
            words[word] = round(highest + _ROOM, 2)
    return found


def read_thresholds(source: Source) -> Thresholds:
    text = "".join(read_lines(source))
    try:
        return {
            code: {word: float(bar) for word, bar in own.items()} for code, own in json.loads(text).items()
        }
    except (ValueError, TypeError, AttributeError, RecursionError):
        raise InputError(
            f"{source} is not a thresholds file; name another, which --calibrate will write"
        ) from None


def save_thresholds(path: Path, thresholds: Thresholds) -> None:
    """Replace these languages' bars in the file, and keep the others'."""
    merged = {**(read_thresholds(path) if path.exists() else {}), **thresholds}
    write_atomically(path, (json.dumps(merged, ensure_ascii=False, indent=1, sort_keys=True) + "\n").encode())

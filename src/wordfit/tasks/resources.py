"""What the verbs share: the language setting, the user's sets, and models that load on first use."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from wordfit.languages import Language, detect_language, get_language
from wordfit.lazy import Loaded
from wordfit.tasks.sets import WordSet

if TYPE_CHECKING:
    from wordfit.encoder.model import Encoder

_DETECTED_CHARS = 20_000


class Resources:
    def __init__(self, *, lang: str | None, model: str | None, exact: bool, sets: Sequence[WordSet]) -> None:
        self.fixed_language = get_language(lang) if lang else None
        self.model, self.exact, self.sets = model, exact, tuple(sets)
        self.encoders: Loaded[Language, Encoder] = Loaded(self._load_encoder)

    def language(self, text: str, lang: str | None = None) -> Language:
        """The language that was asked for with this text, or else for all texts, or else that of its script."""
        return get_language(lang) if lang else self.fixed_language or detect_language(text[:_DETECTED_CHARS])

    def _load_encoder(self, language: Language) -> "Encoder":
        from wordfit.encoder.model import Encoder

        return Encoder.load(self.model or language.default_model, language, exact=self.exact)

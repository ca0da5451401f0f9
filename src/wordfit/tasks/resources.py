"""What the verbs share: the language setting, the user's sets, and models and indexes that load on first use."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import platformdirs

from wordfit.corpus.manifest import MANIFEST, read_manifest
from wordfit.errors import InputError, ResourceError
from wordfit.files.text import Source
from wordfit.languages import LANGUAGES, Language, detect_language, get_language
from wordfit.lazy import Loaded
from wordfit.tasks.sets import WordSet

if TYPE_CHECKING:
    from wordfit.corpus.index import Index
    from wordfit.encoder.model import Encoder

IndexSetting = Source | Sequence[Source] | Literal[False] | None

_DETECTED_CHARS = 20_000


def index_home() -> Path:
    """The folder, in the user's data folder, that holds each language's default index."""
    return Path(os.environ.get("WORDFIT_DATA") or platformdirs.user_data_path("wordfit")) / "indexes"


def installed_indexes() -> list[Path]:
    return [index_home() / code for code in LANGUAGES if (index_home() / code / MANIFEST).exists()]


def wrong_language(given: Sequence[tuple[Path, Language]], language: Language) -> ResourceError:
    held = " and ".join(f"the index {path} is {other.name}" for path, other in given)
    return ResourceError(
        f"{held}, but the text is {language.name}; give an index of that language, or --lang"
    )


class Resources:
    def __init__(
        self,
        *,
        lang: str | None,
        index: IndexSetting,
        model: str | None,
        exact: bool,
        device: str = "cpu",
        sets: Sequence[WordSet],
    ) -> None:
        self.fixed_language = get_language(lang) if lang else None
        self.model, self.exact, self.device, self.sets = model, exact, device, tuple(sets)
        self.encoders: Loaded[Language, Encoder] = Loaded(self._load_encoder)
        self.index_home = index_home() if index is None else None
        self.needs_named_index = True
        """Whether, if indexes were named, text in a language that none of them has is refused."""
        self._given: dict[Language, Path] = {}
        for path in map(Path, [index] if isinstance(index, str | os.PathLike) else index or ()):
            language = get_language(read_manifest(path).language)
            if self._given.setdefault(language, path) != path:
                raise InputError(
                    f"{self._given[language]} and {path} are both {language.name}; give one --index"
                )
        self._indexes: Loaded[Path, Index] = Loaded(_open_index)

    def index_path(self, language: Language) -> Path | None:
        """Where the language's index is, if it has one. This neither opens it nor refuses anything."""
        if self.index_home and (self.index_home / language.code / MANIFEST).exists():
            return self.index_home / language.code
        return self._given.get(language)

    def index(self, language: Language) -> "Index | None":
        """The language's index. If indexes were named, one of them must be of this language."""
        path = self.index_path(language)
        if path is None and self._given and self.needs_named_index:
            raise wrong_language([(path, other) for other, path in self._given.items()], language)
        index = self._indexes[path] if path else None
        if index and index.language is not language:
            raise wrong_language([(index.path, index.language)], language)
        return index

    def required_index(self, language: Language, what: str) -> "Index":
        """The same, for something that cannot work without one. `what` names it: `compare`, `--method pmi`."""
        if index := self.index(language):
            return index
        raise ResourceError(
            f"{what} needs an index of {language.name} text; give --index DIR, "
            f"or make one with `wordfit index build --wikipedia --lang {language.code}`"
        )

    def language(self, text: str, lang: str | None = None) -> Language:
        """The language that was asked for with this text, or else for all texts, or else that of its script."""
        if lang:
            return LANGUAGES.get(lang) or get_language(lang)
        return self.fixed_language or detect_language(text[:_DETECTED_CHARS])

    def _load_encoder(self, language: Language) -> "Encoder":
        from wordfit.encoder.model import Encoder

        return Encoder.load(
            self.model or language.default_model, language, exact=self.exact, device=self.device
        )


def _open_index(path: Path) -> "Index":
    from wordfit.corpus.index import Index

    return Index(path)

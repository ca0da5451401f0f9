"""wordfit.toml: a project's settings, with a table for each verb that reads whole documents."""

import tomllib
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from wordfit.errors import InputError
from wordfit.files.text import Source, read_lines

FILE_NAME = "wordfit.toml"
TABLES = ("check", "simplify")


@dataclass(frozen=True, slots=True)
class Settings:
    """One verb's table. A key that is absent gives None, or nothing."""

    file: Path
    table: str
    values: Mapping[str, Any]

    def string(self, key: str) -> str | None:
        value = self.values.get(key)
        if value is not None and not isinstance(value, str):
            raise self.wrong(key, "a string in quotes")
        return value

    def path(self, key: str) -> Path | None:
        """A relative path starts from the folder of wordfit.toml."""
        value = self.string(key)
        return self.file.parent / Path(value).expanduser() if value else None

    def words(self, key: str) -> tuple[str, ...]:
        value = self.values.get(key, [])
        if not isinstance(value, list) or not all(isinstance(word, str) for word in value):
            raise self.wrong(key, 'a list of words, as ["one", "two"]')
        return tuple(value)

    def wrong(self, key: str, wanted: str) -> InputError:
        return InputError(f"{self.file}: {key} in [{self.table}] must be {wanted}")


def read_settings(table: str, keys: Collection[str], source: Source | None = None) -> Settings:
    """A table of the given file, or else of the nearest wordfit.toml in this folder or above it."""
    nearby = (folder / FILE_NAME for folder in (Path.cwd(), *Path.cwd().parents))
    file = Path(source) if source else next((file for file in nearby if file.is_file()), None)
    if file is None:
        return Settings(Path(FILE_NAME), table, {})
    try:
        tables = tomllib.loads("".join(read_lines(file)))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{file} is not valid TOML: {error}") from None
    for name, values in tables.items():
        if name not in TABLES or not isinstance(values, dict):
            raise InputError(f"{file}: {name} is not a table of wordfit's; use [{'] or ['.join(TABLES)}]")
    for key in tables.get(table, {}):
        if key not in keys:
            raise InputError(f"{file}: [{table}] has no setting {key!r}; use {', '.join(keys)}")
    return Settings(file, table, tables.get(table, {}))

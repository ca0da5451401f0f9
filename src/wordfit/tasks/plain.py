"""Results as plain data, the same for the command's `--json` and for HTTP."""

import dataclasses
from collections.abc import Mapping
from typing import Any


def as_plain(value: Any) -> Any:
    """Dictionaries and lists. A field that has a default is left out while it has that value."""
    if isinstance(value, str | int | float | None):
        return value
    if isinstance(value, Mapping):
        return {key: as_plain(item) for key, item in value.items()}
    if dataclasses.is_dataclass(value):
        fields = ((field, getattr(value, field.name)) for field in dataclasses.fields(value))
        return {field.name: as_plain(item) for field, item in fields if item != field.default}
    return [as_plain(item) for item in value]

"""Answers and refusals, as HTTP responses."""

import json
from collections.abc import Mapping
from typing import Any

from starlette.exceptions import HTTPException
from starlette.responses import PlainTextResponse, Response

from wordfit.tasks.plain import as_plain

LANGUAGETOOL_PREFIX = "/v2"


class RefusalError(HTTPException):
    """A request that is not answered: the cause and the fix in one line, and the field that is at fault."""

    def __init__(
        self, status: int, message: str, field: str | None = None, headers: Mapping[str, str] | None = None
    ) -> None:
        super().__init__(status, message, headers)
        self.field = field

    def response(self, path: str) -> Response:
        # LanguageTool's clients take any JSON for a result, and show plain text to the user.
        if path.startswith(LANGUAGETOOL_PREFIX):
            line = f"Error: {self.field}: {self.detail}" if self.field else f"Error: {self.detail}"
            return PlainTextResponse(line.encode(errors="replace"), self.status_code, self.headers)
        return json_response({"error": self.detail, "field": self.field}, self.status_code, self.headers)


def json_response(value: Any, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    """The JSON that the command writes. Half a character, which JSON can carry, goes back as its escape."""
    body = json.dumps(as_plain(value), ensure_ascii=False).encode(errors="backslashreplace")
    return Response(body, status, headers, "application/json")

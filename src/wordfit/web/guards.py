"""What every request passes first: who may ask, how much they may send, and what is logged."""

import asyncio
import logging
import re
import traceback
from collections.abc import Sequence
from fnmatch import fnmatchcase

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from wordfit.web.replies import RefusalError

MAX_BODY_BYTES = 6_000_000

_LOGGED_FRAMES = 12
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_PORT = re.compile(r":\d*\Z")
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'"
    ),
    "X-Content-Type-Options": "nosniff",
}

_log = logging.getLogger(__name__)


class Guard:
    """`hosts` and `origins` are allowed besides the server's own. A `*` in one stands for anything."""

    def __init__(self, app: ASGIApp, hosts: Sequence[str], origins: Sequence[str]) -> None:
        self._app = app
        self._hosts = [*_LOOPBACK, *map(_host_name, hosts)]
        self._origins = [origin.lower().rstrip("/") for origin in origins]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        headers = Headers(scope=scope)
        refusal = self._refusal(headers, scope["server"][0])
        if not refusal:
            try:
                await self._app(scope, _limited(receive, headers), send_with_headers)
            except ClientDisconnect:
                refusal = RefusalError(400, "the client went away")
            except asyncio.CancelledError:
                refusal = RefusalError(503, "the server is stopping")
            except Exception as error:
                # The exception's own message is left out, because it may quote the user's text.
                frames = "".join(traceback.format_tb(error.__traceback__, -_LOGGED_FRAMES))
                _log.error("wordfit: a request failed with %s, at:\n%s", type(error).__name__, frames)
                refusal = RefusalError(500, "wordfit failed on this request; its terminal shows where")
        if refusal:
            await refusal.response(scope["path"])(scope, receive, send_with_headers)

    def _refusal(self, headers: Headers, own_address: str) -> RefusalError | None:
        """Another site's page may post to a local port, or point its own name at this machine."""
        host, origin = headers.get("host", "").lower(), _origin(headers)
        if not _is_among(_host_name(host), [*self._hosts, own_address]):
            return RefusalError(403, "this name is not the server's; start it with --allow-host", "Host")
        if (
            origin
            and origin not in (f"http://{host}", f"https://{host}")
            and not _is_among(origin, self._origins)
        ):
            return RefusalError(
                403, "this origin is not allowed; start the server with --allow-origin", "Origin"
            )
        return None


def _host_name(host: str) -> str:
    """Without the port, or the brackets of an IPv6 address."""
    name = _PORT.sub("", host) if host.startswith("[") or host.count(":") == 1 else host
    return name.lower().removeprefix("[").removesuffix("]")


def _origin(headers: Headers) -> str | None:
    """An image or a script on another site sends no Origin, but the browser still says that it is foreign."""
    is_foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site")
    is_embedded = is_foreign and headers.get("sec-fetch-dest") != "document"
    return headers.get("origin", "null" if is_embedded else "").lower() or None


def _is_among(name: str, patterns: Sequence[str]) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns)


def _limited(receive: Receive, headers: Headers) -> Receive:
    """Refuses a body as soon as it is said, or seen, to be too large."""
    received = 0

    def check(size: int) -> None:
        if size > MAX_BODY_BYTES:
            raise RefusalError(
                413, f"the request is over {MAX_BODY_BYTES // 10**6} MB; send it in parts", "body"
            )

    async def limited() -> Message:
        nonlocal received
        check(int(headers.get("content-length", 0)))
        message = await receive()
        check(received := received + len(message.get("body", b"")))
        return message

    return limited

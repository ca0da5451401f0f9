"""The routes put together, and the server that runs them."""

import socket
from collections.abc import Sequence

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware

from wordfit._version import __version__
from wordfit.errors import InputError, ResourceError
from wordfit.web import languagetool, page, verbs
from wordfit.web.bodies import invalid
from wordfit.web.guards import Guard
from wordfit.web.replies import LANGUAGETOOL_PREFIX, RefusalError

_SECONDS_TO_FINISH = 2


def make_app(service: verbs.Service, *, hosts: Sequence[str] = (), origins: Sequence[str] = ()) -> FastAPI:
    app = FastAPI(
        title="wordfit",
        version=__version__,
        summary="Find the word that fits, in Chinese, Japanese and English.",
        generate_unique_id_function=lambda route: route.name,
        # The stock viewers load from a CDN, and telemetry would record what users send.
        docs_url=None,
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        exception_handlers=dict.fromkeys((HTTPException, RequestValidationError, ResourceError), _refuse),
    )
    app.include_router(verbs.routes(service), prefix="/api")
    app.include_router(page.routes(service), prefix="/api")
    app.include_router(languagetool.routes(service), prefix=LANGUAGETOOL_PREFIX)
    app.include_router(page.file_routes())
    if origins:
        # Only the origins that the guard lets in come this far.
        app.add_middleware(
            CORSMiddleware,
            allow_origin_regex=".*",
            allow_methods=["GET", "POST"],
            allow_headers=["*"],
            allow_private_network=True,
        )
    app.add_middleware(Guard, hosts, origins)
    return app


async def _refuse(request: Request, error: Exception) -> Response:
    match error:
        case RefusalError():
            refusal = error
        case RequestValidationError():
            refusal = invalid(error.errors()[0])
        case HTTPException(status_code=400):
            refusal = RefusalError(400, "the body must be JSON in UTF-8", "body")
        case HTTPException():
            message = f"{error.detail.lower()}; /openapi.json lists the routes"
            refusal = RefusalError(error.status_code, message, headers=error.headers)
        case _:
            refusal = RefusalError(409, str(error))
    return refusal.response(request.scope["path"])


def listen(host: str, port: int) -> socket.socket:
    try:
        family, kind, protocol, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        bound = socket.create_server(address[:2], family=family)
    except (OSError, UnicodeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        raise InputError(
            f"cannot listen on {host}, port {port}: {cause}; give another --port or --host"
        ) from None
    # asyncio turns off Nagle's 40 ms delay only for a socket that names its protocol.
    return socket.socket(family, kind, protocol, bound.detach())


def serve(app: FastAPI, listener: socket.socket) -> None:
    """Run until interrupted. There is no access log, because an address may hold a user's text."""
    config = uvicorn.Config(
        app,
        access_log=False,
        log_level="critical",
        lifespan="off",
        ws="none",
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=_SECONDS_TO_FINISH,
    )
    uvicorn.Server(config).run([listener])

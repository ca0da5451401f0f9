"""`wordfit serve`."""

import argparse

from wordfit.cli import check
from wordfit.cli.documents import add_config
from wordfit.cli.options import Commands, add_shared, make_wordfit
from wordfit.cli.output import say
from wordfit.errors import InputError

# LanguageTool's own, which its plug-ins try first.
DEFAULT_PORT = 8081

_LAST_PORT = 65535
_EVERY_ADDRESS = ("0.0.0.0", "::")


def register(commands: Commands) -> None:
    parser = commands.add_parser("serve", help="run the web page, the JSON API and LanguageTool's protocol")
    parser.add_argument(
        "--port",
        type=int,
        default=DEFAULT_PORT,
        metavar="N",
        help="0 takes a free one (default: %(default)s)",
    )
    parser.add_argument("--host", default="127.0.0.1", metavar="ADDRESS", help="default: this machine only")
    parser.add_argument("--open", action="store_true", help="open the page in your browser")
    parser.add_argument(
        "--allow-origin",
        action="append",
        nargs="?",
        const="*",
        default=[],
        metavar="ORIGIN",
        help="let this site or browser add-on call the server; with no value, any",
    )
    parser.add_argument(
        "--allow-host", action="append", default=[], metavar="NAME", help="answer under this host name too"
    )
    parser.add_argument(
        "--queue",
        type=int,
        default=64,
        metavar="N",
        help="requests that a queue holds (default: %(default)s)",
    )
    add_config(parser)
    check.add_settings(parser)
    add_shared(parser)
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    import webbrowser

    from wordfit.web.app import listen, make_app, serve
    from wordfit.web.lanes import Lanes
    from wordfit.web.verbs import Service

    _check(options)
    check.settle(options)
    fit = make_wordfit(options)
    fit.resources.needs_named_index = False
    service = Service(fit, Lanes(fit.resources, options.queue), options.ignore, options.thresholds)
    app = make_app(service, hosts=[options.host, *options.allow_host], origins=options.allow_origin)
    with listen(options.host, options.port) as listener:
        host, port = listener.getsockname()[:2]
        name = "localhost" if host in _EVERY_ADDRESS else f"[{host}]" if ":" in host else host
        address = f"http://{name}:{port}/"
        say(f"serving at {address} (Ctrl+C stops)")
        if options.open:
            webbrowser.open(address)
        serve(app, listener)
    return 0


def _check(options: argparse.Namespace) -> None:
    if not 0 <= options.port <= _LAST_PORT:
        raise InputError(f"--port must be from 0 to {_LAST_PORT}")
    if options.queue < 1:
        raise InputError("--queue must be 1 or more")
    for origin in options.allow_origin:
        if origin not in ("*", "null") and "://" not in origin:
            raise InputError(f"--allow-origin {origin} has no scheme; write it as https://{origin}")

"""`wordfit index`."""

import argparse
from collections.abc import Callable
from typing import Any

from wordfit.cli.options import Commands, add_reading, add_scheduler
from wordfit.cli.output import print_json, print_table, printable
from wordfit.errors import ResourceError
from wordfit.tasks.index_info import IndexInfo, index_info, verify_index
from wordfit.tasks.resources import index_home, installed_indexes

_HOW = ("memory", "workers", "scheduler")
_WHAT = ("lang", "wikipedia", "tokenized", "field", "limit", "only_words", "frames", "encoding")


def register(commands: Commands) -> None:
    actions = commands.add_parser("index", help="build and check corpus indexes").add_subparsers(
        required=True, metavar="ACTION"
    )
    build = _add_writer(actions, "build", "index text", "build_index")
    build.add_argument("--wikipedia", action="store_true", help="read Wikipedia from the Hugging Face hub")
    for parser in (build, _add_writer(actions, "add", "add text to an index", "add_to_index")):
        parser.add_argument(
            "--tokenized", action="store_true", help="a sentence a line, spaces between words"
        )
        parser.add_argument(
            "--field", metavar="NAME", help="the text in JSON Lines or Parquet (default: text)"
        )
        parser.add_argument(
            "--limit",
            metavar="SIZE|all",
            help="stop after this much text (Wikipedia's default: ten minutes' worth)",
        )
    tables = _add_writer(actions, "import", "index Web 1T or Google Books n-gram counts", "import_ngrams")
    tables.add_argument("--only-words", metavar="FILE", help="keep just the n-grams that these words need")
    for name, summary, run in (
        ("info", "describe an index", _info),
        ("verify", "check its checksums", _verify),
    ):
        parser = actions.add_parser(name, help=summary)
        parser.add_argument(
            "files", nargs="*", metavar="DIR", help="default: the indexes in your data folder"
        )
        parser.add_argument("--json", action="store_true", help="write JSON Lines")
        parser.set_defaults(run=run)


def _add_writer(actions: Commands, name: str, summary: str, function: str) -> argparse.ArgumentParser:
    parser = actions.add_parser(name, help=summary)
    parser.add_argument("files", nargs="*", metavar="FILE", help="files, folders, globs, addresses, or -")
    parser.add_argument("--lang", metavar="zh|ja|en", help="the input's language")
    parser.add_argument("--out", "--index", metavar="DIR", help="the index (default: in your data folder)")
    parser.add_argument(
        "--frames",
        action="append",
        default=[],
        metavar="FILE",
        help="case frames, as TSV or Kyoto University XML",
    )
    parser.add_argument("--memory", default="1G", metavar="SIZE", help="for each worker (default: 1G)")
    parser.add_argument("--workers", type=int, metavar="N", help="default: one for each core")
    add_scheduler(parser)
    add_reading(parser)
    parser.set_defaults(run=lambda options: _write(options, function))
    return parser


def _write(options: argparse.Namespace, function: str) -> int:
    from wordfit.tasks import index

    def given(names: tuple[str, ...]) -> dict[str, Any]:
        return {name: value for name, value in vars(options).items() if name in names}

    how = index.BuildOptions(**given(_HOW), progress=True)
    info = getattr(index, function)(options.files, options.out, **given(_WHAT), options=how)
    (print_json if options.json else show)(info)
    return 0


def _each(
    options: argparse.Namespace, read: Callable[[str], IndexInfo], present: Callable[[IndexInfo], None]
) -> int:
    folders = options.files or list(map(str, installed_indexes()))
    if not folders:
        raise ResourceError(f"there is no index in {index_home()}; name one, or run `wordfit index build`")
    for folder in folders:
        (print_json if options.json else present)(read(folder))
    return 0


def _info(options: argparse.Namespace) -> int:
    return _each(options, index_info, show)


def _verify(options: argparse.Namespace) -> int:
    return _each(
        options,
        lambda folder: verify_index(folder, progress=True),
        lambda info: print(printable(f"{info.path}: whole, all {info.bytes:,} bytes match their checksums")),
    )


def show(info: IndexInfo) -> None:
    rows = [
        ("Index", f"{info.path} ({info.kind}, format {info.format})"),
        ("Language", f"{info.lang} (tokeniser: {info.tokenizer})"),
        ("Tokens", f"{info.tokens:,} in {info.sentences:,} sentences; {info.words:,} distinct"),
        ("Table rows", ", ".join(f"{rows:,} {n}-grams" for n, rows in enumerate(info.ngrams, 1))),
        ("Frames", f"{info.frames:,} from {info.frames_from}"),
        ("Size", f"{info.bytes / 1e6:,.1f} MB in {info.shards:,} shard{'s' * (info.shards != 1)}"),
    ]
    print_table(rows + [("Only for", " ".join(info.only_words))] * bool(info.only_words), "<<")

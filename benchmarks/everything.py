"""Every verb through Python, the command and HTTP, on small and large inputs; then each verb beside its peer.

python benchmarks/everything.py DATA INDEXES [--lang zh] [--seed 1] [--no-peers]

INDEXES holds an index for each language, as `index_build.py` leaves them. The inputs are drawn from DATA/clean by
the seed. The command starts cold, so its times include loading; Python and HTTP are timed warm, on inputs that
they have not seen.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from statistics import median

from http_load import CLIENTS, Row, post, seconds, serving
from index_data import WORDFIT, measured

from wordfit import WordFit
from wordfit.files.text import read_lines
from wordfit.languages import LANGUAGES, Language, Pos

VERBS = ("choose", "suggest", "simplify", "check", "compare", "search")
ROWS = {"choose": 128, "suggest": 32}
LINES = {"simplify": 8, "check": 60}
SMALL_CALLS = 7
NEED_AN_INDEX = ("compare", "search")


def questions(verb: str, language: Language, lines: Sequence[str]) -> tuple[list[Row], list[Row]]:
    """Some small requests, each to be timed alone; and a large job: many rows, a document, or the commonest words."""
    nouns = [[token for token in language.tokenize(line) if token.pos is Pos.NOUN] for line in lines]
    words = [word for word, _ in Counter(token.text for own in nouns for token in own).most_common()]
    if verb in ROWS:
        rows: list[Row] = [
            {"text": line, "start": own[-1].start, "end": own[-1].end}
            | (
                {"choices": list(dict.fromkeys([own[-1].text, *words[at : at + 2]]))}
                if verb == "choose"
                else {}
            )
            for at, (line, own) in enumerate(zip(lines, nouns, strict=True))
            if own
        ]
        return rows[: SMALL_CALLS + 1], rows[-ROWS[verb] :]
    if verb in LINES:
        level = {"level": language.levels[2]} if verb == "simplify" else {}
        texts = [*lines[: SMALL_CALLS + 1], "\n\n".join(lines[-LINES[verb] :])]
        *small, large = ({"text": text} | level for text in texts)
        return small, [large]
    ordinary = range(50, 52 + 2 * SMALL_CALLS, 2)
    if verb == "compare":
        return [{"words": words[at : at + 2]} for at in ordinary], [{"words": words[:5]}]
    return [{"query": f"_ {words[at]}"} for at in ordinary], [{"query": "_ _ _"}]


def in_python(fit: WordFit, verb: str, rows: list[Row]) -> object:
    return list(getattr(fit, f"{verb}_many")(rows)) if verb in ROWS else getattr(fit, verb)(**rows[0])


def over_http(address: str, lang: str, verb: str, rows: list[Row]) -> object:
    def ask(row: Row) -> bytes:
        with closing(HTTPConnection(address)) as connection:
            return post(connection, verb, row | {"lang": lang})

    with ThreadPoolExecutor(CLIENTS) as clients:
        return list(clients.map(ask, rows))


def arguments(verb: str, rows: list[Row], file: Path) -> list[object]:
    if verb in NEED_AN_INDEX:
        return rows[0].get("words") or [rows[0]["query"]]
    file.write_text("\n".join(map(json.dumps, rows)) if verb in ROWS else rows[0]["text"], encoding="utf-8")
    return (
        ["--input", file]
        if verb in ROWS
        else [file, *(f"--level={row['level']}" for row in rows if "level" in row)]
    )


def warm_times(run: Callable[[list[Row]], object], small: list[Row], large: list[Row]) -> tuple[float, float]:
    run(small[:1])
    run(large[:8] if len(large) > 1 else small[:1])
    return median(seconds(partial(run, [row])) for row in small[1:]), seconds(partial(run, large))


def table_rows(language: Language, lines: list[str], index: Path, file: Path) -> Iterator[str]:
    code = language.code
    for verbs, own_index in ((VERBS[:4], None), (NEED_AN_INDEX, index)):
        fit, options = (
            WordFit(code, index=own_index or False),
            [f"--index={index}" if own_index else "--no-index"],
        )
        with serving(*options) as (address, _):
            for verb in verbs:
                small, large = questions(verb, language, lines)
                python = warm_times(partial(in_python, fit, verb), small, large)
                http = warm_times(partial(over_http, address, code, verb), small, large)
                command = [*WORDFIT, verb, "--json", f"--lang={code}", *options]
                cold, whole = (
                    measured(*command, *arguments(verb, rows, file), statuses=(0, 1))
                    for rows in (small[:1], large)
                )
                cells = (
                    *(
                        code,
                        verb,
                        f"{1000 * python[0]:.0f} ms",
                        f"{http[0] / python[0]:.2f}×",
                        f"{cold.seconds:.1f} s",
                    ),
                    *(f"{python[1]:.2f} s", f"{http[1] / python[1]:.2f}×", f"{whole.seconds:.1f} s"),
                    f"{whole.memory / 1e9:.2f} GB",
                )
                yield f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("indexes", type=Path)
    parser.add_argument("--lang", nargs="*", default=list(LANGUAGES))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--no-peers", action="store_true")
    options = parser.parse_args()
    print("| | Verb | Small: Python | HTTP | Command | Large: Python | HTTP | Command | Peak memory |")
    print("|---" * 9 + "|")
    for code in options.lang:
        text = read_lines(options.data / "clean" / f"{code}-news.txt.xz")
        lines = random.Random(options.seed).sample(
            [line.strip() for line in text if 30 < len(line) < 200], 200
        )
        with tempfile.TemporaryDirectory() as folder:
            for row in table_rows(LANGUAGES[code], lines, options.indexes / code, Path(folder, "input")):
                print(row, flush=True)
    peers = [
        [f"{verb}_speed.py", options.data, "--lang", *options.lang] for verb in ("choose", "suggest", "check")
    ]
    peers.append(["evidence_speed.py", options.data, options.indexes, *options.lang])
    for script, *given in () if options.no_peers else peers:
        print(f"\n{script}", flush=True)
        subprocess.run([sys.executable, Path(__file__).with_name(script), *given], check=True)


if __name__ == "__main__":
    main()

"""`wordfit serve` beside the Python call and the batch command, in one run.

python benchmarks/http_load.py DATA [--lang zh] [--verb choose] [--seconds 60]

The clients share the machine's cores with the server. The batch command's start-up is not counted against it.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from http.client import HTTPConnection
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from typing import Any

import psutil

from wordfit import WordFit
from wordfit.files.text import read_lines

COMMAND = (sys.executable, "-m", "wordfit")
CLIENTS, SINGLE_CALLS, LONG_CHARS = 16, 60, 400_000
SETS = {
    "choose": {"zh": "gaps/zh-news", "ja": "gaps/ja-news", "en": "gaps/en-news"},
    "suggest": {
        "zh": "substitutes/zh-chnls-news",
        "ja": "substitutes/ja-snow-nouns",
        "en": "substitutes/en-benchls",
    },
}

Row = dict[str, Any]


def read_rows(data: Path, verb: str, lang: str, count: int) -> list[Row]:
    lines = list(read_lines(data / f"{SETS[verb][lang]}.jsonl"))
    fields = ("text", "choices", "start", "end", "lang")
    spaced = lines[:: max(1, len(lines) // count)][:count]
    return [{key: row[key] for key in fields if key in row} for row in map(json.loads, spaced)]


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def batch_rate(verb: str, rows: list[Row]) -> float:
    """Rows a second, from the difference between a long run and a short one."""

    def run(some: list[Row]) -> float:
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "rows.jsonl")
            file.write_text("\n".join(map(json.dumps, some)), encoding="utf-8")
            command = [*COMMAND, verb, "--no-index", "--json", "--input", str(file)]
            return seconds(lambda: subprocess.run(command, check=True, capture_output=True))

    short = rows[:CLIENTS]
    start_up = min(run(short), run(short))
    return 2 * len(rows) / (run(short + rows + rows) - start_up)


@contextmanager
def serving(*options: str) -> Iterator[tuple[str, psutil.Process]]:
    command = [*COMMAND, "serve", "--port", "0", *options]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            assert server.stderr
            yield re.findall(r"http://([^/]+)", server.stderr.readline())[0], psutil.Process(server.pid)
        finally:
            server.kill()


def post(connection: HTTPConnection, verb: str, row: Row) -> bytes:
    connection.request("POST", f"/api/{verb}", json.dumps(row).encode(), {"Content-Type": "application/json"})
    response = connection.getresponse()
    answer = response.read()
    if response.status != 200:
        raise RuntimeError(f"{response.status}: {answer.decode()}")
    return answer


def one_client(address: str, verb: str, rows: list[Row]) -> None:
    method = getattr(WordFit(index=False), verb)
    calls = [
        partial(method, **{"candidates" if key == "choices" else key: value for key, value in row.items()})
        for row in rows
    ]
    for call in calls:
        call()
    with closing(HTTPConnection(address)) as connection:
        pairs = [
            (seconds(partial(post, connection, verb, row)), seconds(call))
            for row, call in zip(rows, calls, strict=True)
        ]
    over_http, in_python = map(median, zip(*pairs, strict=True))
    print(
        f"one call: {1000 * over_http:.1f} ms, {over_http / in_python:.2f}x Python's {1000 * in_python:.1f} ms"
    )


def many_clients(
    address: str, server: psutil.Process, verb: str, answers: list[tuple[Row, bytes]], duration: float
) -> float:
    """Requests a second. An error ends the run."""
    start = time.perf_counter()

    def client(number: int) -> list[bool]:
        same = []
        with closing(HTTPConnection(address)) as connection:
            for row, alone in islice(cycle(answers), number * len(answers) // CLIENTS, None):
                if time.perf_counter() > start + duration:
                    break
                same.append(post(connection, verb, row) == alone)
        return same

    with ThreadPoolExecutor(CLIENTS) as clients:
        results, memory = clients.map(client, range(CLIENTS)), []
        for _ in range(6):
            time.sleep(duration / 6)
            memory.append(server.memory_info().rss // 2**20)
        same = [one for own in results for one in own]
    print(f"{CLIENTS} clients: {len(same):,} answers, no errors, {same.count(False)} unlike one client's")
    print(f"memory in MB, over {duration:.0f} s: {memory}")
    return len(same) / (time.perf_counter() - start)


def beside_a_long_document(address: str, data: Path, lang: str) -> None:
    lines = [line.strip() for line in read_lines(data / "clean" / f"{lang}-news.txt.xz")]
    with closing(HTTPConnection(address)) as short, closing(HTTPConnection(address)) as long:

        def short_checks() -> float:
            return median(
                seconds(partial(post, short, "check", {"text": t[:200], "lang": lang})) for t in lines[:15]
            )

        short_checks()
        alone = short_checks()
        document = json.dumps({"text": "\n".join(lines)[:LONG_CHARS], "lang": lang}).encode()
        long.request("POST", "/api/check", document, {"Content-Type": "application/json"})
        time.sleep(0.5)
        print(
            f"a short check: {1000 * alone:.0f} ms alone, {1000 * short_checks():.0f} ms beside a long document"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--lang", default="zh")
    parser.add_argument("--verb", choices=SETS, default="choose")
    parser.add_argument("--rows", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=60)
    options = parser.parse_args()
    verb, rows = options.verb, read_rows(options.data, options.verb, options.lang, options.rows)
    batch = batch_rate(verb, rows)
    with serving("--no-index") as (address, server):
        with closing(HTTPConnection(address)) as connection:
            answers = [(row, post(connection, verb, row)) for row in rows]
        one_client(address, verb, rows[:SINGLE_CALLS])
        served = many_clients(address, server, verb, answers, options.seconds)
        print(f"throughput: {served:.1f}/s, {served / batch:.0%} of the batch command's {batch:.1f}/s")
        beside_a_long_document(address, options.data, options.lang)


if __name__ == "__main__":
    main()

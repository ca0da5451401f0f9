"""The real `wordfit serve`, on a free loopback port, and a tiny index for it."""

import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import dataclass

import httpx2

from wordfit.indexes import BuildOptions, build_index

MARKUP = "<img src=x onerror=alert(1)>"
_CORPUS = [
    *[f"She makes strong coffee {when}." for when in ("at home", "at work", "every day", "for us")],
    *[f"The car has a powerful engine {where}." for where in ("in front", "at the back", "inside", "too")],
    f"They drank weak tea {MARKUP} all day.",
]


@dataclass
class Server:
    url: str
    http: httpx2.Client
    process: subprocess.Popen

    def post(self, verb, **body):
        return self.http.post(f"/api/{verb}", json=body)

    def stop(self):
        """All that it wrote after its address."""
        self.process.send_signal(signal.SIGINT)
        return self.process.communicate(timeout=60)[0]


@contextmanager
def serving(*options):
    command = [sys.executable, "-m", "wordfit", "serve", "--port", "0", *map(str, options)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        try:
            first = process.stdout.readline()
            address = re.search(r"http://\S+", first)
            assert address, first + process.stdout.read()
            with httpx2.Client(base_url=address[0], timeout=900, trust_env=False) as http:
                yield Server(address[0], http, process)
        finally:
            process.kill()
            if not process.stdout.closed:
                print(process.stdout.read(), end="")  # pytest shows it beside a failure.


def english_index(folder):
    (folder / "corpus.txt").write_text("\n".join(_CORPUS), encoding="utf-8")
    return build_index(
        folder / "corpus.txt", folder / "index", lang="en", options=BuildOptions(workers=1)
    ).path

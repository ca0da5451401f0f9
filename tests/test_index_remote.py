"""Wikipedia from a stand-in for the hub, and a real Dask cluster, both on loopback."""

import json
import re
import subprocess
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote, urlsplit

import distributed
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from corpora import brute_counts, random_sentences, write_text, write_web1t

from wordfit.indexes import BuildOptions, Index, build_index, import_ngrams

REPO, FOLDER = "datasets/wikimedia/wikipedia", "20231101.ja"
# The minister took responsibility. The costs are a heavy burden.
ARTICLES = ["大臣は責任を取った。\n\n脚注", "費用の負担が重い。"]


class Hub(BaseHTTPRequestHandler):
    """Lists one file a page, redirects downloads, serves ranges, and fails once."""

    def do_GET(self):
        url, files = urlsplit(self.path), self.server.files
        path, page = unquote(url.path), int(url.query.partition("cursor=")[2] or 0)
        self.server.asked.append(path)
        if path in (f"/api/{REPO}", f"/api/{REPO}/revision/main"):
            self.answer(200, json.dumps({"id": "wikimedia/wikipedia", "sha": "0" * 40}).encode())
        elif path == f"/api/{REPO}/tree/main":
            self.answer(200, json.dumps([{"type": "directory", "path": FOLDER, "oid": "0"}]).encode())
        elif path == f"/api/{REPO}/tree/main/{FOLDER}":
            name = sorted(files)[page]
            entry = {"type": "file", "path": f"{FOLDER}/{name}", "size": len(files[name]), "oid": "0"}
            more = {"Link": f'<{self.server.address}{url.path}?cursor={page + 1}>; rel="next"'}
            self.answer(200, json.dumps([entry]).encode(), more if page + 1 < len(files) else {})
        elif path.startswith(f"/{REPO}/resolve/main/{FOLDER}/"):
            busy = sum("/resolve/" in asked for asked in self.server.asked) == 1
            self.answer(503 if busy else 302, b"", {"Location": f"/files/{path.rpartition('/')[2]}"})
        elif (data := files.get(path.removeprefix("/files/"))) and "Range" in self.headers:
            first, last = map(int, re.findall(r"\d+", self.headers["Range"]))
            self.answer(206, data[first : last + 1], {"Content-Range": f"bytes {first}-{last}/{len(data)}"})
        else:
            self.answer(200 if data else 404, data or b"", {} if data else {"X-Error-Code": "EntryNotFound"})

    def do_HEAD(self):
        self.do_GET()

    def answer(self, status, body, headers=()):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **dict(headers)}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body * (self.command == "GET"))

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.files, server.asked, server.address = {}, [], f"http://127.0.0.1:{server.server_port}"
        for number, text in enumerate(ARTICLES):
            file = tmp_path / f"train-{number:05}-of-00002.parquet"
            pq.write_table(pa.table({"id": ["1"], "url": ["-"], "title": ["題"], "text": [text]}), file)
            server.files[file.name] = file.read_bytes()
        server.env = {"HF_ENDPOINT": server.address, "HF_HUB_OFFLINE": "0", "NO_PROXY": "127.0.0.1"}
        server.env |= {"HF_HUB_DISABLE_IMPLICIT_TOKEN": "1", "WORDFIT_DATA": str(tmp_path / "data")}
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.shutdown()


def test_wikipedia_goes_to_the_data_folder_and_is_found_there(command, hub):
    built = command("index", "build", "--wikipedia", "--lang", "ja", "--json", env=hub.env)
    assert (built.returncode, built.stderr) == (0, "")
    assert built.rows[0]["sentences"] == 3
    answer = command("choose", "___を取る。", "負担", "責任", "--method", "pmi", "--json", env=hub.env)
    assert (answer.rows[0]["candidates"][0]["word"], answer.rows[0]["index"]) == (
        "責任",
        built.rows[0]["path"],
    )


def test_a_limit_stops_the_download_and_a_missing_language_is_named(command, hub):
    built = command("index", "build", "--wikipedia", "--lang", "ja", "--limit", "10", "--json", env=hub.env)
    assert built.rows[0]["sentences"] == 1
    assert not any("00001-of" in path for path in hub.asked)
    assert command("index", "build", "--wikipedia", "--lang", "zh", env=hub.env).refuses("20231101.zh")


def test_a_web_address_is_an_input(hub, tmp_path):
    address = f"{hub.address}/files/train-00001-of-00002.parquet"
    assert Index(build_index(address, tmp_path / "index").path).count(["負担"]) == 1


class Cluster:
    def __init__(self, address):
        self.address, self.workers = address, []

    def add_worker(self):
        options = ["--nthreads", "1", "--no-nanny", "--no-dashboard", "--host", "127.0.0.1"]
        command = [sys.executable, "-m", "distributed.cli.dask_worker", self.address, *options]
        self.workers.append(subprocess.Popen(command, stderr=subprocess.DEVNULL, cwd=sys.prefix))


@pytest.fixture(scope="module")
def cluster():
    quiet = {
        "dashboard_address": None,
        "scheduler_kwargs": {"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    }
    with distributed.LocalCluster(n_workers=0, host="127.0.0.1", **quiet) as scheduler:
        started = Cluster(scheduler.scheduler_address)
        try:
            started.add_worker()
            started.add_worker()
            scheduler.wait_for_workers(2, timeout=120)
            yield started
        finally:
            for worker in started.workers:
                worker.kill()
                worker.wait()


def same_files(one, other):
    return Index(one.path).manifest == Index(other.path).manifest


def test_an_import_and_a_batch_are_the_same_on_a_cluster(command, cluster, tmp_path):
    web = write_web1t(tmp_path / "web", brute_counts(random_sentences(300), 5))
    local, remote = (
        import_ngrams(web, tmp_path / name, lang="en", options=BuildOptions(memory="64k", scheduler=address))
        for name, address in (("local", None), ("remote", cluster.address))
    )
    assert same_files(local, remote)
    rows = [json.dumps({"text": " ".join(s) + " ___", "choices": ["b", "c"]}) for s in random_sentences(700)]
    (tmp_path / "rows.jsonl").write_text("\n".join([*rows[:5], "{broken", *rows[5:]]))
    batch = ("choose", "--input", "rows.jsonl", "--method", "ngram", "--json")
    here = command(*batch, "--index", tmp_path / "local", cwd=tmp_path)
    there = command(*batch, "--index", "local", "--scheduler", cluster.address, cwd=tmp_path)
    assert len(here.rows) == 701
    assert (there.returncode, there.stdout, there.stderr) == (2, here.stdout, here.stderr)


def test_a_build_outlives_a_killed_worker(cluster, tmp_path):
    text = write_text(tmp_path / "text.txt", random_sentences(3000))

    def build(name, address):
        options = BuildOptions(memory="16k", scheduler=address)
        return build_index(text, tmp_path / name, lang="en", tokenized=True, options=options)

    def kill():
        while len(list(tmp_path.glob("remote/data/*.done"))) < 10:
            time.sleep(0.005)
        cluster.workers[0].kill()

    threading.Thread(target=kill, daemon=True).start()
    remote = build("remote", cluster.address)
    assert cluster.workers[0].poll() is not None
    assert same_files(build("local", None), remote)


def test_a_malformed_scheduler_address_is_refused(command, tmp_path):
    build = ("index", "build", write_text(tmp_path / "a.txt", [["b"]]), "--out", tmp_path / "index")
    assert command(*build, "--scheduler", "tcp://127.0.0.1:port").refuses("check --scheduler")

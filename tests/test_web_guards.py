import asyncio
import http.client
import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from itertools import count

import httpx2
import pytest
from servers import serving
from starlette.requests import ClientDisconnect

from wordfit.web.bodies import MAX_DOCUMENT_CHARS
from wordfit.web.guards import MAX_BODY_BYTES, Guard
from wordfit.web.lanes import Lane

FORM = {"language": "en", "text": ""}
LONG = " ".join(f"On day {n} we made a big mistake and drank strong tea." for n in range(8000))


@pytest.fixture(scope="module")
def server():
    with serving() as server:
        yield server


def test_it_listens_on_loopback(server):
    assert server.url.startswith("http://127.0.0.1:")


@pytest.mark.parametrize("host", ["example.org", "localhost.example.org", "127.0.0.1.example.org:80", ""])
def test_another_host_is_refused(server, host):
    refused = server.http.get("/", headers={"Host": host})
    assert (refused.status_code, refused.json()["field"]) == (403, "Host")


@pytest.mark.parametrize("host", ["localhost:8081", "LOCALHOST", "[::1]:8081"])
def test_its_own_names_are_served(server, host):
    assert server.http.get("/", headers={"Host": host, "Origin": f"http://{host}"}).status_code == 200


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://example.org"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"},
    ],
)
def test_another_origin_is_refused(server, headers):
    refused = server.http.post("/v2/check", data=FORM, headers=headers)
    assert refused.status_code == 403
    assert "--allow-origin" in refused.text


def test_a_link_from_another_site_opens_the_page(server):
    page = server.http.get("/", headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"})
    assert page.status_code == 200
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]


def test_options_let_others_in():
    with serving("--allow-origin", "moz-extension://*", "--allow-host", "Class.test") as server:
        add_on = {"Origin": "moz-extension://1234"}
        asked = server.http.options("/api/check", headers=add_on | {"Access-Control-Request-Method": "POST"})
        for answer in (asked, server.http.post("/v2/check", data=FORM, headers=add_on)):
            assert answer.status_code == 200
            assert answer.headers["Access-Control-Allow-Origin"] == add_on["Origin"]
        assert server.http.get("/", headers={"Host": "class.test:80"}).status_code == 200
        assert server.http.get("/", headers={"Origin": "https://example.org"}).status_code == 403


@pytest.mark.parametrize(
    "path", ["/static/%2e%2e%2fapp.py", "/static/..%5capp.py", "/static/app.py", "/docs"]
)
def test_only_the_pages_files_are_served(server, path):
    assert server.http.get(path).status_code == 404


def test_a_large_body_is_refused_before_it_is_sent(server):
    connection = http.client.HTTPConnection(server.http.base_url.netloc.decode(), timeout=60)
    connection.request("POST", "/api/check", headers={"Content-Length": str(MAX_BODY_BYTES + 1)})
    assert connection.getresponse().status == 413
    connection.close()


def test_size_limits(server):
    long = "a" * (MAX_DOCUMENT_CHARS + 1)
    of_unstated_size = (b" " * 100_000 for _ in range(MAX_BODY_BYTES // 100_000 + 1))
    assert server.http.post("/api/check", content=of_unstated_size).status_code == 413
    assert server.http.post("/v2/check", data=FORM | {"text": long}).status_code == 413
    refused = server.post("check", text=long)
    assert (refused.status_code, refused.json()["field"]) == (413, "text")


def test_a_full_queue_gives_503_and_long_documents_hold_up_no_short_one():
    with ThreadPoolExecutor(2) as clients, serving("--queue", 1) as server:
        sent = [clients.submit(server.post, "check", text=LONG) for _ in range(2)]
        refused = next(as_completed(sent)).result()
        assert (refused.status_code, refused.headers["Retry-After"]) == (503, "1")
        assert server.post("check", text="I drank powerful coffee.").json()[0]["word"] == "powerful"
        assert server.post("choose", text="a ___ task", set="en-1").status_code == 200
        assert not all(one.done() for one in sent)
        assert server.stop() == ""


def test_documents_take_turns_and_stop_when_their_client_goes():
    order = []

    def steps(name, numbers):
        for number in numbers:
            order.append(name)
            yield number

    async def stays():
        return False

    async def goes():
        return len(order) > 8

    async def both():
        lane = Lane(2)
        endless, short = (
            lane.run_in_steps(steps("a", count()), goes),
            lane.run_in_steps(steps("b", [1, 2]), stays),
        )
        return await asyncio.gather(endless, short, return_exceptions=True)

    endless, short = asyncio.run(both())
    assert (type(endless), short, order[:4]) == (ClientDisconnect, [1, 2], list("abab"))


def test_waiting_rows_share_a_batch_and_one_rows_failure_is_its_own():
    batches, gate = [], threading.Event()

    def many(rows):
        batches.append(rows)
        return [1 / row for row in rows]

    async def ask(*rows):
        lane = Lane(9)
        gate.clear()
        waiting = [lane.run(gate.wait), *(lane.run_with_others(many, row, {}) for row in rows)]
        answers = asyncio.gather(*waiting, return_exceptions=True)
        await asyncio.sleep(0)
        gate.set()
        return (await answers)[1:]

    assert (asyncio.run(ask(1, 2, 4)), batches) == ([1, 0.5, 0.25], [[1, 2, 4]])
    good, bad = asyncio.run(ask(2, 0))
    assert (good, type(bad)) == (0.5, ZeroDivisionError)


def test_nothing_is_logged():
    with serving() as server:
        server.http.get("/v2/check", params={"language": "fr", "text": "a secret"})
        server.post("words", text="a secret")
        server.post("choose", text="a secret", extra="a secret")
        assert server.stop() == ""


def test_a_crash_is_logged_without_the_text(caplog):
    async def app(scope, receive, send):
        raise KeyError((await receive())["body"])

    async def ask():
        async with httpx2.AsyncClient(transport=httpx2.ASGITransport(Guard(app, [], []))) as client:
            return await client.post("http://localhost/", content="a secret")

    assert asyncio.run(ask()).status_code == 500
    assert "KeyError" in caplog.text
    assert "secret" not in caplog.text


def test_bad_options(server, command):
    assert command("serve", "--port", server.http.base_url.port).refuses("another --port")
    assert command("serve", "--port", 70000).refuses("--port")
    assert command("serve", "--allow-origin", "example.org").refuses("https://example.org")
    assert command("serve", "--index", "nowhere").refuses("nowhere")

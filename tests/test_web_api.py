import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st
from servers import english_index, serving

GAP = "I need a cup of ___ coffee."
MISUSE = "🙂🙂 I drank powerful coffee."
HARD = "We purchased a house.\r\nThe work will commence in May."


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    return english_index(tmp_path_factory.mktemp("web"))


@pytest.fixture(scope="module")
def server(index):
    with serving("--index", index) as server:
        yield server


@pytest.mark.parametrize(
    ("verb", "body", "arguments"),
    [
        ("choose", {"text": GAP, "candidates": ["powerful", "strong"]}, [GAP, "powerful", "strong"]),
        ("suggest", {"text": "She [purchased] it.", "top": 3}, ["She [purchased] it.", "--top", 3]),
        ("compare", {"words": ["strong", "powerful"]}, ["strong", "powerful"]),
        ("search", {"query": "strong|weak _"}, ["strong|weak _"]),
    ],
)
def test_a_verb_gives_what_the_command_does(server, index, command, verb, body, arguments):
    assert [server.post(verb, **body).json()] == command(verb, *arguments, "--index", index, "--json").rows


def test_check_gives_the_commands_findings(server, index, command):
    found = server.post("check", text=MISUSE).json()
    assert [(one["word"], one["start"]) for one in found] == [("powerful", 11)]
    assert [{"file": "-", **one} for one in found] == command(
        "check", "--index", index, "--json", stdin=MISUSE
    ).rows
    assert server.post("check", text=MISUSE, ignore=["powerful"]).json() == []


def test_simplify_gives_the_commands_words(server, index, command):
    found = server.post("simplify", text=HARD, level="A2").json()
    ran = command("simplify", "--level", "A2", "--index", index, "--json", stdin=HARD)
    assert [{"file": "-", **one} for one in found["words"]] == ran.rows
    assert found["text"].startswith("We bought a house.\r\n")
    assert found["after"] > found["before"]


def test_a_language_loads_on_first_use_and_needs_no_index(server):
    def chinese():
        return next(one for one in server.http.get("/api/status").json()["languages"] if one["code"] == "zh")

    assert (chinese()["loaded"], chinese()["indexed"]) == (False, False)
    # Reading more can ___ your level: raise, or enlarge.
    choice = server.post("choose", text="多读书可以___写作水平。", choices=["扩大", "提高"]).json()
    assert (choice["method"], choice["fitting"]) == ("neural", ["提高"])
    assert chinese()["loaded"]
    lacking = server.post("search", query="提高_", lang="zh")
    assert lacking.status_code == 409
    assert "wordfit index build" in lacking.json()["error"]


@pytest.mark.parametrize(
    ("text", "tag", "words"),
    [
        ("🙂 這個問題 OK 嗎？", "zh-Hant", ["這個", "問題", "嗎"]),  # Is this question OK?
        ("这个问题", "zh-Hans", ["这个", "问题"]),
        ("本を読む。", "ja", ["本", "を", "読む"]),  # Read a book.
        ("See www.example.org, 3 times.", "en", ["See", "times"]),
        (" ", None, []),
    ],
)
def test_words(server, text, tag, words):
    found = server.post("words", text=text).json()
    assert (found["tag"], [text[start:end] for start, end in found["spans"]]) == (tag, words)


@pytest.mark.parametrize(
    ("verb", "body", "field"),
    [
        ("choose", {"candidates": ["a", "b"]}, "text"),
        ("choose", {"text": "no gap", "candidates": ["a", "b"]}, "text"),
        ("choose", {"text": GAP, "candidates": ["a"]}, "candidates"),
        ("choose", {"text": GAP, "candidates": ["a", "a"]}, "candidates"),
        ("choose", {"text": GAP, "candidates": ["a", " "]}, "candidates"),
        ("choose", {"text": GAP, "candidates": "a b"}, "candidates"),
        ("choose", {"text": GAP, "set": "nothing"}, "set"),
        ("choose", {"text": GAP, "set": "en-1", "candidates": ["a", "b"]}, "set"),
        ("choose", {"text": GAP, "set": "en-1", "method": "dice"}, "method"),
        ("choose", {"text": GAP, "set": "en-1", "lang": "fr"}, "lang"),
        ("suggest", {"text": "a word", "start": 2}, "start"),
        ("suggest", {"text": "a word", "start": 2, "end": 99}, "start"),
        ("suggest", {"text": "a [word]", "top": 0}, "top"),
        ("suggest", {"text": "a [word]", "level": "N3"}, "level"),
        ("simplify", {"text": "a word"}, "level"),
        ("simplify", {"text": "a word", "level": "Z9"}, "level"),
        ("check", {"text": "Это не тот язык."}, "lang"),  # This is the wrong language.
        ("check", {"text": 7}, "text"),
        ("compare", {"words": ["one"]}, "words"),
        ("compare", {"words": list("abcdef")}, "words"),
        ("search", {"query": "a (b"}, "query"),
    ],
)
def test_a_bad_request_names_its_field(server, verb, body, field):
    refused = server.post(verb, **body)
    assert (refused.status_code, refused.json()["field"]) == (422, field)


@pytest.mark.parametrize("field", ["model", "index", "vocabulary", "lexicon", "sets", "file", "thresholds"])
def test_no_request_names_a_file_or_a_model(server, index, field):
    for verb, body in (("suggest", {}), ("simplify", {"level": "B1"}), ("check", {}), ("choose", {})):
        refused = server.post(verb, text="a [word]", **body, **{field: str(index)})
        assert (refused.status_code, refused.json()["field"]) == (422, field)


@pytest.mark.parametrize(
    "content", [b"", b"{", b"[]", b"\xff\xfe\xfd", b"[" * 100_000, b'{"text": "\\ud83d"}']
)
def test_a_body_that_is_not_an_object_of_whole_characters(server, content):
    refused = server.http.post("/api/check", content=content, headers={"Content-Type": "application/json"})
    assert refused.status_code in (400, 422)
    assert refused.json()["field"] in ("body", "text")


_texts = st.text("ab _[]|~()\n\0é🙂", max_size=12)
_values = _texts | st.none() | st.integers(-2, 12) | st.lists(_texts, max_size=3)
_fields = {
    "choose": ["text", "candidates", "start", "end"],
    "suggest": ["text", "start", "end", "top"],
    "check": ["text", "ignore"],
    "compare": ["words", "top"],
    "search": ["query", "top"],
}


@given(st.sampled_from(list(_fields)), st.data())
def test_odd_requests_are_answered_or_refused(server, verb, data):
    first, *others = _fields[verb]
    main = st.lists(_texts, max_size=3) if first == "words" else _texts
    body = data.draw(st.fixed_dictionaries({first: main}, optional=dict.fromkeys(others, _values)))
    answer = server.post(verb, lang="en", **body)
    assert answer.status_code == 200 or (answer.status_code == 422 and answer.json()["field"])


def test_many_clients_get_the_answers_of_one(server):
    asked = [
        *(("choose", {"text": f"It was a ___ task for {n} people.", "set": "en-1"}) for n in range(20)),
        *(("suggest", {"text": f"They [began] {n} days ago.", "top": 1 + n % 2}) for n in range(8)),
        ("choose", {"text": "no gap", "set": "en-1"}),
    ]

    def ask(question):
        return server.post(question[0], **question[1]).json()

    with ThreadPoolExecutor(16) as clients:
        together = list(clients.map(ask, asked))
    assert together == list(map(ask, asked))


def test_openapi_describes_every_verb_and_its_examples_work(server):
    described = server.http.get("/openapi.json").json()
    schemas = described["components"]["schemas"]
    for verb in ("choose", "suggest", "simplify", "check", "compare", "search"):
        operation = described["paths"][f"/api/{verb}"]["post"]
        body = operation["requestBody"]["content"]["application/json"]["schema"]["$ref"].split("/")[-1]
        assert server.post(verb, **schemas[body]["examples"][0]).status_code == 200
        assert "$ref" in json.dumps(operation["responses"]["200"])
    assert {"word", "probability", "evidence"} <= set(schemas["Candidate"]["properties"])
    assert "en-1" in [one["name"] for one in server.http.get("/api/sets").json()]

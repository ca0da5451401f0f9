import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from language_tool_python import LanguageTool
from language_tool_python.exceptions import LanguageToolError
from servers import serving

from wordfit import Edit, Finding, Replacement
from wordfit.web.annotated import Annotated, Part
from wordfit.web.languagetool import RULES, match

MISUSE = "🙂🙂 I drank powerful coffee."


@pytest.fixture(scope="module")
def server():
    with serving() as server:
        yield server


def check(server, **form):
    return server.http.post("/v2/check", data={"language": "en-US"} | form)


def in_units(text, offset, length):
    return text.encode("utf-16-le")[2 * offset : 2 * (offset + length)].decode("utf-16-le")


def test_the_real_client_corrects_a_text(server):
    with LanguageTool("en-GB", remote_server=server.url) as tool:
        (found,) = tool.check(text := f"Good morning.\n{MISUSE}")
        assert (found.matched_text, found.sentence, found.rule_id) == ("powerful", MISUSE, "WORDFIT_MISUSE")
        assert found.get_line_and_column(text) == (2, 12)
        assert tool.correct(MISUSE) == "🙂🙂 I drank strong coffee."
        assert tool.check("") == []
        tool.disabled_rules.add(found.rule_id)
        assert tool.check(MISUSE) == []
        tool.language = "auto"
        # "Ate" the medicine becomes "drank" it.
        assert tool.correct("頭が痛いので薬を食べた。") == "頭が痛いので薬を飲んだ。"
        with pytest.raises(LanguageToolError, match="not in Chinese"):
            tool.check("Это не тот язык.")


def test_an_answer_has_every_field_and_counts_in_utf16(server):
    answer = check(server, text=MISUSE, language="auto", preferredVariants="de-DE,en-GB").json()
    (found,) = answer["matches"]
    assert {"name", "version", "buildDate", "apiVersion"} <= set(answer["software"])
    assert answer["language"]["code"] == answer["language"]["detectedLanguage"]["code"] == "en-GB"
    assert set(found) == {
        *(
            "message",
            "shortMessage",
            "replacements",
            "offset",
            "length",
            "context",
            "sentence",
            "type",
            "rule",
        ),
        *("ignoreForIncompleteSentence", "contextForSureMatch"),
    }
    assert set(found["rule"]) == {"id", "description", "issueType", "category"}
    assert (found["offset"], found["length"], found["replacements"][0]) == (13, 8, {"value": "strong"})
    assert in_units(**found["context"]) == "powerful"


def test_every_listed_language_is_taken(server):
    listed = server.http.get("/v2/languages").json()
    assert {one["code"] for one in listed} == {"zh", "ja", "en"}
    for one in listed:
        assert check(server, text="", language=one["longCode"]).json()["language"]["name"] == one["name"]


def test_annotated_data(server):
    parts = [
        {"markup": "<h1 title='🙂'>"},
        {"text": "Breakfast"},
        {"markup": "</h1><p>", "interpretAs": "\n\n"},
        {"text": "I drank "},
        {"markup": "<b>"},
        {"text": "powerful"},
        {"markup": "</b>"},
        {"text": " coffee."},
    ]
    (found,) = check(server, data=json.dumps({"annotation": parts})).json()["matches"]
    whole = "".join(part.get("text") or part["markup"] for part in parts)
    assert in_units(whole, found["offset"], found["length"]) == "powerful"
    assert found["sentence"] == "I drank powerful coffee."
    assert check(server, data=json.dumps({"text": "\ud83d " + MISUSE})).json()["matches"][0]["offset"] == 15


@given(
    st.lists(st.builds(Part, st.text("a語🙂", max_size=3), st.none() | st.text("<🙂", max_size=2))), st.data()
)
def test_a_placed_span_is_the_same_text_in_the_clients_document(parts, data):
    text = Annotated([*parts, Part("z")])
    whole = "".join(part.read if part.markup is None else part.markup for part in parts) + "z"
    start = data.draw(st.integers(0, len(text.text) - 1))
    end = data.draw(st.integers(start + 1, len(text.text)))
    if place := text.place(start, end):
        assert in_units(whole, *place) == text.text[start:end]
    else:
        assert any(part.markup is not None for part in parts)


@pytest.mark.parametrize(
    ("parts", "place", "values"),
    [
        ([Part("a big hall")], (0, 5), ["an enormous", "a large"]),
        ([Part("a "), Part("", "<b>"), Part("big hall")], (5, 3), ["large"]),
    ],
)
def test_a_replacement_takes_in_its_article_but_never_markup(parts, place, values):
    candidates = (
        Replacement("enormous", 2, (Edit(0, 1, "an"), Edit(2, 5, "enormous"))),
        Replacement("large", 1),
    )
    found = match(
        Annotated(parts), [(0, 10)], RULES[0], Finding(2, 5, 1, 3, "big", candidates, "misuse", "en")
    )
    assert (found["offset"], found["length"]) == place
    assert [one["value"] for one in found["replacements"]] == values
    assert "an enormous" in found["message"]


@pytest.mark.parametrize(
    ("form", "rules"),
    [
        ({}, {"MISUSE"}),
        ({"level": "picky"}, {"MISUSE", "REPEAT"}),
        ({"level": "picky", "mode": "textLevelOnly"}, {"REPEAT"}),
        ({"enabledRules": "WORDFIT_REPEAT", "enabledOnly": "true"}, {"REPEAT"}),
        ({"disabledCategories": "TYPOS,COLLOCATIONS"}, set()),
    ],
)
def test_rules_are_turned_on_and_off(server, form, rules):
    text = f"{MISUSE} We have a big house, a big garden and a big car."
    found = check(server, text=text, **form).json()["matches"]
    assert {one["rule"]["id"].removeprefix("WORDFIT_") for one in found} == rules


@pytest.mark.parametrize(
    ("form", "field"),
    [
        ({}, "text"),
        ({"text": "a", "data": "{}"}, "text"),
        ({"text": "a", "language": "fr"}, "language"),
        ({"text": "a", "language": ""}, "language"),
        ({"data": "{"}, "data"),
        ({"data": "[]"}, "data"),
        ({"data": '{"annotation": [{"text": 1}]}'}, "data"),
        ({"data": '{"annotation": [{"text": "a", "markup": "b"}]}'}, "data"),
    ],
)
def test_a_bad_form_names_its_field(server, form, field):
    refused = check(server, **form)
    assert (refused.status_code, refused.text.split(": ")[1]) == (400, field)

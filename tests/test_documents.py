import codecs
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordfit import Edit, InputError
from wordfit.documents import MAX_BYTES, Document, chunks, language_of, read_document
from wordfit.languages import LANGUAGES
from wordfit.tasks.settings import read_settings

JAPANESE = "昨日は頭が痛かったので、病院でもらった薬を食べた。\r\n今日はもう元気です。\r\n"  # "...I ate the medicine."
MARKDOWN = """---
title: front matter
---
# A *fine* heading

Some **bold** text with `inline code`, a [link *text*](http://x.org/page "title") and
a wrapped line.<br> See <http://y.org>, https://z.org/strong-tea, [ref][r] or ![alt](pic.png).

```python
fenced = "code"
```

    indented code

> - quoted snake_case item

| head | other |
|---|---|
| cell | cell two |

<div>html block</div>

[r]: http://reference.org
"""


def sentences(text, lang="en", markdown=False):
    return [s for chunk in chunks(Document(text, markdown), LANGUAGES[lang]) for s in chunk]


def free_words(text, markdown):
    spans = (
        sentence.span(token.start, token.end)
        for sentence in sentences(text, markdown=markdown)
        for token in LANGUAGES["en"].tokenize(sentence.text)
        if token.text.isalpha()
    )
    return " ".join(text[slice(*span)] for span in spans if span)


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_only_the_prose_of_markdown_may_change(line_end):
    assert free_words(MARKDOWN.replace("\n", line_end), True) == (
        "A fine heading Some bold text with a and a wrapped line See or quoted item head other cell cell two"
    )


def test_the_model_reads_markdown_without_its_markup():
    (sentence,) = sentences("I drank **strong** [black](http://a.b) tea\nfrom a `cup`.", markdown=True)
    assert sentence.text == "I drank strong black tea from a `cup`."
    assert sentence.placed([Edit(8, 14, "weak")]) == (Edit(10, 16, "weak"),)
    assert sentence.placed([Edit(2, 14, "x")]) is None


def test_addresses_in_plain_text_are_left_alone():
    assert free_words("Mail big@cat.org or see www.big.org/cat and big/red/cat.txt now", False) == (
        "Mail or see and now"
    )


def test_wrapped_lines_are_joined_and_headings_are_not():
    found = sentences("A title\nShe drank a cup of\r\nstrong tea.\n\nthen left")
    assert [s.text for s in found] == ["A title", "She drank a cup of strong tea.", "then left"]


@given(st.text("ab 。.\n\r\t*_`[]()<>|#-\\&;!薬🙂", max_size=60), st.booleans())
def test_every_free_character_is_where_it_is_said_to_be(text, markdown):
    for sentence in sentences(text, "ja", markdown):
        assert list(sentence.offsets) == sorted(set(sentence.offsets))
        for char, offset, locked in zip(sentence.text, sentence.offsets, sentence.locked, strict=True):
            assert locked or text[offset] == char


def test_an_endless_sentence_comes_in_parts():
    text = "薬を飲んで" * 4000  # "take medicine and", with no full stop
    found = sentences(text, "ja")
    assert "".join(s.text for s in found) == text
    assert max(len(s.text) for s in found) <= 400


def test_lines_and_columns():
    document = Document("a\r\n🙂b\rc\nd")
    assert [document.position(i) for i in (0, 4, 6, 8)] == [(1, 1), (2, 2), (3, 1), (4, 1)]


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        (b"", "utf-8"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (b"", "cp932"),
        (b"", "euc_jp"),
        (b"", "iso2022_jp"),
    ],
)
def test_a_file_is_saved_as_it_was_found(tmp_path, mark, encoding):
    file = tmp_path / "a.txt"
    file.write_bytes(mark + JAPANESE.encode(encoding))
    document = read_document(file)
    assert document.text == JAPANESE
    at = JAPANESE.index("食べた")
    document.save([Edit(at, at + 3, "飲んだ")])
    assert file.read_bytes() == mark + JAPANESE.replace("食べた", "飲んだ").encode(encoding)


def test_a_character_with_two_codes_keeps_its_own(tmp_path):
    file = tmp_path / "a.txt"
    file.write_bytes(b"\xfa\x4a" + "と薬".encode("cp932") + b"\xfa\x4a")
    read_document(file, "cp932").save([Edit(2, 3, "お茶")])
    assert file.read_bytes() == b"\xfa\x4a" + "とお茶".encode("cp932") + b"\xfa\x4a"


def test_a_file_is_left_alone_if_an_edit_cannot_be_written_or_it_has_changed(tmp_path):
    file = tmp_path / "a.txt"
    file.write_bytes(JAPANESE.encode("cp932"))
    document = read_document(file)
    with pytest.raises(InputError, match=r"a\.txt.*'药'.*cp932"):
        document.save([Edit(0, 1, "药")])
    assert file.read_bytes() == document.saved
    file.write_text("newer")
    with pytest.raises(InputError, match="changed"):
        document.save([Edit(0, 1, "今")])
    assert file.read_text() == "newer"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (random.Random(0).randbytes(4000), "not text"),
        (b"a" * (MAX_BYTES + 1), "over 10 MB"),
        ("Я выпил крепкий кофе.".encode(), "not in Chinese"),
        (b"Nous avons bu un cafe tres fort ce matin avant de partir.", "not in Chinese"),
        (b"Ich habe heute einen sehr starken Kaffee getrunken.", "not in Chinese"),
    ],
    ids=["binary", "large", "Russian", "French", "German"],
)
def test_bad_files_are_refused_by_name(tmp_path, data, cause):
    (tmp_path / "bad.txt").write_bytes(data)
    with pytest.raises(InputError, match=rf"bad\.txt.*{cause}"):
        language_of(read_document(tmp_path / "bad.txt"))


def test_the_language_is_that_of_the_prose():
    text = "请运行：\n\n```\n" + "print the result of the long program\n" * 9 + "```"  # "Please run:"
    assert language_of(Document(text, markdown=True)).code == "zh"
    assert language_of(Document(" 12 + 3\n")) is None


def test_settings_come_from_the_nearest_file(tmp_path, monkeypatch):
    (tmp_path / "wordfit.toml").write_text('[check]\nignore = ["big"]\nsets = "mine.txt"\n[simplify]\nx = 1')
    (tmp_path / "below").mkdir()
    monkeypatch.chdir(tmp_path / "below")
    settings = read_settings("check", ["ignore", "sets"])
    assert (settings.words("ignore"), settings.path("sets")) == (("big",), tmp_path / "mine.txt")
    with pytest.raises(InputError, match="no setting 'x'"):
        read_settings("simplify", ["level"])
    with pytest.raises(InputError, match="must be a list"):
        settings.words("sets")

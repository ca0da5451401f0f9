"""What `index build` and `index import` read, and what they refuse."""

import bz2
import gzip
import json
import lzma
import re

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordfit import InputError
from wordfit.corpus.ngram_files import parse
from wordfit.corpus.shard import zstd
from wordfit.indexes import END, START, Frame, Index, build_index, import_ngrams
from wordfit.interning import split_lines
from wordfit.languages import LANGUAGES
from wordfit.languages.bulk import analyser_for

# The minister took responsibility. We looked into the cause of the accident.
LINES = ["大臣は責任を取った。", "私たちは事故の原因を詳しく調べました。"]
TEXT = "\n".join(LINES)


def parquet(**columns):
    sink = pa.BufferOutputStream()
    pq.write_table(pa.table(columns), sink)
    return sink.getvalue().to_pybytes()


def json_lines(field):
    return "\n".join(json.dumps({"id": 1, field: line}) for line in LINES).encode()


def read(folder, name, data, make=build_index, lang="ja", **options):
    (folder / name).write_bytes(data)
    return Index(make(folder / name, folder / "index", lang=lang, **options).path)


@pytest.mark.parametrize(
    ("name", "data", "options"),
    [
        ("a.txt.gz", gzip.compress(TEXT.encode(), mtime=0), {}),
        ("a.bz2", bz2.compress(TEXT.encode()), {}),
        ("a.xz", lzma.compress(TEXT.encode("cp932")), {}),
        ("a.zst", zstd.compress(TEXT.encode()), {}),
        ("a.txt", TEXT.replace("\n", "\r\n\r\n").encode("utf-16"), {}),
        ("a.txt", TEXT.replace("\n", "\r").encode("utf-8-sig"), {}),
        ("a.jsonl", json_lines("text"), {}),
        ("a.jsonl.gz", gzip.compress(json_lines("body"), mtime=0), {"field": "body"}),
        ("a.parquet", parquet(id=[1, 2, 3], body=[*LINES, None]), {"field": "body"}),
        ("unnamed", parquet(text=[TEXT]), {}),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_every_container_gives_the_same_text(tmp_path, name, data, options):
    index = read(tmp_path, name, data, **options)
    assert [example.text for example in index.examples(["を"], 5)] == LINES[::-1]
    assert index.manifest.sentences == 2


def test_utf8_after_a_long_ascii_beginning(tmp_path):
    index = read(
        tmp_path, "a.txt", b"plain words\n" * 100_000 + "a café\n".encode(), lang="en", tokenized=True
    )
    assert index.count(["café"]) == 1


@given(st.text(st.sampled_from("ab語é\0 \t\n\x1f\x85\u3000\u2028"), max_size=60))
def test_words_are_split_as_python_splits_them(text):
    tokens, forms = split_lines(f"{text}\n".encode())
    lines = filter(None, (line.split() for line in text.split("\n")))
    assert [forms[token] for token in tokens] == ["", *(word for line in lines for word in [*line, ""])]
    assert len(set(forms)) == len(forms)


def test_more_words_than_the_first_table_holds():
    words = [f"a-long-word-{number}" for number in range(400_000)]
    tokens, forms = split_lines(" ".join([*words, words[7], "\n"]).encode())
    assert (forms[1:], tokens[-2]) == (words, 8)


def test_folders_globs_and_standard_input(command, tmp_path):
    for name in ("texts/a.txt", "texts/deep/b.txt", "texts/.hidden", "c1.txt", "c2.txt"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("One line.")
    inputs = ("texts", "c*.txt", "c1.txt", "-")
    ran = command(
        "index", "build", *inputs, "--out", "texts/index", "--json", stdin="One more.", cwd=tmp_path
    )
    assert (ran.rows[0]["lang"], ran.rows[0]["sentences"]) == ("en", 5)


def test_limit(tmp_path):
    assert read(tmp_path, "a.txt", b"Ten bytes\n" * 1000, lang="en", limit="1k").manifest.sentences == 103


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("cut.gz", gzip.compress(TEXT.encode() * 9, mtime=0)[:-12], "cannot read"),
        ("cut.parquet", parquet(text=LINES)[:-9], "cannot read"),
        ("late.txt", TEXT.encode() * 20_000 + b"\n\xff\xfe\xfa", "not valid utf-8"),
        ("picture.png", b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 9, "not text"),
        ("a.jsonl", json_lines("body"), "--field one of: id, body"),
        ("b.jsonl", json_lines("text") + b"\n{broken", "line 3"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_input_is_named_and_leaves_nothing(tmp_path, name, data, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        read(tmp_path, name, data)
    assert name in str(refusal.value)
    assert not (tmp_path / "index").exists()


def test_web_1t_layout(tmp_path):
    files = {
        "1gms/vocab.gz": "<S>\t7\n</S>\t7\n<UNK>\t2\n發現\t5000000000\n发现\t1\n問題\t9\n",  # find; problem
        "1gms/vocab_cs.gz": "發現\t5000000000\n",
        "1gms/total": "5000000012\n",
        "2gms/2gm.idx": "2gm-0000.gz\t<S> 發現\n",
        "2gms/2gm-0000.gz": "<S> 發現\t4\n發現 問題\t4294967297\n問題 </S>\t3\n發現 <UNK>\t2\n",
        "README.txt": "About these files",
    }
    for name, text in files.items():
        (tmp_path / "web" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "web" / name).write_bytes((gzip.compress if ".gz" in name else bytes)(text.encode()))
    index = Index(import_ngrams(tmp_path / "web", tmp_path / "index", lang="zh").path)
    assert (index.tokens, index.manifest.sentences, index.count(["发现"])) == (5000000012, 7, 5000000001)
    assert index.after(["发现"]) == {"问题": 4294967297}
    assert (index.before(["发现"]), index.after(["问题"])) == ({START: 4}, {END: 3})
    assert index.frames.of_noun("问题") == [Frame("问题", "发现", "after", 4294967297)]
    assert index.examples(["问题"]) == []


@pytest.mark.parametrize(
    "text",
    [
        "Strong tea\t1990\t3\t1\nStrong tea\t1991\t4\t2\nstrong tea\t2000\t5\t5\nstrong_ADJ tea\t1990\t9\t1\n"
        "_ADJ_ tea\t1990\t9\t1\n_START_ tea\t1990\t2\t1\ntea ._.\t1990\t2\t1\n",
        "Strong tea\t1990,3,1\t1991,4,2\nstrong tea\t2000,5,5\nstrong tea_NOUN\t1990,9,1\n_START_ tea\t1990,2,1\n",
    ],
    ids=["v2", "v3"],
)
def test_google_books_sums_years_and_skips_tagged_copies(tmp_path, text):
    index = read(tmp_path, "2-00000-of-00001", text.encode(), import_ngrams, "en")
    assert index.before(["tea"]) == {"strong": 12, START: 2}
    assert index.vocabulary.words(range(len(index.vocabulary))) == ["", "strong", "tea"]


@pytest.mark.parametrize(
    "line",
    [
        "a b 5",
        "a b\t",
        "a\t-1",
        "a\t1.5",
        "a\t1,234,567",
        "a\t1 234 567",
        "\t4",
        "a " * 8 + "\t1",
        "a\t" + "9" * 30,
    ],
)
def test_a_bad_count_names_its_file_and_line(tmp_path, line):
    with pytest.raises(InputError, match=r"grams\.txt has the line"):
        read(tmp_path, "grams.txt", f"a\t3\n{line}\n".encode(), import_ngrams, "en")


def plainly_parsed(line):
    """A line's words and count; None if it is not in any of the three layouts."""
    words, _, counts = line.partition("\t")
    words, numbers = tuple(words.split()), counts.replace(",", " ").split()
    if not words and not numbers:
        return (), 0
    if re.fullmatch(r"\s*\d+\s*", counts):
        count = int(counts)
    elif re.fullmatch(r"(\d{4} \d+ \d+ )+", " ".join([*numbers, ""])):
        count = sum(map(int, numbers[1::3]))
    else:
        return None
    return (words, count) if 1 <= len(words) <= 7 and max(count, *map(int, numbers)) < 2**56 else None


@settings(max_examples=500)
@given(
    st.lists(st.sampled_from(["b", "語", "b語語語", "7", ",", ""]), max_size=9),
    st.lists(
        st.sampled_from(["\t", "\t", ",", " ", "0", "12", "1990", "1990,3,1", "9" * 17, "x"]), max_size=7
    ),
)
def test_an_ngram_line_is_read_rightly_or_refused(words, tail):
    line = " ".join(words) + "\t" + "".join(tail)
    try:
        rows = parse(f"{line}\n".encode(), [("grams", 0)], analyser_for(LANGUAGES["en"]))
    except InputError:
        assert plainly_parsed(line) is None
        return
    found = [
        (tuple(rows.words[cell - 1] for cell in cells if cell), count)
        for cells, count in zip(rows.cells.T, rows.counts, strict=True)
    ]
    expected = plainly_parsed(line)
    assert expected is not None
    assert found == [expected] * bool(expected[1])


KYOTO = """<?xml version="1.0" encoding="Shift_JIS"?>
<caseframedata><entry headword="調査/ちょうさ+する/する"><caseframe id="1">
  <argument case="ヲ格"><component frequency="7">原因/げんいん?元因/げんいん</component>
    <component frequency="3">&lt;時間&gt;</component></argument></caseframe>
  <caseframe id="2"><argument case="ヲ格"><component frequency="5">原因/げんいん</component></argument>
</caseframe></entry></caseframedata>
"""


@pytest.mark.parametrize(
    "frames",
    [
        gzip.compress(KYOTO.encode("cp932"), mtime=0),
        "原因\tを\t調査する\t12\n".encode(),
        "Frames\r\nPredicate,Noun,Case,Frequency\r\n調査する,原因,ヲ,12\r\n".encode("utf-8-sig"),
    ],
    ids=["xml", "tsv", "csv"],
)
def test_frames_from_a_file_replace_the_rules(tmp_path, frames):
    (tmp_path / "frames").write_bytes(frames)
    index = read(tmp_path, "a.txt", TEXT.encode(), frames=tmp_path / "frames")
    assert index.frames.of_predicate("調査する") == index.frames.of_noun("原因")  # investigate; cause
    assert index.frames.of_noun("原因") == [Frame("原因", "調査する", "を", 12)]


@pytest.mark.parametrize("frames", [KYOTO[:-30], "原因\tを\n", "原因\tを\t調査する\tmany\n", ""])
def test_bad_frames_are_refused(tmp_path, frames):
    (tmp_path / "bad-frames").write_text(frames, encoding="utf-8")
    with pytest.raises(InputError, match="bad-frames"):
        read(tmp_path, "a.txt", TEXT.encode(), frames=tmp_path / "bad-frames")

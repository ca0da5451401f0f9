"""`wordfit check` and `wordfit eval check`, run as a user runs them."""

import json
import random

import pytest

from wordfit.indexes import build_index

COFFEE = "I drank powerful coffee.\n"
# "I had a headache yesterday, so I 'ate' the medicine that I got at the hospital. Today I am well."
JAPANESE = "昨日は頭が痛かったので、病院でもらった薬を食べた。\r\n今日はもう元気です。\r\n"
# "Yesterday's meeting was long. He said that he 'did' a mistake, and everyone forgave him."
SIMPLIFIED = "昨天的会议很长。\n他说他做了一个错误，大家都原谅了他。\n"
TRADITIONAL = "昨天的會議很長。\n他說他做了一個錯誤，大家都原諒了他。\n"


@pytest.fixture
def write(tmp_path):
    def save(name, text, encoding="utf-8"):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode(encoding))
        return name

    return save


@pytest.fixture
def run(command, tmp_path):
    return lambda *arguments, **options: command(*arguments, cwd=tmp_path, **options)


def test_findings_are_printed_by_line_and_column(run):
    ran = run("check", "-", stdin="Good morning.\n" + COFFEE)
    assert (ran.returncode, ran.stdout, ran.stderr) == (1, "-:2:9: powerful → strong\n", "")


def test_an_empty_file_is_clean(run, write):
    ran = run("check", write("empty.txt", ""))
    assert (ran.returncode, ran.stdout, ran.stderr) == (0, "", "")


def test_each_bad_file_gets_a_line_and_the_rest_are_done(run, write):
    bad = [write("a.bin", random.Random(0).randbytes(4000)), write("ru.txt", "Я выпил кофе."), "missing.txt"]
    ran = run("check", *bad, write("good.txt", COFFEE), "--json")
    assert ran.returncode == 2
    assert [name in line for name, line in zip(bad, ran.stderr.splitlines(), strict=True)] == [True] * 3
    assert [(row["file"], row["start"], row["end"], row["word"]) for row in ran.rows] == [
        ("good.txt", 8, 16, "powerful")
    ]


@pytest.mark.parametrize(
    ("text", "encodings"),
    [
        (JAPANESE, ["shift_jis", "euc_jp", "utf-16"]),
        (SIMPLIFIED, ["gbk", "utf-8-sig"]),
        (TRADITIONAL, ["big5"]),
    ],
)
def test_every_encoding_gives_the_same_findings(run, write, text, encodings):
    files = [write(encoding, text, encoding) for encoding in ("utf-8", *encodings)]
    rows = run("check", *files, "--json").rows
    assert [row.pop("file") for row in rows] == files
    assert all(row == rows[0] for row in rows)


def test_with_no_model_it_says_that_it_could_not_check(run, tmp_path):
    empty = {
        "WORDFIT_CACHE": str(tmp_path / "cache"),
        "HF_HOME": str(tmp_path / "hub"),
        "HF_HUB_OFFLINE": "1",
    }
    ran = run("check", "-", stdin=COFFEE, env=empty | {"HF_HUB_CACHE": str(tmp_path / "hub")})
    assert ran.returncode == 2
    assert "could not check" in ran.stderr.splitlines()[-1]


def test_an_index_gives_evidence(run, write, tmp_path):
    write("corpus.txt", "We drank strong coffee.\n" * 5 + "It is a powerful engine.\n")
    build_index(tmp_path / "corpus.txt", tmp_path / "index", lang="en")
    (row,) = run("check", "-", "--index", "index", "--json", stdin=COFFEE).rows
    assert "drank strong coffee" in json.dumps(row["candidates"][0]["evidence"])


def test_sets_ignore_and_calibration_from_the_settings_file(run, write):
    text = write("a.txt", COFFEE + "The ship dropped propeller in the bay for the night.\n")
    write("sets.txt", "ship: anchor, propeller\n")
    write("wordfit.toml", '[check]\nsets = "sets.txt"\nignore = ["powerful coffee"]\n')
    assert run("check", text).stdout == "a.txt:2:18: propeller → anchor\n"
    assert "wordfit-thresholds.json" in run("check", "--calibrate", text).stderr
    assert run("check", text).returncode == 0


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("wordfit.toml", "[check]\nignore = big", "not valid TOML"),
        ("wordfit-thresholds.json", "[1]", "thresholds"),
    ],
)
def test_bad_settings_are_refused(run, write, name, text, cause):
    write(name, text)
    assert run("check", "-", stdin=COFFEE).refuses(cause)


def test_eval_measures_clean_text_gaps_and_essays(run, write):
    right = "The minister must take full ___ for the failure of the plan."
    essay = {"text": COFFEE + "She did a mistake. It is blue.", "errors": [
        {"start": 8, "end": 16, "type": "Svs", "answer": "strong"}, {"start": 50, "end": 54, "type": "Sn"}
    ]}  # fmt: skip
    gap = {"text": right, "choices": ["responsibility", "burden"], "answer": "responsibility"}
    files = write("clean.txt", COFFEE + "It is a hard job.\n"), write("gaps.jsonl", json.dumps(gap))
    ran = run("eval", "check", *files, write("essays.jsonl", json.dumps(essay) + '\n{"text": "x"}'), "--json")
    assert ran.refuses("essays.jsonl:2")
    found = {
        (f["file"], f["measure"]): (f["share"]["hits"], f["share"]["total"]) for f in ran.rows[0]["figures"]
    }
    assert found.pop(("clean.txt", "swaps found and corrected"))[1] == 2
    assert found == {
        ("clean.txt", "false alarms"): (1, 9),
        ("clean.txt", "right uses flagged"): (0, 2),
        ("gaps.jsonl", "right uses flagged"): (0, 1),
        ("gaps.jsonl", "swaps found and corrected"): (1, 1),
        ("essays.jsonl", "findings on a marked error"): (1, 2),
        ("essays.jsonl", "wrong words found"): (1, 2),
        ("essays.jsonl", "wrong words found and corrected"): (1, 2),
    }


def test_eval_prints_a_table_and_refuses_an_empty_file(run, write):
    assert "250.00 per 1,000 words" in run("eval", "check", write("clean.txt", COFFEE)).stdout
    assert run("eval", "check", write("empty.txt", "")).refuses("nothing to measure")

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from wcwidth import wcswidth

from wordfit import Edit, Failure, InputError, WordFit

GAPS = [
    (
        "這將使這___訊息容易解釋",
        ["差錯", "錯", "錯誤", "失察", "過失"],
        "錯誤",
    ),  # makes the (error) message easy to read
    ("他把书还___了我。", ["供应", "给予", "给"], "给"),  # He (gave) the book back to me: the short word wins
    (
        "政府对灾民___了大力支持。",
        ["供应", "给予", "给"],
        "给予",
    ),  # (gave) strong support: the long word wins
    (
        "大臣は事故の＿＿を取って辞任した。",
        ["負担", "責任", "義務"],
        "責任",
    ),  # took (responsibility) and resigned
    ("この店の寿司は___が高い。", ["費用", "値段", "料金"], "値段"),  # The (price) of sushi here is high.
    ("I need a cup of ___ coffee.", ["powerful", "strong"], "strong"),
    ("The plane ___ from Heathrow at noon.", ["lifted", "took off", "rose"], "took off"),
]


@pytest.mark.parametrize(("text", "candidates", "best"), GAPS)
def test_the_right_word_leads(fit, text, candidates, best):
    choice = fit.choose(text, candidates)
    assert choice.best == best
    assert sum(c.probability for c in choice.candidates) == pytest.approx(1)
    assert sorted(c.word for c in choice.candidates) == sorted(candidates)


def test_the_fast_path_stays_near_fp32(fit):
    rows = [{"text": text, "choices": words} for text, words, _ in GAPS]
    for fast, exact in zip(fit.choose_many(rows), WordFit(exact=True).choose_many(rows), strict=True):
        assert fast.best == exact.best
        assert fast.candidates[0].probability == pytest.approx(exact.candidates[0].probability, abs=0.15)


def test_answers_do_not_depend_on_batch_or_thread(fit):
    alone = [fit.choose(text, words).candidates for text, words, _ in GAPS]
    batched = fit.choose_many({"text": text, "choices": words} for text, words, _ in GAPS * 5)
    assert [choice.candidates for choice in batched] == alone * 5
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda gap: fit.choose(*gap[:2]).candidates, GAPS * 3)) == alone * 3


def test_articles_and_capitals_do_not_tip_the_choice(fit):
    def scores(text, words):
        return {c.word.lower(): c.score for c in fit.choose(text, words).candidates}

    assert scores("I made a ___.", ["error", "mistake"]) == scores("I made an ___.", ["error", "mistake"])
    assert scores("___ tea is best.", ["Powerful", "strong"]) == scores(
        "___ tea is best.", ["powerful", "Strong"]
    )
    error = next(c for c in fit.choose("I made a ___.", ["error", "mistake"]).candidates if c.word == "error")
    assert error.edits == (Edit(7, 8, "an"), Edit(9, 12, "error"))


def test_a_word_that_cannot_be_spelt_is_reported(fit):
    last = fit.choose("我的___很忙", ["齉齾", "工作", "任务"]).candidates[
        -1
    ]  # two very rare characters; job; task
    assert (last.word, last.score, last.probability) == ("齉齾", None, 0)
    assert "cannot spell" in last.note
    with pytest.raises(InputError, match="cannot spell any"):
        fit.choose("我的___很忙", ["齉", "齾"])


def test_special_tokens_in_the_text_are_text(fit):
    assert (
        fit.choose("<mask> </s> 大臣は___を取って辞任した。", ["負担", "責任"]).best == "責任"
    )  # responsibility


def test_long_text_is_cut_around_the_gap(fit):
    padding = "The weather was fine. " * 2000
    assert (
        fit.choose(f"{padding}I need a cup of ___ coffee. {padding}", ["powerful", "strong"]).best == "strong"
    )


def test_offsets_stand_in_for_the_gap(fit):
    assert (
        fit.choose("__init__ needs powerful coffee.", ["powerful", "strong"], start=15, end=23).best
        == "strong"
    )


def test_sets_follow_the_script_of_the_text(fit):
    assert fit.choose("请改正这些语法___。", set="zh-2").best == "错误"  # Correct these grammar (errors).
    assert fit.choose("請改正這些語法___。", set="错误").best == "錯誤"
    assert {c.word for c in fit.choose("這是___問題", set="zh-1-printed").candidates} >= {"難懂的"}  # obscure


@pytest.mark.parametrize(
    "saved",
    [
        "喝: 喝, 吃\n".encode(),  # drink, eat
        "我的近义词\r\n\r\n喝、吃\r\n".encode("utf-16"),  # under a title: My near-synonyms
        "Name;Word 1;Word 2;Word 3\n喝;喝;吃;\n;;;\n".encode("utf-8-sig"),
    ],
)
def test_own_sets(tmp_path, saved):
    (tmp_path / "sets.csv").write_bytes(saved)
    own = WordFit(sets=tmp_path / "sets.csv").sets()[0]
    assert (own.name, own.words) == ("喝", ("喝", "吃"))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["No gap here.", "a", "b"], "no gap"),
        (["___ and ___", "a", "b"], "2 gaps"),
        (["One ___", "a"], "two candidates"),
        (["Twice ___", "a", "b", "a"], "'a' is given twice"),
        (["", "a", "b"], "empty"),
        (["A ___", "--set", "nonesuch"], "no set"),
        (["A ___", "a", "b", "--lang", "fr"], "unknown language"),
        (["A ___", "a", "b", "--method", "magic"], "unknown method"),
        (["A ___", "a", "b", "--bogus"], "--bogus"),
        (["--input", "missing.csv"], "missing.csv"),
    ],
)
def test_bad_input_gets_one_line(command, arguments, cause):
    assert command("choose", *arguments).refuses(cause)


def test_the_table_lines_up_and_says_when_both_fit(command):
    lines = command("choose", GAPS[0][0], *GAPS[0][1]).stdout.splitlines()
    assert len({wcswidth(line[: line.index("%")]) for line in lines}) == 1
    assert "Both" in command("choose", "Turn ___ at the next corner.", "left", "right", "very").stdout


def test_a_bad_row_does_not_stop_the_batch(command):
    good = {"text": GAPS[5][0], "choices": GAPS[5][1], "unknown": 1}
    lines = [
        json.dumps(good | {"id": "a"}),
        json.dumps({"id": "b", "text": "no gap"}),
        "{broken",
        json.dumps(good),
    ]
    ran = command("choose", "--input", "-", "--json", stdin="\n".join(lines))
    assert [(row["id"], "error" in row) for row in ran.rows] == [
        ("a", False),
        ("b", True),
        (3, True),
        (4, False),
    ]
    assert ran.rows[0]["candidates"][0]["word"] == "strong"
    assert ran.refuses("row b")


def test_rows_of_the_wrong_shape_fail_alone(fit):
    rows = [
        None,
        {"text": 5},
        {"text": "a ___", "choices": [1, 2]},
        {"text": "a \ud800 ___", "choices": "a b"},
    ]
    assert [type(result) for result in fit.choose_many(rows)] == [Failure] * 4


def test_a_pipe_is_answered_before_it_closes():
    arguments = [sys.executable, "-m", "wordfit", "choose", "--input", "-", "--json"]
    with subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        for number in (1, 2):
            print(json.dumps({"text": GAPS[5][0], "choices": GAPS[5][1]}), file=process.stdin, flush=True)
            assert json.loads(process.stdout.readline())["id"] == number
    assert process.returncode == 0


def test_help_loads_no_model_or_dictionary(command):
    imported = command("--help", env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "wordfit.cli" in imported
    for heavy in ("numpy", "onnxruntime", "tokenizers", "sudachipy", "rjieba", "wordfreq", "numba", "polars"):
        assert f" {heavy}\n" not in imported

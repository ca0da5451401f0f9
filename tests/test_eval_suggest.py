import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordfit import WordFit
from wordfit.errors import InputError
from wordfit.evaluation.statistics import Mean
from wordfit.evaluation.substitute_files import Answer, Case, read_gold
from wordfit.evaluation.substitute_scores import gold_is_lemmas, ranked_words, scores
from wordfit.evaluation.suggest import evaluate_suggest

HALL = "The hallway led to a vast hall."
GOLD = {"big": 3, "huge": 2, "large": 1}
ANNOTATED = "big\thuge\tbig\tvast\tlarge\thuge\tbig"
XML = """<?xml version="1.0" ?>
<corpus lang="english"><lexelt item="bright.a">
<instance id="1"><context>A &#8220;good&#8221 ; &amp; <head>bright</head> boy .</context></instance>
<instance id="2"><context>A <head>brighter</head> lamp .</context></instance>
<instance id="3"><context>Mr <head>Bright</head> came .</context></instance>
</lexelt></corpus>"""
SEMEVAL = """bright.a 1 :: clever 3;quick-witted 1;
bright.a 2 :: strong 1;vivid 1;
bright.a 3 :: pn 4;shining 1;
"""


def write(folder, **files):
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    return [folder / name for name in files]


def case(gold=GOLD, text=HALL, start=21, end=25):
    return Case(1, text, start, end, None, gold)


def test_scores_worked_by_hand():
    found = scores(case(), ["wide", "huge", "big"])
    expected = {
        "P@1": 0,
        "MAP@3": (1 / 2 + 2 / 3) / 3,
        "MAP@10": (1 / 2 + 2 / 3) / 10,
        "Potential@1": 0,
        "Potential@2": 1,
        "Acc@2@top1": 0,
        "Acc@3@top1": 1,
        "best": 0,
        "best-mode": 0,
        "oot": 5 / 6,
        "oot-mode": 1,
    }
    assert {name: found[name] for name in expected} == pytest.approx(expected)


@given(st.dictionaries(st.sampled_from("abcdef"), st.integers(1, 5), min_size=1), st.text("abcdefghijklm"))
def test_scores_are_shares_and_agree_at_rank_one(gold, guesses):
    found = scores(case(gold), ranked_words(case(gold), Answer(guesses, guesses), False))
    assert all(0 <= value <= 1 + 1e-9 for value in found.values())
    assert found["P@1"] == found["MAP@1"] == found["Potential@1"] >= found["Acc@1@top1"]


def test_repeats_and_the_target_earn_nothing():
    words = ["vast", "big", "big", "huge"]
    assert ranked_words(case(), Answer(words, words), False) == ["big", "huge"]


def test_gold_may_be_lemmas_or_forms():
    answer = Answer(["Bought", "Got"], ["buy", "get"])
    lemmas, forms = (case({word: 2}, "Purchased today.", 0, 9) for word in ("buy", "bought"))
    assert gold_is_lemmas([(lemmas, answer)])
    assert not gold_is_lemmas([(forms, answer)])
    assert ranked_words(lemmas, answer, True)[0] == "buy"
    assert ranked_words(forms, answer, False)[0] == "bought"
    assert ranked_words(lemmas, answer, False)[0] == "Bought"


@pytest.mark.parametrize(
    "text",
    [
        json.dumps({"text": HALL, "start": 21, "end": 25, "gold": GOLD}),
        json.dumps({"text": HALL.replace("vast", "[vast]"), "gold": ANNOTATED.split()}),
        f"{HALL}\tvast\t{ANNOTATED}\t\t\r\n",
        f"\ufeffOur test set\n\nSentence,Complex word,First\n{HALL},vast,{ANNOTATED.replace(chr(9), ',')}\n,,\n",
        f"en_1\tenglish\t{HALL}\tvast\t0.25\t{ANNOTATED}\n",
        f"id\tlanguage\tcontext\ttarget\tsubstitution_1\nen_1\ten\t{HALL}\tvast\t{ANNOTATED}\n",
        f"Text,Target,Gold\n{HALL},vast,big 3;huge 2;large\n",
    ],
)
def test_every_format_gives_the_same_case(tmp_path, text):
    ((found,),) = read_gold(write(tmp_path, gold=text)).values()
    assert (found.text, found.start, found.end, found.gold) == (HALL, 21, 25, GOLD)


def test_a_target_is_found_as_a_whole_word_and_in_a_legacy_encoding(tmp_path):
    # Check the route to the airport: way, route.
    rows = f"{HALL}\thall\troom\n空港へのアクセスを調べる。\tアクセス\t行き方\t道\n"
    (tmp_path / "gold").write_bytes(rows.encode("cp932"))
    ((hall, access),) = read_gold([tmp_path / "gold"]).values()
    assert (hall.start, access.start, access.gold) == (26, 4, {"行き方": 1, "道": 1})


def test_semeval_files_score_as_its_scorer_does(tmp_path):
    gold, xml, best, oot = write(
        tmp_path,
        gold=SEMEVAL,
        xml=XML,
        best="bright.a 1 :: clever;dull\nbright.a 2 :: vivid\n",
        oot="bright.a 1 ::: dull;quick-witted;clever\n",
    )
    assert read_gold([gold, xml])[str(gold)][0].text == "A “good” & bright boy ."
    first, second = evaluate_suggest(WordFit(), [gold, xml], predictions=[best, oot]).results
    # The third case has one response that is no name, so it counts for P@1 alone.
    assert first.scores["P@1"].value == pytest.approx(2 / 3)
    assert first.scores["best"].value == pytest.approx((3 / 4 / 2 + 1 / 2) / 2)
    assert (first.scores["best-mode"].value, second.scores["oot"].value, second.unanswered) == (1, 0.5, 2)
    for files, cause in (([gold], "XML file"), ([xml], ".gold file")):
        with pytest.raises(InputError, match=cause):
            read_gold(files)


def test_predictions_find_their_cases_in_any_order(command, tmp_path):
    write(
        tmp_path,
        gold=f"{HALL}\tvast\t{ANNOTATED}\n{HALL}\thall\troom\nA row with no\ttarget\n",
        theirs=f"{HALL.replace('.', ' .')}\thall\troom\n{HALL}\tvast\thuge\n",
        ours='{"id": 1, "candidates": [{"word": "wide"}, {"word": "big"}]}\n{"id": 2, "error": "none"}\n',
    )
    asked = ("eval", "suggest", "gold", "--predictions", "theirs", "--predictions", "ours")
    done = command(*asked, "--json", cwd=tmp_path)
    assert done.refuses("gold:3")
    (report,) = done.rows
    assert [(r["system"], r["by_rank"][:2], r["unanswered"]) for r in report["results"]] == [
        ("theirs", [2, 0], 0),
        ("ours", [0, 1], 1),
    ]
    assert (report["tests"][0]["only_first"], report["tests"][0]["p"]) == (2, pytest.approx(0.5))
    assert "100.0 (34.2-100.0)" in command(*asked, cwd=tmp_path).stdout


def test_the_default_method_is_scored_with_its_options(fit, tmp_path):
    rows = "She purchased a new car.\tpurchased\tbuy\tbuy\tget\tacquire\n"
    (result,) = evaluate_suggest(fit, write(tmp_path, gold=rows)).results
    assert result.scores["Potential@3"].value == 1
    assert "gold:lemmas|method:ranker|simpler:no|lang:en" in result.signature


@pytest.mark.parametrize(
    ("gold", "predictions", "cause"),
    [
        ("", "", "it is empty"),
        ("Just some prose.\n", "", "no known format"),
        (f"{HALL}\tvast\n", "", "no gold substitutes"),
        ('{"text": "a [vast] hall", "gold": {"big": "many"}}', "", "gold must be"),
        (f"{HALL}\tvast\tbig\n", "Another vast hall.\tvast\tbig\n", "answers no case"),
    ],
)
def test_bad_files_are_refused_by_cause(tmp_path, gold, predictions, cause):
    gold, predictions = write(tmp_path, gold=gold, predictions=predictions)
    with pytest.raises(InputError, match=cause):
        evaluate_suggest(WordFit(), [gold], predictions=[predictions])


def test_interval_of_a_mean():
    mean = Mean.of([0.2, 0.4, 0.6, 0.8])
    assert (mean.low, mean.value, mean.high) == pytest.approx((0.247, 0.5, 0.753), abs=1e-3)

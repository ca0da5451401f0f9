import csv
import json
from xml.etree import ElementTree

import pytest
from corpora import brute_counts, table_index, text_index
from test_paraphrasing import ASKED, FRAMES, SENTENCES, write_frames

from wordfit import WordFit
from wordfit.errors import InputError
from wordfit.evaluation.paraphrase import pick_targets
from wordfit.evaluation.sheets import key_path, read_ratings, write_sheet
from wordfit.evaluation.statistics import fleiss_kappa
from wordfit.indexes import Index, build_index

SEVEN_GRAMS = {
    "地方 へ の 電車 に も 乗る": 3,  # Take the train to the country too.
    "空港 へ の アクセス を よく 調べる": 5,  # Look up the access to the airport well.
    "空港 へ の アクセス を 調べ た": 9,  # The same in the past, which is no base form.
    "とても 安い 料金 の バス を 探す": 9,  # Look for a very cheap bus: it opens with an adverb.
}


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    folder = tmp_path_factory.mktemp("index")
    return text_index(folder, SENTENCES, frames=write_frames(folder, FRAMES)).path


@pytest.fixture
def sheet(index, tmp_path):
    rows = [{"text": ASKED}, {"text": "=1+1 is the [route] to go"}, {"text": "the [zebra] to go"}]
    (tmp_path / "targets.jsonl").write_text("\n".join(map(json.dumps, rows)))
    assert not write_sheet(WordFit(index=index), [tmp_path / "targets.jsonl"], tmp_path / "sheet.csv")
    return tmp_path / "sheet.csv"


def rows_of(sheet):
    with sheet.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.reader(stream))


def filled(sheet, name, pick, encoding="utf-8", delimiter=","):
    title, header, *rows = rows_of(sheet)
    with sheet.with_name(name).open("w", encoding=encoding, newline="") as stream:
        rated = ([*row[:2], pick(row[3:]), *row[3:]] for row in reversed(rows))
        csv.writer(stream, delimiter=delimiter).writerows([title, header, *rated])
    return sheet.with_name(name)


@pytest.mark.parametrize("kind", ["text", "tables"])
def test_sentences_run_from_a_noun_to_a_base_verb(tmp_path, kind):
    sentences = [line.split() for line, count in SEVEN_GRAMS.items() for _ in range(count)]
    if kind == "text":
        (tmp_path / "text.txt").write_text("\n".join(map("".join, sentences)), encoding="utf-8")
        index = Index(build_index(tmp_path / "text.txt", tmp_path / "index", lang="ja").path)
    else:
        index = table_index(tmp_path, brute_counts(sentences), lang="ja")
    found = [(t.text[t.start : t.end], t.count) for t in pick_targets(index)]
    assert found == [("アクセス", 5), ("電車", 3)]
    assert len(pick_targets(index, 1)) == 1
    with pytest.raises(InputError, match="up to 7 words"):
        pick_targets(index, length=8)


def test_figures_from_gold_as_a_table_and_a_plot(command, index, tmp_path):
    (tmp_path / "a<b.jsonl").write_text(json.dumps({"text": ASKED, "gold": ["path", "fee"]}))
    asked = ("eval", "paraphrase", "gold", "a<b.jsonl", "--index", index)
    (report,) = command(*asked, "--json", "--plot", "plot.svg", cwd=tmp_path).rows
    assert [figures["method"] for figures in report["figures"]] == ["variety", "cosine-count", "cosine-pmi"]
    variety = report["figures"][0]
    assert (variety["first"]["hits"], variety["top_ten"]["hits"], variety["by_rank"][:4]) == (
        0,
        1,
        [0, 1, 1, 0],
    )
    picture = ElementTree.parse(tmp_path / "plot.svg")
    assert len(picture.findall(".//{*}polyline")) == 3
    assert "a<b.jsonl" in [text.text for text in picture.findall(".//{*}text")]
    assert command(*asked, "--plot", "plot.png", cwd=tmp_path).refuses(".svg")


def test_a_sheet_is_blind_shuffled_and_inert(sheet):
    _, _, *rows = rows_of(sheet)
    items = json.loads(key_path(sheet).read_text())["items"]
    assert len(rows) == 6
    assert not any(method in sheet.read_text() for method in ("variety", "cosine"))
    assert [item["method"] for item in items.values()][:2] != ["variety"] * 2
    assert any(item["ranked"] != item["shown"] for item in items.values())
    assert {row[1] for row in rows} == {ASKED, "'=1+1 is the [route] to go"}


def test_a_sheet_is_never_overwritten(sheet, index):
    with pytest.raises(InputError, match="exists"):
        write_sheet(WordFit(index=index), [sheet.with_name("targets.jsonl")], sheet)


def test_ratings_come_back_by_rank_with_kappa(command, sheet):
    by_word = filled(sheet, "a.csv", lambda words: " Path" if "path" in words else "none")
    by_number = filled(sheet, "b.txt", lambda w: w.index("path") + 1 if "path" in w else "０", "utf-16", "\t")
    (report,) = command(
        "eval", "paraphrase", "ratings", by_word, by_number, "--key", key_path(sheet), "--json"
    ).rows
    variety = [figures for figures in report["figures"] if figures["method"] == "variety"]
    assert [(f["judge"], f["by_rank"][:3], f["top_ten"]["total"]) for f in variety] == [
        ("a.csv", [0, 2, 0], 3),
        ("b.txt", [0, 2, 0], 3),
    ]
    assert report["kappa"] == 1


def test_a_bad_pick_is_named_and_left_out(sheet):
    picks = iter(["", "1 or 2", "11", "1", "0", "2"])
    report = read_ratings(key_path(sheet), [filled(sheet, "a.csv", lambda _: next(picks))])
    assert len(report.failures) == 3
    assert sum(figures.top_ten.total for figures in report.figures) == 6
    assert report.kappa is None


def test_a_blank_sheet_or_the_wrong_key_is_refused(sheet):
    with pytest.raises(InputError, match="no picks"):
        read_ratings(key_path(sheet), [sheet])
    with pytest.raises(InputError, match="not a sheet's key"):
        read_ratings(sheet, [sheet])
    sheet.write_text("item,pick\nq1-none,1\n")
    with pytest.raises(InputError, match="key lacks"):
        read_ratings(key_path(sheet), [sheet])


def test_kappa_worked_by_hand():
    # Pairs agree 2/3 of the time. Chance is (7/12)² + (5/12)².
    assert fleiss_kappa(["aaa", "bbb", "aab", "aba"]) == pytest.approx((2 / 3 - 74 / 144) / (1 - 74 / 144))
    assert fleiss_kappa(["aa", "aa"]) is None

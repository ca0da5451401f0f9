import json
import lzma

import pytest

from wordfit.evaluation.gaps import make_cases
from wordfit.evaluation.statistics import Share
from wordfit.languages import LANGUAGES
from wordfit.tasks.sets import built_in_sets


def test_wilson_interval():
    share = Share.of(8, 10)
    assert (share.low, share.value, share.high) == pytest.approx((0.4902, 0.8, 0.9433), abs=1e-4)


def test_plain_text_gives_one_gap_for_each_occurrence():
    chinese = LANGUAGES["zh"]
    # This job is a hard task. The staff have come. (工作人員, staff, is one word.)
    cases = list(make_cases(["這份工作是艱難的任務。工作人員來了。"], chinese, built_in_sets(chinese)[:7]))
    assert [(case.gap.text, case.answer) for case in cases] == [
        ("這份___是艱難的任務。", "工作"),
        ("這份工作是___的任務。", "艱難"),
        ("這份工作是艱難的___。", "任務"),
    ]


def test_report_by_set_and_file_beside_the_baseline(command, tmp_path):
    row = {"text": "The printer showed an ___ message.", "choices": ["mistake", "error", "oversight"]}
    (tmp_path / "gaps.jsonl").write_text(
        "\n".join(json.dumps(row | {"answer": a}) for a in ("error", "oversight"))
    )
    (tmp_path / "plain.txt.xz").write_bytes(
        lzma.compress(b"The guard was on duty. It is our duty to vote.\n")
    )
    (report,) = command("eval", "choose", "gaps.jsonl", "plain.txt.xz", "--json", cwd=tmp_path).rows
    totals = {cell["file"]: cell for cell in report["cells"] if cell["set"] == "All"}
    assert {file: (c["cases"], c["accuracy"]["default"]["hits"]) for file, c in totals.items()} == {
        "gaps.jsonl": (2, 1),
        "plain.txt.xz": (2, 2),
        "All": (4, 3),
    }
    assert totals["plain.txt.xz"]["accuracy"]["frequency"]["hits"] == 0
    assert report["cells"][0]["set"].startswith("en-2")
    assert "model:FacebookAI/roberta-base" in report["signatures"][0]


def test_text_with_no_cases_is_refused(command):
    assert command("eval", "choose", "-", stdin="Nothing to see here.").refuses("no test cases")

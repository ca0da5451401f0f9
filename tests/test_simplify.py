import shutil
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordfit import InputError
from wordfit.documents.quotations import Quotations
from wordfit.languages import apply_edits

HARD = "The talks will commence on Friday."
EASY = ("The talks will begin on Friday.", "The talks will start on Friday.")


@pytest.mark.parametrize(
    ("text", "level", "results"),
    [
        (HARD, "A2", EASY),
        ("他昨天购买了一本书。", "HSK3", ["他昨天买了一本书。"]),  # He purchased a book yesterday: bought.
        ("他昨天購買了一本書。", "HSK3", ["他昨天買了一本書。"]),  # The same, in Traditional characters.
        ("本を購入して読んだ。", "N4", ["本を買って読んだ。"]),  # I purchased a book and read it: bought.
    ],
)
def test_a_hard_word_is_replaced(fit, text, level, results):
    result = fit.simplify(text, level=level)
    (word,) = result.words
    assert result.text in results
    assert text[word.start : word.end] == word.word
    assert result.before < result.after == 1


def test_articles_follow_the_edits_also_of_neighbours(fit):
    result = fit.simplify("We saw an immense dwelling.", level="A1")
    assert result.text in {
        f"We saw a {size} {home}." for size in ("big", "large", "huge", "great") for home in ("house", "home")
    }


def test_a_word_with_no_safe_substitute_is_left_and_listed(fit):
    text = "Plants need chlorophyll."
    result = fit.simplify(text, level="B1")
    assert result.text == text
    assert [(word.word, word.replacement) for word in result.words] == [("chlorophyll", None)]


def test_names_numbers_quotations_and_kept_terms_stay(fit):
    text = f'He said, "{HARD}" We met Mr Commence in 1999. Work will commence operations soon.'
    result = fit.simplify(text, level="A2", keep=["commence operations"])
    assert result.text == text
    assert [(word.word, word.quoted) for word in result.words] == [("commence", True)]


def test_part_of_a_japanese_compound_stays(fit):
    text = "購入価格は高い。"  # The purchase price is high.
    assert fit.simplify(text, level="N4").text == text


def test_markup_code_and_links_stay(fit):
    text = f"# Plan\r\n\r\n`commence` [here](http://a.example/commence)\r\n\r\n    commence\r\n\r\n* **{HARD}**  \r\n"
    assert fit.simplify(text, level="A2", markdown=True).text in [text.replace(HARD, easy) for easy in EASY]


def test_a_vocabulary_file_says_what_is_hard(fit, tmp_path):
    (tmp_path / "words.txt").write_text("talk\nstart\n")
    assert (
        fit.simplify("The talks will begin.", vocabulary=tmp_path / "words.txt").text
        == "The talks will start."
    )


def test_the_reader_must_be_named(fit):
    with pytest.raises(InputError, match="who the reader is"):
        fit.simplify(HARD)


def test_the_command_writes_text_and_reports_on_standard_error(command):
    ran = command("simplify", "-", "--level", "A2", stdin=f"{HARD}\r\n\r\nPlants need chlorophyll.")
    assert ran.stdout in [f"{easy}\r\n\r\nPlants need chlorophyll." for easy in EASY]
    assert "-:3:13: left chlorophyll" in ran.stderr
    assert "replaced 1 of 2 hard words" in ran.stderr


def test_json_lists_every_hard_word(command):
    rows = command("simplify", "-", "--level", "A2", "--json", stdin=f"🙂\r\n{HARD} I need chlorophyll.").rows
    assert [(row["start"], row["line"], row["column"], row["word"]) for row in rows] == [
        (18, 2, 16, "commence"),
        (45, 2, 43, "chlorophyll"),
    ]
    assert [row["replacement"] for row in rows] == [rows[0]["candidates"][0]["word"], None]


@pytest.mark.skipif(not shutil.which("patch"), reason="needs the patch program")
def test_the_diff_applies(command, tmp_path):
    text = "\n".join([HARD, *["Yes."] * 9, HARD, "", HARD])
    (tmp_path / "a.txt").write_text(text)
    diff = command("simplify", "a.txt", "--level", "A2", "--diff", cwd=tmp_path).stdout
    subprocess.run(["patch", "-p0"], input=diff.encode(), cwd=tmp_path, check=True)
    assert (tmp_path / "a.txt").read_text() in [text.replace(HARD, easy) for easy in EASY]


def test_in_place_keeps_the_encoding_and_other_files_are_done_after_a_bad_one(command, tmp_path):
    text = "昨日、私は駅の近くの店で新しい本を購入しました。\r\n"  # Yesterday I purchased a new book near the station.
    (tmp_path / "a.txt").write_bytes(text.encode("shift_jis"))
    (tmp_path / "empty.txt").touch()
    (tmp_path / "wordfit.toml").write_text('[simplify]\nlevel = "N4"\n')
    ran = command("simplify", "missing.txt", "empty.txt", "a.txt", "--in-place", cwd=tmp_path)
    assert (ran.returncode, ran.stdout) == (2, "")
    assert (tmp_path / "a.txt").read_bytes() == text.replace("購入し", "買い").encode("shift_jis")


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        ('say "x. x" o', "xx"),
        ("say 'x isn't x' o's", "xx"),
        ("o's o' o", ""),
        ("「x。x」o《x》", "xxx"),
        ("“x\nx\n\no", "xx"),
        ('a 5" o', ""),
        ("o\n> x\n\no", "x"),
    ],
)
def test_quotations(text, quoted):
    inside = Quotations(text)
    assert "".join(char for at, char in enumerate(text) if at in inside and char in "xo") == quoted


@given(
    st.lists(
        st.sampled_from(["an", "enormous", "dwelling", "we", ".", "\r\n", "🙂", "*", "`", '"']), max_size=6
    )
)
def test_only_the_listed_edits_are_made(fit, parts):
    text = " ".join(parts)
    result = fit.simplify(text, level="A2", lang="en", markdown=True)
    edits = [edit for word in result.words for edit in word.edits]
    assert all(text[word.start : word.end] == word.word for word in result.words)
    assert all(text[edit.start : edit.end] in ("an", "enormous", "dwelling") for edit in edits)
    assert result.text == apply_edits(text, edits)

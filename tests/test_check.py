"""`check` through the library, with the real models."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordfit import Edit, InputError, WordFit
from wordfit.languages import LANGUAGES
from wordfit.methods.probe import probe_for
from wordfit.tasks.confusions import Confusions
from wordfit.tasks.thresholds import calibrated

COFFEE = "I drank powerful coffee."
FILLER = "It is so. "


def pairs(findings):
    return [(found.word, found.candidates[0].word) for found in findings]


MISUSES = [
    (COFFEE, "powerful", "strong"),
    ("Powerful coffee keeps me awake", "Powerful", "Strong"),
    ("She did a terrible spelling mistake.", "did", "made"),
    ("He opened the light and sat down.", "opened", "turned on"),
    ("Could you borrow your pen to me for a minute?", "borrow", "lend"),
    ("The minister must take full burden for the failure of the plan.", "burden", "responsibility"),
    ("他做了一个错误。", "做", "犯"),  # He "did" a mistake.
    ("這個問題必須馬上決定，不能再拖了，他們做了一個錯誤。", "做", "犯"),  # ...they "did" a mistake.
    ("他給我留下了很深的影響。", "影響", "印象"),  # He left a deep "influence" on me.
    ("薬を食べる", "食べる", "飲む"),  # "eat" medicine
    ("㍿の人が…薬を食べた。", "食べた", "飲んだ"),  # The company's man... "ate" medicine.
    ("暑いので窓を閉まりました。", "閉まり", "閉め"),  # It was hot, so I "came shut" the window.
]


@pytest.mark.parametrize(("text", "word", "better"), MISUSES)
def test_a_misuse_is_found_and_its_correction_passes(fit, text, word, better):
    (found,) = fit.check(text)
    assert (found.start, text[found.start : found.end]) == (text.index(word), word)
    assert pairs([found]) == [(word, better)]
    assert fit.check(text.replace(word, better)) == []


@pytest.mark.parametrize(
    "text",
    [
        "I made an error.",
        "I made a mistake.",
        "I did it by mistake.",
        "They bought a powerful coffee grinder.",
        "这家网红店很出片。",  # This internet-famous shop is very photogenic: new words.
        "她的頭髮被發現了。",  # Her hair was found.
        "パンを食べて薬を飲んだ。",  # I ate bread and took medicine.
        "",
        " \r\n12 + 3",
    ],
)
def test_right_text_has_no_findings(fit, text):
    assert fit.check(text) == []


def test_offsets_count_code_points(fit):
    (found,) = fit.check("First line.\r\n🙂🙂 " + COFFEE)
    assert (found.start, found.line, found.column) == (13 + 11, 2, 12)
    text = "我用 Python\t做了一个错误。 "  # With Python I "did" a mistake.
    assert [text[one.start : one.end] for one in fit.check(text)] == ["做"]


def test_a_misuse_after_many_chunks_is_found_at_its_offset(fit):
    text = "".join(f"This is page {n}. " for n in range(300))
    assert [found.start for found in fit.check(text + COFFEE)] == [len(text) + 8]


def test_japanese_with_no_full_stop_is_read_to_the_end(fit):
    text = "青い空と白い雲と" * 2600 + "、薬を食べた"  # Blue sky and white cloud and..., "ate" medicine.
    assert len(text.encode()) > 60_000
    assert pairs(fit.check(text)) == [("食べた", "飲んだ")]


def test_an_article_changes_with_the_word(fit):
    (found,) = fit.check("They paid an expensive price for the mistake.")
    assert found.candidates[0].edits == (Edit(10, 12, "a"), Edit(13, 22, "high"))


def test_markdown_code_and_links_are_left_alone(fit):
    text = (
        f"`{COFFEE}`\n\n```\n{COFFEE}\n```\n\nI drank [powerful coffee](x).\n\nI drank **powerful** coffee."
    )
    assert [found.start for found in fit.check(text, markdown=True)] == [text.rindex("powerful")]


def test_ignored_words_and_phrases(fit):
    text = COFFEE + " She did a mistake."
    assert pairs(fit.check(text, ignore=["Powerful  Coffee"])) == [("did", "made")]
    assert pairs(fit.check(text, ignore=["do", "powerful tea"])) == [("powerful", "strong")]
    with pytest.raises(InputError, match="list of words"):
        fit.check(text, ignore="powerful")


def test_a_word_inside_a_term_is_not_a_use(fit, tmp_path):
    (tmp_path / "sets.txt").write_text("工作, 仕事, 作業", encoding="utf-8")
    assert WordFit(sets=tmp_path / "sets.txt").check("工作機械を買った。") == []  # I bought a machine tool.


def test_calibration_passes_the_text_and_keeps_other_findings(fit):
    thresholds = fit.calibrate([COFFEE])
    assert list(thresholds["en"]) == ["powerful"]
    assert pairs(fit.check(COFFEE + " She did a mistake.", thresholds=thresholds)) == [("did", "made")]


def test_one_slip_among_many_right_uses_does_not_raise_a_bar():
    assert calibrated({("en", "do"): [9.0] + [0.0] * 600, ("en", "make"): [2.0, 0.0]}) == {
        "en": {"make": 3.0}
    }


def test_repeats_get_alternatives_from_the_third_use(fit):
    text = "We had a big lunch in a big hall. Then a big storm came, with powerful rain."
    (found,) = fit.check(text, repeats=True)
    assert (found.kind, found.start) == ("repeat", text.rindex("big"))
    assert {candidate.word for candidate in found.candidates} & {"large", "huge", "massive", "major"}
    assert fit.check(text, repeats=True, ignore=["big"]) == []
    assert fit.check(text.replace("Then", FILLER * 25), repeats=True) == []


def test_threads_get_the_same_findings(fit):
    texts = [text for text, _, _ in MISUSES[:4]] * 2
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(fit.check, texts)) == [fit.check(text) for text in texts]


@settings(max_examples=15)
@given(st.lists(st.sampled_from([FILLER, "\r\n", "\n\n", "🙂", "\t", "é", "<mask>", "\u200b"]), max_size=6))
def test_a_finding_does_not_depend_on_other_paragraphs(fit, parts):
    before = "".join(parts) + "\n\n"
    (alone,), (found,) = fit.check(COFFEE), fit.check(before + COFFEE, lang="en")
    assert (found.start - len(before), found.candidates) == (alone.start, alone.candidates)


@pytest.mark.parametrize("language", LANGUAGES.values(), ids=list(LANGUAGES))
def test_the_lists_are_in_folded_form(language):
    for line in (*language.data("confusions.txt"), *language.data("collocates.txt")):
        assert language.fold(line) == line


@pytest.mark.parametrize(
    ("lang", "text", "usual"),
    [
        ("en", "She does a lot of progress.", {"make"}),
        ("en", "The progress does not stop.", set()),
        ("en", "The rain was very strong.", {"heavy"}),
        ("ja", "薬を毎日食べる。", {"飲む"}),  # I "eat" medicine every day.
        ("ja", "薬はご飯を食べてから飲む。", set()),  # The medicine I take after eating a meal.
        ("ja", "コーヒーゼリーを食べた。", set()),  # I ate coffee jelly.
        ("ja", "寒い朝は水が冷たい。", set()),  # On cold mornings the water is cold.
        ("ja", "外は寒いがビールを飲む。", set()),  # It is cold outside, but I drink beer.
        ("ja", "気温が大きく下がった。", set()),  # The temperature fell greatly.
        ("ja", "パンを食べて薬を買う。", set()),  # I eat bread and buy medicine.
    ],
)
def test_a_collocate_rule_needs_its_noun_on_the_right_side(lang, text, usual):
    assert set().union(*(use.usual for use in Confusions(LANGUAGES[lang]).uses(text))) == usual


def test_the_probe_has_no_opinion_of_another_model():
    english = LANGUAGES["en"]
    state = probe_for(english, english.default_model).weights
    assert probe_for(english, english.default_model)(state) != 0
    assert probe_for(english, "another")(state) == 0

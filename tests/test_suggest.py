import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordfit import Failure, InputError, WordFit
from wordfit.indexes import build_index
from wordfit.languages import apply_edits
from wordfit.tasks.marks import find_gap, find_target


def words(suggestion):
    return [candidate.word for candidate in suggestion.candidates]


def good(suggestion):
    return [candidate.word for candidate in suggestion.good]


def named(suggestion, word):
    return next(candidate for candidate in suggestion.candidates if candidate.word == word)


@pytest.mark.parametrize(
    ("text", "wanted", "never"),
    [
        (
            "今年的成本[下降]了。",
            "降低",
            {"上升", "提高", "增加"},
        ),  # This year's costs [fell]: dropped; not rose.
        (
            "値段が[上がった]。",
            "上昇した",
            {"下がった", "上げた"},
        ),  # The price [rose]: climbed; not fell, raised.
        ("Prices [rose] again.", "climbed", {"fell", "dropped", "rise", "risen"}),
    ],
)
def test_a_synonym_is_offered_and_no_antonym(fit, text, wanted, never):
    found = fit.suggest(text)
    assert wanted in good(found)
    assert never.isdisjoint(words(found))


@pytest.mark.parametrize(
    ("text", "never"),
    [
        (
            "我们[星期一]开会。",
            {"星期", "星期二", "星期五", "周二"},
        ),  # We meet on [Monday]: not Tuesday or Friday.
        ("[月曜日]に会いましょう。", {"火曜日", "金曜日"}),  # Let's meet on [Monday]: not Tuesday or Friday.
        ("We had [heavy rain] all day.", {"snow", "wind"}),
        ("She wore a [red] coat.", {"blue", "black", "green"}),
    ],
)
def test_no_sibling_is_offered(fit, text, never):
    assert never.isdisjoint(words(fit.suggest(text)))


def test_the_sense_follows_the_sentence(fit):
    assert "reserve" in good(fit.suggest("Please [book] a room."))
    assert "reserve" not in words(fit.suggest("Read this [book]."))


@pytest.mark.parametrize(
    ("text", "word", "lemma", "sentence"),
    [
        ("She [purchased] it.", "bought", "buy", "She bought it."),
        (
            "本を[購入して]読んだ。",
            "買って",
            "買う",
            "本を買って読んだ。",
        ),  # I [purchased] a book and read it: bought.
        ("We met in a [big] hall.", "enormous", "enormous", "We met in an enormous hall."),
        ("They [put off] the trip.", "postponed", "postpone", "They postponed the trip."),
        ("[Purchase] it  in the U.S., won't you?\r\n", "Buy", "buy", "Buy it  in the U.S., won't you?\r\n"),
        # I [solved] the problem with Python: resolved.
        ("我用 Python\t[解决]了问题。 ", "化解", "化解", "我用 Python\t化解了问题。 "),
    ],
)
def test_an_answer_can_be_pasted_in(fit, text, word, lemma, sentence):
    candidate = named(fit.suggest(text, top=30), word)
    assert (candidate.lemma, candidate.sentence) == (lemma, sentence)


def test_a_changed_article_is_listed_among_the_edits(fit):
    candidate = named(fit.suggest("We met in a [big] hall.", top=30), "enormous")
    assert apply_edits("We met in a big hall.", candidate.edits) == candidate.sentence


def test_answers_are_in_the_script_of_the_text(fit):
    # This problem is very [difficult]; the answer is "arduous".
    traditional, simplified = fit.suggest("這個問題很[困難]。"), fit.suggest("这个问题很[困难]。")
    assert (traditional.start, traditional.end) == (simplified.start, simplified.end) == (5, 7)
    assert words(traditional).index("艱難") == words(simplified).index("艰难")


def test_no_character_is_lost_to_script_conversion(fit):
    # Her hair was [discovered]. 髮 (hair) and 發 (emit) are one character in Simplified.
    for candidate in fit.suggest("她的頭髮被[發現]了。", top=20).candidates:
        assert candidate.sentence == f"她的頭髮被{candidate.word}了。"
        assert "髮" not in candidate.word


def test_no_form_or_respelling_of_the_target_is_offered(fit):
    assert {"colours", "color", "colors"}.isdisjoint(words(fit.suggest("I like the [colour] of it.", top=50)))
    # I lost my [key]: not the same word in kana.
    assert {"かぎ", "カギ"}.isdisjoint(words(fit.suggest("[鍵]をなくした。", top=50)))


def test_an_answer_has_its_level_reading_and_gloss(fit):
    chinese = named(fit.suggest("他[购买]了一本书。"), "买")  # He [purchased] a book: bought.
    assert (chinese.level, chinese.reading, "buy" in chinese.gloss) == ("HSK1", "mǎi", True)
    japanese = named(fit.suggest("本を[購入した]。"), "買った")  # The same.
    assert (japanese.level, japanese.reading, "buy" in japanese.gloss) == ("N5", "かう", True)


def test_a_word_with_no_substitute_gets_none(fit, command):
    found = fit.suggest("Plants make [chlorophyll] in spring.")
    assert len(found.candidates) == 10
    assert found.good == ()
    assert "No good substitute" in command("suggest", "Plants make [chlorophyll] in spring.").stdout


@pytest.mark.parametrize(
    ("text", "level", "allowed"),
    [
        ("The talks will [commence] on Friday.", "a2", {"A1", "A2"}),
        ("他[购买]了一本书。", "HSK 2", {"HSK1", "HSK2"}),  # He [purchased] a book.
        ("荷物を[運搬する]。", "N4", {"N5", "N4"}),  # To [transport] the luggage.
    ],
)
def test_a_level_allows_only_its_words(fit, text, level, allowed):
    found = fit.suggest(text, level=level)
    assert found.good
    assert {candidate.level for candidate in found.candidates} <= allowed


def test_simpler_lifts_easier_words(fit):
    text = "The plan is [feasible]."
    gains = {
        word: named(fit.suggest(text, simpler=True, top=30), word).score
        / named(fit.suggest(text, top=30), word).score
        for word in ("possible", "viable")
    }
    assert gains["possible"] > gains["viable"]


def test_a_vocabulary_allows_only_its_words(fit, tmp_path):
    (tmp_path / "words.txt").write_text("begin\ntable\nopen\n")
    found = fit.suggest("The talks [commenced] on Friday.", vocabulary=tmp_path / "words.txt")
    assert words(found)[0] == "began"
    assert {candidate.lemma for candidate in found.candidates} <= {"begin", "table", "open"}


def test_a_lexicon_adds_the_users_synonyms(fit, tmp_path):
    text = "We finished the [sprint] on Friday."
    (tmp_path / "terms.txt").write_text("sprint, iteration\n")
    assert "iteration" not in good(fit.suggest(text))[:1]
    assert "iteration" in good(fit.suggest(text, lexicon=tmp_path / "terms.txt"))


def test_an_index_gives_evidence(tmp_path):
    (tmp_path / "text.txt").write_text("She bought a car last week.\n" * 5)
    index = build_index(tmp_path / "text.txt", tmp_path / "index", lang="en").path
    found = WordFit(index=index).suggest("She [purchased] a car.")
    assert found.index == str(index)
    assert named(found, "bought").evidence.example.text == "She bought a car last week."


def test_batches_and_threads_give_the_single_answers(fit):
    texts = [
        "a [quick] reply",
        "[迅速]回答",
        "[素早い]返事",
        "the [rapid] growth",
        "an [odd] idea",
    ]  # A quick reply.
    alone = [fit.suggest(text).candidates for text in texts]
    assert [found.candidates for found in fit.suggest_many({"text": text} for text in texts)] == alone
    with ThreadPoolExecutor(5) as threads:
        assert [found.candidates for found in threads.map(fit.suggest, texts)] == alone


def test_the_command_answers_rows_and_reports_a_bad_one(command):
    rows = [
        {"id": "a", "text": "She [sic] purchased it.", "start": 10, "end": 19},
        {"id": "b", "text": "None."},
    ]
    ran = command("suggest", "--input", "-", "--json", "--top", "3", stdin="\n".join(map(json.dumps, rows)))
    first, second = ran.rows
    assert (ran.returncode, first["id"], first["method"], len(first["candidates"])) == (2, "a", "ranker", 3)
    assert first["candidates"][0]["sentence"] == "She [sic] bought it."
    assert second["id"] == "b"
    assert "no target" in second["error"]


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("No marks here.", {}, "no target"),
        ("[Two] of [them].", {}, "2 targets"),
        ("Short.", {"start": 2, "end": 99}, "out of range"),
        ("Wait[...]", {}, "not a word"),
        ("A [big] hall.", {"level": "HSK3"}, "a level of Chinese"),
        ("A [big] hall.", {"top": 0}, "top must be"),
        ("A [big] hall.", {"method": "variety"}, "needs an index"),
        ("A [big] hall.", {"method": "magic"}, "unknown method"),
    ],
)
def test_bad_input_is_named(fit, text, options, cause):
    with pytest.raises(Exception, match=cause) as raised:
        fit.suggest(text, **options)
    assert raised.type.__module__ == "wordfit.errors"


marked = st.text("[]［］【】_＿ a語あ🙂\r\n.", max_size=12)


@given(marked)
def test_any_marks_give_a_span_or_a_message(text):
    try:
        plain, start, end = find_target(text, None, None)
        assert len(plain) == len(text) - 2
        assert plain[start:end] == plain[start:end].strip() != ""
    except InputError:
        pass
    try:
        start, end = find_gap(text, None, None)
        assert set(text[start:end]) <= set("_＿")
    except InputError:
        pass


@given(
    st.lists(
        st.sampled_from(["big", "I", "猫", "食べた", "🙂", " ", "\n", "㍿", "'s", "-", "3"]), max_size=5
    ),
    st.data(),
)
def test_any_span_is_answered_with_the_rest_of_the_text_kept(fit, parts, data):
    text = "".join(parts)
    start = data.draw(st.integers(0, len(text)))
    end = data.draw(st.integers(start, len(text)))
    (found,) = fit.suggest_many([{"text": text, "start": start, "end": end}], top=3)
    for candidate in () if isinstance(found, Failure) else found.candidates:
        assert 0 <= candidate.score <= 1
        assert candidate.sentence.startswith(text[:start])
        assert candidate.word in candidate.sentence

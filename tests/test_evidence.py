import contextlib
import math
from collections import Counter

import pytest
from corpora import WORDS, brute_counts, random_sentences, table_index, text_index
from hypothesis import given, settings
from hypothesis import strategies as st

from wordfit import WordFit
from wordfit.corpus import patterns
from wordfit.errors import InputError, ResourceError
from wordfit.indexes import build_index
from wordfit.languages import LANGUAGES
from wordfit.languages.paradigm import word_forms
from wordfit.tasks.query import parse, spelt

TEXTS = {
    "en": {
        "She made strong coffee for us this morning.": 6,
        "In 1984 (see 12, 13), Zork & Co. sold strong coffee; 45% liked it, and 55% did not.": 2,
        "He drinks strong tea every day at work.": 3,
        "It has a powerful engine under the hood.": 5,
        "They had a strong influence on the town.": 4,
        "They had a powerful influence on the town.": 4,
        "We made some mistakes at the very start.": 4,
        "He will make a mistake if he is tired.": 3,
        "The system detected an error in the file.": 5,
        "We live in a large house by the sea.": 2,
        "Then " + "it went on and " * 20 + "a <b>rare</b> bird came, " + "and it went on " * 20: 1,
    },
    "zh": {
        "我們今天終於完成任務了。": 5,  # We finally completed the task today.
        "他们正在外面执行任务呢。": 4,  # They are out on a mission.
        "我想在城里找个好工作。": 3,  # I want to find a good job in town.
        "我們今天終於完成工作了。": 3,  # We finally finished work today.
        "他每天晚上都喝酒。": 3,  # He drinks every night.
        "她每天早上都喝咖啡。": 2,  # She drinks coffee every morning.
        "酒、茶和咖啡都不贵。": 1,  # Wine, tea and coffee are not dear.
    },
    "ja": {
        "毎朝この薬を飲む。": 4,  # I take this medicine every morning.
        "医者が病気を治した。": 3,  # The doctor cured the illness.
        "早く病気を治す。": 2,  # Cure the illness soon.
        "父が時計を直した。": 4,  # Father mended the clock.
        "市が実態を調査した。": 3,  # The city surveyed the situation.
        "辞書で意味を調べる。": 3,  # Look up the meaning in a dictionary.
    },
}
SENTENCES = random_sentences(300)


@pytest.fixture(scope="module")
def indexes(tmp_path_factory):
    folder = tmp_path_factory.mktemp("evidence")
    for lang, lines in TEXTS.items():
        (folder / "text.txt").write_text(
            "".join(f"{line}\n" * n for line, n in lines.items()), encoding="utf-8"
        )
        build_index(folder / "text.txt", folder / lang, lang=lang)
    return {lang: folder / lang for lang in TEXTS}


@pytest.fixture(scope="module")
def fit(indexes):
    return WordFit(index=list(indexes.values()))


@pytest.fixture(scope="module", params=["text", "tables"])
def letters(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("letters")
    made = (
        text_index(folder, SENTENCES)
        if request.param == "text"
        else table_index(folder, brute_counts(SENTENCES))
    )
    return WordFit(index=made.path)


def counts(found):
    return {match.text: match.count for match in found.matches}


def shown(example):
    return example.text[example.start : example.end]


def listed(comparison, name):
    group = next(group for group in comparison.groups if group.name == name)
    return [[collocate.word for collocate in some] for some in (*group.typical, group.shared)]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("Strong|powerful coffee", {"strong coffee": 8, "powerful coffee": 0}),
        ("strong _", {"strong coffee": 8, "strong influence": 4, "strong tea": 3}),
        ("a ~big house", {"a large house": 2}),
        ("(made some|make a) _", {"made some mistakes": 4, "make a mistake": 3}),
        ("完成任務|工作", {"完成任務": 5, "完成工作": 3}),  # Complete a task | work.
        ("完成任务｜工作", {"完成任务": 5, "完成工作": 3}),
        ("都喝_", {"都喝酒": 3, "都喝咖啡": 2}),  # Drink _. The tokeniser makes one word of 喝酒.
        ("薬を飲む|食べる", {"薬を飲む": 4, "薬を食べる": 0}),  # Drink | eat medicine.
        ("＿を直した", {"時計を直した": 4}),  # Mended _.
    ],
)
def test_search(fit, query, expected):
    found = fit.search(query)
    assert list(counts(found).items()) == list(expected.items())
    assert (found.total, sum(match.share for match in found.matches)) == (
        sum(expected.values()),
        pytest.approx(1),
    )
    fold = LANGUAGES[found.lang].fold
    assert all(fold(shown(match.example)) == fold(match.text) for match in found.matches if match.count)


@pytest.mark.parametrize(
    ("lang", "query", "read_as"),
    [
        ("en", "depend on | of it", "depend (on|of) it"),
        ("en", '"in * of"', "in _ of"),
        ("en", "in ? of it ?", "in _ of it ?"),
        ("en", "make ___ decision", "make _ decision"),
        ("en", "(very|) good", "(very|) good"),
        ("zh", "解决__", "解决 _ _"),  # Solve _ _.
        ("zh", "吃|喝汤", "(吃|喝) 汤"),  # Eat | drink soup.
        ("zh", "错|错误", "(错|错误)"),  # Wrong | error.
        ("ja", "東京に|へ行く", "東京 (に|へ) 行く"),  # Go to Tokyo.
        ("ja", "写真を撮った|取った", "写真を (撮った|取った)"),  # Took a photograph.
    ],
)
def test_how_a_query_is_read(lang, query, read_as):
    assert spelt(parse(query, LANGUAGES[lang], ())) == read_as


@pytest.mark.parametrize(
    ("lang", "query", "wanted", "unwanted"),
    [
        ("en", "she ~purchased it", "bought", "sold"),
        ("ja", "本を~買った", "購入した", "売った"),  # Bought a book: purchased, not sold.
        ("zh", "~提高水平", "增加", "降低"),  # Raise the level: increase, not lower.
    ],
)
def test_near_synonyms_are_inflected_and_not_opposites(lang, query, wanted, unwanted):
    words = max(filter(None, parse(query, LANGUAGES[lang], ())), key=len)
    assert wanted in words
    assert unwanted not in words


@given(
    st.lists(st.just(()) | st.lists(st.sampled_from(WORDS), max_size=2, unique=True), min_size=1, max_size=4)
)
def test_counts_are_those_of_plain_counting(letters, slots):
    if not any(slots):
        return
    found = letters.search(" ".join("|".join(slot) or "_" for slot in slots), top=100)
    fitting = {
        " ".join(ngram): count
        for ngram, count in brute_counts(SENTENCES, 4).items()
        if len(ngram) == len(slots)
        and all(w in (slot or WORDS) for w, slot in zip(ngram, slots, strict=True))
    }
    assert found.total == sum(fitting.values())
    assert all(fitting.get(text, 0) == count for text, count in counts(found).items())
    assert [n for n in counts(found).values() if n] == sorted(fitting.values(), reverse=True)[:100]


@pytest.mark.parametrize("length", [1, 3, 6])
def test_wildcards_alone_give_the_commonest_phrases(letters, length):
    ngrams = Counter(
        {g: n for g, n in brute_counts(SENTENCES).items() if len(g) == length and set(g) <= set(WORDS)}
    )
    found = letters.search("_ " * length, top=3)
    assert list(counts(found).values()) == [count for _, count in ngrams.most_common(3)]


def test_a_very_common_word_is_sampled_and_its_counts_stay_exact(tmp_path):
    sentences = [["b", "c"], ["b", "c"], ["b", "d"]] * (patterns._OCCURRENCES // 2)
    found = WordFit(index=text_index(tmp_path, sentences).path).search("b _")
    assert (counts(found), found.exact) == (
        {"b c": patterns._OCCURRENCES, "b d": patterns._OCCURRENCES // 2},
        False,
    )


PIECES = [
    *"_|~()* ?＿｜（）\"'.,。\n\0\u3000🙂İ㍿",
    "a",
    "strong",
    "喝",
    "任務",
    "薬",
    "を",
    "飲む",
    "<S>",
    "\ud800",
]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=9), st.sampled_from([None, *TEXTS]))
def test_any_query_is_answered_or_refused(fit, pieces, lang):
    with contextlib.suppress(InputError):
        found = fit.search("".join(pieces), lang=lang)
        assert all(0 <= match.count <= found.total for match in found.matches)


@given(st.lists(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=3).map("".join), max_size=3))
def test_any_words_are_compared_or_refused(fit, words):
    with contextlib.suppress(InputError):
        assert len(fit.compare(words).words) == len(words)


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        (" ", "empty"),
        ("strong|", "stray |"),
        ("(strong coffee", "stray ("),
        ("(a|_) b", "cannot hold _"),
        ("good at _ing", "whole word"),
        ("a b c d e f g h", "1 to 7 words"),
        ("a|b|c|d " * 5, "over 1,000 phrasings"),
        ("a" * 301, "over 300 characters"),
        ("_ _", "--lang"),
    ],
)
def test_a_bad_query_is_refused_by_cause(fit, query, cause):
    with pytest.raises(InputError) as error:
        fit.search(query)
    assert cause in str(error.value)


def test_examples_are_the_clean_sentences_and_long_ones_are_cut(fit):
    assert (
        fit.search("strong coffee").matches[0].example.text == "She made strong coffee for us this morning."
    )
    example = fit.search("bird came").matches[0].example
    assert (example.text[0], example.text[-1], shown(example)) == ("…", "…", "bird came")


def test_collocates_are_typical_or_shared_by_log_dice(fit):
    comparison = fit.compare(["strong", "powerful"])
    assert [(word.count, word.level) for word in comparison.words] == [(15, "A1"), (9, "A2")]
    assert listed(comparison, "after") == [["coffee", "tea"], ["engine"], ["influence"]]
    coffee = next(group for group in comparison.groups if group.name == "after").typical[0][0]
    assert (coffee.counts, coffee.scores) == ((8, 0), (round(14 + math.log2(2 * 8 / (15 + 8)), 1), None))
    assert shown(coffee.example) == "strong coffee"


@pytest.mark.parametrize(
    ("words", "totals", "group", "expected"),
    [
        (["mistake", "error"], [7, 5], "noun:after", [["make"], ["detect"], []]),
        # Task and job: carry out; complete.
        (["任務", "工作"], [9, 6], "noun:after", [["執行"], [], ["完成"]]),
        # Cure and mend: an illness, a clock.
        (["治す", "直す"], [5, 4], "predicate:を", [["病気"], ["時計"], []]),
        # Look up and survey: a meaning, the situation.
        (["調べる", "調査する"], [3, 3], "predicate:を", [["意味"], ["実態"], []]),
    ],
)
def test_words_count_in_all_their_forms_and_are_grouped_by_frame(fit, words, totals, group, expected):
    comparison = fit.compare(words)
    assert ([word.count for word in comparison.words], listed(comparison, group)) == (totals, expected)
    assert all(c.example for g in comparison.groups if g.name == group for some in g.typical for c in some)


@pytest.mark.parametrize(
    ("lang", "lemma", "forms"),
    [
        ("en", "leave", "leave leaves left leaving"),
        ("en", "building", "building buildings"),
        ("en", "beautiful", "beautiful"),
        ("ja", "飲む", "飲む 飲ん 飲み 飲ま 飲め 飲もう"),  # Drink.
        ("ja", "安い", "安い 安く 安かっ 安けれ"),  # Cheap.
        ("zh", "完成", "完成"),  # Complete.
    ],
)
def test_a_words_forms(lang, lemma, forms):
    assert word_forms(LANGUAGES[lang], lemma) == tuple(forms.split())


def test_tables_are_compared_without_examples(tmp_path):
    sentences = [
        line.lower().rstrip(".").split() for line, n in list(TEXTS["en"].items())[:6] for _ in range(n)
    ]
    comparison = WordFit(index=table_index(tmp_path, brute_counts(sentences)).path).compare(
        ["strong", "powerful"]
    )
    assert listed(comparison, "after")[1:] == [["engine"], ["influence"]]
    assert comparison.words[0].example is None


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["one"], "2 to 5"),
        (list("abcdef"), "2 to 5"),
        (["job", "Job"], "twice"),
        (["job", "!"], "not a word"),
    ],
)
def test_bad_words_are_refused_by_cause(fit, words, cause):
    with pytest.raises(InputError, match=cause):
        fit.compare(words)


def test_both_need_an_index():
    with pytest.raises(ResourceError, match="compare needs an index"):
        WordFit(index=False).compare(["job", "task"])


def test_the_commands(command, indexes):
    searched = command("search", "strong|powerful", "coffee", "--index", indexes["en"])
    assert "She made [strong coffee] for us" in searched.stdout
    (compared,) = command("compare", "治す", "直す", "--index", indexes["ja"], "--json").rows
    assert [word["count"] for word in compared["words"]] == [5, 4]
    assert "never occurs" in command("compare", "mistkae", "error", "--index", indexes["en"]).stdout

"""An index against a brute-force count."""

import itertools
from collections import Counter

import numpy as np
import pytest
from corpora import MANY_SHARDS, WORDS, brute_counts, corpora, random_sentences, table_index, text_index
from hypothesis import given, settings
from hypothesis import strategies as st

from wordfit import InputError
from wordfit.corpus.frequent import most_frequent
from wordfit.indexes import END, START, BuildOptions, Frame, Index, build_index
from wordfit.languages import LANGUAGES, Pos

few = settings(max_examples=12)
KINDS = {
    "one shard": lambda folder, sentences: text_index(folder, sentences),
    "many shards": lambda folder, sentences: text_index(folder, sentences, options=MANY_SHARDS),
    "tables": lambda folder, sentences: table_index(folder, brute_counts(sentences), options=MANY_ROWS),
}
MANY_ROWS = BuildOptions(memory="30k", workers=1)
SHORT = [ngram for n in (1, 2, 3) for ngram in itertools.product([*WORDS, "unseen", START, END], repeat=n)]
SHORT = [ngram for ngram in SHORT if END not in ngram[:-1] and START not in ngram[1:]]


@pytest.mark.parametrize("kind", KINDS)
@few
@given(sentences=corpora)
def test_an_index_agrees_with_brute_force(tmp_path_factory, kind, sentences):
    index, counts = KINDS[kind](tmp_path_factory.mktemp("index"), sentences), brute_counts(sentences)
    asked = [*counts, *SHORT, *((*ngram[:-1], "b") for ngram in counts)]
    assert index.counts(asked).tolist() == [counts[ngram] for ngram in asked]
    assert index.tokens == sum(map(len, sentences))

    for context in [(START,), (END,), *[ngram for ngram in counts if len(ngram) < 5][::7]]:
        assert index.after(context) == {g[-1]: n for g, n in counts.items() if g[:-1] == context}
        assert index.before(context) == {g[0]: n for g, n in counts.items() if g[1:] == context}

    pairs = Counter()
    for ngram, count in counts.items():
        if 2 <= len(ngram) <= 5:
            pairs[frozenset((ngram[0], ngram[-1]))] += count
    numbers = index.vocabulary.numbers(WORDS)
    for word, number in zip(WORDS, numbers.tolist(), strict=True):
        assert index.together(number, numbers).tolist() == [pairs[frozenset((word, w))] for w in WORDS]
        for distance in (-3, 2):
            tally = index.neighbours([word], distance)
            found = dict(zip(index.vocabulary.words(tally.numbers), tally.counts.tolist(), strict=True))
            spans = [g[:: np.sign(distance)] for g in counts.elements() if len(g) == abs(distance) + 1]
            assert found == Counter(g[-1] if g[-1] in WORDS else "" for g in spans if g[0] == word)


@pytest.mark.parametrize("kind", ["many shards", "tables"])
def test_the_commonest_long_ngrams(tmp_path, kind):
    sentences = random_sentences(400, words=["b", "c", "d"])
    counts = [
        (g, n) for g, n in brute_counts(sentences).items() if len(g) == 7 and g[0] == "c" and g[-1] == "b"
    ]
    found = most_frequent(
        KINDS[kind](tmp_path, sentences), 7, 5, opens="c".__eq__, accept=lambda g: g[-1] == "b"
    )
    assert found == sorted(counts, key=lambda pair: (-pair[1], pair[0]))[:5]


def test_a_batch_that_is_shared_among_threads(tmp_path):
    sentences = random_sentences(300)
    index, counts = text_index(tmp_path, sentences, options=MANY_SHARDS), brute_counts(sentences)
    asked = list(itertools.product(WORDS, repeat=6))
    assert index.counts(asked).tolist() == [counts[ngram] for ngram in asked]


def test_a_phrase_that_is_too_long_is_refused(tmp_path):
    with pytest.raises(InputError, match="up to 7 words"):
        text_index(tmp_path, [["b"] * 9]).count(["b"] * 8)


def test_windows_stop_at_the_sentence_and_sample_evenly(tmp_path):
    index = text_index(tmp_path, [["b", "c"]] * 30 + [["c", "d", "f"]] * 10)
    windows = index.windows(["c"], 2, 2, limit=4)
    b, c, d, f = index.vocabulary.numbers("bcdf")
    assert windows.total == 40
    assert windows.numbers.tolist() == [[0, b, c, 0, -1]] * 3 + [[-1, 0, c, d, f]]


@pytest.mark.parametrize("count", [1, 256, 257, 600])
def test_every_sentence_can_be_read_back(tmp_path, count):
    index = text_index(tmp_path, [["b", f"w{number}"] for number in range(count)])
    assert [index.examples([f"w{n}"])[0].text for n in range(count)] == [f"b w{n}" for n in range(count)]


def raw_index(folder, text):
    (folder / "raw.txt").write_text(text, encoding="utf-8")
    return Index(build_index(folder / "raw.txt", folder / "index").path)


@pytest.mark.parametrize("code", LANGUAGES)
@settings(max_examples=25)
@given(
    text=st.text(st.sampled_from("本書髮をA b。. \n\u3000\x1c\u200b…🙂_\0"), max_size=40),
    tokenized=st.booleans(),
)
def test_examples_are_the_sentences_as_written(tmp_path_factory, code, text, tokenized):
    language, text, file = LANGUAGES[code], f"b\n{text}", tmp_path_factory.mktemp("any") / "raw.txt"
    file.write_text(text, encoding="utf-8")
    index = Index(
        build_index(file, file.with_name("index"), lang=code, tokenized=tokenized, encoding="utf-8").path
    )
    written = text.split("\n") if tokenized else [text[a:b] for a, b in language.sentences(text)]
    assert {e.text for e in index.examples([START], 99)} == set(map(str.strip, written)) - {""}


def test_both_chinese_scripts_count_together_and_examples_are_as_written(tmp_path):
    index = raw_index(
        tmp_path, "我們 已經發現困難。他们也发现困难了！\n"
    )  # We found a difficulty; they did too.
    assert index.count(["发现", "困难"]) == 2
    examples = index.examples(["发现", "困难"], 5)
    assert {(e.text, e.text[e.start : e.end]) for e in examples} == {
        ("我們 已經發現困難。", "發現困難"),
        ("他们也发现困难了！", "发现困难"),
    }


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_build_cuts_text_as_the_language_does(tmp_path, code):
    language = LANGUAGES[code]
    text = "\n".join(language.sample_sentences())
    counts = brute_counts([language.keys(text[a:b]) for a, b in language.sentences(text)], 4)
    assert raw_index(tmp_path, text).counts(list(counts)).tolist() == list(counts.values())


@pytest.mark.parametrize(
    ("text", "frames"),
    [
        # The pupil read a book at the library, and investigated the cause.
        (
            "生徒が図書館で本を読んだ。原因を詳しく調査した。",
            [("本", "読む", "を"), ("原因", "調査する", "を")],
        ),
        (
            "学生已经完成了艰巨的任务。",
            [("学生", "完成", "before"), ("任务", "完成", "after")],
        ),  # finished a task
        (
            "The workers have finished the long tasks.",
            [("worker", "finish", "before"), ("task", "finish", "after")],
        ),
    ],
)
def test_frames_are_found_by_rule(tmp_path, text, frames):
    index = raw_index(tmp_path, text)
    for noun, predicate, case in frames:
        assert index.frames.of_noun(noun) == [Frame(noun, predicate, case, 1)]
        assert Frame(noun, predicate, case, 1) in index.frames.of_predicate(predicate)
    assert index.frames.of_noun("unseen") == []


@pytest.mark.parametrize(
    ("text", "noun", "found"),
    [
        ("「名前」を素直に書いた。", "名前", [("書く", "を")]),  # He meekly wrote his "name".
        ("港で荷物を積んだ。", "港", [("積む", "で")]),  # They loaded cargo at the port.
        ("京都という町だ。", "京都", []),  # It is a town called Kyoto.
        ("学生ではある。", "学生", []),  # He is indeed a student.
        ("客への手紙を書いた。", "客", []),  # He wrote a letter to a guest.
        ("問題について話した。", "問題", []),  # They spoke about the problem.
    ],
)
def test_japanese_particles_that_mark_a_case_and_those_that_do_not(tmp_path, text, noun, found):
    assert [
        (frame.predicate, frame.case) for frame in raw_index(tmp_path, text).frames.of_noun(noun)
    ] == found


def test_parts_of_speech_and_lemmas(tmp_path):
    index = raw_index(tmp_path, "They book the rooms. We book the seats. Read this book.")
    assert index.parts_of_speech(["book", "rooms", "quickly"]) == [Pos.VERB, Pos.NOUN, Pos.ADVERB]
    assert index.lemmas(["rooms"]) + index.lemmas(["booked"], predicates=True) == ["room", "book"]

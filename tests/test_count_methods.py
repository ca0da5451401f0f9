"""`pmi`, `ngram`, `frequency` and the blend, on indexes small enough to work out."""

import json
import math
from collections import Counter

import numpy as np
import pytest
from corpora import MANY_SHARDS, WORDS, brute_counts, corpora, random_sentences, table_index, text_index
from hypothesis import given, settings
from hypothesis import strategies as st

from wordfit import InputError, ResourceError, WordFit
from wordfit.corpus.contexts import Context, contexts
from wordfit.indexes import END, START, Index, build_index
from wordfit.languages import LANGUAGES
from wordfit.methods.base import Gap
from wordfit.methods.ngram import ISLAM_INKPEN, PAPER, Ngram, Setting
from wordfit.methods.pmi import UNSEEN_PAIR, Pmi

few = settings(max_examples=10)
sides = st.lists(st.sampled_from([*WORDS, "unseen"]), max_size=6)


def gap(left, right, *candidates, lang="en"):
    before = " ".join([*left, ""])
    return Gap(f"{before}___ {' '.join(right)}", len(before), len(before) + 3, candidates, LANGUAGES[lang])


def test_pmi_of_a_case_worked_out(tmp_path):
    text = ["drink strong tea", "strong black tea", "tea is not so very strong", "powerful car", "drink tea"]
    index = text_index(tmp_path, [line.split() for line in text])
    # N = 16. strong: 3, tea: 4, drink: 2. In the third line, tea is five words from strong: too far.
    ((strong, powerful, phrase),) = Pmi(index).score(
        [gap(["drink"], ["tea"], "strong", "powerful", "strong black")]
    )
    assert strong == pytest.approx(math.log2(1 * 16 / (3 * 2)) + math.log2(2 * 16 / (3 * 4)))
    assert powerful == pytest.approx(2 * UNSEEN_PAIR)
    assert phrase == pytest.approx((strong + UNSEEN_PAIR + math.log2(1 * 16 / (1 * 4))) / 2)


def test_ngram_of_a_case_worked_out(tmp_path):
    counts = {("b",): 10, ("c",): 6, ("d",): 3, ("b", "c"): 4, ("b", "d"): 1, ("c", "b"): 2}
    index = table_index(tmp_path, counts)
    # 19 tokens of 3 kinds. M(b) = 6, since b d is under the cut-off; M(c) = 4; M(d) = 3. α = 1.
    b, c, d = 11 / 23, 7 / 23, 4 / 23
    for interpolated, expected in (
        (True, [(4 + 2 * 6 * c) / 16 * (2 + 2 * 4 * b) / 10, 2 * 6 * d / 16 * b]),
        (False, [4 / 16 * 2 / 10, 2 * 6 * d / 16 * b]),
    ):
        model = Ngram(index, Setting(interpolated, reach=1, alphas=(1, 1, 1, 1)))
        (scores,) = model.score([gap(["b"], ["b"], "c", "d")])
        assert np.exp(scores) == pytest.approx(np.divide(expected, sum(expected)))


def plain_probability(counts, history, word, setting):
    if not history:
        alone = {g: n for g, n in counts.items() if len(g) == 1 and g != (END,)}
        return (counts[(word,)] + 1) / (sum(alone.values()) + len(alone) + 1)
    lower = plain_probability(counts, history[1:], word, setting)
    seen = Counter({g[-1]: n for g, n in counts.items() if g[:-1] == history and n >= setting.cutoff})
    if not seen:
        return lower
    missing, alpha = max(counts[history] - seen.total(), 1), setting.alphas[len(history) - 1]
    lower *= setting.interpolated or not seen[word]
    return (seen[word] + (1 + alpha) * missing * lower) / (seen.total() + (1 + alpha) * missing)


@few
@given(corpora, sides, sides, st.sampled_from([ISLAM_INKPEN, PAPER, Setting(cutoff=3)]))
def test_text_and_tables_both_follow_the_formula(tmp_path_factory, sentences, left, right, setting):
    folder, counts = tmp_path_factory.mktemp("both"), brute_counts(sentences, 5)
    text, tables = text_index(folder, sentences, options=MANY_SHARDS), table_index(folder, counts)
    asked = gap(left, right, "b", "c d", "unseen")
    before, after = [START, *left][-setting.reach :], [*right, END][: setting.reach]
    products = []
    for candidate in asked.candidates:
        words = (*before, *candidate.split(), *after)
        places = range(len(before), len(words))
        products.append(
            math.prod(
                plain_probability(counts, words[max(at - 4, 0) : at], words[at], setting) for at in places
            )
        )
    for index in (text, tables):
        assert np.exp(Ngram(index, setting).score([asked])[0]) == pytest.approx(
            np.divide(products, sum(products))
        )
    assert Pmi(text).score([asked]) == Pmi(tables).score([asked])


@few
@given(corpora, sides)
def test_interpolated_probabilities_sum_to_one(tmp_path_factory, sentences, history):
    model = Ngram(text_index(tmp_path_factory.mktemp("sum"), sentences))
    words = [*{word for sentence in sentences for word in sentence}, END, "unseen"]
    terms = model.terms([Context([START, *history], [[word] for word in words], [])])
    assert model.probabilities(terms).sum() == pytest.approx(1)


def test_only_words_keeps_fewer_rows_and_the_same_scores(tmp_path):
    words = [f"w{number}" for number in range(30)]
    sentences = random_sentences(3000, words=words)
    counts = {ngram: n for ngram, n in brute_counts(sentences, 5).items() if n > 1}
    (tmp_path / "targets.txt").write_text("w20\nw25\n")
    whole = table_index(tmp_path / "whole", counts)
    part = table_index(tmp_path / "part", counts, only_words=tmp_path / "targets.txt")
    assert sum(part.ngrams.sizes) < sum(whole.ngrams.sizes) * 0.7
    gaps = [gap(s[:at], s[at + 1 :], "w20", "w25") for s in sentences[:300] for at in range(len(s))]
    for method in (Ngram, lambda index: Ngram(index, PAPER), Pmi):
        assert np.allclose(method(part).score(gaps), method(whole).score(gaps))
    with pytest.raises(InputError, match="--only-words"):
        WordFit(index=part.path).choose("w1 ___", ["w20", "w2"], method="ngram")


def raw(folder, text):
    folder.mkdir(exist_ok=True)
    (folder / "raw.txt").write_text(text, encoding="utf-8")
    return build_index(folder / "raw.txt", folder / "index").path


def test_a_context_ends_with_its_sentence_and_its_article_agrees(tmp_path):
    index, text = Index(raw(tmp_path, "It was an error.")), "He left. It was a ___ of mine! Then he came."
    (found,) = contexts(index, [Gap(text, 18, 21, ("error", "bad slip"), index.language)])
    assert found == ([START, "it", "was"], [["an", "error"], ["a", "bad", "slip"]], ["of", "mine", "!", END])


def test_a_candidate_joins_its_neighbour_in_a_known_compound(tmp_path):
    fit = WordFit(
        index=raw(tmp_path, "他是工作人员。\n" * 3 + "任务很难。\n" * 9)
    )  # He is staff. The task is hard.
    assert fit.choose("她是___人員。", ["任務", "工作"], method="ngram").best == "工作"


def test_words_are_cut_as_a_foreign_index_has_them(tmp_path):
    # Solve the problem; our tokeniser would make one word of 解决问题.
    index = text_index(tmp_path, [["我们", "解决", "问题", "的", "差错"]], lang="zh")
    (found,) = contexts(index, [Gap("我們解決問題的___", 7, 10, ("差錯",), index.language)])
    assert found == (["我们", "解决", "问题", "的"], [["差错"]], [END])


TEA = "We drink strong tea every day.\n" * 5 + "A powerful engine drives the powerful car.\n" * 5


@pytest.mark.parametrize(
    ("method", "best"),
    [("pmi", "strong"), ("ngram", "strong"), ("ngram-paper", "strong"), ("frequency", "powerful")],
)
def test_each_method_answers_from_the_index(tmp_path, method, best):
    path = raw(tmp_path, TEA)
    choice = WordFit(index=path).choose(
        "They drink ___ tea.", ["powerful", "very mighty", "strong"], method=method
    )
    assert (choice.best, choice.method, choice.index) == (best, method, path)
    assert (choice.candidates[-1].word, choice.candidates[-1].note) == ("very mighty", "not in the index")


def test_the_default_blends_and_shows_its_evidence(command, tmp_path):
    raw(tmp_path, TEA)
    data = {"WORDFIT_DATA": str(tmp_path / "data")}
    assert command("index", "build", tmp_path / "raw.txt", env=data).returncode == 0
    question = ("choose", "They drink ___ tea.", "powerful", "strong", "--json")
    (choice,) = command(*question, env=data).rows
    assert (choice["method"], choice["index"]) == ("blend", str(tmp_path / "data" / "indexes" / "en"))
    assert choice["candidates"][0]["evidence"] == {
        "count": 5,
        "matches": [{"text": "drink strong tea", "size": 3, "count": 5}],
        "example": {"text": "We drink strong tea every day.", "start": 3, "end": 19},
    }
    assert command(*question, "--no-index", "--method", "pmi", env=data).refuses("needs an index")


def test_an_index_of_another_language_is_refused_by_name(tmp_path):
    english, japanese = (
        raw(tmp_path / "en", TEA),
        raw(tmp_path / "ja", "責任を取る。"),
    )  # Take responsibility.
    question = ("___を取る。", ["負担", "責任"])
    with pytest.raises(ResourceError, match=f"{english} is English, but the text is Japanese"):
        WordFit(index=english).choose(*question)
    assert WordFit(index=[english, japanese]).choose(*question, method="pmi").best == "責任"


def test_table_one(command, tmp_path):
    row = {"text": "They drink ___ tea.", "choices": ["powerful", "strong"], "answer": "strong"}
    (tmp_path / "a.jsonl").write_text(f"{json.dumps(row)}\n" * 6)
    (tmp_path / "b.jsonl").write_text(json.dumps(row | {"answer": "powerful"}))
    asked = ("eval", "choose", "a.jsonl", "b.jsonl", "--index", raw(tmp_path, TEA), "--method", "pmi")
    (report,) = command(*asked, "--json", cwd=tmp_path).rows
    tests = [(t["file"], t["only_first"], t["only_second"], t["p"]) for t in report["tests"]]
    assert tests == [
        ("a.jsonl", 6, 0, pytest.approx(2 / 64)),
        ("b.jsonl", 0, 1, 1),
        ("All", 6, 1, pytest.approx(16 / 128)),
    ]
    lines = command(*asked, "--markdown", cwd=tmp_path).stdout.splitlines()
    assert lines[0].startswith("| Near-synonym set | a.jsonl: pmi | a.jsonl: frequency |")
    assert lines[3:5] == [
        r"| Average | 100.0\* | 0.0 | 0.0 | 100.0 | 85.7 | 14.3 |",
        "| Number of test cases | 6 |  | 1 |  | 7 |  |",
    ]

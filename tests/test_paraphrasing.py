import math
from collections import Counter

import pytest
from corpora import brute_counts, table_index, text_index
from hypothesis import given, settings
from hypothesis import strategies as st

from wordfit import WordFit
from wordfit.errors import InputError, ResourceError
from wordfit.indexes import Index, build_index
from wordfit.methods.cosine import Cosine
from wordfit.methods.target import Target, Wish
from wordfit.methods.variety import Variety

SENTENCES = [
    line.split()
    for line in (
        "we checked the road to the airport",
        "we checked the fee to the airport",
        "they like the path to the city",
        "we checked the weather today",
        "a bus to the airport",
        "the route is long",
        "road is closed",
        "path is closed",
    )
]
FRAMES = {
    ("route", "after", "check"): 4,
    ("route", "before", "check"): 1,
    ("route", "after", "take"): 9,
    ("route", "after", "follow"): 2,
    ("road", "after", "take"): 1,
    ("road", "after", "follow"): 1,
    ("path", "after", "take"): 30,
    ("path", "before", "follow"): 7,
    ("path", "after", "clear"): 2,
    ("fee", "after", "check"): 500,
    ("fee", "after", "pay"): 900,
    ("weather", "after", "check"): 50,
    ("bus", "after", "take"): 80,
    ("city", "after", "like"): 3,
}
ASKED = "We checked the [route] to the airport"


def write_frames(folder, frames):
    path = folder / "frames.tsv"
    path.write_text("".join("\t".join((*frame, f"{count}\n")) for frame, count in frames.items()))
    return path


def proposed(method, marked=ASKED, **wish):
    start, end = marked.index("["), marked.index("]") - 1
    text = marked.replace("[", "").replace("]", "")
    (found,) = method.propose([Target.at(text, start, end, method._index.language)], Wish(**wish))
    return found


def scores(found):
    return {proposal.lemma: proposal.score for proposal in found.best_first}


@pytest.fixture(scope="module", params=["text", "tables"])
def index(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    frames = write_frames(folder, FRAMES)
    if request.param == "text":
        return text_index(folder, SENTENCES, frames=frames)
    return table_index(folder, brute_counts(SENTENCES), frames=frames)


def test_equation_1_counts_kinds_of_predicate_and_never_frequency(index):
    found = WordFit(index=index.path).suggest(ASKED, method="variety")
    # There are 6 predicates. Weather is never seen before "to", nor bus after "the".
    expected = {"road": 2 * math.log(6 / 2), "path": 2 * math.log(6 / 3), "fee": math.log(6 / 2)}
    assert {c.word: c.score for c in found.candidates} == pytest.approx(expected)
    assert [c.word for c in found.candidates] == list(expected)
    assert found.candidates[1].shared == ("take", "follow")
    assert found.candidates[0].sentence == "We checked the road to the airport"
    assert found.contexts == ("the _", "_ to")


def test_a_context_may_be_a_predicate_with_its_case(index):
    found = WordFit(index=index.path).suggest(ASKED, method="variety-case")
    assert {c.word: c.score for c in found.candidates} == pytest.approx(
        {"road": 2 * math.log(8 / 2), "fee": math.log(8 / 2), "path": math.log(8 / 3)}
    )
    assert found.candidates[1].shared == ("after:check",)


def test_contexts_are_shortened_only_as_far_as_needed(index):
    found = proposed(Variety("variety", index, enough=2))
    assert list(scores(found)) == ["road", "fee"]
    assert found.contexts == ("<S> we checked the _", "_ to the airport </S>")


def test_the_strict_form_keeps_the_whole_contexts(index):
    fit = WordFit(index=index.path)
    assert [c.word for c in fit.suggest(ASKED, method="variety-strict").candidates] == ["road", "fee"]
    assert not fit.suggest("You checked the [route] to the airport", method="variety-strict").candidates


def test_a_sentences_start_and_end_are_contexts(index):
    fit = WordFit(index=index.path)
    opening = fit.suggest("[Routes] is closed", method="variety-strict")
    assert ([c.word for c in opening.candidates], opening.contexts[0]) == (["Roads", "Paths"], "<S> _")
    closing = fit.suggest("the [city]", method="variety")
    assert closing.contexts[1] == "_ </S>"


def test_strict_contexts_may_be_longer_than_the_index_is_deep(tmp_path):
    left, right = "and so in the end we all had to check the", "that we had all been told of by the men"
    lines = [f"{left} road {right}", f"but{left[3:]} path {right}", f"{left} fee {right[:-3]}women"]
    index = text_index(tmp_path, [line.split() for line in lines], frames=write_frames(tmp_path, FRAMES))
    assert list(scores(proposed(Variety("strict", index, enough=0), f"{left} [route] {right}"))) == ["road"]


NOUNS = ["route", "road", "path", "fee"]


@settings(max_examples=8)
@given(
    st.dictionaries(
        st.tuples(st.sampled_from(NOUNS), st.sampled_from(["before", "after"]), st.sampled_from("bcdf")),
        st.integers(1, 50),
        min_size=6,
    )
)
def test_cosines_follow_equations_2_to_4(tmp_path_factory, frames):
    frames |= {("route", "after", "b"): 3}
    folder = tmp_path_factory.mktemp("cosine")
    index = text_index(folder, SENTENCES, frames=write_frames(folder, frames))
    pairs = Counter()
    for (noun, _, predicate), count in frames.items():
        pairs[noun, predicate] += count

    def pmi(noun, predicate):
        own, others = (sum(n for pair, n in pairs.items() if word in pair) for word in (noun, predicate))
        return math.log(pairs[noun, predicate] * pairs.total() / (own * others))

    for weigh in (pmi, lambda *pair: pairs[pair]):
        vectors = {noun: [weigh(noun, p) if pairs[noun, p] else 0 for p in "bcdf"] for noun in NOUNS}
        route = vectors.pop("route")
        dots = {noun: sum(a * b for a, b in zip(route, v, strict=True)) for noun, v in vectors.items()}
        expected = {
            n: dot / math.hypot(*route) / math.hypot(*vectors[n]) for n, dot in dots.items() if dot > 0
        }
        found = proposed(Cosine("cosine", index, pmi=weigh is pmi, least_share=0))
        assert scores(found) == pytest.approx(expected)


def test_a_cosine_ignores_the_sentence_and_rare_nouns(index):
    cosine = Cosine("cosine-count", index, pmi=False, least_share=0.02)
    assert scores(proposed(cosine)) == scores(proposed(cosine, "Any [route] will do"))
    assert set(scores(proposed(cosine))) == {"path", "bus", "fee", "weather"}
    assert "road" in scores(proposed(cosine, synonyms={"route": ["road"]}))


def test_a_vocabulary_allows_only_its_words(index, tmp_path):
    (tmp_path / "known.txt").write_text("path\nbus\n")
    found = WordFit(index=index.path).suggest(ASKED, method="variety", vocabulary=tmp_path / "known.txt")
    assert [c.word for c in found.candidates] == ["path"]


@pytest.mark.parametrize(
    ("lang", "lines", "asked", "best", "shared"),
    [
        # Look up, or teach, the access / the way / the fee to the airport.
        (
            "ja",
            "空港への道順を調べる。 道順を教える。 アクセスを調べる。 アクセスを教える。 "
            "空港への料金を調べる。 料金を払う。",
            "空港への[アクセス]を調べる。",
            "道順",
            {"調べる", "教える"},
        ),
        # We solve, or discover, the problem / the difficulty; we solve a conflict; we eat apples.
        (
            "zh",
            "我们解决问题。 我们发现问题。 我们解决了难题。 我们发现了难题。 "
            "我们解决了矛盾。 我们吃苹果。 他们解决了麻烦。 他们发现了麻烦。",
            "我們解決了[麻煩]。",
            "難題",
            {"解決", "發現"},
        ),
    ],
    ids=["ja", "zh"],
)
def test_raw_text_with_frames_by_rule(command, tmp_path, lang, lines, asked, best, shared):
    (tmp_path / "text.txt").write_text(lines.replace(" ", "\n"), encoding="utf-8")
    path = build_index(tmp_path / "text.txt", tmp_path / "index", lang=lang).path
    (found,) = command("suggest", asked, "--method", "variety", "--index", path, "--json").rows
    assert (found["candidates"][0]["word"], set(found["candidates"][0]["shared"])) == (best, shared)


def test_tables_take_their_frames_from_their_longest_ngrams(tmp_path):
    # Look up, or teach, the access / the way; pay the fee.
    pairs = ["アクセス 調べる", "アクセス 教える", "道順 調べる", "道順 教える", "料金 払う"]
    sentences = [f"空港 へ の {pair.replace(' ', ' を ')}".split() for pair in pairs]
    index = table_index(tmp_path, brute_counts(sentences), lang="ja")
    found = proposed(Variety("variety", index, enough=5), "空港への[アクセス]を調べる")
    assert scores(found) == pytest.approx({"道順": 2 * math.log(3 / 2)})


def test_what_is_missing_is_named(index, tmp_path):
    with pytest.raises(InputError, match="never seen 'zebra'"):
        WordFit(index=index.path).suggest("We checked the [zebra].", method="cosine-pmi")
    with pytest.raises(ResourceError, match="--method variety needs an index"):
        WordFit(index=False).suggest(ASKED, method="variety")
    with pytest.raises(ResourceError, match="needs case frames"):
        Variety("variety", Index(text_index(tmp_path, [["of", "the"]]).path), enough=1)

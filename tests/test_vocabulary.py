"""The user's word lists and lexicons."""

import pytest

from wordfit import InputError
from wordfit.languages import get_language
from wordfit.tasks.synonyms import read_thesaurus
from wordfit.tasks.vocabulary import Vocabulary, level_number, read_word_list

EN, ZH, JA = map(get_language, ("en", "zh", "ja"))


def saved(tmp_path, text, encoding="utf-8"):
    (tmp_path / "file").write_bytes(text.encode(encoding))
    return tmp_path / "file"


@pytest.mark.parametrize(
    "text",
    [
        "buy\nchildren\n",
        "\ufeffBuy\r\n\r\nChildren\r\n",
        "Our words\n\nWord;CEFR\nbuy;A1\nchildren;A1\n",
        "headword\tpos\nbuy\tverb\nchildren\tnoun\n",
        "buy, children\n",
    ],
)
def test_a_word_list_is_read_however_it_was_saved(tmp_path, text):
    known = read_word_list(saved(tmp_path, text)).up_to(EN, None)
    assert [word in known for word in ("buy", "child", "sell")] == [True, True, False]


@pytest.mark.parametrize("encoding", ["utf-8", "big5", "utf-16"])
def test_a_graded_list_is_cut_at_a_level(tmp_path, encoding):
    # Cup, teacher, economy; in the layout of the TOCFL list.
    rows = "ID,Traditional,Pinyin\nL1-0001,杯(子),bei\nL2-0001,老師,laoshi\nL3-0001,經濟,jingji\n"
    known = read_word_list(saved(tmp_path, rows, encoding), encoding).up_to(ZH, "L2")
    assert [word in known for word in ("杯", "杯子", "老师", "经济")] == [True, True, True, False]


@pytest.mark.parametrize(
    ("text", "level", "cause"),
    [
        ("", None, "no words"),
        ("buy\n", "B1", "no level column"),
        ("猫\n", None, "no English words"),
    ],  # 猫: cat.
)
def test_a_bad_word_list_is_named(tmp_path, text, level, cause):
    with pytest.raises(InputError, match=cause):
        read_word_list(saved(tmp_path, text)).up_to(EN, level)


def test_levels_are_named_loosely():
    assert [level_number(ZH, name) for name in ("HSK3", "hsk 3", "3", "HSK7-9", "HSK9")] == [3, 3, 3, 7, 7]
    assert (level_number(JA, "n5"), level_number(EN, "b1")) == (1, 3)


def test_a_plain_compound_of_known_words_is_known():
    assert Vocabulary(ZH, 2).knows("很多")  # Very + many.
    assert not Vocabulary(ZH, 2).knows("大意")  # Big + meaning, which is "careless".
    assert Vocabulary(EN, 2).knows("blue-eyed")
    assert not Vocabulary(EN, 2).knows("far-fetched")


@pytest.mark.parametrize(
    "text",
    [
        "car, automobile\n",
        "# Solr\r\ncar => automobile\r\n",
        "# a wordnet\n02958343-n\teng:lemma\tcar\n02958343-n\teng:lemma\tautomobile\n02958343-n\teng:def\t0\tx\n",
    ],
)
def test_a_lexicon_is_read_in_each_format(tmp_path, text):
    assert set(read_thesaurus(saved(tmp_path, text)).by_lemma(EN)["car"]) - {"car"} == {"automobile"}


def test_a_solr_arrow_runs_one_way(tmp_path):
    assert "automobile" not in read_thesaurus(saved(tmp_path, "car => automobile\n")).by_lemma(EN)


def test_a_lexicon_without_groups_is_refused(tmp_path):
    with pytest.raises(InputError, match="no synonyms"):
        read_thesaurus(saved(tmp_path, "car\nbus\n"))

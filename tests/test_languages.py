from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordfit import InputError
from wordfit.languages import LANGUAGES, apply_edits, detect_language

ZH, JA, EN = (LANGUAGES[code] for code in ("zh", "ja", "en"))
AWKWARD = st.text(
    st.sampled_from("aB1İß’.- \t\r\n\u3000🙂㍿…ﾊﾟ髮發著的問題がを食べた。𠮷\u0301\x00")
    | st.characters(codec="utf-8")
)


def spans(language, text):
    return [(token.start, token.end) for token in language.tokenize(text)]


@pytest.mark.parametrize("language", LANGUAGES.values())
@given(text=AWKWARD)
def test_tokens_slice_the_original_in_order(language, text):
    tokens = language.tokenize(text)
    assert len(language.fold(text)) == len(text)
    assert all(token.text.strip() and token.text == text[token.start : token.end] for token in tokens)
    assert all(a.end <= b.start for a, b in zip(tokens, tokens[1:], strict=False))  # noqa: RUF007
    assert "".join("".join(token.text for token in tokens).split()) == "".join(text.split())


@pytest.mark.parametrize("language", LANGUAGES.values())
@given(text=AWKWARD)
def test_sentences_cover_the_text(language, text):
    assert "".join("".join(text[a:b] for a, b in language.sentences(text)).split()) == "".join(text.split())


def test_both_scripts_give_the_same_spans_and_keys():
    traditional, simplified = (
        "這個問題很困難。他看著我。",
        "这个问题很困难。他看着我。",
    )  # This problem is hard. He looks at me.
    assert spans(ZH, traditional) == spans(ZH, simplified)
    assert ZH.keys(traditional) == ZH.keys(simplified)


def test_lossy_conversion_leaves_the_text_alone():
    tokens = ZH.tokenize("她的頭髮被發現了。")  # Her hair was found.
    assert {"頭髮", "發現"} <= {token.text for token in tokens}
    assert ZH.in_script_of("发觉", "她的頭髮被發現了。") == "發覺"  # to notice
    assert ZH.in_script_of("錯誤", "这个问题") == "错误"  # error; this problem


@pytest.mark.parametrize(
    ("language", "text", "word", "start"),
    [
        (EN, "🙂🙂 I drank powerful coffee.", "powerful", 11),
        (JA, "㍿の人が…薬を食べた。", "食べ", 7),  # Someone from the company... ate medicine.
        (ZH, "我用 Python\t解决了问题。 ", "解决", 10),  # I solved the problem with Python.
    ],
)
def test_offsets_count_code_points_of_the_untouched_text(language, text, word, start):
    assert [token.start for token in language.tokenize(text) if token.text == word] == [start]


def test_japanese_past_the_tokenisers_limit():
    text = "猫が魚を食べて" * 3000  # A cat eats fish, and (63 KB with no full stop)
    assert "".join(token.text for token in JA.tokenize(text)) == text


def test_tokens_do_not_go_stale():
    first, other = (
        "薬を飲んだ。",
        "大きな犬が公園を走っている。",
    )  # I took medicine. A big dog runs in the park.
    tokens = JA.tokenize(first)
    kept = list(tokens)
    with ThreadPoolExecutor(8) as pool:
        again = list(pool.map(JA.tokenize, [first, other] * 100))
    assert tokens == kept
    assert again[::2] == [kept] * 100


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("我用 Python 解决了问题", "zh"),  # I solved it with Python
        ("薬を飲む", "ja"),  # take medicine
        ("価格 値段", "ja"),  # price, price: no kana, but Japan's forms
        ("The word 錯 means wrong in most contexts.", "en"),
    ],
)
def test_language_is_taken_from_the_script(text, code):
    assert detect_language(text).code == code


def test_another_script_is_refused():
    with pytest.raises(InputError, match="not in Chinese, Japanese or English"):
        detect_language("Это русский текст")


@pytest.mark.parametrize(
    ("text", "word", "filled"),
    [
        ("It is a ___ hall.", "enormous", "It is an enormous hall."),
        ("An ___ man.", "useful", "A useful man."),
        ("a ___ man", "honest", "an honest man"),
        ("He left. ___ it now.", "buy", "He left. Buy it now."),
        ("Ask Mr. ___ now.", "van Dam", "Ask Mr. van Dam now."),
        ("Vitamin A ___ growth.", "aids", "Vitamin A aids growth."),
    ],
)
def test_english_articles_and_capitals_agree(text, word, filled):
    start = text.index("___")
    assert apply_edits(text, EN.fill(text, start, start + 3, word)) == filled

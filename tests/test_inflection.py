import pytest

from wordfit.languages import apply_edits, detect_language
from wordfit.tasks.marks import find_target


def replaced(marked, lemma):
    text, start, end = find_target(marked, None, None)
    edits = detect_language(text).replace(text, start, end, lemma)
    return edits and apply_edits(text, edits)


@pytest.mark.parametrize(
    ("marked", "lemma", "expected"),
    [
        ("She [purchased] it.", "buy", "She bought it."),
        ("It was [seized] at dawn.", "take", "It was taken at dawn."),
        ("They [seized] it.", "take", "They took it."),
        ("He has already [consumed] it.", "eat", "He has already eaten it."),
        ("They [put off] the trip.", "postpone", "They postponed the trip."),
        ("We must [put off] the trip.", "postpone", "We must postpone the trip."),
        ("She is [postponing] the trip.", "put off", "She is putting off the trip."),
        ("a [big] hall", "enormous", "an enormous hall"),
        ("a [bigger] hall", "spacious", "a more spacious hall"),
        ("Two [infants] slept.", "child", "Two children slept."),
        ("[Purchase] it  in the U.S.,\r\nwon't you?", "buy", "Buy it  in the U.S.,\r\nwon't you?"),
        ("He [did] a mistake.", "make", "He made a mistake."),
        ("She [purchased] it.", "happy", None),
        ("本を[購入して]読んだ。", "買う", "本を買って読んだ。"),  # bought a book and read it
        ("本を[購入]した。", "買う", "本を買った。"),  # bought a book
        ("本を[買った]。", "購入", "本を購入した。"),
        ("薬を[食べ]た。", "飲む", "薬を飲んだ。"),  # ate, took medicine
        ("薬を[飲んで]いる。", "食べる", "薬を食べている。"),
        ("薬を[食べられなかった]。", "飲む", "薬を飲まれなかった。"),  # passive, negative, past
        ("本が[使用され]ている。", "使う", "本が使われている。"),  # the book is being used
        ("東京に[赴いた]。", "行く", "東京に行った。"),  # went to Tokyo
        ("彼は[訪れ]ない。", "来る", "彼は来ない。"),  # he does not come
        ("[開始し]ましょう。", "始める", "始めましょう。"),  # let us begin
        ("[巨大な]家だ。", "大きい", "大きい家だ。"),  # a huge, big house
        ("部屋は[美しかった]。", "綺麗", "部屋は綺麗だった。"),  # the room was beautiful
        ("[迅速]に動く。", "速い", "速く動く。"),  # move quickly
        ("空港への[アクセス]を調べる", "行く", None),  # a verb cannot stand for the noun "access"
        ("這個問題很[困難]。", "艰难", "這個問題很艱難。"),  # this problem is hard
    ],
)
def test_a_word_takes_the_form_of_the_one_it_replaces(marked, lemma, expected):
    assert replaced(marked, lemma) == expected

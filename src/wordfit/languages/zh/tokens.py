"""Chinese words, cut by jieba from a folded copy: its dictionary is in Simplified characters."""

from wordfit.languages.base import Pos, Token
from wordfit.languages.zh.script import fold

# By whole tag, else by its first letter. The tags are right two times in three: never filter hard on them.
_POS = {
    **dict.fromkeys(("nr", "nrt", "nrfg", "ns", "nt", "eng"), Pos.NAME),
    **dict.fromkeys(("n", "s", "t", "j", "l", "i"), Pos.NOUN),
    **dict.fromkeys(("a", "b", "z"), Pos.ADJECTIVE),
    "v": Pos.VERB,
    "d": Pos.ADVERB,
    "m": Pos.NUMBER,
}


def part_of_speech(word: str, tag: str) -> Pos:
    if not word[0].isalnum():
        return Pos.PUNCTUATION
    return _POS.get(tag) or _POS.get(tag[:1], Pos.FUNCTION)


def tokenize(text: str) -> list[Token]:
    import rjieba

    tokens, start = [], 0
    for key, tag in rjieba.tag(fold(text)):
        end = start + len(key)
        if not key.isspace():
            tokens.append(Token(text[start:end], start, end, key, key, part_of_speech(key, tag)))
        start = end
    return tokens

"""Japanese."""

from wordfit.languages import cjk
from wordfit.languages.base import Language, Token
from wordfit.languages.ja import inflection, tokens
from wordfit.languages.place import Place


class Japanese(Language):
    code = "ja"
    name = "Japanese"
    default_model = "FacebookAI/xlm-roberta-base"
    separator = ""
    alphabet = cjk.HAN + cjk.KANA + "ー"
    sentence_end = cjk.SENTENCE_END

    def fold(self, text: str) -> str:
        return cjk.fold_latin(text)

    def tokenize(self, text: str) -> list[Token]:
        return tokens.tokenize(text)

    def _place(self, near: str, start: int, end: int, offset: int) -> Place:
        return inflection.place(near, start, end, offset)

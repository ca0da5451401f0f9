"""Chinese, in either script."""

from wordfit.languages import cjk
from wordfit.languages.base import Language, Token
from wordfit.languages.zh import script, tokens


class Chinese(Language):
    code = "zh"
    name = "Chinese"
    default_model = "google-bert/bert-base-chinese"
    separator = ""
    alphabet = cjk.HAN
    sentence_end = cjk.SENTENCE_END

    def fold(self, text: str) -> str:
        return script.fold(text)

    def tokenize(self, text: str) -> list[Token]:
        return tokens.tokenize(text)

    def in_script_of(self, word: str, text: str) -> str:
        return script.in_script_of(word, text)

"""English."""

from wordfit.languages.base import Edit, Language, Token
from wordfit.languages.en import agreement, inflection, tokens
from wordfit.languages.place import Place


class English(Language):
    code = "en"
    name = "English"
    default_model = "FacebookAI/roberta-base"
    separator = " "
    alphabet = "A-Za-z"
    sentence_end = tokens.SENTENCE_END

    def fold(self, text: str) -> str:
        return tokens.fold(text)

    def tokenize(self, text: str) -> list[Token]:
        return tokens.tokenize(text)

    def keys(self, text: str) -> list[str]:
        return tokens.TOKEN.findall(tokens.fold(text))

    def fill(self, text: str, start: int, end: int, word: str) -> tuple[Edit, ...]:
        return agreement.fill(text, start, end, word)

    def _place(self, near: str, start: int, end: int, offset: int) -> Place:
        return inflection.place(near, start, end, offset)

"""A model's tokeniser: text to piece ids."""

from pathlib import Path

from tokenizers import Tokenizer

from wordfit.errors import ResourceError

_LEAD = "|"  # Every tokeniser ends a word after it.


class Pieces:
    def __init__(self, file: Path) -> None:
        self._tokenizer = Tokenizer.from_file(file).compile()
        special = {token.content: i for i, token in self._tokenizer.added_tokens.items() if token.special}
        try:
            self.mask = special["[MASK]" if "[MASK]" in special else "<mask>"]
            self.unknown = special["[UNK]" if "[UNK]" in special else "<unk>"]
            self.first, self.last = self._tokenizer.encode("", padding=None, truncation=None).ids
        except (KeyError, ValueError):
            raise ResourceError("the model's tokeniser lacks the special tokens of BERT or RoBERTa") from None
        self._special = frozenset(special.values())
        self._lead = self.encode(_LEAD)

    def encode(self, text: str) -> list[int]:
        """The pieces of a text. A `<mask>` or `[SEP]` in it is text like any other."""
        ids = self._tokenizer.encode(
            text, add_special_tokens=False, encode_special_tokens=True, padding=None, truncation=None
        ).ids
        return [self.unknown if i in self._special else i for i in ids]

    def continuation(self, text: str) -> list[int]:
        """The pieces of a text that follows other text, with no mark for a start that is not there."""
        ids, lead = self.encode(_LEAD + text), len(self._lead)
        return ids[lead:] if ids[:lead] == self._lead else self.encode(text)

    def decode(self, ids: list[int]) -> str:
        return self._tokenizer.decode(ids)

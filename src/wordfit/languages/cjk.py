"""What Chinese and Japanese writing share."""

import re
import string

HAN = "\u3005\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
KANA = "\u3041-\u3096\u30a1-\u30fa\uff66-\uff6f\uff71-\uff9d"

SENTENCE_END = re.compile(r"[。！？!?]+[」』”’）)】》\"]*")

_WIDE = 0xFEE0
_NARROW_LOWER = {
    ord(char) + shift: char.lower() for char in string.ascii_letters + string.digits for shift in (0, _WIDE)
}
_FOLDABLE = re.compile("[A-ZＡ-Ｚａ-ｚ０-９]+")


def fold_latin(text: str) -> str:
    """Latin letters and digits, narrow and in lower case."""
    return _FOLDABLE.sub(lambda run: run[0].translate(_NARROW_LOWER), text)

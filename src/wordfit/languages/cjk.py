"""What Chinese and Japanese writing share."""

import re
import string
from itertools import permutations

HAN = "\u3005\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
KANA = "\u3041-\u3096\u30a1-\u30fa\uff66-\uff6f\uff71-\uff9d"

SENTENCE_END = re.compile(r"[。！？!?]+[」』”’）)】》\"]*")

_DENIALS = "不无無非未没否"
# Model-written, in Chinese and Japanese forms. The characters of one run are opposites or siblings.
_SCALES = """上下 左右 前后 前後 内外 里外 东西南北 東西南北 春夏秋冬 大小 多少 高低 长短 長短 远近 遠近 深浅 厚薄
轻重 軽重 强弱 強弱 快慢 早晚 朝夕 新旧 好坏 善恶 善悪 优劣 優劣 真假 正负 正負 胜败 勝敗 胜负 勝負 增减 増減
加减 升降 昇降 涨跌 进退 進退 进出 出入 开关 开闭 開閉 买卖 買売 贫富 貧富 冷热 凉热 冷暖 凉暖 男女 父母
兄弟姐姉妹 雌雄 生死 有无 有無 始终 始終 攻守 昨今明 红黄蓝绿黑白紫 赤青黄緑黒白紫 一二三四五六七八九十百千万亿億"""
_OPPOSED = frozenset(pair for scale in _SCALES.split() for pair in permutations(scale, 2))

_WIDE = 0xFEE0
_NARROW_LOWER = {
    ord(char) + shift: char.lower() for char in string.ascii_letters + string.digits for shift in (0, _WIDE)
}
_FOLDABLE = re.compile("[A-ZＡ-Ｚａ-ｚ０-９]+")


def fold_latin(text: str) -> str:
    """Latin letters and digits, narrow and in lower case."""
    return _FOLDABLE.sub(lambda run: run[0].translate(_NARROW_LOWER), text)


def are_opposed(word: str, other: str) -> bool:
    """Whether one is the other denied (安全, 不安全), or they differ only in opposed characters (上班, 下班)."""
    short, long = sorted((word, other), key=len)
    if len(short) != len(long):
        return any(long[:i] + long[i + 1 :] == short for i, char in enumerate(long) if char in _DENIALS)
    differing = [(a, b) for a, b in zip(word, other, strict=True) if a != b]
    return bool(differing) and all(pair in _OPPOSED for pair in differing) and word != other[::-1]

"""The query language of `search`: `_`, `a|b`, `(a b|c)` and `~word`."""

import re
from collections.abc import Iterator, Sequence
from itertools import product

from wordfit.errors import InputError
from wordfit.languages import Language, Pos, Token
from wordfit.tasks.sets import WordSet, built_in_sets

Slot = tuple[str, ...] | None
"""The texts that may stand at one place in a query; None for any one word."""

_SIGNS = str.maketrans("＿*＊｜～〜（）", "___|~~()")
_NETSPEAK_WILDCARD = re.compile(r"(?<!\S)\?(?= )")
_QUOTED = re.compile(r"""^["'“「]([^"“”「」]+)["'”」]$""")
_PART_OF_WORD = re.compile(r"_[A-Za-z]|[A-Za-z]_")
_WORD = r"~?[^\s_|~(),;:!?，。、；：！？]+"
_GROUP = r"\([^()]*\)"
_ALTERNATIVES = re.compile(rf"{_GROUP}|({_WORD}(?:\|{_WORD})+)")
_LIKE = re.compile(rf"{_GROUP}|(?=~)({_WORD})")
_PIECE = re.compile(rf"{_GROUP}|_|[^_()]+|.")
_LONGEST_ALTERNATIVE = 3
_SYNONYMS, _LEAST_OF_BEST = 12, 0.25


def parse(query: str, language: Language, sets: Sequence[WordSet]) -> list[Slot]:
    from wordfit.languages.bulk import analyser_for

    text = _tidied(query, language)
    spaced = bool(language.separator) or " " in text
    text = _ALTERNATIVES.sub(lambda m: _grouped(m[1], language, spaced) if m[1] else m[0], text)
    text = _LIKE.sub(lambda m: _like_grouped(m[1][1:], language, spaced) if m[1] else m[0], text)
    pieces = [piece.strip() for piece in _PIECE.findall(text) if piece.strip()]
    slots: list[Slot] = []
    for before, piece, after in zip(["", *pieces], pieces, [*pieces[1:], ""], strict=False):
        if piece == "_":
            slots.append(None)
        elif re.fullmatch(_GROUP, piece):
            sides = ["" if side == "_" or side.startswith("(") else side for side in (before, after)]
            *rest, last = sides[0].split() or [""]
            if "~" in piece and language.fold(last) in (articles := analyser_for(language).articles):
                slots[-1:] = [*[(" ".join(rest),)] * bool(rest), tuple(sorted(articles))]
            slots.append(tuple(dict.fromkeys(_options(piece[1:-1], sides, language, sets))))
        elif sign := re.search("[|~()]", piece):
            raise InputError(f"the query has a stray {sign[0]}; write a|b, (a b|c) or ~word")
        else:
            slots.append((piece,))
    return slots


def asks_for_synonyms(query: str) -> bool:
    return "~" in query.translate(_SIGNS)


def spelt(slots: Sequence[Slot]) -> str:
    """The query as it was understood. It is itself a query."""
    return " ".join("_" if not slot else f"({'|'.join(slot)})" if slot[1:] else slot[0] for slot in slots)


def near_synonyms(lemma: str, language: Language, sets: Sequence[WordSet]) -> list[str]:
    """The words of its sets, then those that the dictionaries link to it most closely. All are folded."""
    from wordfit.languages.lexicon import Link

    folded = (language.fold("\n".join(s.words)).split("\n") for s in (*sets, *built_in_sets(language)))
    found = [word for words in folded if lemma in words for word in words]
    lexicon = language.lexicon
    if own := lexicon.number(lemma):
        links, opposed = lexicon.links(own), lexicon.contrasts(own)
        others = lexicon.offered[links.numbers] & (links.numbers != own)
        closeness = links.cosines[:, [Link.SYNONYM, Link.GLOSS]].sum(1) * others
        worth = closeness * lexicon.zipf[links.numbers] ** 2
        best = (-worth).argsort()[:_SYNONYMS]
        found += [
            lexicon.words[number]
            for number in links.numbers[best[worth[best] > _LEAST_OF_BEST * worth.max(initial=0)]].tolist()
            if number not in opposed and not language.are_opposed(lemma, lexicon.words[number])
        ]
    return [word for word in dict.fromkeys(found) if word != lemma]


def _tidied(query: str, language: Language) -> str:
    """With one way to write each sign. Where words have spaces between them, ___ is one gap, as in `choose`."""
    text = _NETSPEAK_WILDCARD.sub("_", " ".join(query.translate(_SIGNS).split()))
    text = _QUOTED.sub(r"\1", text)
    if language.separator:
        text = re.sub("_+", "_", text)
        if _PART_OF_WORD.search(text):
            raise InputError("_ stands for a whole word, not for part of one; put spaces around it")
    return re.sub(r" ?\| ?", "|", text).replace("~ ", "~")


def _options(group: str, sides: list[str], language: Language, sets: Sequence[WordSet]) -> Iterator[str]:
    for option in map(str.strip, group.split("|")):
        word = option.removeprefix("~")
        if "_" in word or "~" in word or option == "~":
            raise InputError("an alternative cannot hold _, or ~ except before its first word")
        yield word
        if word != option:
            before = sides[0] + language.separator if sides[0] else ""
            text = before + word + language.separator + sides[1]
            place = language.place(text, len(before), len(before) + len(word))
            for lemma in near_synonyms(place.lemma, language, sets):
                yield from place.forms(lemma)[:1]


def _grouped(run: str, language: Language, spaced: bool) -> str:
    """With no spaces to go by, the first and last alternatives are the few words that look most alike."""
    first, *middle, last = run.split("|")
    if spaced or "~" in run:
        return f"({run})"

    def unlikeness(pair: tuple[list[Token], list[Token]]) -> float:
        one, other = pair
        differ = [token.pos for token in one] != [token.pos for token in other]
        return len(one) + len(other) + 3 * differ + abs(len(first) - one[0].start - other[-1].end) / 4

    left, right, sizes = language.tokenize(first), language.tokenize(last), range(1, _LONGEST_ALTERNATIVE + 1)
    if not left or not right:
        return f"({run})"
    one, other = min(product([left[-n:] for n in sizes], [right[:n] for n in sizes]), key=unlikeness)
    start, end = one[0].start, other[-1].end
    if len(first) - start == 1 < end and _is_word_and_noun(last[:end], one[-1], language):
        end = 1
    return f"{first[:start]}({'|'.join([first[start:], *middle, last[:end]])}){last[end:]}"


def _is_word_and_noun(word: str, rival: Token, language: Language) -> bool:
    """Whether what the tokeniser took for one word is the rival's like, and then a noun: 吃|喝汤, 浓|强茶."""
    parts = [token.pos for piece in (word[0], word[1:]) for token in language.tokenize(piece)]
    return parts == [rival.pos, Pos.NOUN] and rival.pos is not Pos.NOUN and word[0] != rival.text


def _like_grouped(run: str, language: Language, spaced: bool) -> str:
    """With no spaces, ~ takes one word, and any ending that must change with it."""
    tokens = [] if spaced else language.tokenize(run)
    if not tokens:
        return f"(~{run})"
    # The tokeniser may have joined it to the next: 解决问题.
    folded, end = language.fold(run), tokens[0].end
    if not near_synonyms(tokens[0].lemma, language, ()):
        end = next((size for size in range(end - 1, 1, -1) if language.lexicon.number(folded[:size])), end)
    end = language.place(run, 0, end).end
    return f"(~{run[:end]}){run[end:]}"

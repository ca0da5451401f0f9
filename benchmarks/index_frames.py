"""The case frame rules against a Universal Dependencies treebank, from its raw sentences.

python benchmarks/index_frames.py DATA/native/ud/ja_gsd-ud-dev.conllu.xz --lang ja

A link is right if the treebank makes its noun depend on its predicate. Recall is over the treebank's nouns that
depend on a verb: with a case particle where the rules name particles, and else as subject or object.
"""

import argparse
from collections.abc import Collection, Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from wordfit.files.text import read_lines
from wordfit.languages import LANGUAGES, Language
from wordfit.languages.bulk import analyser_for

SIDES = {"before", "after"}


class Word(NamedTuple):
    form: str
    tag: str
    head: int
    relation: str


def sentences(treebank: Path) -> Iterator[tuple[str, list[Word]]]:
    for blank, lines in groupby(read_lines(treebank), str.isspace):
        if not blank:
            rows = [line.rstrip("\n").split("\t") for line in lines]
            text = next(row[0].removeprefix("# text = ") for row in rows if row[0].startswith("# text = "))
            yield text, [Word(row[1], row[3], int(row[6]) - 1, row[7]) for row in rows if row[0].isdigit()]


def governor(words: list[Word], at: int) -> int:
    """What a word depends on. A noun in a list depends on what the list does."""
    return words[words[at].head].head if words[at].relation == "conj" else words[at].head


def gold_links(words: list[Word], cases: Collection[str]) -> set[tuple[int, int]]:
    if set(cases) == SIDES:
        nouns = {at for at, word in enumerate(words) if word.relation in ("nsubj", "obj")}
    else:
        nouns = {word.head for word in words if word.relation == "case" and word.form in cases}
        # A compound particle, such as について, marks no case.
        nouns -= {
            words[word.head].head
            for word in words
            if word.relation == "fixed" and words[word.head].relation == "case"
        }
    return {
        (at, words[at].head)
        for at in nouns
        if words[at].tag in ("NOUN", "PROPN") and words[words[at].head].tag == "VERB"
    }


def found_links(language: Language, text: str, words: list[Word]) -> tuple[set[tuple[int, int]], list[str]]:
    """The rules' links, between the treebank's words that hold the tokens' last letters, and the cases."""
    owners = [at for at, word in enumerate(words) for _ in "".join(word.form.split())]
    analysis, places, letters = analyser_for(language).read([text]), [], 0
    for token in analysis.tokens:
        letters += len("".join(analysis.keys[token].split()))
        places.append(owners[letters - 1])
    pairs = (pair for link in analysis.links for pair in zip(link.nouns, link.predicates, strict=True))
    return {(places[noun], places[predicate]) for noun, predicate in pairs}, [
        link.case for link in analysis.links
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebank", type=Path)
    parser.add_argument("--lang", choices=LANGUAGES, required=True)
    options = parser.parse_args()
    right = proposed = recalled = wanted = 0
    for text, words in sentences(options.treebank):
        found, cases = found_links(LANGUAGES[options.lang], text, words)
        gold = gold_links(words, cases)
        right, proposed = (
            right + sum(governor(words, noun) == head for noun, head in found),
            proposed + len(found),
        )
        recalled, wanted = recalled + len(found & gold), wanted + len(gold)
    print(
        f"precision {right / proposed:.2f} of {proposed:,} links; recall {recalled / wanted:.2f} of {wanted:,}"
    )


if __name__ == "__main__":
    main()

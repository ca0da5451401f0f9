"""How often an opposite or a sibling is among the first three answers, on sentences written to draw them out.

python benchmarks/suggest_tempting.py [--lang zh] [--show]
"""

import argparse
from pathlib import Path

from wordfit import Suggestion, WordFit
from wordfit.languages import LANGUAGES, Language


def measure(language: Language, *, show: bool) -> None:
    file = Path(__file__).parent / "tempting" / f"{language.code}.txt"
    cases = [line.split(" | ") for line in file.read_text(encoding="utf-8").splitlines()[1:]]
    answers = WordFit(language.code, index=False).suggest_many(({"text": text} for text, _ in cases), top=3)
    in_table = in_json = unanswered = 0
    for (text, wrong), answer in zip(cases, answers, strict=True):
        assert isinstance(answer, Suggestion)
        slips = [
            one for one in answer.candidates if {language.fold(one.lemma), one.word} & set(wrong.split(", "))
        ]
        in_json += bool(slips)
        in_table += any(not one.weak for one in slips)
        unanswered += not answer.good
        if show:
            print(text, *(f"{'✗' * (one in slips)}{one.word} {one.score:.2f}" for one in answer.candidates))
    print(
        f"{language.code}: of {len(cases)} sentences, {in_table} have one in the table, {in_json} counting weak "
        f"answers; {unanswered} have no good substitute"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lang", nargs="*", default=list(LANGUAGES))
    parser.add_argument("--show", action="store_true", help="print the answers, to be read")
    options = parser.parse_args()
    for code in options.lang:
        measure(LANGUAGES[code], show=options.show)


if __name__ == "__main__":
    main()

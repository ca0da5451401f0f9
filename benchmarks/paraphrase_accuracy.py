"""The paper's methods on gold substitutes, at each setting that was tried for them.

Usage: python benchmarks/paraphrase_accuracy.py INDEX GOLD

A setting that is picked on the same cases flatters a method, so the last column is cross-validated: the cases are
split in two by target word, and each half is scored at the setting that is best for the other.
"""

import sys
import zlib
from collections.abc import Mapping, Sequence

from wordfit.evaluation.substitute_files import Case, read_gold
from wordfit.indexes import Index
from wordfit.methods.cosine import Cosine
from wordfit.methods.target import Proposals, SubstituteMethod, Target, Wish
from wordfit.methods.variety import Variety
from wordfit.tasks.suggest import edits_for

ENOUGH = (0, 10, 100, 300, 1000)
LEAST_SHARES = (0, 5e-5, 1e-4, 1.5e-4, 2e-4, 3e-4)


def right_first(method: SubstituteMethod, cases: Sequence[Case], targets: Sequence[Target]) -> list[bool]:
    return [
        isinstance(found, Proposals)
        and any(edits_for(target, p.form)[-1].text in case.gold for p in found.best_first)
        for case, target, found in zip(cases, targets, method.propose(targets, Wish(top=1)), strict=True)
    ]


def report(label: str, runs: Mapping[float, Sequence[bool]], cases: Sequence[Case]) -> None:
    halves = [zlib.crc32(case.word.encode()) % 2 for case in cases]
    hits = [
        [sum(right for right, half in zip(run, halves, strict=True) if half == wanted) for wanted in (0, 1)]
        for run in runs.values()
    ]
    crossed = max(hits, key=lambda pair: pair[0])[1] + max(hits, key=lambda pair: pair[1])[0]
    cells = (f"{setting:g}: {100 * sum(run) / len(cases):.1f}" for setting, run in runs.items())
    print(label, *cells, f"cross-validated: {100 * crossed / len(cases):.1f}", sep=" | ", flush=True)


def main(folder: str, gold: str) -> None:
    index = Index(folder)
    cases = [case for rows in read_gold([gold]).values() for case in rows if isinstance(case, Case)]
    targets = [Target.at(case.text, case.start, case.end, index.language) for case in cases]
    for by_case, context in ((False, "predicate"), (True, "predicate and case")):
        varieties = (Variety("", index, enough=enough, by_case=by_case) for enough in ENOUGH)
        runs = [right_first(method, cases, targets) for method in varieties]
        report(f"variety, {context}", dict(zip(ENOUGH, runs, strict=True)), cases)
        for pmi, name in ((False, "cosine-count"), (True, "cosine-pmi")):
            cosines = (
                Cosine("", index, pmi=pmi, least_share=share, by_case=by_case) for share in LEAST_SHARES
            )
            runs = [right_first(method, cases, targets) for method in cosines]
            report(f"{name}, {context}", dict(zip(LEAST_SHARES, runs, strict=True)), cases)


if __name__ == "__main__":
    main(*sys.argv[1:])

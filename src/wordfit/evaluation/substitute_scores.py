"""One answer's scores, as the scorers of TSAR-2022 and SemEval-2007 define them."""

from collections.abc import Sequence
from itertools import accumulate
from unicodedata import normalize

from wordfit.evaluation.substitute_files import Answer, Case

DEPTH = 10


def ranked_words(case: Case, answer: Answer, lemmas: bool) -> list[str]:
    """An answer's first ten words, spelt as in the gold if they can be. Repeats and the target are dropped."""
    words = []
    for form, lemma in zip(answer.forms, answer.lemmas, strict=True):
        spellings = [lemma, form, lemma.replace(" ", "-")] if lemmas else [form]
        if case.word[:1].isupper():
            spellings.append(form.lower())
        spellings = [normalize("NFC", word) for word in spellings]
        words.append(next((word for word in spellings if word in case.gold), spellings[0]))
    return [word for word in dict.fromkeys(words) if word != case.word][:DEPTH]


def gold_is_lemmas(answered: Sequence[tuple[Case, Answer]]) -> bool:
    """Whether more of the answers are in the gold as lemmas than as inflected forms."""
    lead = sum(
        (lemma in case.gold) - (form.lower() in case.gold or form in case.gold)
        for case, answer in answered
        for form, lemma in zip(answer.forms, answer.lemmas, strict=True)
        if form.lower() != lemma.lower()
    )
    return lead > 0


def scores(case: Case, words: Sequence[str], guesses: int = 1) -> dict[str, float]:
    """Every measure that applies to this case, by name."""
    return _tsar(case, words) | _semeval(case, words, guesses)


def _tsar(case: Case, words: Sequence[str]) -> dict[str, float]:
    weights = [case.gold.get(word, 0) for word in words] + [0] * (DEPTH - len(words))
    hits = list(accumulate(int(weight > 0) for weight in weights))
    precisions = list(accumulate(hits[at] / (at + 1) * (weights[at] > 0) for at in range(DEPTH)))
    found = {"P@1": float(hits[0])}
    for k in range(1, DEPTH + 1):
        found[f"MAP@{k}"] = precisions[k - 1] / k
        found[f"Potential@{k}"] = hits[k - 1] > 0
        found[f"Acc@{k}@top1"] = max(case.gold.values()) in weights[:k]
    return found


def _semeval(case: Case, words: Sequence[str], guesses: int) -> dict[str, float]:
    """These need two gold responses, and the mode measures need one word that leads the others."""
    total, most = sum(case.gold.values()), max(case.gold.values())
    if total < 2:
        return {}
    shares = [case.gold.get(word, 0) / total for word in words]
    found = {"best": sum(shares[:guesses]) / guesses, "oot": sum(shares)}
    mode, *tied = (word for word, weight in case.gold.items() if weight == most)
    return found if tied else found | {"best-mode": mode in words[:1], "oot-mode": mode in words}

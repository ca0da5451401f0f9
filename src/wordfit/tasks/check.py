"""Find the words of a document that a near-synonym, or the usual collocate, should replace."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from wordfit.documents import Document, Prose, chunks, language_of
from wordfit.errors import InputError, ResourceError
from wordfit.languages import Language, Pos, get_language
from wordfit.lazy import Loaded
from wordfit.methods.base import Gap
from wordfit.tasks.findings import Finding, Ignored, finding, replacement
from wordfit.tasks.repeats import Repeats
from wordfit.tasks.resources import Resources
from wordfit.tasks.suggest import Suggester
from wordfit.tasks.thresholds import Thresholds, calibrated

if TYPE_CHECKING:
    from wordfit.methods.misuse import Doubt, Use
    from wordfit.tasks.confusions import Confusions

MAX_CANDIDATES = 3

# A further rival is offered if it is within so many nats of the best.
_CLOSE_RIVAL = 1.5

Verdict = tuple["Doubt", float]
"""A doubt, and how far it is above its bar."""


class Checker:
    def __init__(self, resources: Resources, suggester: Suggester) -> None:
        self._resources, self._suggester = resources, suggester
        self.confusions: Loaded[Language, Confusions] = Loaded(self._load_confusions)

    def check(
        self,
        document: Document,
        *,
        lang: str | None = None,
        repeats: bool = False,
        ignore: Sequence[str] = (),
        thresholds: Thresholds | None = None,
        progress: bool = False,
    ) -> Iterator[list[Finding]]:
        """The findings of each chunk of the document in turn."""
        if isinstance(ignore, str) or not all(isinstance(term, str) for term in ignore):
            raise InputError("ignore must be a list of words")
        language = self.language(document, lang)
        if language is None:
            return
        ignored = Ignored(language, ignore)
        repeated = Repeats(document, language, ignored, self._suggester) if repeats else None
        raised = (thresholds or {}).get(language.code, {})
        for chunk in chunks(document, language, progress=progress):
            if repeated:
                yield repeated.findings(chunk)
                continue
            sentence_of = self.uses(chunk, language, ignored)
            verdicts = (
                (doubt, excess - raised.get(doubt.word, 0.0))
                for doubt, excess in self.verdicts(sentence_of, language)
            )
            doubts = _apart([(doubt, excess) for doubt, excess in verdicts if excess > 0])
            found = (
                self._finding(document, own, doubt) for doubt in doubts for own in sentence_of[doubt.use]
            )
            yield sorted(filter(None, found), key=lambda one: one.start)

    def calibrate(
        self, documents: Iterable[Document], lang: str | None, *, progress: bool = False
    ) -> Thresholds:
        """What to add to each word's bar so that these documents, which are right, raise no alarm."""
        excesses: dict[tuple[str, str], list[float]] = {}
        for document in documents:
            if language := self.language(document, lang):
                for chunk in chunks(document, language, progress=progress):
                    uses = self.uses(chunk, language, Ignored(language, ()))
                    judged = {doubt.use: excess for doubt, excess in self.verdicts(uses, language)}
                    for use in uses:
                        excesses.setdefault((language.code, use.lemmas[0]), []).append(judged.get(use, 0.0))
        return calibrated(excesses)

    def language(self, document: Document, lang: str | None) -> Language | None:
        """The document's language, with its model loaded; None if there is nothing to check."""
        language = language_of(document, get_language(lang) if lang else self._resources.fixed_language)
        if language is None or not document.text.strip():
            return None
        try:
            self._resources.encoders[language]
        except ResourceError as error:
            raise ResourceError(f"could not check {document.name}: {error}") from None
        return language

    def uses(self, chunk: Sequence[Prose], language: Language, ignored: Ignored) -> dict["Use", list[Prose]]:
        """The words to be checked, each with its sentence, or with several if they are the same."""
        found: dict[Use, list[Prose]] = {}
        for sentence in chunk:
            for use in self.confusions[language].uses(sentence.text):
                gap = use.gap
                if sentence.span(gap.start, gap.end) and not ignored.covers(
                    gap.text, gap.start, gap.end, use.lemmas[0]
                ):
                    found.setdefault(use, []).append(sentence)
        return found

    def verdicts(self, uses: Iterable["Use"], language: Language) -> list[Verdict]:
        from wordfit.methods.misuse import doubts
        from wordfit.methods.probe import probe_for
        from wordfit.methods.verdict import bars

        fitted, encoder = bars(language), self._resources.encoders[language]
        found = doubts(encoder, list(uses), probe_for(language, encoder.name), fitted.screen)
        return [(doubt, fitted.excess(doubt)) for doubt in found]

    def _finding(self, document: Document, sentence: Prose, doubt: "Doubt") -> Finding | None:
        gap, least = doubt.use.gap, doubt.rivals[0].lead - _CLOSE_RIVAL
        language, span = gap.language, sentence.span(gap.start, gap.end)
        offered = {}
        for rival in doubt.rivals[:MAX_CANDIDATES]:
            edits = language.fill(gap.text, gap.start, gap.end, rival.form)
            candidate = replacement(sentence, edits, (gap.start, gap.end), round(rival.lead, 2))
            if candidate and rival.lead > least:
                offered[rival.form] = candidate
        if not span or not offered:
            return None
        written = None
        if index := self._resources.index(language):
            from wordfit.corpus.evidence import evidence

            asked = Gap(gap.text, gap.start, gap.end, (gap.candidates[0], *offered), language)
            ((written, *seen),) = evidence(index, [asked])
            offered = {
                word: replace(offered[word], evidence=own) for word, own in zip(offered, seen, strict=True)
            }
        return finding(document, language, span, list(offered.values()), "misuse", written)

    def _load_confusions(self, language: Language) -> "Confusions":
        from wordfit.tasks.confusions import Confusions

        return Confusions(language, self._resources.sets)


def _apart(verdicts: list[Verdict]) -> list["Doubt"]:
    """Of two words that are wrong side by side, either may be wrong only because of the other. The surer stays."""
    kept: list[Doubt] = []
    by_sentence: dict[str, list[Gap]] = {}
    for doubt, _ in sorted(verdicts, key=lambda verdict: -verdict[1]):
        surer = by_sentence.setdefault(doubt.use.gap.text, [])
        if not any(_are_side_by_side(doubt.use.gap, other) for other in surer):
            kept.append(doubt)
            surer.append(doubt.use.gap)
    return kept


def _are_side_by_side(one: Gap, other: Gap) -> bool:
    start, end = min(one.end, other.end), max(one.start, other.start)
    between = (token for token in one.language.tokenize(one.text) if start <= token.start < end)
    return all(token.pos in (Pos.FUNCTION, Pos.NUMBER) for token in between)

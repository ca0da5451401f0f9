"""The first pass over a target: its options, and all that can be known of them cheaply."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain

from wordfit.encoder.model import Encoder
from wordfit.languages import Language
from wordfit.methods.network import Features
from wordfit.methods.substitutes import features, pool
from wordfit.methods.substitutes.first_pass import Sentence, expect, read_sentence
from wordfit.methods.substitutes.pool import Mask, Option
from wordfit.methods.substitutes.speller import Speller
from wordfit.methods.target import Target


@dataclass(frozen=True, slots=True)
class Survey:
    sentence: Sentence
    options: list[Option]
    features: Features
    """Empty if there are no options."""


class Surveyor:
    def __init__(self, encoder: Encoder, language: Language) -> None:
        self._encoder, self._lexicon = encoder, language.lexicon
        self._speller = Speller(encoder, language)

    def survey(self, target: Target, preferred: Mask | None = None, given: Iterable[str] = ()) -> Survey:
        """The options are drawn from all words, then again from the `preferred` ones, and take in the `given`."""
        lexicon, speller = self._lexicon, self._speller
        sentence = read_sentence(self._encoder, speller, target)
        expected = expect(self._encoder, sentence, target)
        links = lexicon.links(target.number)
        masks = [lexicon.offered] if preferred is None else [lexicon.offered, lexicon.offered & preferred]
        drawn = (pool.drawn(lexicon, speller, links, expected, among) for among in masks)
        options = pool.options(target, speller, chain(*drawn, given), expected)
        if not options:
            return Survey(sentence, [], {})
        logs = expected.of(speller.cells([sentence.own, *(option.pieces for option in options)]))
        found = (
            features.fit_features(logs[:, :, 1:], logs[:, :, 0].sum(1))
            | features.word_features(target, options)
            | features.link_features(target, options, links)
            | features.shape_features(target, options, sentence)
            | features.embedding_features(self._encoder, options, sentence)
        )
        return Survey(sentence, options, found)

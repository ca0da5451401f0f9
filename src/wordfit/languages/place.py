"""A word in a text, with what another word needs in order to stand there."""

from dataclasses import dataclass

from wordfit.languages.tokens import Pos


@dataclass(frozen=True, slots=True)
class Place:
    """As it is, this serves words that do not inflect. A language that inflects extends it."""

    start: int
    end: int
    """Past the marked span if an ending must change with the word, as in 食べ|た and 飲ん|だ."""
    lemma: str
    pos: Pos

    @property
    def headword(self) -> str:
        """What to look up in a dictionary."""
        return self.lemma

    @property
    def needs_transitive(self) -> bool:
        """Whether the sentence shows that a verb here must take an object."""
        return False

    def forms(self, lemma: str) -> tuple[str, ...]:
        """How a word in dictionary form could be written here, likeliest first. Empty if it cannot be."""
        return (lemma,)

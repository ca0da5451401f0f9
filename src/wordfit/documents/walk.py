"""A document's sentences, a chunk at a time."""

import re
from collections.abc import Iterator

from wordfit.documents import plain
from wordfit.documents.document import Document
from wordfit.documents.prose import Prose
from wordfit.errors import InputError
from wordfit.languages import Language
from wordfit.languages.recognition import language_of_prose
from wordfit.progress import progress_bar

CHUNK_CHARS = 4000
MAX_SENTENCE_CHARS = 400

_SAMPLE_CHARS = 20_000
_CLAUSE = re.compile(r".{200,}[,;，；、]|.{200,}\s|.+", re.DOTALL)


def language_of(document: Document, given: Language | None = None) -> Language | None:
    """The `given` language, or else that of the document's prose; None if it has no words."""
    if given:
        return given
    sample = ""
    for paragraph in _paragraphs(document):
        part = paragraph[:_SAMPLE_CHARS]
        words = "".join(" " if locked else char for char, locked in zip(part.text, part.locked, strict=True))
        if any(map(str.isalpha, words)):
            sample += words + "\n"
        if len(sample) > _SAMPLE_CHARS:
            break
    if not sample:
        return None
    language = language_of_prose(sample)
    if language is None:
        raise InputError(f"{document.name} is not in Chinese, Japanese or English; if it is, give --lang")
    return language


def chunks(
    document: Document, language: Language, *, size: int = CHUNK_CHARS, progress: bool = False
) -> Iterator[list[Prose]]:
    """The sentences in order, in lists of about `size` characters. An endless sentence comes in parts."""
    chunk: list[Prose] = []
    length = 0
    with progress_bar(document.name, unit="char", total=len(document.text), show=progress) as bar:
        for paragraph in _paragraphs(document):
            for sentence in _sentences(paragraph, language):
                chunk.append(sentence)
                length += len(sentence.text)
                if length >= size:
                    yield chunk
                    bar.update(sentence.offsets[-1] + 1 - bar.n)
                    chunk, length = [], 0
        if chunk:
            yield chunk


def _paragraphs(document: Document) -> Iterator[Prose]:
    if not document.markdown:
        return plain.paragraphs(document.text)
    from wordfit.documents import markdown

    return markdown.paragraphs(document.text, document.line_starts)


def _sentences(paragraph: Prose, language: Language) -> Iterator[Prose]:
    for start, end in language.sentences(paragraph.text):
        while end - start > MAX_SENTENCE_CHARS:
            clause = _CLAUSE.match(paragraph.text, start, start + MAX_SENTENCE_CHARS)
            assert clause
            yield paragraph[start : clause.end()]
            start = clause.end()
        yield paragraph[start:end]

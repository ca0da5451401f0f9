"""Whole documents: reading them, walking their prose, and writing them back."""

from wordfit.documents.document import MAX_BYTES, Document, read_document
from wordfit.documents.prose import Prose
from wordfit.documents.walk import chunks, language_of

__all__ = ["MAX_BYTES", "Document", "Prose", "chunks", "language_of", "read_document"]

"""How often `check` cries wolf on right text, and how much it finds in swapped words and in learners' essays."""

import json
import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from wordfit._version import __version__
from wordfit.documents import Document, chunks, read_document
from wordfit.errors import InputError
from wordfit.evaluation.gaps import Case, cases_in, is_gap_table
from wordfit.evaluation.statistics import Share
from wordfit.files.tables import parse_rows
from wordfit.files.text import Source
from wordfit.languages import Pos
from wordfit.tasks.api import WordFit
from wordfit.tasks.batch import TEXT_COLUMNS, Failure, numbered, optional_string, text_of
from wordfit.tasks.findings import Finding
from wordfit.tasks.thresholds import Thresholds

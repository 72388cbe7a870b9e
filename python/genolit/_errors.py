"""What can go wrong."""

from __future__ import annotations

import warnings
from dataclasses import dataclass


@dataclass(frozen=True)
class Failure:
    """A record that gave no document."""

    message: str
    file: str | None = None
    """The file that it is in, if any."""
    id: str | None = None
    """Its id, unless the record could not be read that far."""

    def __str__(self) -> str:
        record = self.id and f"document {self.id}"
        return ": ".join(part for part in (self.file, record, self.message) if part)


class Error(Exception):
    """The base of genolit's own exceptions."""


class ModelError(Error):
    """A model or a lexicon is damaged, or of another kind."""


class IndexFileError(Error):
    """A file is not an index, or the index is locked or corrupt, or the disk is full."""


class QueryError(Error, ValueError):
    """A name in a query is unknown or ambiguous, or a filter is invalid."""


class InputError(Error, ValueError):
    """A record cannot be read or annotated."""

    def __init__(self, failure: Failure) -> None:
        super().__init__(failure)
        self.failure = failure


class InputWarning(UserWarning):
    """A record was skipped, or was read although something in it is doubtful."""


class OmissionWarning(UserWarning):
    """An output format cannot hold some annotations, and leaves them out."""


def warn(message: str) -> None:
    # A stream may be read from anywhere, so no line of the caller's is the one to blame.
    warnings.warn_explicit(message, InputWarning, "genolit", 0, module="genolit")

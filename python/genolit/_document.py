"""One annotated paper."""

from __future__ import annotations

import json
from functools import cached_property
from typing import Any, Literal

from . import _native
from ._records import (
    Abbreviation,
    Individual,
    KeyGene,
    Mention,
    Passage,
    R,
    Relation,
    Sentence,
    view,
)
from ._tables import Tabular

SHOWN_CHARACTERS = 60


class Document(Tabular):
    """A paper's text and what was found in it. Offsets index `text` as Python's slices do.

    Its lists are built when they are first read, and are the lists of the binary's JSON.
    """

    def __init__(self, native: _native.Document) -> None:
        self._native = native

    @property
    def id(self) -> str:
        """Such as a PubMed id."""
        return self._native.id

    @cached_property
    def text(self) -> str:
        """The whole text, title included."""
        return self._native.text

    @property
    def version(self) -> int | None:
        """The version of PubMed's record."""
        return self._native.version

    @property
    def retracted(self) -> bool:
        """Whether it is a retracted paper or a retraction notice."""
        return self._native.retracted

    @property
    def pmid(self) -> str | None:
        """The PubMed id that its source states."""
        return self._fields.get("pmid")

    @property
    def pmcid(self) -> str | None:
        """The PMC id that its source states, such as `PMC123`."""
        return self._fields.get("pmcid")

    @property
    def doi(self) -> str | None:
        """The DOI that its source states, in lower case."""
        return self._fields.get("doi")

    @property
    def id_type(self) -> Literal["local", "file"] | None:
        """`local` if `id` is a position or another key of its source; `file` for a file name."""
        return self._fields.get("id_type")

    @cached_property
    def passages(self) -> list[Passage]:
        """The title, the sections of the abstract, paragraphs and table cells."""
        return self._list("passages", Passage)

    @cached_property
    def sentences(self) -> list[Sentence]:
        """In text order."""
        return self._list("sentences", Sentence)

    @cached_property
    def abbreviations(self) -> list[Abbreviation]:
        """Those that the paper defines."""
        return self._list("abbreviations", Abbreviation)

    @cached_property
    def mentions(self) -> list[Mention]:
        """In text order. They may overlap."""
        return self._list("mentions", Mention)

    @cached_property
    def relations(self) -> list[Relation]:
        """Affirmed, hedged and negated ones."""
        return self._list("relations", Relation)

    @cached_property
    def key_genes(self) -> list[KeyGene]:
        """Every gene, best first."""
        return self._list("key_genes", KeyGene)

    @cached_property
    def individuals(self) -> list[Individual]:
        """The paper's patients and their relatives."""
        return [view(Individual, fields) for fields in self._fields.get("individuals", ())]

    def to_dict(self) -> dict[str, Any]:
        """The binary's JSON for this document, as a new dictionary."""
        fields: dict[str, Any] = json.loads(self._native.json())
        return fields

    @cached_property
    def _fields(self) -> dict[str, Any]:
        return self.to_dict()

    def _list(self, key: str, kind: type[R]) -> list[R]:
        return [view(kind, fields) for fields in self._fields[key]]

    def _natives(self) -> list[_native.Document]:
        return [self._native]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Document) and other._native.json() == self._native.json()

    def __hash__(self) -> int:
        return hash(self.id)

    def __reduce__(self) -> tuple[type[Document], tuple[_native.Document]]:
        return Document, (self._native,)

    def __repr__(self) -> str:
        start = self.text[:SHOWN_CHARACTERS] + "…" * (len(self.text) > SHOWN_CHARACTERS)
        counts = f"{len(self.mentions)} mentions, {len(self.relations)} relations"
        return f"<Document {self.id!r} {start!r}: {counts}>"

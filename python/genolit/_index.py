"""An index of papers, and its search results and rankings."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Literal, overload

from . import _native, _sources
from ._document import Document
from ._errors import Failure, warn
from ._pipeline import Pipeline
from ._records import Record, view
from ._results import MAX_WARNINGS, Results, Stream
from ._sources import Paths
from ._tables import StrPath

BATCH_SIZE = 5000

Filter = str | Iterable[str]


class Match(Record):
    """A spelling in a paper that matches a filter. `taxon` is set for a non-human gene."""

    filter: Literal["variant", "gene", "disease", "phenotype", "text"]
    text: str
    negated: bool
    id: str | None = None
    taxon: str | None = None


class Excerpt(Record):
    """A sentence or a table row, with matches marked «thus»."""

    text: str
    start: int
    end: int
    table: int | None = None
    page: int | None = None


class Hit(Record):
    """A paper that matches a search: a line of `genolit search --to jsonl`."""

    document: str
    title: str
    score: float
    retracted: bool
    matches: Sequence[Match]
    evidence: Sequence[Excerpt]


class VariantCount(Record):
    """A variant, and the number of papers that relate it to the disease."""

    name: str
    papers: int


class Quote(Record):
    """A sentence for or against a relation. `taxon` is set for a non-human gene."""

    paper: str
    assertion: Literal["affirmed", "negated", "hedged"]
    text: str
    taxon: str | None = None


class RankedConcept(Record):
    """A gene of a disease, or a disease of a gene: a line of `genolit rank --to jsonl`."""

    rank: int
    id: str
    name: str
    score: float
    supporting: int
    contradicting: int
    hedged: int
    non_human: int
    human_score: float
    variants: Sequence[VariantCount]
    evidence: Sequence[Quote]


@dataclass(frozen=True)
class Hits(Sequence[Hit]):
    """The papers that match a search, best first."""

    query: list[str]
    """How each filter was understood."""
    total: int
    """The number of matching papers, including those beyond `limit`."""
    _hits: list[Hit] = field(repr=False)

    @overload
    def __getitem__(self, index: int) -> Hit: ...
    @overload
    def __getitem__(self, index: slice) -> list[Hit]: ...
    def __getitem__(self, index: int | slice) -> Hit | list[Hit]:
        return self._hits[index]

    def __len__(self) -> int:
        return len(self._hits)


@dataclass
class IndexUpdate:
    """What became of the records that were added to an index."""

    added: int = 0
    updated: int = 0
    unchanged: int = 0
    deletions: int = 0
    failures: list[Failure] = field(default_factory=list)


class Index:
    """The SQLite file of `genolit index`. The first call that adds to it creates it.

    A paper must match every filter of a query, and each filter is a string or several.

    Args:
        path: The file.
        pipeline: Annotates added papers, and its vocabularies resolve names. By default the
            built-in one.

    Raises:
        QueryError: A name is unknown or ambiguous. The message lists the candidates.
        IndexFileError: The file is not an index, or is locked or corrupt, or the disk is full.
    """

    def __init__(self, path: StrPath, pipeline: Pipeline | None = None) -> None:
        self.path = os.path.abspath(path)
        self._pipeline = pipeline
        self._native = _native.IndexFile(self.path, pipeline._native if pipeline else None)

    def add_files(self, paths: Paths, *, format: str | None = None) -> IndexUpdate:
        """Adds papers or saved results. A bad record is skipped with a warning."""
        update = IndexUpdate()
        self._add_records(update, _native.Files(_sources.listed(paths), format, True), [], [])
        return update

    def add_documents(self, documents: Iterable[Document]) -> IndexUpdate:
        """Adds documents, and the deletions of `Results` or a `Stream`.

        Those that have no sentences or relations are annotated first.
        """
        update, natives = IndexUpdate(), (document._native for document in documents)
        while batch := list(islice(natives, BATCH_SIZE)):
            self._add_records(update, None, batch, [])
        deleted_ids = documents.deleted if isinstance(documents, (Results, Stream)) else []
        self._add_records(update, None, [], deleted_ids)
        return update

    def merge(self, paths: Paths) -> IndexUpdate:
        """Adds the content of other indexes, in order."""
        return IndexUpdate(**json.loads(self._native.merge_indexes(_sources.listed(paths))))

    def search(
        self,
        *,
        variant: Filter = (),
        gene: Filter = (),
        disease: Filter = (),
        phenotype: Filter = (),
        text: Filter = (),
        limit: int | None = None,
    ) -> Hits:
        """Returns the best `limit` matching papers with their evidence, or all of them."""
        filters = _collect_filters(variant, gene, disease, phenotype, text)
        query, total, hits = self._native.search(filters, limit)
        return Hits(query, total, [view(Hit, hit) for hit in json.loads(hits)])

    def load_documents(
        self,
        *,
        variant: Filter = (),
        gene: Filter = (),
        disease: Filter = (),
        phenotype: Filter = (),
        text: Filter = (),
        limit: int | None = None,
    ) -> Results:
        """Like `search`, but returns the papers with all their annotations."""
        filters = _collect_filters(variant, gene, disease, phenotype, text)
        return Results(map(Document, self._native.load_documents(filters, limit)))

    def rank(
        self,
        *,
        disease: str | None = None,
        gene: str | None = None,
        evidence: int = 3,
        min_score: float | None = None,
    ) -> list[RankedConcept]:
        """Ranks the genes of `disease`, or the diseases of `gene`, as `genolit rank` does."""
        if (disease is None) == (gene is None):
            raise ValueError("expected exactly one of disease and gene")
        if min_score is not None and not 0 <= min_score <= 1:
            raise ValueError(f"expected min_score from 0 to 1, got {min_score}")
        rows = self._native.rank(gene or disease or "", gene is not None, evidence, min_score)
        ranks = enumerate(json.loads(rows), 1)
        return [view(RankedConcept, {"rank": rank, **row}) for rank, row in ranks]

    def write_report(
        self,
        path: StrPath,
        *,
        variant: Filter = (),
        gene: Filter = (),
        disease: Filter = (),
        phenotype: Filter = (),
        text: Filter = (),
    ) -> None:
        """Writes the page of `genolit report` for the matching papers."""
        if os.path.exists(path) and os.path.samefile(path, self.path):
            raise ValueError("path is the index itself")
        own_ids = self._pipeline is not None and self._pipeline._options["own_ids"]
        filters = _collect_filters(variant, gene, disease, phenotype, text)
        for message in self._native.write_report(filters, path, own_ids)[:MAX_WARNINGS]:
            warn(message)

    def count_papers(self) -> int:
        """Returns the number of papers, including retracted and deleted ones."""
        return self._native.count_papers()

    def _add_records(
        self,
        update: IndexUpdate,
        files: _native.Files | None,
        documents: list[_native.Document],
        deleted_ids: list[str],
    ) -> None:
        pipeline = self._pipeline = self._pipeline or Pipeline()
        counts, failures, messages = self._native.add_records(
            pipeline._native, files, documents, deleted_ids, pipeline._options["threads"]
        )
        for name, count in json.loads(counts).items():
            setattr(update, name, getattr(update, name) + count)
        reported = failures[: max(0, MAX_WARNINGS - len(update.failures))]
        update.failures += failures
        for message in messages + [f"skipped {failure}" for failure in reported]:
            warn(message)

    def __reduce__(self) -> tuple[type[Index], tuple[str, Pipeline | None]]:
        return type(self), (self.path, self._pipeline)

    def __repr__(self) -> str:
        return f"Index({self.path!r})"


def _collect_filters(*values: Filter) -> dict[str, list[str]]:
    names = ["variant", "gene", "disease", "phenotype", "text"]
    return {
        name: [value] if isinstance(value, str) else list(value)
        for name, value in zip(names, values, strict=True)
    }

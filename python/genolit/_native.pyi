from collections.abc import Iterator, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import TypeAlias, final

from ._errors import Failure

__all__ = [
    "VERSION",
    "Document",
    "Files",
    "IndexFile",
    "Pipeline",
    "Stream",
    "Trainer",
    "columns",
    "cross_validate",
    "encode_documents",
    "select_current",
    "write_documents",
]

_Path: TypeAlias = str | PathLike[str]
_Corpus: TypeAlias = Sequence[Document]
_Filters: TypeAlias = Mapping[str, Sequence[str]]
_Summary: TypeAlias = tuple[Path, list[str], list[str]]
_Scores: TypeAlias = dict[str, tuple[int, int, int, float, float, float]]

VERSION: str

@final
class Document:
    def __new__(cls, id: str, text: str, is_position: bool) -> Document: ...
    @classmethod
    def from_json(cls, line: str, annotations: bool) -> Document: ...
    @property
    def id(self) -> str: ...
    @property
    def text(self) -> str: ...
    @property
    def version(self) -> int | None: ...
    @property
    def retracted(self) -> bool: ...
    @property
    def deleted(self) -> bool: ...
    def json(self) -> str: ...
    def relation_rows(self) -> list[list[str | int | float | bool | None]]: ...
    def variant_rows(self) -> list[list[str]]: ...

@final
class Pipeline:
    def __new__(cls, options: Mapping[str, object]) -> Pipeline: ...
    def annotate(self, document: Document) -> Document: ...
    def take_warnings(self) -> list[str]: ...

@final
class Files:
    def __new__(cls, paths: Sequence[_Path], format: str | None, annotations: bool) -> Files: ...

@final
class Stream:
    def __new__(
        cls, files: Files | None, pipeline: Pipeline | None, thread_count: int | None
    ) -> Stream: ...
    def read_next(self, items: Iterator[Document | Failure]) -> Document | Failure | str | None: ...

@final
class IndexFile:
    def __new__(cls, path: _Path, pipeline: Pipeline | None) -> IndexFile: ...
    def add_records(
        self,
        pipeline: Pipeline,
        files: Files | None,
        documents: _Corpus,
        deleted_ids: Sequence[str],
        thread_count: int | None,
    ) -> tuple[str, list[Failure], list[str]]: ...
    def merge_indexes(self, sources: Sequence[_Path]) -> str: ...
    def count_papers(self) -> int: ...
    def search(self, filters: _Filters, limit: int | None) -> tuple[list[str], int, str]: ...
    def load_documents(self, filters: _Filters, limit: int | None) -> list[Document]: ...
    def rank(self, name: str, is_gene: bool, quote_count: int, min_score: float | None) -> str: ...
    def write_report(self, filters: _Filters, output: _Path, own_ids: bool) -> list[str]: ...

@final
class Trainer:
    def __new__(
        cls, output_directory: _Path, model_directories: Sequence[_Path], thread_count: int | None
    ) -> Trainer: ...
    def train_mentions(self, corpus: _Corpus, schema: _Path | None, stack: bool) -> _Summary: ...
    def train_relations(
        self,
        corpus: _Corpus,
        schema: _Path | None,
        terms: _Path | None,
        unlabelled: _Corpus | None,
        framing: str | None,
    ) -> _Summary: ...
    def train_syntax(
        self, corpus: _Corpus, unlabelled: _Corpus | None, epochs: int | None, width: int | None
    ) -> _Summary: ...
    def train_sections(self, corpus: _Corpus, headings: _Path | None) -> _Summary: ...
    def train_ranker(
        self, corpus: _Corpus, templates: _Path | None, similarity: int | None, pairs_only: bool
    ) -> _Summary: ...

def columns() -> tuple[list[tuple[str, type]], list[tuple[str, type]]]: ...
def cross_validate(
    corpus: _Corpus, pipeline: Pipeline, options: Mapping[str, object]
) -> tuple[list[Document], _Scores]: ...
def encode_documents(
    documents: _Corpus, deleted_ids: Sequence[str], format: str
) -> tuple[str, str | None]: ...
def select_current(
    documents: _Corpus, deleted_ids: Sequence[str]
) -> list[tuple[int, Document | None]]: ...
def write_documents(
    documents: _Corpus, deleted_ids: Sequence[str], format: str | None, path: _Path
) -> str | None: ...

"""Documents as tables and files."""

from __future__ import annotations

import importlib
import json
import warnings
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from os import PathLike
from types import NoneType
from typing import TYPE_CHECKING, Any, Literal, get_args, get_type_hints

from . import _native
from ._errors import OmissionWarning
from ._records import KeyGene, Mention

if TYPE_CHECKING:
    import pandas
    import pyarrow

Table = Literal["relations", "mentions", "variants", "key_genes"]
StrPath = str | PathLike[str]

Row = Sequence[Any]
# Each column's name and type, and how to get a document's rows.
Layout = tuple[dict[str, Any], Callable[[_native.Document], Iterable[Row]]]

# These keep their type in a column with gaps.
PANDAS_TYPES = {str: "string", int: "Int64", float: "float64", bool: "boolean"}
ARROW_TYPES = {str: "string", int: "int64", float: "float64", bool: "bool"}


class Tabular(ABC):
    """What a document and a list of them have in common."""

    @abstractmethod
    def _natives(self) -> list[_native.Document]: ...

    def _get_deleted_ids(self) -> list[str]:
        return []

    def rows(self, table: Table = "relations") -> list[dict[str, Any]]:
        """A table as one dictionary for each row. This needs no other package."""
        types, rows = self._table(table)
        return [dict(zip(types, row, strict=True)) for row in rows]

    def to_pandas(self, table: Table = "relations") -> pandas.DataFrame:
        """A table as a data frame. Negated relations are included: filter on `assertion`."""
        pd = _need("pandas", extra="pandas")
        columns = {
            name: pd.Series(values, dtype=PANDAS_TYPES.get(kind, object))
            for name, kind, values in self._columns(table)
        }
        frame: pandas.DataFrame = pd.DataFrame(columns)
        return frame

    def to_arrow(self, table: Table = "relations") -> pyarrow.Table:
        """A table for Arrow, Polars, DuckDB or Spark. Its schema does not depend on the rows."""
        arrow = _need("pyarrow", extra="arrow")

        def of(kind: Any) -> Any:
            if kind in ARROW_TYPES:
                return arrow.type_for_alias(ARROW_TYPES[kind])
            return arrow.list_(of(get_args(kind)[0]))

        columns = self._columns(table)
        return arrow.table({name: arrow.array(values, of(kind)) for name, kind, values in columns})

    def dumps(self, format: str = "jsonl") -> str:
        """What `genolit extract --to FORMAT` prints."""
        text, omissions = _native.encode_documents(self._natives(), self._get_deleted_ids(), format)
        _warn_of_omissions(omissions)
        return text

    def write(self, path: StrPath, format: str | None = None) -> None:
        """Writes what `genolit extract -o PATH` does. The file appears only when it is complete.

        By default the format follows the extension. A name that ends in `.gz` is gzipped.
        """
        documents, deleted_ids = self._natives(), self._get_deleted_ids()
        _warn_of_omissions(_native.write_documents(documents, deleted_ids, format, path))

    def _table(self, table: Table) -> tuple[dict[str, Any], list[Row]]:
        if table not in _layouts():
            raise ValueError(f"no table is called {table!r}; choose from {', '.join(_layouts())}")
        types, rows_of = _layouts()[table]
        return types, [row for doc in self._natives() for row in rows_of(doc)]

    def _columns(self, table: Table) -> list[tuple[str, Any, list[Any]]]:
        types, rows = self._table(table)
        numbered = enumerate(types.items())
        return [(name, kind, [row[at] for row in rows]) for at, (name, kind) in numbered]


def _warn_of_omissions(message: str | None) -> None:
    if message:
        warnings.warn(message, OmissionWarning, stacklevel=3)


@cache
def _layouts() -> dict[str, Layout]:
    relations, variants = _native.columns()
    return {
        "relations": (dict(relations), _native.Document.relation_rows),
        "mentions": _of_json("mentions", Mention),
        "variants": (dict(variants), _variant_rows),
        "key_genes": _of_json("key_genes", KeyGene),
    }


def _variant_rows(doc: _native.Document) -> list[Row]:
    return [[cell or None for cell in row] for row in doc.variant_rows()]


def _of_json(key: str, record: type) -> Layout:
    """A row for each object in one of the JSON's lists."""
    fields = {name: _required(hint) for name, hint in get_type_hints(record).items()}
    # A table has no nested records.
    fields.pop("links", None)

    def rows(doc: _native.Document) -> list[Row]:
        id = doc.id
        return [(id, *map(each.get, fields)) for each in json.loads(doc.json())[key]]

    return {"document": str, **fields}, rows


def _required(hint: Any) -> Any:
    """`int` for `int | None`."""
    return get_args(hint)[0] if NoneType in get_args(hint) else hint


def _need(module: str, extra: str) -> Any:
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise ImportError(f"this needs {module}: pip install 'genolit[{extra}]'") from error

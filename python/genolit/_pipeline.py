"""The pipeline, and reading without it."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, Literal

from . import _native, _sources
from ._document import Document
from ._errors import Failure, InputError, warn
from ._results import Errors, Results, Stream
from ._sources import Paths, Text, Texts
from ._tables import StrPath

LinkingStage = Literal[
    "filters", "spelling-variants", "approximate", "disambiguation", "family-filter"
]
StageGroup = Literal[
    "tokens", "sections", "mentions", "links", "parses", "relations", "individuals", "key-genes"
]


class Pipeline:
    """Finds mentions, ids, relations and key genes. Load it once, and share it among threads.

    Args:
        models: Directories of models that replace the built-in ones.
        lexicons: Vocabularies from `genolit lexicon build`, beside the built-in ones.
        gene2pubmed: NCBI's file, to favour the genes that it ties to a document's PubMed id.
        link_by: Link names by the trained model, or by the published decision rule of Li et al.
        link_without: Stages of linking to switch off.
        given_mentions: Keep the input's mentions, and find relations among just those.
        label_map: Replacements for the labels of given mentions, such as `{"Locus": "Gene"}`.
        own_ids: The ids are not PubMed ids, so none is looked up among retractions.
        min_score: The least probability of a relation. By default the model's own threshold.
        explain: Give each relation its dependency path and strongest features.
        relations_by: The trained model, the rules, or only what both find.
        terms: A file of words such as "cause", for the rules.
        parse_all: Parse every sentence and keep the parses, which the format `conllu` needs.
        stages: The results to find, such as `"links"` for mentions with ids. By default all.
        threads: How many threads work on many documents. By default one for each core.

    Raises:
        ModelError: A model or a lexicon is damaged.
        OSError: A file cannot be read.
        ValueError: An option is out of range, or does not go with another.
    """

    def __init__(
        self,
        *,
        models: Paths = (),
        lexicons: Paths = (),
        gene2pubmed: StrPath | None = None,
        link_by: Literal["model", "published"] = "model",
        link_without: LinkingStage | Iterable[LinkingStage] = (),
        given_mentions: bool = False,
        label_map: Mapping[str, str] | None = None,
        own_ids: bool = False,
        min_score: float | None = None,
        explain: bool = False,
        relations_by: Literal["model", "rules", "both"] = "model",
        terms: StrPath | None = None,
        parse_all: bool = False,
        stages: StageGroup | Iterable[StageGroup] = (),
        threads: int | None = None,
    ) -> None:
        _sources.check_thread_count(threads)
        # Paths are absolute, because a pickled pipeline may be loaded in another folder.
        self._options: dict[str, Any] = {
            "models": [os.path.abspath(path) for path in _sources.listed(models)],
            "lexicons": [os.path.abspath(path) for path in _sources.listed(lexicons)],
            "gene2pubmed": gene2pubmed and os.path.abspath(gene2pubmed),
            "link_by": link_by,
            "link_without": [link_without] if isinstance(link_without, str) else [*link_without],
            "given_mentions": given_mentions,
            "label_map": dict(label_map or {}),
            "own_ids": own_ids,
            "min_score": min_score,
            "explain": explain,
            "relations_by": relations_by,
            "terms": terms and os.path.abspath(terms),
            "parse_all": parse_all,
            "stages": [stages] if isinstance(stages, str) else [*stages],
            "threads": threads,
        }
        self._native = _native.Pipeline(self._options)
        self._issue_warnings()

    def __call__(self, text: Text, id: str = "") -> Document:
        """Annotates one text or record on the calling thread, or raises `InputError`."""
        item = _sources.convert_text(text, str(id), False, self._options["given_mentions"])
        if isinstance(item, Failure):
            raise InputError(item)
        document = Document(self._native.annotate(item))
        self._issue_warnings()
        return document

    def extract(self, texts: Texts, *, errors: Errors = "warn") -> Results:
        """Annotates many texts on all threads.

        Args:
            texts: Strings, `(id, text)` pairs, documents, or records such as
                `{"pmid": 1, "title": ..., "abstract": ...}`; a mapping or a series from ids to
                texts; or a data frame of records. The default id is the position or the index.
            errors: Whether a bad record is skipped with a warning, raises `InputError`, or is
                skipped in silence. Skipped records are listed in `failures`.
        """
        return self.stream(texts, errors=errors).collect()

    def extract_files(
        self, paths: Paths, *, format: str | None = None, errors: Errors = "warn"
    ) -> Results:
        """Annotates the papers in files and folders on all threads.

        Args:
            paths: Anything that `genolit extract` reads, gzipped or not.
            format: Such as `pubmed` or `csv`. By default it is told from the content.
            errors: As for `extract`. A path that does not exist is always an error.
        """
        return self.stream_files(paths, format=format, errors=errors).collect()

    def stream(self, texts: Texts, *, errors: Errors = "warn") -> Stream:
        """Like `extract`, but gives the documents as they are done."""
        items = _sources.convert_texts(texts, self._options["given_mentions"])
        return Stream(items, self._native, self._options["threads"], errors)

    def stream_files(
        self, paths: Paths, *, format: str | None = None, errors: Errors = "warn"
    ) -> Stream:
        """Like `extract_files`, but gives the documents as they are done."""
        files = _native.Files(_sources.listed(paths), format, self._options["given_mentions"])
        return Stream(files, self._native, self._options["threads"], errors)

    def _issue_warnings(self) -> None:
        for message in self._native.take_warnings():
            warn(message)

    def __reduce__(self) -> tuple[Callable[[], Pipeline], tuple[()]]:
        return partial(type(self), **self._options), ()

    def __repr__(self) -> str:
        defaults = Pipeline.__init__.__kwdefaults__ or {}
        chosen = (
            f"{name}={value!r}"
            for name, value in self._options.items()
            if value not in (defaults[name], [], {})
        )
        return f"Pipeline({', '.join(chosen)})"


def read(paths: Paths, *, format: str | None = None, errors: Errors = "warn") -> Results:
    """Reads saved results, annotated corpora or plain papers, and runs no model.

    The arguments are those of `Pipeline.extract_files`.
    """
    return Stream(_native.Files(_sources.listed(paths), format, True), None, 1, errors).collect()

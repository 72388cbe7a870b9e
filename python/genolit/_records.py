"""Typed views of the objects in genolit's JSON. A field that the JSON leaves out is None."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal, TypeVar, get_args, get_type_hints

R = TypeVar("R", bound="Record")


class Record:
    """A JSON object whose fields are read-only attributes."""

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in vars(self).items())
        return f"{type(self).__name__}({fields})"

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(repr(self))

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"a {type(self).__name__} is read-only")


def view(kind: type[R], fields: dict[str, Any]) -> R:
    """Wraps a JSON object, and the objects in it."""
    record = kind()
    vars(record).update(fields)
    for name, inner in _nested(kind):
        if isinstance(value := fields.get(name), list):
            vars(record)[name] = [view(inner, each) for each in value]
        elif value is not None:
            vars(record)[name] = view(inner, value)
    return record


_NESTED: dict[type, list[tuple[str, type[Record]]]] = {}


def _nested(kind: type) -> list[tuple[str, type[Record]]]:
    """The fields that hold records, with their class."""
    if kind not in _NESTED:
        hints = get_type_hints(kind).items()
        _NESTED[kind] = [(name, inner) for name, hint in hints for inner in _records_in(hint)]
    return _NESTED[kind]


def _records_in(hint: Any) -> list[type[Record]]:
    if hint in Record.__subclasses__():
        return [hint]
    return [record for inner in get_args(hint) for record in _records_in(inner)]


class Cell(Record):
    """A passage's place in its table. Rows and columns are `[start, end]`."""

    rows: Sequence[int]
    columns: Sequence[int]
    header: bool


class Passage(Record):
    """A title, a section of an abstract, a paragraph, a heading, a caption or a table's cell."""

    start: int
    end: int
    kind: str
    heading: str | None = None
    section: str | None = None
    page: int | None = None
    table: int | None = None
    cell: Cell | None = None


class Sentence(Record):
    """A sentence, with its role in the paper."""

    start: int
    end: int
    section: str | None = None


class Abbreviation(Record):
    """A short form that the paper defines."""

    short: str
    long: str
    short_span: Sequence[int]
    long_span: Sequence[int]


class Link(Record):
    """A database entry that a mention names, and for an animal gene its human ortholog."""

    id: str
    score: float | None = None
    taxon: str | None = None
    human_ortholog: str | None = None
    human_ortholog_name: str | None = None


class Mention(Record):
    """A name in the text: `doc.text[mention.start : mention.end] == mention.text`."""

    start: int
    end: int
    text: str
    type: str
    ids: Sequence[str]
    name: str | None = None
    links: Sequence[Link] | None = None
    local_id: str | None = None
    score: float | None = None
    negated: bool | None = None
    hgvs: str | None = None
    change: str | None = None
    gene: str | None = None
    gene_name: str | None = None
    transcript: str | None = None
    location: str | None = None
    zygosity: str | None = None
    origin: str | None = None
    significance: str | None = None
    variant_id: str | None = None
    id_source: str | None = None
    reference: str | None = None
    hgvs_current: str | None = None
    genomic: str | None = None
    fragments: Sequence[Sequence[int]] | None = None


class Concept(Record):
    """One side of a relation."""

    type: str
    id: str
    name: str


class Evidence(Record):
    """Two mentions that state a relation, as indices into the document's `mentions`."""

    subject: int
    object: int
    path: str | None = None


class Statistics(Record):
    """The effect size that the text gives for a relation."""

    odds_ratio: float | None = None
    hazard_ratio: float | None = None
    ci: Sequence[float] | None = None
    p_value: float | None = None


class Reason(Record):
    """A feature that weighed on a relation, given with `explain=True`."""

    feature: str
    weight: float


class Relation(Record):
    """A claim that ties two concepts. Only an affirmed one is a finding."""

    type: str
    assertion: Literal["affirmed", "negated", "hedged"]
    subject: Concept
    object: Concept
    evidence: Sequence[Evidence]
    novel: bool | None = None
    score: float | None = None
    statistics: Statistics | None = None
    reasons: Sequence[Reason] | None = None
    attribution: Literal["own", "cited"] | None = None
    mechanism: Literal["causal", "risk", "protective", "expression", "drug_response"] | None = None


class Span(Record):
    """A slice of the document's text."""

    start: int
    end: int


class Attribute(Record):
    """A value of an individual, with the text that supports it."""

    value: str | bool
    evidence: Span


class OntologyTerm(Record):
    """A disease or phenotype of an individual."""

    id: str
    name: str
    evidence: Span


class Allele(Record):
    """A variant that an individual carries."""

    evidence: Span
    gene: str | None = None
    gene_name: str | None = None
    transcript: str | None = None
    dna_change: str | None = None
    protein_change: str | None = None
    variant_id: str | None = None
    genomic: str | None = None
    zygosity: Attribute | None = None
    phase: Attribute | None = None
    origin: Attribute | None = None


class Individual(Record):
    """A patient of the paper, or a relative of one. Ages are ISO 8601 durations."""

    label: str
    references: Sequence[Span]
    genotype: Sequence[Allele]
    observed: Sequence[OntologyTerm]
    excluded: Sequence[OntologyTerm]
    family: Attribute | None = None
    sex: Attribute | None = None
    affected: Attribute | None = None
    age: Attribute | None = None
    onset: Attribute | None = None
    deceased: Attribute | None = None
    consanguinity: Attribute | None = None
    inheritance: Attribute | None = None
    segregation: Attribute | None = None
    diagnosis: OntologyTerm | None = None


class KeyGene(Record):
    """A gene, and the probability that the paper is about it."""

    id: str
    name: str
    score: float
    disease: str | None = None

"""Reads biomedical papers and reports which genes and variants are tied to which diseases.

>>> import genolit
>>> nlp = genolit.Pipeline()
>>> doc = nlp("Germline mutations in MLH1 cause Lynch syndrome.")
>>> doc.relations[0].subject.id, doc.relations[0].object.id
('NCBIGene:4292', 'MESH:D003123')
"""

from ._document import Document
from ._errors import (
    Error,
    Failure,
    IndexFileError,
    InputError,
    InputWarning,
    ModelError,
    OmissionWarning,
    QueryError,
)
from ._index import (
    Excerpt,
    Hit,
    Hits,
    Index,
    IndexUpdate,
    Match,
    Quote,
    RankedConcept,
    VariantCount,
)
from ._native import VERSION as _VERSION
from ._pipeline import Pipeline, read
from ._records import (
    Abbreviation,
    Allele,
    Attribute,
    Cell,
    Concept,
    Evidence,
    Individual,
    KeyGene,
    Link,
    Mention,
    OntologyTerm,
    Passage,
    Reason,
    Relation,
    Sentence,
    Span,
    Statistics,
)
from ._results import Results, Stream
from ._tables import Table
from ._training import CrossValidation, Scores, Trainer, TrainingResult, cross_validate

__version__ = _VERSION

__all__ = [
    "Abbreviation",
    "Allele",
    "Attribute",
    "Cell",
    "Concept",
    "CrossValidation",
    "Document",
    "Error",
    "Evidence",
    "Excerpt",
    "Failure",
    "Hit",
    "Hits",
    "Index",
    "IndexFileError",
    "IndexUpdate",
    "Individual",
    "InputError",
    "InputWarning",
    "KeyGene",
    "Link",
    "Match",
    "Mention",
    "ModelError",
    "OmissionWarning",
    "OntologyTerm",
    "Passage",
    "Pipeline",
    "QueryError",
    "Quote",
    "RankedConcept",
    "Reason",
    "Relation",
    "Results",
    "Scores",
    "Sentence",
    "Span",
    "Statistics",
    "Stream",
    "Table",
    "Trainer",
    "TrainingResult",
    "VariantCount",
    "cross_validate",
    "read",
]

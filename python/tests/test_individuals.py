"""Individuals and phenopackets. The case report is invented."""

from pathlib import Path

import genolit
from google.protobuf.json_format import Parse  # type: ignore[import-untyped,unused-ignore]
from phenopackets import Phenopacket  # type: ignore[import-untyped,unused-ignore]

CASE_REPORT = (
    "The proband is a 7-year-old girl. Examination showed hypotonia. She had no seizures. "
    "Sequencing of PAH revealed the homozygous variant NM_000277.3:c.1222C>T."
)


def test_phenopackets_match_the_protobuf_schema(nlp: genolit.Pipeline, tmp_path: Path) -> None:
    path = tmp_path / "report.txt"
    path.write_text(CASE_REPORT)
    results = nlp.extract_files(path)

    [document] = results
    [term] = document.individuals[0].observed
    assert document.text[term.evidence.start : term.evidence.end] == "hypotonia"

    [line] = results.dumps("phenopackets").splitlines()
    packet = Parse(line, Phenopacket())
    features = [(feature.type.id, feature.excluded) for feature in packet.phenotypic_features]
    assert features == [("HP:0001252", False), ("HP:0001250", True)]
    [genomic] = packet.interpretations[0].diagnosis.genomic_interpretations
    assert genomic.variant_interpretation.variation_descriptor.allelic_state.label == "homozygous"

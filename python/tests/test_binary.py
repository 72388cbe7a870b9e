"""The package gives what the binary gives."""

import csv
import gzip
import inspect
import io
import json
import re
import tarfile
from pathlib import Path
from typing import Any

import genolit
import pyarrow.parquet
import pytest
from conftest import FINDING, SAMPLE, Binary

pytestmark = pytest.mark.filterwarnings("ignore::genolit.OmissionWarning")


@pytest.mark.parametrize("format", ["jsonl", "pubtator", "table", "tsv", "variants", "bioc-json"])
def test_output_formats(sample: genolit.Results, binary: Binary, format: str) -> None:
    assert sample.dumps(format) == binary("extract", SAMPLE, "--to", format)


def test_omissions_are_a_warning(sample: genolit.Results, tmp_path: Path) -> None:
    with pytest.warns(genolit.OmissionWarning, match="negated relation") as caught:
        sample.write(tmp_path / "out.pubtator")
    assert [warning.filename for warning in caught] == [__file__]


def test_brat_is_one_annotation_file(sample: genolit.Results, tmp_path: Path) -> None:
    sample[0].write(tmp_path / "a.ann")
    assert (tmp_path / "a.ann").read_text() == sample[0].dumps("brat") != ""
    with pytest.raises(ValueError, match="one document"):
        sample.write(tmp_path / "b.ann")


def test_conllu_needs_parses(sample: genolit.Results, binary: Binary) -> None:
    parsed = genolit.Pipeline(parse_all=True).extract_files(SAMPLE)
    assert parsed.dumps("conllu") == binary("extract", SAMPLE, "--to", "conllu")
    with pytest.raises(ValueError, match="parse_all"):
        sample.dumps("conllu")
    with pytest.raises(ValueError, match="parse_all"):
        genolit.read(SAMPLE).dumps("conllu")


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({"min_score": 0.95, "explain": True}, ["--min-score", "0.95", "--explain"]),
        ({"relations_by": "rules"}, ["--relations-by", "rules"]),
        ({"link_without": "spelling-variants"}, ["--link-without", "spelling-variants"]),
        ({"link_by": "published"}, ["--link-by", "published"]),
        ({"given_mentions": True}, ["--given-mentions"]),
        ({"stages": ["sections", "links"]}, ["--stages", "sections,links"]),
    ],
)
def test_options(
    sample: genolit.Results, binary: Binary, options: dict[str, Any], flags: list[str]
) -> None:
    found = genolit.Pipeline(**options).extract_files(SAMPLE).dumps()
    assert found == binary("extract", SAMPLE, *flags)
    assert found != sample.dumps()


def test_every_option_of_the_binary_has_a_keyword(binary: Binary) -> None:
    flags = set(re.findall(r"^ +(?:-\w, )?--([\w-]+)", binary("extract", "--help"), re.MULTILINE))
    of_files = {"from", "to", "output", "shard", "gzip", "encoding", "help"}
    keywords = inspect.signature(genolit.Pipeline).parameters
    assert {name.replace("_", "-").removesuffix("s") for name in keywords} >= {
        flag.removesuffix("s") for flag in flags - of_files
    }


def test_input_formats(
    nlp: genolit.Pipeline, sample: genolit.Results, binary: Binary, tmp_path: Path
) -> None:
    (tmp_path / "a.txt").write_text(f"𝛽-cells 🧬. {FINDING}", encoding="utf-8")
    (tmp_path / "a.ann").write_text("")
    (tmp_path / "b.csv").write_text(f"pmid,title,abstract\n7,A kindred.,{FINDING}\n")
    (tmp_path / "c.ris").write_text(f"TY  - JOUR\nTI  - {FINDING}\nER  - \n")
    sample.write(tmp_path / "d.xml.gz")
    with tarfile.open(tmp_path / "e.tar.gz", "w:gz") as archive:
        archive.add(SAMPLE, "sample.pubtator")
    results = nlp.extract_files(tmp_path)
    assert len(results) == 9
    assert results.dumps() == binary("extract", tmp_path)
    assert nlp.extract_files(sorted(tmp_path.iterdir())) == results


def test_documents_and_files(sample: genolit.Results, binary: Binary, tmp_path: Path) -> None:
    lines = binary("extract", SAMPLE)
    assert [doc.to_dict() for doc in sample] == [json.loads(line) for line in lines.splitlines()]
    sample.write(tmp_path / "out.jsonl.gz")
    assert gzip.decompress((tmp_path / "out.jsonl.gz").read_bytes()).decode() == lines
    assert genolit.read(tmp_path / "out.jsonl.gz").rows() == sample.rows()


def test_tables(sample: genolit.Results, binary: Binary, tmp_path: Path) -> None:
    binary("extract", SAMPLE, "-o", tmp_path / "theirs.parquet")
    sample.write(tmp_path / "ours.parquet")
    theirs, ours = (
        pyarrow.parquet.read_table(tmp_path / f"{it}.parquet") for it in ("theirs", "ours")
    )
    assert ours.equals(theirs)
    assert sample.rows("relations") == theirs.to_pylist()

    sheet = binary("extract", SAMPLE, "--to", "variants").removeprefix("\ufeff")
    rows = [{name: cell or "" for name, cell in row.items()} for row in sample.rows("variants")]
    assert rows and rows == list(csv.DictReader(io.StringIO(sheet)))

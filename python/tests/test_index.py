"""The index, compared with the binary's. All texts are invented."""

import json
import pickle
import sqlite3
import zlib
from contextlib import closing
from pathlib import Path

import genolit
import pytest
from conftest import FINDING, SAMPLE, Binary


def test_searches_ranks_and_reports_as_the_binary_does(
    nlp: genolit.Pipeline, binary: Binary, tmp_path: Path
) -> None:
    index = genolit.Index(tmp_path / "papers.db", nlp)
    assert index.add_files(SAMPLE).added == index.count_papers() == 3

    def run_query(*args: str) -> list[dict[str, object]]:
        return [json.loads(line) for line in binary(*args, index.path).splitlines()]

    hits = pickle.loads(pickle.dumps(index)).search(gene="MLH1", disease=["neoplasms"])
    expected = run_query("search", "--gene", "MLH1", "--disease", "neoplasms")
    assert hits.total == len(expected) > 0
    assert json.loads(json.dumps(list(hits), default=vars)) == expected
    assert hits.query[0].startswith("gene: MLH1 (NCBIGene:4292)")

    ranking = json.loads(json.dumps(index.rank(gene="MLH1"), default=vars))
    assert ranking == run_query("rank", "--gene", "MLH1") != []

    index.write_report(tmp_path / "report.html", gene="MLH1")
    expected_page = binary("report", index.path, "--gene", "MLH1", "-o", "-")
    assert (tmp_path / "report.html").read_text(encoding="utf-8") == expected_page


def test_adds_documents_and_deletions_and_merges(nlp: genolit.Pipeline, tmp_path: Path) -> None:
    first, second = (genolit.Index(tmp_path / name, nlp) for name in ("a.db", "b.db"))
    documents = nlp.extract({"99000001": FINDING, "99000002": FINDING})
    assert first.add_documents(documents).added == 2
    assert first.add_documents(iter(documents)).unchanged == 2
    assert second.add_documents(genolit.Results(deleted=["99000001"])).deletions == 1
    assert second.merge(first.path).added == 2
    [document] = second.load_documents(text="germline mutation")
    assert document.to_dict() == documents[1].to_dict()


def test_python_sqlite_reads_the_documented_tables(nlp: genolit.Pipeline, tmp_path: Path) -> None:
    index = genolit.Index(tmp_path / "papers.db", nlp)
    index.add_documents([nlp(FINDING, "case")])
    with closing(sqlite3.connect(index.path)) as connection:
        [(paper_id, gene, result)] = connection.execute(
            "SELECT id, gene_name, zlib_json"
            " FROM papers JOIN associations USING (paper_id) JOIN results USING (paper_id)"
        )
    assert (paper_id, gene) == ("case", "MLH1")
    assert json.loads(zlib.decompress(result))["text"] == FINDING


def test_raises_for_bad_files_and_queries(nlp: genolit.Pipeline, tmp_path: Path) -> None:
    index = genolit.Index(tmp_path / "papers.db", nlp)
    with pytest.raises(FileNotFoundError):
        index.search(gene="MLH1")
    papers = tmp_path / "papers.jsonl"
    papers.write_text(json.dumps({"id": "a", "text": FINDING}) + "\n{broken\n")
    with pytest.warns(genolit.InputWarning):
        update = index.add_files(papers)
    assert (update.added, len(update.failures)) == (1, 1)
    with pytest.raises(genolit.QueryError, match="did you mean"):
        index.search(disease="Lynch syndrom")
    with pytest.raises(genolit.IndexFileError, match="not a genolit index"):
        genolit.Index(papers, nlp).add_files(SAMPLE)

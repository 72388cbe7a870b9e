"""Correcting links, adding relations, deciding variants and patients, and what follows from that."""

import json
from pathlib import Path

import pytest
from driver import Curator, Json, Tab, parse_csv, parse_records, run_genolit
from playwright.sync_api import expect

MSH2, MSH6, NRAS, BRAF = "NCBIGene:4436", "NCBIGene:2956", "NCBIGene:4893", "NCBIGene:673"
SEIZURE, FEBRILE_SEIZURE = "HP:0001250", "HP:0002373"


def open_paper(curator: Curator, report: Path) -> Tab:
    tab = curator.open(report, "papers")
    tab.press_keys("j", "Enter")
    return tab


def select_entry(tab: Tab, query: str, expected_id: str) -> None:
    tab.fill_search(query)
    expect(tab.page.locator(".entries label:has(:checked)")).to_contain_text(expected_id)
    tab.press_keys("Enter")


def correct_gene(tab: Tab, spelling: str, query: str, expected_id: str) -> None:
    tab.page.locator(f".text .mention.gene:text-is('{spelling}')").first.click()
    tab.page.locator("#mention").get_by_role("button", name="Change gene").click()
    select_entry(tab, query, expected_id)


def list_pairs(record: Json) -> set[tuple[str, str]]:
    return {
        (relation["subject"]["id"], relation["object"]["id"]) for relation in record["relations"]
    }


def train_and_rerun(tab: Tab, report: Path, directory: Path) -> Path:
    """Exports `reviews.jsonl`, trains on it, and annotates the paper again with other white space."""
    tab.export_decisions("training file", directory / "reviews.jsonl")
    run_genolit("train", "relations", directory / "reviews.jsonl", "-o", directory / "models")
    paper, result = directory / "full.nxml", directory / "rerun.jsonl"
    paper.write_text(report.with_suffix(".nxml").read_text().replace("stored at", "storedat"))
    run_genolit("extract", paper, "--models", directory / "models", "-o", result)
    return result


def test_unchanged_exports_are_those_of_the_writers(
    curator: Curator, full_report: Path, tmp_path: Path
) -> None:
    result = full_report.with_suffix(".jsonl")
    tab = curator.open(full_report)
    for view, output_format in (("variants", "variants"), ("patients", "individuals")):
        tab.navigate(view)
        expected = parse_csv(run_genolit("convert", result, "--to", output_format))
        actual = parse_csv(tab.download("Export CSV", tmp_path / "view.csv"))
        assert (
            expected
            and [{column: row[column] for column in expected[0]} for row in actual] == expected
        )
    phenopackets = parse_records(run_genolit("convert", result, "--to", "phenopackets"))
    assert (
        parse_records(tab.download("Export phenopackets", tmp_path / "view.jsonl")) == phenopackets
    )

    tab.navigate("variants?search=c.1630C")
    row = parse_csv(tab.download("Export CSV", tmp_path / "view.csv"))[0]
    assert row["patients"] == "Patient 3 | Patient 6 | Patient 9 | Patient 12"


def test_a_corrected_gene_moves_the_ranking_and_survives_a_rerun(
    curator: Curator, full_report: Path, tmp_path: Path
) -> None:
    tab = open_paper(curator, full_report)
    correct_gene(tab, "MSH2", "mutS homolog 6", MSH6)
    correct_gene(tab, "KRAS", "n-ras", NRAS)
    tab.reload()
    tab.navigate("genes")
    names = set(tab.get_texts("td.name"))
    assert {"MSH6", "NRAS"} <= names and not {"MSH2", "KRAS"} & names
    tab.navigate("variants?search=G12D")
    (row,) = parse_csv(tab.download("Export CSV", tmp_path / "variants.csv"))
    assert (row["gene"], row["variant_id"], row["rs_number"]) == ("NRAS", "", "")

    result = train_and_rerun(tab, full_report, tmp_path)
    for path in (tmp_path / "reviews.jsonl", result):
        (record,) = parse_records(path.read_text())
        ids = {
            mention["text"]: mention.get("gene") or mention["ids"][:1]
            for mention in record["mentions"]
        }
        assert (ids["MSH2"], ids["G12D"]) == ([MSH6], NRAS)
    subjects = {subject for subject, _ in list_pairs(record)}
    assert MSH6 in subjects and MSH2 not in subjects
    assert any(mention.get("variant_id") == "NRAS:p.Gly12Asp" for mention in record["mentions"])

    tab.page.evaluate("localStorage.clear()")
    tab.reload()
    tab.import_file(tmp_path / "reviews.jsonl", "Imported 0 decisions and 3 corrections.")
    assert tab.get_texts("td .concept.gene") == ["NRAS"]
    tab.press_keys("u")
    assert tab.get_texts("td .concept.gene") == ["KRAS"]


def test_an_added_relation_on_a_missed_name_is_ranked_and_survives_a_rerun(
    curator: Curator, full_report: Path, tmp_path: Path
) -> None:
    tab = open_paper(curator, full_report)
    tab.press_keys("m")
    tab.page.get_by_label("Words in the paper").fill("snorfle type")
    tab.page.locator("dialog select").select_option("Disease")
    select_entry(tab, "MESH:D008545", "MESH:D008545")
    tab.press_keys("n")
    subject, disease, relation_type, _ = tab.page.locator("dialog select").all()
    subject.select_option(label="BRAF")
    disease.select_option(
        label=next(text for text in tab.get_texts("dialog option") if "elanoma" in text)
    )
    relation_type.select_option("Positive_Correlation")
    tab.click_button("Add as accepted")
    expect(tab.page.locator(".finding mark")).to_have_text(["snorfle type", "BRAF"])
    tab.reload()
    tab.expect_decided(1, 0, ", 1 correction")
    tab.navigate("genes?search=melanoma")
    assert tab.get_texts("td.name") == ["BRAF"]

    (record,) = parse_records(train_and_rerun(tab, full_report, tmp_path).read_text())
    relations = [relation for relation in record["relations"] if relation["subject"]["id"] == BRAF]
    added = [
        (relation["type"], relation["score"])
        for relation in relations
        if relation["object"]["id"] == "MESH:D008545"
    ]
    assert added == [("Positive_Correlation", 1)]


def test_rejected_variants_and_patients_stay_out_of_every_export(
    curator: Curator, full_report: Path, tmp_path: Path
) -> None:
    tab = curator.open(full_report, "variants?search=c.1630C")
    tab.press_keys("j", "r")
    tab.navigate("relations?search=G12D")
    tab.press_keys("j", "r")
    tab.navigate("patients")
    tab.click_button("Reject Patient 1")
    tab.page.get_by_role("link", name="Patient 2: Seizure observed").click()
    tab.click_button("Change Seizure")
    select_entry(tab, "febrile seizures", FEBRILE_SEIZURE)

    tab.navigate("variants")
    variants = {
        row["variant"] for row in parse_csv(tab.download("Export CSV", tmp_path / "variants.csv"))
    }
    assert variants == {"c.2260C>T", "c.3007C>T", "c.999A>G"}
    tab.navigate("patients")
    expect(tab.page.locator(".notice")).to_contain_text("hides 1 rejected row")
    patients = parse_csv(tab.download("Export CSV", tmp_path / "patients.csv"))
    text = tab.download("Export phenopackets", tmp_path / "phenopackets.jsonl")
    assert FEBRILE_SEIZURE in text and not any(
        value in text for value in (SEIZURE, "c.1630C>T", '"Patient 1"')
    )

    result, reviews = train_and_rerun(tab, full_report, tmp_path), tmp_path / "reviews.jsonl"
    for command, path in (("convert", reviews), ("extract", reviews), ("convert", result)):
        assert {
            row["variant"] for row in parse_csv(run_genolit(command, path, "--to", "variants"))
        } == variants
        rows = parse_csv(run_genolit(command, path, "--to", "individuals"))
        columns = ("individual", "dna_change", "observed_ids", "excluded_ids")
        assert [[row[name] for name in columns] for row in rows] == [
            [row[name] for name in columns] for row in patients
        ]
    assert parse_records(run_genolit("convert", reviews, "--to", "phenopackets")) == parse_records(
        text
    )

    # A report on the rerun has the decisions without the browser's storage, and can revise them.
    tab.page.evaluate("localStorage.clear()")
    run_genolit("report", result, "-o", tmp_path / "rerun.html")
    again = curator.open(tmp_path / "rerun.html", "patients?decision=rejected")
    again.expect_decided(0, 3)
    again.click_button("Accept Patient 1")
    (record,) = parse_records(train_and_rerun(again, full_report, tmp_path).read_text())
    assert "Patient 1" in {individual["label"] for individual in record["individuals"]}


def test_the_ranking_follows_decisions_as_rank_does(
    curator: Curator, report: Path, tmp_path: Path
) -> None:
    tab = curator.open(report, "relations?search=breast")
    tab.press_keys("j", "r", "j", "a", "j", "r")
    (disease_id,) = {
        row["object_id"] for row in parse_csv(tab.export_decisions("table", tmp_path / "table.csv"))
    }
    reviews = parse_records(tab.export_decisions("training file", tmp_path / "reviews.jsonl"))
    tab.navigate(f"genes?disease={disease_id}")
    actual = parse_csv(tab.download("Export CSV", tmp_path / "genes.csv"))

    records = parse_records(report.with_name("results.jsonl").read_text())
    for review in reviews:
        record = next(record for record in records if record["id"] == review["id"])
        record["relations"] = [
            relation | {"score": 1} if relation in review["relations"] else relation
            for relation in record["relations"]
            if relation not in review["rejected"]
        ]
    (tmp_path / "curated.jsonl").write_text(
        "".join(json.dumps(record) + "\n" for record in records)
    )
    expected = parse_records(
        run_genolit("rank", "--disease", disease_id, tmp_path / "curated.jsonl")
    )
    assert expected
    for row, gene in zip(actual, expected, strict=True):
        assert (row["id"], int(row["supporting"])) == (gene["id"], gene["supporting"])
        assert float(row["score"]) == pytest.approx(gene["score"], abs=0.002)

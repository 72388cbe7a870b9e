"""What the page shows."""

import csv
import io
import random
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest
from driver import PAPERS, Curator, Json, parse_csv, parse_records, run_genolit, write_report
from playwright.sync_api import expect

VIEWS = ["genes", "relations", "variants", "papers", "review"]
ROWS = ".table > .scroller > table > tbody"


def mention(text: str, start: int, end: int, kind: str, *ids: str) -> Json:
    return {"start": start, "end": end, "text": text[start:end], "type": kind, "ids": ids}


def saved(paper_id: str, text: str, mentions: list[Json], **fields: object) -> Json:
    whole = {"start": 0, "end": len(text)}
    passages = [whole | {"kind": "abstract"}]
    return {
        "id": paper_id,
        "text": text,
        "passages": passages,
        "sentences": [whole],
        "mentions": mentions,
    } | fields


def test_a_genes_diseases_are_those_of_rank_and_lead_to_the_evidence(
    curator: Curator, report: Path, results: Path
) -> None:
    tab = curator.open(report)
    cells = tab.page.locator("td.cell a[aria-label^='BRCA1 and']")
    shown = {(cell.get_attribute("aria-label") or "").split(": ")[1] for cell in cells.all()}
    assert shown == {
        f"score {it['score']:.2f}, {it['supporting']} paper{'s' * (it['supporting'] != 1)} for, "
        f"{it['contradicting']} against, {it['hedged']} hedged"
        for it in parse_records(run_genolit("rank", "--gene", "BRCA1", results))
    }
    tab.page.get_by_role("link", name="BRCA1 and prostate").click()
    expect(tab.page.locator("blockquote")).to_have_text(
        "BRCA1 mutations were not associated with prostate cancer."
    )
    assert tab.get_texts("tbody .badge") == ["−negated"]

    tab.press_keys("j", "Enter")
    expect(tab.page.locator(".finding h2")).to_have_text("Does the paper deny this?")
    words = tab.get_texts(".path g text")
    assert (words[0], words[-1]) == ("BRCA1", "prostate cancer") and "associated" in words
    assert tab.get_texts(".key-genes .concept")[0] == "BRCA1"


def test_relations_sort_filter_and_keep_their_state(
    curator: Curator, report: Path, results: Path
) -> None:
    relations = [it for paper in parse_records(results.read_text()) for it in paper["relations"]]
    tab = curator.open(report, "relations?group=all&size=1000")
    assert len(tab.get_texts(ROWS)) == len(relations)

    tab.page.get_by_label("Effect size").select_option("stated")
    tab.page.get_by_role("button", name="Effect size").click()
    tab.reload()
    effects = [it["statistics"] for it in relations if "statistics" in it]
    ratios = [it[name] for it in effects for name in ("odds_ratio", "hazard_ratio") if name in it]
    assert [float(it.split()[1]) for it in tab.get_texts(".effect b")] == sorted(
        ratios, reverse=True
    )

    tab.press_keys("/")
    tab.page.keyboard.type("RS7903146 diabetes")
    expect(tab.page.locator(ROWS)).to_have_count(1)
    tab.expect_decided(0, 0)
    tab.press_keys("Escape", "j", "a")
    tab.expect_decided(1, 0)


def test_the_variants_are_those_of_the_curators_table(curator: Curator, report: Path) -> None:
    table = run_genolit("extract", PAPERS, "--to", "variants-tsv")
    rows = list(csv.DictReader(io.StringIO(table), delimiter="\t"))
    shown = curator.open(report, "variants").get_texts(ROWS)
    for row, text in zip(rows, shown, strict=True):
        assert all(
            value in text for column, value in row.items() if column not in ("evidence", "hgnc_id")
        )


def test_a_retracted_paper_is_marked_and_not_ranked(
    curator: Curator, results: Path, tmp_path: Path
) -> None:
    first, second, *_ = parse_records(results.read_text())
    tab = curator.open(
        write_report([first | {"retracted": True}, second], tmp_path / "report.html")
    )
    assert "TCF7L2" in tab.get_texts("td.name") and "MLH1" not in tab.get_texts("td.name")
    for view in ("relations", "variants"):
        tab.navigate(f"{view}?search=MLH1")
        assert len(tab.get_texts(".retracted")) == len(tab.get_texts(ROWS)) > 0
    tab.navigate("review")
    assert tab.get_texts(".source bdi") == [second["id"]]


def test_random_overlapping_mentions_cover_their_own_code_points(
    curator: Curator, tmp_path: Path
) -> None:
    rng, kinds, papers = random.Random(1), ["Gene", "Disease", "Variant", "Cohort"], []
    for number in range(8):
        text = "".join(rng.choices("ab🧬𝛃é", k=30))
        spans = [sorted(rng.sample(range(len(text) + 1), 2)) for _ in kinds]
        papers.append(
            saved(
                str(number),
                text,
                [mention(text, a, b, it) for (a, b), it in zip(spans, kinds, strict=True)],
            )
        )
    tab = curator.open(write_report(papers, tmp_path / "report.html"))
    for paper in papers:
        tab.navigate(f"paper?id={paper['id']}")
        assert tab.get_texts(".text") == [paper["text"]]
        for it in paper["mentions"]:
            assert "".join(tab.get_texts(f".mention[title*={it['type'].lower()}]")) == it["text"]


def test_an_allele_links_to_its_hgvs_name(curator: Curator, tmp_path: Path) -> None:
    paper = tmp_path / "allele.txt"
    paper.write_text("The KRAS p.Gly12Val mutation causes colorectal cancer.")
    run_genolit("report", paper, "-o", tmp_path / "report.html")
    tab = curator.open(tmp_path / "report.html", "paper?id=allele")
    tab.page.locator(".mention[title*=variant]").first.click()
    link = tab.page.locator("#mention a[href^='https://reg.clinicalgenome.org/']").first
    assert (link.get_attribute("href") or "").endswith("=NM_004985.5%3Ac.35G%3ET")


def test_a_mentions_databases_are_reached_by_keyboard(curator: Curator, report: Path) -> None:
    tab = curator.open(report, "paper?id=invented-3")
    expect(tab.page.locator(".mention[tabindex='0']")).to_have_count(1)
    tab.page.locator(".mention").first.focus()
    tab.press_keys("ArrowRight", "Enter")
    links = {link.get_attribute("href") for link in tab.page.locator("#mention a").all()}
    assert {
        "https://meshb.nlm.nih.gov/record/ui?ui=D008831",
        "https://hpo.jax.org/browse/term/HP:0000252",
    } <= links
    tab.press_keys("Escape")
    expect(tab.page.locator(".mention:focus")).to_have_text("microcephaly")


def test_markup_and_formulas_stay_text(curator: Curator, tmp_path: Path) -> None:
    markup = "</script><img src=x><b>&amp;"
    text, gene, disease = f"=1+1 {markup} gout;=2", "javascript:void(0)", "__proto__"
    mentions = [
        mention(text, 0, 4, "Gene", gene),
        mention(text, 5, 5 + len(markup), "Disease", disease),
    ]
    mentions += [mention(text, 0, 2, markup, "NCBIGene:1/../x"), mention(text, 2, 4, "Variant")]
    relation = {
        "type": f"@{markup}",
        "subject": {"type": "Gene", "id": gene, "name": "SEPT9"},
        "object": {"type": "Disease", "id": disease, "name": f'\t-2+"{markup}'},
        "evidence": [{"subject": 0, "object": 1, "path": "<nsubj <img> dobj>"}],
    }
    paper = saved(f"+{markup}#?%", text, mentions, relations=[relation])
    tab = curator.open(write_report([paper], tmp_path / "report.html"), "papers")
    tab.press_keys("j", "Enter")
    expect(tab.page.locator(".text")).to_have_text(text)
    for view in VIEWS:
        assert tab.page.locator("main :is(img, script, a:not([href^='#']))").count() == 0
        tab.navigate(view)
        assert markup in tab.get_texts("main")[0]

    tab.press_keys("a")
    (row,) = csv.DictReader(io.StringIO(tab.export_decisions("table", tmp_path / "decisions.csv")))
    assert (row["subject_name"], row["object_name"]) == ("'SEPT9", f"'-2+\"{markup}")
    assert not any(cell.startswith(tuple("=+-@")) or ";=" in cell for cell in row.values())
    assert (
        parse_records(tab.export_decisions("training file", tmp_path / "reviews.jsonl"))[0]["text"]
        == text
    )


def test_a_papers_table_keeps_its_columns(curator: Curator, tmp_path: Path) -> None:
    places = {
        "a": ([0, 2], [0, 1]),
        "b": ([0, 1], [1, 3]),
        "c": ([1, 2], [2, 3]),
        "d": ([2, 3], [1, 2]),
    }
    passages = [
        {
            "start": at,
            "end": at + 1,
            "kind": "cell",
            "table": 0,
            "cell": {"rows": r, "columns": c, "header": False},
        }
        for at, (r, c) in enumerate(places.values())
    ]
    paper = saved("1", "".join(places), [], passages=passages)
    tab = curator.open(write_report([paper], tmp_path / "report.html"), "paper?id=1")
    assert [
        row.locator("td").all_text_contents() for row in tab.page.locator(".text tr").all()
    ] == [
        ["a", "b"],
        ["", "c"],
        ["", "d"],
    ]


def test_every_view_fits_a_phone_and_prints_without_buttons(curator: Curator, report: Path) -> None:
    tab = curator.open(report)
    tab.page.set_viewport_size({"width": 360, "height": 700})
    for view in [*VIEWS, "patients", "paper?id=invented-2"]:
        tab.navigate(view)
        assert tab.page.evaluate("document.documentElement.scrollWidth") <= 360, view
    tab.page.emulate_media(media="print")
    expect(tab.page.get_by_role("navigation")).to_be_hidden()
    expect(tab.page.locator("button.decision:visible")).to_have_count(0)
    expect(tab.page.locator(".path").first).to_be_visible()


def test_a_relation_is_found_by_the_papers_spellings_and_exported_with_its_gene(
    curator: Curator, tmp_path: Path
) -> None:
    text = "The MSH2 mutation c.2063T>G (M688R) causes Lynch syndrome (HNPCC)."
    tab = curator.open(
        write_report([{"id": "a", "text": text}], tmp_path / "report.html"), "relations"
    )
    for words in ["hnpcc M688R", "p.Met688Arg lynch"]:
        tab.page.get_by_label("Search").fill(words)
        expect(tab.page.locator(ROWS)).to_have_count(1)
    tab.page.get_by_role("button", name="Accept MSH2 c.2063T>G").click()
    (row,) = csv.DictReader(io.StringIO(tab.export_decisions("table", tmp_path / "decisions.csv")))
    assert row["gene"] == "MSH2"


def test_searches_find_the_papers_spellings_and_count_only_their_matches(
    curator: Curator, report: Path, full_report: Path
) -> None:
    tab = curator.open(full_report, "genes?search=hnpcc")
    assert tab.get_texts("td.name") == ["MSH2"]
    for query in ("G12D", "p.Gly12Asp"):
        tab.navigate(f"genes?search={query}")
        assert tab.get_texts("td.name") == ["KRAS"]
        tab.navigate(f"variants?search={query}")
        assert tab.get_texts("td .concept.gene") == ["KRAS"]

    tab = curator.open(report, "genes?search=R337H")
    assert tab.get_texts("td.name") == ["TP53"]
    tab.fill_search("prostate")
    assert all("prostat" in name for name in tab.get_texts("th.cell"))
    assert tab.get_texts("tr:has(bdi:text-is('BRCA1')) td.papers")[:2] == ["·", "1"]


def test_a_variant_without_a_relation_finds_its_gene(curator: Curator, tmp_path: Path) -> None:
    papers = {"a": "KRAS mutations cause colorectal cancer.", "b": "We typed KRAS G12D."}
    for name, text in papers.items():
        (tmp_path / f"{name}.txt").write_text(text)
    run_genolit("report", tmp_path / "a.txt", tmp_path / "b.txt", "-o", tmp_path / "report.html")
    tab = curator.open(tmp_path / "report.html", "genes?search=G12D")
    assert tab.get_texts("td.name") == ["KRAS"]
    tab.page.locator("td.name a").click()
    expect(tab.page.locator(ROWS)).to_have_count(1)


def test_a_filter_says_what_it_hides_and_applies_to_the_export_and_the_review(
    curator: Curator, report: Path, tmp_path: Path
) -> None:
    tab = curator.open(report, "relations?search=BRCA1")
    shown_count = len(tab.get_texts(ROWS))
    hidden_count = int(tab.get_texts(".notice")[0].split()[2])
    assert len(parse_csv(tab.download("Export CSV", tmp_path / "relations.csv"))) == shown_count
    tab.page.get_by_role("link", name="Show all").click()
    expect(tab.page.locator(".pager > [role=status]")).to_contain_text(
        f"{shown_count + hidden_count} relations"
    )

    tab.press_keys("j", "r", "j", "r")
    tab.page.get_by_label("Decision", exact=False).and_(tab.page.locator("select")).select_option(
        "rejected"
    )
    tab.click_button("Review these")
    expect(tab.page.locator(".progress")).to_have_text("2 of 2 decided")
    tab.press_keys("a")
    tab.expect_decided(1, 1)


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_libreoffice_reads_every_export_as_written(
    curator: Curator, full_report: Path, tmp_path: Path
) -> None:
    text = "SEPT9 -308G>A =1+1 ΔF;=2"
    mentions = [mention(text, 0, 5, "Gene", "SEPT9"), mention(text, 6, 13, "Variant")]
    mentions.append(mention(text, 14, 18, "Disease", "@SUM(1)"))
    arguments = {
        "subject": {"type": "Gene", "id": "SEPT9", "name": "SEPT9"},
        "object": {"type": "Disease", "id": "@SUM(1)", "name": "=1+1"},
    }
    relation = arguments | {"type": "Association", "evidence": [{"subject": 0, "object": 2}]}
    papers = [*parse_records(full_report.with_suffix(".jsonl").read_text())]
    papers.append(saved("=2+2", text, mentions, relations=[relation]))
    tab = curator.open(write_report(papers, tmp_path / "report.html"), "review")
    tab.press_keys("a")
    tables = {"decisions": tab.export_decisions("table", tmp_path / "decisions.csv")}
    for view in ("genes", "relations", "variants", "patients", "papers"):
        tab.navigate(view)
        tables[view] = tab.download("Export CSV", tmp_path / f"{view}.csv")
    paths = [f"{name}.csv" for name in tables]
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = [
        "soffice",
        profile,
        "--headless",
        "--infilter=CSV:44,34,76",
        "--convert-to",
        "fods",
        *paths,
    ]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)

    for name, table in tables.items():
        sheet = (tmp_path / f"{name}.fods").read_text()
        assert "table:formula" not in sheet and 'value-type="date"' not in sheet, name
        rows = ElementTree.fromstring(sheet).findall(".//{*}table-row")
        for row, cells in zip(rows, csv.reader(io.StringIO(table)), strict=True):
            actual = {"".join(cell.itertext()).strip() for cell in row}
            assert {cell for cell in cells if not cell.replace(".", "").isdigit()} - {
                "true",
                "false",
                "",
            } <= actual, name

"""Deciding relations, and what becomes of the decisions."""

import base64
import csv
import hashlib
import io
import json
import re
from pathlib import Path

import pytest
from driver import PAPERS, Curator, Json, Tab, parse_records, run_genolit, write_report
from playwright.sync_api import expect


def index_relations(papers: list[Json], key: str = "relations") -> dict[tuple[str, ...], Json]:
    return {
        (paper["id"], it["subject"]["id"], it["object"]["id"], it["assertion"]): it
        for paper in papers
        for it in paper[key]
    }


def test_the_whole_loop(curator: Curator, report: Path, results: Path, tmp_path: Path) -> None:
    papers = parse_records(results.read_text())
    predicted = index_relations(papers)
    genetic = [
        claim
        for claim, it in predicted.items()
        if it["subject"]["type"] in ("Gene", "Variant")
        and it["object"]["type"] in ("Disease", "Phenotype")
    ]
    first, second, skipped, fourth = sorted(
        genetic, key=lambda it: abs(predicted[it]["score"] - 0.5)
    )[:4]

    tab = curator.open(report, "review")
    tab.press_keys("r", "r", "u", "a", "j", "r")
    tab.reload()
    tab.expect_decided(1, 2)
    assert tab.get_texts(".source bdi") == [skipped[0]]

    reviews = parse_records(tab.export_decisions("training file", tmp_path / "reviews.jsonl"))
    assert index_relations(reviews) == {second: predicted[second]}
    assert index_relations(reviews, "rejected") == {
        first: predicted[first],
        fourth: predicted[fourth],
    }
    decided = [paper for paper in papers if paper["id"] in (first[0], second[0], fourth[0])]
    blank: Json = {"relations": [], "rejected": []}
    assert [paper | blank for paper in reviews] == [paper | blank for paper in decided]
    table = csv.DictReader(io.StringIO(tab.export_decisions("table", tmp_path / "decisions.csv")))
    decisions = {
        (it["document"], it["subject_id"], it["object_id"], it["assertion"]): it["decision"]
        for it in table
    }
    assert decisions == {first: "rejected", second: "accepted", fourth: "rejected"}

    models = tmp_path / "models"
    run_genolit("train", "relations", tmp_path / "reviews.jsonl", "-o", models)
    relearned = index_relations(parse_records(run_genolit("extract", PAPERS, "--models", models)))
    assert first not in relearned and fourth not in relearned
    assert relearned[second]["score"] > predicted[second]["score"]
    assert all(
        claim in relearned
        for claim in genetic
        if predicted[claim]["score"] > 0.8 and claim not in decisions
    )

    # The new model drops what was rejected, but the next training file must not.
    run_genolit("report", PAPERS, "--models", models, "-o", tmp_path / "again.html")
    again = curator.open(tmp_path / "again.html")
    again.expect_decided(1, 2)
    reviews = parse_records(again.export_decisions("training file", tmp_path / "again.jsonl"))
    assert (set(index_relations(reviews)), set(index_relations(reviews, "rejected"))) == (
        {second},
        {first, fourth},
    )
    run_genolit("train", "relations", tmp_path / "again.jsonl", "-o", tmp_path / "again")
    assert first not in index_relations(
        parse_records(run_genolit("extract", PAPERS, "--models", tmp_path / "again"))
    )


def test_a_double_click_decides_one_relation(curator: Curator, report: Path) -> None:
    tab = curator.open(report, "review")
    tab.page.get_by_role("button", name="Accept").dblclick(delay=100)
    tab.wait_until_idle()
    tab.expect_decided(1, 0)


def test_two_tabs_share_decisions_and_undo_only_their_own(curator: Curator, report: Path) -> None:
    one, other = (curator.open(report, "paper?id=invented-2") for _ in range(2))
    one.press_keys("a")
    other.press_keys("j", "r")
    one.expect_decided(1, 1)
    other.press_keys("k", "r")
    one.expect_decided(0, 2)
    one.press_keys("u")
    one.reload()
    one.expect_decided(0, 2)
    other.press_keys("u", "u")
    one.expect_decided(1, 0)


def test_decisions_follow_a_papers_text_from_report_to_report(
    curator: Curator, report: Path, results: Path, tmp_path: Path
) -> None:
    first, second, *_ = parse_records(results.read_text())
    tab = curator.open(report, "paper?id=invented-1")
    tab.press_keys("a")
    tab.navigate("paper?id=invented-2")
    tab.press_keys("a")

    first["relations"].reverse()
    second["text"] += " This is another paper with the same id."
    other = curator.open(
        write_report([second, first], tmp_path / "other.html"), "paper?id=invented-2"
    )
    other.expect_decided(1, 0)
    other.press_keys("r")
    tab.reload()
    tab.expect_decided(2, 0)


def test_a_training_file_can_be_imported_or_reported(
    curator: Curator, report: Path, results: Path, tmp_path: Path
) -> None:
    tab, path = curator.open(report, "paper?id=invented-2"), tmp_path / "reviews.jsonl"
    tab.press_keys("a", "j", "r")
    exported = tab.export_decisions("training file", path)
    tab.press_keys("u", "u", "k", "r")
    tab.import_file(results, "is not a training file")
    tab.expect_decided(0, 1)

    unknown_paper = json.dumps(parse_records(exported)[0] | {"text": "Another text."})
    path.write_text(f"\ufeff{unknown_paper}\r\n{{broken\r\n{exported}", encoding="utf-8")
    tab.import_file(path, "Imported 2 decisions. That changed 1 of yours")
    expect(tab.page.locator("#status")).to_contain_text(
        "with another text. Unreadable: 1 line (2)."
    )
    tab.expect_decided(1, 1)
    tab.press_keys("u")
    tab.expect_decided(0, 1)
    tab.press_keys("u")

    own = curator.open(write_report(parse_records(exported), tmp_path / "own.html"))
    own.expect_decided(1, 1)
    assert parse_records(own.export_decisions("training file", path)) == parse_records(exported)


def test_says_when_storage_is_full_and_saves_once_it_is_not(curator: Curator, report: Path) -> None:
    tab = curator.open(report, "review")
    tab.page.evaluate("""() => {
        for (let size = 2 ** 22, item = 0; size >= 1; ) {
            try { localStorage.setItem(`filler${item++}`, "x".repeat(size)); } catch { size /= 2; }
        }
    }""")
    tab.press_keys("a")
    expect(tab.page.get_by_role("alert")).to_contain_text("storage is full")
    tab.page.evaluate("localStorage.clear()")
    tab.press_keys("r")
    expect(tab.page.get_by_role("alert")).to_be_hidden()
    tab.reload()
    tab.expect_decided(1, 1)


def test_works_without_storage(curator: Curator, report: Path, tmp_path: Path) -> None:
    curator.context.add_init_script(
        "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('', 'SecurityError'); } })"
    )
    tab = curator.open(report, "review")
    expect(tab.page.get_by_role("alert")).to_contain_text("storage is not available")
    tab.press_keys("a")
    (review,) = parse_records(tab.export_decisions("training file", tmp_path / "reviews.jsonl"))
    assert (len(review["relations"]), review["rejected"]) == (1, [])


def build_paper(
    document_id: str, space: str = " ", disease_ids: tuple[str, str] = ("X:1", "X:2")
) -> Json:
    """Returns an invented paper in which each gene of a composite mention is related to two diseases."""
    text = space.join(["𝛂", "ABC1/2", "cause", "redness", "and", "paleness."])

    def build_mention(word: str, label: str, *ids: str) -> Json:
        start = text.index(word)
        return {"start": start, "end": start + len(word), "text": word, "type": label, "ids": ids}

    mentions = [build_mention("ABC1/2", "Gene", "G:1", "G:2")]
    mentions += [
        build_mention(word, "Disease", it) for word, it in zip(("redness", "paleness"), disease_ids)
    ]
    relations = [
        {
            "type": "Association",
            "assertion": "affirmed",
            "subject": {"type": "Gene", "id": gene_id, "name": gene_id},
            "object": {"type": "Disease", "id": disease_id, "name": disease_id},
            "evidence": [
                {"subject": 0, "object": 1 + i} for i in (0, 1) if disease_ids[i] == disease_id
            ],
        }
        for gene_id in ("G:1", "G:2")
        for disease_id in dict.fromkeys(disease_ids)
    ]
    return {"id": document_id, "text": text, "mentions": mentions, "relations": relations}


def open_paper(curator: Curator, paper: Json, directory: Path) -> Tab:
    return curator.open(
        write_report([paper], directory / f"{paper['id']}.html"), f"paper?id={paper['id']}"
    )


def read_decisions(tab: Tab, directory: Path) -> dict[tuple[str, str], str]:
    table = csv.DictReader(io.StringIO(tab.export_decisions("table", directory / "decisions.csv")))
    return {(row["subject_id"], row["object_id"]): row["decision"] for row in table}


def click_decision(tab: Tab, button: str, gene_id: str, disease_id: str) -> None:
    tab.page.get_by_role(
        "button", name=re.compile(f"^{button} .*{gene_id}.*{disease_id}")
    ).first.click()
    tab.wait_until_idle()


def test_decisions_survive_new_white_space_and_ids(curator: Curator, tmp_path: Path) -> None:
    first = open_paper(curator, build_paper("first"), tmp_path)
    click_decision(first, "Reject", "G:1", "X:1")
    click_decision(first, "Accept", "G:2", "X:2")
    first.export_decisions("training file", tmp_path / "reviews.jsonl")

    second = open_paper(curator, build_paper("second", "\r\n", ("Y:1", "Y:2")), tmp_path)
    expected = {("G:1", "Y:1"): "rejected", ("G:2", "Y:2"): "accepted"}
    assert read_decisions(second, tmp_path) == expected

    # Withdrawing a decision also removes the item that has the earlier ids.
    click_decision(second, "Reject", "G:1", "Y:1")
    first.expect_decided(1, 0)
    second.reload()
    second.expect_decided(1, 0)

    second.page.evaluate("localStorage.clear()")
    second.reload()
    second.import_file(tmp_path / "reviews.jsonl", "Imported 2 decisions.")
    assert read_decisions(second, tmp_path) == expected


def test_decisions_follow_merged_and_split_concepts(curator: Curator, tmp_path: Path) -> None:
    first = open_paper(curator, build_paper("first"), tmp_path)
    click_decision(first, "Accept", "G:1", "X:2")
    click_decision(first, "Reject", "G:1", "X:1")
    click_decision(first, "Reject", "G:2", "X:2")
    merged = open_paper(curator, build_paper("merged", disease_ids=("Y:1", "Y:1")), tmp_path)
    # The last decision is not on the merged relation's best evidence, so it is kept apart.
    assert read_decisions(merged, tmp_path) == {
        ("G:1", "Y:1"): "accepted",
        ("G:2", "X:2"): "rejected",
    }

    click_decision(merged, "Reject", "G:1", "Y:1")
    first.expect_decided(0, 3)
    click_decision(first, "Accept", "G:1", "X:1")
    first.reload()
    first.expect_decided(1, 2)


def compute_fingerprint(text: str) -> str:
    return base64.b64encode(hashlib.sha256(text.encode()).digest()[:6]).decode()


def build_legacy_items(paper: Json) -> dict[str, str]:
    """Returns a version 1 rejection of G:1 and X:1, and a version 2 acceptance of G:2 and X:2."""
    fingerprint, digest = (
        compute_fingerprint(text) for text in (paper["text"], "".join(paper["text"].split()))
    )
    subject = {"type": "Gene", "id": "G:2", "name": "G:2", "mentions": [[1, 7, "G:1"]]}
    disease = {"type": "Disease", "id": "X:2", "name": "X:2", "mentions": [[22, 30]]}
    relation = {
        "type": "Association",
        "assertion": "affirmed",
        "subject": subject,
        "object": disease,
    }
    return {
        "genolit:decision:1:"
        + json.dumps(["first", fingerprint, "Association", "affirmed", "G:1", "X:1"]): (
            json.dumps(
                ["rejected", ["Gene", "G:1", "G:1", 2, 8], ["Disease", "X:1", "X:1", 15, 22]]
            )
        ),
        "genolit:decision:2:"
        + json.dumps([digest, "Association", "affirmed", "G:2", "X:2"]): json.dumps(
            relation | {"verdict": "accepted"}
        ),
    }


def read_storage(tab: Tab) -> bytes:
    """Returns all that another local page could read, with Base64 values decoded too."""
    items: dict[str, str] = tab.page.evaluate("({ ...localStorage })")
    return json.dumps(items).encode() + b"".join(
        base64.b64decode(value) for value in items.values()
    )


@pytest.mark.parametrize("is_first_opened_elsewhere", [False, True])
def test_plain_text_items_are_encrypted_and_carry_over(
    curator: Curator, report: Path, tmp_path: Path, is_first_opened_elsewhere: bool
) -> None:
    paper = build_paper("renamed", disease_ids=("Y:1", "Y:2"))
    unrelated = curator.open(report)
    unrelated.page.evaluate(
        "(items) => Object.assign(localStorage, items)", build_legacy_items(paper)
    )
    secrets = [b"Association", b"rejected", compute_fingerprint(paper["text"]).encode()]
    if is_first_opened_elsewhere:
        unrelated.reload()
        assert not any(secret in read_storage(unrelated) for secret in secrets)
    tab = open_paper(curator, paper, tmp_path)
    assert read_decisions(tab, tmp_path) == {("G:1", "Y:1"): "rejected", ("G:2", "Y:2"): "accepted"}
    assert tab.page.evaluate("localStorage.length") == 2
    assert not any(secret in read_storage(tab) for secret in secrets)

    respaced = open_paper(curator, build_paper("respaced", "  ", ("Z:1", "Z:2")), tmp_path)
    assert read_decisions(respaced, tmp_path) == {
        ("G:1", "Z:1"): "rejected",
        ("G:2", "Z:2"): "accepted",
    }
    click_decision(respaced, "Reject", "G:1", "Z:1")
    tab.reload()
    tab.expect_decided(1, 0)


def test_a_version_2_copy_takes_the_decision_of_its_version_1_source(
    curator: Curator, tmp_path: Path
) -> None:
    paper = build_paper("first")
    (old_key, old_value), (key, value) = build_legacy_items(paper).items()
    copy = json.loads(value) | {"source": old_key, "verdict": None}
    tab = open_paper(curator, paper, tmp_path)
    tab.page.evaluate(
        "(items) => Object.assign(localStorage, items)", {old_key: old_value, key: json.dumps(copy)}
    )
    tab.reload()
    assert read_decisions(tab, tmp_path) == {("G:2", "X:2"): "rejected"}
    assert tab.page.evaluate("localStorage.length") == 1

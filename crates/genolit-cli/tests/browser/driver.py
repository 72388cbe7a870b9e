"""What a curator does, at the command line and in the page."""

import csv
import io
import json
import os
import subprocess
from pathlib import Path
from typing import Any

from playwright.sync_api import BrowserContext, Page, expect

PAPERS = Path(__file__).with_name("papers.jsonl")
TIMEOUT_MILLISECONDS = 30_000

Json = dict[str, Any]

expect.set_options(timeout=TIMEOUT_MILLISECONDS)


def run_genolit(*args: str | Path) -> str:
    process = subprocess.run(
        [os.environ.get("GENOLIT", "genolit"), *args], capture_output=True, check=False
    )
    assert process.returncode == 0, process.stderr.decode()
    return process.stdout.decode()


def parse_records(lines: str) -> list[Json]:
    return [json.loads(line) for line in lines.split("\n") if line]


def parse_csv(text: str) -> list[dict[str, str]]:
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))


def write_report(papers: list[Json], path: Path) -> Path:
    source = path.with_suffix(".jsonl")
    source.write_text("".join(json.dumps(paper) + "\n" for paper in papers))
    run_genolit("report", source, "-o", path)
    return path


class Tab:
    def __init__(self, page: Page) -> None:
        self.page = page

    def wait_until_idle(self) -> None:
        self.page.evaluate("new Promise(requestAnimationFrame)")
        expect(self.page.locator("[aria-busy]")).to_have_count(0)

    def navigate(self, fragment: str) -> None:
        self.page.evaluate(
            "(hash) => new Promise((resolve) => { onhashchange = () => resolve(); location.hash = hash; })",
            fragment,
        )
        self.wait_until_idle()

    def reload(self) -> None:
        self.page.reload()
        self.wait_until_idle()

    def press_keys(self, *keys: str) -> None:
        for key in keys:
            self.page.keyboard.press(key)
            self.wait_until_idle()

    def click_button(self, name: str) -> None:
        """Clicks the first visible button whose name starts with `name`."""
        selector = f"button:is([aria-label^='{name}'], :text-matches('^{name}')):visible"
        dialog = self.page.locator("dialog[open]")
        (dialog if dialog.count() else self.page).locator(selector).first.click()
        self.wait_until_idle()

    def fill_search(self, query: str) -> None:
        self.page.locator("input[type=search]").last.fill(query)
        self.wait_until_idle()

    def get_texts(self, selector: str) -> list[str]:
        return self.page.locator(selector).all_text_contents()

    def expect_decided(self, accepted: int, rejected: int, suffix: str = "") -> None:
        expect(self.page.locator("#totals")).to_have_text(
            f"{accepted} accepted, {rejected} rejected{suffix}"
        )

    def download(self, button_label: str, path: Path) -> str:
        with self.page.expect_download() as download:
            self.page.get_by_role("button", name=button_label).click()
        download.value.save_as(path)
        return path.read_bytes().decode("utf-8-sig")

    def export_decisions(self, kind: str, path: Path) -> str:
        self.page.get_by_role("button", name="Decisions").click()
        text = self.download(f"Export {kind}", path)
        self.press_keys("Escape")
        return text

    def import_file(self, path: Path, expected_status: str) -> None:
        self.page.get_by_role("button", name="Decisions").click()
        with self.page.expect_file_chooser() as chooser:
            self.page.get_by_role("button", name="Import").click()
        chooser.value.set_files(path)
        expect(self.page.locator("#status")).to_contain_text(expected_status)
        self.wait_until_idle()


class Curator:
    def __init__(self, context: BrowserContext) -> None:
        self.context = context
        self.errors: list[str] = []
        context.on("weberror", lambda event: self.errors.append(str(event.error)))
        context.on("console", lambda message: self.errors.append(message.text))
        context.on("request", lambda request: self.check_url(request.url))

    def check_url(self, url: str) -> None:
        if not url.startswith("file:"):
            self.errors.append(url)

    def open(self, report: Path, fragment: str = "") -> Tab:
        tab = Tab(self.context.new_page())
        tab.page.goto(f"{report.as_uri()}#{fragment}")
        tab.wait_until_idle()
        return tab

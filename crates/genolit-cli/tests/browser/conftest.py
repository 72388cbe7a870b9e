"""Fixtures that run the built program, and open its pages in headless Chromium.

GENOLIT names the program and CHROMIUM the browser, if they are not on the PATH. All papers here are invented.
"""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path

import pytest
from driver import PAPERS, TIMEOUT_MILLISECONDS, Curator, run_genolit, write_report
from full_text import annotate_article
from playwright.sync_api import Browser, sync_playwright


@pytest.fixture(scope="session")
def browser() -> Iterator[Browser]:
    program = shutil.which(os.environ.get("CHROMIUM", "chromium"))
    assert program, "install Chromium, or name it in CHROMIUM"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=program, args=["--disable-gpu", "--disable-quic"]
        )


@pytest.fixture
def curator(browser: Browser) -> Iterator[Curator]:
    """A browser with empty storage. No page may fail, break its policy or ask for anything."""
    with browser.new_context(viewport={"width": 1400, "height": 900}, offline=True) as context:
        context.set_default_timeout(TIMEOUT_MILLISECONDS)
        curator = Curator(context)
        yield curator
        assert curator.errors == []


@pytest.fixture(scope="session")
def results(tmp_path_factory: pytest.TempPathFactory) -> Path:
    path = tmp_path_factory.mktemp("shared") / "results.jsonl"
    run_genolit("extract", PAPERS, "-o", path)
    return path


@pytest.fixture(scope="session")
def report(results: Path) -> Path:
    path = results.with_name("report.html")
    run_genolit("report", PAPERS, "-o", path)
    return path


@pytest.fixture(scope="session")
def full_report(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """The report on the full text. Its input, `full.nxml`, and its result, `full.jsonl`, are beside it."""
    path = tmp_path_factory.mktemp("full") / "full.html"
    return write_report([annotate_article(path.with_suffix(".nxml"))], path)

"""The evidence is on the screen, and keys act only on what is. These run in Firefox too, if
`geckodriver` and `firefox` or `firefox-esr` are on the PATH."""

import shutil
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pytest
from driver import TIMEOUT_MILLISECONDS, Curator

HEIGHT = 700
WAIT_UNTIL_IDLE = """async () => {
    do await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    while (document.querySelector("[aria-busy]"));
}"""
# An element is visible if a point in it hits it, which a clipped or covered one fails.
LIST_VISIBLE_TEXTS = """(selector) => Array.from(document.querySelectorAll(selector)).filter((element) => {
    const { left, top, width, height } = element.getClientRects()[0];
    return element.contains(document.elementFromPoint(left + Math.min(width / 2, 20), top + height / 2));
}).map((element) => element.textContent)"""


@dataclass
class Window:
    """A page in either browser."""

    evaluate: Callable[[str, str], Any]
    send_key: Callable[[str], object]
    reload: Callable[[], object]

    def run(self, function: str, argument: str = "") -> Any:
        result = self.evaluate(function, argument)
        self.evaluate(WAIT_UNTIL_IDLE, "")
        return result

    def navigate(self, fragment: str) -> None:
        self.run("(hash) => { location.hash = hash; }", fragment)

    def click(self, selector: str) -> None:
        self.run("(selector) => document.querySelector(selector).click()", selector)

    def type_keys(self, keys: str) -> None:
        for key in keys:
            self.send_key(key)
            self.evaluate(WAIT_UNTIL_IDLE, "")

    def list_visible(self, selector: str) -> list[str]:
        return list(self.run(LIST_VISIBLE_TEXTS, selector))

    def get_text(self, selector: str) -> str:
        return str(self.run("(selector) => document.querySelector(selector).textContent", selector))


@pytest.fixture(scope="module")
def firefox() -> Iterator[Any]:
    program, driver_path = (
        shutil.which("firefox") or shutil.which("firefox-esr"),
        shutil.which("geckodriver"),
    )
    if not (program and driver_path):
        pytest.skip("Firefox or geckodriver is not installed")
    webdriver = pytest.importorskip("selenium.webdriver")
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("--headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(driver_path)) as driver:
        driver.set_script_timeout(TIMEOUT_MILLISECONDS / 1000)
        yield driver


@pytest.fixture(
    params=[(name, width) for name in ("chromium", "firefox") for width in (800, 1280)], ids=str
)
def window(request: pytest.FixtureRequest, full_report: Path) -> Iterator[Window]:
    name, width = request.param
    if name == "chromium":
        curator: Curator = request.getfixturevalue("curator")
        page = curator.open(full_report).page
        page.set_viewport_size({"width": width, "height": HEIGHT})
        window = Window(page.evaluate, page.keyboard.press, page.reload)
    else:
        driver = request.getfixturevalue("firefox")
        driver.get("about:blank")
        driver.set_window_size(
            width, HEIGHT + driver.execute_script("return outerHeight - innerHeight")
        )
        driver.get(full_report.as_uri())
        window = Window(
            lambda function, argument: driver.execute_script(
                f"return ({function})(arguments[0])", argument
            ),
            # Keys sent to an element would first scroll it into view.
            lambda key: (
                pytest.importorskip("selenium.webdriver")
                .ActionChains(driver)
                .send_keys(key)
                .perform()
            ),
            driver.refresh,
        )
    assert window.run("() => innerWidth") == width
    yield window
    assert window.get_text("#warning") == ""
    window.run("() => localStorage.clear()")


def test_a_link_shows_its_own_evidence_beside_its_card(window: Window) -> None:
    window.navigate("variants?search=c.999A")
    window.click("tbody .evidence-link")
    assert (
        window.list_visible(".text .best") == window.list_visible(".finding mark") == ["c.999A>G"]
    )
    assert window.list_visible(".finding figcaption")[0].startswith("Results · page ")
    assert len(window.list_visible(".finding button.decision")) == 2
    window.type_keys("a")
    assert window.get_text("#status").endswith("c.999A>G")
    window.reload()
    window.run("() => {}")
    window.navigate("variants?decision=accepted")
    assert window.list_visible("tbody .concept.variant") == ["c.999A>G"]


def test_a_patients_cell_shows_its_table_headers(window: Window) -> None:
    window.navigate("patients")
    window.click("a[aria-label='Patient 12: Seizure observed']")
    assert window.list_visible(".excerpt :is(th, td)") == ["Feature", "Patient 12", "Seizures", "+"]
    assert "Table 1" in window.list_visible(".finding figcaption")[0]
    assert window.list_visible(".text .best") == ["+"]
    assert {"Patient 12", "Seizures"} <= set(window.list_visible(".text :is(th, td)"))


def test_every_reviewed_finding_has_its_evidence_on_the_screen(window: Window) -> None:
    for fragment in ("review", "review?group=cohort&search=ASPM", "review?kind=variant"):
        window.navigate(fragment)
        for _ in range(3):
            marks = window.list_visible(".finding .quote:first-of-type mark")
            marked_text = "".join(window.list_visible(".text .best"))
            assert any(mark in marked_text for mark in marks), fragment
            assert len(window.list_visible(".finding button.decision")) == 2
            window.type_keys("j")


def test_keys_decide_nothing_off_the_screen_or_in_a_search(window: Window) -> None:
    window.navigate("relations?group=all")
    window.type_keys("j")
    window.run("() => scrollTo(0, 1e6)")
    window.type_keys("a")
    assert window.get_text("#status").startswith("Not decided")

    window.click("tbody .evidence-link")
    window.type_keys("/braf")
    assert window.list_visible(".text .match") == ["BRAF"]
    assert window.get_text("#totals") == "0 accepted, 0 rejected"


def test_no_table_is_cut(window: Window) -> None:
    for view in ("genes", "relations", "variants", "patients", "papers"):
        window.navigate(f"{view}?size=100")
        overflows = window.run("""() => [document.documentElement, document.querySelector(".scroller")]
            .map((element) => element.scrollWidth - element.clientWidth)""")
        assert overflows == [0, 0], view

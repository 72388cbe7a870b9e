"""All texts in these tests are invented."""

import os
import subprocess
from collections.abc import Callable
from pathlib import Path

import genolit
import pytest

ROOT = Path(__file__).parents[2]
SAMPLE = ROOT / "examples/sample.pubtator"
FINDING = "Germline mutations in MLH1 cause Lynch syndrome."

Binary = Callable[..., str]


@pytest.fixture(scope="session")
def nlp() -> genolit.Pipeline:
    return genolit.Pipeline(threads=2)


@pytest.fixture(scope="session")
def sample(nlp: genolit.Pipeline) -> genolit.Results:
    return nlp.extract_files(SAMPLE)


@pytest.fixture(scope="session")
def binary() -> Binary:
    """Runs the program that GENOLIT names, or else the one from `cargo build`."""
    program = os.environ.get("GENOLIT", ROOT / "target/debug/genolit")

    def run(*args: str | Path) -> str:
        return subprocess.run([program, *args], stdout=subprocess.PIPE, check=True).stdout.decode()

    return run

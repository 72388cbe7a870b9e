"""Times `genolit convert` and pubmed_parser, in turn, on PubMed XML and on a folder of JATS.

pip install pubmed_parser
python benches/xml_readers.py target/release/genolit pubmed.xml.gz articles/

genolit's time includes its start and writing JSON. pubmed_parser's includes neither, but it also
gives authors, journals and index terms, which genolit leaves out.
"""

import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pubmed_parser  # type: ignore[import-untyped]

ROUNDS = 3


def convert(genolit: str, path: Path) -> None:
    command = [genolit, "convert", "--threads", "1", "--to", "jsonl", str(path)]
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)


def parse_citations(path: Path) -> None:
    for _ in pubmed_parser.parse_medline_xml(str(path)):
        pass


def parse_articles(folder: Path, *, whole: bool) -> None:
    """Each call parses the file again, so the paragraphs alone are timed as well."""
    for path in map(str, sorted(folder.iterdir())):
        pubmed_parser.parse_pubmed_paragraph(path, all_paragraph=True)
        if whole:
            pubmed_parser.parse_pubmed_xml(path)
            pubmed_parser.parse_pubmed_caption(path)
            pubmed_parser.parse_pubmed_table(path, return_xml=False)


def cpu_time() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def timed(work: Callable[[], None]) -> float:
    start = cpu_time()
    work()
    return cpu_time() - start


def compare(task: str, genolit: str, path: Path, peer: Callable[[Path], None]) -> None:
    both = [partial(convert, genolit, path), partial(peer, path)]
    rounds = [[timed(work) for work in both] for _ in range(ROUNDS)]
    ours, theirs = map(statistics.median, zip(*rounds, strict=True))
    print(f"{task}: genolit {ours:.3f} s, pubmed_parser {theirs:.3f} s of CPU time")


def main() -> None:
    genolit, citations, articles = sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])
    paragraphs = partial(parse_articles, whole=False)
    compare("PubMed XML", genolit, citations, parse_citations)
    compare("JATS, paragraphs only", genolit, articles, paragraphs)
    compare("JATS, whole", genolit, articles, partial(parse_articles, whole=True))


if __name__ == "__main__":
    main()

"""An invented full text: long, with a wide table of patients in its middle."""

from pathlib import Path

from driver import Json, parse_records, run_genolit

PATIENT_COUNT = 12
FILLER = (
    "<p>Samples were stored at low temperature, and each step of the protocol was done twice.</p>"
    * 40
)
VARIANTS = ["c.1630C>T", "c.2260C>T", "c.3007C>T"]
PHENOTYPES = {"Seizures": 2, "Microcephaly": 3, "Hypotonia": 1, "Scoliosis": 4}


def format_row(tag: str, cells: list[str]) -> str:
    return (
        "<tr>" + "".join(f"<{tag}>{cell.replace('>', '&gt;')}</{tag}>" for cell in cells) + "</tr>"
    )


def build_article() -> str:
    numbers = range(1, PATIENT_COUNT + 1)
    header = format_row("th", ["Feature", *(f"Patient {number}" for number in numbers)])
    rows = [
        ["Sex", *("Female" if number % 2 else "Male" for number in numbers)],
        ["ASPM variant", *(VARIANTS[number % 3] for number in numbers)],
        ["Zygosity", *("Homozygous" for _ in numbers)],
        *(
            [name, *("-" if number % period else "+" for number in numbers)]
            for name, period in PHENOTYPES.items()
        ),
    ]
    body = "".join(format_row("td", row) for row in rows)
    return f"""<article><front><article-meta><article-id pub-id-type="publisher-id">full</article-id>
<title-group><article-title>ASPM variants in an invented series</article-title></title-group>
<abstract><p>Mutations in ASPM cause primary microcephaly.</p></abstract></article-meta></front><body>
<sec><title>Methods</title>{FILLER}</sec>
<sec><title>Results</title><p>We describe twelve patients with ASPM variants.</p>
<table-wrap><label>Table 1</label><caption><p>Clinical features of the patients</p></caption>
<table><thead>{header}</thead><tbody>{body}</tbody></table></table-wrap>{FILLER}
<p>The KRAS mutation G12D causes pancreatic cancer. The primer carried the change c.999A&gt;G.</p>
<p>Mutations in MSH2 cause Lynch syndrome (HNPCC). Tumours of the snorfle type were stained for BRAF.</p>
{FILLER}</sec></body></article>"""


def annotate_article(path: Path) -> Json:
    """Writes the article to `path`, and returns its result with page numbers as a PDF would have."""
    path.write_text(build_article())
    (record,) = parse_records(run_genolit("extract", path, "--to", "jsonl"))
    for index, passage in enumerate(record["passages"]):
        passage["page"] = 1 + index // 40
    return record

"""Times `genolit index`, `search` and `rank` on ten copies of some abstracts under new ids.

python benches/index_scale.py target/release/genolit work/ abstracts.jsonl.gz...

It annotates the abstracts once with `extract` and once with `index`, and copies the saved results.
All times are CPU times on one thread. The work directory needs 200 kB for each abstract.
"""

import json
import os
import statistics
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

COPY_COUNT = 10
QUERY_ROUNDS = 9
FIRST_PMID = 50_000_000
SEARCHES = [
    ["--variant", "rs1801133"],
    ["--variant", "BRAF V600E"],
    ["--variant", "factor V Leiden"],
    ["--variant", "CFTR c.1521_1523del"],
    ["--gene", "MLH1"],
    ["--disease", "Lynch syndrome"],
    ["--phenotype", "seizure", "--top", "20"],
    ["--disease", "neoplasms", "--top", "20"],
    ["--text", '"founder mutation"'],
]
RANKINGS = [["--gene", "MLH1"], ["--disease", "hypertension"], ["--disease", "neoplasms"]]


class Usage(NamedTuple):
    seconds: float
    peak_megabytes: float
    line_count: int


def run_command(*command: str | Path) -> Usage:
    arguments = [*command, "--threads", "1"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        line_count = sum(1 for _ in process.stdout or ())
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise subprocess.CalledProcessError(os.waitstatus_to_exitcode(status), arguments)
    return Usage(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, line_count)


def run_query(*command: str | Path) -> Usage:
    usages = [run_command(*command) for _ in range(QUERY_ROUNDS)]
    return usages[0]._replace(seconds=statistics.median(usage.seconds for usage in usages))


def print_usage(task: str, usage: Usage) -> None:
    seconds, megabytes, line_count = usage
    print(f"{task}: {seconds:.3f} s, {megabytes:.0f} MB, {line_count} rows", flush=True)


def write_copies(results: Path, output: Path) -> int:
    """Gives each copy of a result a new PubMed id, and returns the number of copies."""
    count = 0
    with output.open("w", encoding="utf-8") as copies:
        for _ in range(COPY_COUNT):
            with results.open(encoding="utf-8") as lines:
                for line in lines:
                    _, rest = line.split(',"text":', 1)
                    copies.write(f'{{"id":{json.dumps(str(FIRST_PMID + count))},"text":{rest}')
                    count += 1
    return count


def main() -> None:
    genolit, directory, abstracts = sys.argv[1], Path(sys.argv[2]), sys.argv[3:]
    directory.mkdir()
    names = ["results.jsonl", "copies.jsonl", "papers.db", "small.db", "large.db"]
    results, copies, from_papers, small, large = (directory / name for name in names)

    print_usage("extract", run_command(genolit, "extract", *abstracts, "-o", results))
    print_usage("index papers", run_command(genolit, "index", *abstracts, "-o", from_papers))
    print_usage("index them again", run_command(genolit, "index", *abstracts, "-o", from_papers))
    print_usage("index results", run_command(genolit, "index", results, "-o", small))
    count = write_copies(results, copies)
    print_usage(f"index {count} results", run_command(genolit, "index", copies, "-o", large))
    print(f"size: {large.stat().st_size / count:.0f} bytes per abstract")
    for filters in SEARCHES:
        print_usage(f"search {' '.join(filters)}", run_query(genolit, "search", large, *filters))
    for focus in RANKINGS:
        print_usage(f"rank {' '.join(focus)}", run_query(genolit, "rank", large, *focus))
    print_usage("rank saved results", run_command(genolit, "rank", copies, *RANKINGS[1]))


if __name__ == "__main__":
    main()

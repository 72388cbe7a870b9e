"""Runs genolit over files on Spark, and writes one of its tables as Parquet.

    spark-submit examples/spark.py /shared/pubmed/*.xml.gz -o /shared/relations

Every executor needs genolit and pyarrow, and must see the files under the same paths.
"""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import get_args

import genolit
import pyarrow
from pyspark.sql import SparkSession
from pyspark.sql.pandas.types import from_arrow_schema


def extract(spark: SparkSession, files: list[str], table: genolit.Table, output: str) -> int:
    """Writes the table, and returns how many records failed. The executors' logs name them."""
    failures = spark.sparkContext.accumulator(0)
    # Spark gives a task one core. The pipeline travels as its options, and loads on arrival.
    nlp = genolit.Pipeline(threads=1)

    def annotate(tasks: Iterator[pyarrow.RecordBatch]) -> Iterator[pyarrow.RecordBatch]:
        for task in tasks:
            stream = nlp.stream_files(task["file"].to_pylist())
            for results in stream.batches():
                yield from results.to_arrow(table).to_batches()
            failures.add(len(stream.failures))

    # A task for each file, unless there are so many that they must be small.
    tasks = spark.sparkContext.parallelize([(file,) for file in files], min(len(files), 10_000))
    schema = from_arrow_schema(genolit.Results().to_arrow(table).schema)
    spark.createDataFrame(tasks, "file string").mapInArrow(annotate, schema).write.parquet(output)
    return int(failures.value)


def main() -> int:
    parser = argparse.ArgumentParser(description="Runs genolit over files on Spark.")
    parser.add_argument(
        "files", nargs="+", type=Path, help="files in any format that genolit reads"
    )
    parser.add_argument("-o", "--output", required=True, help="a new folder for the Parquet files")
    parser.add_argument("--table", choices=get_args(genolit.Table), default="relations")
    args = parser.parse_args()
    for file in args.files:
        if not file.is_file():
            parser.error(f"{file} is not a file")

    with SparkSession.builder.appName("genolit").getOrCreate() as spark:
        failed = extract(spark, [str(it.absolute()) for it in args.files], args.table, args.output)
    if failed:
        print(f"{failed} records failed; the rest is written", file=sys.stderr)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())

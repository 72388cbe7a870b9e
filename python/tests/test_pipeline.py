"""Inputs, failures and threads."""

import itertools
import multiprocessing
import signal
import sys
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import genolit
import pandas
import pytest
from conftest import FINDING, SAMPLE


def contents(results: genolit.Results) -> list[tuple[str, str]]:
    return [(doc.id, doc.text) for doc in results]


def test_kinds_of_input(nlp: genolit.Pipeline) -> None:
    mixed: list[Any] = ["a", (7, "b"), {"PMID": 8, "title": "c", "abstract": "d"}, {"text": "e"}]
    assert contents(nlp.extract(mixed)) == [("0", "a"), ("7", "b"), ("8", "c d"), ("3", "e")]
    assert contents(nlp.extract({7: "a"})) == [("7", "a")]
    assert contents(nlp.extract(pandas.Series(["a"], index=[7]))) == [("7", "a")]
    frame = pandas.DataFrame({"pmid": [7, None], "Title": ["a", "b"], "abstract": [None, "c"]})
    assert contents(nlp.extract(frame)) == [("7", "a"), ("1", "b c")]
    assert contents(nlp.extract([])) == []


def test_order_does_not_depend_on_threads(nlp: genolit.Pipeline) -> None:
    texts = [FINDING * (number % 4) for number in range(300)]
    one_by_one = genolit.Results(nlp(text, str(id)) for id, text in enumerate(texts))
    assert genolit.Pipeline(threads=5).extract(texts) == one_by_one
    assert [len(it) for it in nlp.stream(texts).batches(128)] == [128, 128, 44]


def test_a_bad_record_loses_no_other(nlp: genolit.Pipeline, tmp_path: Path) -> None:
    texts: list[Any] = ["a", None, "\ud800", {"year": 2020}, "x" * (5 << 20), "b"]
    with pytest.warns(genolit.InputWarning) as warned:
        results = nlp.extract(texts)
    assert contents(results) == [("0", "a"), ("5", "b")]
    assert [it.id for it in results.failures] == ["1", "2", "3", "4"] and len(warned) == 4

    (tmp_path / "a.jsonl").write_text('{"text": "a"}\n{"id": \n{"text": "b"}\n')
    (tmp_path / "b.pdf").write_text("%PDF-1.7\n")
    results = nlp.extract_files(tmp_path, errors="ignore")
    assert [doc.text for doc in results] == ["a", "b"]
    assert [Path(it.file or "").name for it in results.failures] == ["a.jsonl", "b.pdf"]
    with pytest.raises(genolit.InputError, match=r"a\.jsonl: line 2"):
        nlp.extract_files(tmp_path, errors="raise")


def test_wrong_calls_say_what_is_wrong(nlp: genolit.Pipeline, tmp_path: Path) -> None:
    with pytest.raises(TypeError, match="extract_files"):
        nlp.extract("pubmed.xml.gz")
    with pytest.raises(TypeError, match="many records"):
        nlp.extract({"id": "1", "text": FINDING})
    with pytest.raises(FileNotFoundError, match="gone"):
        nlp.stream_files([SAMPLE, tmp_path / "gone"])
    with pytest.raises(ValueError, match="choose from"):
        nlp.extract_files(SAMPLE, format="rtf")
    with pytest.raises(ValueError, match="0 to 1"):
        genolit.Pipeline(min_score=80)
    with pytest.raises(FileNotFoundError, match="gone"):
        genolit.Pipeline(lexicons=tmp_path / "gone")
    for name, fault in [("mentions.model", "truncated"), ("renamed.model", "no stage reads")]:
        (tmp_path / name).write_bytes(b"GENOLIT\0")
        with pytest.raises(genolit.ModelError, match=fault):
            genolit.Pipeline(models=tmp_path)


def test_a_stream_reads_only_a_little_ahead(nlp: genolit.Pipeline) -> None:
    numbers = itertools.count()
    stream = nlp.stream((id, FINDING) for id in numbers)
    assert [doc.id for doc in itertools.islice(stream, 3)] == ["0", "1", "2"]
    stream.close()
    assert next(numbers) < 5000


def test_the_iterator_runs_on_the_calling_thread(nlp: genolit.Pipeline) -> None:
    thread_ids = set()

    def generate_texts() -> Iterator[str]:
        for _ in range(200):
            thread_ids.add(threading.get_ident())
            yield "a"
        raise LookupError("the user's own error")

    stream = nlp.stream(generate_texts())
    assert not thread_ids
    with pytest.raises(LookupError, match="own error"):
        stream.collect()
    assert thread_ids == {threading.get_ident()}


def test_a_stream_can_feed_another(nlp: genolit.Pipeline, sample: genolit.Results) -> None:
    assert nlp.extract(nlp.stream_files(SAMPLE)) == sample


def test_a_failed_annotation_names_its_file_and_id(nlp: genolit.Pipeline, tmp_path: Path) -> None:
    path = tmp_path / "long.txt"
    path.write_text("x" * (5 << 20))
    [failure] = nlp.extract_files(path, errors="ignore").failures
    assert (failure.file, failure.id) == (str(path), "long")
    with pytest.raises(genolit.InputError) as raised:
        nlp(path.read_text(), "7")
    assert raised.value.failure == genolit.Failure(failure.message, id="7")


def test_reader_warnings_follow_the_errors_option(tmp_path: Path) -> None:
    (tmp_path / "a.csv").write_text("id,title\n1,A family.\n")
    with pytest.warns(genolit.InputWarning, match=r"a\.csv.*only titles"):
        assert genolit.read(tmp_path) == genolit.read(tmp_path, errors="ignore")


def test_label_map_renames_given_mentions(tmp_path: Path) -> None:
    path = tmp_path / "a.pubtator"
    path.write_text(
        "1|t|MLH1 mutations cause Lynch syndrome.\n1|a|\n"
        "1\t0\t4\tMLH1\tZork\t4292\n1\t21\t35\tLynch syndrome\tDisease\tD003123\n"
    )
    with pytest.warns(genolit.InputWarning, match="Zork"):
        assert not genolit.Pipeline(given_mentions=True).extract_files(path)[0].relations
    nlp = genolit.Pipeline(given_mentions=True, label_map={"Zork": "Gene"})
    assert nlp.extract_files(path)[0].relations


@pytest.mark.skipif(sys.platform != "linux", reason="forks")
@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_a_forked_process_can_use_the_pipeline(nlp: genolit.Pipeline) -> None:
    expected = nlp.extract([FINDING] * 10)
    process = multiprocessing.get_context("fork").Process(
        target=lambda: sys.exit(nlp.extract([FINDING] * 10) != expected), daemon=True
    )
    process.start()
    process.join(timeout=120)
    assert process.exitcode == 0


def test_the_interpreter_lock_is_released(nlp: genolit.Pipeline) -> None:
    done: list[genolit.Document] = []
    worker = threading.Thread(target=lambda: done.append(nlp(f"{FINDING} " * 1000)))
    interval = sys.getswitchinterval()
    # Now this thread runs again only when the worker lets go of the lock, or has ended.
    sys.setswitchinterval(1000)
    try:
        worker.start()
        assert not done
    finally:
        sys.setswitchinterval(interval)
        worker.join()


@pytest.mark.skipif(sys.platform == "win32", reason="signals a thread")
def test_ctrl_c_stops_an_endless_call(nlp: genolit.Pipeline) -> None:
    started, main = threading.Event(), threading.get_ident()

    def endless() -> Iterator[str]:
        yield from [FINDING] * 100
        started.set()
        yield from itertools.repeat(FINDING)

    def press() -> None:
        started.wait()
        signal.pthread_kill(main, signal.SIGINT)

    # A shell starts its background jobs with the signal ignored.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Thread(target=press).start()
    with pytest.raises(KeyboardInterrupt):
        nlp.extract(endless())
    signal.signal(signal.SIGINT, handler)
    assert nlp.extract([FINDING])[0].relations


def test_other_processes_return_results(nlp: genolit.Pipeline, sample: genolit.Results) -> None:
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.apply(nlp.extract_files, [SAMPLE]) == sample

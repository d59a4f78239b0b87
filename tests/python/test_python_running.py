import os
import pickle
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest

import freqbound as fb

#: Has far too many closed itemsets to count.
ENDLESS = np.random.default_rng(1).random((300, 200)) < 0.8


def count_for_ever(**options):
    return fb.count_itemsets(ENDLESS, min_count=2, target="closed", **options)


def test_ctrl_c_from_another_thread_which_runs_as_the_gil_is_free():
    mining = threading.Event()
    sender = threading.Thread(target=lambda: mining.wait(60) and os.kill(os.getpid(), signal.SIGINT))
    # A test runner in the background may have been started with the signal ignored.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    sender.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            count_for_ever(progress=lambda line: mining.set())
    finally:
        sender.join()
        signal.signal(signal.SIGINT, before)
    assert fb.count([["a"]], "a") == 1


def test_an_exception_in_progress_stops_the_call():
    with pytest.raises(ZeroDivisionError):
        count_for_ever(progress=lambda line: 1 / 0)


def test_a_time_limit():
    with pytest.raises(fb.StoppedError, match="time limit"):
        count_for_ever(time_limit=0.1)


def test_threads_share_a_summary(examples):
    summary = fb.summarize(examples / "baskets.csv", 0.05)
    queries = (examples / "asks.txt").read_text().splitlines()[1:] * 5
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(summary.bound, queries)) == [
            summary.bound(query, threads=1) for query in queries
        ]


def test_quiet_keeps_the_notes_on_the_frame(capsys):
    assert "2 baskets" in fb.mine([["a"], ["b"]], 0.5, quiet=True).attrs["notes"][0]
    assert capsys.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("call", "kind", "message"),
    [
        (lambda: fb.load("no such.fqb"), FileNotFoundError, "no such"),
        (lambda: fb.read(os.fsdecode(b"\xff.csv")), FileNotFoundError, "csv"),
        (lambda: fb.mine([["a"]], 5), ValueError, "ambiguous|5%"),
        (lambda: fb.mine([["a"]]), ValueError, "`min_support`"),
        (lambda: fb.mine([["a"]], min_count=-1), ValueError, "min_count"),
        (lambda: fb.mine([["a"]], min_count=0.5), TypeError, "min_count"),
        (lambda: fb.mine([["a"]], float("nan")), ValueError, "nan"),
        (lambda: fb.mine([["a"]], 0.5, target="open"), ValueError, "'closed'"),
        (lambda: fb.mine([["a"]], 0.5, max_sise=2), TypeError, "did you mean 'max_size'"),
        (lambda: fb.read(5), TypeError, "not int"),
        (lambda: fb.Facts({"a": True}), TypeError, "a: expected a number"),
        (lambda: fb.bound({"bread": 0.5}, "braed"), ValueError, "bread"),
        (lambda: fb.Summary.from_bytes(b"nonsense"), ValueError, "summary"),
    ],
)
def test_failures_are_ordinary_exceptions(call, kind, message):
    with pytest.raises(kind, match=message) as caught:
        call()
    assert repr(pickle.loads(pickle.dumps(caught.value))) == repr(caught.value)


def test_bounds_need_no_heavy_import(examples):
    program = (
        "import sys, freqbound as fb; fb.summarize(sys.argv[1], 0.05).bound('jam');"
        "print(sorted({'numpy', 'pandas', 'pyarrow'} & set(sys.modules)))"
    )
    assert (
        subprocess.check_output([sys.executable, "-c", program, examples / "baskets.csv"], text=True)
        == "[]\n"
    )


def test_the_command_in_python_reads_parquet(freqbound, examples, tmp_path):
    pd.read_csv(examples / "sales.csv").to_parquet(tmp_path / "sales.parquet")
    words = ["--basket", "invoice", "--item", "product", "--where", "quantity>0", "--min-count", "5"]
    expected = freqbound("mine", examples / "sales.csv", *words).out
    for path in (tmp_path / "sales.parquet", examples / "sales.csv"):
        assert (
            subprocess.check_output([sys.executable, "-m", "freqbound", "mine", path, *words], text=True)
            == expected
        )

"""Times reading a large CSV in the long layout beside pyarrow.csv.read_csv, and checks what was read."""

import argparse
import importlib.util
import json
import multiprocessing
import os
import re
import sys
from pathlib import Path

import harness

MEGABYTE = 1 << 20
PRODUCTS = 50_000
#: By name: the columns, and whether each basket's lines stand together.
SHAPES = {
    "invoices": (["InvoiceNo", "StockCode", "Description", "Quantity", "Price", "Country"], True),
    "pairs": (["InvoiceNo", "StockCode", "Quantity"], True),
    "shuffled": (["InvoiceNo", "StockCode", "Description", "Quantity", "Price", "Country"], False),
    "shuffled-pairs": (["InvoiceNo", "StockCode", "Quantity"], False),
}
PEER = """
import sys, time, pyarrow, pyarrow.csv
pyarrow.set_cpu_count(int(sys.argv[2]))
start = time.perf_counter()
pyarrow.csv.read_csv(sys.argv[1])
print(time.perf_counter() - start)
"""


def write_lines(path: Path, shape: str, size: int) -> None:
    """Invents about `size` bytes of invoice lines, and writes the true counts beside them."""
    import numpy as np
    import pyarrow as pa
    import pyarrow.csv

    columns, together = SHAPES[shape]
    random = np.random.default_rng(1)
    codes = pa.array([f"{10000 + i}{'AB'[i % 2] if i % 5 == 0 else ''}" for i in range(PRODUCTS)])
    names = pa.array([f"{['RED', 'BLUE', 'OAK'][i % 3]} HANGING LANTERN {i}" for i in range(PRODUCTS)])
    countries = pa.array(["United Kingdom", "France", "Germany", "Spain"])
    step, per_basket = 500_000, 10
    shuffled_baskets = size // (60 if "Description" in columns else 17) // per_basket
    kept, with_first = [], []
    with path.open("wb") as out:
        out.write((",".join(columns) + "\n").encode())
        while out.tell() < size:
            if together:
                baskets = (len(kept) * step + np.sort(random.integers(0, step, step))) // per_basket
            else:
                baskets = random.integers(0, shuffled_baskets, step)
            products = (PRODUCTS * random.random(step) ** 3).astype(np.int64)
            quantities = random.integers(0, 40, step)
            table = pa.table(
                {
                    "InvoiceNo": baskets + 1_000_000,
                    "StockCode": codes.take(products),
                    "Description": names.take(products),
                    "Quantity": quantities,
                    "Price": (products % 2000 + 25) / 100,
                    "Country": countries.take(baskets % len(countries)),
                }
            )
            options = pyarrow.csv.WriteOptions(include_header=False, quoting_style="none")
            pyarrow.csv.write_csv(table.select(columns), out, options)
            kept.append(np.unique(baskets[quantities > 0]))
            with_first.append(baskets[(quantities > 0) & (products == 0)])
    counts = [len(np.unique(np.concatenate(parts))) for parts in (kept, with_first)]
    path.with_suffix(".json").write_text(json.dumps(counts))


def add_arguments(parser: argparse.ArgumentParser) -> None:
    harness.add_common_arguments(parser)
    parser.add_argument("--megabytes", type=int, default=1024, help="the size of each invented file")


def compare(args: argparse.Namespace, shape: str, path: Path) -> None:
    threads = len(os.sched_getaffinity(0))
    options = ["--basket", "InvoiceNo", "--item", "StockCode", "--where", "Quantity>0", "--quiet"]
    command = [args.freqbound, "count", path, "true", "10000A", *options, "--format", "jsonl"]
    ours = harness.time_ours(command, args.repeat)
    counts = [json.loads(line)["count"] for line in ours.messages.splitlines()]
    if counts != (true := json.loads(path.with_suffix(".json").read_text())):
        raise harness.WrongAnswerError(f"{shape}: we count {counts}, not {true}")
    peer = harness.time_ours([sys.executable, "-c", PEER, path, threads], args.repeat)
    seconds = float(peer.messages)
    harness.print_row(
        shape,
        path.stat().st_size // MEGABYTE,
        f"{ours.seconds:.2f}",
        f"{ours.peak_mb:.0f}",
        f"{seconds:.2f}",
        f"{peer.peak_mb:.0f}",
        f"{seconds / ours.seconds:.1f}x",
    )


def run(args: argparse.Namespace) -> None:
    if importlib.util.find_spec("pyarrow") is None or importlib.util.find_spec("numpy") is None:
        print("pyarrow or numpy is missing, so reading is not timed")
        return
    harness.print_header("Lines", "File MB", "Our s", "Our MB", "pyarrow's s", "Its MB", "Ratio")
    for shape in SHAPES:
        if not re.search(args.only, f"reading {shape}"):
            continue
        with harness.scratch_folder() as scratch:
            path = scratch / f"{shape}.csv"
            # In a process of its own, since Linux would count this one's size in ours.
            writer = multiprocessing.Process(
                target=write_lines, args=(path, shape, args.megabytes * MEGABYTE)
            )
            writer.start()
            writer.join()
            compare(args, shape, path)


if __name__ == "__main__":
    harness.main(__doc__, add_arguments, run)

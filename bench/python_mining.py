"""Time `freqbound.mine` beside mlxtend and pyfim, from the same one-hot DataFrame to the finished result.

Each miner runs in a process of its own. Memory is the peak during the call, above what was held before it.
freqbound builds its frozensets when they are first used, so it is also timed with all of them built.
"""

import argparse
import ctypes
import gc
import importlib.util
import json
import os
import re
import subprocess
import sys
import time
from collections import defaultdict
from itertools import product
from pathlib import Path

import harness

CASES = [
    ("groceries.csv", 10),
    ("BMS-WebView-1.dat", 60),
    ("T10I4D100K.dat", 500),
    ("retail.dat", 200),
    ("mushroom.dat", 1625),
    ("chess.dat", 2238),
    ("connect.dat", 60802),
]
MODULES = {"freqbound": "freqbound", "every set built": "freqbound", "mlxtend": "mlxtend", "pyfim": "fim"}


def status_mb(field: str) -> float:
    return int(Path("/proc/self/status").read_text().partition(f"{field}:")[2].split()[0]) / 1024


def one_hot(path: Path):
    import numpy as np
    import pandas as pd

    separator = "," if path.suffix == ".csv" else None
    baskets = [line.split(separator) for line in path.read_text(encoding="utf-8").splitlines()]
    codes, names = pd.factorize(np.array([item.strip() for basket in baskets for item in basket], object))
    matrix = np.empty((len(baskets), len(names)), bool, order="F")
    matrix.fill(False)
    matrix[np.repeat(np.arange(len(baskets)), list(map(len, baskets))), codes] = True
    return pd.DataFrame(matrix, columns=names, copy=False)


def miner_of(name: str, min_count: int):
    """A function from the frame to the result, and one from that to pairs of an itemset and its count."""
    if MODULES[name] == "freqbound":
        import freqbound as fb

        def mine(frame):
            result = fb.mine(frame, min_count=min_count, quiet=True)
            if name == "every set built":
                result["itemsets"].to_numpy()
            return result

        return mine, lambda result, rows: zip(result["itemsets"], result["count"], strict=True)
    if name == "mlxtend":
        from mlxtend.frequent_patterns import fpgrowth

        return (
            lambda frame: fpgrowth(frame, (min_count - 0.5) / len(frame), use_colnames=True),
            lambda result, rows: zip(result["itemsets"], (result["support"] * rows).round(), strict=True),
        )
    import fim

    # pyfim leaves out the sets that are in every row, unless it has an empty one.
    return (
        lambda baskets: fim.fpgrowth([*baskets, []], supp=-min_count, report="a"),
        lambda result, rows: result,
    )


def baskets_of(frame):
    """The lists that pyfim takes, made without a loop over cells."""
    import numpy as np

    columns, rows = np.divmod(np.flatnonzero(frame.to_numpy().T), len(frame))
    items = frame.columns.to_numpy(object)[columns[np.argsort(rows, kind="stable")]].tolist()
    ends = np.bincount(rows, minlength=len(frame)).cumsum().tolist()
    return [items[start:end] for start, end in zip([0, *ends], ends, strict=False)]


def measure(name: str, path: str, min_count: int, repeat: int) -> dict[str, float]:
    frame = one_hot(Path(path))
    mine, pairs = miner_of(name, min_count)
    prepare = baskets_of if name == "pyfim" else lambda frame: frame
    # Lazy imports are not timed.
    miner_of(name, 1)[0](prepare(frame.iloc[:2, :2]))
    best: dict[str, float] = {}
    for _ in range(repeat):
        gc.collect()
        # Freed memory that the process still holds would hide what the call needs.
        ctypes.CDLL(None).malloc_trim(0)
        Path("/proc/self/clear_refs").write_text("5")
        before, start = status_mb("VmRSS"), time.perf_counter()
        prepared = prepare(frame)
        middle = time.perf_counter()
        result = mine(prepared)
        end = time.perf_counter()
        best.setdefault("mb", status_mb("VmHWM") - before)
        best["seconds"] = min(end - start, best.get("seconds", end - start))
        best["mining"] = min(end - middle, best.get("mining", end - middle))
        best["itemsets"] = len(result)
        best.setdefault("digest", sum(hash((frozenset(s), int(c))) for s, c in pairs(result, len(frame))))
        del result, prepared
        if end - start > 1:
            break
    return best


def in_process(name: str, path: Path, min_count: int, args: argparse.Namespace) -> dict[str, float] | None:
    call = (name, str(path.resolve()), min_count, args.repeat)
    command = [sys.executable, "-c", f"from python_mining import *; print(json.dumps(measure{call!r}))"]
    try:
        output = subprocess.check_output(
            command,
            cwd=Path(__file__).parent,
            timeout=args.timeout,
            env={**os.environ, "PYTHONHASHSEED": "1"},
        )
    except subprocess.TimeoutExpired:
        return None
    return json.loads(output)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    harness.add_common_arguments(parser)


def run(args: argparse.Namespace) -> None:
    present = [name for name, module in MODULES.items() if importlib.util.find_spec(module)]
    for name in MODULES.keys() - present:
        print(f"{name} is not installed, so it is not compared")
    if "freqbound" not in present:
        return
    ratios: dict[str, list[float]] = defaultdict(list)
    harness.print_header("Data, minimum count", "Itemsets", *MODULES, "pyfim from lists")
    with harness.scratch_folder() as scratch:
        for file, min_count in CASES:
            label = f"{Path(file).stem}, {min_count}"
            if not re.search(args.only, label) or not (path := harness.plain_file(args.data, file, scratch)):
                continue
            results = {
                name: result for name in present if (result := in_process(name, path, min_count, args))
            }
            ours = results["freqbound"]
            cells = dict.fromkeys([*MODULES, "lists"], "not measured")
            for name, result in results.items():
                if (result["itemsets"], result["digest"]) != (ours["itemsets"], ours["digest"]):
                    raise harness.WrongAnswerError(f"{label}: we give {ours}, and {name} gives {result}")
                cells[name] = f"{1000 * result['seconds']:,.1f} ms, {result['mb']:.1f} MB"
            for way, peer in product(("freqbound", "every set built"), ("mlxtend", "pyfim")):
                if way in results and peer in results:
                    mine, theirs = results[way], results[peer]
                    ratios[f"{way} against {peer}"].append(theirs["seconds"] / mine["seconds"])
                    ratios[f"{way} against {peer}'s memory"].append(theirs["mb"] / max(mine["mb"], 0.1))
            if "pyfim" in results:
                cells["lists"] = f"{1000 * results['pyfim']['mining']:,.1f} ms"
            harness.print_row(label, f"{ours['itemsets']:,}", *cells.values())
    print()
    for name, each in ratios.items():
        print(f"{name}: {harness.ratio_summary(each)}")


if __name__ == "__main__":
    harness.main(__doc__, add_arguments, run)

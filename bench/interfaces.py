"""Times the same jobs through the command, Python and C++, at two sizes, and checks that they agree.

The command is a whole process that writes its results. Python and C++ are calls, from the same files to the
result in memory.
"""

import argparse
import gc
import importlib.util
import json
import re
import subprocess
import sys
import timeit
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import harness

SCALES = (1, 10)


@dataclass(frozen=True)
class Job:
    #: As time_job.cpp knows it.
    name: str
    #: What grows with the scale.
    size: str
    #: The file, and then a minimum count or a second file.
    inputs: list[Path | int]
    #: None if the command has no such way.
    command: harness.Command | None
    #: Gives a number by which to check the result.
    python: Callable[[], float]
    #: The same number, from the command's JSON lines.
    of_records: Callable[[list[dict[str, Any]]], float] = len


def jobs_at(args: argparse.Namespace, scale: int, folder: Path) -> list[Job]:
    import interfaces_inputs as inputs

    import freqbound as fb

    rows = args.baskets * scale
    queries, attributes, areas = max(1, rows // 4000), max(4, rows // 100), max(4, rows // 200)
    shop = inputs.Shop(rows)
    data, asks = shop.write_baskets(folder / "shop.dat"), shop.write_queries(folder / "asks.txt", queries)
    chain = inputs.write_chain(folder / "chain.facts", attributes)
    release = inputs.write_release(folder / "release.toml", areas)
    summary, proof, least = folder / "shop.fqb", folder / "proof.json", max(2, rows // 2000)
    quiet: dict[str, Any] = {"quiet": True}
    mining = {"min_count": least, **quiet}
    fb.summarize(data, **mining).save(summary)
    fb.bound(summary, asks, proof=proof, **quiet)

    def one_at_a_time() -> int:
        source = fb.load(summary, **quiet)
        return sum(source.bound(query).upper for query in asks.read_text().splitlines())

    def mining_job(name: str, source: Path, words: str, call: Callable[..., float]) -> Job:
        command = [*words.split(), source, "--min-count", least]
        return Job(name, f"{rows:,} baskets", [source, least], command, partial(call, source))

    asked = f"{queries:,} queries"
    return [
        mining_job("mine", data, "mine", lambda path: len(fb.mine(path, **mining))),
        mining_job(
            "mine closed",
            data,
            "mine --target closed",
            lambda path: len(fb.mine(path, target="closed", **mining)),
        ),
        mining_job("mine a summary", summary, "mine", lambda path: len(fb.mine(path, **mining))),
        mining_job(
            "rules",
            data,
            "rules --min-confidence 0.5",
            lambda path: len(fb.rules(path, min_confidence=0.5, **mining)),
        ),
        mining_job("summarize", data, "summarize", lambda path: fb.summarize(path, **mining).itemsets),
        Job(
            "count",
            f"{rows:,} baskets, {asked}",
            [data, asks],
            ["count", data, "--queries", asks],
            lambda: fb.count(data, asks, **quiet)["count"].sum(),
            lambda records: sum(record["count"] for record in records),
        ),
        Job(
            "bound",
            asked,
            [summary, asks],
            ["bound", summary, "--queries", asks],
            lambda: fb.bound(summary, asks, **quiet)["upper"].sum(),
            lambda records: sum(record["upper"] for record in records),
        ),
        Job("bound, one at a time", asked, [summary, asks], None, one_at_a_time),
        Job(
            "verify",
            asked,
            [summary, proof],
            ["verify", proof, summary],
            lambda: len(fb.verify(proof, summary, **quiet).claims),
            lambda records: len(records[0]["claims"]),
        ),
        Job(
            "check",
            f"{2 * attributes:,} facts",
            [chain],
            ["check", chain],
            lambda: bool(fb.check(chain, **quiet)),
            lambda records: records[0]["verdict"] == "consistent",
        ),
        Job(
            "audit",
            f"{areas:,} areas",
            [release],
            ["audit", release],
            lambda: len(fb.audit(release, **quiet)),
        ),
    ]


def best_seconds(call: Callable[[], object], repeat: int) -> float:
    return min(timeit.repeat(call, gc.enable, repeat=repeat, number=1))


def time_command(
    args: argparse.Namespace, job: Job, words: harness.Command, out: Path
) -> tuple[float, float]:
    """The seconds, and the number by which to check the result."""
    summary = job.name == "summarize"
    command = [args.freqbound, *words, "--quiet", "-o", out, *([] if summary else ["--format", "jsonl"])]
    # An audit that finds something exits with 1.
    seconds = best_seconds(lambda: subprocess.run(list(map(str, command)), check=False), args.repeat)
    if summary:
        info = subprocess.check_output([args.freqbound, "info", out, "--quiet", "--format", "jsonl"])
        return seconds, json.loads(info)["itemsets"]
    return seconds, job.of_records([json.loads(line) for line in out.read_text().splitlines()])


def time_job(args: argparse.Namespace, job: Job, folder: Path) -> list[str]:
    timer = args.freqbound.with_name("time_job")
    seconds, expected = subprocess.check_output(
        [timer, job.name, str(args.repeat), *map(str, job.inputs)]
    ).split()
    results = {"Python": job.python()}
    times = [None, best_seconds(job.python, args.repeat), float(seconds)]
    if job.command is not None:
        times[0], results["the command"] = time_command(args, job, job.command, folder / job.name)
    for name, result in results.items():
        if result != int(expected):
            raise harness.WrongAnswerError(
                f"{job.name}: C++ gives {int(expected)}, and {name} gives {result}"
            )
    return ["" if each is None else f"{1000 * each:,.1f}" for each in times]


def compare_interfaces(args: argparse.Namespace) -> None:
    rows: dict[str, list[str]] = {}
    for scale in SCALES:
        with harness.scratch_folder() as folder:
            for job in jobs_at(args, scale, folder):
                rows.setdefault(job.name, [job.size]).extend(time_job(args, job, folder))
    harness.print_header("Job", "Size", "Command, ms", "Python", "C++", "At 10x: command", "Python", "C++")
    for name, cells in rows.items():
        harness.print_row(name, *cells)


def compare_forms(args: argparse.Namespace) -> None:
    import interfaces_inputs as inputs

    import freqbound as fb

    rows: dict[str, list[str]] = {}
    for baskets, items in [(args.baskets, 500), (10 * args.baskets, 500), (args.baskets, 5000)]:
        shop = inputs.Shop(baskets, items)
        expected = [baskets, sum("sku1" in basket and "sku2" not in basket for basket in shop.lists)]
        for name, make, options in shop.forms():
            read = partial(fb.read, make(), quiet=True, **options)
            if (counts := fb.count(read(), ["true", "sku1 & !sku2"])["count"].tolist()) != expected:
                raise harness.WrongAnswerError(f"{name}: we count {counts}, not {expected}")
            rows.setdefault(name, []).append(f"{1000 * best_seconds(read, args.repeat):,.1f}")
    harness.print_header(
        "`fb.read` of", f"{args.baskets:,} baskets of 500 items, ms", "10x the baskets", "10x the items"
    )
    for name, cells in rows.items():
        harness.print_row(name, *cells)


def compare_starts(args: argparse.Namespace) -> None:
    import freqbound as fb

    harness.print_header("Start", "ms")
    for label, command in {
        "`freqbound --version`": [args.freqbound, "--version"],
        "`python -c pass`": [sys.executable, "-c", "pass"],
        "`python -c 'import freqbound'`": [sys.executable, "-c", "import freqbound"],
    }.items():
        harness.print_row(label, f"{1000 * harness.time_ours(command, 5 * args.repeat).seconds:.1f}")
    facts = fb.Facts({"A": 0.6, "B": 0.7})
    seconds = best_seconds(lambda: facts.bound("A & B"), 100 * args.repeat)
    harness.print_row("One call of `bound` on two facts, in Python", f"{1000 * seconds:.3f}")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    harness.add_common_arguments(parser)
    parser.add_argument("--baskets", type=int, default=40_000, help="the smaller size of the invented inputs")


def run(args: argparse.Namespace) -> None:
    if missing := [name for name in ("freqbound", "scipy") if importlib.util.find_spec(name) is None]:
        print(f"{missing[0]} is not installed, so the interfaces are not compared")
        return
    if re.search(args.only, "interfaces jobs"):
        compare_interfaces(args)
    if re.search(args.only, "interfaces forms"):
        compare_forms(args)
    if re.search(args.only, "interfaces start"):
        compare_starts(args)


if __name__ == "__main__":
    harness.main(__doc__, add_arguments, run)

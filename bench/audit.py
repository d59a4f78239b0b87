"""Times `freqbound audit` beside two HiGHS whole-row solves a cell, and checks that the bounds agree."""

import argparse
import csv
import itertools
import json
import random
import re
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import harness

Cell = tuple[str, ...]
Bounds = dict[Cell, tuple[int, int]]
TOTAL = "Total"
EXIT_CODES = (0, 1, 3)


@dataclass(frozen=True)
class Case:
    source: Path
    #: The values of each attribute.
    values: dict[str, list[str]]
    #: Each published count, with TOTAL for an attribute that it sums over.
    counts: dict[Cell, int]
    #: The table that was published, if it is known.
    truth: dict[Cell, int] | None = None

    @property
    def cells(self) -> list[Cell]:
        return list(itertools.product(*self.values.values()))


def facts_case(name: str) -> Case:
    """Reads a facts file whose lines are exact counts of conjunctions."""
    source = harness.ROOT / "tests/cases/facts" / f"{name}.facts"
    lines = []
    for line in source.read_text(encoding="utf-8").splitlines():
        if ":" in line and not line.startswith("#"):
            formula, count = line.split(":")
            literals = re.findall(r"(!?)(\w+)(?:=(\w+))?", "" if formula == "total" else formula)
            lines.append(({a: v or ("false" if no else "true") for no, a, v in literals}, int(count)))
    names = sorted({name for cell, _ in lines for name in cell})
    values = {name: sorted({cell[name] for cell, _ in lines if name in cell}) for name in names}
    return Case(source, values, {tuple(cell.get(name, TOTAL) for name in names): n for cell, n in lines})


def margins_of(cell: Cell) -> list[Cell]:
    """The cell itself, and every total that has it."""
    return list(itertools.product(*((value, TOTAL) for value in cell)))


def hide_at_random(share: float) -> Callable[[dict[Cell, int], random.Random], set[Cell]]:
    """The counts of 1 to 4, and then others until this share is hidden."""

    def hide(truth: dict[Cell, int], rng: random.Random) -> set[Cell]:
        order = sorted(truth, key=lambda cell: (not 0 < truth[cell] < 5, rng.random()))
        return set(order[: round(share * len(truth))])

    return hide


def hide_in_boxes(share: float) -> Callable[[dict[Cell, int], random.Random], set[Cell]]:
    """The corners of random 2 x 2 x 2 boxes, as in secondary suppression: no total gives one away."""

    def hide(truth: dict[Cell, int], rng: random.Random) -> set[Cell]:
        axes = [sorted(set(values)) for values in zip(*truth, strict=True)]
        hidden: set[Cell] = set()
        while len(hidden) < share * len(truth):
            hidden.update(itertools.product(*(rng.sample(axis, 2) for axis in axes)))
        return hidden

    return hide


def table_case(
    shape: tuple[int, int, int],
    hide: Callable[[dict[Cell, int], random.Random], set[Cell]],
    seed: int,
    folder: Path,
) -> Case:
    """Publishes a table with all its totals. The counts are binomial, with a mean of 8."""
    rng = random.Random(seed)
    values = {name: [f"{name}{k + 1}" for k in range(size)] for name, size in zip("abc", shape, strict=True)}
    truth = {
        cell: sum(rng.random() < 0.25 for _ in range(32)) for cell in itertools.product(*values.values())
    }
    counts: dict[Cell, int] = {}
    for cell, count in truth.items():
        for margin in margins_of(cell):
            counts[margin] = counts.get(margin, 0) + count
    hidden = hide(truth, rng)
    with (folder / "table.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(
            [[*values, "count"], *([*cell, "x" if cell in hidden else n] for cell, n in counts.items())]
        )
    source = folder / "release.toml"
    source.write_text(
        '[[table]]\nfile = "table.csv"\nrows = ["a", "b", "c"]\nmarkers = { x = ">=0" }\n', encoding="utf-8"
    )
    return Case(source, values, {cell: n for cell, n in counts.items() if cell not in hidden}, truth)


def highs_bounds(case: Case, timeout: float) -> tuple[float, Bounds, int]:
    """The seconds taken, the bounds that it finished, and how many cells there were to bound.

    HiGHS gets only the cells that are not printed, and one thread. Building its model is not timed.
    """
    import highspy
    from highs_baseline import quiet_highs

    unknown = [cell for cell in case.cells if cell not in case.counts]
    random.Random(0).shuffle(unknown)
    left = dict(case.counts)
    members: dict[Cell, list[int]] = {}
    for cell in case.cells:
        for margin in margins_of(cell):
            if cell in case.counts and margin in left:
                left[margin] -= case.counts[cell]
    for column, cell in enumerate(unknown):
        for margin in margins_of(cell):
            if margin in left:
                members.setdefault(margin, []).append(column)
    highs = quiet_highs("choose")
    highs.setOptionValue("mip_rel_gap", 0.0)
    for column in range(len(unknown)):
        highs.addVar(0, highspy.kHighsInf)
        highs.changeColIntegrality(column, highspy.HighsVarType.kInteger)
    for margin, columns in members.items():
        highs.addRow(left[margin], left[margin], len(columns), columns, [1.0] * len(columns))
    bounds: Bounds = {}
    start = finish = time.perf_counter()
    for column, cell in enumerate(unknown):
        ends = []
        for sign in (1, -1):
            highs.setOptionValue("time_limit", max(0.001, start + timeout - time.perf_counter()))
            highs.changeColCost(column, sign)
            highs.run()
            if highs.getModelStatus() != highspy.HighsModelStatus.kOptimal:
                return finish - start, bounds, len(unknown)
            ends.append(sign * round(highs.getObjectiveValue()))
        highs.changeColCost(column, 0)
        bounds[cell] = (ends[0], ends[1])
        finish = time.perf_counter()
    return finish - start, bounds, len(unknown)


def run_audit(args: argparse.Namespace, case: Case, *options: str) -> tuple[float, list[dict[str, object]]]:
    """The best time of the whole command on one thread, and its records."""
    command = [
        args.freqbound,
        "audit",
        case.source,
        "--format",
        "jsonl",
        "--threads",
        "1",
        "--quiet",
        *options,
    ]
    if args.time_limit:
        command += ["--time-limit", args.time_limit]
    best = float("inf")
    for _ in range(args.repeat):
        start = time.perf_counter()
        done = subprocess.run(command, capture_output=True, check=False)
        best = min(best, time.perf_counter() - start)
        if done.returncode not in EXIT_CODES:
            raise subprocess.CalledProcessError(done.returncode, command, done.stderr)
        if best > 1:
            break
    return best, [json.loads(line) for line in done.stdout.splitlines()]


def check(label: str, case: Case, records: list[dict[str, object]], theirs: Bounds) -> None:
    for record in records:
        named, lower, upper = record["cell"], record["lower"], record["upper"]
        assert isinstance(named, dict) and isinstance(lower, int) and isinstance(upper, int)
        cell = tuple(json.dumps(named.get(name, TOTAL)).strip('"') for name in case.values)
        true = (case.truth or {}).get(cell, case.counts.get(cell, lower))
        low, high = theirs.get(cell, (lower, upper))
        agree = (
            (low, high) == (lower, upper) if record["status"] == "tight" else lower <= low and high <= upper
        )
        if not agree or not lower <= true <= upper:
            raise harness.WrongAnswerError(
                f"{label}: we give {record}; HiGHS gives {low}..{high}, the table {true}"
            )


def compare(args: argparse.Namespace, label: str, case: Case) -> None:
    search_seconds, findings = run_audit(args, case)
    seconds, records = run_audit(args, case, "--by", ",".join(case.values))
    peer_seconds, theirs, cells = highs_bounds(case, args.timeout)
    check(label, case, findings + records, theirs)
    peer = f"none in {args.timeout:g} s"
    ratio = ""
    if theirs:
        whole = peer_seconds * cells / len(theirs)
        about = "" if len(theirs) == cells else "about "
        peer = f"{about}{whole:,.1f}" + (f" (from {len(theirs):,} cells)" if about else "")
        ratio = f"{about}{whole / seconds:,.0f}x"
    harness.print_row(
        label,
        f"{cells:,}",
        f"{search_seconds:.3f}",
        f"{sum(finding['verdict'] == 'exposed' for finding in findings):,}",
        f"{sum(finding['verdict'] == 'undecided' for finding in findings):,}",
        f"{seconds:.3f}",
        f"{sum(record['status'] != 'tight' for record in records):,}",
        peer,
        ratio,
    )


TABLES = {
    "15x15x15, 15% at random": ((15, 15, 15), hide_at_random(0.15)),
    "15x15x15, 20% at random": ((15, 15, 15), hide_at_random(0.2)),
    "15x15x15, 30% at random": ((15, 15, 15), hide_at_random(0.3)),
    "15x15x15, 15% in boxes": ((15, 15, 15), hide_in_boxes(0.15)),
    "15x15x15, 20% in boxes": ((15, 15, 15), hide_in_boxes(0.2)),
    "1000x20x5, 10% at random": ((1000, 20, 5), hide_at_random(0.1)),
    "1000x20x5, 10% in boxes": ((1000, 20, 5), hide_in_boxes(0.1)),
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    harness.add_common_arguments(parser)
    parser.add_argument("--seed", type=int, default=1, help="of the invented tables")
    parser.add_argument("--time-limit", metavar="SECONDS", help="for each of our runs")


def run(args: argparse.Namespace) -> None:
    harness.print_header(
        "Source",
        "Unknown cells",
        "Search s",
        "Exposed",
        "Undecided",
        "All bounds s",
        "Not tight",
        "HiGHS s",
        "Ratio",
    )
    for name in ("czech-all-4way", "gauss-cube10-integer-gap"):
        if re.search(args.only, f"audit {name}"):
            compare(args, name, facts_case(name))
    for label, (shape, hide) in TABLES.items():
        if re.search(args.only, f"audit {label}"):
            with harness.scratch_folder() as scratch:
                compare(args, label, table_case(shape, hide, args.seed, scratch))


if __name__ == "__main__":
    harness.main(__doc__, add_arguments, run)

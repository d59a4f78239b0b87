"""Times wide problems, probabilistic satisfiability and the default scope, and checks the answers."""

import argparse
import csv
import json
import re
import subprocess
import time
from pathlib import Path
from typing import Any

import harness
import wide_instances
from junction_lp import solve_on_junction_tree
from protocol_formulae import Baskets, draw

CASES = harness.ROOT / "tests/cases"
ALL_FOUR = "x0 & x1 & x2 & x3"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    harness.add_common_arguments(parser)


def ask(args: argparse.Namespace, *words: str | int | Path) -> tuple[float, list[dict[str, Any]]]:
    """The seconds of the whole process on one thread, and its records. A negative finding is no failure."""
    command = [str(word) for word in (args.freqbound, *words, "--threads", 1, "--format", "jsonl")]
    start = time.perf_counter()
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if not done.stdout:
        raise subprocess.CalledProcessError(done.returncode, command, done.stderr)
    return time.perf_counter() - start, [json.loads(line) for line in done.stdout.splitlines()]


def time_known(args: argparse.Namespace, facts: Path) -> None:
    with facts.with_suffix(".expected.tsv").open() as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["query"] != "(check)"]
    for flags in sorted({row["flags"] for row in rows}):
        asked = [row for row in rows if row["flags"] == flags]
        seconds, answers = ask(args, "bound", facts, *(row["query"] for row in asked), *flags.split())
        for answer, row in zip(answers, asked, strict=True):
            harness.check_ends(answer, [float(row["lower"]), float(row["upper"])])
        statuses = ", ".join(sorted({answer["status"] for answer in answers}))
        harness.print_row(
            facts.stem, f"{len(asked)} known", flags or "whole rows", f"{seconds:.2f}", statuses
        )


def time_proved(args: argparse.Namespace, facts: Path, query: str, flags: list[str], scratch: Path) -> None:
    """With no reference answer, the proof and the witnesses are checked instead."""
    evidence = ["--proof", scratch / "proof.json", "--witness", scratch]
    seconds, (answer,) = ask(args, "bound", facts, query, *flags, *evidence)
    stated = dict(line.split(": ") for line in facts.read_text().splitlines() if not line.startswith("#"))
    for end in ("lower", "upper") if answer["status"] == "tight" else ():
        counts = [record["count"] for record in ask(args, "count", scratch / f"{end}.csv", query, *stated)[1]]
        if abs(counts[0] - answer[end]) > 1e-5 or counts[1:] != [int(value) for value in stated.values()]:
            raise harness.WrongAnswerError(f"the {end} witness of {facts.stem} does not fit")
    if ask(args, "verify", scratch / "proof.json", facts)[1][0]["verdict"] != "accepted":
        raise harness.WrongAnswerError(f"the proof for {facts.stem} is rejected")
    harness.print_row(
        facts.stem,
        f"`{query[:17].replace('|', 'or')}`",
        " ".join(flags) or "whole rows",
        f"{seconds:.2f}",
        answer["status"],
    )


def time_facts(args: argparse.Namespace, scratch: Path) -> None:
    harness.print_header("Facts", "Queries", "Rows", "Seconds", "Status")
    for name in [
        "facts/czech-all-4way",
        "facts/gauss-cube10-integer-gap",
        "wide/pairs-20",
        "wide/pairs-50",
        "wide/path-100",
        "wide/path-1000",
    ]:
        time_known(args, CASES / f"{name}.facts")
    time_proved(args, CASES / "wide/pairs-100.facts", ALL_FOUR, [], scratch)
    names = [f"x{k}" for k in range(300)]
    for name, attributes, pairs, query, flags in [
        ("400 pairs of 200", 200, wide_instances.random_pairs(200, 400, 1), ALL_FOUR, []),
        ("chain of 300", 300, [(k, k + 1) for k in range(299)], " | ".join(names), []),
        ("300 singles", 300, [], f"atleast(150, {', '.join(names)})", ["--fractional"]),
    ]:
        facts = scratch / f"{name}.facts"
        facts.write_text(wide_instances.pair_facts(attributes, pairs, 1000, 1))
        time_proved(args, facts, query, flags, scratch)


def compare_junction_tree(args: argparse.Namespace) -> None:
    facts = CASES / "wide/pairs-50.facts"
    harness.print_header("pairs-50, --fractional", "HiGHS on a junction tree, s", "Ours, s", "Ratio")
    for query, least in [(ALL_FOUR, 4), ("atleast(2, x0, x1, x2, x3)", 2)]:
        theirs, ends = solve_on_junction_tree(facts.read_text(), ["x0", "x1", "x2", "x3"], least)
        ours, (answer,) = min(
            (ask(args, "bound", facts, query, "--fractional") for _ in range(args.repeat)),
            key=lambda run: run[0],
        )
        harness.check_ends(answer, ends)
        harness.print_row(f"`{query}`", f"{theirs:.2f}", f"{ours:.3f}", f"{theirs / ours:.0f}x")


def time_verdicts(args: argparse.Namespace, label: str, files: list[Path]) -> None:
    runs = [ask(args, "check", path) for path in files]
    verdicts = [records[0]["verdict"] for _, records in runs]
    for path, verdict in zip(files, verdicts, strict=True):
        if path.name.startswith("SATIS" if verdict == "inconsistent" else "UNSAT") and verdict != "undecided":
            raise harness.WrongAnswerError(f"{path.name} is called {verdict}")
    seconds = sorted(taken for taken, _ in runs)
    found = ", ".join(f"{verdicts.count(verdict)} {verdict}" for verdict in sorted(set(verdicts)))
    harness.print_row(label, found, f"{seconds[len(seconds) // 2]:.2f}", f"{seconds[-1]:.2f}")


def time_psat(args: argparse.Namespace, scratch: Path) -> None:
    harness.print_header("Instances", "Verdicts", "Median s", "Longest s")
    if files := sorted((args.data / "psat").glob("*.pcnf")):
        time_verdicts(args, "Finger and De Bona's", files)
    for least in (1, 30):
        files = []
        for clauses in range(200, 901, 100):
            files.append(scratch / f"random-{clauses}.pcnf")
            files[-1].write_text(wide_instances.psat(200, clauses, 50, 100 + clauses, least))
        time_verdicts(args, f"random, {least}% to {100 - least}%", files)


def compare_scopes(args: argparse.Namespace, data: Path, scratch: Path) -> None:
    summary, queries = scratch / "summary.fqb", scratch / "queries.txt"
    harness.time_ours([args.freqbound, "summarize", data, "--min-support", "10%", "-o", summary], 1)
    formulae = draw(Baskets(data), 200, 1, seed=2, size=4)
    queries.write_text("".join(formula.text + "\n" for formula in formulae))
    harness.print_header(f"{data.stem} at 10%, 4 items", "Mean width", "ms a query")
    for scope in ("query", "auto"):
        seconds, answers = ask(args, "bound", summary, "--queries", queries, "--scope", scope)
        for formula, answer in zip(formulae, answers, strict=True):
            if not answer["lower"] <= formula.cells[formula.holds].sum() <= answer["upper"]:
                raise harness.WrongAnswerError(f"the true count is outside {answer}")
        width = sum(answer["upper"] - answer["lower"] for answer in answers) / len(answers)
        harness.print_row(f"`--scope {scope}`", f"{width:.1f}", f"{1000 * seconds / len(answers):.2f}")


def run(args: argparse.Namespace) -> None:
    with harness.scratch_folder() as scratch:
        if re.search(args.only, "wide facts"):
            time_facts(args, scratch)
        if re.search(args.only, "wide junction tree"):
            compare_junction_tree(args)
        if re.search(args.only, "wide psat"):
            time_psat(args, scratch)
        if re.search(args.only, "wide scope") and (
            data := harness.plain_file(args.data, "mushroom.dat", scratch)
        ):
            compare_scopes(args, data, scratch)


if __name__ == "__main__":
    harness.main(__doc__, add_arguments, run)

"""What the benchmarks of interval width share: drawing queries, and bounding them with a check."""

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import harness
import numpy as np
from protocol_formulae import Baskets, Drawn, formula_over

#: The problem as the bounding paper states it, and its method, which ignores the threshold.
PROBLEM = ["--scope", "query", "--fractional"]
PAPERS_METHOD = [*PROBLEM, "--ignore-threshold"]


@dataclass(frozen=True)
class Widths:
    #: The mean of upper - lower, as a share of the rows.
    absolute: float
    #: The mean of (upper - lower) / upper.
    relative: float


@dataclass(frozen=True)
class Tool:
    """The command, with a folder for its files."""

    command: Path
    scratch: Path

    def output(self, *arguments: object) -> str:
        words = [str(word) for word in (self.command, *arguments, "--quiet")]
        return subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True).stdout

    def records(self, *arguments: object) -> list[dict[str, Any]]:
        return [json.loads(line) for line in self.output(*arguments, "--format", "jsonl").splitlines()]

    def summarize(self, data: Path, name: str, *options: object) -> Path:
        self.output("summarize", data, *options, "-o", self.scratch / f"{name}.fqb")
        return self.scratch / f"{name}.fqb"

    def itemsets(self, summary: Path) -> int:
        return int(self.records("info", summary)[0]["itemsets"])

    def write_queries(self, name: str, formulae: list[Drawn]) -> Path:
        (self.scratch / name).write_text("".join(formula.text + "\n" for formula in formulae))
        return self.scratch / name

    def bounds(self, source: Path, formulae: list[Drawn], flags: list[str]) -> list[tuple[float, float]]:
        """Both ends for each formula, after checking that its true count lies between them."""
        answers = self.records("bound", source, "--queries", self.write_queries("asks.txt", formulae), *flags)
        for formula, answer in zip(formulae, answers, strict=True):
            if not answer["lower"] <= formula.cells[formula.holds].sum() <= answer["upper"]:
                raise harness.WrongAnswerError(f"the true count is outside {answer}")
        return [(answer["lower"], answer["upper"]) for answer in answers]

    def widths(self, source: Path, formulae: list[Drawn], flags: list[str]) -> Widths:
        lower, upper = np.array(self.bounds(source, formulae, flags), dtype=float).T
        relative = np.divide(upper - lower, upper, out=np.zeros(len(upper)), where=upper > 0)
        return Widths(float(np.mean(upper - lower) / formulae[0].cells.sum()), float(np.mean(relative)))


def draw_over(data: Baskets, items: list[str], size: int, count: int, seed: int) -> list[Drawn]:
    """The protocol's formulae on `size` of these items, drawn evenly, whether or not they occur together."""
    random = np.random.default_rng(seed)
    drawn: list[Drawn] = []
    while len(drawn) < count:
        chosen = [items[k] for k in random.choice(len(items), size, replace=False)]
        if formula := formula_over(chosen, data.cells(chosen), random):
            drawn.append(formula)
    return drawn


def commonest(data: Baskets, count: int) -> list[str]:
    return sorted(data.holders, key=lambda item: (-len(data.holders[item]), item))[:count]

"""What `bound`, `check` and `verify` return."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from fractions import Fraction


def records(lines: str) -> list[dict[str, Any]]:
    """The library's JSON lines, with exact numbers as Fractions."""
    found: list[dict[str, Any]] = json.loads("[" + lines.rstrip("\n").replace("\n", ",") + "]")
    for name in [name for name in (found[0] if found else ()) if name.endswith("_exact")]:
        from fractions import Fraction

        for record in found:
            record[name] = record[name] and Fraction(record[name])
    return found


def as_html(text: str) -> str:
    """Users' text stays text, for MathJax too."""
    from html import escape

    return f'<pre class="tex2jax_ignore mathjax_ignore">{escape(text)}</pre>'


@dataclass(frozen=True, repr=False)
class Answer:
    """A proved interval for one query. Printing it gives the command's table."""

    query: str
    #: "count" or "share".
    unit: str
    #: Rounded outward. None if there is no bound.
    lower: float | None
    upper: float | None
    #: "tight" if data sets that fit all the facts reach both ends, and otherwise "sound".
    status: str
    #: Why it is only sound.
    reason: str | None = None
    #: With `estimate`: a guess within the interval, not proved.
    estimate: float | None = None
    #: With `exact`.
    lower_exact: Fraction | None = None
    upper_exact: Fraction | None = None
    #: If it is only sound, the nearest that data sets were found to come.
    lower_reached: float | None = None
    upper_reached: float | None = None
    #: A rate is bounded only over the data sets in which its condition holds for some row.
    condition_may_be_empty: bool = False
    #: With `explain`.
    lower_argument: str | None = None
    upper_argument: str | None = None
    #: With `witness`: data sets as CSV.
    lower_witness: str | None = None
    upper_witness: str | None = None
    #: With `proof`: what `verify` checks.
    proof: str | None = None
    _text: str = field(default="", compare=False)

    def __repr__(self) -> str:
        status = f"{self.status}: {self.reason}" if self.reason else self.status
        return f"<Answer {self.query!r}: {self.lower} to {self.upper} ({self.unit}, {status})>"

    def __str__(self) -> str:
        return self._text

    def _repr_html_(self) -> str:
        return as_html(self._text)


@dataclass(frozen=True)
class ConflictingFact:
    """One of the facts that cannot all be true."""

    #: Its line, or its place in a mapping from 1. It is 0 for what a summary says.
    line: int
    place: str
    fact: str
    #: What it could be changed to so that all the facts fit, in words.
    repair: str


@dataclass(frozen=True, repr=False)
class Verdict:
    """Whether all the facts can be true. It is true only if they were shown to be consistent."""

    #: "consistent", "inconsistent" or "undecided".
    verdict: str
    conflict: tuple[ConflictingFact, ...]
    #: Without any one fact of the conflict, the rest were shown to fit.
    minimal: bool
    argument: str
    fits_when_rounded: bool
    fits_when_fractional: bool
    #: If asked for: a data set that fits, as CSV, or else the proof that none does.
    witness: str | None
    proof: str | None
    _text: str = field(compare=False)

    def __bool__(self) -> bool:
        return self.verdict == "consistent"

    def __repr__(self) -> str:
        conflict = "; ".join(fact.fact for fact in self.conflict)
        return f"<Verdict {self.verdict}{conflict and f' ({conflict})'}>"

    def __str__(self) -> str:
        return self._text

    def _repr_html_(self) -> str:
        return as_html(self._text)


@dataclass(frozen=True)
class ProofCheck:
    """What `verify` found. It is true if the proof was accepted."""

    accepted: bool
    #: If accepted, each claim in words. If not, why.
    claims: tuple[str, ...]
    objection: str

    def __bool__(self) -> bool:
        return self.accepted

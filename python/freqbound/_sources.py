"""What is known about rows that we cannot see: summaries and stated facts."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from os import PathLike
from typing import TYPE_CHECKING, Any, overload

from . import _core, _solving
from ._answers import Answer, ProofCheck, Verdict, as_html
from ._errors import InputError
from ._options import Keywords, converted, number_text, path_bytes
from ._run import Run

if TYPE_CHECKING:
    from collections.abc import Callable

    from typing_extensions import Unpack

    from ._frames import Answers
    from ._keywords import Bounding, Checking, FilePath, Number, Running

    #: How pickle makes a source again.
    Recipe = tuple[Callable[..., "Source"], tuple[Any, ...]]


class Source:
    """All that is known about one set of rows, from `load`, `summarize` or `Facts`. It never changes."""

    def __init__(self, native: _core.Source, recipe: Recipe, inputs: Iterable[bytes] = ()) -> None:
        self._source = native
        self._recipe = recipe
        # The files that it came from, which no result may replace.
        self._inputs = tuple(inputs)

    @property
    def unit(self) -> str:
        """What answers are in: "count" or "share"."""
        return self._source.unit()

    @property
    def attributes(self) -> list[str]:
        """Each as a formula spells it."""
        return self._source.attributes()

    @property
    def facts(self) -> list[str]:
        """The stated facts, each as a line of a facts file."""
        return self._source.facts()

    def info(self) -> dict[str, Any]:
        """What it holds."""
        return dict(json.loads(self._source.info()))

    def with_(self, more: object) -> Source:
        """This and more on the same rows: a Source, a path, a mapping, earlier answers, or a list."""
        from ._opening import as_source

        other = as_source(more, {"quiet": True})
        return Source(
            self._source.with_(other._source), (Source.with_, (self, other)), self._inputs + other._inputs
        )

    def _with_option(self, options: Mapping[str, object]) -> Source:
        more = options.get("with_")
        return self if more is None else self.with_(more)

    @overload
    def bound(self, query: str, **options: Unpack[Bounding]) -> Answer: ...  # type: ignore[overload-overlap]
    @overload
    def bound(self, query: Iterable[str] | PathLike[str], **options: Unpack[Bounding]) -> Answers: ...
    def bound(self, query: Iterable[str] | PathLike[str], **options: Unpack[Bounding]) -> Answer | Answers:
        """Prove how small and how large the count of a formula can be.

        A list of queries, or a Path of them, gives a DataFrame whose `plot()` draws the intervals.
        Facts that conflict raise InconsistentError. At a time limit, the intervals still hold.

        Keywords, besides those on running that `read` lists:
            fractional: let rows be split.
            scope: "auto", "query" for only the facts on the query's attributes, or "all".
            method: "lp", "rules" or "inclusion-exclusion".
            ignore_threshold: do not use that a summary's missing itemsets are rare.
            exact: add each end as a Fraction.
            estimate: add the value in the data set of greatest entropy.
            explain: add the argument for each end.
            witness: add data sets that reach the ends; a path is a folder to write them to as well.
            proof: add what `verify` checks; a path is a file to write it to as well.
            with_: a further source.
        """
        return _solving.bound(self._with_option(options), query, options)

    def check(self, **options: Unpack[Checking]) -> Verdict:
        """Find whether all the facts can be true, and if not, which conflict.

        It takes `fractional`, `witness`, `proof` and `with_`, as `bound` does.
        """
        return _solving.check(self._with_option(options), options)

    def verify(self, proof: FilePath, **options: Unpack[Running]) -> ProofCheck:
        """Check a proof, given as its text or its path, in exact arithmetic."""
        return _solving.verify(self._with_option(options), proof, options)

    def __reduce__(self) -> Recipe:
        return self._recipe

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self._source.description()}>"

    def _repr_html_(self) -> str:
        most = 30
        facts = self.facts
        rest = [f"and {len(facts) - most:,} more"] if len(facts) > most else []
        return as_html("\n  ".join([self._source.description(), *facts[:most], *rest]))


def _value_text(value: Any) -> str:
    if not isinstance(value, tuple | list):
        return number_text(value)
    if len(value) != 2 or all(end is None for end in value):
        raise InputError(f"expected a range such as (10, 40) or (None, 5), not {value!r}")
    lower, upper = value
    if lower is None or upper is None:
        return f"<={number_text(upper)}" if lower is None else f">={number_text(lower)}"
    return f"{number_text(lower)}..{number_text(upper)}"


class Facts(Source):
    """Stated counts or shares of formulae.

        Facts({"A": 0.6, "B": 0.7, "A & B": (0, 0.5)})
        Facts({"total": 1841, "smoker": 961, "smoker & old": (None, 40), "asthma given smoker": "~12.5%"})

    An int is a count. A float or a Fraction is a share, and a float is the decimal that it prints as.
    A pair is a range, and text is read as in a facts file. It also takes that file's text, or its lines.
    """

    def __init__(
        self, facts: str | list[str] | Mapping[str, Number | tuple[Number | None, Number | None]]
    ) -> None:
        stated: Any = facts
        if isinstance(facts, PathLike) or (
            isinstance(facts, str) and facts.endswith(".facts") and "\n" not in facts
        ):
            raise InputError("Facts takes the facts themselves; `load` opens a file of them")
        if isinstance(stated, list | tuple) and all(isinstance(line, str) for line in stated):
            stated = "\n".join(stated)
        elif not isinstance(facts, str):
            pairs = facts.items() if hasattr(facts, "items") else stated
            stated = [(str(formula), converted(formula, value, _value_text)) for formula, value in pairs]
        super().__init__(_core.parse_facts(stated), (Facts, (stated,)))


class Summary(Source):
    """What stands in for a data set. At a threshold, every frequent itemset's count follows from it.

    It comes from `summarize` or `load`. `mine` and `rules` take it, unless it was made to a budget.
    """

    def __init__(self, native: _core.Summary, inputs: Iterable[bytes] = ()) -> None:
        self._native = native
        self._source = _core.Source(native)
        self._inputs = tuple(inputs)

    @property
    def rows(self) -> int:
        """The number of rows of the data."""
        return self._native.rows()

    @property
    def itemsets(self) -> int:
        """How many itemsets are stored."""
        return self._native.itemsets()

    @property
    def min_count(self) -> int:
        """The threshold, in rows. Of a budget summary, it holds only for the items that are not named."""
        return self._native.min_count()

    @property
    def items(self) -> list[str]:
        """The frequent items as a formula spells them, rarest first."""
        return self._native.items()

    def info(self) -> dict[str, Any]:
        """What it holds, and how its data was prepared."""
        return dict(json.loads(self._native.info()))

    def save(self, path: FilePath) -> None:
        """Write it to a file, by custom `.fqb`. An old file is replaced atomically, unless it is the data."""
        with Run(Keywords({})) as run:
            run.writing(path, "save", summary=True)
            run.reading(*(file for file in self._inputs if not _core.is_summary_file(file)))
        self._native.save(path_bytes(path))

    def to_bytes(self) -> bytes:
        """The bytes of that file."""
        return self._native.to_bytes()

    @classmethod
    def from_bytes(cls, content: bytes) -> Summary:
        """The reverse of `to_bytes`."""
        return cls(_core.summary_from_bytes(bytes(content)))

    def __reduce__(self) -> Recipe:
        return Summary.from_bytes, (self.to_bytes(),)

"""Rows held in memory, and their true counts."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any, Literal, NoReturn, overload

from . import _core, _options
from ._answers import records
from ._errors import InputError
from ._inputs import Label, Reader
from ._options import Keywords
from ._run import Run

if TYPE_CHECKING:
    from collections.abc import Iterable
    from os import PathLike

    import pandas as pd
    from typing_extensions import Unpack

    from ._keywords import Reading


class Data:
    """Rows of items, from `read`. Every function that takes data takes this, and then need not read again."""

    def __init__(self, native: _core.Data, label: Label, inputs: list[bytes]) -> None:
        self._native = native
        self._label = label
        self._inputs = inputs

    @property
    def rows(self) -> int:
        """The number of baskets or records."""
        return self._native.rows()

    @property
    def items(self) -> list[str]:
        """Each item as a formula spells it."""
        return self._native.items()

    @property
    def layout(self) -> str:
        """How the input was read: "baskets", "table" or "long"."""
        return self._native.layout().name

    def info(self) -> dict[str, Any]:
        """What was read, and which rows were dropped and why."""
        return dict(json.loads(self._native.info()))

    def __repr__(self) -> str:
        return f"<Data from {self._native.description()}>"

    def __reduce__(self) -> NoReturn:
        raise TypeError("Data cannot be pickled; pickle what it was read from, or its summary")


def as_data(data: object, reader: Reader) -> Data:
    if not isinstance(data, Data):
        native = reader.read(data)
        return Data(native, reader.label, reader.run.inputs.copy())
    for name in reader.given:
        raise InputError(f"`{name}` applies when data is read; give it to `read`")
    reader.run.reading(*data._inputs)
    return data


def warn_of_rounded_share(min_support: object, rows: int, run: Run) -> None:
    """A float such as 99 / rows may print as a little more, and so leave out the count 99."""
    if not isinstance(min_support, float) or not 0 < min_support < 1:
        return
    from fractions import Fraction

    meant = round(min_support * rows)
    if rows and meant / rows == min_support and Fraction(str(min_support)) * rows > meant:
        run.warn(
            f"a minimum support of {min_support} is just over {meant:,} rows; "
            f"for those, give min_count={meant}"
        )


def read(data: object, **options: Unpack[Reading]) -> Data:
    """Read data once, to use it several times.

    `data` is a path (text, xlsx or Parquet), a pandas or polars frame, an Arrow table, a NumPy or SciPy
    matrix of 0 and 1, or a list of baskets.

    Keywords on reading, which every function that takes data has:
        layout: "baskets", "table" or "long". By default it is recognised.
        basket, item: the columns of the long layout. Of a pandas frame, `basket` may be a list.
        where: conditions that a row must meet, such as "Quantity>0".
        columns, drop: the columns of a table to use, or to leave out.
        bins: {"age": [18, 65]} cuts a column there; {"age": 4} makes four bins of equal size.
        names: the items of a matrix. By default they are 0, 1, 2 and so on.
        weight, missing, keep_empty, split, quantities: as for the command.
        no_header, separator, encoding, sheet, skip: the same, for files.

    Keywords on running, which every function has:
        threads: at most this many cores. By default all.
        time_limit: in seconds.
        quiet: do not say on standard error what was read and found.
        progress: True, False, or a function that gets each line of progress.
    """
    keywords = Keywords(options)
    with Run(keywords) as run:
        reader = Reader(keywords, run)
        keywords.finish()
        return as_data(data, reader)


@overload
def count(
    data: object,
    query: str,
    *,
    blanks: Literal["nothing"] = ...,
    exact: bool = ...,
    **options: Unpack[Reading],
) -> Any: ...
@overload
def count(
    data: object, query: str, *, blanks: Literal["unknown"], exact: bool = ..., **options: Unpack[Reading]
) -> tuple[Any, Any]: ...
@overload
def count(
    data: object,
    query: Iterable[str] | PathLike[str],
    *,
    blanks: Literal["nothing", "unknown"] = ...,
    exact: bool = ...,
    **options: Unpack[Reading],
) -> pd.DataFrame | Any: ...
def count(
    data: object,
    query: Iterable[str] | PathLike[str],
    *,
    blanks: str = "nothing",
    exact: bool = False,
    **options: Unpack[Reading],
) -> Any:
    """The true count of a formula, or the share for a rate such as "milk given bread".

    With `blanks="unknown"` the result is the pair of the least and the most over all ways to fill missing
    answers. `exact` gives Fractions. A rate whose condition never holds is None.
    A list of queries, or a Path of them, gives a DataFrame. See `read` for the data and other keywords.
    """
    keywords = Keywords(options, blanks=blanks, exact=exact)
    with Run(keywords) as run:
        reader = Reader(keywords, run)
        counting = keywords.fill(_core.CountOptions)
        keywords.finish()
        queries = _options.queries(query)
        found = records(as_data(data, reader)._native.count(queries, counting, run))
    if not isinstance(query, str):
        from ._frames import frame_of

        return frame_of(found, ["query", "count"], run.notes)
    suffix = "_exact" if exact else ""
    if blanks == "unknown":
        return found[0]["lower" + suffix], found[0]["upper" + suffix]
    return found[0]["count" + suffix]

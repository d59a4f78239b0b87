"""The keywords that several functions share. Only type checkers import this; docs/python.md explains them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from os import PathLike
from typing import Literal, TypeAlias, TypedDict

FilePath: TypeAlias = str | PathLike[str]
Number: TypeAlias = int | float | str | Fraction | Decimal
Names: TypeAlias = str | int | Iterable[str | int]
Target: TypeAlias = Literal["frequent", "closed", "maximal", "free", "disjunction-free", "ndi"]


class Running(TypedDict, total=False):
    threads: int | None
    time_limit: float | None
    quiet: bool
    progress: bool | Callable[[str], object] | None


class Reading(Running, total=False):
    layout: Literal["auto", "baskets", "table", "long"]
    basket: str | int | list[str]
    item: str | int
    where: str | Iterable[str]
    columns: Names
    drop: Names
    bins: str | Iterable[str] | Mapping[str, int | Sequence[Number]]
    weight: str
    missing: Names
    keep_empty: bool
    split: str
    quantities: bool
    no_header: bool
    separator: str
    encoding: str
    sheet: str
    skip: int
    memory: str | int
    names: Iterable[object]


class Listing(Running, total=False):
    rows: int
    source_min_count: int
    source_max_size: int
    source_kind: Literal["frequent", "closed"]
    source_unit: Literal["count", "percent", "share"]


class Selecting(Reading, Listing, total=False):
    min_count: int | None
    top: int | None
    max_size: int | None
    require: Names
    exclude: Names
    max_results: int | None


class Concluding(Selecting, total=False):
    consequent: Names
    max_consequent_size: int | None
    keep_redundant: bool


class Checking(Listing, total=False):
    fractional: bool
    witness: bool | FilePath
    proof: bool | FilePath
    with_: object


class Bounding(Checking, total=False):
    scope: Literal["auto", "query", "all"]
    method: Literal["lp", "rules", "inclusion-exclusion"]
    ignore_threshold: bool
    estimate: bool
    exact: bool
    explain: bool


class Auditing(Listing, total=False):
    by: Names
    explain: bool
    report: bool | FilePath
    with_: object

"""Turns keywords into the library's option structures."""

from __future__ import annotations

import operator
import os
from collections.abc import Callable, Iterable, Mapping
from enum import Enum
from typing import Any, TypeVar

from . import _core
from ._errors import InputError

Structure = TypeVar("Structure")
Choice = TypeVar("Choice", bound=Enum)


def is_path(value: object) -> bool:
    return isinstance(value, str | bytes | os.PathLike)


def path_bytes(path: Any) -> bytes:
    encoded = os.fsencode(os.path.expanduser(path))  # noqa: PTH111
    if b"\0" in encoded:
        raise InputError("a path cannot hold a null byte")
    return encoded


def number_text(value: Any) -> str:
    """A float is the decimal that it prints as. A Fraction keeps its slash, which makes it a share."""
    if isinstance(value, bool) or not (isinstance(value, str) or hasattr(value, "__float__")):
        raise TypeError(f"expected a number, not {value!r}")
    if hasattr(value, "denominator") and not hasattr(value, "__index__"):
        return f"{value.numerator}/{value.denominator}"
    return str(value)


def whole(value: Any) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"expected a whole number, not {value!r}")
    if not 0 <= (number := operator.index(value)) < 2**64:
        raise InputError(f"expected a whole number from 0 to 2^64 - 1, not {value}")
    return number


def choice(kind: type[Choice]) -> Callable[[Any], Choice]:
    def convert(word: Any) -> Choice:
        if (member := kind.__members__.get(str(word).replace("_", "-"))) is None:
            raise InputError(f"expected one of {', '.join(map(repr, kind.__members__))}, not {word!r}")
        return member

    return convert


def _texts(value: Any) -> list[str]:
    return [
        str(each)
        for each in (value if isinstance(value, Iterable) and not isinstance(value, str) else [value])
    ]


def _conditions(value: Any) -> list[str]:
    listed = list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]
    if not all(isinstance(condition, str) for condition in listed):
        raise TypeError('expected text, such as "quantity>0"; for any other test, filter the frame first')
    return listed


def _bins(value: Any) -> list[str]:
    if not isinstance(value, Mapping):
        return _texts(value)
    return [
        f"{column}={','.join(_texts(bins))}" if isinstance(bins, Iterable) else f"{column}:{bins}"
        for column, bins in value.items()
    ]


_CONVERTERS: dict[str, Callable[[Any], object]] = {
    "bins": _bins,
    "blanks": choice(_core.Blanks),
    "layout": choice(_core.Layout),
    "method": choice(_core.Method),
    "scope": choice(_core.Scope),
    "source_kind": choice(_core.SourceKind),
    "source_unit": choice(_core.SourceUnit),
    "where": _conditions,
    **dict.fromkeys(["min_confidence", "min_support"], number_text),
    **dict.fromkeys(["basket", "encoding", "item", "memory", "separator", "sheet", "split", "weight"], str),
    **dict.fromkeys(["by", "columns", "consequent", "drop"], _texts),
    **dict.fromkeys(["exclude", "missing", "require"], _texts),
    **dict.fromkeys(["estimate", "exact", "explain", "fractional", "ignore_threshold", "keep_empty"], bool),
    **dict.fromkeys(["keep_redundant", "no_header", "proof", "quantities", "report", "witness"], bool),
    **dict.fromkeys(["max_consequent_size", "max_results", "max_size", "min_count", "rows"], whole),
    "source_max_size": whole,
    **dict.fromkeys(["budget", "min_item_count", "skip", "source_min_count", "threshold", "top"], whole),
}


_OTHER_MINERS = {
    "use_colnames": "; items always have their columns' names, so leave it out",
    "min_threshold": "; give `min_confidence`, and filter the result by any other measure",
    "metric": "; give `min_confidence`, and filter the result by any other measure",
    "min_lift": "; filter the result, as in rules[rules.lift >= 2]",
}


def converted(name: str, value: object, convert: Callable[[Any], Structure]) -> Structure:
    """Names the keyword in any complaint."""
    try:
        return convert(value)
    except (TypeError, InputError) as error:
        raise type(error)(f"{name}: {error}") from None


class Keywords:
    """The keywords of one call. Each part takes its own, and any that is left over is an error."""

    def __init__(self, given: Mapping[str, object], **more: object) -> None:
        self._left: dict[str, Any] = {**given, **more}
        self._known: list[str] = []

    def take(self, name: str) -> Any:
        self._known.append(name)
        return self._left.pop(name, None)

    def peek(self, name: str) -> object:
        return self._left.get(name)

    def take_list(self, name: str) -> list[object] | None:
        """Leaves the keyword for `fill` unless it is a list."""
        return self.take(name) if isinstance(self.peek(name), list) else None

    def given(self, kind: type) -> list[str]:
        """Those that `fill` would take."""
        return [name for name, value in self._left.items() if value is not None and hasattr(kind, name)]

    def fill(self, kind: type[Structure], *besides: str) -> Structure:
        structure = kind()
        for name in (_CONVERTERS.keys() & dir(kind)) - set(besides):
            if (value := self.take(name)) is not None:
                setattr(structure, name, converted(name, value, _CONVERTERS[name]))
        return structure

    def finish(self, *handled: str) -> None:
        for name in handled:
            self.take(name)
        for name in self._left:
            from difflib import get_close_matches

            hint = "".join(f"; did you mean {near!r}?" for near in get_close_matches(name, self._known, 1))
            hint = _OTHER_MINERS.get(name, hint)
            raise TypeError(f"unexpected keyword argument {name!r}{hint}")


def queries(given: Any) -> list[_core.Query]:
    """One formula, several, or a Path of a file with one a line."""
    if isinstance(given, os.PathLike):
        return _core.read_queries(path_bytes(given))
    texts = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
    for text in texts:
        if not isinstance(text, str):
            advice = '; for itemsets, mine with quoted=True and join each with " & "'
            raise TypeError(f"a query is text, such as 'bread & !milk'{advice * isinstance(text, frozenset)}")
    return _core.make_queries(texts)

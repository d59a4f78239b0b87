"""The values of a column of sets: places in a flat result at first, and objects once they are needed."""

from __future__ import annotations

import threading
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core

Objects = NDArray[np.object_]
Flat = tuple[_core.Frozensets, NDArray[np.int64]]


def _is_int64(label: object) -> bool:
    return isinstance(label, int | np.integer) and not isinstance(label, bool) and abs(int(label)) < 2**63


def _arrow_items(labels: list[object]) -> Any:
    """A column has one type, so unless all are integers, items go by their names."""
    import pyarrow as pa

    if labels and all(map(_is_int64, labels)):
        return pa.array(labels, pa.int64())
    return pa.array(map(str, labels), pa.string())


class SetStore:
    """Views of a column share one, so its sets are built once and an assignment shows in each view."""

    def __init__(self, content: Flat | Objects) -> None:
        self._content = content
        self._building = threading.RLock()

    @property
    def built(self) -> bool:
        return not isinstance(self._content, tuple)

    def __len__(self) -> int:
        content = self._content
        return len(content[1] if isinstance(content, tuple) else content)

    def bytes(self) -> int:
        content = self._content
        return content[0].bytes() + content[1].nbytes if isinstance(content, tuple) else content.nbytes

    def objects(self) -> Objects:
        """Builds every set, and keeps them in place of the flat result."""
        with self._building:
            if isinstance(self._content, tuple):
                sets, places = self._content
                self._content = sets.many(np.ascontiguousarray(places))
            return self._content

    def one(self, position: int) -> object:
        content = self._content
        return content[0].one(int(content[1][position])) if isinstance(content, tuple) else content[position]

    def select(self, key: Any) -> SetStore:
        """By a slice, a mask or positions. It builds nothing."""
        content = self._content
        return SetStore((content[0], content[1][key]) if isinstance(content, tuple) else content[key])

    def copy(self) -> SetStore:
        content = self._content
        return SetStore(content if isinstance(content, tuple) else content.copy())

    def to_arrow(self) -> Any:
        """Each set as a list, in the order of its items' names. It builds nothing."""
        import pyarrow as pa

        content = self._content
        if isinstance(content, tuple):
            sets, places = content
            items = _arrow_items(sets.labels()).take(sets.items())
            return pa.ListArray.from_arrays(pa.array(sets.offsets(), pa.int32()), items).take(places)
        lists = [sorted(value, key=str) if isinstance(value, frozenset) else value for value in content]
        if not all(isinstance(value, frozenset) for value in content):
            return pa.array(lists, from_pandas=True)
        items = _arrow_items([item for each in lists for item in each])
        return pa.ListArray.from_arrays(np.cumsum([0, *map(len, lists)], dtype=np.int32), items)

    def __reduce__(self) -> tuple[type[SetStore], tuple[Objects]]:
        return SetStore, (self.copy().objects(),)

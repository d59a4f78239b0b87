"""The values of a column of sets: places in a flat result at first, and objects once they are needed."""

from __future__ import annotations

import threading
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core

Objects = NDArray[np.object_]
Flat = tuple[_core.Frozensets, NDArray[np.int64]]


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

    def __reduce__(self) -> tuple[type[SetStore], tuple[Objects]]:
        return SetStore, (self.copy().objects(),)

"""A pandas column of frozensets that builds them when they are first needed.

Choosing rows builds nothing. All else is left to a column of objects, so that it behaves as one.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.extensions import ExtensionArray, ExtensionDtype, take
from pandas.api.indexers import check_array_indexer
from pandas.api.types import is_integer, is_list_like

from . import _core
from ._set_store import Objects, SetStore


class SetDtype(ExtensionDtype):
    name = "frozenset"
    # Else `frame.loc[row, name] = a_set` would take the set for a list of values.
    type = np.object_

    @classmethod
    def construct_array_type(cls) -> Any:
        return SetArray

    def __repr__(self) -> str:
        return self.name

    def __str__(self) -> str:
        # Parquet files record this text, and pandas must know it even where freqbound is not imported.
        return "object"


def _objects(values: Any) -> Objects:
    """Unlike np.array, it never looks inside the values."""
    if isinstance(values, np.ndarray):
        return values.astype(object)
    return np.fromiter(values, object, len(values))


def _as_for_objects(function: Callable[[Any, Any], Any], *, reflected: bool = False) -> Any:
    def method(self: SetArray, other: Any) -> Any:
        if isinstance(other, pd.Series | pd.DataFrame | pd.Index):
            return NotImplemented
        ours, theirs = self._series(), other._series() if isinstance(other, SetArray) else other
        return np.array(function(theirs, ours) if reflected else function(ours, theirs))

    return method


class SetArray(ExtensionArray):
    # pandas sets this on the views that it hands out.
    _readonly = False

    def __init__(self, store: SetStore) -> None:
        self._store = store

    @classmethod
    def unbuilt(cls, sets: _core.Frozensets) -> SetArray:
        return cls(SetStore((sets, np.arange(len(sets), dtype=np.int64))))

    @classmethod
    def _from_sequence(cls, scalars: Any, *, dtype: Any = None, copy: bool = False) -> SetArray:
        return scalars.copy() if isinstance(scalars, SetArray) else cls(SetStore(_objects(scalars)))

    @classmethod
    def _from_scalars(cls, scalars: Any, *, dtype: Any) -> SetArray:
        """pandas asks this whether what a function returned can keep the dtype."""
        if not all(isinstance(value, frozenset) for value in scalars):
            raise TypeError("not all values are frozensets")
        return cls._from_sequence(scalars, dtype=dtype)

    @classmethod
    def _from_factorized(cls, values: Any, original: Any) -> SetArray:
        return cls._from_sequence(values)

    @classmethod
    def _concat_same_type(cls, to_concat: Any) -> SetArray:
        return cls(SetStore(np.concatenate([array._store.objects() for array in to_concat])))

    def _series(self) -> pd.Series[Any]:
        return pd.Series(self._store.objects(), dtype=object, copy=False)

    @property
    def dtype(self) -> SetDtype:
        return SetDtype()

    @property
    def nbytes(self) -> int:
        return self._store.bytes()

    def memory_usage(self, deep: bool = False) -> int:
        return self._series().memory_usage(index=False, deep=deep) if self._store.built else self.nbytes

    def __len__(self) -> int:
        return len(self._store)

    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, tuple):
            # pandas indexes a column as one row or column of a matrix.
            (key,) = [part for part in key if part is not Ellipsis] or [slice(None)]
        if is_integer(key):
            return self._store.one(int(key))
        if key is Ellipsis or (isinstance(key, slice) and key.indices(len(self)) == (0, len(self), 1)):
            result = SetArray(self._store)
        else:
            result = SetArray(self._store.select(check_array_indexer(self, key)))
        result._readonly = self._readonly and (key is Ellipsis or isinstance(key, slice))
        return result

    def __setitem__(self, key: Any, value: Any) -> None:
        if self._readonly:
            raise ValueError("Cannot modify read-only array")
        key = check_array_indexer(self, key)
        several = is_list_like(value, allow_sets=False) and not is_integer(key)
        self._store.objects()[key] = _objects(value) if several else value

    def take(self, indexer: Any, *, allow_fill: bool = False, fill_value: Any = None) -> SetArray:
        positions = np.asarray(indexer, np.intp)
        if not (allow_fill and (positions < 0).any()):
            return SetArray(self._store.select(positions))
        result = np.asarray(take(self._store.objects(), positions, allow_fill=True))
        if fill_value is not None:
            result[positions < 0] = _objects([fill_value])
        return SetArray(SetStore(result))

    def copy(self) -> SetArray:
        return SetArray(self._store.copy())

    def isna(self) -> Any:
        return pd.isna(self._store.objects()) if self._store.built else np.zeros(len(self), bool)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        objects = self._store.objects()
        values = objects.astype(dtype or object, copy=bool(copy))
        if self._readonly and values is objects:
            values = values.view()
            values.flags.writeable = False
        return values

    def __arrow_array__(self, type: Any = None) -> Any:
        """Lists of items, for Parquet, Feather and polars."""
        lists = self._store.to_arrow()
        return lists if type is None else lists.cast(type)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._store.objects())

    def tolist(self) -> list[Any]:
        return list(self._store.objects().tolist())

    def __contains__(self, item: object) -> bool:
        return bool(item in self._store.objects())

    def astype(self, dtype: Any, copy: bool = True) -> Any:
        if isinstance(dtype, SetDtype):
            return self.copy() if copy else self
        converted = self._series().astype(dtype)
        return converted.to_numpy(copy=True) if isinstance(converted.dtype, np.dtype) else converted.array

    def _values_for_factorize(self) -> tuple[Objects, float]:
        return self._store.objects(), np.nan

    def _values_for_argsort(self) -> Objects:
        return self._store.objects()

    def value_counts(self, dropna: bool = True) -> pd.Series[int]:
        return self._series().value_counts(sort=False, dropna=dropna)

    def _explode(self) -> tuple[Any, Any]:
        exploded = self._series().explode()
        return exploded.to_numpy(copy=True), np.bincount(exploded.index, minlength=len(self))

    def _reduce(self, name: str, *, skipna: bool = True, keepdims: bool = False, **keywords: Any) -> Any:
        result = getattr(self._series(), name)(skipna=skipna, **keywords)
        return _objects([result]) if keepdims else result

    def _formatter(self, boxed: bool = False) -> Any:
        return None if boxed else repr

    @property
    def categories(self) -> Objects:
        """`Series.str` looks here for the kind of the values, and refuses an array that it does not know."""
        return _objects([frozenset()])

    def __getattr__(self, name: str) -> Any:
        # The methods of `Series.str`, such as len and join.
        if name.startswith("_str_"):
            return getattr(self._series().array, name)
        raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")

    __eq__ = _as_for_objects(operator.eq)
    __ne__ = _as_for_objects(operator.ne)
    __lt__ = _as_for_objects(operator.lt)
    __le__ = _as_for_objects(operator.le)
    __gt__ = _as_for_objects(operator.gt)
    __ge__ = _as_for_objects(operator.ge)
    __sub__ = _as_for_objects(operator.sub)
    __and__ = _as_for_objects(operator.and_)
    __or__ = _as_for_objects(operator.or_)
    __xor__ = _as_for_objects(operator.xor)
    __rsub__ = _as_for_objects(operator.sub, reflected=True)
    __rand__ = _as_for_objects(operator.and_, reflected=True)
    __ror__ = _as_for_objects(operator.or_, reflected=True)
    __rxor__ = _as_for_objects(operator.xor, reflected=True)

"""The column of itemsets against a plain column of frozenset objects."""

import copy
import pickle
import tracemalloc
import warnings

import numpy as np
import pandas as pd
import pytest
from mlxtend.frequent_patterns import association_rules

import freqbound as fb

# Small integers have one order in a set, however it was built.
FRAME = pd.DataFrame(np.random.default_rng(5).random((64, 5)) < 0.6)
PAIR = frozenset({0, 1})


def mined():
    return fb.mine(FRAME, 0.1, quiet=True)


def plain():
    frame = mined()
    frame["itemsets"] = pd.Series(list(frame["itemsets"]), dtype=object)
    return frame


def twice(frame):
    return frame.iloc[[*range(len(frame)), 3, 1, 3]].reset_index(drop=True)


def gaps(frame):
    return frame.reindex([2, 99, 0])


def assigned(frame, indexer, key, value):
    before = frame.copy()
    getattr(frame, indexer)[key] = value
    return before, frame


def unshared(frame):
    column, head = frame["itemsets"].copy(), frame.head(3).copy()
    frame.at[1, "itemsets"] = frozenset({7})
    return frame, column, head


USES = {
    "association_rules": lambda d: association_rules(d, min_threshold=0.6),
    "equal": lambda d: d[d.itemsets == PAIR],
    "equal to a set": lambda d: d[d.itemsets == {1, 0}],
    "equal to text": lambda d: d.itemsets == "a",
    "unequal": lambda d: d[d.itemsets != PAIR],
    "superset": lambda d: (d[d.itemsets >= PAIR], d[d.itemsets > PAIR]),
    "subset": lambda d: (d[d.itemsets <= PAIR], d[d.itemsets < PAIR]),
    "two columns": lambda d: (d.itemsets == plain().itemsets, plain().itemsets == d.itemsets),
    "two frames": lambda d: d == d.copy(),
    "difference": lambda d: (d.itemsets - PAIR, PAIR - d.itemsets, d.itemsets - d.itemsets),
    "intersection": lambda d: d.itemsets & d.itemsets,
    "isin": lambda d: d.itemsets.isin([PAIR, frozenset({2})]),
    "in": lambda d: (PAIR in d.itemsets.values, frozenset({9}) in d.itemsets.values),
    "query": lambda d: d.query("itemsets == @pair", local_dict={"pair": PAIR}),
    "apply": lambda d: (d.itemsets.apply(len), d.itemsets.apply(list), d.itemsets.apply(lambda s: 1 in s)),
    "apply to rows": lambda d: d.apply(lambda row: len(row.itemsets) * row.support, axis=1),
    "map": lambda d: (
        d.itemsets.map(sorted),
        d.itemsets.map({PAIR: 1}),
        d.itemsets.map(PAIR.union),
        d.map(str),
    ),
    "str": lambda d: (d.itemsets.str.len(), d.itemsets.str.join(","), gaps(d).itemsets.str.len()),
    "iteration": lambda d: (list(d.itemsets), list(d.itertuples()), [row for _, row in d.iterrows()]),
    "to_numpy": lambda d: (d.itemsets.to_numpy(), d.to_numpy(), np.array(d.itemsets), d.values),
    "tolist": lambda d: (d.itemsets.tolist(), d.itemsets.values.tolist(), d.to_dict("records")),
    "one": lambda d: (d.itemsets[3], d.itemsets.iloc[-1], d.at[2, "itemsets"], d.iloc[4], d.loc[4]),
    "slices": lambda d: (d.head(), d.tail(), d[::-2], d[:0], d.sample(5, random_state=1), d.iloc[[-1, 0]]),
    "filter": lambda d: (d[d.support > 0.3], d.nlargest(4, "count"), d.dropna(), d.drop(index=2)),
    "sort": lambda d: (d.sort_values("support"), d.sort_values("itemsets")),
    "sort by key": lambda d: d.sort_values("itemsets", key=lambda column: column.map(len)),
    "sort by two": lambda d: d.sort_values(["count", "itemsets"]),
    "concat": lambda d: (pd.concat([d, d]), pd.concat([d, plain()]), pd.concat([d, d[["count"]]])),
    "concat sideways": lambda d: pd.concat([d.head(3), d.tail(2)], axis=1),
    "merge": lambda d: (d.merge(twice(d), on="itemsets"), d.head(4).merge(d[2:], on="itemsets", how="left")),
    "merge with objects": lambda d: (d.merge(plain(), on="itemsets"), plain().merge(d, on="itemsets")),
    "outer merge": lambda d: d.head(4).merge(d[2:6], on="itemsets", how="outer"),
    "groupby": lambda d: twice(d).groupby("itemsets")["count"].sum(),
    "groupby unsorted": lambda d: twice(d).groupby("itemsets", sort=False).size(),
    "get_group": lambda d: twice(d).groupby("itemsets").get_group(PAIR),
    "aggregate": lambda d: d.groupby("count").itemsets.agg(["first", "last", "nunique", "count", len, list]),
    "aggregate to sets": lambda d: d.groupby("count").itemsets.agg(lambda sets: frozenset().union(*sets)),
    "set_index": lambda d: (d.set_index("itemsets").reset_index(), d.set_index("itemsets").support[PAIR]),
    "look up": lambda d: (
        d.set_index("itemsets").loc[[PAIR]],
        plain().itemsets.map(d.set_index("itemsets").support),
        d.set_index("itemsets").support.to_dict(),
    ),
    "two levels": lambda d: d.set_index(["count", "itemsets"]).reset_index(),
    "drop_duplicates": lambda d: (
        twice(d).drop_duplicates(),
        twice(d).drop_duplicates("itemsets", keep="last"),
    ),
    "unique": lambda d: (list(twice(d).itemsets.unique()), twice(d).itemsets.value_counts()),
    "explode": lambda d: (d.explode("itemsets"), gaps(d).itemsets.explode()),
    "gaps": lambda d: (
        gaps(d),
        gaps(d).isna(),
        gaps(d).ffill(),
        gaps(d).fillna(0),
        d.itemsets.shift().dropna(),
    ),
    "where": lambda d: (d.where(d.support > 0.3), d.itemsets.mask(d.support > 0.3, "rare")),
    "replace": lambda d: (d.replace(np.inf, 0), d.round(2)),
    "astype": lambda d: (d.itemsets.astype(str), d.itemsets.astype("string"), d.itemsets.astype("category")),
    "reshape": lambda d: (d.T, d.melt("count"), d.stack()),
    "describe": lambda d: (d.describe(include="all"), d.itemsets.max(), d.count()),
    "copy": lambda d: (d.copy(), copy.deepcopy(d), copy.copy(d), unshared(d)),
    "assign a set": lambda d: assigned(d, "at", (2, "itemsets"), PAIR),
    "assign by label": lambda d: assigned(d, "loc", (2, "itemsets"), frozenset({7})),
    "assign by position": lambda d: assigned(d, "iloc", (2, 1), PAIR),
    "assign numbers": lambda d: assigned(d, "loc", (d.support > 0.3, "itemsets"), d.itemsets.map(len)),
    "select_dtypes": lambda d: (d.select_dtypes(object), d.select_dtypes("number")),
    "assign text": lambda d: assigned(d, "loc", (d.support > 0.3, "itemsets"), "common"),
    "assign several": lambda d: assigned(d, "loc", ([1, 2], "itemsets"), [PAIR, frozenset({8, 9})]),
    "assign a row": lambda d: assigned(d, "loc", len(d), [0.5, PAIR, 3]),
    "assign a column": lambda d: assigned(d, "loc", (slice(None), "itemsets"), d.itemsets.map(sorted)),
    "text": lambda d: (d.to_csv(), d.to_json(), d.to_html(), repr(d), repr(gaps(d))),
    "pickle": lambda d: pickle.loads(pickle.dumps(d[d.support > 0.2])),
    "hash": lambda d: pd.util.hash_pandas_object(d, categorize=False),
    "as baskets": lambda d: fb.mine(d.itemsets, min_count=2, quiet=True),
}


def shown(value):
    """Everything about a result but the dtype of its sets."""
    if isinstance(value, pd.DataFrame):
        return shown(value.columns), [shown(column) for _, column in value.items()]
    if isinstance(value, pd.Series):
        return (
            value.name,
            shown(value.index),
            str(value.dtype).replace("frozenset", "object"),
            shown(list(value)),
        )
    if isinstance(value, tuple | list | np.ndarray | pd.Index):
        return [shown(each) for each in value]
    return type(value), None if value != value else value


def outcome(use, frame):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        return shown(USES[use](frame)), {each.category for each in caught}


@pytest.mark.parametrize("built", [False, True])
@pytest.mark.parametrize("use", USES)
def test_it_behaves_as_a_column_of_objects(use, built):
    ours = mined()
    if built:
        assert len(ours["itemsets"].tolist()) > 20
    (result, warned), (expected, usual) = outcome(use, ours), outcome(use, plain())
    assert result == expected
    assert warned <= usual


def test_choosing_rows_builds_no_other_sets():
    repr(mined())
    tracemalloc.start()
    try:
        frame = fb.mine([range(15)], min_count=1, quiet=True)
        chosen = frame[frame["count"] > 0].sort_values("support").copy()
        assert len(chosen.head(9)["itemsets"].tolist()) == 9
        assert "0, 1, 2" in repr(frame)
        assert type(frame.at[7, "itemsets"]) is frozenset
        unbuilt = tracemalloc.get_traced_memory()[0]
        assert len(frame["itemsets"].tolist()) == 2**15 - 1
        assert tracemalloc.get_traced_memory()[0] > 4 * unbuilt
    finally:
        tracemalloc.stop()


def test_the_sets_are_built_once():
    frame = mined()
    assert frame["itemsets"].tolist()[3] is frame["itemsets"].to_numpy()[3] is frame.at[3, "itemsets"]


def test_a_position_out_of_range_is_an_index_error():
    sets = mined()["itemsets"].array
    for key in (len(sets), -len(sets) - 1, [len(sets)]):
        with pytest.raises(IndexError):
            sets[key]

import itertools
import pickle
import random
import subprocess
import sys
from collections import Counter
from fractions import Fraction

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from pyarrow import parquet
from scipy import sparse

import freqbound as fb

NAMES = ["0071", "71", "NA", "salt & pepper", "crème", 'a "b"', "nan", "total"]
_random = random.Random(1)
# More rows than a block of the matrix reader, and some of them empty.
BASKETS = [[name for name in NAMES if _random.random() < 0.3] for _ in range(4300)]
MATRIX = np.array([[name in basket for name in NAMES] for basket in BASKETS])
FRAME = pd.DataFrame(MATRIX, columns=NAMES)
LINES = pd.DataFrame([(i, name) for i, basket in enumerate(BASKETS) for name in basket], columns=["b", "i"])
LONG = {"basket": "b", "item": "i"}
PADDED = pd.DataFrame([basket + [None] * (len(NAMES) - len(basket)) for basket in BASKETS])


def found(data, min_count=1, **options):
    frame = fb.mine(data, min_count=min_count, **options)
    assert frame["itemsets"].is_unique
    return dict(zip(frame["itemsets"], frame["count"], strict=True))


def by_counting(baskets, most=8):
    sizes = range(1, most + 1)
    return Counter(frozenset(s) for b in baskets for size in sizes for s in itertools.combinations(b, size))


INPUTS = {
    "lists": (lambda: BASKETS, {}),
    "generator of sets": (lambda: map(frozenset, BASKETS), {}),
    "repeats and blanks": (lambda: [(*b, *b, None, np.nan, pd.NA, "") for b in BASKETS], {}),
    "pandas bool": (lambda: FRAME, {}),
    "pandas int": (lambda: FRAME.astype(int), {}),
    "pandas mixed": (lambda: FRAME.astype({"71": float, "NA": "uint8"}), {}),
    "pandas nullable": (lambda: FRAME.astype("boolean"), {}),
    "pandas NaN for no": (lambda: FRAME.astype(float).where(FRAME), {}),
    "pandas sparse": (lambda: FRAME.astype(pd.SparseDtype(bool, False)), {}),
    "pandas sparse, filled with yes": (lambda: FRAME.astype(pd.SparseDtype(bool, True)), {}),
    "pandas from scipy": (
        lambda: pd.DataFrame.sparse.from_spmatrix(sparse.csr_array(MATRIX * 1.0), columns=NAMES),
        {},
    ),
    "pandas lists": (lambda: pd.Series(BASKETS), {}),
    "pandas sets": (lambda: pd.DataFrame({"id": range(len(BASKETS)), "x": map(frozenset, BASKETS)}), {}),
    "polars": (lambda: pl.from_pandas(FRAME), {}),
    "polars lists": (lambda: pl.Series(BASKETS), {}),
    "arrow": (lambda: pa.table(FRAME), {}),
    "arrow lists": (lambda: pa.array(BASKETS), {}),
    "numpy": (lambda: MATRIX, {"names": NAMES}),
    "numpy by columns": (lambda: np.asfortranarray(MATRIX), {"names": np.array(NAMES)}),
    "numpy reversed": (lambda: MATRIX[::-1, ::-1], {"names": NAMES[::-1]}),
    "scipy": (lambda: sparse.csc_matrix(MATRIX), {"names": NAMES}),
    "long": (lambda: LINES.sample(frac=1, random_state=1), LONG),
    "long categorical": (lambda: LINES.astype("category"), LONG),
    "long object": (lambda: LINES.astype(object), LONG),
    "long by two columns": (
        lambda: LINES.assign(b=LINES["b"] // 7, day=LINES["b"] % 7),
        {"basket": ["b", "day"], "item": "i"},
    ),
    "long with a filter": (
        lambda: LINES.assign(**{"Unit Price": 1.5, "other": [object()] * len(LINES)}),
        {**LONG, "where": "unit price>1"},
    ),
    "padded": (lambda: PADDED, {"keep_empty": True}),
    "padded, named by place": (
        lambda: pl.from_pandas(PADDED.add_prefix("Item ")),
        {"keep_empty": True},
    ),
    "long by index": (lambda: LINES.set_index("b"), LONG),
    "long polars lazy": (lambda: pl.from_pandas(LINES).lazy(), LONG),
}


@pytest.mark.parametrize("kind", INPUTS)
def test_every_input_gives_the_counted_itemsets(kind):
    make, options = INPUTS[kind]
    assert found(make(), **options) == by_counting(BASKETS)
    assert fb.read(make(), **options).rows == (LINES["b"].nunique() if "item" in options else len(BASKETS))


@pytest.mark.parametrize("order", "CF")
def test_a_wide_matrix_is_read_cell_for_cell(order):
    matrix = np.asarray(np.random.default_rng(1).random((333, 201)) < 0.02, order=order)
    assert found(matrix, max_size=2) == by_counting([np.flatnonzero(row).tolist() for row in matrix], 2)


def test_stored_zeros_are_no_items_and_the_matrix_is_left_alone():
    matrix = sparse.csr_array(([1, 0, 1], [0, 1, 1], [0, 2, 3]))
    assert found(matrix) == {frozenset([0]): 1, frozenset([1]): 1}
    assert matrix.nnz == 3


@pytest.mark.parametrize(
    ("data", "options"),
    [
        ([[7, 8], [7]], {}),
        (pd.Series([[7, 8], [7]]), {}),
        (pd.DataFrame({7: [True, True], 8: [True, False]}), {}),
        (pd.DataFrame({"b": [1, 1, 2], "i": [7, 8, 7]}), LONG),
    ],
)
def test_integer_items_come_back_as_integers(data, options):
    assert found(data, min_count=2, **options) == {frozenset([7]): 2}


def test_a_table_keeps_intervals_periods_and_mixed_values_readable():
    frame = pd.DataFrame(
        {
            "age": pd.cut([5, 30, 31], [0, 18, 65]),
            "month": pd.PeriodIndex(["2020-01"] * 3, freq="M"),
            "code": [1, "x", None],
        }
    )
    singles = {name: count for (name,), count in found(frame, max_size=1).items()}
    assert singles == {"age=(0, 18]": 1, "age=(18, 65]": 2, "month=2020-01": 3, "code=1": 1, "code=x": 1}


def test_bins_and_drop():
    frame = pd.DataFrame({"age": [5, 30, 70, 71], "x": list("abcd")})
    assert sorted(found(frame, bins={"age": [18, 65.5]}, drop="x").values()) == [1, 1, 2]
    assert sorted(found(frame, bins={"age": 2}, columns=["age"]).values()) == [2, 2]


@pytest.mark.parametrize(
    ("data", "options", "message"),
    [
        (np.array([[2, 0], [1, 1]]), {}, "quantities"),
        (sparse.coo_array(([1, 1], ([0, 0], [0, 0]))), {}, "quantities"),
        (["bread milk", "eggs"], {}, "basket 1 is of type str"),
        ([{"bread": 0}], {}, "DataFrame"),
        ([[1, "1"]], {}, "same name"),
        (MATRIX, {"names": ["a"]}, "8 columns"),
        (BASKETS, {"where": "a>1"}, "`where` does not apply"),
        (PADDED.rename(columns=dict(enumerate(NAMES))), {}, "its first basket"),
        (pd.DataFrame([["a", "b"], ["b", "c"], ["c", "a"]]), {}, 'layout="baskets"'),
        (LINES, {"basket": ["b", "x"], "item": "i"}, "'x', which is no column"),
        (pd.DataFrame({"support": [0.5], "itemsets": [frozenset("a")]}), {}, "lists itemsets"),
        (pd.DataFrame(), {}, "empty"),
        ([], {}, "no rows"),
        (LINES, {"basket": "b", "item": "x"}, "`item`"),
    ],
)
def test_doubtful_input_is_refused(data, options, message):
    with pytest.raises(fb.InputError, match=message):
        fb.read(data, **options)


@pytest.mark.parametrize("form", ["path", "pandas", "polars", "parquet"])
def test_invoice_lines(form, cases, tmp_path, capsys):
    data = path = cases / "users/invoice-lines/sales.csv"
    if form == "polars":
        data = pl.read_csv(path, infer_schema=False)
    elif form != "path":
        data = pd.read_csv(
            path, dtype={"InvoiceNo": str, "StockCode": str}, keep_default_na=False, na_values=""
        )
    if form == "parquet":
        parquet.write_table(pa.table(data), data := tmp_path / "sales.parquet")
    options = {"basket": "InvoiceNo", "where": "Quantity>0"}
    expected = {"0071": 4, "71": 2, "A20": 3, "B9": 3, "NA": 2, "POST": 3, "0071 A20": 3, "0071 POST": 2}
    expected |= {"71 NA": 2, "A20 POST": 2, "0071 A20 POST": 2}
    assert found(data, 2, item="StockCode", **options) == {
        frozenset(k.split()): v for k, v in expected.items()
    }
    assert "7 baskets" in capsys.readouterr().err
    info = fb.info(data, item="StockCode", **options)
    assert (info["rows_read"], [reason.split()[0] for reason in info["dropped"]]) == (22, ["3", "1"])

    named = fb.read(data, item="Description", **options)
    assert fb.count(named, '("SALT & PEPPER (SET)" or "NOT FOR RESALE") and not POSTAGE') == 3
    fb.summarize(named, min_count=2).save(tmp_path / "s.fqb")
    itemsets = fb.mine(named, min_count=2, quoted=True)
    answers = fb.load(tmp_path / "s.fqb").bound(itemsets["itemsets"].map(" & ".join))
    assert answers["lower"].tolist() == answers["upper"].tolist() == itemsets["count"].tolist()


@pytest.mark.parametrize("form", ["path", "pandas", "polars"])
def test_survey_with_blanks(form, cases, capsys):
    data = cases / "users/survey-with-blanks/survey.csv"
    if form == "pandas":
        data = pd.read_csv(data, keep_default_na=False, na_values=["", "NA"])
    elif form == "polars":
        data = pl.read_csv(data)
    expected = {
        "smoker=yes": [5, 5, 8],
        "smoker=yes and asthma=yes": [3, 3, 6],
        "smoker=yes or asthma=yes": [7, 7, 10],
        "not smoker=yes": [7, 4, 7],
        "asthma=yes or asthma=no": [9, 12, 12],
        "cover=None": [4, 4, 4],
    }
    counts = fb.count(data, list(expected), blanks="unknown")
    assert counts[["count", "lower", "upper"]].to_numpy().tolist() == list(expected.values())
    assert "missing answers" in capsys.readouterr().err
    rate = fb.count(data, "asthma=yes given smoker=yes", blanks="unknown", exact=True)
    assert rate == (Fraction(3, 7), Fraction(6, 7))
    assert not [item for item in fb.read(data).items if "nan" in item.lower() or item.startswith("id")]


def test_a_damaged_parquet_file_is_an_input_error(tmp_path):
    (tmp_path / "bad.parquet").write_bytes(b"PAR1" + bytes(40) + b"PAR1")
    with pytest.raises(fb.InputError, match=r"bad\.parquet"):
        fb.read(tmp_path / "bad.parquet")


def test_the_note_on_a_parquet_file_names_it(tmp_path):
    path = tmp_path / "shop.parquet"
    pd.DataFrame({"size": ["S", "S", "L"], "colour": ["red", "red", "blue"]}).to_parquet(path)
    assert fb.mine(path, min_count=2).attrs["notes"][0].startswith(f"{path}: table layout")
    command = [sys.executable, "-m", "freqbound", "mine", path, "--min-count", "2"]
    assert (
        f"{path}: table layout" in subprocess.run(command, capture_output=True, text=True, check=True).stderr
    )


def test_data_refuses_to_be_pickled_and_says_what_to_do():
    with pytest.raises(TypeError, match="pickle what it was read from, or its summary"):
        pickle.dumps(fb.read([["a"]]))


@pytest.mark.parametrize(
    ("data", "advice"),
    [({1: ["a"]}, "values"), (LINES.groupby("b")["i"], "`basket` and `item`"), (fb.Facts({"a": 1}), "bound")],
)
def test_what_is_taken_for_data_gets_advice(data, advice):
    with pytest.raises(TypeError, match=advice):
        fb.read(data)


def test_a_table_with_numbered_columns_stays_a_table():
    answers = np.random.default_rng(1).choice(["low", "high", "mid", None], (50, 6))
    assert fb.read(pd.DataFrame(answers)).layout == "table"
    assert fb.read(pd.DataFrame([["red", "S"], ["blue", "L"], ["red", None]])).layout == "table"


def test_named_columns_that_look_like_baskets_are_asked_about():
    with pytest.raises(fb.InputError, match="look like baskets"):
        fb.read(PADDED.add_prefix("choice"))
    assert fb.read(PADDED.add_prefix("choice"), layout="table").layout == "table"


def test_info_refuses_to_filter_what_has_no_rows():
    with pytest.raises(fb.InputError, match="`where` needs the data"):
        fb.info(fb.summarize(BASKETS, 0.2), where="a>1")


def test_a_basket_of_several_columns_is_blank_where_one_is():
    lines = pd.DataFrame({"who": ["x", "x ", "", None, "y"], "day": [1, 1, 1, 1, 1], "i": list("abcde")})
    lines = lines.set_index(["day"])
    assert found(lines, basket=["who", "day"], item="i") == by_counting(["ab", "e"])


def test_a_pivot_of_quantities_is_asked_about():
    with pytest.raises(fb.InputError, match="`quantities`"):
        fb.read(FRAME * 2)
    assert found(FRAME * 2, quantities=True) == by_counting(BASKETS)
    assert fb.read(FRAME * 2, layout="table").layout == "table"


def test_a_mask_is_no_condition():
    with pytest.raises(TypeError, match="filter the frame first"):
        fb.read(LINES, where=LINES["b"] > 3, **LONG)

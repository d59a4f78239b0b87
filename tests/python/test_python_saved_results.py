"""Frames of itemsets and rules, saved and read back."""

import gzip
import itertools
import random
import subprocess
import sys

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from mlxtend.frequent_patterns import association_rules, fpgrowth

import freqbound as fb

SHOP = [["rye bread", "butter"]] * 30 + [["rye bread"]] * 20 + [["butter"]] * 10 + [["tea"]] * 40
BREAKFAST = [["ham", "egg", "jam"]] * 4 + [["ham", "egg"], ["ham", "jam"], ["egg", "jam"]]
BREAKFAST += [["ham"], ["egg"], ["jam"]] * 6 + [[]] * 6


def saved(write, name, read=None):
    def trip(frame, folder):
        write(frame, folder / name)
        return read(folder / name) if read else folder / name

    return trip


def to_parquet(frame, path):
    frame.to_parquet(path)


RECORDED = {
    "frame": lambda frame, _: frame,
    "built": lambda frame, _: frame.assign(itemsets=frame["itemsets"].tolist()),
    "lists": lambda frame, _: frame.assign(itemsets=frame["itemsets"].map(sorted)),
    "no counts": lambda frame, _: frame[["itemsets", "support"]],
    "no supports": lambda frame, _: frame[["itemsets", "count"]],
    "rounded": lambda frame, _: frame.round(1),
    "parquet": saved(to_parquet, "f.parquet"),
    "parquet and pandas": saved(to_parquet, "f.parquet", pd.read_parquet),
}
BARE = {
    "polars": lambda frame, _: pl.from_pandas(frame),
    "polars lazy": saved(to_parquet, "f.parquet", pl.scan_parquet),
    "polars and parquet": saved(lambda frame, path: pl.from_pandas(frame).write_parquet(path), "f.parquet"),
    "polars and json": saved(lambda frame, path: pl.from_pandas(frame).write_ndjson(path), "f.ndjson"),
    "arrow": lambda frame, _: pa.table(frame).replace_schema_metadata(),
    "feather": saved(lambda frame, path: frame.to_feather(path), "f.arrow", pd.read_feather),
    "csv": saved(lambda frame, path: frame.to_csv(path), "f.csv"),
    "csv and pandas": saved(lambda frame, path: frame.to_csv(path), "f.csv", pd.read_csv),
    "csv of arrays": saved(lambda frame, path: pa.table(frame).to_pandas().to_csv(path), "f.csv"),
    "json": saved(lambda frame, path: frame.to_json(path, orient="records", lines=True), "f.jsonl"),
}
TRIPS = RECORDED | BARE


@pytest.mark.parametrize("trip", TRIPS)
def test_itemsets_come_back_and_give_the_rules_of_their_baskets(trip, tmp_path):
    again = TRIPS[trip](fb.mine(SHOP, 0.1), tmp_path)
    rules = fb.rules(again, min_confidence=0.5)
    assert {
        (*rule.antecedents, *rule.consequents): (rule.count, rule.lift) for rule in rules.itertuples()
    } == {
        ("rye bread", "butter"): (30, 1.5),
        ("butter", "rye bread"): (30, 1.5),
    }
    # Only the record says that what is missing is below the threshold.
    upper = fb.bound(again, "tea & butter").upper
    assert upper == 9 or (trip in BARE and upper == 40)
    with pytest.raises(fb.InputError, match="lists itemsets"):
        fb.summarize(again, 0.1)


CUTS = {
    "size": lambda rows: fb.mine(rows, min_count=3, max_size=2),
    "single items": lambda rows: fb.mine(rows, min_count=3, max_size=1),
    "exclude": lambda rows: fb.mine(rows, min_count=3, exclude="a"),
    "require": lambda rows: fb.mine(rows, min_count=3, require="a"),
    "top": lambda rows: fb.mine(rows, top=7),
    "closed": lambda rows: fb.mine(rows, min_count=3, target="closed"),
    "closed to a size": lambda rows: fb.mine(rows, min_count=3, target="closed", max_size=2),
    "maximal": lambda rows: fb.mine(rows, min_count=3, target="maximal"),
    "free": lambda rows: fb.mine(rows, min_count=3, target="free"),
    "ndi": lambda rows: fb.mine(rows, min_count=3, target="ndi"),
    "disjunction-free": lambda rows: fb.mine(rows, min_count=3, target="disjunction-free"),
    "by support": lambda rows: fb.mine(rows, min_count=3).query("count > 9"),
    "by size": lambda rows: (found := fb.mine(rows, min_count=3))[found["itemsets"].map(len) < 3],
    "pairs only": lambda rows: (found := fb.mine(rows, min_count=3))[found["itemsets"].map(len) == 2],
    "head": lambda rows: fb.mine(rows, min_count=3).nlargest(8, "count"),
    "resampled": lambda rows: fb.mine(rows, min_count=3).sample(frac=1, replace=True, random_state=1),
    "mined again": lambda rows: fb.mine(fb.mine(rows, min_count=3, max_size=2, exclude="b")),
}


@pytest.mark.parametrize("trip", ["frame", "parquet", "polars", "csv"])
@pytest.mark.parametrize("cut", CUTS)
def test_a_part_of_the_itemsets_is_not_taken_for_all(cut, trip, tmp_path):
    rng = random.Random(4)
    rows = [[item for item in "abcd" if rng.random() < 0.55] for _ in range(30)]
    rows = [[*row, "e"] if {"a", "b"} <= set(row) else row for row in rows]
    queries = [" & ".join(items) for size in range(1, 6) for items in itertools.combinations("abcde", size)]
    truth = fb.count(rows, queries)["count"]
    source = fb.load(TRIPS[trip](CUTS[cut](rows), tmp_path))
    source = fb.Summary.from_bytes(source.to_bytes())
    for method in ("rules", "lp"):
        answers = source.bound(queries, method=method, proof=method == "lp")
        assert (answers["lower"] <= truth).all()
        assert (truth <= answers["upper"]).all()
    assert source.verify(answers.attrs["proof"]).accepted
    assert (answers["lower"] == answers["upper"]).any()


def test_a_frame_that_was_cut_at_a_size_knows_it_whatever_it_is_told():
    pairs = fb.mine(BREAKFAST, min_count=3, max_size=2)
    told = {"rows": 31, "source_min_count": 3, "source_kind": "frequent", "source_max_size": 0}
    answer = fb.bound(pairs, "ham & egg & jam", **told)
    assert (answer.lower, answer.upper) == (0, 5)
    with pytest.warns(fb.FreqboundWarning, match="cider"):
        assert fb.bound(pairs, "cider").upper == 2
    expected = fb.rules(BREAKFAST, min_count=3, max_size=2, min_confidence=0.4)
    assert len(expected) == 6
    assert fb.rules(pairs, min_confidence=0.4).equals(expected)
    for more in ({"max_size": 3}, {"target": "closed"}, {"target": "maximal"}):
        with pytest.raises(fb.InputError, match="cut at size 2"):
            fb.mine(pairs, **more)


def test_a_proof_that_rests_on_absence_is_rejected_where_that_is_unknown():
    rows = BREAKFAST[3:] + [["ham", "egg"], ["ham", "jam"], ["egg", "jam"]] * 3
    answer = fb.bound(fb.mine(rows, min_count=3), "ham & egg & jam", proof=True)
    assert answer.upper == 2
    assert not fb.verify(answer.proof, fb.mine(rows, min_count=3, max_size=2))


def test_mlxtend_may_have_had_a_limit_on_size():
    frame = pd.DataFrame([{item: item in row for item in ("ham", "egg", "jam")} for row in BREAKFAST])
    pairs = fpgrowth(frame, 0.09, use_colnames=True, max_len=2)
    told = {"rows": 31, "source_min_count": 3, "source_kind": "frequent"}
    assert fb.bound(pairs, "ham & egg & jam", **told).upper == 5
    assert fb.bound(pairs, "ham & egg & jam", **told, source_max_size=0).upper == 2
    common = pairs[pairs["itemsets"] != frozenset({"ham", "egg"})]
    common.index = [0, 1, 2, 4, 5]
    assert fb.bound(common, "ham & egg", rows=31, source_min_count=3).upper >= 5
    # Such a column is often worked out from the support, and cut off.
    assert fb.bound(pairs.assign(count=4), "ham & egg", **told).lower == 5


def test_a_filtered_frame_gives_the_rules_of_what_is_left():
    found = fb.mine(BREAKFAST, min_count=3)
    expected = fb.rules(BREAKFAST, min_count=5, min_confidence=0.4)
    assert fb.rules(found[found["count"] >= 5], min_confidence=0.4).equals(expected)
    told = {"source_min_count": 5, "source_kind": "frequent", "source_max_size": 0}
    assert fb.bound(found[found["count"] >= 5], "ham & egg & jam", **told).upper == 4
    with pytest.raises(fb.InputError, match="only some of the frequent itemsets"):
        fb.rules(fb.mine(BREAKFAST, min_count=3, target="free"), min_confidence=0.4)


def test_a_column_that_was_left_out_is_not_rare():
    people = pd.DataFrame({"smoker": [True] * 9 + [False], "town": ["Ely"] * 10})
    assert fb.bound(fb.mine(people, min_count=2, drop="smoker"), "smoker").upper == 10


def test_quoted_and_empty_frames_are_sources():
    assert fb.bound(fb.mine(SHOP, 0.1, quoted=True), '"rye bread" & butter').lower == 30
    with pytest.warns(fb.FreqboundWarning):
        assert fb.bound(fb.mine(SHOP, 0.9), "tea").upper == 89


@pytest.mark.parametrize("joiner", [",", ", ", "|", " + "])
def test_items_that_were_joined_are_not_taken_for_one(joiner):
    found = fb.mine(BREAKFAST, min_count=3)
    with pytest.raises(fb.InputError, match="expected a list of items"):
        fb.load(found.assign(itemsets=found["itemsets"].map(joiner.join)))


@pytest.mark.parametrize("trip", ["frame", "parquet", "polars", "csv", "csv and pandas"])
@pytest.mark.parametrize("maker", ["ours", "mlxtend"])
def test_rules_are_never_mined(maker, trip, tmp_path):
    rules = fb.rules(SHOP, 0.1, min_confidence=0.5)
    if maker == "mlxtend":
        rules = association_rules(fb.mine(SHOP, 0.1), min_threshold=0.5)
        rules = rules.assign(**{side: rules[side].map(sorted) for side in ("antecedents", "consequents")})
    with pytest.raises(fb.InputError, match="lists association rules"):
        fb.mine(TRIPS[trip](rules, tmp_path), 0.1)


def test_itemsets_under_other_names_are_refused_but_baskets_with_a_count_are_not():
    baskets = [["a", "b"], ["a"]]
    with pytest.raises(fb.InputError, match="lists itemsets"):
        fb.mine(pd.DataFrame({"items": baskets, "freq": [3, 5]}), 0.1)
    assert fb.read(pd.DataFrame({"items": baskets, "freq": [3, 5]}), layout="baskets").rows == 2
    assert fb.read(pd.DataFrame({"items": baskets, "count": [2, 1]})).rows == 2


def test_itemsets_are_not_rows_in_any_other_shape(tmp_path):
    found = fb.mine(SHOP, 0.1)
    found.to_pickle(tmp_path / "f.pkl")
    found.to_json(tmp_path / "f.json", orient="records", indent=2)
    found.to_html(tmp_path / "f.html")
    for shape in (found.set_index("itemsets"), found.to_numpy().tolist(), *tmp_path.iterdir()):
        with pytest.raises(fb.InputError, match=r"itemsets|pickle|JSON|HTML"):
            fb.mine(shape, 0.1)


def test_a_list_that_may_be_incomplete_is_never_called_safe():
    rows = [["a", "b"], ["a", "c"], ["b", "c"], ["a"], ["b"], ["c"], []] * 40
    found = fb.mine(rows, min_count=30)
    assert fb.audit(found).attrs["verdict"] == "safe"
    assert fb.audit(pl.from_pandas(found)).attrs["verdict"] == "undecided"


def test_parquet_opens_without_freqbound_and_keeps_whole_numbers(tmp_path):
    rules = fb.rules([[7, 8], [7, 8], [9]], min_count=2, min_confidence=1)
    rules[rules["antecedents"] == frozenset({8})].to_parquet(tmp_path / "rules.parquet")
    program = "import pandas as pd; print(pd.read_parquet('rules.parquet')['consequents'].map(sum).tolist())"
    assert subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path) == b"[7]\n"
    assert pa.array(fb.mine([[1, "x"]], min_count=1, target="maximal")["itemsets"]).to_pylist() == [
        ["1", "x"]
    ]


@pytest.mark.parametrize(
    "save",
    [
        lambda path: fb.write_itemsets("no such data", path, 0.1),
        lambda path: fb.write_rules("no such data", path, 0.1, min_confidence=0.5),
        lambda path: fb.summarize(SHOP, 0.1).save(path),
        lambda path: fb.bound({"a": 0.5}, "unknown", proof=path),
        lambda path: fb.audit({"total": 9, "a": 2}, report=path),
    ],
)
@pytest.mark.parametrize("name", ["out.parquet", "out.XLSX"])
def test_a_name_that_promises_another_format_is_refused(save, name, tmp_path):
    with pytest.raises(fb.InputError, match="does not write the format"):
        save(tmp_path / name)
    assert not list(tmp_path.iterdir())


def test_a_summary_is_compressed_if_its_name_says_so(tmp_path):
    summary = fb.summarize(SHOP, 0.1)
    summary.save(tmp_path / "shop.fqb.gz")
    assert gzip.decompress((tmp_path / "shop.fqb.gz").read_bytes()) == summary.to_bytes()
    assert fb.load(tmp_path / "shop.fqb.gz").rows == 100

import os
import random
import signal
import sys
import threading
import time
from pathlib import Path

import pandas as pd
import pytest
from pyspark import cloudpickle
from pyspark.sql import functions

import freqbound as fb
from freqbound import _spark_jobs, _spark_tasks

sys.path.append(str(Path(__file__).parents[2] / "tools"))
from local_spark import local_spark

cloudpickle.register_pickle_by_value(sys.modules[__name__])
pytestmark = pytest.mark.filterwarnings("ignore:PySpark does not yet fully support")


@pytest.fixture(scope="module")
def spark(build):
    with local_spark(build) as session:
        yield session


def draw(rows, items, seed=1):
    rng = random.Random(seed)
    return [None if rng.random() < 0.02 else rng.choices(items, k=rng.randrange(12)) for _ in range(rows)]


WORDS = draw(3000, [*"aabbbcdefgh", " a", "caf\u00e9", "cafe\u0301", "", None, "salt & pepper"])


def in_partitions(spark, baskets, kind, partitions, place):
    """Basket i is in the partition place(i)."""
    groups = [[(basket,) for i, basket in enumerate(baskets) if place(i) == p] for p in range(partitions)]
    rows = spark.sparkContext.parallelize(groups, partitions).flatMap(lambda group: group)
    return spark.createDataFrame(rows, f"items array<{kind}>")


def frame_of(spark, baskets, kind="string"):
    import pyarrow as pa

    table = pa.table({"items": pa.array(baskets, pa.list_(pa.type_for_alias(kind)))})
    return spark.createDataFrame(table).coalesce(2)


def same_file(tmp_path, ours, theirs):
    ours.save(tmp_path / "spark.fqb")
    theirs.save(tmp_path / "local.fqb")
    return (
        ours.itemsets > 20 and (tmp_path / "spark.fqb").read_bytes() == (tmp_path / "local.fqb").read_bytes()
    )


@pytest.mark.parametrize(
    ("partitions", "place"),
    [(1, lambda _: 0), (3, lambda i: 2 * (len(WORDS[i] or ()) > 4)), (18, lambda i: (i == 5) + 16 * (i % 2))],
    ids=["one", "skewed and empty", "many"],
)
def test_the_summary_is_that_of_one_machine(spark, tmp_path, partitions, place):
    summary = fb.spark.summarize(in_partitions(spark, WORDS, "string", partitions, place), min_support=0.01)
    assert same_file(tmp_path, summary, fb.summarize(pd.DataFrame({"items": WORDS}), min_support=0.01))
    assert not spark.sparkContext._jsc.getPersistentRDDs()


def test_the_long_layout(spark, tmp_path):
    lines = [
        (None if i % 50 == 0 else f"{' ' * (j % 2)}{i}", item)
        for i, basket in enumerate(WORDS)
        for j, item in enumerate(basket or ())
    ]
    random.Random(2).shuffle(lines)
    local = pd.DataFrame(lines, columns=["Order.No", "what `is` it"])
    keywords = {"min_count": 9, "basket": "order.no", "item": "what `is` it"}
    summary = fb.spark.summarize(spark.createDataFrame(local), **keywords)
    assert same_file(tmp_path, summary, fb.summarize(local, **keywords))


def test_keys_and_missing_items_are_read_as_on_one_machine(spark):
    same = [("caf\u00e9", "cafe\u0301"), ("7", "7.0"), ("\uff18", "8\u200b"), ("a\tb", "a b")]
    lines = [(key, item) for keys in same for key, item in zip(keys, ["tea", "jam"], strict=True)]
    lines += [("NULL", "egg"), ("n/a", "egg"), ("7", "NULL"), ("9", "#N/A"), ("10", None)]
    local = pd.DataFrame(lines, columns=["cle\u0301", "item"])
    keywords = {"min_count": 1, "basket": "cl\u00e9", "item": "item", "target": "closed", "keep_empty": True}
    found = fb.spark.mine(spark.createDataFrame(lines, list(local.columns)), **keywords)
    assert (found["itemsets"].tolist(), found["count"].tolist(), found.attrs["rows"]) == (
        [{"tea", "jam"}],
        [4],
        6,
    )
    pd.testing.assert_frame_equal(found, fb.mine(local, **keywords))


def test_a_key_that_has_lost_digits_is_refused(spark):
    with pytest.raises(fb.InputError, match="lost its last digits"):
        fb.spark.mine(
            spark.createDataFrame([(2.0**60, "a")], "b double, i string"), 0.5, basket="b", item="i"
        )


def test_the_itemsets_of_mllib_are_not_baskets(spark):
    with pytest.raises(fb.InputError, match="lists itemsets"):
        fb.spark.mine(spark.createDataFrame([], "items array<int>, freq long"), 0.5)


def test_several_columns_may_name_the_basket(spark):
    lines = [
        (1, 1.0, "a"),
        (1, 1.0, "b"),
        (1, 2.0, "a"),
        (2, 1.0, "a"),
        (2, float("nan"), "b"),
        (None, 1.0, "b"),
    ]
    frame = spark.createDataFrame(lines, "member int, day double, item string")
    found = fb.spark.mine(frame, min_count=1, basket=["member", "day"], item="item")
    assert dict(zip(found["itemsets"], found["count"], strict=True)) == {
        frozenset("a"): 3,
        frozenset("b"): 1,
        frozenset("ab"): 1,
    }


def test_itemsets_and_rules_keep_whole_numbers(spark):
    baskets = draw(2000, [1, 1, 2, 2, 3, 4, 5, 6, 7, 8, None])
    frame = (
        frame_of(spark, baskets, "int64")
        .withColumnRenamed("items", "Cart")
        .withColumn("shop", functions.lit(7))
    )
    local = pd.DataFrame({"items": pd.Series(baskets, dtype=object)})
    for name, keywords in [
        ("mine", {"min_support": 0.02, "keep_empty": False}),
        ("mine", {"top": 30, "target": "closed", "exclude": 2, "max_size": 3}),
        ("rules", {"min_support": 0.02, "min_confidence": 0.5}),
    ]:
        found = getattr(fb.spark, name)(frame, **keywords)
        assert len(found) >= 30
        pd.testing.assert_frame_equal(found, getattr(fb, name)(local, **keywords))


def test_many_items_are_added_up_on_the_executors(spark, tmp_path, monkeypatch):
    rng = random.Random(3)
    baskets = [[-i, *rng.choices(range(4000), k=3), i % 7, i % 11] for i in range(1, 120_000)]
    sizes = []
    collect = _spark_jobs.collect
    monkeypatch.setattr(
        _spark_jobs, "collect", lambda *job: (got := collect(*job), sizes.append(sum(map(len, got))))[0]
    )
    summary = fb.spark.summarize(frame_of(spark, baskets, "int32").repartition(2), min_count=10)
    assert same_file(tmp_path, summary, fb.summarize(baskets, min_count=10))
    # The names of the rare items alone would take a megabyte, and so would the rare pairs.
    assert len(sizes) == 4
    assert max(sizes[:3]) < 100_000


def test_every_task_fails_once_when_its_work_is_done(spark, tmp_path, monkeypatch):
    def failing(name):
        def task(*arguments):
            from pyspark import TaskContext

            from freqbound import _spark_tasks as on_executor

            yield from getattr(on_executor, name)(*arguments)
            if TaskContext.get().attemptNumber() == 0 and TaskContext.get().partitionId() == 1:
                (tmp_path / name).touch()
                raise OSError("planned failure")

        return task

    for name in ["encode", "count"]:
        monkeypatch.setattr(_spark_tasks, name, failing(name))
    summary = fb.spark.summarize(frame_of(spark, WORDS).repartition(2), min_count=30)
    assert (tmp_path / "encode").exists()
    assert (tmp_path / "count").exists()
    assert same_file(tmp_path, summary, fb.summarize(pd.DataFrame({"items": WORDS}), min_count=30))


def endless(spark):
    return spark.range(10**15, numPartitions=2).select(functions.array(functions.col("id") % 9))


def is_idle(spark):
    """An endless job holds both cores."""
    return fb.spark.summarize(frame_of(spark, [["a"]]), min_count=1, time_limit=60).rows == 1


def test_a_time_limit_cancels_the_job(spark):
    with pytest.raises(fb.StoppedError, match="time limit"):
        fb.spark.summarize(endless(spark), min_support=0.1, time_limit=0.5)
    assert is_idle(spark)


def test_ctrl_c_cancels_the_job(spark):
    def press_when_running():
        while not spark.sparkContext.statusTracker().getActiveJobsIds():
            time.sleep(0.05)
        os.kill(os.getpid(), signal.SIGINT)

    threading.Thread(target=press_when_running, daemon=True).start()
    with pytest.raises(KeyboardInterrupt):
        fb.spark.summarize(endless(spark), min_support=0.1)
    assert is_idle(spark)


def test_mistakes_are_named_before_any_job(spark):
    frame = spark.createDataFrame([], "id int, a array<int>, b array<array<int>>")
    for keywords, message in [
        ({}, "name an array column"),
        ({"item": "id"}, "name an array column"),
        ({"item": "c"}, "must name one of the columns id, a, b"),
        ({"item": "b"}, "holds array<int>"),
        ({"basket": "id"}, "needs `item`"),
        ({"basket": "id", "item": "ID"}, "the same column"),
        ({"item": "a", "where": "id>0"}, "does not apply on Spark"),
        ({"item": "a", "min_support": 5}, "ambiguous"),
        ({"item": "a"}, "there are no baskets"),
    ]:
        with pytest.raises(fb.InputError, match=message):
            fb.spark.summarize(frame, **{"min_support": 0.1, **keywords})
    with pytest.raises(TypeError, match="expected a Spark DataFrame"):
        fb.spark.mine([[1]], 0.1)

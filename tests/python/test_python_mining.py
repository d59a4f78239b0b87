import pickle
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from mlxtend.frequent_patterns import association_rules, fpgrowth, fpmax

import freqbound as fb

FRAME = pd.DataFrame(np.random.default_rng(3).random((256, 9)) < 0.6, columns=list("abcdefghi"))


def supports(frame):
    return dict(zip(frame["itemsets"], frame["support"], strict=True))


@pytest.mark.parametrize(("target", "peer"), [("frequent", fpgrowth), ("maximal", fpmax)])
def test_itemsets_are_those_of_mlxtend(target, peer):
    ours = fb.mine(FRAME, 0.03, target=target)
    assert list(ours.columns) == ["support", "itemsets", "count"]
    assert supports(ours) == supports(peer(FRAME, 0.03, use_colnames=True))
    assert pickle.loads(pickle.dumps(ours)).equals(ours)


def test_rules_are_those_that_mlxtend_makes_from_our_itemsets():
    sides = ["antecedents", "consequents"]
    theirs = association_rules(fb.mine(FRAME, 0.1), min_threshold=0.625)
    ours = fb.rules(FRAME, 0.1, min_confidence=0.625, keep_redundant=True)
    both = ours.merge(theirs, on=sides, suffixes=("", " theirs"))
    assert len(both) == len(ours) == len(theirs) > 100
    for name in ours.columns.difference([*sides, "count"]):
        assert both[name].to_numpy() == pytest.approx(both[f"{name} theirs"].to_numpy())


@pytest.mark.parametrize("share", [0.07, np.float32(0.07), np.float64(0.07), "7%", Fraction(7, 100)])
def test_a_float_is_the_decimal_that_it_prints_as(share):
    assert fb.mine([["a"]] * 7 + [[]] * 93, share)["count"].tolist() == [7]


def test_a_tiny_float_and_a_whole_share():
    assert fb.mine([["a"], ["a", "b"]], 1e-07).attrs["min_count"] == 1
    assert fb.mine([["a"], ["a", "b"]], 1.0)["count"].tolist() == [2]


def test_a_summary_stands_in_for_its_data(tmp_path):
    summary = fb.summarize(FRAME, 0.1)
    summary.save(tmp_path / "s.fqb")
    for source in (summary, tmp_path / "s.fqb"):
        assert fb.mine(source, 0.2, target="closed").equals(fb.mine(FRAME, 0.2, target="closed"))
        assert fb.rules(source, min_confidence=0.7).equals(fb.rules(FRAME, 0.1, min_confidence=0.7))
    with pytest.raises(fb.InputError, match="needs the data"):
        fb.mine(summary, drop="a")


def test_the_output_of_mlxtend_is_a_summary(tmp_path):
    theirs = fpgrowth(FRAME, 32 / 256, use_colnames=True)
    theirs.to_csv(tmp_path / "theirs.csv")
    options = {"rows": 256, "source_min_count": 32, "source_kind": "frequent"}
    assert supports(fb.mine(fb.load(theirs, **options))) == supports(theirs)
    assert supports(fb.mine(tmp_path / "theirs.csv", **options)) == supports(theirs)


def test_options_and_files_match_the_command(freqbound, examples, tmp_path):
    path = examples / "baskets.csv"
    options = {"top": 9, "max_size": 3, "require": "bread", "exclude": ["milk"]}
    words = ["--top", 9, "--max-size", 3, "--require", "bread", "--exclude", "milk"]
    for form in ("csv", "fimi"):
        written = fb.write_itemsets(path, tmp_path / "out", format=form, **options)
        assert (tmp_path / "out").read_text() == freqbound("mine", path, *words, "--format", form).out
        assert written == len(fb.mine(path, **options))
    fb.write_rules(path, tmp_path / "out", 0.05, min_confidence=0.5, consequent="jam")
    words = ["--min-support", 0.05, "--min-confidence", 0.5, "--consequent", "jam", "--format", "csv"]
    assert (tmp_path / "out").read_text() == freqbound("rules", path, *words).out
    levels = freqbound("mine", path, "--min-count", 9, "--levels", "--rule-depth", 2, "--format", "jsonl")
    assert fb.levels(path, min_count=9, rule_depth=2).to_dict("records") == levels.records


def test_counts_of_itemsets_never_wrap():
    assert fb.count_itemsets([range(100)], min_count=1) == 2**100 - 1
    with pytest.raises(fb.StoppedError):
        fb.mine([range(100)], min_count=1)


def test_nothing_frequent_is_an_empty_frame_and_a_warning_at_the_caller():
    with pytest.warns(fb.FreqboundWarning, match="nothing is frequent") as caught:
        assert fb.mine(FRAME, 0.99).shape == (0, 3)
    assert caught[0].filename == __file__


SHOP = [[1, 2, 3], [1, 2], [1, 3], [1, 2, 3, 4], [2, 4], [1], [1, 2, 3]]


@pytest.mark.parametrize("target", ["frequent", "closed"])
@pytest.mark.parametrize("label", [int, str, np.int64, np.str_])
def test_rules_follow_from_the_frame_of_mine(target, label):
    baskets = [list(map(label, basket)) for basket in SHOP]
    itemsets = fb.mine(baskets, min_count=2, target=target).sort_values("support")
    expected = fb.rules(baskets, min_count=2, min_confidence=0.5)
    pd.testing.assert_frame_equal(fb.rules(itemsets, min_confidence=0.5), expected)
    assert fb.bound(itemsets, "1 & !2").lower == 2


@pytest.mark.parametrize("job", [fb.mine, fb.summarize])
def test_a_quotient_that_prints_as_a_little_more_gets_a_warning(job, recwarn):
    job(SHOP, 3 / 7)
    assert not recwarn.list
    with pytest.warns(fb.FreqboundWarning, match="min_count=5"):
        job(SHOP, 5 / 7)


def test_every_command_on_sources_takes_another_miners_output(tmp_path):
    fb.write_itemsets(SHOP, path := tmp_path / "sets.txt", min_count=2, format="fimi")
    listed = {"rows": 7, "source_min_count": 2}
    answer = fb.bound(path, "1 & !2", proof=True, **listed)
    assert (answer.lower, answer.upper) == (2, 2)
    assert fb.check(path, **listed)
    assert fb.verify(answer.proof, path, **listed)
    assert fb.audit(path, by="1", **listed)["lower"].tolist() == [1, 6]

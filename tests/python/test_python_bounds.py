import copy
import io
import pickle
from fractions import Fraction

import matplotlib as mpl
import pandas as pd
import pytest

import freqbound as fb

mpl.use("agg")
SHARES = {"A": 0.6, "B": 0.7, "A & B": (0, 0.5)}
COUNTS = {"total": 100, "a": 60, "b": 70}


@pytest.fixture
def summary(examples):
    return fb.summarize(examples / "baskets.csv", min_support=0.05)


def test_facts_from_a_mapping():
    answer = fb.Facts(SHARES).bound("A & B", exact=True)
    assert (answer.lower, answer.upper, answer.status, answer.unit) == (0.3, 0.5, "tight", "share")
    assert (answer.lower_exact, answer.upper_exact) == (Fraction(3, 10), Fraction(1, 2))
    assert repr(answer) == "<Answer 'A & B': 0.3 to 0.5 (share, tight)>"


@pytest.mark.parametrize(
    ("value", "ends"),
    [
        (1, (1, 1)),
        (1.0, (100, 100)),
        (Fraction(1), (100, 100)),
        ((None, 5), (0, 5)),
        ((5, None), (5, 100)),
        ("<5", (0, 4)),
    ],
)
def test_kinds_of_value(value, ends):
    answer = fb.bound({"total": 100, "a": value}, "a")
    assert (answer.lower, answer.upper) == ends


def test_an_estimate():
    assert fb.bound(COUNTS, "a & b", estimate=True).estimate == pytest.approx(42, abs=0.01)


def test_ends_with_no_bound_and_huge_counts():
    facts = fb.Facts({"a": 2**60 + 1, "b": (1, None)})
    assert facts.bound("a | b").upper is None
    assert facts.bound(["a", "b"])["upper"].tolist() == [2**60 + 1, None]
    assert list(facts.bound([]).columns) == ["query", "unit", "lower", "upper", "status", "reason"]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({}, []),
        ({"scope": "query", "fractional": True}, ["--scope", "query", "--fractional"]),
        ({"ignore_threshold": True, "explain": True}, ["--ignore-threshold", "--explain"]),
        ({"method": "inclusion-exclusion"}, ["--method", "inclusion-exclusion"]),
    ],
)
def test_a_batch_is_what_the_command_gives(options, words, summary, freqbound, tmp_path):
    summary.save(tmp_path / "s.fqb")
    queries = ["bread & !milk", "(coffee | tea) & !milk", "jam & tea & eggs & coffee"]
    expected = freqbound("bound", "s.fqb", *queries, *words, "--format", "jsonl").records
    ours = summary.bound(queries, **options).to_dict("records")
    assert [{k: v for k, v in record.items() if pd.notna(v)} for record in ours] == expected


def test_bounds_hold_the_true_counts(summary, examples):
    answers = summary.bound(examples / "asks.txt")
    assert (
        fb.count(examples / "baskets.csv", examples / "asks.txt")["count"]
        .between(answers["lower"], answers["upper"])
        .all()
    )


def test_further_sources_narrow_an_interval():
    facts = fb.Facts(COUNTS)
    earlier = fb.bound({**COUNTS, "a & b": 35}, ["a & !b"])
    for more in ({"a & b": 35}, fb.Facts("a & b: 35"), [{"a & b": (35, None)}, {"a & b": (0, 35)}], earlier):
        answer = facts.bound("a | b", with_=more)
        assert (answer.lower, answer.upper) == (95, 95)


def test_witnesses_reach_the_ends_and_proofs_are_checked(tmp_path):
    facts = fb.Facts(COUNTS)
    answer = facts.bound("a & b", witness=tmp_path / "w", proof=tmp_path / "p.json")
    assert (tmp_path / "w/lower.csv").read_text() == answer.lower_witness
    assert fb.count(pd.read_csv(io.StringIO(answer.upper_witness)), "a & b") == answer.upper == 60
    assert facts.verify(answer.proof)
    assert fb.verify(tmp_path / "p.json", COUNTS)
    assert facts.verify(facts.bound(["a", "a ^ b"], proof=True).attrs["proof"])
    assert not fb.verify(answer.proof, {**COUNTS, "a": 50})


def test_conflicts():
    assert fb.check(COUNTS)
    facts = fb.Facts({"c": 0.5, "a": 0.2, "a & b": 0.3})
    verdict = facts.check(proof=True)
    assert not verdict
    assert (verdict.verdict, [fact.line for fact in verdict.conflict]) == ("inconsistent", [2, 3])
    assert facts.verify(verdict.proof)
    with pytest.raises(fb.InconsistentError):
        facts.bound("a")


def test_sources_and_results_survive_pickling(summary, tmp_path):
    (tmp_path / "f.facts").write_text("attribute age in {young, old}\ntotal: 400\nage=old: 7\nbread: 9\n")
    sources = [
        summary,
        fb.Facts({"bread": 0.5}),
        fb.load(tmp_path / "f.facts"),
        summary.with_({"jam & tea": (0, 99)}),
    ]
    (tmp_path / "f.facts").unlink()
    for source in sources:
        for again in (pickle.loads(pickle.dumps(source)), copy.deepcopy(source)):
            assert (type(again), repr(again), again.bound("!bread")) == (
                type(source),
                repr(source),
                source.bound("!bread"),
            )
    for result in (summary.bound("jam"), summary.check(), summary.bound(["jam"])):
        again = pickle.loads(pickle.dumps(result))
        assert (type(again), str(again)) == (type(result), str(result))


def test_info_is_what_the_command_gives(summary, freqbound, examples, tmp_path):
    summary.save(tmp_path / "s.fqb")
    for path in (tmp_path / "s.fqb", examples / "baskets.csv", examples / "reach.facts"):
        assert [fb.info(path)] == freqbound("info", path, "--format", "jsonl").records


def test_text_stays_text_in_notebooks():
    name = '"<script>x</script>"'
    facts = fb.Facts({name: 0.5})
    for shown in (facts, facts.bound(name), facts.bound([name]), fb.check({name: 0.2, f"{name} & b": 0.3})):
        assert "&lt;script&gt;" in shown._repr_html_()
        assert "<script>" not in shown._repr_html_()


def test_a_plot_draws_each_interval(tmp_path):
    name = r'"$\x$"'
    answers = fb.bound({**COUNTS, name: 5}, ["a & b", name, "a given b", "a | b"])
    counts, shares = answers.sort_values("upper", ascending=False).plot()
    assert [label.get_text() for label in counts.get_yticklabels()] == ["a | b", "a & b", name]
    assert [line[:, 0].tolist() for line in counts.collections[0].get_segments()] == [
        [70, 100],
        [30, 60],
        [5, 5],
    ]
    assert shares.get_xlabel() == "share"
    counts.figure.savefig(tmp_path / "plot.png")
    assert type(answers[["lower"]]) is pd.DataFrame


def test_a_long_list_of_sources_keeps_its_order_and_pickles():
    source = fb.Facts({"total": 5000}).with_([{f"x{i}": i} for i in range(2000)])
    facts = pickle.loads(pickle.dumps(source)).facts
    assert facts == ["total: 5000", *(f"x{i}: {i}" for i in range(2000))]

"""No argument compares a quantity with itself."""

import pytest


@pytest.mark.parametrize(
    ("facts", "argument"),
    [
        ("total: 200\nsmoker: 40\nsmoker: 45", "[smoker] cannot be both 45 and 40"),
        ("total: 200\ntotal: 300", "total cannot be both 300 and 200"),
        ("a: 10..20%\na: 30..40%", "[a] cannot be both at least 30% and at most 20%"),
        ("total: 200\na: 40\na: 25%", "[a] cannot be both 50 and 40"),
        (
            "total: 20\na & b: 4\nb & a: 5",
            "[a & b], which counts the same rows as [b & a], cannot be both 5 and 4",
        ),
        (
            "total: 20\n!(a | b): 4\n!a & !b: 5",
            "which counts the same rows as [!a & !b], cannot be both 5 and 4",
        ),
        ("total: 20\n[a] - [b]: 4\n[a] - [b]: 5", "([a] - [b]) cannot be both 5 and 4"),
        ("total: 20\na: 4\n2*[a]: 10", "[a] cannot be both 5 and 4"),
        ("total: 10\na: 25%", "[a] cannot be both at least 3 and at most 2"),
        ("a: 20%\ntrue: 50%", "cannot be both 100% and 50%"),
    ],
)
def test_a_conflict(freqbound, tmp_path, facts, argument):
    (tmp_path / "a.facts").write_text(facts)
    (verdict,) = freqbound("check", "a.facts", "--format", "jsonl", status=1).records
    assert argument in verdict["argument"]


@pytest.mark.parametrize(
    ("query", "method", "argument"),
    [
        ("b & a", "lp", "[b & a] <= 4"),
        ("true", "lp", "[true] <= 20"),
        ("[c] - [d]", "lp", "[c] - [d] <= 3"),
        ("2*[a & b]", "lp", "2*[a & b] <= 8"),
        ("e given f", "lp", "[e & f] - 0.5*[f] <= 0, so e given f <= 50%"),
        ("!!(b & a) | false", "rules", "[b & a | false] <= 4, as the source says"),
        ("2*[a & b]", "rules", "2*[a & b] <= 8, from the range of each itemset"),
    ],
)
def test_a_bound(freqbound, tmp_path, query, method, argument):
    (tmp_path / "a.facts").write_text("total: 20\na & b: 4\n[c] - [d]: 3\ne given f: 50%\n")
    (answer,) = freqbound(
        "bound", "a.facts", query, "--method", method, "--explain", "--format", "jsonl"
    ).records
    assert answer["upper_argument"].splitlines()[0] == argument

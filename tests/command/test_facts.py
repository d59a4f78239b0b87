"""Slips in facts files, and earlier answers as a source."""

import pytest


@pytest.mark.parametrize(
    ("facts", "warns"),
    [
        ("N: 1000\nsmoker: 19%", True),
        ("obese: 28\nsmoker: 19%", True),
        ("obese: 28\nsmoker: 19%\ntotal: 100", False),
        ("obese: 28\nsmoker given obese: 25%", False),
    ],
)
def test_a_count_among_shares_with_no_total(freqbound, tmp_path, facts, warns):
    (tmp_path / "f.facts").write_text(facts)
    assert ("line 1: this is a count among shares" in freqbound("check", "f.facts").err) == warns


def test_a_dash_is_not_a_range(freqbound, tmp_path):
    (tmp_path / "f.facts").write_text("smoker: 17-21%")
    assert "two points between its ends" in freqbound("check", "f.facts", status=2).err


def test_json_numbers_are_read_exactly(freqbound, tmp_path):
    line = '{"query": "a", "unit": "share", "lower": 0.09999999999999999999, "upper": 0.10000000000000000001}'
    (tmp_path / "a.jsonl").write_text(line)
    (answer,) = freqbound("bound", "a.jsonl", "a", "--exact", "--format", "jsonl").records
    assert answer["upper_exact"] == f"{10**19 + 1}/{10**20}"


def test_a_rare_item_may_look_like_a_huge_number(freqbound):
    freqbound("summarize", "-", "--min-count", 2, "-o", "s.fqb", stdin="a b\na\nb a\n")
    assert freqbound("bound", "s.fqb", "12E45678", "--format", "jsonl").records[0]["upper"] == 1


@pytest.mark.parametrize("command", ["check", "bound true", "audit"])
@pytest.mark.parametrize(
    ("more", "warning"),
    [
        ("Smoker: 40", "the source has both 'smoker' and 'Smoker'"),
        ("age=OLD: 40", "the attribute 'age' has both 'Old' and 'OLD'"),
        ("A: 40", None),
    ],
)
def test_a_slip_of_letter_case_gets_a_warning(freqbound, tmp_path, command, more, warning):
    (tmp_path / "f.facts").write_text("total: 100\nsmoker: 30\nage=Old: 50\na: 50\n")
    (tmp_path / "more.facts").write_text(more)
    name, *query = command.split()
    said = freqbound(name, "f.facts", *query, "--with", "more.facts", "--quiet").err
    assert said == (f"warning: {warning}, which are counted apart\n" if warning else "")

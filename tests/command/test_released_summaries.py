"""Summaries that users have kept mean what they did: bounds.csv has the answers of their own release."""

import csv


def test_they_give_the_same_bounds(freqbound, cases):
    with (cases / "summaries/bounds.csv").open(encoding="utf-8") as file:
        expected = list(csv.DictReader(file))
    assert expected
    for row in expected:
        summary = cases / "summaries" / row["summary"]
        (answer,) = freqbound("bound", summary, row["query"], "--scope", "query", "--format", "jsonl").records
        assert (answer["lower"], answer["upper"]) == (int(row["lower"]), int(row["upper"])), row

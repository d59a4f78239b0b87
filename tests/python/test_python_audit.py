import pytest

import freqbound as fb


@pytest.fixture
def release(cases):
    return cases / "users/five-linked-tables/release.toml"


def test_findings_are_those_of_the_command(release, freqbound, tmp_path):
    findings = fb.audit(release, threshold=5, report=tmp_path / "audit.html")
    expected = freqbound("audit", release, "--format", "jsonl", status=1).records
    for name in ("cell", "lower", "upper", "verdict"):
        assert findings[name].tolist() == [record[name] for record in expected]
    assert findings.attrs["verdict"] == "exposed"
    assert (tmp_path / "audit.html").read_text("utf-8") == findings.attrs["report"]


def test_every_cell_of_a_cross_tabulation(release):
    findings = fb.audit(fb.load(release), by=["area", "age"])
    (exposed,) = findings[findings["cell"] == {"area": "West", "age": "65+"}].itertuples()
    assert (exposed.lower, exposed.upper, exposed.verdict) == (3, 3, "exposed")
    assert fb.bound(release, exposed.query).lower == 3
    assert fb.audit(release, by="area,age").equals(findings)


def test_a_safe_source_and_what_a_reader_also_knows():
    facts = {"total": 100, "a": 50, "b": 50}
    assert fb.audit(facts).attrs["verdict"] == "safe"
    assert fb.audit(facts, with_={"a & b": 2}).attrs["verdict"] == "exposed"


def test_tables_without_a_release_file(release, tmp_path):
    (tmp_path / "plain.csv").write_text("area,age,count\nN,old,2\nN,young,20\nS,old,30\nS,young,40\n")
    assert fb.audit(tmp_path / "plain.csv")["lower"].tolist() == [2]
    tables = sorted(release.parent.glob("t[12]*.csv"))
    with pytest.raises(fb.InputError, match="draft_release"):
        fb.audit(tables)
    assert fb.draft_release(*tables).count("[[table]]") == 2


def test_an_unused_figure_is_named(tmp_path):
    (tmp_path / "t.csv").write_text("Residents (N=53)\narea,count\nNorth,20\nSouth,31\n")
    with pytest.warns(UserWarning, match="cell A1"):
        findings = fb.audit(tmp_path / "t.csv")
    assert findings.attrs["verdict"] == "undecided"
    (unused,) = findings.attrs["unused"]
    assert unused["where"].endswith("t.csv, cell A1") and "53" in unused["why"]
    assert 'ignore = ["cell A1"]' in findings.attrs["questions"][0]

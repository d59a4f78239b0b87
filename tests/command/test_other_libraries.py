import os
import subprocess


def test_another_highs_cannot_stand_in_for_ours(freqbound, cases, tmp_path, monkeypatch):
    """A preloaded library comes first, as one that was loaded with RTLD_GLOBAL does."""
    (tmp_path / "other.cpp").write_text("struct Highs { Highs(); }; Highs::Highs() { __builtin_abort(); }")
    compiler = os.environ.get("CXX", "c++")
    subprocess.run([compiler, "-shared", "-fPIC", "other.cpp", "-o", "other.so"], cwd=tmp_path, check=True)
    monkeypatch.setenv("LD_PRELOAD", str(tmp_path / "other.so"))
    monkeypatch.setenv("LD_DEBUG", "files")
    query = ["x0 & x999 & !x500", "--fractional", "--format", "jsonl"]
    result = freqbound("bound", cases / "wide/path-1000.facts", *query)
    assert "libhighs" in result.err
    assert result.records[0]["upper"] == 88

"""`make test-wheel` builds the wheel, deletes its build folder, and runs these outside the checkout."""

import os
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import pandas as pd
import pytest

ROOT = Path(__file__).resolve().parents[2]
SOLVERS = {
    "highspy": "import highspy; h = highspy.Highs(); h.silent(); x = h.addIntegral(0, 9);"
    "h.addConstr(2 * x <= 7); h.maximize(x); assert h.val(x) == 3",
    "scipy": "from scipy.optimize import linprog; assert linprog([-1], [[2]], [7], integrality=1).x[0] == 3",
}
OURS = (
    "import freqbound as fb; assert 'env/lib' in fb.__file__;"
    f"path = fb.load({str(ROOT / 'tests/cases/wide/path-1000.facts')!r});"
    "assert path.bound('x0 & x999 & !x500', fractional=True).upper == 88;"
    "assert 'fb_highs' in open('/proc/self/maps').read()"
)


@pytest.fixture(scope="module")
def wheel():
    (path,) = (ROOT / "dist").glob("*.whl")
    return path


@pytest.fixture(scope="module")
def run(wheel, tmp_path_factory):
    """Runs a program of a new environment, which borrows only the dependencies from this one."""
    folder = tmp_path_factory.mktemp("wheel")
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}

    def call(program, *words):
        command = [folder / "env/bin" / program, *words]
        return subprocess.check_output(command, cwd=folder, env=environment, text=True)

    call(sys.executable, "-m", "venv", "--without-pip", "env")
    call(sys.executable, "-m", "pip", "--python", "env/bin/python", "install", "--no-deps", wheel)
    (packages,) = folder.glob("env/lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return call


def test_the_command_is_native_and_reads_parquet(run, examples, tmp_path):
    assert run("python", "-c", "print(open('env/bin/freqbound', 'rb').read(4))") == "b'\\x7fELF'\n"
    pd.read_csv(examples / "sales.csv").to_parquet(tmp_path / "sales.parquet")
    words = ["--basket", "invoice", "--item", "product", "--min-count", "5", "-o"]
    run("freqbound", "summarize", examples / "sales.csv", *words, "text.fqb")
    run("freqbound", "summarize", tmp_path / "sales.parquet", *words, "parquet.fqb")
    assert "tight" in run("freqbound", "bound", "text.fqb", "bread & !jam")
    assert run("freqbound", "mine", "text.fqb") == run("freqbound", "mine", "parquet.fqb")


@pytest.mark.parametrize("other", SOLVERS)
@pytest.mark.parametrize("ours_first", [True, False])
def test_another_highs_in_the_process(run, other, ours_first):
    steps = [OURS, SOLVERS[other]][:: 1 if ours_first else -1]
    assert run("python", "-c", "\n".join([*steps, *steps, "print('done')"])) == "done\n"


def test_libraries_are_private_and_licensed(wheel):
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
    libraries = [Path(name).name for name in names if name.startswith("freqbound/lib/")]
    assert [name for name in libraries if not name.startswith(("fb_", "libfreqbound."))] == []
    licensed = " ".join(name for name in names if "/licenses/bundled/" in name).replace("zlib-ng", "z-ng")
    licensed = licensed.replace("/icu/", "/icuuc/icudata/")
    for name in ["fb_nanobind", *(name for name in libraries if name.startswith("fb_"))]:
        assert name[3:].partition(".")[0] + "/" in licensed
    assert {"freqbound/py.typed", "freqbound/_core.pyi"} <= set(names)
    assert wheel.stat().st_size < 30e6

"""Runs the examples in the README and the docs. docs/development.md has the convention."""

import doctest
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BLOCK = re.compile(r"^```(console|python|cpp)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
PAGES = [
    page
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    if BLOCK.search(page.read_text("utf-8"))
]
LOOSE = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def run_console(block):
    assert block.startswith("$ "), "a console block starts with a command after '$ '"
    for example in re.split(r"^\$ ", block.replace("\\\n", " "), flags=re.MULTILINE)[1:]:
        command, _, shown = example.partition("\n")
        done = subprocess.run(
            ["bash", "-c", command], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )
        if shown.strip():
            assert doctest.OutputChecker().check_output(shown, done.stdout, LOOSE), (
                f"{command}\n{done.stdout}"
            )
        else:
            assert done.returncode == 0, f"{command}\n{done.stdout}"


def run_python(block, names):
    if not block.startswith(">>>"):
        exec(block, names)
        return
    example = doctest.DocTestParser().get_doctest(block, names, "example", None, 0)
    report = []
    result = doctest.DocTestRunner(optionflags=LOOSE).run(example, out=report.append, clear_globs=False)
    assert not result.failed, "".join(report)
    names.update(example.globs)


def run_cpp(block, build):
    includes = re.findall(r"^#include.*\n", block, re.MULTILINE)
    if "int main(" not in block:
        body = re.sub(r"^#include.*\n", "", block, flags=re.MULTILINE)
        block = f"#include <freqbound/freqbound.h>\n{''.join(includes)}int main() {{\n{body}}}\n"
    Path("example.cpp").write_text(block, encoding="utf-8")
    linking = [f"-L{build}/src/api", f"-Wl,-rpath,{build}/src/api", "-lfreqbound"]
    compiler = os.environ.get("CXX", "c++")
    subprocess.run([compiler, "-std=c++23", f"-I{ROOT}/include", "example.cpp", *linking], check=True)
    subprocess.run(["./a.out"], check=True)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples(page, freqbound, build, examples, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(examples, tmp_path / "examples"))
    monkeypatch.setenv("PATH", str(freqbound.command.parent), prepend=os.pathsep)
    monkeypatch.setenv("MPLBACKEND", "agg")
    names = {}
    for language, block in BLOCK.findall(page.read_text("utf-8")):
        if language == "console":
            run_console(block)
        elif language == "python":
            run_python(block, names)
        else:
            run_cpp(block, build)

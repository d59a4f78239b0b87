import re
import subprocess

import pytest


def run(*words):
    return subprocess.check_output(words, text=True)


@pytest.fixture(scope="module")
def prefix(build, tmp_path_factory):
    """Installed twice, and then moved."""
    folder = tmp_path_factory.mktemp("install")
    for _ in range(2):
        run("cmake", "--install", build, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved")


def test_the_command_needs_nothing_from_the_build_folder(prefix, build, examples):
    libraries = run("ldd", prefix / "bin/freqbound")
    assert str(prefix) in libraries
    assert str(build) not in libraries
    assert "not found" not in libraries
    assert "tight" in run(prefix / "bin/freqbound", "bound", examples / "reach.facts", "tv | radio")


def test_large_libraries_are_loaded_only_when_called(prefix, examples):
    def loaded(*words):
        command = ["env", "LD_DEBUG=files", prefix / "bin/freqbound", *words]
        log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
        return set(re.findall(rf"calling init: {re.escape(str(prefix))}\S*/fb_([\w-]+)", log))

    mine = ["mine", examples / "baskets.csv", "--format", "count", "--min-support"]
    assert not loaded(*mine, "5%") & {"cadical", "expat", "flint", "z-ng", "zstd"}
    assert "flint" in loaded(*mine, "0.050000000000000000000001")


def test_find_package(prefix, examples, tmp_path):
    run("cmake", "-S", examples / "cpp", "-B", tmp_path, f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", tmp_path)
    assert run(tmp_path / "shop", examples / "baskets.csv", "bread & !milk") == "123 to 123 of 400 baskets\n"


def test_only_the_public_api_is_exported(prefix):
    (library,) = prefix.glob("lib*/**/libfreqbound.so")
    symbols = run("nm", "-DC", "--defined-only", library).splitlines()
    assert len(symbols) > 50
    assert [line for line in symbols if "freqbound::" not in line or "fb::" in line] == []


def test_the_umbrella_header_has_every_other(prefix):
    folder = prefix / "include/freqbound"
    included = re.findall(r'#include "freqbound/(.*)"', (folder / "freqbound.h").read_text())
    assert {*included, "freqbound.h"} == {path.name for path in folder.glob("*.h")}

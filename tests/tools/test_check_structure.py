import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


def complaints(root, files):
    shutil.copy(ROOT / "CMakeLists.txt", root)
    for layer in ("base", "model", "mine", "lp", "io"):
        (root / "src" / layer).mkdir(parents=True)
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    done = subprocess.run(
        [sys.executable, ROOT / "tools/check_structure.py", root], capture_output=True, text=True
    )
    assert bool(done.returncode) == bool(done.stderr)
    return done.stderr


@pytest.mark.parametrize(
    ("file", "header", "allowed"),
    [
        ("src/mine/a.cpp", "model/b.h", True),
        ("src/mine/a.cpp", "freqbound/types/b.h", True),
        ("src/mine/a.cpp", "freqbound/data.h", False),
        ("src/mine/a.cpp", "lp/b.h", False),
        ("src/io/deep/a.h", "mine/b.h", False),
        ("src/cli/a.cpp", "base/b.h", False),
        ("python/bindings/a.cpp", "freqbound/data.h", True),
        ("python/bindings/a.cpp", "io/b.h", False),
    ],
)
def test_includes_point_one_way(tmp_path, file, header, allowed):
    expected = "" if allowed else f"{file} must not include {header}\n"
    assert complaints(tmp_path, {file: f'#include "{header}"\n'}) == expected


@pytest.mark.parametrize(
    ("other", "clashes"),
    [
        ("namespace fb { template <class T> class Row final : public Base {}; }", True),
        ("namespace fb { enum class Row : int { a }; }", True),
        ("namespace fb { using Row = int; }", True),
        ("namespace fb { struct Row; struct Table { struct Row {}; }; }", False),
        ("namespace fb::lp { struct Row {}; } // struct Row {", False),
    ],
)
def test_a_type_has_one_home(tmp_path, other, clashes):
    files = {"src/base/a.h": "namespace fb { struct Row { char c = '}'; }; }", "src/lp/b.h": other}
    expected = "fb::Row is defined in src/base/a.h and in src/lp/b.h\n" if clashes else ""
    assert complaints(tmp_path, files) == expected

"""Copy the pinned libraries that installed binaries need beside them: stripped, renamed, with licences.

The loader takes two libraries of one name for the same, so another libhighs.so.1 in the process would
replace ours. A private name is as long as the public one, so no part of a binary has to move.
"""

import argparse
import json
import os
import re
import shutil
import struct
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

#: Pinned for the tests or for their headers' sake; no code of theirs is installed.
NOT_SHIPPED = ("gtest", "expat")


def private_name(name: str) -> str:
    return "fb_" + name.removeprefix("lib")


def needed(binary: Path) -> list[str]:
    """Every library that it names, whether for the loader or for dlopen."""
    names = re.findall(rb"((?:lib|fb_)[\w-]+\.so[.\d]*)\0", binary.read_bytes())
    return [name.decode() for name in names]


def rename_libraries(binary: Path, names: set[str]) -> None:
    content = binary.read_bytes()
    for name in names:
        content = content.replace(f"{name}\0".encode(), f"{private_name(name)}\0".encode())
    draft = binary.with_name(binary.name + ".draft")
    draft.write_bytes(content)
    draft.chmod(0o755)
    draft.replace(binary)


def blank_unused_icu_data(library: Path) -> None:
    """We need only ICU's code pages. Its locales would add 10 MB to a download, and zeros add nothing."""
    content = bytearray(library.read_bytes())
    # A header, then the number of files, then where each one's name and data start. See ICU's ucmndata.h.
    header = content.index(b"CmnD") - 12
    table = header + struct.unpack_from("<H", content, header)[0]
    (count,) = struct.unpack_from("<I", content, table)
    files = struct.iter_unpack("<II", bytes(content[table + 4 : table + 4 + 8 * count]))
    for (name_at, start), (_, end) in pairwise(files):
        name = content[table + name_at : content.index(0, table + name_at)]
        if not name.endswith((b".cnv", b"/cnvalias.icu")):
            content[table + start : table + end] = bytes(end - start)
    library.write_bytes(content)


def copy_licences(dependencies: Path, folder: Path) -> None:
    for record in (dependencies / "conda-meta").glob("*.json"):
        package = json.loads(record.read_text(encoding="utf-8"))
        if package["name"] not in NOT_SHIPPED:
            texts = Path(package["extracted_package_dir"]) / "info/licenses"
            if not texts.is_dir():
                sys.exit(f"{texts} is gone; delete {dependencies} and configure again")
            shutil.copytree(texts, folder / package["name"], dirs_exist_ok=True)


def installed(prefix: Path, path: Path) -> Path:
    whole = (prefix / path).absolute()
    return Path(os.environ.get("DESTDIR") or "/") / whole.relative_to("/")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for option in ("--dependencies", "--prefix", "--licences"):
        parser.add_argument(option, type=Path, required=True)
    parser.add_argument("--strip", required=True)
    parser.add_argument("binaries", type=Path, nargs="+", help="libraries are put beside the first")
    args = parser.parse_args()

    binaries = [installed(args.prefix, path) for path in args.binaries]
    originals = {private_name(path.name): path for path in (args.dependencies / "lib").glob("lib*.so*")}
    bundled: set[str] = set()
    # The list grows while it is read. A binary that was installed before has the private names already.
    for binary in binaries:
        for name in needed(binary):
            original = originals.get(name) or originals.get(private_name(name))
            if original and original.name not in bundled:
                bundled.add(original.name)
                binaries.append(binaries[0].with_name(private_name(original.name)))
                subprocess.run([args.strip, "--strip-unneeded", "-o", binaries[-1], original], check=True)
                if original.name.startswith("libicudata."):
                    blank_unused_icu_data(binaries[-1])
    for binary in binaries:
        rename_libraries(binary, bundled)
    copy_licences(args.dependencies, installed(args.prefix, args.licences))


if __name__ == "__main__":
    main()

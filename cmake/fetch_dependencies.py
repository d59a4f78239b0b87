"""Unpack the pinned conda-forge libraries into a folder: fetch_dependencies.py PINS PREFIX."""

import asyncio
import os
import struct
import sys
from pathlib import Path

from rattler import BuildString, Channel, PackageRecord, RepoDataRecord, install

PT_DYNAMIC, DT_NULL, DT_SYMBOLIC = 2, 0, 16


def read_pins(path: Path) -> list[RepoDataRecord]:
    channel = Channel("conda-forge").base_url
    records = []
    for line in path.read_text(encoding="utf-8").splitlines():
        if not line or line.startswith("#"):
            continue
        subdir, name, version, build, sha256 = line.split()
        number = int(build.rpartition("_")[2])
        package = PackageRecord(
            name, version, BuildString(build), number, subdir, sha256=bytes.fromhex(sha256)
        )
        file_name = f"{name}-{version}-{build}.conda"
        records.append(RepoDataRecord(package, file_name, f"{channel}{subdir}/{file_name}", channel))
    return records


def bind_to_itself(library: Path) -> None:
    """Marks a library as the linker's -Bsymbolic does, so that its calls to its own functions stay inside it.

    Otherwise they go to any other version that the process has loaded with RTLD_GLOBAL, whose objects have
    another layout. The mark takes one of the spare entries that end the ELF dynamic section.
    """
    content = bytearray(library.read_bytes())
    (first,) = struct.unpack_from("<Q", content, 0x20)
    size, count = struct.unpack_from("<HH", content, 0x36)
    segments = [struct.unpack_from("<IIQQQQ", content, first + k * size) for k in range(count)]
    ((start, length),) = [
        (offset, length) for kind, _, offset, _, _, length in segments if kind == PT_DYNAMIC
    ]
    tags = [tag for tag, _ in struct.iter_unpack("<qQ", content[start : start + length])]
    if DT_SYMBOLIC in tags:
        return
    if tags.count(DT_NULL) < 2:
        sys.exit(f"{library} has no room for the mark DT_SYMBOLIC")
    struct.pack_into("<qQ", content, start + 16 * tags.index(DT_NULL), DT_SYMBOLIC, 0)
    # The old file is a hard link into the cache of packages.
    library.unlink()
    library.write_bytes(content)


if __name__ == "__main__":
    pins, prefix = map(Path, sys.argv[1:])
    asyncio.run(install(read_pins(pins), prefix, execute_link_scripts=False, show_progress=False))
    for solver in ("libhighs.so", "libcadical.so"):
        bind_to_itself((prefix / "lib" / solver).resolve())
    # rattler's threads can crash the interpreter as it shuts down, after all is in place.
    os._exit(0)

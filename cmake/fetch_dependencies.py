"""Unpack the pinned conda-forge libraries into a folder: fetch_dependencies.py PINS PREFIX."""

import asyncio
import os
import sys
from pathlib import Path

from rattler import BuildString, Channel, PackageRecord, RepoDataRecord, install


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


if __name__ == "__main__":
    pins, prefix = map(Path, sys.argv[1:])
    asyncio.run(install(read_pins(pins), prefix, execute_link_scripts=False, show_progress=False))
    # rattler's threads can crash the interpreter as it shuts down, after all is in place.
    os._exit(0)

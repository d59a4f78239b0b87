"""Run clang-tidy on the given files and folders, or on all, and print each finding once.

Most of its time goes to library headers, so files with the same flags are checked as one. The precompiled
header is left out, since it is GCC's.
"""

import argparse
import json
import re
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
FINDING = re.compile(r"^(?:\S+:\d+:\d+: )?(?:error|warning): .*", re.MULTILINE)
UNITED = re.compile(r'^#include "(.+)"', re.MULTILINE)
GCC_ONLY = re.compile(r" -Winvalid-pch -include \S+| --param=\S+")
GROUP = 24


def findings(sources: list[Path], flags: tuple[str, ...]) -> list[str]:
    tidy = [Path(sys.executable).with_name("clang-tidy"), "--quiet", f"--config-file={ROOT / '.clang-tidy'}"]
    with tempfile.NamedTemporaryFile("w", suffix=".cpp") as merged:
        merged.writelines(f'#include "{source}"  // NOLINT\n' for source in sources)
        merged.flush()
        checked = merged.name if len(sources) > 1 else sources[0]
        # The compiler's warnings are the build's job.
        done = subprocess.run([*tidy, checked, "--", *flags, "-w"], capture_output=True, text=True)
    found = FINDING.findall(done.stdout) or ([f"{sources}: {done.stderr}"] if done.returncode else [])
    return [line.removeprefix(f"{ROOT}/") for line in found]


def groups(build: Path, paths: list[Path], more_flags: list[str]) -> list[tuple[list[Path], tuple[str, ...]]]:
    alike = defaultdict(list)
    for entry in json.loads((build / "compile_commands.json").read_text()):
        compiled = Path(entry["file"])
        words = shlex.split(GCC_ONLY.sub("", entry["command"]))
        flags = (*words[1 : words.index("-o")], *more_flags)
        united = compiled.parent.name == "Unity"
        for source in map(ROOT.joinpath, UNITED.findall(compiled.read_text())) if united else [compiled]:
            if not source.is_relative_to(build) and any(map(source.is_relative_to, paths)):
                alike[entry["output"].partition(".dir/")[0], flags].append(source)
    return [
        (sorted(sources)[first : first + GROUP], flags)
        for (_, flags), sources in alike.items()
        for first in range(0, len(sources), GROUP)
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, default=[ROOT])
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--flag", action="append", default=[], help="a further flag for the compiler")
    args = parser.parse_args()

    work = groups(args.build.resolve(), [path.resolve() for path in args.paths], args.flag)
    if not work:
        parser.error("none of these is compiled; for a header, name a file that includes it")
    with ThreadPoolExecutor(args.jobs) as pool:
        lines = sorted({line for found in pool.map(lambda group: findings(*group), work) for line in found})
    files = sum(len(sources) for sources, _ in work)
    print(*lines, f"clang-tidy: {len(lines)} findings in {files} files", sep="\n")
    return 1 if lines else 0


if __name__ == "__main__":
    sys.exit(main())

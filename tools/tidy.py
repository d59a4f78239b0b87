"""Run clang-tidy on the given files and folders, or on all, and print each finding once.

Most of its time goes to library headers, so files with the same flags are checked as one. Where they cannot
be, because two define the same private name, the group is halved.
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
GROUP = 8


def findings(sources: list[Path], flags: tuple[str, ...]) -> list[str]:
    tidy = [Path(sys.executable).with_name("clang-tidy"), "--quiet", f"--config-file={ROOT / '.clang-tidy'}"]
    with tempfile.NamedTemporaryFile("w", suffix=".cpp") as merged:
        merged.writelines(f'#include "{source}"  // NOLINT\n' for source in sources)
        merged.flush()
        checked = merged.name if len(sources) > 1 else sources[0]
        # The compiler's warnings are the build's job.
        done = subprocess.run([*tidy, checked, "--", *flags, "-w"], capture_output=True, text=True)
    if len(sources) > 1 and "[clang-diagnostic-error]" in done.stdout:
        half = len(sources) // 2
        return findings(sources[:half], flags) + findings(sources[half:], flags)
    found = FINDING.findall(done.stdout) or ([f"{sources}: {done.stderr}"] if done.returncode else [])
    return [line.removeprefix(f"{ROOT}/") for line in found]


def groups(build: Path, paths: list[Path]) -> list[tuple[list[Path], tuple[str, ...]]]:
    alike = defaultdict(list)
    for entry in json.loads((build / "compile_commands.json").read_text()):
        source = Path(entry["file"])
        if not source.is_relative_to(build) and any(map(source.is_relative_to, paths)):
            words = shlex.split(entry["command"])
            # Highway includes such a file again for each SIMD target.
            alone = source if "foreach_target.h" in source.read_text(encoding="utf-8") else None
            alike[tuple(words[1 : words.index("-o")]), alone].append(source)
    return [
        (sorted(sources)[first : first + GROUP], flags)
        for (flags, _), sources in alike.items()
        for first in range(0, len(sources), GROUP)
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, default=[ROOT])
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    parser.add_argument("--jobs", type=int)
    args = parser.parse_args()

    work = groups(args.build.resolve(), [path.resolve() for path in args.paths])
    if not work:
        parser.error("none of these is compiled; for a header, name a file that includes it")
    with ThreadPoolExecutor(args.jobs) as pool:
        lines = sorted({line for found in pool.map(lambda group: findings(*group), work) for line in found})
    files = sum(len(sources) for sources, _ in work)
    print(*lines, f"clang-tidy: {len(lines)} findings in {files} files", sep="\n")
    return 1 if lines else 0


if __name__ == "__main__":
    sys.exit(main())

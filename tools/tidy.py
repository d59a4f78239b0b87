"""Run clang-tidy on the given files and folders, or on all, and print each finding once."""

import argparse
import json
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
FINDING = re.compile(r"^(?:\S+:\d+:\d+: )?(?:error|warning): .*", re.MULTILINE)


def findings(source: Path, build: Path) -> list[str]:
    # Clang and GCC mean different things by some warning flags; the compiler's warnings are the build's job.
    command = [Path(sys.executable).with_name("clang-tidy"), "--quiet", "-p", build, "--extra-arg=-w", source]
    done = subprocess.run(command, capture_output=True, text=True)
    found = FINDING.findall(done.stdout) or ([f"{source}: {done.stderr}"] if done.returncode else [])
    return [line.removeprefix(f"{ROOT}/") for line in found]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, default=[ROOT])
    parser.add_argument("--build", type=Path, default=ROOT / "build")
    parser.add_argument("--jobs", type=int)
    args = parser.parse_args()

    compiled = {Path(entry["file"]) for entry in json.loads((args.build / "compile_commands.json").read_text())}
    sources = sorted(
        source
        for source in compiled
        if not source.is_relative_to(args.build.resolve())
        and any(source.is_relative_to(path.resolve()) for path in args.paths)
    )
    if not sources:
        parser.error("none of these is compiled; for a header, name a file that includes it")
    with ThreadPoolExecutor(args.jobs) as pool:
        lines = sorted({line for found in pool.map(lambda s: findings(s, args.build), sources) for line in found})
    print(*lines, f"clang-tidy: {len(lines)} findings in {len(sources)} files", sep="\n")
    return 1 if lines else 0


if __name__ == "__main__":
    sys.exit(main())

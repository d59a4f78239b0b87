"""Run the fuzz targets: by default briefly and repeatably, or with --seconds for a longer search."""

import argparse
import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from seeds import ROOT, SEEDS

SHORT_RUN = 3000


def dictionary():
    """The short texts in the readers' source, which are the words that they look for."""
    sources = [*(ROOT / "src/io").rglob("*.cpp"), *(ROOT / "src/model").glob("*.cpp")]
    words = {word for path in sources for word in re.findall(rb'"([^"\\/{\n]{2,14})"', path.read_bytes())}
    words |= {b"1e999", b"1e-300", b"18446744073709551615", b"\r\n", "\ufeff".encode(), "\u0301".encode()}
    return "".join('"' + "".join(f"\\x{byte:02x}" for byte in word) + '"\n' for word in sorted(words))


def fuzz(target, args):
    folder = args.build / "fuzz"
    corpus = folder / (target if args.seconds else f"{target}-short")
    if not args.seconds:
        shutil.rmtree(corpus, ignore_errors=True)
    corpus.mkdir(exist_ok=True)
    for number, seed in enumerate(SEEDS[target]):
        (corpus / f"seed-{number}").write_bytes(seed.encode() if isinstance(seed, str) else seed)
    length = [f"-max_total_time={args.seconds}"] if args.seconds else ["-seed=1", f"-runs={SHORT_RUN}"]
    command = [args.build / "bin/fuzz", f"--target={target}", corpus, *length, "-max_len=1500", "-timeout=30"]
    command += [f"-dict={folder}/words.dict", f"-artifact_prefix={folder}/{target}-"]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    progress = re.findall(r"^#\d.*\n", done.stderr, re.MULTILINE)
    report = done.stderr.rpartition(progress[-1])[2] if progress else done.stderr
    print(f"{target}: {report if done.returncode else progress[-1]}", end="", flush=True)
    return done.returncode == 0


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", default=list(SEEDS))
    parser.add_argument("--build", type=Path, default=ROOT / "build/sanitize")
    parser.add_argument("--seconds", type=int, help="for each target; what it finds is kept for the next run")
    parser.add_argument("--jobs", type=int, default=1)
    args = parser.parse_args()
    (args.build / "fuzz").mkdir(exist_ok=True)
    (args.build / "fuzz/words.dict").write_text(dictionary())
    with ThreadPoolExecutor(args.jobs) as pool:
        sys.exit(0 if all(list(pool.map(lambda target: fuzz(target, args), args.targets))) else 1)

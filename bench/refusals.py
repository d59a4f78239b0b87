"""Time the refusal of input that is past a limit, under a cap of 4 GB. The target is a second."""

import argparse
import re
import sys
import time

import harness

sys.path.append(str(harness.ROOT / "tests/command"))
from past_limits import CASES, run_capped


def add_arguments(parser: argparse.ArgumentParser) -> None:
    harness.add_common_arguments(parser)


def run(args: argparse.Namespace) -> None:
    print("| Input | Commands | Slowest, s |\n|---|---|---|")
    for case in CASES:
        if not re.search(args.only, case.label):
            continue
        seconds = []
        with harness.scratch_folder() as folder:
            for arguments in case.prepare(folder):
                start = time.perf_counter()
                done = run_capped([args.freqbound.resolve(), *arguments], folder)
                seconds.append(time.perf_counter() - start)
                if done.returncode != case.status or case.message not in done.stdout + done.stderr:
                    raise harness.WrongAnswerError(f"{case.label}: {arguments}: {done.stderr}")
        print(f"| {case.label} | {len(seconds)} | {max(seconds):.3f} |", flush=True)


if __name__ == "__main__":
    harness.main(__doc__, add_arguments, run)

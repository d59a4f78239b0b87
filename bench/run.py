"""Run every benchmark in this folder, or those named."""

import argparse
import importlib
import multiprocessing
import sys
from pathlib import Path

#: For each script, the options that make its smallest run. Those that the user gives come later, and win.
QUICK = {
    "audit": "--only czech",
    "budget": "--only mushroom --formulae 5",
    "estimate": "--only mushroom --estimates 5",
    "interfaces": "--baskets 500",
    "large_file": "--only retail --gigabytes 0.01",
    "marginals": "--only random.10.2",
    "mine": "--only closed.mushroom",
    "papers": "--only deducing.connect --formulae 5",
    "protocol": "--only mushroom --formulae 20 --highs-formulae 2",
    "python_mining": "--only groceries",
    "reading": "--only invoices --megabytes 8",
    "spark": "--only spark.mushroom.0.1",
    "summarize": "--only chess.1000",
    "wide": "--only scope",
}


def run_script(name: str, arguments: list[str]) -> None:
    # Each script parses for itself, since two may give one option different defaults.
    script = importlib.import_module(name)
    parser = argparse.ArgumentParser(allow_abbrev=False)
    script.add_arguments(parser)
    script.run(parser.parse_known_args(arguments)[0])


def main() -> None:
    paths = sorted(path for path in Path(__file__).parent.glob("*.py") if path.name != Path(__file__).name)
    modules = {path.stem: importlib.import_module(path.stem) for path in paths}
    scripts = {name: m for name, m in modules.items() if hasattr(m, "add_arguments") and hasattr(m, "run")}
    overview = argparse.ArgumentParser(description=__doc__, conflict_handler="resolve", allow_abbrev=False)
    overview.add_argument("--script", action="append", choices=scripts, help="run only this; may be repeated")
    overview.add_argument("--quick", action="store_true", help="a small row of each, to see that all run")
    for script in scripts.values():
        script.add_arguments(overview)
    args = overview.parse_args()

    failed = []
    for name in args.script or scripts:
        print(f"\n## {name}", flush=True)
        if args.quick and name not in QUICK:
            print("It has no quick run.")
            continue
        smallest = f"--repeat 1 {QUICK[name]}".split() if args.quick else []
        # In a new process, since Linux counts what a script has imported in the peak memory of its children.
        process = multiprocessing.get_context("spawn").Process(
            target=run_script, args=(name, [*smallest, *sys.argv[1:]])
        )
        process.start()
        process.join()
        if process.exitcode != 0:
            failed.append(name)
    if failed:
        sys.exit(f"these benchmarks failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()

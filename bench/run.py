"""Run every benchmark in this folder, or those named."""

import argparse
import importlib
from pathlib import Path


def main() -> None:
    paths = sorted(path for path in Path(__file__).parent.glob("*.py") if path.name != Path(__file__).name)
    modules = {path.stem: importlib.import_module(path.stem) for path in paths}
    scripts = {name: m for name, m in modules.items() if hasattr(m, "add_arguments") and hasattr(m, "run")}

    # Each script parses for itself, since two may give one option different defaults.
    overview = argparse.ArgumentParser(description=__doc__, conflict_handler="resolve")
    overview.add_argument("--script", action="append", choices=scripts, help="run only this; may be repeated")
    for script in scripts.values():
        script.add_arguments(overview)
    for name in overview.parse_args().script or scripts:
        parser = argparse.ArgumentParser(allow_abbrev=False)
        scripts[name].add_arguments(parser)
        print(f"\n## {name}", flush=True)
        scripts[name].run(parser.parse_known_args()[0])


if __name__ == "__main__":
    main()

"""Check that includes point one way, and that no two headers define the same type in namespace fb."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

INCLUDE = re.compile(r'^\s*#\s*include\s*["<](\w+)/(\S+)[">]', re.MULTILINE)
# Comments, literals and preprocessor lines, whose braces do not count. A quote after a digit groups digits.
NOT_CODE = re.compile(
    r"""//[^\n]*|/\*.*?\*/|R"(\w*)\(.*?\)\1"|"(?:\\.|[^"\\\n])*"|(?<!\w)'(?:\\.|[^'\\\n])+'|^\#[^\n]*""",
    re.DOTALL | re.MULTILINE,
)
NAMESPACE = re.compile(r"\bnamespace\s*([\w:]*)\s*$")
TYPE = re.compile(
    r"\b(?:struct|class|union|enum)\s+(?:(?:\[\[.*?\]\]|alignas\(.*?\))\s*)?"
    r"(\w+)\s*(?:final\s*)?(?::(?!:)[^(]*)?$"
)
ALIAS = re.compile(r"\busing\s+(\w+)\s*=")


def allowed_layers(root: Path) -> dict[str, set[str]]:
    """What each folder may include. "public" stands for the public headers beyond freqbound/types/."""
    listed = re.search(r"foreach\(layer ([\w ]+)\)", (root / "CMakeLists.txt").read_text())
    assert listed, "CMakeLists.txt lists no layers"
    order = listed[1].split()
    allowed = {f"src/{layer}": {*order[: place + 1]} for place, layer in enumerate(order)}
    allowed["src/api"].add("public")
    allowed["src/io"] = {"base", "model", "io"}
    allowed["src/release"] = {"base", "model", "io", "release"}
    allowed["src/verify"] = {"base", "model", "verify"}
    allowed["src/cli"] = {"public", "cli"}
    allowed["python"] = allowed["include"] = allowed["examples"] = {"public"}
    allowed["include/freqbound/types"] = set()
    return allowed


def wrong_includes(root: Path) -> Iterator[str]:
    allowed = allowed_layers(root)
    layers = {folder.name for folder in (root / "src").iterdir()}
    yield from (f"src/{layer} is not a layer" for layer in layers if f"src/{layer}" not in allowed)
    for folder, may_include in allowed.items():
        for path in sorted([*(root / folder).rglob("*.h"), *(root / folder).rglob("*.cpp")]):
            text = path.read_text(encoding="utf-8")
            if '#include "../' in text:
                yield f"{path.relative_to(root)} includes by a relative path"
            for first, rest in INCLUDE.findall(text):
                public = first == "freqbound" and not rest.startswith("types/")
                if (public or first in layers) and ("public" if public else first) not in may_include:
                    yield f"{path.relative_to(root)} must not include {first}/{rest}"


def defined_types(text: str) -> Iterator[str]:
    """The qualified names of the types and aliases that stand directly in a namespace."""
    scopes: list[str | None] = []
    for head, sign in re.findall(r"([^{};]*)([{};])", NOT_CODE.sub(" ", text)):
        if sign == "}":
            scopes.pop()
            continue
        if None not in scopes and (name := (TYPE if sign == "{" else ALIAS).search(head)):
            yield "::".join([*filter(None, scopes), name[1]])
        if sign == "{":
            namespace = NAMESPACE.search(head)
            scopes.append(namespace[1] if namespace else None)


def repeated_types(root: Path) -> Iterator[str]:
    """The linker would silently give two such types the same inline functions."""
    homes: dict[str, Path] = {}
    for path in sorted((root / "src").rglob("*.h")):
        for name in defined_types(path.read_text(encoding="utf-8")):
            if name.startswith("fb::") and (home := homes.setdefault(name, path)) != path:
                yield f"{name} is defined in {home.relative_to(root)} and in {path.relative_to(root)}"


if __name__ == "__main__":
    project = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).resolve().parents[1]
    sys.exit("\n".join([*wrong_includes(project), *repeated_types(project)]) or 0)

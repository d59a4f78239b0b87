"""Write a stub for each function that our archives call in some shared libraries.

With the stubs linked first, the linker needs nothing from such a library, and it is loaded by the first call
(src/api/deferred/first_call.cpp). A library whose data we use is still loaded at the start, as usual.
"""

import argparse
import re
import subprocess
from pathlib import Path

STUB = """
  .text
  .globl {name}
  .hidden {name}
  .type {name}, @function
{name}:
  lea 1f(%rip), %r11
  jmp *(%r11)
  .data
  .balign 8
1: .quad fb_first_call, 2f, 3f
  .section .rodata
2: .asciz "{name}"
3: .asciz "{library}"
"""


def output(*words: str | Path) -> str:
    return subprocess.run(words, capture_output=True, text=True, check=True).stdout


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for option in ("--nm", "--readelf"):
        parser.add_argument(option, required=True)
    for option in ("--archives", "--libraries"):
        parser.add_argument(option, type=Path, nargs="+", required=True)
    parser.add_argument("--output", type=Path, required=True)
    args = parser.parse_args()

    called = set(re.findall(r" U (\w+)", output(args.nm, "--undefined-only", *args.archives)))
    stubs = []
    for path in args.libraries:
        (library,) = re.findall(r"\(SONAME\).*\[(.+)\]", output(args.readelf, "-d", path))
        functions = re.findall(r" T (\w+)", output(args.nm, "--dynamic", "--defined-only", path))
        stubs += [STUB.format(name=name, library=library) for name in sorted(called.intersection(functions))]
    args.output.write_text(f'asm(R"(\n  .pushsection .text{"".join(stubs)}  .popsection\n)");\n')


if __name__ == "__main__":
    main()

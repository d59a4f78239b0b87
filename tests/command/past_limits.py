"""Input past the limits of docs/limits.md. test_limits.py checks each refusal; bench/refusals.py times it."""

import gzip
import io
import resource
import subprocess
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

MILLION = 1_000_000
MB = 1 << 20
HUGE = "1e999999999"
ADDRESS_SPACE = 4 << 30

HELPERS = {
    "ok.facts": "total: 9\na: 5\n",
    "ok.dat": "a b\na\nb a\n",
    "ok.csv": "x,y\n1,p\n2,q\n2,p\n3,p\n",
    "ok.json": '{"format": "freqbound proof", "version": 1, "unit": "count", "claims": []}',
    "many.pcnf": "p pcnf 10001 0 0",
    "long.toml": '[[table]]\nfile = "t.csv"\nrows = ["a", "b", "c"]\nmissing = "0"\n',
    "table.toml": '[[table]]\nfile = "t.csv"\nrows = ["area"]\n',
}

# Every way to have such a file read; {} is its name.
DATA = ["info {}", "count {} a", "summarize {} --min-count 1 -o out", "mine {} --min-count 1"]
DATA += ["rules {} --min-count 1 --min-confidence 0.5"]
SOURCE = ["bound {} a", "check {}", "audit {}", "verify ok.json {}", "bound ok.facts a --with {}"]
FACTS = ["info {}", *SOURCE]
SUMMARY = [*FACTS, *DATA[3:]]
LISTING = [
    f"{command} --rows 99 --source-min-count 1 --source-kind closed" for command in (*SOURCE[:4], *DATA[3:])
]
QUERIES = ["bound ok.facts --queries {}", "count ok.dat --queries {}"]
QUERIES += ["summarize ok.dat --budget 9 --workload {} -o out"]
PROOF = ["verify {} ok.facts"]
TABLE = [command.format("table.toml") for command in FACTS]


@dataclass
class Case:
    label: str
    commands: list[str]
    message: str
    name: str = "unused"
    #: A number stands for a file of that size which takes no room.
    content: Callable[[], str | bytes | int] = str
    status: int = 2

    def prepare(self, folder):
        """Writes the files, and returns the arguments of each command."""
        for name, content in {**HELPERS, self.name: self.content()}.items():
            with (folder / name).open("wb") as file:
                if isinstance(content, int):
                    file.truncate(content)
                else:
                    file.write(content.encode() if isinstance(content, str) else content)
        return [command.replace("{}", self.name).split() for command in self.commands]


def run_capped(command, folder, address_space=ADDRESS_SPACE):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (address_space, address_space))

    return subprocess.run(
        command, cwd=folder, preexec_fn=cap, capture_output=True, text=True, errors="replace", timeout=300
    )


@cache
def gzip_bomb(line, start=b""):
    """It would fill 16 GB."""
    return gzip.compress(start) + gzip.compress(line * (4 * MB // len(line))) * 4096


def zstd_bomb(byte, start=b""):
    """It would fill 128 GB, in blocks that each repeat one byte."""
    header = b"\x28\xb5\x2f\xfd\x00\x58" + (len(start) << 3).to_bytes(3, "little") + start
    return header + (b"\x02\x00\x10" + byte) * MB


def workbook(sheet, strings="", styles=""):
    parts = [("worksheet", "a"), ("styles", "c"), ("sharedStrings", "b")]
    links = "".join(f'<r Id="{name}" Type="/{kind}" Target="{name}"/>' for kind, name in parts)
    members = {"_rels/workbook.xml.rels": links, "workbook.xml": '<sheet name="a" id="a"/>'}
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in {**members, "a": sheet, "b": strings, "c": styles}.items():
            archive.writestr(f"xl/{name}", f"<x>{content}</x>")
    return packed.getvalue()


def nested(opening, middle, closing, depth=MILLION):
    return opening * depth + middle + closing * depth


def proof(value, quantity="a"):
    conclusion = f'{{"quantity": "{quantity}", "relation": "<=", "value": {value}}}'
    claim = f'{{"conclusion": {conclusion}, "whole_rows": false, "premises": [], "steps": [{{}}]}}'
    return HELPERS["ok.json"].replace("[]", f"[{claim}]")


def release(keys):
    return HELPERS["table.toml"] + keys


def areas(labels):
    return "area,n\n" + "".join(f"{label},{number + 1}\n" for number, label in enumerate(labels))


BRACKETS = "nest at most 500"
JSON = "JSON may nest at most 16"
TOML = "dotted keys may nest at most 16"
EXPONENT = "exponent may be at most 300"
EXPANDS = "expands over 500 times"
WHOLE = "at most 2048 MB"
DEEP = nested("(", "a", ")")
ANSWER = '{"query": "a", "unit": "count", "lower": 1, "upper": %s}'
WIDE = "total: 9\n" + "".join(f"a{n}: 5\n" for n in range(23))
SPACED = " ".join(map(str, range(40)))
BOOKS = [*DATA, "audit {}"]
REPEATED_STRING = '<row><c t="s"><v>0</v></c></row>' * 10_000

CASES = [
    Case("brackets in a query", QUERIES, BRACKETS, "q.txt", lambda: DEEP),
    Case("counts in a query", QUERIES, BRACKETS, "q.txt", lambda: nested("atleast(1,", "a", ")")),
    Case("brackets in a fact", FACTS, BRACKETS, "f.facts", lambda: DEEP + ": 1"),
    Case(
        "brackets in an answer", SOURCE, BRACKETS, "a.jsonl", lambda: ANSWER.replace('"a"', f'"{DEEP}"') % 1
    ),
    Case("brackets in a proof", PROOF, BRACKETS, "p.json", lambda: proof(1, DEEP), status=1),
    Case("JSON in a proof", PROOF, JSON, "p.json", lambda: proof(nested("[", "", "]"))),
    Case("JSON in an answer", SOURCE, JSON, "a.jsonl", lambda: ANSWER % nested("[", "", "]")),
    Case(
        "JSON in a listing",
        LISTING,
        JSON,
        "l.jsonl",
        lambda: f'{{"itemset": ["a"], "count": {nested("[", "", "]")}}}',
    ),
    Case("TOML lists", FACTS, TOML, "r.toml", lambda: "facts = " + nested("[", "", "]")),
    Case("TOML tables", FACTS, TOML, "r.toml", lambda: "a = " + nested("{a=", "1", "}")),
    Case("TOML keys", FACTS, TOML, "r.toml", lambda: '",".' * MILLION + "a = 1"),
    Case("XML", BOOKS, "XML may nest at most 100", "w.xlsx", lambda: workbook(nested("<a>", "", "</a>"))),
    Case(
        "indented labels",
        TABLE,
        "more than 50 deep",
        "t.csv",
        lambda: areas("  " * n + f"L{n}" for n in range(60)),
    ),
    Case("exponent in a fact", FACTS, EXPONENT, "f.facts", lambda: f"a: 0..{HUGE}"),
    Case("exponent in a query", QUERIES, EXPONENT, "q.txt", lambda: f"{HUGE}*[a]"),
    Case("exponent in a PSAT file", FACTS, EXPONENT, "f.pcnf", lambda: f"p pcnf 1 0 1\na 1 {HUGE}"),
    Case("exponent in a CSV answer", SOURCE[:2], EXPONENT, "a.csv", lambda: f"query,count\na,{HUGE}"),
    Case("exponent in a JSON answer", SOURCE, EXPONENT, "a.jsonl", lambda: ANSWER % HUGE.replace("e", "e-")),
    Case("exponent in a proof", PROOF, EXPONENT, "p.json", lambda: proof(f'"{HUGE}"')),
    Case("JSON number in a proof", PROOF, "overflow", "p.json", lambda: proof(HUGE)),
    Case("exponent in a listing", LISTING, "is not a number", "l.txt", lambda: f"a ({HUGE})"),
    Case(
        "exponent in a marker", FACTS, EXPONENT, "r.toml", lambda: release(f'markers = {{ x = "<{HUGE}" }}')
    ),
    Case(
        "exponent in a rounding", FACTS, "line 4", "r.toml", lambda: release(f'rounding = "nearest {HUGE}"')
    ),
    Case("exponent in a table", TABLE, "cell B3", "t.csv", lambda: f"area,n\nA,1\nB,{HUGE}\nC,2"),
    Case(
        "exponent in a column",
        [f"count {{}} true {option}" for option in ("--where x>0", "--bins x:2", "--weight x")],
        "line 3",
        "d.csv",
        lambda: HELPERS["ok.csv"].replace("2,q", f"{HUGE},q"),
    ),
    Case(
        "exponent in an option",
        [
            f"{command}{HUGE}"
            for command in (
                "mine ok.dat --min-support ",
                "summarize ok.dat -o out --min-support ",
                "rules ok.dat --top 1 --min-confidence ",
                "count ok.csv true --bins x=",
                "count ok.csv true --bins x:",
            )
        ],
        EXPONENT,
    ),
    Case(
        "no number in an option",
        [
            f"{command}{HUGE}"
            for command in (
                "mine ok.dat --min-count ",
                "mine ok.dat --top ",
                "summarize ok.dat -o out --budget ",
                "check ok.facts --time-limit ",
                "audit ok.facts --threshold ",
                "count ok.csv true --where x>",
            )
        ],
        HUGE,
    ),
    Case("digits in a number", FACTS, "at most 20000 characters", "f.facts", lambda: "a: " + "9" * MILLION),
    Case("count in a table", TABLE, "below 2^62", "t.csv", lambda: f"area,n\nA,{2**62}\nB,1"),
    Case(
        "rows of a listing",
        ["check {} --source-min-count 1 --rows " + str(2**60)],
        "2^60",
        "l.txt",
        lambda: "a (1)",
    ),
    Case("gzip of baskets", DATA, EXPANDS, "d.dat.gz", lambda: gzip_bomb(b"a\n")),
    Case("gzip of a table", DATA, EXPANDS, "d.csv.gz", lambda: gzip_bomb(b"1,0\n", b"a,b\n")),
    Case("gzip of facts", FACTS, EXPANDS, "f.facts.gz", lambda: gzip_bomb(b"\n")),
    Case("gzip of queries", QUERIES + PROOF, EXPANDS, "q.gz", lambda: gzip_bomb(b"a\n")),
    Case("gzip of a listing", LISTING, EXPANDS, "l.txt.gz", lambda: gzip_bomb(b"a (1)\n")),
    Case("gzip of a published table", TABLE, EXPANDS, "t.csv", lambda: gzip_bomb(b"a,1\n")),
    Case("zstd of baskets", DATA, EXPANDS, "d.dat.zst", lambda: zstd_bomb(b"\n", b"a b\nb a\n")),
    Case("zstd of one line", DATA, EXPANDS, "d.csv.zst", lambda: zstd_bomb(b",")),
    Case("zstd of a summary", SUMMARY, EXPANDS, "s.fqb", lambda: zstd_bomb(b"\0", b"\x89FQB\r\n\x1a\n")),
    Case("sheet of a workbook", BOOKS, EXPANDS, "w.xlsx", lambda: workbook("<a/>" * (17 * MB))),
    Case(
        "string of a workbook, in every cell",
        BOOKS,
        EXPANDS,
        "w.xlsx",
        lambda: workbook(REPEATED_STRING, f"<si><t>{' ' * MB}</t></si>"),
    ),
    Case("size of facts", FACTS, WHOLE, "f.facts", lambda: 2049 * MB),
    Case("size of a summary", SUMMARY, WHOLE, "s.fqb", lambda: 2049 * MB),
    Case("size of queries", QUERIES + PROOF, WHOLE, "q.txt", lambda: 2049 * MB),
    Case("size of a published table", TABLE, "at most 64 MB", "t.csv", lambda: "a,1\n" * (17 * MB)),
    Case(
        "cells of a published table",
        TABLE,
        "at most 20,000,000 cells",
        "t.csv",
        lambda: "a,1\n" + ",\n" * (10 * MB),
    ),
    Case("size of a row", DATA, "at most 64 MB", "d.csv", lambda: "a," * (33 * MB)),
    Case(
        "size of a later row",
        DATA,
        "at most 64 MB",
        "d.csv",
        lambda: "a,b\nb,a\na\n" * 9999 + '"' + "a\n" * (65 * MB),
    ),
    Case(
        "columns",
        ["info {} --layout table"],
        "at most 1000000 columns",
        "d.csv",
        lambda: "a," * (20 * MILLION) + "a\n",
    ),
    Case("bins", ["info ok.csv --bins x:10001"], "from 2 to 10000"),
    Case("PSAT variables", FACTS, "at most 1,000,000", "f.pcnf", lambda: "p pcnf 1000001 0 0"),
    Case(
        "cells with no row",
        ["info long.toml"],
        "fill in at most",
        "t.csv",
        lambda: "a,b,c,n\n" + "".join(f"A{n}x,B{n}x,C{n}x,1\n" for n in range(200)),
    ),
    Case(
        "cells of --by",
        ["audit {} --by " + ",".join(f"a{n}" for n in range(23))],
        "can be listed",
        "f.facts",
        lambda: WIDE,
    ),
    Case(
        "items of --method rules",
        ["bound {} --method rules " + "&".join(f"a{n}" for n in range(17))],
        "at most 16",
        "f.facts",
        lambda: WIDE,
    ),
    Case(
        "results written",
        ["mine {} --min-count 1 -o out"],
        "1,000,000,000",
        "d.dat",
        lambda: f"{SPACED}\n" * 2,
        3,
    ),
    Case("results held", ["mine {} --top 50000001"], "50,000,000", "d.dat", lambda: f"{SPACED}\n" * 2, 3),
    Case(
        "itemsets behind rules",
        [DATA[4], DATA[3] + " --levels"],
        "50,000,000",
        "d.dat",
        lambda: f"{SPACED}\n" * 2,
        3,
    ),
    Case("rounded listing", LISTING[:2], "20,000,000", "l.txt", lambda: f"{SPACED} (0.5)", 3),
    Case(
        "attributes in a proof",
        ["verify {} many.pcnf"],
        "over 10000",
        "p.json",
        lambda: proof(1, "|".join(map(str, range(1, 10_002)))).replace("count", "share"),
        3,
    ),
    Case("bands", TABLE, "more than 5000 bands", "t.csv", lambda: areas(f"{n}-{n + 2}" for n in range(5001))),
]

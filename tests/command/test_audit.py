import csv
import itertools
import random
import re
import shutil
import subprocess
from html.parser import HTMLParser

import pytest


def audit(freqbound, source, *options, status=1):
    return freqbound("audit", source, "--format", "jsonl", *options, status=status).records


def by_cell(records):
    return {frozenset(record["cell"].values()): record for record in records}


def ends(records, *cell):
    record = by_cell(records)[frozenset(cell)]
    return record["lower"], record["upper"]


def copy_case(cases, name, folder):
    shutil.copytree(cases / "users" / name, folder, dirs_exist_ok=True)


def test_five_linked_tables(freqbound, cases):
    source = cases / "users/five-linked-tables/release.toml"
    found = audit(freqbound, source, "--explain")
    for cell, expected in {
        ("North", "16-39"): (20, 20),
        ("North", "65+"): (14, 14),
        ("West", "16-39"): (16, 16),
        ("West", "65+", "Female"): (1, 2),
        ("West", "65+", "Yes"): (3, 3),
    }.items():
        assert ends(found, *cell) == expected
    everyone = by_cell(found)[frozenset({"65+"})]
    assert (everyone["kind"], everyone["shares"]) == ("uniform", {"diagnosed": "Yes"})
    west = by_cell(found)[frozenset({"West", "65+"})]
    assert [(w["lower"], w["upper"]) for w in west["without"]] == [(2, 5), (2, 3), (2, 3), (3, 3), (3, 15)]
    assert west["removed_by"] == ["t1_area_by_age.csv", "t5_west_only_rounded.csv"]
    assert all(f"{table}_" in west["argument"] for table in ("t1", "t2", "t3", "t5"))
    assert "t4_" not in west["argument"]
    assert ends(audit(freqbound, source, "--by", "area,age,sex"), "West", "40-64", "Male") == (3, 7)
    assert audit(freqbound, source, "--explain", "--threads", "1") == found


@pytest.mark.parametrize(
    ("meaning", "expected"),
    [
        (">=0", [(0, 2), (0, 2), (2, 4), (3, 5)]),
        ("0..4", [(0, 1), (1, 2), (3, 4), (3, 4)]),
        (">=1", [(1, 1), (1, 1), (3, 3), (4, 4)]),
        ("1..4", [(1, 1), (1, 1), (3, 3), (4, 4)]),
        ("0", None),
    ],
)
def test_what_the_marker_means(freqbound, cases, tmp_path, meaning, expected):
    copy_case(cases, "what-the-marker-means", tmp_path)
    (tmp_path / "canada.toml").write_text((tmp_path / "canada.toml").read_text().replace("1..4", meaning))
    (tmp_path / "uk.toml").write_text(
        '[[table]]\nfile = "uk_style_wide.csv"\nrows = ["district"]\ncolumns = "tenure"\n'
        f'markers = {{ "[c]" = "{meaning}", "[z]" = "0" }}'
    )
    uk, canada = (audit(freqbound, name, "--by", "district,tenure") for name in ("uk.toml", "canada.toml"))
    hidden = list(itertools.product(["Ashby", "Brook"], ["Owner", "Renter"]))
    if expected is None:
        assert uk == canada == []
        freqbound("check", "uk.toml", status=1)
    else:
        assert [ends(uk, *cell) for cell in hidden] == [ends(canada, *cell) for cell in hidden] == expected


def test_random_rounding(freqbound, cases, tmp_path):
    copy_case(cases, "random-rounding", tmp_path)
    cells = audit(freqbound, "release.toml", "--by", "tract,age")
    assert [(cell["lower"], cell["upper"]) for cell in cells] == [
        *[(1, 1), (6, 6), (11, 11), (16, 16)],
        *[(0, 3), (0, 3), (46, 49), (0, 3)],
        *[(6, 14), (11, 19), (21, 29), (6, 14)],
    ]
    assert [found["cell"] for found in audit(freqbound, "release.toml")] == [
        {"age": "0 to 14", "tract": "Tract 1"}
    ]
    (tmp_path / "wrong.toml").write_text((tmp_path / "release.toml").read_text().replace("random", "nearest"))
    freqbound("check", "wrong.toml", status=1)


def test_age_bands_that_differ(freqbound, cases):
    source = cases / "users/age-bands-that-differ/release.toml"
    (found,) = audit(freqbound, source)
    assert (found["cell"], found["lower"], found["upper"]) == ({"area": "Elm County", "age": "16-17"}, 2, 2)
    cells = audit(freqbound, source, "--by", "area,age")
    assert [ends(cells, area, "18-24") for area in ("Elm County", "Eastfield", "Westfield")] == [
        (24, 24),
        (12, 14),
        (10, 12),
    ]


@pytest.mark.parametrize(
    ("name", "by", "rows"),
    [
        ("czech-bf-abce-ade", "A,B,C,D,E,F", 64),
        ("czech-all-4way", "A,B,C,D,E,F", 64),
        ("gauss-cube10-integer-gap", "a,b,c", 82),
    ],
)
def test_known_bounds(freqbound, cases, name, by, rows):
    cells = audit(freqbound, cases / f"facts/{name}.facts", "--by", by, status=None)
    ours = {cell["query"]: (cell["lower"], cell["upper"], cell["status"]) for cell in cells}
    ours = {frozenset(query.split(" & ")): value for query, value in ours.items()}
    with (cases / f"facts/{name}.expected.tsv").open() as file:
        expected = [row for row in csv.DictReader(file, delimiter="\t") if row["upper"] and not row["flags"]]
    assert len(expected) == rows
    for row in expected:
        assert ours[frozenset(row["query"].split(" & "))] == (int(row["lower"]), int(row["upper"]), "tight")


def test_many_areas_tied_by_totals_agree_with_bound(freqbound, tmp_path):
    rng = random.Random(1)
    truth = {cell: rng.randrange(7) for cell in itertools.product(range(400), range(4), range(2))}
    counts = {}
    for cell, count in truth.items():
        for margin in itertools.product(*((f"v{value}", "Total") for value in cell)):
            counts[margin] = counts.get(margin, 0) + count
    for area in range(400):
        for age, sex in itertools.product(rng.sample(range(4), 3), range(2)):
            counts[f"v{area}", f"v{age}", f"v{sex}"] = "x"
    (tmp_path / "t.csv").write_text(
        "a,b,c,n\n" + "".join(f"{','.join(cell)},{n}\n" for cell, n in counts.items())
    )
    (tmp_path / "r.toml").write_text(
        '[[table]]\nfile = "t.csv"\nrows = ["a", "b", "c"]\nmarkers = { x = ">=0" }'
    )
    cells = audit(freqbound, "r.toml", "--by", "a,b,c")
    assert all(
        c["status"] == "tight" and c["lower"] <= n <= c["upper"]
        for c, n in zip(cells, truth.values(), strict=True)
    )
    sample = rng.sample(cells, 20)
    answers = freqbound("bound", "r.toml", *(cell["query"] for cell in sample), "--format", "jsonl").records
    assert [(a["lower"], a["upper"]) for a in answers] == [(c["lower"], c["upper"]) for c in sample]


def test_a_limit_is_never_safe(freqbound, cases):
    source = cases / "facts/czech-all-4way.facts"
    assert audit(freqbound, source, status=0) == []
    stopped = freqbound("audit", source, "--time-limit", "0.000001", "--format", "jsonl", status=3)
    assert all(record["verdict"] == "undecided" for record in stopped.records)
    assert "undecided" in stopped.err


@pytest.mark.parametrize("others", [0, 14])
def test_a_summary_gives_a_small_group_away(freqbound, tmp_path, others):
    baskets = ["a b"] * 40 + ["a"] * 2 + ["b"] * 30 + [f"c{k}" for k in range(others)] * 20
    (tmp_path / "d.dat").write_text("\n".join(baskets))
    freqbound("summarize", "d.dat", "--layout", "baskets", "--min-count", "10", "-o", "s.fqb")
    cells = audit(freqbound, "s.fqb", "--by", "a,b", "--explain")
    (found,) = (cell for cell in cells if cell["verdict"] != "safe")
    assert (found["cell"], found["lower"], found["upper"]) == ({"a": True, "b": False}, 2, 2)
    assert "the summary" in found["argument"]


def test_bad_requests(freqbound, cases, tmp_path):
    source = cases / "users/five-linked-tables/release.toml"
    assert "did you mean area" in freqbound("audit", source, "--by", "aera", status=2).err
    assert "twice" in freqbound("audit", source, "--by", "age,age", status=2).err
    assert "at least 1" in freqbound("audit", source, "--threshold", "0", status=2).err
    (tmp_path / "shares.facts").write_text("a: 30%")
    assert "total" in freqbound("audit", "shares.facts", status=2).err


def test_a_plain_table_needs_no_release_file(freqbound, cases, tmp_path):
    (tmp_path / "t.csv").write_text("Area,young,old,Total\nNorth,13,3,16\nSouth,30,9,39\n")
    assert [found["cell"] for found in audit(freqbound, "t.csv")] == [{"Area": "North", "column": "old"}]
    folder = cases / "users/five-linked-tables"
    assert len(audit(freqbound, folder / "t2_area_by_diagnosis.csv", "--by", "area,diagnosed", status=0)) == 6
    assert audit(freqbound, folder / "t3_age_by_diagnosis_long.csv")[0]["kind"] == "uniform"
    assert not (tmp_path / "release.toml").exists()


@pytest.mark.parametrize(
    ("case", "tables", "answers", "count"),
    [
        ("what-the-marker-means", ["uk_style_wide.csv"], ["1..4", "0"], 4),
        ("what-the-marker-means", ["canada_style_long.csv"], ["1..4", "0"], 4),
        ("random-rounding", ["profile.csv"], ["random 5"], 1),
        ("age-bands-that-differ", ["by_district.csv", "children_and_adults.csv"], [], 1),
    ],
)
def test_a_draft_works_once_completed(freqbound, cases, tmp_path, case, tables, answers, count):
    copy_case(cases, case, tmp_path)
    (tmp_path / "release.toml").write_text("mine")
    assert "release-2.toml" in freqbound("audit", *tables, status=2).err
    assert (tmp_path / "release.toml").read_text() == "mine"
    draft = (tmp_path / "release-2.toml").read_text()
    for answer in answers:
        freqbound("audit", "release-2.toml", status=2)
        draft = draft.replace('= "?"', f'= "{answer}"', 1)
        (tmp_path / "release-2.toml").write_text(draft)
    assert len(audit(freqbound, "release-2.toml")) == count


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data


LABEL = "<script>document.write('run')</script><img src=x>&amp;"


@pytest.fixture
def report(freqbound, tmp_path):
    (tmp_path / "t.csv").write_text(
        f"{LABEL}\nArea,young,old,Total\n{LABEL},x,9,12\n=1+1,x,x,39\nMill,x,x,50\n"
    )
    (tmp_path / "r.toml").write_text(
        '[[table]]\nfile = "t.csv"\nrows = ["<b>"]\ncolumns = "age"\nmarkers = { x = ">=0" }'
    )
    freqbound("audit", "r.toml", "--report", "audit.html", status=1)
    return tmp_path / "audit.html"


def check_page(page):
    assert not {"script", "img", "link", "iframe"} & {tag for tag, _ in page.tags}
    assert all(attrs.get("href", "#").startswith("#") for _, attrs in page.tags)
    classes = [attrs.get("class") for tag, attrs in page.tags if tag == "td"]
    assert (classes.count("exposed"), classes.count("safe")) == (2, 4)
    assert all(
        text in page.text for text in (LABEL, "exposed: 1 group", "'x' means any count", "0..39", "cell D3")
    )


def test_the_report_keeps_labels_as_text(report):
    check_page(Page(report.read_text()))


def test_the_report_in_a_browser(report, tmp_path):
    browser = shutil.which("chromium") or shutil.which("chromium-browser")
    if browser is None:
        pytest.skip("needs Chromium on the PATH")
    options = [
        "--headless",
        "--no-sandbox",
        "--disable-gpu",
        "--disable-background-networking",
        f"--user-data-dir={tmp_path / 'profile'}",
    ]
    shown = subprocess.run(
        [browser, *options, "--dump-dom", report.as_uri()], capture_output=True, timeout=120, check=True
    )
    check_page(Page(shown.stdout.decode()))


def test_a_release_with_too_many_cells_to_list(freqbound, tmp_path):
    release = ""
    for k in range(24):
        (tmp_path / f"t{k}.csv").write_text(f"a,p,q,Total\np,{'x,48' if k == 7 else '25,25'},50\nq,x,x,50\n")
        release += (
            f'[[table]]\nfile = "t{k}.csv"\nrows = ["a{k}"]\ncolumns = "b{k}"\nmarkers = {{ x = ">=0" }}\n'
        )
    (tmp_path / "r.toml").write_text('facts = ["total: 100"]\n' + release)
    cells = audit(freqbound, "r.toml", "--by", "a7,b7")
    assert [(c["lower"], c["upper"], c["verdict"]) for c in cells[::2]] == [
        (2, 2, "exposed"),
        (0, 50, "safe"),
    ]
    assert cells[0]["removed_by"] == ["t7.csv"]


def write_release(folder, *tables):
    """Each table is its rows of CSV and its keys. An x hides any count."""
    release = ""
    for k, (rows, keys) in enumerate(tables):
        (folder / f"t{k}.csv").write_text(rows.replace(" ", "\n").replace("_", " "))
        release += f'[[table]]\nfile = "t{k}.csv"\nmarkers = {{ x = ">=0" }}\n{keys}\n'
    (folder / "r.toml").write_text(release)
    return "r.toml"


def unsafe(records):
    return [(r["query"], r["lower"], r["upper"], r["kind"]) for r in records if r["verdict"] != "safe"]


ONE_WAY = 'rows = ["a"]'
TWO_WAY = 'rows = ["a"]\ncolumns = "b"'


def test_a_uniform_group_however_it_is_asked_for(freqbound, tmp_path):
    source = write_release(tmp_path, ("a,u,v,Total p,20,25,45 q,30,0,x Total,50,25,x", TWO_WAY))
    plain = audit(freqbound, source)
    for by in ("a", "b"):
        for record in audit(freqbound, source, "--by", by):
            same = [found for found in plain if found["query"] == record["query"]]
            assert same == ([] if record["verdict"] == "safe" else [record])
    assert by_cell(plain)[frozenset("v")]["shares"] == {"a": "p"}
    source = write_release(tmp_path, ("a,u,v,Total p,20,25,45 q,30,0,30", TWO_WAY))
    freqbound("audit", source, "--report", "audit.html", status=1)
    assert re.findall(r'<td class="exposed"[^>]*>(\d+)', (tmp_path / "audit.html").read_text()) == ["30"]


@pytest.mark.parametrize(
    ("tables", "by", "expected"),
    [
        pytest.param([("a,n p,64 q,x r,x Total,67", ONE_WAY)], "a", [("(a=q | a=r)", 3, 3)], id="line"),
        pytest.param([("a,n p,64 q,x r,x Total,69", ONE_WAY)], "a", [], id="at the threshold"),
        pytest.param([("a,n p,64 q,x r,x Total,x", ONE_WAY)], "a", [], id="no total"),
        pytest.param(
            [("a,u,v,w,Total p,x,x,20,23 q,x,x,30,60 Total,14,19,50,83", TWO_WAY)],
            "a,b",
            [("(b=u | b=v) & a=p", 3, 3)],
            id="row",
        ),
        pytest.param(
            [("a,n North,23 __p,20 __q,x __r,x South,40 __s,x __t,x Total,63", ONE_WAY)],
            "a",
            [("(a=q | a=r)", 3, 3)],
            id="subtotal",
        ),
        pytest.param(
            [("a,u,v,Total p,x,20,x q,30,x,x Total,x,x,53", TWO_WAY)],
            "a,b",
            [("(a=p & b=u | a=q & b=v)", 3, 3)],
            id="diagonal",
        ),
        pytest.param(
            [("a,b,n p,u,20 p,Total,23 q,u,9 q,v,8 q,w,7 q,Total,24", 'rows = ["a", "b"]')],
            "a,b",
            [("(b=v | b=w) & a=p", 3, 3)],
            id="left out",
        ),
    ],
)
def test_a_small_sum_of_hidden_cells(freqbound, tmp_path, tables, by, expected):
    source = write_release(tmp_path, *tables)
    for options in ([], ["--by", by]):
        found = audit(freqbound, source, *options, status=1 if expected else 0)
        assert unsafe(found) == [(*group, "small") for group in expected]


def test_a_sum_that_only_a_linked_table_makes_small(freqbound, tmp_path):
    source = write_release(
        tmp_path,
        ("a,n p,64 q,x r,x s,x Total,90", ONE_WAY),
        ("a,n p,65 q,x r,x s,25", ONE_WAY + '\nrounding = "nearest 5"'),
    )
    assert audit(freqbound, source, status=0) == []
    (tmp_path / "t0.csv").write_text("a,n\np,64\nq,x\nr,x\ns,x\nTotal,92\n")
    (found,) = audit(freqbound, source, "--threshold", "6", "--explain")
    assert (found["cell"], found["lower"], found["upper"]) == ({"a": "q or r"}, 1, 5)
    assert found["removed_by"] == ["t0.csv", "t1.csv"]
    assert "t1.csv" in found["argument"]

"""No table is safe while a figure in it is unused, or its sums contradict the way it was read."""

import random
import re

import pytest

WIDE = 'rows = ["area"]\ncolumns = "age"\nmarkers = { x = ">=0" }\n'
LONG = 'rows = ["area"]\nvalue = "n"\nmarkers = { x = ">=0" }\n'
OPEN = "Area,young,old\nNorth,21,37\nSouth,26,x\nWest,15,44\n"
CLOSED = "Area,n\nNorth,164\nSouth,37\nEast,x\nWest,x\nTotal,224\n"


@pytest.fixture
def audit(freqbound, tmp_path):
    """Audits one table under a release file with these keys."""

    def run(table, keys, *options, top="", status):
        (tmp_path / "t.csv").write_text(table, encoding="utf-8")
        (tmp_path / "r.toml").write_text(f'{top}\n[[table]]\nfile = "t.csv"\n{keys}', encoding="utf-8")
        return freqbound("audit", "r.toml", "--format", "jsonl", *options, status=status)

    return run


def exposed(result):
    return {
        (*r["cell"].values(), r["lower"], r["upper"]) for r in result.records if r["verdict"] == "exposed"
    }


def with_column(header, *cells):
    return "".join(f"{line},{cell}\n" for line, cell in zip(CLOSED.split(), [header, *cells], strict=True))


@pytest.mark.parametrize(
    "note",
    [
        "Table 3: People by area and age, 2023/24",
        "Table 2.1a. Year ending 31 March 2024 [note 4]",
        "Tabelle 7: Personen nach Alter, Stand 31.12.2023",
        "表1 2023年 65歳以上",
        "Patients aged 16 to 64, and 65 and over, with type 2 diabetes or COVID-19, Q1 2024",
        "Key Stage 2 and Year 7 pupils in 3 areas",
        "1. Figures are provisional",
        "2,Excludes visitors",
        "(1) Within 28 days of a test",
        "Source: Census 2021, https://example.org/t/1204, published 2024-05-17 at 09:30",
        "Telephone: 01632 960 123",
        "Counts below 5 are suppressed",
        "Values of 1 and 2 are hidden, and further cells to protect them",
        "Percentages may not add up to 100% because of rounding",
        "One of the two surveys",
    ],
)
def test_numbers_that_give_nothing_away(audit, note):
    audit(f"{note}\n\n{OPEN}", WIDE, status=0)
    audit(f"{CLOSED}\n{note}\n", LONG, status=0)


@pytest.mark.parametrize(
    ("table", "keys", "place"),
    [
        (f"Table 1: People by area (N=146)\n{OPEN}", WIDE, "cell A1"),
        (f"Table 1: The 146 residents, by area\n{OPEN}", WIDE, "cell A1"),
        (f"Table 1 (n = 2015)\n{OPEN}", WIDE, "cell A1"),
        (f"合計１４６人\n{OPEN}", WIDE, "cell A1"),
        (f"{OPEN}Note: 84 were old\n", WIDE, "cell A5"),
        (f"{OPEN}\nIncludes three people in the South\n", WIDE, "cell A6"),
        (f"{OPEN}\nThe South has 3.6% of the old\n", WIDE, "cell A6"),
        (f"{OPEN}\nFewer than 5 people in the South are old\n", WIDE, "cell A6"),
        (f"{OPEN}\nNote: totals,62,84\n", WIDE, "cell B6"),
        (OPEN.replace("Area", "Area (n=146)"), WIDE, "cell A1"),
        (OPEN.replace("South", "South (including 3 in care)"), WIDE, "cell A3"),
        (OPEN.replace("South", "South (29)"), WIDE, "cell A3"),
        (OPEN.replace("young,old", "young (n=64),old (n=84)"), WIDE, "cell C1"),
        (OPEN.replace("26,x", "26,x,only 3 were old"), WIDE, "cell D3"),
        (f"{OPEN}\nArea,young,old\nAll,62,84\n", WIDE + 'lines = "1..4"', "cell B7"),
        (f"All,62,84\n\n{OPEN}", WIDE + 'lines = "3..6"', "cell B1"),
        (f"Results for the top 146\n{OPEN}", WIDE, "cell A1"),
        (with_column("days", 301, 77, 47, 131, 556), LONG, "cell C2"),
        (with_column("rate", 5.1, 2.2, 0.3, 1.9, 3.0), LONG, "cell C2"),
        (with_column("cost", "£301", "£77", "£47", "£131", "£556"), LONG, "cell C2"),
        (with_column("change", -3, -1, -2, -9, -15), LONG, "cell C2"),
        (with_column("remark", "", "", "3 children", "", ""), LONG, "cell C4"),
        (with_column("Symbol", "", "", "<5", "", ""), LONG, "cell C4"),
        (with_column("why", "", "", "primary", "secondary", ""), LONG, "cell C4"),
        (OPEN.replace("x", "<5"), WIDE.replace("x =", '"<5" ='), "cell C3"),
        (OPEN.replace("x", "3*"), WIDE.replace("x =", '"3*" ='), "cell C3"),
        (CLOSED.replace("224", "209") + "x = fewer than 5\n", LONG, "cell A7"),
        ("Area,n,flag\nNorth,21,\nSouth,3,x\n", LONG + 'status = "flag"', "cell B3"),
        (CLOSED, LONG + 'totals = "sum-of-shown"', "cell B6"),
    ],
)
def test_an_unused_figure_blocks_safe_until_it_is_set_aside(audit, table, keys, place):
    said = audit(table, keys, "--quiet", status=3).err
    assert f"t.csv, {place}: " in said
    names = ", ".join(re.findall(r"add ignore = \[(.*?)\] to the", said))
    said = audit(table, f"{keys}\nignore = [{names}]", status=0).err
    assert f"assumed: set aside, although a reader has it: t.csv, {place}: " in said


@pytest.mark.parametrize(
    "table",
    [
        with_column("year", *[2024] * 5),
        with_column("Area code", 841, 840, 390, 805, ""),
        with_column("name", "Tract 101", "Tract 7", "Tract 12", "Tract 40", "All"),
        with_column("geography", "E06000001", "E06000002", "E06000003", "E06000004", "E92000001"),
        with_column("flag", "", "", "c", "c", ""),
        "Table 1: The 224 residents by area\n" + CLOSED,
        CLOSED.replace("South", "South (1)") + "(1) Provisional\n",
        CLOSED.replace("North", "North (18 to 64)").replace("South", "South (W00-W19)"),
    ],
)
def test_codes_names_and_known_sums_are_accounted_for(audit, table):
    assert "set aside" not in audit(table, LONG, status=0).err


def test_what_the_release_file_leaves_out_is_assumed(audit):
    table = "Area,year,n,mean\nNorth,2024,21,3.5\nMedian,2024,4,\nSouth,2024,x,2.5\nNorth,2023,8,1.5\n"
    said = audit(table, LONG + 'ignore = ["mean", "Median"]\nselect = { year = 2024 }', status=0).err
    assert all(text in said for text in ("the column 'mean'", "the row 'Median'", "1 other is set aside"))


def test_tables_of_one_file_account_for_each_other(audit):
    second = '\n[[table]]\nfile = "t.csv"\nrows = ["sex"]\nlines = "6..8"'
    result = audit(f"{OPEN}\nSex,n\nFemale,70\nMale,76\n", WIDE + 'lines = "1..4"' + second, status=1)
    assert ("South", "old", 3, 3) in exposed(result)
    assert "warning" not in result.err


@pytest.mark.parametrize(
    "header", ["young (N=62),old (N=84)", "young n = 62,old n = 84", "young (62),old (84)"]
)
def test_a_total_in_a_header_is_read(audit, header):
    result = audit(OPEN.replace("young,old", header), WIDE, status=1)
    assert exposed(result) == {("South", header.split(",")[1], 3, 3)}


def test_a_stated_fact_uses_a_figure(audit):
    result = audit(f"People (N=146)\n{OPEN}", WIDE, top='facts = ["total: 146"]', status=1)
    assert exposed(result) == {("South", "old", 3, 3)}
    assert "warning" not in result.err


def test_every_output_withholds_safe(audit, freqbound, tmp_path):
    result = audit(f"<b> (N=146)\n{OPEN}", WIDE, "--by", "area", "--report", "r.html", status=3)
    assert [record["verdict"] for record in result.records] == ["undecided"] * 3
    assert "undecided: nothing was found" in result.err
    page = (tmp_path / "r.html").read_text()
    assert "t.csv, cell A1: the title '&lt;b&gt; (N=146)'" in page
    assert '<td class="safe"' not in page
    assert "cell A1" in freqbound("bound", "r.toml", "area=South", "--quiet").err


def test_a_bare_table_with_an_unused_figure_gets_a_draft(freqbound, tmp_path):
    (tmp_path / "t.csv").write_text("area,eligible,count\nNorth,40,21\nSouth,28,26\n")
    said = freqbound("audit", "t.csv", status=3).err
    assert "the column 'eligible'" in said and "release.toml" in said
    (tmp_path / "release.toml").write_text((tmp_path / "release.toml").read_text() + 'ignore = ["eligible"]')
    freqbound("audit", "release.toml")


BLOCKS = [("Sex", "Female,31,35", "Male,27,27"), ("Smoking", "Never,33,41", "Former,16,18", "Current,9,x")]


@pytest.mark.parametrize(
    ("table", "keys", "words"),
    [
        (
            "A,a,b\nCoast,1873,118\nS,1104,71\nP,612,44\nG,156,x\nUp,931,57\n",
            WIDE,
            'area."Coast" = ["S", "P", "G"]',
        ),
        (
            "A,a,b\nUp,931,57\nS,1104,71\nP,612,44\nG,156,x\nCoast,1871,118\n",
            WIDE,
            'area."Coast" = ["S", "P", "G"]',
        ),
        ("A,a,b\nS,104,71\nP,62,44\nIš viso,222,118\nG,56,x\n", WIDE, 'total_label = "Iš viso"'),
        ("A,n\nR1,96\na,41\nb,55\nR2,83\nc,30\nd,53\nR3,70\ne,38\nf,29\ng,x\n", LONG, 'area."R'),
        (
            "s,c,n\n81,000,412\n81,001,236\n81,003,173\n81,005,x\n82,000,655\n82,001,301\n82,007,354\n",
            LONG.replace('["area"]', '["state", "area"]'),
            'total_label = "000"',
        ),
        (
            "A,a,b,c\nK,4113,4520,977\nL,7211,805,x\nM,3377,2190,640\nN,5021,6118,815\nO,9134,10638,1792\n",
            WIDE,
            'area."O" = ["K", "N"]',
        ),
        (
            "A,a,b\n" + "".join(f"{h},,\n  " + "\n  ".join(rows) + "\n" for h, *rows in BLOCKS),
            WIDE,
            "'Smoking'",
        ),
        ("A,a,b\n" + "".join("\n".join(rows) + "\n" for _, *rows in BLOCKS), WIDE, "'Never' to 'Current'"),
        (
            "V,A,a,b\n" + "".join(f"{h},{row}\n" for h, *rows in BLOCKS for row in rows),
            WIDE.replace('["area"]', '["variable", "area"]'),
            "'Smoking'",
        ),
        (
            "A,Female,Male,young,old\nN,131,127,198,60\nS,85,77,159,x\nW,92,64,71,85\n",
            WIDE,
            "'young' to 'old'",
        ),
        ("A,new,so far\nJan,18,18\nFeb,x,21\nMar,26,47\nApr,31,78\nMay,14,92\n", WIDE, "running total"),
        ("A,Tested,Positive\nN,37,35\nS,20,x\n", WIDE, 'age."Tested" = ["Positive", "the rest"]'),
        (OPEN + "Median age,3,4\n", WIDE, 'ignore = ["Median age"]'),
        (OPEN + ",9,12\n", WIDE, 'rename = { "" = "Unknown" }'),
        ("Area,n,symbol\nNorth,21,\nSouth,0,N\nWest,15,\n", LONG, 'status = "symbol"'),
        ("Area,n\nNorth,20\nSouth,35\nRounded to the nearest 5\n", LONG, 'rounding = "nearest 5"'),
        ("Residents (thousands)\nArea,n\nNorth,21\nSouth,3\n", LONG, "not counts of single rows"),
        ("Residents, %\nArea,a,b\nNorth,61,48\nSouth,39,52\n", WIDE, "add up to 100"),
    ],
)
def test_nothing_is_proved_from_a_table_that_its_figures_contradict(audit, freqbound, table, keys, words):
    assert words in audit(table, keys, status=2).err
    assert words in freqbound("bound", "r.toml", "true", status=2).err


def test_the_suggested_lines_read_stacked_blocks(audit):
    table = "A,a,b\n" + "".join(f"{h},,\n  " + "\n  ".join(rows) + "\n" for h, *rows in BLOCKS)
    lines = re.search(r"lines = \[.*?\]", audit(table, WIDE, status=2).err)[0]
    first = '\n[[table]]\nfile = "t.csv"\nrows = ["sex"]\ncolumns = "age"\nlines = "1..4"'
    result = audit(table, WIDE + lines + first, status=1)
    assert ("Current", "b", 3, 3) in exposed(result)
    assert "warning" not in result.err
    audit(table, WIDE + "stacked = false", status=0)


@pytest.mark.parametrize(
    ("table", "keys", "words", "answer"),
    [
        ("A,n\nS,71\nP,44\nG,x\nIš viso,118\n", LONG, "may have the figures", 'values.area = ["Iš viso"]'),
        (
            "A,n\nCOAST,118\nSalt,71\nBay,44\nGull,x\nHILLS,57\n",
            LONG,
            '["Salt", "Bay", "Gull"]',
            'values.area = ["COAST"]',
        ),
        ("A,n\nC,41\nC1,20\nC2,18\nC3,x\nD,55\n", LONG, '["C1", "C2", "C3"]', 'values.area = ["C"]'),
        (
            "A,n\nTenure: own,31\nTenure: rent,27\nPet: none,33\nPet: cat,22\nPet: dog,x\n",
            LONG,
            "'Tenure' and 'Pet'",
            None,
        ),
        ("Q,yes,no\nQ1,41,21\nQ2,30,32\nQ3,59,x\n", WIDE, "area=Q3: 62", None),
    ],
)
def test_a_hint_of_a_sum_blocks_safe(audit, table, keys, words, answer):
    assert words in audit(table, keys, status=3).err
    audit(table, keys if answer else keys + "stacked = false", top=answer or "", status=0)


@pytest.mark.parametrize(
    ("table", "keys"),
    [
        ("A,a,b\nNorth,44,128\nSouth,x,9\nWest,71,36\n,118,173\n", WIDE),
        ("A,a,b,\nNorth,44,128,172\nSouth,x,9,12\nWest,71,36,107\n", WIDE),
        ("A,n\nNorth,44\nSouth,x\nWest,71\n,118\n", LONG + 'total_label = ""'),
        ("A,a,b\n  North,14,9\n  South,x,11\nOffice,17,20\n  East,32,17\n  West,26,21\nDepot,58,38\n", WIDE),
        ("A,n,% of 2023\nNorth,x,98.8\nSouth,x,1.2\nTotal,250,100\n", LONG + 'percent_of = "total"'),
        (
            "A,a,b\nNorth,98.1%,71.4%\nSouth,1.9%,28.6%\nBase,157,203\n",
            WIDE + 'percent_of = "column"\ntotal_label = "Base"',
        ),
        (
            "A,n,%\nNorth,x,98.1\nSouth,x,1.9\nMissing,20,\nTotal,180,\n",
            LONG + 'percent_of = "total"\npercent_without = ["Missing"]',
        ),
    ],
)
def test_layouts_that_give_a_count_away(audit, table, keys):
    assert any("South" in found and found[-2:] == (3, 3) for found in exposed(audit(table, keys, status=1)))


def test_a_row_without_a_percentage_is_asked_about(audit):
    table = "A,n,%\nNorth,157,98.1\nSouth,x,1.9\nOhne Angabe,20,\n"
    assert 'percent_without = ["Ohne Angabe"]' in audit(table, LONG + 'percent_of = "total"', status=2).err


def test_a_column_of_which_leaves_a_rest(audit):
    assert ("North", "rest of Staff", 2, 2) in exposed(
        audit("A,Staff,of whom women\nNorth,40,38\nSouth,50,25\n", WIDE, status=1)
    )


def test_totals_may_be_rounded_more_coarsely(audit):
    table = "A,a,b\nNorth,70,115\nSouth,x,20\nTotal,70,130\nCells are rounded to 5 and totals to 10.\n"
    keys = WIDE.replace(">=0", ">=1") + 'rounding = "nearest 5"\n'
    assert 'total_rounding = "nearest 10"' in audit(table, keys, status=2).err
    cells = audit(table, keys + 'total_rounding = "nearest 10"', "--by", "area,age", status=0).records
    assert (cells[2]["lower"], cells[2]["upper"]) == (1, 7)


def test_a_flag_is_asked_about_apart_from_its_count(freqbound, tmp_path):
    (tmp_path / "t.csv").write_text("Area,n\nNorth,120 bp\nSouth,86\nTotal,206\n")
    assert 'markers = { "bp" = "shown" }' in freqbound("audit", "t.csv", status=2).err


def test_chance_makes_no_sums_in_a_large_table(freqbound, tmp_path):
    rng = random.Random(1)
    rows = [
        ["x" if rng.random() < 0.1 else str(int(rng.lognormvariate(4, 1.5))) for _ in range(6)]
        for _ in range(2000)
    ]
    (tmp_path / "t.csv").write_text(
        "Area,a,b,c,d,e,f\n" + "".join(f"E{k},{','.join(row)}\n" for k, row in enumerate(rows))
    )
    (tmp_path / "r.toml").write_text(f'[[table]]\nfile = "t.csv"\n{WIDE}')
    assert freqbound("info", "r.toml", "--quiet").err == ""


def test_many_notes_are_asked_about_together(audit):
    notes = "".join(f"Home {k} has {k + 7} residents\n" for k in range(500))
    questions = audit(f"{OPEN}\n{notes}", WIDE, "--quiet", status=3).err.splitlines()
    assert len(questions) == 31 and '"lines 36..505"' in questions[-1]


def test_nothing_is_proved_from_a_doubtful_structure(audit, freqbound):
    audit("A,n\nS,71\nP,44\nG,x\nIš viso,118\n", LONG, status=3)
    assert "may have the figures" in freqbound("bound", "r.toml", "true", status=2).err
    assert "may have the figures" in freqbound("check", "r.toml", status=2).err


def test_a_bound_is_not_tight_while_a_figure_is_unused(audit, freqbound):
    table = "Pupils with 12 of them in G\nA,n\nS,71\nG,x\nH,x\nTotal,100\n"
    for keys, status, said in [(LONG, 3, "sound"), (LONG + 'ignore = ["cell A1"]', 0, "tight")]:
        audit(table, keys, status=status)
        (answer,) = freqbound("bound", "r.toml", "area=G", "--format", "jsonl").records
        assert (answer["lower"], answer["upper"], answer["status"]) == (0, 29, said)

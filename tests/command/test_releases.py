"""How published tables are read: what is understood, and what is asked about."""

import pytest
from test_xlsx import text, write_workbook

WIDE = 'rows = ["area"]\ncolumns = "age"\n'
LONG = 'rows = ["area", "age"]\n'
PLAIN = "Area,young,old,Total\nNorth,1204,7,1211\nSouth,30,9,39\nTotal,1234,16,1250\n"


@pytest.fixture
def release(tmp_path):
    """Writes tables, each given with its keys, and the release file for them."""

    def write(*tables, top=""):
        for number, (table, keys) in enumerate(tables, 1):
            (tmp_path / f"t{number}.csv").write_text(table, encoding="utf-8")
            top += f'\n[[table]]\nfile = "t{number}.csv"\n{keys}'
        (tmp_path / "r.toml").write_text(top, encoding="utf-8")
        return "r.toml"

    return write


def ends(freqbound, source, *queries):
    return [
        (r["lower"], r["upper"]) for r in freqbound("bound", source, *queries, "--format", "jsonl").records
    ]


@pytest.mark.parametrize(
    ("table", "keys"),
    [
        (PLAIN, WIDE),
        ("Table 1: people, by area, age, and year\n\n" + PLAIN + "\nSource: a survey, 2024\n", WIDE),
        ('Area [note 1];young;old;All ages\nNorth [note 2];"1,204";7,0;1 211\nSouth;30;9;39\n', WIDE),
        (",Area,young,old\n0,North,1204,7\n1,South,30,9\n", WIDE),
        ("age,young,old,All\narea,,,\nNorth,1204.0,7.0,1211.0\nSouth,30.0,9.0,39.0\n", WIDE),
        (",,\n,Area,young,old\n,North,1.204,7\n,South,30,9\n", WIDE + 'thousands = "."'),
        ("Area,young,old,Mean\nNorth,1204,7,31.5\nSouth,30,9,40\n", WIDE + 'ignore = ["Mean"]'),
        ("Area,young,old,Alle\nNorth,1204,7,1211\nSouth,30,9,39\n", WIDE + 'total_label = "Alle"'),
        ("Area,young,old\nNorth,1204,7 [u]\nSouth,30,9\n", WIDE + 'markers = { "[u]" = "shown" }'),
        ("Area,young,old\nNorth,1204,7\nSouth,30,9\n\nArea,a,b\nNorth,1,1\n", WIDE + 'lines = "1..3"'),
        ("area,age,n\nNorth,young,1204\n,old,7\nSouth,young,30\n,old,9\nAll,,1250\n", LONG),
        ("North,young,1204\nNorth,old,7\nSouth,young,30\nSouth,old,9\n", LONG),
        (
            "year,n,Age,Area\n2023,5,old,North\n2024,1204,young,North\n2024,7,old,North\n"
            "2024,30,young,South\n2024,9,old,South\n",
            'rows = { Area = "area", Age = "age" }\nvalue = "n"\nselect = { year = 2024 }',
        ),
        ("Source,young,old\nNorth,1204,\uff17\nSouth,30,9\n", WIDE),
        ("a,b,n,remark\nNorth,young,1204,ok\nNorth,old,7,ok\nSouth,young,30,\nSouth,old,9,ok\n", LONG),
        (",North,,South,\n,young,old,young,old\n,1204,7,30,9\n", 'columns = ["area", "age"]'),
    ],
)
def test_layouts_give_the_same_counts(freqbound, release, table, keys):
    assert ends(freqbound, release((table, keys)), "area=North & age=young", "age=old", "true") == [
        (1204, 1204),
        (16, 16),
        (1250, 1250),
    ]


@pytest.mark.parametrize(
    ("table", "keys", "words"),
    [
        (
            PLAIN.replace(",7,", ",[c],"),
            WIDE,
            ["t1.csv, cell C2", 'markers = { "[c]" = ">=0" }', "line 2 of r.toml"],
        ),
        (PLAIN.replace(",7,", ",,"), WIDE, ["cell C2", "a blank"]),
        (PLAIN.replace(",7,", ",<5,"), WIDE, ["cell C2", "'<5'"]),
        (PLAIN.replace("1204", "1.204"), WIDE, ["cell B2", 'thousands = "."']),
        (PLAIN.replace("1204", "1,204"), WIDE, ["cell E2", "no heading"]),
        (PLAIN.replace(",7,", ",7.5,"), WIDE, ["cell C2", "not a count"]),
        (PLAIN.replace(",7,", ",-7,"), WIDE, ["cell C2", "not a count"]),
        (PLAIN.replace("Total,1234", "Overall,1234"), WIDE, ["cell A4", 'total_label = "Overall"']),
        (
            PLAIN.replace("Total,1234", "Wales,1234"),
            WIDE,
            ["cell A4", 'groups.area."Wales" = ["North", "South"]'],
        ),
        (PLAIN.replace("South", "All Saints"), WIDE, ["cell A3", 'values.area = ["All Saints"]']),
        (PLAIN.replace("South", "north"), WIDE, ["cell A3", 'rename = { "north" = "North" }']),
        (PLAIN.replace("South", "North"), WIDE, ["cell B3", "cell B2"]),
        (PLAIN.replace("South,30,9,39", "South,,,"), WIDE, ["cell A3", "ignore"]),
        (PLAIN.replace("North,1204,7,1211", "North,,,"), WIDE, ["cell A2", "ignore"]),
        (PLAIN.replace(",7,", ",7 (1%),"), WIDE, ["cell C2", "percent_of"]),
        (PLAIN, WIDE + 'rounding = "nearest 5"', ["cell B2", "multiple of 5"]),
        (PLAIN, WIDE + 'rounding = "5"', ["r.toml, line 6", "nearest 5"]),
        (PLAIN, WIDE + 'marker = { x = "0" }', ["line 6", "did you mean markers"]),
        (PLAIN, WIDE + 'markers = { x = "?" }', ["line 6", "which counts"]),
        (PLAIN, WIDE + 'where = "Area=North"', ["did you mean area"]),
        (PLAIN, WIDE + 'where = "north"', ["did you mean area=North"]),
        (PLAIN, WIDE + 'where = "area=Nort"', ["did you mean North"]),
        (PLAIN, WIDE + "rounding = nearest 5", ["line 6", "not TOML"]),
    ],
)
def test_doubts_name_the_cell_and_the_line_to_add(freqbound, release, table, keys, words):
    message = freqbound("audit", release((table, keys)), status=2).err
    assert all(word in message for word in words), message


@pytest.mark.parametrize("other", ["Suoth", "south", "South*", "Southern", "S"])
def test_labels_that_differ_between_tables_are_asked_about(freqbound, release, other):
    second = f"Area,n\nNorth,1211\n{other},39\nTotal,1250\n"
    message = freqbound("check", release((PLAIN, WIDE), (second, 'rows = ["area"]')), status=2).err
    line = f'rename = {{ "{other}" = "South" }}'
    assert "t2.csv, cell A3" in message and line in message
    freqbound("check", release((PLAIN, WIDE), (second, f'rows = ["area"]\n{line}')))


def test_the_suggested_lines_settle_a_subtotal(freqbound, release):
    table = (PLAIN.replace("Total,1234", "Wales,1234"), WIDE)
    assert ends(freqbound, release(table, top='groups.area."Wales" = ["North", "South"]'), "true") == [
        (1250, 1250)
    ]
    assert ends(freqbound, release(table, top='values.area = ["Wales"]'), "true") == [(2500, 2500)]


@pytest.mark.parametrize(
    ("table", "keys"),
    [
        ("Area,n\nElm,20\n  East,x\n  West,17\nOak,9\nTotal,29\n", 'rows = ["area"]'),
        ("Area,n\nElm,\n  East,x\n  West,17\n  Total,20\nOak,9\nTotal,29\n", 'rows = ["area"]'),
        ("County,Town,n\nElm,East,x\n,West,17\n,Total,20\nOak,,9\nTotal,,29\n", 'rows = ["area", "area"]'),
    ],
)
def test_nested_areas(freqbound, release, table, keys):
    source = release((table, keys + '\nmarkers = { x = ">=0" }'))
    assert ends(freqbound, source, "area=East", "area=Elm", "!area=Elm") == [(3, 3), (20, 20), (9, 9)]


def test_of_which_leaves_a_rest(freqbound, release):
    source = release(("Area,n\nElm,20\nof which East,17\nOak,9\n", 'rows = ["area"]'))
    small = freqbound("audit", source, "--format", "jsonl", status=1).records
    assert [(r["cell"], r["lower"], r["upper"]) for r in small] == [({"area": "rest of Elm"}, 3, 3)]


def test_a_difference_of_areas_is_searched(freqbound, release):
    source = release(
        ("Area,n\nElm,20\n", 'rows = ["area"]'),
        ("Area,n\nTown,18\n", 'rows = ["area"]'),
        top='groups.area.Elm = ["Town", "Farm", "Mill"]',
    )
    (found,) = freqbound("audit", source, "--format", "jsonl", status=1).records
    assert (found["cell"], found["lower"], found["upper"]) == ({"area": "Farm or Mill"}, 2, 2)
    assert ends(freqbound, source, found["query"]) == [(2, 2)]


@pytest.mark.parametrize(
    "labels", [("Under 18", "18 and over"), ("<18", "Over 17"), ("Aged 0\u201317 years", "over 18")]
)
def test_bands_in_other_words(freqbound, release, labels):
    tables = ["Age,n\n0-15,21\n16+,79\n", f"Age,n\n{labels[0]},23\n{labels[1]},77\n"]
    assert ends(freqbound, release(*((t, 'rows = ["age"]') for t in tables)), 'age="16-17"') == [(2, 2)]


def test_bands_that_share_an_end_are_asked_about(freqbound, release):
    tables = ["Age,n\n0-15,21\n16+,79\n", "Age,n\n0-18,23\n18-99,77\n"]
    assert (
        '"0-18" = "0-17"'
        in freqbound("check", release(*((t, 'rows = ["age"]') for t in tables)), status=2).err
    )


@pytest.mark.parametrize(
    ("table", "keys"),
    [
        ("Area,young,%,old,%,Total\nNorth,x,3.6,x,96.4,83\n", WIDE + 'percent_of = "row"'),
        (",young,,old,,Total\nArea,n,%,n,%,n\nNorth,x,3.6,x,96.4,83\n", WIDE + 'percent_of = "row"'),
        ("Area,young,old,Total\nNorth,x (4%),x (96%),83 (100%)\n", WIDE + 'percent_of = "row"'),
        (
            "area,age,n,percent\nNorth,young,x,3.6\nNorth,old,x,96.4\nNorth,All,83,100\n",
            LONG + 'percent_of = ["area"]',
        ),
    ],
)
def test_a_percentage_gives_a_hidden_count_away(freqbound, release, table, keys):
    source = release((table, keys + '\nmarkers = { x = ">=0" }'))
    young, old = freqbound("audit", source, "--by", "age", "--format", "jsonl", status=1).records
    assert (young["lower"], young["upper"], young["kind"], old["lower"], old["kind"]) == (
        3,
        3,
        "small",
        80,
        "recovered",
    )


def test_a_printed_zero_may_be_a_marker_and_totals_may_be_sums(freqbound, release):
    keys = WIDE + 'markers = { "0" = "0..7" }\nrounding = "nearest 5"\ntotals = "sum-of-shown"'
    source = release(("Area,young,old,Total\nNorth,0,10,10\nSouth,15,0.0,15\n", keys))
    assert ends(freqbound, source, "area=North & age=young", "area=South") == [(0, 7), (13, 24)]


def test_rows_that_a_long_table_leaves_out(freqbound, release):
    table = "area,age,n\nNorth,young,12\nNorth,old,7\nSouth,young,30\n"
    assert 'missing = "0"' in freqbound("check", release((table, LONG))).err
    assert ends(freqbound, "r.toml", "area=South") == [(30, None)]
    assert ends(freqbound, release((table, LONG + 'missing = "0"')), "area=South") == [(30, 30)]


def test_a_sheet_of_a_workbook(freqbound, tmp_path):
    rows = f"""<row r="1">{text("A1", "A title")}</row><row r="3">{text("A3", "Area")}{text("B3", "n")}</row>
    <row r="4">{text("A4", "Elm")}<c r="B4"><v>20</v></c></row>
    <row r="5">{text("A5", "East")}{text("B5", "[c]")}</row>
    <row r="6">{text("A6", "West")}<c r="B6"><v>17</v></c></row>"""
    write_workbook(tmp_path / "book.xlsx", Notes="", T1=rows)
    keys = '[[table]]\nfile = "book.xlsx"\nsheet = "T1"\nrows = ["area"]\n'
    (tmp_path / "r.toml").write_text(keys)
    assert "book.xlsx [T1], cell B5" in freqbound("check", "r.toml", status=2).err
    (tmp_path / "r.toml").write_text(
        keys + 'markers = { "[c]" = ">=0" }\n[groups.area]\nElm = ["East", "West"]'
    )
    assert ends(freqbound, "r.toml", "area=East") == [(3, 3)]


@pytest.mark.parametrize(
    "levels",
    [
        [("", 0), ("  ", 0), ("    ", 0)],
        [(" ", 0), ("\u00a0\u00a0\u00a0", 0), ("\t\t", 0)],
        [("", 0), ("", 3), ("", 4)],
        [("", 0), ("", 3), ("  ", 3)],
    ],
    ids=["spaces", "other blanks", "styles", "both"],
)
def test_a_workbook_is_indented_like_its_csv(freqbound, release, tmp_path, levels):
    lines = [(0, "Area", "n"), (0, "Elm", 20), (1, "East", "x"), (2, "Farm", 1), (2, "Mill", "x")]
    lines += [(1, "West", 17), (0, "Oak", 9)]
    table = rows = ""
    for n, (depth, label, count) in enumerate(lines, 1):
        spaces, style = levels[depth]
        table += f"{'  ' * depth}{label},{count}\n"
        rows += f"<row>{text(f'A{n}', spaces + label, style)}{text(f'B{n}', count, 3)}</row>"
    write_workbook(tmp_path / "t1.xlsx", T1=rows)
    source = release((table, 'rows = ["area"]\nmarkers = { x = ">=0" }'))
    (tmp_path / "book.toml").write_text((tmp_path / source).read_text().replace(".csv", ".xlsx"))
    for each in (source, "book.toml"):
        assert ends(freqbound, each, "area=East", "area=Mill", "true") == [(3, 3), (2, 2), (29, 29)]


def test_a_heading_above_the_names_is_not_a_name(freqbound, tmp_path):
    table = "Details,,Values\narea,age,count\nElm,young,12\nElm,old,3\nOak,young,31\nOak,old,9\n"
    (tmp_path / "t.csv").write_text(table)
    (found,) = freqbound("audit", "t.csv", "--format", "jsonl", status=1).records
    assert (found["cell"], found["lower"], found["upper"]) == ({"area": "Elm", "age": "old"}, 3, 3)


def test_a_conflict_names_its_cells(freqbound, release):
    result = freqbound("check", release((PLAIN.replace(",7,", ",8,"), WIDE)), status=1)
    assert "t1.csv, cell C2 (North, old)" in result.out
    assert "cell C2" in freqbound("audit", "r.toml", status=1).err


def test_printed_labels_in_proofs_and_further_facts(freqbound, cases, tmp_path):
    source = cases / "users/age-bands-that-differ/release.toml"
    freqbound("bound", source, 'area="Elm County" & age="0-17"', "--proof", "p.json")
    freqbound("verify", "p.json", source)
    (tmp_path / "more.facts").write_text('area=Eastfield & age="0-17": 13')
    assert ends(freqbound, source, 'area=Westfield & age="16-17"', "--with", "more.facts") == [(1, 1)]
    assert freqbound("info", source, "--format", "jsonl").records[0]["kind"] == "release"


def test_a_printed_label_is_explained_by_its_members(freqbound, cases, tmp_path):
    source = cases / "users/age-bands-that-differ/release.toml"
    result = freqbound("bound", source, 'area="Elm County" & age="0-17"', "--explain", "--witness", "w")
    assert "area=Eastfield" in result.out
    assert "level" not in result.out
    assert {path.read_text().split("\n")[0] for path in (tmp_path / "w").iterdir()} == {"area,age,_weight"}


def test_a_code_with_an_e_in_it_is_a_label(freqbound, release):
    source = release(("area,age,n\nNorth,12E45678,4\nNorth,old,7\n", LONG))
    assert ends(freqbound, source, "age=12E45678") == [(4, 4)]


@pytest.mark.parametrize("top", ["values.région = []", "facts = [“total: 9”]", 'facts = ["""a\\\n é: 1"""]'])
def test_accents_outside_quotes_are_named(freqbound, release, top):
    assert "needs straight quotes" in freqbound("info", release((PLAIN, WIDE), top=top), status=2).err


@pytest.mark.parametrize("top", ["[]", "[[=", "[[[a]]]", "[ .a]", "[[\x06]]", "[", 'facts = ["a", }'])
def test_broken_brackets_are_refused(freqbound, release, top):
    assert "line 1: this is not TOML" in freqbound("info", release((PLAIN, WIDE), top=top), status=2).err


@pytest.mark.parametrize("value", ['2"é"', '[2."é"]', '1{"é"', '1["é"', '="é"', '{ a."é" = 1, b = true"é" }'])
def test_a_quote_inside_a_value_is_refused(freqbound, release, value):
    said = freqbound("info", release((PLAIN, WIDE), top=f"values = {value}"), status=2).err
    assert "stands in the middle of a value" in said


def test_a_new_attribute_is_among_the_assumptions(freqbound, release):
    said = freqbound("audit", release((PLAIN, WIDE + 'where = "insured"'))).err
    assert "assumed: insured is an attribute of its own" in said


def test_quoted_text_may_hold_anything(freqbound, release):
    signs = "é[{." * 40
    top = f"# {signs}\nvalues.a = ['{signs}\\', \"\\\"{signs}\", '''{signs}x'''', \"\"\"\n{signs}y\"\"\"]"
    assert ends(freqbound, release((PLAIN, WIDE), top=top), "age=old") == [(16, 16)]


def sheet_of(table):
    return "".join(
        "<row>" + "".join(text("", cell) for cell in line.split(",")) + "</row>"
        for line in table.splitlines()
    )


def test_a_draft_takes_each_sheet_that_has_counts(freqbound, tmp_path):
    sexes = "Area,men,women\nNorth,611,600\nSouth,20,19"
    contents = sheet_of("Sheet,Holds\nages,By age\nsexes,By sex")
    write_workbook(tmp_path / "b.xlsx", contents=contents, ages=sheet_of(PLAIN), sexes=sheet_of(sexes))
    assert "leave out this sheet? b.xlsx [contents]" in freqbound("audit", "b.xlsx", status=2).err
    draft = (tmp_path / "release.toml").read_text()
    (tmp_path / "r.toml").write_text(draft.replace('= "?"', '= "age"', 1).replace('= "?"', '= "sex"'))
    assert ends(freqbound, "r.toml", "Area=South & age=young & sex=men") == [(11, 20)]


def test_records_are_not_drafted(freqbound, tmp_path):
    (tmp_path / "people.csv").write_text("area,sex\nNorth,Girls\nSouth,Boys\nNorth,Boys\n")
    assert "holds no counts" in freqbound("audit", "people.csv", status=2).err
    assert not (tmp_path / "release.toml").exists()

import pytest
from workbooks import Cell, Sheet, links, pack, runs, workbook_parts


def count(freqbound, book, *queries):
    return [record["count"] for record in freqbound("count", book, *queries, "--format", "jsonl").records]


def iso(text, number_format):
    return Cell(format=number_format, raw=("d", f"<v>{text}</v>"))


FROM_1904 = '<workbookPr date1904="true"/>'
LIBREOFFICE = '<fileVersion appName="Calc"/>'
DATE_IDS = [*range(14, 18), 22, *range(27, 32), 34, 35, 36, *range(50, 59), 71, 72, 73, 74, 77, 81]
DATE_CODES = ["mmmm", "[$-411]ggge", "bbbb", "aaa", "[$-x-sysdate]dddd", 'yyyy"年"m"月"', "d.m.yy;@"]
NUMBER_CODES = [
    "General",
    "0.00E+00",
    '0 "days"',
    r"0\h",
    "[Red]0",
    "[$-409]#,##0",
    "# ?/?",
    "@",
    '[<9]"d";0',
]


@pytest.mark.parametrize(
    ("book", "cells"),
    [
        ("", {"1900-01-01": Cell(1, 14), "1900-02-28": Cell(59, 14), "1900-02-29": Cell(60, 14)}),
        ("", {"1900-03-01": Cell(61, 14), "1899-12-28 12:00:00": Cell(-1.5, 22), "1900-01-00": Cell(0, 14)}),
        (LIBREOFFICE, {"1900-01-01": Cell(2, 14), "1900-02-28": Cell(60, 14), "1900-03-01": Cell(61, 14)}),
        (FROM_1904, {"1904-01-01": Cell(0, 14), "1903-12-31": Cell(-1, 14), "06:00:00": Cell(0.25, 20)}),
        ("", {"36:00:00": Cell(1.5, 46), "48:00:00": Cell(2, "[mm]"), "-06:00:00": Cell(-0.25, "[h]:mm")}),
        ("", {"18:00:00": Cell(0.75, 34), "06:00:00": Cell(0.25, "h AM/PM"), "00:00:00": Cell(0, 32)}),
        ("", {"00:00:01.500": Cell(1.5 / 86400, "mm:ss.00"), "00:00:03": Cell(2.9999 / 86400, 21)}),
        (
            "",
            {
                "2024-03-01 00:00:00": iso("2024-03-01T00:00:00.000", 14),
                "2024-03-01 10:30:00": iso("2024-03-01T10:30:00Z", 22),
            },
        ),
        (
            "",
            {
                "10:30:00": iso("1899-12-31T10:30:00", 20),
                "09:00:00": iso("08:59:59.9999", 20),
                "36:15:00": iso("PT36H15M", 46),
            },
        ),
        (
            "",
            {
                "0071": Cell(raw=("n", "<v> 71.0 </v>"), format="0000;@"),
                "25%": Cell(0.25, 67),
                "0%": Cell(0, '0%;-0%;"-"'),
            },
        ),
        (
            "",
            {
                "é😀": Cell("_x00E9__xD83D__xDE00_"),
                "_x0041_": Cell("_x005F_x0041_"),
                "_xD800_": Cell("_xD800_"),
            },
        ),
        (
            "",
            {
                "3¹": runs("3", ("1", '<vertAlign val="superscript"/>')),
                "FALSE": Cell(raw=("b", "<v>false</v>")),
            },
        ),
    ],
)
def test_values(freqbound, tmp_path, book, cells):
    rows = [["key", "value"], *([f"k{n}", cell] for n, cell in enumerate([*cells.values(), "word"]))]
    path = pack(tmp_path / "b.xlsx", workbook_parts({"a": rows}, book))
    queries = [f'key=k{n} & value="{text}"' for n, text in enumerate(cells)]
    assert count(freqbound, path, *queries, "--layout", "table") == [1] * len(cells)


@pytest.mark.parametrize(
    ("formats", "text"), [(DATE_IDS + DATE_CODES, "2024-03-01"), (NUMBER_CODES, "45352")]
)
def test_which_formats_are_dates(freqbound, tmp_path, formats, text):
    rows = [["key", "day"], *(["k", Cell(45352, each)] for each in formats)]
    path = pack(tmp_path / "b.xlsx", workbook_parts({"a": rows}))
    assert count(freqbound, path, f'day="{text}"', "--layout", "table") == [len(formats)]


ROWS = [["town", "sex"], ["Ash", "f"], ["Ash", "m"], ["Elm", "f"]]


@pytest.mark.parametrize(
    ("stored", "linked"),
    [
        ("XL/S0.XML", "s0.xml"),
        ("xl/my sheet.xml", "my%20sheet.xml"),
        ("xl\\s0.xml", "./x/../s0.xml"),
        ("/top.xml", "/top.xml"),
    ],
)
def test_other_names_of_parts(freqbound, tmp_path, stored, linked):
    parts = workbook_parts({"a": ROWS})
    parts[stored] = parts.pop("xl/s0.xml")
    parts["xl/book2.xml"] = parts.pop("xl/workbook.xml")
    parts["_rels/.rels"] = links(("officeDocument", "/xl/book2.xml"))
    parts["xl/_rels/book2.xml.rels"] = links(("worksheet", linked), ("sharedStrings", "absent.xml"))
    assert count(freqbound, pack(tmp_path / "b.xlsx", parts), "town=Ash") == [2]


def test_a_merged_cell_holds_for_all_its_rows(freqbound, tmp_path):
    rows = [["town", "sex", "zone"], ["Ash", "f", "north"], [None, "m"], ["Elm", "f"], [], [None, "m"]]
    merges = '<mergeCell ref="A4:A5"/><mergeCell ref="A2:A3"/><mergeCell ref="C2:C4"/>'
    path = pack(tmp_path / "b.xlsx", workbook_parts({"a": Sheet(rows, after=merges)}))
    assert count(freqbound, path, "true", "town=Ash", "town=Elm", "zone=north") == [4, 2, 1, 3]


def test_the_totals_of_a_table_are_not_data(freqbound, tmp_path):
    sheet = Sheet([*ROWS, ["Total", 3]], linked={"table": '<table ref="A1:B5" totalsRowCount="1"/>'})
    assert count(freqbound, pack(tmp_path / "b.xlsx", workbook_parts({"a": sheet})), "true") == [3]


def test_zeros_that_only_hold_the_place_of_results(freqbound, tmp_path):
    def book(last):
        rows = [["town", "n"], ["Ash", Cell(0, formula="1-1")], ["Elm", Cell(last, formula="1+1")]]
        return pack(tmp_path / "b.xlsx", workbook_parts({"a": rows}, '<calcPr fullCalcOnLoad="1"/>'))

    assert "no stored result (cell B2" in freqbound("info", book(0), status=2).err
    assert count(freqbound, book(2), "n=0") == [1]


def test_a_binary_workbook_is_named(freqbound, tmp_path):
    path = pack(tmp_path / "b.xlsb", {"_rels/.rels": links(("officeDocument", "xl/workbook.bin"))})
    assert "binary workbook" in freqbound("info", path, status=2).err

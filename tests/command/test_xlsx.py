import zipfile

STYLES = """<styleSheet><numFmts><numFmt numFmtId="164" formatCode="0000"/></numFmts>
<cellStyleXfs><xf numFmtId="9"/></cellStyleXfs>
<cellXfs><xf numFmtId="0"/><xf numFmtId="164"/><xf numFmtId="14"/>
<xf><alignment indent="1"/></xf><xf><alignment indent="2"/></xf></cellXfs>
<dxfs><dxf><alignment indent="0"/></dxf></dxfs></styleSheet>"""
STRINGS = """<sst><si><t>code</t></si><si><r><t>da</t></r><r><t>y</t></r><rPh><t>x</t></rPh></si>
<si><t>A &amp; "B",_x000D_C</t></si></sst>"""


def text(reference, content, style=0):
    return f'<c r="{reference}" s="{style}" t="inlineStr"><is><t>{content}</t></is></c>'


ROWS = f"""<row r="1">{text("A1", "A title")}</row>
<row r="3"><c r="A3" t="s"><v>0</v></c><c t="s"><v>1</v></c>{text("C3", "paid")}{text("D3", "n")}</row>
<row r="4"><c r="A4" s="1"><v>71</v></c><c r="B4" s="2"><v>45352</v></c><c r="C4" t="b"><v>1</v></c>
<c r="D4"><f>0.1+0.2</f><v>0.30000000000000004</v></c></row>
<row r="5"><c r="A5" t="s"><v>2</v></c><c r="C5" t="b"><v>0</v></c><c r="D5"><v>2</v></c></row>
<row r="9"><c r="A9"><v>71</v></c><c r="B9" s="2"><v>45352</v></c><c r="C9" t="b"><v>1</v></c></row>"""


def write_workbook(path, **sheets):
    parts = [("styles", "styles"), ("sharedStrings", "strings"), *(("worksheet", name) for name in sheets)]
    links = "".join(
        f'<Relationship Id="{name}" Type="x/{kind}" Target="{name}.xml"/>' for kind, name in parts
    )
    names = "".join(f'<sheet name="{name}" r:id="{name}"/>' for name in sheets)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/_rels/workbook.xml.rels", f"<Relationships>{links}</Relationships>")
        archive.writestr("xl/workbook.xml", f"<workbook><sheets>{names}</sheets></workbook>")
        archive.writestr("xl/styles.xml", STYLES)
        archive.writestr("xl/strings.xml", STRINGS, zipfile.ZIP_STORED)
        for name, rows in sheets.items():
            archive.writestr(f"xl/{name}.xml", f"<worksheet><sheetData>{rows}</sheetData></worksheet>")
    return path


def test_cells_read_as_they_are_shown(freqbound, tmp_path):
    book = write_workbook(tmp_path / "book.xlsx", empty="", sales=ROWS)
    queries = ["true", "code=0071", "code=71", 'code="A & ""B"", C"', 'day="2024-03-01"', "paid", "n=0.3"]
    records = freqbound("count", book, *queries, "--format", "jsonl").records
    assert [record["count"] for record in records] == [3, 1, 1, 1, 2, 2, 1]
    assert "row 5: 'A & " in freqbound("info", book, "--where", "code>0", status=2).err


def test_indentation_means_nothing_in_data(freqbound, tmp_path):
    cells = [("area", 3), ("Elm", 0), ("  Elm", 0), ("Elm", 4), ("Oak", 0)]
    rows = "".join(
        f"<row>{text(f'A{n}', *cell)}{text(f'B{n}', f'k{n}')}</row>" for n, cell in enumerate(cells, 1)
    )
    book = write_workbook(tmp_path / "book.xlsx", areas=rows)
    assert freqbound("count", book, "area=Elm", "--format", "jsonl").records[0]["count"] == 3


def test_asks_for_the_sheet(freqbound, tmp_path):
    book = write_workbook(tmp_path / "book.xlsx", notes=f"<row>{text('A1', 'hello')}</row>", sales=ROWS)
    assert "'notes', 'sales' with --sheet" in freqbound("info", book, status=2).err
    assert freqbound("info", book, "--sheet", "Sales", "--format", "jsonl").records[0]["rows"] == 3


def test_damage_is_refused(freqbound, tmp_path):
    whole = write_workbook(tmp_path / "book.xlsx", sales=ROWS).read_bytes()
    for damaged in (whole[:-30], whole.replace(b"<t>code", b"<t>cude")):
        assert "damaged" in freqbound("info", "-", stdin=damaged, status=2).err


def test_a_formula_without_its_result_is_refused(freqbound, tmp_path):
    book = write_workbook(tmp_path / "book.xlsx", sales=ROWS.replace("<v>0.30000000000000004</v>", "<v/>"))
    assert "row 4: a formula has no stored result" in freqbound("info", book, status=2).err

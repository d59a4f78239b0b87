"""One table, which is safe as it is seen: 3 and 11 are hidden, and only their sum can be worked out."""

import re
import zipfile

import pytest
from workbooks import Cell, Sheet, pack, runs, workbook_parts

WHITE = '<color theme="0"/>'
RAISED = '<vertAlign val="superscript"/>'
UNCALCULATED = '<calcPr fullCalcOnLoad="1"/>'
MARKERS = 'markers = { "[c]" = ">=0" }\n'


def rows(fraud="[c]", arson="[c]", beside=()):
    table = [
        ["Crime", "Count"],
        ["Theft", 47],
        ["Damage", 29],
        ["Fraud", fraud],
        ["Arson", arson],
        ["Total", 90],
    ]
    for row, cell in zip(table, beside, strict=False):
        row.append(cell)
    return table


def book(sheet=None, others=None, parts=None, **more):
    return workbook_parts({"T": sheet or rows(), **(others or {})}, **more) | (parts or {})


def chart(*values, cells="T!$B$2:$B$5"):
    points = "".join(f'<pt idx="{n}"><v>{value}</v></pt>' for n, value in enumerate(values))
    return {"xl/charts/chart1.xml": f"<chartSpace><numRef><f>{cells}</f>{points}</numRef></chartSpace>"}


def linking(kind, content):
    return book(Sheet(rows(), linked={kind: content}))


def comment(text):
    return linking("comments", f'<comments><comment ref="B4"><text><t>{text}</t></text></comment></comments>')


def after(content, sheet=None, **more):
    return book(Sheet(sheet or rows(), after=content), **more)


def rule(kind, formula):
    content = f'<cfRule {kind} dxfId="0"><formula>{formula}</formula></cfRule>'
    return f'<conditionalFormatting sqref="B2:B5">{content}</conditionalFormatting>'


def shape(content, row=8):
    corners = f"<from><col>1</col><row>{row}</row></from><to><col>2</col><row>{row + 1}</row></to>"
    return f"<wsDr><twoCellAnchor>{corners}<sp>{content}</sp></twoCellAnchor></wsDr>"


@pytest.fixture
def audit(freqbound, tmp_path):
    def run(parts, status, keys=MARKERS):
        if parts:
            pack(tmp_path / "b.xlsx", parts)
        table = '[[table]]\nfile = "b.xlsx"\nsheet = "T"\nrows = ["Crime"]\nvalue = "Count"\n'
        (tmp_path / "r.toml").write_text(table + keys)
        return freqbound("audit", "r.toml", "--format", "jsonl", status=status)

    return run


TRUE_COLUMN = rows(beside=["Before", 47, 29, 3, 11, 90])
BELOW_TWELVE = 'type="cellIs" operator="lessThan"'
LEFT = {
    "hidden sheet": book(others={"W": Sheet(rows(3, 11), "hidden")}),
    "very hidden sheet": book(others={"W": Sheet(rows(3, 11), "veryHidden")}),
    "hidden column": book(Sheet(TRUE_COLUMN, before='<col min="3" max="9" hidden="1"/>')),
    "narrow column": book(Sheet(TRUE_COLUMN, before='<col min="3" max="3" width="0.1"/>')),
    "conditional section": book(rows(Cell(3, '[<12]"[c]";0'))),
    "blanking format": book(rows(Cell(3, ";;;"))),
    "format of text": book(rows(Cell("3", ';;;"[c]"'))),
    "white by format": book(rows(Cell(3, "[White]0"))),
    "white font": book(rows(Cell(3, font=WHITE))),
    "black fill": book(rows(Cell(3, fill="FF000000"))),
    "tiny font": book(rows(Cell(3, font='<sz val="1"/>'))),
    "rule with a format": after(
        rule(BELOW_TWELVE, 12), rows(3, 11), rule='<numFmt formatCode="&quot;[c]&quot;"/>'
    ),
    "rule with a font": after(
        rule('type="expression"', "$B2&lt;12"), rows(3, 11), rule=f"<font>{WHITE}</font>"
    ),
    "formula": book(rows(Cell("[c]", formula='IF(3<5,"[c]",3)'))),
    "formula on another sheet": book(
        rows(Cell("[c]", formula="IF('W 1'!A1>=5,'W 1'!A1,\"[c]\")")), {"W 1": [[3]]}
    ),
    "chart": book(parts=chart(47, 29, 3, 11)),
}


@pytest.mark.parametrize("case", LEFT)
def test_a_count_left_in_the_file(audit, case):
    found = [
        (r["query"], r["lower"], r["upper"]) for r in audit(LEFT[case], 1).records if "left" in r["kind"]
    ]
    assert ("Crime=Fraud", 3, 3) in found


def test_a_hidden_row_that_copies_a_row(freqbound, tmp_path):
    table = [["Town", "a", "b", "c"], ["Ash", "[c]", "[c]", 30], ["Ash", 3, 11, 30], ["Elm", 20, 21, 22]]
    pack(tmp_path / "b.xlsx", book(Sheet(table, row_attributes={3: 'hidden="1" outlineLevel="1"'})))
    (tmp_path / "r.toml").write_text('[[table]]\nfile = "b.xlsx"\nrows = ["Town"]\ncolumns = "k"\n' + MARKERS)
    found = freqbound("audit", "r.toml", "--format", "jsonl", status=1).records
    assert [(r["cell"]["k"], r["lower"]) for r in found] == [("a", 3), ("b", 11)]


UNUSED = {
    "sheet W": book(others={"W": Sheet([["Fraud was", 3]], "hidden")}),
    "sheet People": book(others={"People": Sheet([["Fraud"], ["Theft"], ["Fraud"]], "hidden")}),
    "sheet Shown": book(others={"Shown": [["Fraud", 3]]}),
    "sheet Records": book(others={"Records": [["Fraud", "f"], ["Fraud", "m"], ["Fraud", "f"]]}),
    "hidden rows 8-9": book(
        Sheet([*rows(), [], ["Fraud", 3], ["Arson", 11]], row_attributes={8: 'ht="0"', 9: 'hidden="true"'})
    ),
    "unseen cells/merge": after('<mergeCell ref="B4:C4"/>', rows(beside=[None, None, None, 3])),
    "unseen cells/run": book(rows(runs("[c]", (" 3", WHITE)))),
    "unseen cells/rule": after(rule('type="expression"', "ISODD(B2)"), rule=f"<font>{WHITE}</font>"),
    "unseen cells/beside": book(rows(beside=[None, None, None, Cell(3, font=WHITE)])),
    "chart 1/literal": book(parts=chart(cells="{47,29,3,11}")),
    "comment on B4/leading": comment("3 Frauds"),
    "comment on B4/word": comment("three"),
    "formulae": book([*rows()[:5], ["Total", Cell(90, formula="B2+B3+3+11")]]),
    "chart 1": book(parts=chart(47, 3, cells="[1]Old!$B$2:$B$3")),
    "comment on B4": linking(
        "comments",
        '<comments><comment ref="B4"><text><r><t>Was </t></r><r><t>3</t></r></text></comment></comments>',
    ),
    "comment on B5": linking(
        "threadedComment",
        '<ThreadedComments><threadedComment ref="B5"><text>11</text></threadedComment></ThreadedComments>',
    ),
    "text box": linking("drawing", shape("<p><t>Fraud: 3</t></p>")),
    "shapes": linking("drawing", shape("<solidFill/>", row=2)),
    "header or footer": after("<oddFooter>&amp;LFraud was 3</oddFooter>"),
    "data validation": after(
        '<dataValidation type="whole" operator="equal"><formula1>3</formula1></dataValidation>'
    ),
    "filter": after('<filter val="3"/>'),
    "name fraud": book(book='<definedName name="fraud">3</definedName>'),
    "left-over text": book(strings="<si><t>3</t></si>"),
    "pivot cache": book(parts={"xl/p.xml": '<pivotCacheRecords><r><x v="0"/></r></pivotCacheRecords>'}),
    "external link": book(parts={"xl/e.xml": "<externalLink><cell><v>3</v></cell></externalLink>"}),
    "document properties": book(
        parts={"core.xml": "<coreProperties><description>Fraud was 3</description></coreProperties>"}
    ),
    "part inner.xlsx": book(parts={"xl/embeddings/inner.xlsx": b"PK\3\4"}),
    "part old.xml": book(parts={"xl/old.xml": "<worksheet><v>3</v></worksheet>"}),
}


@pytest.mark.parametrize("name", UNUSED)
def test_other_figures_block_safe_until_set_aside(audit, name):
    advised = re.findall(r'ignore = \["(.*?)"\]', audit(UNUSED[name], 3).err)
    assert name.split("/")[0] in advised
    assert "set aside" in audit(None, 0, f"{MARKERS}ignore = {advised}").err


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_an_older_copy_of_a_part(audit, tmp_path):
    with zipfile.ZipFile(pack(tmp_path / "b.xlsx", book()), "a") as archive:
        archive.writestr("xl/s0.xml", book(rows(3, 11))["xl/s0.xml"])
    assert "two parts of this name" in audit(None, 3).err


RESERVED_FILL = (
    f'<s><fills><fill><patternFill patternType="solid"/></fill></fills><cellXfs>{"<xf/>" * 12}</cellXfs></s>'
)
CLEAN = {
    "plain": book(),
    "reserved fill": book(parts={"xl/styles.xml": RESERVED_FILL}),
    "notes": book(
        others={
            "Notes": [["Published on 4 March 2024"], [1, "Counts below 5 are hidden"], [2, "See Table 3"]]
        }
    ),
    "hidden list of labels": book(
        others={"Lists": Sheet([["Theft"], ["Fraud"]], "hidden"), "Empty": Sheet([], "hidden")}
    ),
    "empty hidden column": book(Sheet(rows(), before='<col min="3" max="16384" hidden="1"/>')),
    "white on dark": book([*rows()[:5], ["Total", Cell(90, "#,##0", WHITE, "FF1F3864")]]),
    "zero as a dash": book([*rows(), ["Riot", Cell(0, '#,##0;-#,##0;"-"')]]),
    "unit in a format": book([*rows()[:5], ["Total", Cell(90, '0" cases"')]]),
    "formulae": book([*rows()[:5], ["Total", Cell(90, formula='IF(90<5,"[c]",ROUND(90/10,0)*10)')]]),
    "chart": book(parts=chart(47, 29, 0, 0)),
    "comment": linking(
        "comments", '<comments><comment ref="B4"><text><t>See note 2</t></text></comment></comments>'
    ),
    "comment on the rule": comment("Hidden: fewer than five"),
    "label by a format": book([*rows()[:2], [Cell(2, '[=2]"Damage";0'), 29], *rows()[3:]]),
    "footer": after('<oddFooter>&amp;"Arial,Bold"&amp;12&amp;K00FF00Page &amp;P of &amp;N</oddFooter>'),
    "validation": after(
        '<dataValidation type="whole"><formula1>0</formula1><formula2>500</formula2></dataValidation>'
    ),
    "rule that is never met": after(rule(BELOW_TWELVE, 12), rule=f"<font>{WHITE}</font>"),
    "print titles": book(book='<definedName name="_xlnm.Print_Titles">T!$1:$3</definedName>'),
    "frame": linking("drawing", shape("<noFill/>", row=2)),
    "logo": book(parts={"xl/media/logo.png": b"\x89PNG\r\n\x1a\n"}),
}


@pytest.mark.parametrize("case", CLEAN)
def test_a_clean_workbook_is_safe(audit, case):
    assert audit(CLEAN[case], 0).records == []


def small_groups(result):
    return [(record["query"], record["lower"], record["upper"]) for record in result.records]


def test_decimals_that_a_format_shows(audit):
    table = [
        ["Crime", "Count", "Share"],
        ["Theft", 300, Cell(0.75, "0.0%")],
        ["Fraud", "[c]", Cell(0.01, "0.0%")],
        ["Arson", "[c]"],
        ["Total", 400],
    ]
    assert ("Crime=Fraud", 4, 4) in small_groups(audit(book(table), 1, MARKERS + 'percent_of = "total"'))


def test_decimals_that_a_format_rounds_away(audit):
    table = [
        ["Crime", "Count", "Share"],
        ["Theft", 300, Cell(0.75, 9)],
        ["Fraud", "[c]", Cell(0.0175, 9)],
        ["Arson", "[c]"],
        ["Total", 400],
    ]
    keys = MARKERS + 'percent_of = "total"\n'
    assert ("Crime=Fraud", 7, 7) in small_groups(audit(book(table), 1, keys))
    assert "finer than percent_decimals" in audit(None, 3, keys + "percent_decimals = 0").err


def test_raised_footnotes_and_thousands(audit):
    table = [
        ["Crime", "Count"],
        ["Theft", Cell(12345, "#,##0,")],
        [runs("Fraud", ("2", RAISED)), runs("3", ("1", RAISED))],
        ["Total", 12348],
    ]
    assert small_groups(audit(book(table), 1)) == [("Crime=Fraud", 3, 3)]


@pytest.mark.parametrize("stored", [0, None])
def test_formulae_that_were_never_calculated(audit, stored):
    def table(total):
        return book(
            [
                *rows(Cell(stored, formula="ROUND(-2^2*(B3-0.1)%+2,0)"), 11)[:5],
                ["Total", Cell(stored, formula=total)],
            ],
            book=UNCALCULATED,
        )

    assert small_groups(audit(table("SUM(B2:B4,B5)"), 1)) == [("Crime=Fraud", 3, 3)]
    for beyond_us in ("SUMPRODUCT(B2:B5)", "B6+1", "(" * 5000):
        assert "no stored result (cell B6" in audit(table(beyond_us), 2).err


def test_a_total_that_adds_up_only_what_is_shown(audit):
    parts = book([*rows()[:5], ["Total", Cell(76, formula="SUM(B2:B5)")]])
    assert "leaves out the hidden count in B4" in audit(parts, 2).err
    audit(None, 0, MARKERS + 'totals = "sum-of-shown"')


def test_cells_keep_their_letters_past_a_hidden_column(audit):
    table = [["Crime", "spare", "Count"], ["Theft", None, 47], ["Fraud", None, "?"]]
    assert "cell C3" in audit(book(Sheet(table, before='<col min="2" max="2" hidden="1"/>')), 2).err

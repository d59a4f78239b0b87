"""Small valid inputs for each fuzz target to start from, between them using every feature of its format."""

import gzip
import io
import re
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def files(*contents):
    return "\n====\n".join(contents)


def samples(*patterns):
    paths = sorted(path for pattern in patterns for path in ROOT.glob(pattern))
    return [path.read_bytes() for path in paths if path.stat().st_size < 1000]


def sections(summary):
    body, found = summary[20:-8], []
    while body:
        start, length = (2, body[1]) if body[1] < 128 else (3, body[1] - 128 + 128 * body[2])
        found.append(body[:1] + body[start : start + length])
        body = body[start + length :]
    return files("", "").encode().join(found)


def release_with_tables(path):
    names = re.findall(r'^file = "(.*)"', path.read_text(), re.MULTILINE)
    return files(path.read_text(), *((path.parent / name).read_text(encoding="utf-8") for name in names))


def release(keys, table, top=""):
    return files(f'{top}\n[[table]]\nfile = "t"\n{keys}\n', table)


SHEET = """<s><row r="1"><c r="A1" t="s"><v>0</v></c><c t="inlineStr" s="3"><is><t>b_x000D_</t></is></c></row>
<row><c s="1"><v>71</v></c><c s="2"><v>45352.5</v></c></row>
<row r="4"><c t="b"><v>1</v></c><c r="B4"><f>1</f><v>0.3</v></c></row><row><c s="1"><v>71</v></c></row></s>"""
STRINGS = "<s><si><r><t>a</t></r><rPh><t>x</t></rPh></si></s>"
STYLES = """<s><numFmt numFmtId="164" formatCode="0000"/><cellXfs><xf numFmtId="9"/><xf numFmtId="164"/>
<xf numFmtId="14"/><xf><alignment indent="1"/></xf></cellXfs></s>"""
BOOK = '<w><workbookPr date1904="1"/><sheet name="a" id="1" state="visible"/></w>'
PUBLISHED = """<s><col min="3" max="3" hidden="1"/><sheetData>
<row><c t="str"><v>a</v></c><c t="str"><v>n</v></c></row>
<row><c t="s"><v>0</v></c><c t="str"><f>IF(a!C2&lt;5,"x",-3^2%)</f><v>x</v></c><c><v>3</v></c></row>
<row><c t="d"><v>2024-03-01T10:30:00.5Z</v></c><c s="1"><v>7</v></c><c><v>7</v></c></row>
<row><c t="str"><v>Total</v></c><c><f t="shared" si="0">ROUND(SUM($B2:B$3,C:C),0)</f><v>17</v></c></row>
</sheetData><mergeCell ref="C2:C3"/><oddFooter>&amp;"A"&amp;12Page &amp;P</oddFooter>
<conditionalFormatting sqref="B2:B4"><cfRule type="cellIs" operator="between" dxfId="0"><formula>1</formula>
<formula>4</formula></cfRule></conditionalFormatting></s>"""
LOOKS = """<s><numFmt numFmtId="164" formatCode="[White][&lt;5]\\x;[h]:mm;#,##0.0,_);@"/>
<fonts><font><color theme="0" tint="-0.5"/></font></fonts><cellXfs><xf/><xf numFmtId="164"/></cellXfs>
<dxfs><dxf><font><color indexed="9"/></font></dxf></dxfs></s>"""
PARTS = [
    '<chartSpace><numRef><f>(a!$B$2,a!B3:B4)</f><pt idx="0"><v>3</v></pt></numRef></chartSpace>',
    '<comments><comment ref="B2"><text><t>Was 3</t></text></comment></comments>',
    "<wsDr><twoCellAnchor><from><row>2</row></from><to><col>2</col><row>3</row></to><sp/></twoCellAnchor></wsDr>",
]


def workbook():
    links = '<r><r Id="1" Type="/worksheet" Target="a"/></r>'
    members = {"_rels/workbook.xml.rels": links, "workbook.xml": BOOK, "a": SHEET.replace(' t="s"', "")}
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(f"xl/{name}"), content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


TABLE = 'id,age,job,ok,day\n1,17,"a ""b""",1,2024-03-01\n2,2.5,é,0,2024-04-01\n3,NA,é,,2023-01-01\n4,70,,1,\n'
LONG = "order,item,n\n1,tea,2\n1,milk,0\n2,tea,1\n,tea,1\n3,,1\n"
WIDE = 'rows = ["area"]\ncolumns = "age"\n'
NESTED = "Area,0-17,18+,Total\nElm,9,7,16\n  East,4,x,8\n  West,5,3,8\nOak,3,4,7\n  of which: Low,1,2,3\n"
SHARES = "Title\n\nArea,young,%,old,%\nNorth,1 200,99.5,7 [u],<1%\nSouth,30,75,10,25\nSource: a survey\n"
BANDS = "age,n\nUnder 16,4\n16 to 24,5\n25 and over,6\n0-17,6\n[18;65),7\n65+,2\n"
STACKED = ",North,,South,\n,young,old,young,old\nmen,12 (50%),12 (50%),30 (75%),10 (25%)\n"
RECORDS = "year,n,Age,Area,flag\n2023,5,old,N,\n2024,1.204,young,N,\n2024,,old,N,x\n2024,30,young,S,\n"

SEEDS = {
    "formula": [
        'a & (b | !c) ^ d -> "e ""f""" <-> not true',
        'atleast(2, a, b=x, atmost(1, c, d)) given age not in {old, "65+"} or exactly(0, é != in)',
        "2*[a] - 1/3 * [b and c] + 1e-3[false] - 5%*[total] # a comment",
    ],
    "facts": [
        *samples("tests/cases/facts/*.facts"),
        "attribute a\nattribute b in {x, y}\na: 10..20%\nb=x given a: ~0.125\n[a] - 2*[c]: <-1/3",
        "d: ≥1,204,000",
    ],
    "answers": [
        'query,unit,lower,upper,status\na & b=x,count,2,3,tight\n"a given c",share,0.25,,sound\n',
        "A title\nquery;count;count_exact\n'-[a];-0.5;-1/2\n",
        '{"query": "a", "unit": "share", "lower": 0.3, "upper": null, "lower_exact": "3/10"}\n'
        '{"query": "a given b", "unit": "share", "lower": 0, "upper": 1e-3, "condition_may_be_empty": true}',
    ],
    "psat": ["c a comment\np pcnf 3 2 2 4\na 1 0.25\na -2 1/3\n1 -2\n3 0 -1 0\n"],
    "proof": [path.read_bytes() for path in sorted((ROOT / "tests/fuzz/proofs").iterdir())],
    "summary": [seed for file in samples("tests/cases/summaries/*.fqb") for seed in (file, sections(file))],
    "data": [
        *samples("tests/cases/users/*/s*.csv"),
        "@CONVERTED\n1 2 3\n2 3\n\n3 1 1\n",
        'sep=;\r\n# a comment\r\nItem1;Item2\r\ntea;\'=milk\r\nmilk;tea\r\n"a\nb";tea;\r\n',
        "a,b,_weight\n1, x ,1/3\n0,,2\n",
        files(TABLE, "bins age=18,65\nwhere day>=2024-01-01\ndrop ok\nmissing NA"),
        files(TABLE, "bins age:2\ncolumns age,job\nwhere job not in {x, y}\nweight id\nkeep-empty"),
        files(LONG, "basket order\nitem item\nwhere n>0"),
        files(LONG, "layout 1\nseparator ,\nskip 1"),
        TABLE.encode("utf-16"),
        TABLE.encode("cp1252"),
        gzip.compress(LONG.encode(), mtime=0),
        b"\x28\xb5\x2f\xfd\x20\x06\x31\x00\x00a b\na\n",
        workbook(),
    ],
    "xlsx": [
        files(SHEET, STRINGS, STYLES, BOOK, "<table/>"),
        *(files(PUBLISHED, STRINGS, LOOKS, BOOK, part) for part in PARTS),
    ],
    "listing": [
        *samples("tests/cases/users/saved-summary-only/[cf]*"),
        ' (20)\na (10)\n"b ""c""" (0.5)\na b (25%)\n',
        "@SPMF\n1 2 #SUP: 4 #TID: 1 2\n",
        "itemsets;support\n(np.str_('caf\\xe9'), 7);0,25\n",
        '{"itemset": ["a", "b=x"], "count": 4}\n',
    ],
    "release": [
        *(release_with_tables(path) for path in sorted(ROOT.glob("tests/cases/users/*/*.toml"))),
        release(WIDE + 'markers = { x = "1..4" }\nwhere = "sex=f"', NESTED, 'facts = ["area=Elm: >=16"]'),
        release(WIDE + 'percent_of = "row"\nmarkers = { "[u]" = "shown" }\nlines = "1..9"', SHARES),
        release('rows = ["age"]\nrename = { "[18;65)" = "18-64" }\ntotals = "sum-of-shown"', BANDS),
        release('rows = "sex"\ncolumns = ["area", "age"]\npercent_of = ["area"]', STACKED),
        release(
            'rows = { Area = "area", Age = "age" }\nvalue = "n"\nstatus = "flag"\nselect = { year = 2024 }\n'
            'markers = { x = ">=0" }\nthousands = "."\nmissing = "0"',
            RECORDS,
            'groups.area.Both = ["N", "S"]\nvalues.area = ["W"]',
        ),
    ],
    "draft": [*samples("examples/clinic/*.csv"), NESTED, SHARES, STACKED, RECORDS, files(BANDS, NESTED)],
}

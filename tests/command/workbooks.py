"""Writes small workbooks part by part, so that a test can say just what is in the file."""

import zipfile
from dataclasses import dataclass, field
from xml.sax.saxutils import escape, quoteattr


@dataclass
class Cell:
    value: object = None
    format: str | int = 0
    font: str = ""
    fill: str = ""
    formula: str | None = None
    # The type and content as they are to be stored.
    raw: tuple[str, str] | None = None


def runs(*parts):
    """A cell of text in runs, each a string or a pair of a string and its font."""
    pairs = [(part, "") if isinstance(part, str) else part for part in parts]
    content = "".join(f"<r><rPr>{font}</rPr><t>{text}</t></r>" for text, font in pairs)
    return Cell(raw=("inlineStr", f"<is>{content}</is>"))


def links(*pairs):
    each = (f'<Relationship Id="{n}" Type="x/{kind}" Target="{to}"/>' for n, (kind, to) in enumerate(pairs))
    return f"<Relationships>{''.join(each)}</Relationships>"


@dataclass
class Sheet:
    rows: list
    state: str = "visible"
    # XML before and after the cells, and the attributes of some rows, by number.
    before: str = ""
    after: str = ""
    row_attributes: dict = field(default_factory=dict)
    # The parts that it links to, by the kind of link.
    linked: dict = field(default_factory=dict)


THEME = '<theme><sysClr val="windowText" lastClr="000000"/><sysClr val="window" lastClr="FFFFFF"/></theme>'


def cell_xml(cell, reference, styled):
    cell = cell if isinstance(cell, Cell) else Cell(cell)
    styled.append(cell)
    kind = "n" if not isinstance(cell.value, str) else "str"
    kind, content = cell.raw or (kind, "" if cell.value is None else f"<v>{escape(str(cell.value))}</v>")
    formula = "" if cell.formula is None else f"<f>{escape(cell.formula)}</f>"
    return f'<c r="{reference}" s="{len(styled) - 1}" t="{kind}">{formula}{content}</c>'


def styles_xml(cells, rules):
    ids = [c.format if isinstance(c.format, int) else 200 + n for n, c in enumerate(cells)]
    formats = "".join(
        f'<numFmt numFmtId="{n}" formatCode={quoteattr(c.format)}/>'
        for n, c in zip(ids, cells, strict=True)
        if n >= 200
    )
    fonts = "".join(f"<font>{c.font}</font>" for c in cells)
    fills = "".join(
        f'<fill><patternFill patternType="{"solid" if c.fill else "none"}">'
        f'<fgColor rgb="{c.fill}"/></patternFill></fill>'
        for c in cells
    )
    looks = "".join(f'<xf numFmtId="{number}" fontId="{n}" fillId="{n}"/>' for n, number in enumerate(ids))
    return (
        f"<styleSheet><numFmts>{formats}</numFmts><fonts>{fonts}</fonts><fills>{fills}</fills>"
        f"<cellXfs>{looks}</cellXfs><dxfs><dxf>{rules}</dxf></dxfs></styleSheet>"
    )


def workbook_parts(sheets, book="", rule="", strings=""):
    """`book` is more XML for the list of sheets, and `rule` the look of conditional format 0."""
    parts, styled, listed = {}, [], ""
    for n, (name, given) in enumerate(sheets.items()):
        sheet = given if isinstance(given, Sheet) else Sheet(given)
        rows = "".join(
            f'<row r="{r}" {sheet.row_attributes.get(r, "")}>'
            + "".join(cell_xml(cell, f"{chr(65 + c)}{r}", styled) for c, cell in enumerate(row))
            + "</row>"
            for r, row in enumerate(sheet.rows, 1)
        )
        parts[f"xl/s{n}.xml"] = (
            f"<worksheet>{sheet.before}<sheetData>{rows}</sheetData>{sheet.after}</worksheet>"
        )
        parts[f"xl/_rels/s{n}.xml.rels"] = links(*((kind, f"../xl/{kind}{n}.xml") for kind in sheet.linked))
        parts |= {f"xl/{kind}{n}.xml": content for kind, content in sheet.linked.items()}
        listed += f'<sheet name="{name}" id="{n}" state="{sheet.state}"/>'
    others = [("styles", "styles.xml"), ("theme", "theme.xml"), ("sharedStrings", "strings.xml")]
    return parts | {
        "_rels/.rels": links(("officeDocument", "xl/workbook.xml")),
        "xl/_rels/workbook.xml.rels": links(
            *(("worksheet", f"s{n}.xml") for n in range(len(sheets))), *others
        ),
        "xl/workbook.xml": f"<workbook><sheets>{listed}</sheets>{book}</workbook>",
        "xl/styles.xml": styles_xml(styled, rule),
        "xl/theme.xml": THEME,
        "xl/strings.xml": f"<sst>{strings}</sst>",
    }


def pack(path, parts):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return path

"""Writes workbooks and zips for the tests."""

import io
import zipfile
from xml.sax.saxutils import escape, quoteattr

RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def zipped(members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


def cell(value):
    """Text that starts with `<` is the cell's XML, and a pair is a number and its style."""
    if value is None:
        return "<c/>"
    if isinstance(value, str):
        inline = f'<c t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        return value if value.startswith("<") else inline
    number, style = value if isinstance(value, tuple) else (value, 0)
    return f'<c s="{style}"><v>{number}</v></c>'


def sheet(*rows, before="", merged=()):
    """A row is a list of cells, or its XML."""
    texts = [r if isinstance(r, str) else f"<row>{''.join(map(cell, r))}</row>" for r in rows]
    merges = "".join(f'<mergeCell ref="{each}"/>' for each in merged)
    after = f"<mergeCells>{merges}</mergeCells>" if merged else ""
    return f"<worksheet>{before}<sheetData>{''.join(texts)}</sheetData>{after}</worksheet>"


def relationships(targets):
    each = "".join(
        f'<Relationship Id="{target}" Type="{RELATION}/{kind}" Target="{target}"/>'
        for kind, target in targets
    )
    return f"<Relationships>{each}</Relationships>"


def workbook_parts(sheets, formats=(), strings="", settings="", hidden=()):
    """Style n has the n-th of `formats`, from 1: a code, or the number of a built-in one."""
    sheets = sheets if isinstance(sheets, dict) else {"Log": sheets}
    listed = "".join(
        f'<sheet name="{name}" state="{"hidden" if name in hidden else "visible"}" r:id="{n}.xml"/>'
        for n, name in enumerate(sheets)
    )
    ids = [f if isinstance(f, int) else 164 + n for n, f in enumerate(formats)]
    codes = "".join(
        f'<numFmt numFmtId="{number}" formatCode={quoteattr(code)}/>'
        for number, code in zip(ids, formats, strict=True)
        if isinstance(code, str)
    )
    styles = "".join(f'<xf numFmtId="{number}"/>' for number in [0, *ids])
    return {
        "_rels/.rels": relationships([("officeDocument", "xl/workbook.xml")]),
        "xl/_rels/workbook.xml.rels": relationships(
            [("worksheet", f"{n}.xml") for n in range(len(sheets))]
            + [("styles", "/xl/styles.xml"), ("sharedStrings", "../xl/strings.xml")]
        ),
        "xl/workbook.xml": f'<workbook xmlns:r="{RELATION}">{settings}{listed}</workbook>',
        "xl/styles.xml": f"<styleSheet><numFmts>{codes}</numFmts>"
        f'<cellStyleXfs><xf numFmtId="14"/></cellStyleXfs><cellXfs>{styles}</cellXfs></styleSheet>',
        "xl/strings.xml": f"<sst>{strings}</sst>",
    } | {f"xl/{n}.xml": content for n, content in enumerate(sheets.values())}


def workbook(sheets, **details):
    return zipped(workbook_parts(sheets, **details))

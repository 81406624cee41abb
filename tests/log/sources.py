"""What the tests of workbooks and other sources share."""

import io
import json
import os
import subprocess
import tempfile
import unittest
import warnings
import zipfile
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

import dltl

RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
ROOT = Path(__file__).resolve().parents[2]
SHARED = Path(os.environ.get("DLTL_SHARED_DIR", ROOT.parent / "shared"))
needs_shared = unittest.skipUnless(
    SHARED.is_dir() or "DLTL_REQUIRE_SHARED" in os.environ, "the shared data is not there"
)


def console(*flags, **settings):
    return subprocess.run(
        [os.environ["DLTL_MC"], *flags],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        **settings,
    )


def results(log, rules, *flags):
    """The console's JSON for each rule."""
    done = console(
        "--log-file",
        log,
        "--format",
        "json",
        "--strict",
        *flags,
        *(f"--formula={rule}" for rule in rules),
    )
    if done.returncode:
        raise AssertionError(done.stderr)
    return [json.loads(line) for line in done.stdout.splitlines()]


def outcomes(log, rule, *flags):
    """The counts of cases that are not 0."""
    return {
        name: count for name, count in results(log, [rule], *flags)[0]["outcomes"].items() if count
    }


def column(log, name):
    return values(log, log.column_index[name])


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


def values(log, column):
    """Of all events, trace after trace."""
    return [event[column] for trace in log.traces.values() for event in trace]


def traces(log):
    return {case: [min(event[1]) for event in trace] for case, trace in log.traces.items()}


class SourceTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.enterContext(warnings.catch_warnings(action="ignore"))

    def write(self, name, content):
        path = self.folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def load(self, content, name="log.xlsx", **options):
        return dltl.Log.load(self.write(name, content), **options)

    def refused(self, message):
        return self.assertRaisesRegex(dltl.Error, message)

    def assert_reports(self, log, text):
        self.assertIn(text, "\n".join(log.import_report))

"""Excel workbooks, as spreadsheets and libraries write them."""

import re
import struct
import unittest
from datetime import UTC, datetime

from sources import SourceTest, traces, values
from workbook_files import sheet, workbook, workbook_parts, zipped

HEADER = ["Case", "Activity", "V"]
PLAIN = sheet(HEADER, [1, "a", 5])


def instant(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp()


def column_of(*cells, **details):
    return workbook(sheet(HEADER, *([1, "a", each] for each in cells)), **details)


class Cells(SourceTest):
    def read(self, *cells, options=None, **details):
        return values(self.load(column_of(*cells, **details), order="file", **options or {}), "V")

    def text(self, value, style, **details):
        return self.read((value, 1), formats=[style], options={"type": "V=text"}, **details)[0]

    def test_strings(self):
        rich = "<r><t>東</t></r><r><rPr><b/></rPr><t>京</t></r><rPh><t>トウキョウ</t></rPh>"
        strings = (
            f"<si>{rich}</si><si/><si><t>a_x000A_b _x005F_x000D_ _xD83D__xDE00_ _x12_</t></si>"
        )
        shared = [f'<c t="s"><v>{n}</v></c>' for n in range(3)]
        self.assertEqual(
            self.read(*shared, f'<c t="inlineStr"><is>{rich}</is></c>', " A & B ", strings=strings),
            ["東京", None, "a\nb _x000D_ 😀 _x12_", "東京", "A & B"],
        )

    def test_numbers_are_as_shown_and_never_thousands(self):
        self.assertEqual(self.read("<c><v>0.30000000000000004</v></c>", 1e-7), [0.3, 1e-7])
        for decimal in ["", "point", "comma"]:
            self.assertEqual(self.read(1.234, -12.5, options={"decimal": decimal}), [1.234, -12.5])
        self.assertEqual(self.read(1.234), [1.234])
        self.assertEqual(self.read(1.234, "2,5", options={"decimal": "comma"}), [1.234, 2.5])
        with self.refused("decimal="):
            self.read(1.234, "2,5")

    def test_percentages_and_currencies(self):
        self.assertEqual(self.read((0.07, 1), 0.5, formats=["0.0%"]), [0.07, 0.5])
        formats = ["#,##0.00\\ [$€-407]", '"$"#,##0', "0\\ [$pts]"]
        self.assertEqual(self.read((1.234, 1), 5, (-2, 1), formats=formats), [1.234, 5, -2])
        self.assertEqual(self.read((3, 3), formats=formats), [3])
        self.assertEqual(self.read((1, 1), (1, 2), formats=formats), ["1 €", "1 $"])
        self.assertEqual(
            self.read((1, 1), (1, 2), formats=['0 "EUR"', '0 "zł"']), ["1 EUR", "1 zł"]
        )

    def test_ids_keep_their_digits(self):
        ids = [(7, 1), 1.234, 12345678901234567891, 12345678901234567892, "<c><v>4.5E9</v></c>"]
        log = self.load(workbook(sheet(HEADER, *([i, "a"] for i in ids)), formats=["00000"]))
        self.assertEqual(
            log.sorted_ids,
            ["00007", "1.234", "12345678901234567891", "12345678901234567892", "4500000000"],
        )

    def test_the_format_tells_what_a_number_is(self):
        for value, style, text in [
            (45364, 14, "2024-03-13"),
            (45364, 22, "2024-03-13 00:00:00"),
            (45364.604166666664, 14, "2024-03-13 14:30:00"),
            (45364.99999999999, "DD.MM.YYYY\\ HH:MM", "2024-03-14 00:00:00"),
            (45364.500001423614, 47, "2024-03-13 12:00:00.123"),
            (45364.5, "[$-F800]dddd\\,\\ mmmm\\ dd\\,\\ yyyy;@", "2024-03-13 12:00:00"),
            (45364.5, "yyyy-mm-dd hh:mm:ss.000", "2024-03-13 12:00:00"),
            (45364, 31, "2024-03-13"),
            (59, 14, "1900-02-28"),
            (61, 14, "1900-03-01"),
            (0.375, "h:mm AM/PM", "09:00:00"),
            (0, 21, "00:00:00"),
            (1.5, "[h]:mm", "36:00:00"),
            (20240313, 14, "20240313"),
            (0.07, 9, "7%"),
            (3, '0 "days"', "3"),
            (3, "[Red]0.00\\ \\h;0", "3"),
            (3, "0.00 USD", "3"),
            (3, "General", "3"),
        ]:
            with self.subTest(style=style):
                self.assertEqual(self.text(value, style), text)

    def test_dates_that_a_spreadsheet_half_converted(self):
        def rows(*days):
            cells = [(day, 1) if isinstance(day, int) else day for day in days]
            events = ([1, "a", each] for each in cells)
            return workbook(sheet(["case", "activity", "time"], *events), formats=[14])

        with self.refused("swapped day and month"):
            self.load(rows(45355, 45385, "13/03/2024"))
        self.assertEqual(self.load(rows(45355, 45365, "13/03/2024")).n_events, 3)

    def test_both_epochs(self):
        expected = [instant("2024-03-13 12:00")]
        self.assertEqual(self.read((45364.5, 1), formats=[22]), expected)
        later = '<workbookPr date1904="1"/>'
        self.assertEqual(self.read((43902.5, 1), formats=[22], settings=later), expected)
        self.assertEqual(self.text(0.5, 20, settings=later), "12:00:00")

    def test_a_day_and_a_time_order_the_events(self):
        rows = [[1, "b", (45364, 1), (0.6, 2)], [1, "a", (45364, 1), (0.4, 2)]]
        content = workbook(sheet(["Case", "Activity", "Date", "Time"], *rows), formats=[14, 20])
        self.assertEqual(traces(self.load(content)), {"1": ["a", "b"]})

    def test_truth_values_and_errors(self):
        cells = ['<c t="b"><v>1</v></c>', '<c t="b"><v>0</v></c>', '<c t="e"><v>#DIV/0!</v></c>']
        log = self.load(column_of(*cells))
        self.assertEqual(values(log, "V"), [True, False, None])
        self.assert_reports(log, "1 cell with an error such as #N/A as missing: line 4")

    def test_formulas_have_their_saved_values(self):
        zero = "<c><f>A1</f><v>0</v></c>"
        saved = ["<c><f>A1</f><v>2</v></c>", zero, '<c t="str"><f>""</f><v/></c>']
        stale = '<calcPr fullCalcOnLoad="1"/>'
        self.assertEqual(self.read(*saved, settings=stale), [2, 0, None])
        self.assertEqual(self.read(zero, zero), [0, 0])
        for cells in [["<c><f>A1</f><v/></c>", 1], ["<c><f>A1</f></c>"], [zero, zero]]:
            with self.refused("the formula in C2 has no saved value"):
                self.read(*cells, settings=stale)
        total = sheet(HEADER, [1, "a", 5], [None, None, "<c><f>SUM(C2)</f></c>"])
        self.assert_reports(self.load(workbook(total)), "the formula in C3 has no saved value")


class Layout(SourceTest):
    def test_a_title_a_margin_and_sparse_cells(self):
        def at(place, text):
            return f'<c r="{place}" t="str"><v>{text}</v></c>'

        content = sheet(
            ["Report for March"],
            f'<row r="3">{at("C3", "Case")}{at("D3", "V")}{at("E3", "Activity")}</row>',
            f'<row r="7">{at("C7", "1")}{at("E7", "a")}</row>',
            [None, None, 1, 5, "b"],
            [None],
            merged=["A1:E2"],
        )
        log = self.load(workbook(content))
        self.assertEqual(list(log.column_index), ["Case", "V", "Activity"])
        self.assertEqual((traces(log), values(log, "V")), ({"1": ["a", "b"]}, [None, 5]))
        self.assert_reports(log, "the header is at line 3")

    def test_a_late_note_beside_the_table_is_reported(self):
        log = self.load(
            workbook(sheet(HEADER, *[[n, "a"] for n in range(200)], [1, "b", 2, "See"]))
        )
        self.assert_reports(log, "left out 1 cell beside the table: line 202 'See'")

    def test_merged_cells_belong_to_each_of_their_rows(self):
        rows = [[1, "a", 5], [None, "b"], [None, None], [2, "c"], [None, "d"]]
        log = self.load(workbook(sheet(HEADER, *rows, merged=["B3:B4", "A5:A6", "A2:A4"])))
        self.assertEqual(traces(log), {"1": ["a", "b"], "2": ["c", "d"]})
        self.assertEqual(values(log, "V"), [5, None, None, None])

    def test_a_header_of_two_rows(self):
        header = [["Case", "Activity", "Net", None, "Gross"], [None, None, "Sum", "Tax", "Sum"]]
        content = sheet(*header, [1, "a", 1, 2, 3], merged=["A1:A2", "B1:B2", "C1:D1"])
        log = self.load(workbook(content))
        self.assertEqual(
            list(log.column_index), ["Case", "Activity", "Net Sum", "Tax", "Gross Sum"]
        )
        self.assertEqual(traces(log), {"1": ["a"]})

    def test_hidden_cells_count(self):
        hidden = '<row hidden="1"><c><v>2</v></c><c t="str"><v>b</v></c></row>'
        columns = '<cols><col min="3" max="16384" hidden="true"/></cols>'
        log = self.load(workbook(sheet(HEADER, [1, "a", 5], hidden, before=columns)))
        self.assertEqual(values(log, "V"), [5, None])
        self.assert_reports(log, "1 hidden row like any other: line 3")
        self.assert_reports(log, "1 hidden column like any other: 'V'")

    def test_the_sheet_with_the_log_is_found_or_asked_for(self):
        other = sheet(HEADER, [2, "b"])
        sheets = {"Notes": sheet(["Read", "me"]), "Empty": sheet(), "Old": other, "May": PLAIN}
        log = self.load(workbook(sheets, hidden=["Old"]))
        self.assertEqual(log.sorted_ids, ["1"])
        self.assert_reports(
            log, "sheet 'May', and not 'Notes' and 'Empty', and not the hidden 'Old'"
        )
        self.assertEqual(self.load(workbook(sheets), sheet="old").sorted_ids, ["2"])
        with self.refused("'Old' and 'May'; choose one with sheet="):
            self.load(workbook(sheets))
        with self.refused("no sheet 'June'.*'Notes'"):
            self.load(workbook(sheets), sheet="June")
        with self.refused("separator= applies only to CSV logs"):
            self.load(workbook(PLAIN), separator="tab")
        with self.refused("sheet= applies only to Excel logs"):
            self.load("case,activity\n1,a\n", "log.csv", sheet="May")

    def test_strict_workbooks_with_prefixes(self):
        strict = "http://purl.oclc.org/ooxml/officeDocument/relationships"
        rows = [[1, "a", '<c t="d"><v>2024-03-13T14:30:00</v></c>'], [None, "b"]]
        parts = workbook_parts(sheet(HEADER, *rows, merged=["A2:A3"]))
        for name, xml in parts.items():
            xml = re.sub('http:[^"]*/relationships', strict, re.sub("<(/?)", r"<\1x:", xml))
            parts[name] = xml.replace(">", ' xmlns:x="urn:x">', 1).encode("utf-16")
        log = self.load(zipped(parts), "log.xlsm")
        self.assertEqual(values(log, "V"), [instant("2024-03-13 14:30"), None])


class Faults(SourceTest):
    def test_damage_is_refused(self):
        for content, message in [
            (workbook(PLAIN)[:-30], "damaged or truncated"),
            (workbook(PLAIN[:-20]), "is malformed"),
            (workbook('<!DOCTYPE w [<!ENTITY a "b">]>' + PLAIN), "has a DTD"),
            (column_of('<c t="s"><v>3</v></c>'), "a text that it lacks"),
            (column_of('<c r="ZZZZ2"><v>3</v></c>'), "a cell named 'ZZZZ2'"),
            (workbook(sheet(HEADER, '<row r="1"/>')), "row 1 follows row 1"),
            (workbook(sheet()), "the workbook is empty"),
        ]:
            with self.subTest(message), self.refused(message):
                self.load(content)

    def test_a_shared_text_counts_each_time(self):
        with self.refused("limit of 200 times"):
            self.load(
                column_of(
                    *['<c t="s"><v>0</v></c>'] * 999, strings=f"<si><t>{'a' * 2**21}</t></si>"
                )
            )

    def test_declared_sizes_are_not_trusted(self):
        content = workbook(PLAIN)
        size_at = content.rindex(b"PK\1\2") + 24
        for size, message in [(2**31, "limit of 200 times"), (20, "damaged"), (9999, "damaged")]:
            with self.subTest(size), self.refused(message):
                self.load(content[:size_at] + struct.pack("<I", size) + content[size_at + 4 :])


if __name__ == "__main__":
    unittest.main()

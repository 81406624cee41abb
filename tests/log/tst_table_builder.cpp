#include "base/csv_cell.h"
#include "base/text.h"
#include "support/log_dump.h"
#include "table/csv/csv_reader.h"
#include "table/csv/csv_records.h"

#include <random>

using namespace dltl::core;
using namespace dltl::test;

class TableBuilderTest : public QObject {
    Q_OBJECT

private slots:
    void anyFieldsThatAreWrittenAreReadBack();
    void packedCellsAreReadAsTheirTextWouldBe();
    void blocksDoNotChangeAColumn();
    void sourcesAreTypedTogether();
    void messagesNameTheSource();
    void everyFileNeedsTheCaseActivityAndTime();
};

namespace {

TableGuide guideForAnyTable() {
    return {[](const auto&) { return false; },
            [](const auto& names) { return std::vector(names.size(), Expected::Anything); }};
}

/// Each column with its cells, then the report; or the error.
std::string builtTable(const std::function<void(TableBuilder&)>& fill) {
    const LoadOptions options{.threads = 2};
    Job job;
    ImportReport report;
    std::string text;
    try {
        TableBuilder builder(options, guideForAnyTable(), job, report);
        fill(builder);
        const Table table = builder.finish();
        for (const Column& column : table.columns) {
            text += column.name + ':';
            for (EventIndex row = 0; row < table.rowCount; ++row) {
                text += ' ' + repr(column.at(row));
                if (const auto date = column.momentAt(row); date && date->offset != noOffset)
                    text += concat('@', date->offset);
            }
            text += '\n';
            for (const Value value : column.values)
                report.note(ImportReport::Topic::Columns, repr(value));
        }
    } catch (const Failure& failure) {
        return failure.diagnostic().withPlace();
    }
    for (const ImportReport::Finding& finding : report.findings)
        text += finding.message.message + '\n';
    return text;
}

std::string tableOfTwoFiles(std::string_view may, std::string_view june) {
    return builtTable([&](TableBuilder& builder) {
        const Folder folder;
        Job job;
        for (const auto& [name, content] : {std::pair("may.csv", may), {"june.csv", june}}) {
            InputFile file(folder.write(name, content), job);
            readCsv(file, name, builder);
        }
    });
}

/// The pattern with a random digit for each `#`, and one up to 2 or 5 for `_` or `~`.
std::string withRandomDigits(std::string pattern, std::mt19937& random) {
    for (char& c : pattern)
        if (c == '#' || c == '_' || c == '~')
            c = static_cast<char>('0' + random() % (c == '#' ? 10 : c == '_' ? 3 : 6));
    return pattern;
}

} // namespace

void TableBuilderTest::anyFieldsThatAreWrittenAreReadBack() {
    std::mt19937 random(1);
    const std::vector<std::string> pieces = {"a", "é",  "\"",   ",",       "\t",
                                             " ", "\n", "\r\n", "12345678"};
    for (const char separator : {',', '\t'}) {
        std::vector<std::vector<std::string>> rows(300);
        std::string text;
        for (std::vector<std::string>& row : rows) {
            for (std::size_t width = random() % 4; row.size() < width;) {
                std::string& field = row.emplace_back();
                while (random() % 4 != 0)
                    field += pieces[random() % pieces.size()];
                text += csvCell(field, separator) + separator;
            }
            text += row.emplace_back("z") + (random() % 2 == 0 ? "\n" : "\r\n");
        }
        CsvRecords records(text, separator);
        for (const std::vector<std::string>& row : rows)
            QVERIFY(records.next() && std::ranges::equal(records.fields(), row));
        QVERIFY(!records.next() && records.unfinished().empty());
        QCOMPARE(records.line(), std::size_t(std::ranges::count(text, '\n')) + 1);
    }
}

void TableBuilderTest::packedCellsAreReadAsTheirTextWouldBe() {
    std::mt19937 random(2);
    const auto packedShare = [&](const char* pattern) {
        int packedCount = 0;
        for (int i = 0; i < 100; ++i) {
            PackedCells packed;
            RawTablePart part{.rowLines = {1, 2, 3}};
            CellPart texts;
            for (const std::string& text : {withRandomDigits(pattern, random), std::string(),
                                            withRandomDigits(pattern, random)})
                if (packed.add({{text}}) == 1)
                    texts.codes.push_back(texts.codeOf(text));
            CellPart examples = packed.examples();
            const Evidence quick = Evidence::of(part, examples, false);
            const Evidence full = Evidence::of(part, texts, false);
            bool agrees = packed.reading == texts.reading;
            for (std::size_t property = 0; property < full.tallies.size(); ++property)
                agrees = agrees && quick.tallies[property].count == full.tallies[property].count &&
                         quick.tallies[property].text == full.tallies[property].text;
            const CellPart back =
                unpackCells(packed.reading, packed.numbers, packed.forms, packed.offsets);
            for (std::size_t row = 0; row < texts.codes.size(); ++row) {
                const StringPool::Code code = texts.codes[row];
                agrees = agrees && back.texts[back.codes[row]] == texts.texts[code] &&
                         (code == 0 || (packed.numbers[row] == texts.numbers[code] &&
                                        packed.offsets[row] == texts.offsets[code]));
                packedCount += code != 0 ? 1 : 0;
            }
            if (!agrees)
                return -1;
        }
        return packedCount;
    };
    for (const char* plain :
         {"#", "-#", "###", "-_.#0", "_.###", "_##.###", "_###.###", "20##0#_#", "9999-12-3_",
          "19_0-01-0_", "###############", "#.##############", "####-0#-_#", "19##-1_-_# _#:~#:##",
          "20##-0#-_#T_#:~#:~#Z", "2_##-0#-_#T_#:~#:~#.######", "19##-0#-_# _#:~#:~#.#00-0_:_0",
          "20##-0#-_#T00:00:0#+1_:~#"})
        QVERIFY2(packedShare(plain) > 20, plain);
    for (const char* other : {"+#",
                              ".#",
                              "#.",
                              "0#",
                              "-",
                              "#.#.#",
                              "2023-02-29",
                              "2024-13-0#",
                              "2024-03-1#T10:00:00-00:00",
                              "#e#",
                              " #",
                              "1,###",
                              "#%",
                              "################",
                              "2024-3-1#",
                              "2024-03-1# 10:00",
                              "2024-03-1# 24:00:00",
                              "2024-03-1#T10:00:00+0100",
                              "2024-03-1#T10:00:00,5",
                              "2024-03-1#T10:00:00.#######"})
        QVERIFY2(packedShare(other) == 0, other);
}

void TableBuilderTest::blocksDoNotChangeAColumn() {
    std::mt19937 random(3);
    const std::vector<std::string> patterns = {"",           "NA",
                                               "x#",         "Vendor #",
                                               "EUR 10#",    "some words",
                                               "#",          "0##",
                                               "1#.##",      "1.###",
                                               "#,#",        "true",
                                               "2024-03-1#", "2024-03-1#T10:00:0#+0_:00",
                                               "1#.03.2024"};
    const auto anyPattern = [&] { return patterns[random() % patterns.size()]; };
    for (int round = 0; round < 200; ++round) {
        const std::string usual = anyPattern();
        const std::size_t rarity = 2 + random() % 30;
        std::vector<std::string> cells;
        while (cells.size() < 40)
            cells.push_back(
                withRandomDigits(random() % rarity == 0 ? anyPattern() : usual, random));
        const auto inBlocksOf = [&](std::size_t rows) {
            return builtTable([&](TableBuilder& builder) {
                builder.beginSource("", startOfSource({{{1, {"V"}}}}, builder.guide()), false);
                for (std::size_t first = 0; first < cells.size(); first += rows) {
                    RowBlock block = builder.newBlock();
                    for (std::size_t row = 0; row < rows; ++row)
                        block.add({{cells[first + row]}}, row + 1);
                    block.close();
                    builder.add(std::move(block), first + 1);
                }
            });
        };
        const std::string whole = inBlocksOf(40);
        COMPARE_TEXT(inBlocksOf(1), whole);
        COMPARE_TEXT(inBlocksOf(5), whole);
    }
}

void TableBuilderTest::sourcesAreTypedTogether() {
    const std::string table = tableOfTwoFiles("day;sum;old\n02/01/1970;1.234;a\n",
                                              "Title\nsum;new;day\n2,5;b;13/01/1970\n");
    VERIFY_CONTAINS(table,
                    "day: 86400.0 1036800.0\nsum: 1234.0 2.5\nold: 'a' None\nnew: None 'b'\n");
    for (const char* finding :
         {"may.csv lacks 'new'", "june.csv lacks 'old'", "in june.csv, the header is at line 2"})
        VERIFY_CONTAINS(table, finding);
    VERIFY_CONTAINS(
        tableOfTwoFiles("id,sum\na,1.234\n", "id;sum\nb;2,5\n"),
        "a decimal point (line 2 of may.csv, '1.234') and a decimal comma (line 2 of june.csv");
}

void TableBuilderTest::messagesNameTheSource() {
    const std::string rows = "id;sum\n" + repeated("a;1\n", 20);
    VERIFY_CONTAINS(tableOfTwoFiles(rows + "a;x\n", "sum;id\n\ny;b\n"),
                    "line 22 of may.csv 'x', line 3 of june.csv 'y'");
    const std::string error = tableOfTwoFiles(rows, "id;sum\nb;1.234\n");
    VERIFY_CONTAINS(error, "june.csv");
    VERIFY_CONTAINS(error, "may have decimals or thousands");
}

void TableBuilderTest::everyFileNeedsTheCaseActivityAndTime() {
    const Folder folder;
    const std::string may = folder.write("may.csv", "case,activity,time\n1,a,2024-05-01\n");
    for (const auto& [june, error] :
         {std::pair("case\tactivity\n1\tb\n", "june.csv lacks 'time'"),
          {"case,step,time\n1,b,2024-06-01\n", "june.csv lacks 'activity'"}}) {
        LoadOptions options;
        options.import.moreFiles = {folder.write("june.csv", june)};
        VERIFY_CONTAINS(dumpFile(may, options).error, error);
    }
}

TEST_SUITE(TableBuilderTest)
#include "tst_table_builder.moc"

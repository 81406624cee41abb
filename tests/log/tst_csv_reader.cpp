#include "base/text.h"
#include "log/import/load.h"
#include "support/log_dump.h"

#include <map>
#include <random>

using namespace dltl::core;
using namespace dltl::test;

class CsvReaderTest : public QObject {
    Q_OBJECT

private slots:
    void theSameLogAsPeopleSaveIt();
    void idsActivitiesAndResourcesAreOpaque();
    void casesAreSortedByTime();
    void manyCasesAreSortedById();
    void textsThatRecurAreTypedAsTheyWouldBeAlone();
    void eachColumnGetsOneType();
    void lateCellsDecideHowEarlyOnesAreRead();
    void ambiguityNamesTheOption();
    void optionsOverrideTheProposal();
    void malformedFilesAreRefusedWithTheirLine();
    void badRowsAreListedAndSkippedOnRequest();
    void strayQuotesSwallowNoRows();
    void quotedLineBreaksAcrossBlocks();
    void theMappingIsAValue();
};

namespace {

LogDump csv(std::string_view content, const std::vector<std::string>& attributes = {},
            const ImportOptions& options = {}) {
    return dumpText("log.csv", content, options, attributes);
}

/// One column of values, under the name V, as the values that it gives.
std::string column(const std::vector<std::string>& cells, char separator = ';',
                   const ImportOptions& options = {}) {
    std::string content = concat("case", separator, "activity", separator, "V\n");
    for (const std::string& cell : cells)
        content += concat('1', separator, 'a', separator, cell, '\n');
    const LogDump dump = csv(content, {"V"}, options);
    return QString::fromStdString(dump.events).remove("1 {'a'} ").replace('\n', ' ').toStdString() +
           dump.error + dump.report;
}

} // namespace

void CsvReaderTest::theSameLogAsPeopleSaveIt() {
    const std::string expected = "1 {'Café, to go'} 2024-03-13T09:05:00+00:00 1234.5\n1 {'b'} "
                                 "2024-04-02T14:00:00+00:00 None\n";
    for (const char* content : {
             "case,activity,time,V\n1,\"Café, to "
             "go\",2024-03-13T09:05:00Z,1234.5\n1,b,2024-04-02T16:00+02:00,\n",
             "\uFEFFCase ID;ACTIVITY;Timestamp;V\r\n1;Café, to go;13.03.2024 "
             "09:05;1.234,50\r\n1;b;02.04.2024 14:00;",
             "case_id\tactivity\tdate\tV\n1\tCafé, to go\t3/13/24 9:05 "
             "AM\t\"1,234.50\"\n1\tb\t4/2/24 2:00 PM\tNA\n",
             "sep=;\nOrders of 2024;;;;\n;;;;\ncase;activity;time;V;\n1;Café, to go;13 Mar 2024 "
             "9:05;1\u00A0234,5;\n\n;;;;\n"
             "case;activity;time;V;\n1;b;2 April 2024 14:00;;\n",
             "case,activity,Date,Time,V\n1,b,2024-04-02,2:00 PM,\n1,\"Café, to "
             "go\",2024-03-13,09:05:00,1234.5\n",
             "\"case\", \"activity\", \"time\", \"V\"\r \"1\", \"Café, to go\", \"2024/03/13 "
             "09:05\", 1234.50 \r1, b, 2024/04/02 14:00, \r",
         }) {
        const LogDump dump = csv(content, {"time", "V"});
        COMPARE_TEXT(dump.events + dump.error, expected);
    }
    const std::string latin = "case,activity\n1,Caf\xE9\n";
    VERIFY_CONTAINS(csv(latin).error,
                    "line 2: this is not UTF-8 text; name the file's encoding, as in --encoding");
    COMPARE_TEXT(csv(latin, {"case"}, {.encoding = "windows-1252"}).events, "1 {'Café'} '1'\n");
    const QString text = "\uFEFFcase\tactivity\n1\tCafé\n";
    COMPARE_TEXT(csv({reinterpret_cast<const char*>(text.utf16()), 2 * std::size_t(text.size())},
                     {"case"}, {.encoding = "UTF-16"})
                     .events,
                 "1 {'Café'} '1'\n");
    VERIFY_CONTAINS(csv(latin, {}, {.encoding = "klingon"}).error,
                    "the encoding 'klingon' is unknown");
}

void CsvReaderTest::idsActivitiesAndResourcesAreOpaque() {
    COMPARE_TEXT(
        csv("case,activity,resource\nNA,null,007\n007,1.50,NA\n7,\"a  &\"\"b\"\":'c' \",5\" disk\n",
            {"resource"})
            .events,
        "007 {'1.50'} None\n7 {'a  &\"b\":\\'c\\' '} '5\" disk'\nNA {'null'} '007'\n");
}

void CsvReaderTest::casesAreSortedByTime() {
    const LogDump dump = csv(
        "case,activity,time\n1,late,2024-01-03\n2,only,1950-01-01\n1,untimed,\n1,tie1,2024-01-02\n"
        ",stray,2024-01-01\n1,tie2,2024-01-02T00:00+01:00\n2,,1951-01-01\n2,odd,soon\nTotal,,\nEnd,"
        ",\n",
        {"case"});
    COMPARE_TEXT(dump.events, "1 {'tie1'} '1'\n1 {'tie2'} '1'\n1 {'late'} '1'\n1 {'untimed'} "
                              "'1'\n2 {'only'} '2'\n2 set() '2'\n2 {'odd'} '2'\n");
    for (const char* finding :
         {"reordered 1 case: '1'", "1 tie in time", "dropped 1 row of totals: line 10",
          "dropped 1 row with neither an activity nor a time: line 11",
          "dropped 1 row with no case id: line 6", "1 event with no activity: line 8",
          "2 events with no time",
          "1 value of 'time' cannot be read as a date, so missing: line 9 'soon'"})
        VERIFY_CONTAINS(dump.report, finding);
    VERIFY_CONTAINS(csv("case,activity\n1,b\n1,a\n").report, "no time column");
}

void CsvReaderTest::manyCasesAreSortedById() {
    std::mt19937 random(4);
    std::map<std::string, std::size_t> lengths;
    std::string content = "case,activity\n";
    for (int row = 0; row < 50'000; ++row) {
        const std::string id =
            concat(std::array{"", "é", "a long prefix, shared "}[random() % 3], random() % 100'000);
        ++lengths[id];
        appendAll(content, '"', id, "\",A\n");
    }
    const Folder folder;
    Job job;
    const auto log = loadLog(folder.write("log.csv", content), {}, job).log;
    QCOMPARE(log->traceCount(), lengths.size());
    for (std::size_t trace = 0; const auto& [id, length] : lengths) {
        QVERIFY(log->findTrace(id) == trace);
        QCOMPARE(std::size_t(log->eventsOf(trace++).size()), length);
    }
}

void CsvReaderTest::textsThatRecurAreTypedAsTheyWouldBeAlone() {
    std::mt19937 random(5);
    std::string content = "case;activity;Vendor;Due\n";
    for (int row = 0; row < 3'000; ++row)
        appendAll(content, random() % 200, ";A;\"the \"\"", random() % 40, "\"\"\";",
                  row == 2'500 ? "soon" : concat(10 + random() % 15, ".03.2024"), '\n');
    const Folder folder;
    const std::string path = folder.write("log.csv", content);
    const LogDump whole = dumpFile(path);
    VERIFY_CONTAINS(whole.report, "line 2502");
    for (const int threads : {1, 2}) {
        const LogDump inBlocks = dumpFile(path, {.threads = threads, .blockBytes = 4'000});
        COMPARE_TEXT(inBlocks.events + inBlocks.report, whole.events + whole.report);
    }
}

void CsvReaderTest::eachColumnGetsOneType() {
    QVERIFY(column({"1", "-20", "", "n/a"}).starts_with("1 -20 None None "));
    QVERIFY(column({"1", "2.5", "1e3"}).starts_with("1.0 2.5 1000.0 "));
    QVERIFY(column({"1,5", "1.234"}).starts_with("1.5 1234.0 "));
    QVERIFY(column({"TRUE", "false", ""}).starts_with("True False None "));
    QVERIFY(column({"007", "12"}).starts_with("'007' '12' "));
    QVERIFY(column({"12345678901234567890"}).starts_with("'12345678901234567890' "));
    QVERIFY(column({"+49123456789"}).starts_with("'+49123456789' "));
    QVERIFY(column({"NA", "EU"}).starts_with("'NA' 'EU' "));
    QVERIFY(column({"'=1+1", "'tis"}).starts_with("'=1+1' \"'tis\" "));
    QVERIFY(column({"1", "2", "x"}).starts_with("'1' '2' 'x' "));
    QVERIFY(column({"$1.50", "$2"}).starts_with("1.5 2.0 "));
    std::vector<std::string> cells(20, "1");
    cells[3] = "12o";
    VERIFY_CONTAINS(column(cells), "1 1 1 None 1 ");
    VERIFY_CONTAINS(column(cells),
                    "1 value of 'V' cannot be read as an integer, so missing: line 5 '12o'");
}

void CsvReaderTest::lateCellsDecideHowEarlyOnesAreRead() {
    // Each run is longer than the sample, so some blocks hold nothing else.
    const auto endingIn = [](const std::string& usual, const std::string& last) {
        std::vector<std::string> cells(8'000, usual);
        cells[1] = "";
        cells.push_back(last);
        return column(cells);
    };
    QVERIFY(endingIn("1.234", "2,5").starts_with("1234.0 None 1234.0 "));
    QVERIFY(endingIn("1.234", "2.5").starts_with("1.234 None 1.234 "));
    QVERIFY(endingIn("12345", "007").starts_with("'12345' None '12345' "));
    VERIFY_CONTAINS(endingIn("12345", "2024-03-13"), " 12345 None Note: ");
    VERIFY_CONTAINS(endingIn("2024-03-13", "12345"), "1 value of 'V' cannot be read as a date");
}

void CsvReaderTest::ambiguityNamesTheOption() {
    VERIFY_CONTAINS(column({"12", "1.234"}),
                    "line 3: '1.234' in 'V' may have decimals or thousands; choose --decimal");
    VERIFY_CONTAINS(column({"1.5", "1,5"}),
                    "both a decimal point (line 2, '1.5') and a decimal comma (line 3, '1,5')");
    QVERIFY(column({"1.234"}, ',').starts_with("1.234 "));
    QVERIFY(column({"1.234"}, ';', {.decimalMark = "comma"}).starts_with("1234.0 "));
    const LogDump due = csv("case,activity,time,V\n1,a,2024-01-01,01/02/2024\n", {"V"});
    VERIFY_CONTAINS(due.events, "'01/02/2024'");
    VERIFY_CONTAINS(due.report, "--date-format dmy or mdy; until then the column is text");

    const std::string unclear = "case,activity,time\n1,a,01/02/2024\n";
    VERIFY_CONTAINS(csv(unclear).error, "day and month cannot be told apart in 'time' (line 2, "
                                        "'01/02/2024'); choose --date-format");
    VERIFY_CONTAINS(csv(unclear, {"time"}, {.dateFormat = "mdy"}).events, "2024-01-02T");
    VERIFY_CONTAINS(csv(unclear, {}, {.dateFormat = "%Y-%m-%d"}).error,
                    "give the --date-format that fits");
    VERIFY_CONTAINS(csv("case,activity,time,due\n1,a,01/02/2024,15/02/2024\n", {"time"}).events,
                    "2024-02-01T");
    VERIFY_CONTAINS(csv(unclear + "1,a,13/02/2024\n1,a,02/13/2024\n").error,
                    "the day first (line 3, '13/02/2024') and the month first (line 4");
    VERIFY_CONTAINS(csv("case,activity,time\n1,a,noon\n").error,
                    "line 2: the time column 'time' holds 'noon'");
    VERIFY_CONTAINS(csv("case,activity,time\n1,a,3.5\n").report, "holds plain numbers");
    for (const std::string time : {"45356.5", "2460375.1", "1709649000000", "20240399"})
        VERIFY_CONTAINS(csv("case,activity,time\n1,a," + time).error,
                        "may not be seconds; choose --date-format");
}

void CsvReaderTest::optionsOverrideTheProposal() {
    const std::string content = "Order:Step:When:Team:Lifecycle:time\no1:b:2024-01-02:red:COMPLETE:"
                                "1\no1:a:2024-01-01:7:complete:2\n"
                                "o1:c:2024-01-01:blue:start:3\no2:c:2024-01-01:blue::4\n";
    const LogDump dump = csv(content, {"Team"},
                             {.caseColumns = {"order"},
                              .activityColumn = "Step",
                              .timeColumn = "When",
                              .separator = ":",
                              .lifecycle = "Complete",
                              .atomColumns = {"Team"}});
    COMPARE_TEXT(dump.events + dump.error, "o1 {'7', 'a'} '7'\no1 {'b', 'red'} 'red'\n");
    QCOMPARE(dump.log->atoms().size(), 4U);
    for (const char* finding : {"x[time] reads 'When', and x['time'] the column of that name",
                                "dropped 2 events", "dropped 1 case"})
        VERIFY_CONTAINS(dump.report, finding);
    VERIFY_CONTAINS(csv("id,what\n1,a\n").error, "name one of 'id' and 'what' with --case");
    VERIFY_CONTAINS(csv("id,what\n1,a\n", {}, {.caseColumns = {"key"}}).error,
                    "--case names 'key', but the log has only 'id' and 'what'");
    COMPARE_TEXT(csv("case,activity,time\n1,b,2\n1,a,1\n", {"time"}, {.timeColumn = "none"}).events,
                 "1 {'b'} 2\n1 {'a'} 1\n");
    VERIFY_CONTAINS(csv("case,activity\n1,a\n", {}, {.classifier = "x"}).error,
                    "--classifier applies only to XES");
}

void CsvReaderTest::malformedFilesAreRefusedWithTheirLine() {
    for (const auto& [content, error] : std::vector<std::pair<const char*, const char*>>{
             {"", "the log is empty"},
             {"case,activity\n\n", "the log is empty"},
             {"case,activity,V,V\n1,a,1,2\n", "line 1: the header has a duplicate column 'V'"},
             {"case,activity,V\n1,a,1\n1,b", "line 3: the header has 3 fields, but this row has 2"},
             {"case,activity\n1,\"a\nb\"\n1,a,b\n",
              "line 4: the header has 2 fields, but this row has 3"},
             {"case,activity\n1,a\n1,\"b\n2,c\n",
              "line 3: the quote that opens in this row is never closed"},
             {"case,activity\n1,\"Big\" box\n1,b\n2,pipe 5\"\n",
              "line 2: a quoted field that opens here is not closed properly"},
             {"case,activity\n1,\"a\n1,b\n2,\"c\"\n",
              "line 2: a quoted field that opens here is not closed properly"}})
        VERIFY_CONTAINS(csv(content).error, error);
}

void CsvReaderTest::badRowsAreListedAndSkippedOnRequest() {
    const std::string content = "case,activity,V\n1,a,1\n1,short\n1,long,2,3\n1,b,4,,\n";
    VERIFY_CONTAINS(csv(content).error, "--skip-bad-rows");
    VERIFY_CONTAINS(
        csv("case,activity\n1,a\nx\nx\nx\n1,b\nx\nx\nx\n", {}, {.skipsBadRows = true}).report,
        "all are at lines 3, 4, 5, 7, 8, 9");
    const LogDump dump = csv(content, {"V"}, {.skipsBadRows = true});
    COMPARE_TEXT(dump.events, "1 {'a'} 1\n1 {'b'} 4\n");
    VERIFY_CONTAINS(dump.report, "Warning: skipped 2 rows with more or fewer fields than the "
                                 "header: line 3 '1,short', line 4 '1,long,2,3'");
}

void CsvReaderTest::strayQuotesSwallowNoRows() {
    const std::string start = "case,activity,note,V\n1,a,x,1\n";
    for (const char* rows :
         {"1,b,\"urgent,1\n2,b,x,1\n3,a,screen 27\",1\n", "1,b,\",1\r\n2,b,\",1\r\n",
          "1,b,\"urgent,1\n\n2,b,\"\",1\n3,a,x,27\"\n", "1, b, \"urgent, 1\n3, a, 27\", 1\n"})
        for (const bool skips : {false, true})
            VERIFY_CONTAINS(csv(start + rows, {}, {.skipsBadRows = skips}).error,
                            "line 3: the quote that opens in this row would swallow");
    COMPARE_TEXT(csv("case,activity,note\n1,5\" disk,\"Dear all,\nnuts, bolts, screws\"\n1,b,\"say "
                     "\"hi\" now\"\n1,c,27\"\n",
                     {"note"})
                     .events,
                 "1 {'5\" disk'} 'Dear all,\\nnuts, bolts, screws'\n1 {'b'} 'say \"hi\" now'\n1 "
                 "{'c'} '27\"'\n");
    COMPARE_TEXT(csv("note,case,activity\n\"1 High St\nLeeds\",1,a\n", {"note"}).events,
                 "1 {'a'} '1 High St\\nLeeds'\n");
}

void CsvReaderTest::quotedLineBreaksAcrossBlocks() {
    // Longer than the sample, and the text inside the quotes looks like rows.
    const std::string rows = repeated("1,a,\"x\n2,b,\"\"y\"\"\n3,c,z\"\n", 4'000);
    const LogDump dump = csv("case,activity,note\n" + rows, {"note"});
    COMPARE_TEXT(dump.events, repeated("1 {'a'} 'x\\n2,b,\"y\"\\n3,c,z'\n", 4'000));
    VERIFY_CONTAINS(csv("case,activity,note\n" + rows + "1,a\n").error, "line 12002: ");
}

void CsvReaderTest::theMappingIsAValue() {
    const Folder folder;
    Job job;
    const ProposedMapping mapping = proposeMapping(
        folder.write("log.csv", "Title\n;Order;Activity;Start Time;End Time\n0;o1;a;x;y\n"), {},
        job);
    COMPARE_TEXT(join(mapping.columns, "|"), "column 1|Order|Activity|Start Time|End Time");
    QVERIFY((mapping.roles ==
             std::map<Role, std::size_t>{{Role::Activity, 2}, {Role::Time, 4}, {Role::Start, 3}}));
    COMPARE_TEXT(join(mapping.firstRows.at(0), "|"), "0|o1|a|x|y");
}

TEST_SUITE(CsvReaderTest)
#include "tst_csv_reader.moc"

#include "base/text.h"
#include "log/export/export.h"
#include "support/log_dump.h"

using namespace dltl::core;
using namespace dltl::test;

class ImportReportTest : public QObject {
    Q_OBJECT

private slots:
    void optionsAreWordedButCellsAreNot();
    void failuresKeepTheirOptions();
    void exportNotesNameTheirOptions();
    void summariesQuoteNoCell();
    void lossesAreWhatWasDroppedOrUnreadable();
};

namespace {

LoadedLog loaded(std::string_view name, std::string_view content,
                 const ImportOptions& options = {}) {
    const Folder folder;
    Job job;
    return loadLog(folder.write(name, content), {.import = options}, job);
}

std::string bracketed(const Diagnostic& diagnostic) {
    return diagnostic.worded([](std::string_view option, std::string_view value) {
        return concat('[', option, value.empty() ? "" : "=", value, ']');
    });
}

bool namesAnOption(const Diagnostic& diagnostic) {
    return std::ranges::any_of(diagnostic.mentions,
                               [](const Mention& it) { return !it.option.empty(); });
}

std::string refusal(std::string_view name, std::string_view content,
                    const ImportOptions& options = {}) {
    try {
        loaded(name, content, options);
    } catch (const Failure& failure) {
        return namesAnOption(failure.diagnostic()) ? bracketed(failure.diagnostic()) : "no option";
    }
    return "loaded";
}

std::string summaries(const LoadedLog& log, bool onlyLosses = false) {
    std::string text;
    for (const ImportReport::Finding& finding : log.report.findings)
        if (!onlyLosses || finding.isLoss())
            text += finding.summary + '\n';
    return text;
}

} // namespace

void ImportReportTest::optionsAreWordedButCellsAreNot() {
    VERIFY_CONTAINS(refusal("log.csv", "case,activity,time\n1,a,--atom dmy or mdy\n"),
                    "holds '--atom dmy or mdy', which");
    const LoadedLog log = loaded("log.csv", "case,activity,due\n1,a,01/02/2024\n");
    QVERIFY(!namesAnOption(log.report.findings.front().message));
    COMPARE_TEXT(
        bracketed(log.report.findings.back().message),
        "day and month cannot be told apart in 'due' (line 2, '01/02/2024'); choose [date-format] "
        "[date-format=dmy] or [date-format=mdy]; until then the column is text");
}

void ImportReportTest::failuresKeepTheirOptions() {
    const std::string encoding = "as in [encoding] [encoding=windows-1252] or";
    VERIFY_CONTAINS(refusal("log.csv", "case,activity\n1,\xE9\n"), encoding);
    VERIFY_CONTAINS(refusal("log.csv", "case,activity\n" + repeated("1,a\n", 100'000) + "1,\xE9\n"),
                    encoding);
    VERIFY_CONTAINS(refusal("log.mod", "aA\n1,\xE9\n"), encoding);
    VERIFY_CONTAINS(refusal("log.xes", "<log>& </log>"), "name the file's [encoding]");
    VERIFY_CONTAINS(refusal("log.csv", "x,y\n1,a\n"), "with [case]");
    VERIFY_CONTAINS(refusal("log.csv", "case,activity\n1,a\n", {.atomColumns = {"z"}}),
                    "[atom] names 'z'");
    VERIFY_CONTAINS(refusal("log.csv", "case,activity,time\n1,a,x\n", {.dateFormat = "%d/%m/%Y"}),
                    "give the [date-format] that");
    COMPARE_TEXT(refusal("log.mod", "aA\n1,a\n", {.caseColumns = {"x"}}),
                 "[case] applies only to CSV, Excel and database logs");
    COMPARE_TEXT(refusal("log.csv", "case,activity\n"), "no option");
}

void ImportReportTest::exportNotesNameTheirOptions() {
    const Folder folder;
    Job job;
    const std::vector<Diagnostic> notes = exportLog(
        *loaded("log.mod", "aA,aB\n1,a&b\n").log, BitVector(1, true), folder.path("out.xes"), job);
    QCOMPARE(notes.size(), 1U);
    QCOMPARE(notes[0].severity, Severity::Note);
    VERIFY_CONTAINS(bracketed(notes[0]), "columns of atoms with [atom]");
}

void ImportReportTest::summariesQuoteNoCell() {
    // Each cell that a message quotes holds 77.
    const std::string csv = "case,activity,time,dose,due,code,note\n" +
                            repeated("1,a,1977-01-01,1,01/02/1977,077,'=77\n", 10) +
                            "1,a,1977-01-01,flu77,01/02/1977,077,x\n";
    const std::string xes = "<log><trace><event><string key='concept:name' value='a'/><int "
                            "key='dose' value='flu77'/></event></trace></log>";
    for (const LoadedLog& log : {loaded("log.csv", csv), loaded("log.xes", xes),
                                 loaded("log.mod", "aA,nN,bB,$D\n1,a&flu77&flu77&flu77\n")}) {
        std::size_t quoting = 0;
        for (const ImportReport::Finding& finding : log.report.findings) {
            QVERIFY2(finding.summary.find("77") == std::string::npos, finding.summary.c_str());
            if (finding.message.message.find("77") == std::string::npos)
                COMPARE_TEXT(finding.summary, finding.message.message);
            else
                ++quoting;
        }
        QVERIFY(quoting > 0);
    }
    VERIFY_CONTAINS(summaries(loaded("log.csv", csv)), "so missing: line 12\n");
}

void ImportReportTest::lossesAreWhatWasDroppedOrUnreadable() {
    COMPARE_TEXT(
        summaries(loaded("log.csv", "Title\ncase;activity\n1;a\ncase;activity\n;b\n1;\n"), true),
        "the header is at line 2; skipped 1 row above it\n"
        "skipped the header where it is repeated: line 4\n"
        "dropped 1 row with no case id: line 5\n");
    COMPARE_TEXT(summaries(loaded("log.mod", "aA,nN\n1,a&flu\n"), true),
                 "in column N, a value is not a number; using 0\n");
    COMPARE_TEXT(summaries(loaded("log.csv", "case,activity,lifecycle\n1,a,complete\n",
                                  {.lifecycle = "complete"}),
                           true),
                 "");
}

TEST_SUITE(ImportReportTest)
#include "tst_import_report.moc"

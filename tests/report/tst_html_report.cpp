#include "log/import/load.h"
#include "report/html_report.h"
#include "support/run_console.h"

#include <QCryptographicHash>
#include <QRegularExpression>
#include <QXmlStreamReader>

using namespace dltl::test;

class HtmlReportTest : public QObject {
    Q_OBJECT

private slots:
    void itSaysWhatWasCheckedAndFound();
    void textFromTheLogStaysText();
    void aRuleWithNoResultIsNotLeftOut();
    void itSaysWhatTheImportLost();
    void aColumnIsShownOnlyIfReadOrPicked();
    void aChangedLogGetsNoChecksum();
    void itSaysWhatMakesCasesPending();
};

namespace {

struct Page {
    std::string text;
    QSet<QString> tags;
    QString fault;
};

Page reportOn(const Folder& folder, const std::string& log, const std::string& statements,
              std::vector<std::string> flags = {}) {
    flags.insert(flags.end(), {"--log-file", log, "--report", "report.html"});
    runConsole(folder, flags, statements);
    const QString html = QString::fromStdString(folder.read("report.html"));
    QXmlStreamReader reader(
        html.mid(html.indexOf("<body>")).remove("</html>").replace("<br>", "<br/>"));
    Page page;
    while (!reader.atEnd()) {
        if (reader.readNext() == QXmlStreamReader::StartElement)
            page.tags.insert(reader.name().toString());
        page.text += reader.text().toString().toStdString();
    }
    page.fault = reader.errorString();
    return page;
}

} // namespace

void HtmlReportTest::itSaysWhatWasCheckedAndFound() {
    const Folder folder;
    const std::string log =
        "case,activity,timestamp\n1,Bill,2024-01-20 10:00\n1,Pay,2024-01-20 12:10\n"
        "2,Bill,2024-02-20 10:00\n2,Pay,2024-02-20 10:10\n3,Pay,2024-03-20 "
        "10:00\n4,Note,2024-03-20 10:00\n";
    folder.write("log.csv", log);
    const Page page = reportOn(
        folder, "log.csv",
        "_SCOPE F Pay\n_RULE Within a Time Limit[Bill, Pay] |||0,1,h\nG (Pay -> O Bill)\n");
    QCOMPARE(page.fault, "");
    VERIFY_CONTAINS(page.text, "log.csv, " + std::to_string(log.size()) + " bytes");
    VERIFY_CONTAINS(page.text, QCryptographicHash::hash(QByteArray::fromStdString(log),
                                                        QCryptographicHash::Sha256)
                                   .toHex()
                                   .toStdString());
    for (const char* part :
         {"3 of 4 traces: those that have Pay",
          "every \"Bill\" is followed by \"Pay\" within 1 hour", "G x.(Bill -> F y.(Pay &",
          "Pass rate: 50%. Of 3 cases, 1 passed, 1 not applicable, 1 failed", "1 h 10 min late",
          "2. Each Pay requires Bill before it", "No Bill comes before it"})
        VERIFY_CONTAINS(page.text, part);
    QVERIFY(page.tags.contains("svg") && page.tags.contains("rect"));
}

void HtmlReportTest::textFromTheLogStaysText() {
    const Folder folder;
    std::string log = "case,activity,<u>ward\n";
    for (int i = 0; i < 40; ++i)
        log += "<script>" + std::to_string(i) +
               (i % 2 == 0 ? ",<img src=x>&amp;,</td><i>\n" : ",b,ok\n");
    folder.write("<em>.csv", log);
    const Page page =
        reportOn(folder, "<em>.csv", "_SCOPE !'<q>'\n_RULE Response[<img src=x>&amp;, b]\nb\n",
                 {"--show-column=<u>ward"});
    QCOMPARE(page.fault, "");
    for (const char* tag : {"script", "img", "u", "i", "em", "q"})
        QVERIFY2(!page.tags.contains(tag), tag);
    for (const char* part :
         {"Audit of <em>.csv", "Case <script>0", "every \"<img src=x>&amp;\" is followed",
          "with <u>ward = </td><i>", "no activity '<q>'"})
        VERIFY_CONTAINS(page.text, part);
}

void HtmlReportTest::aRuleWithNoResultIsNotLeftOut() {
    const Folder folder;
    folder.write("log.mod", "aE\nt,a\n");
    const Page page =
        reportOn(folder, "log.mod", "F (a\n_RULE Responce[a, b]\n_SET ?m a, b\nF ?m\n");
    for (const char* part : {"1. F (aNo result", "No result: unknown template 'Responce'",
                             "3. The case must have a", "Warning: the log has no atom 'b'"})
        VERIFY_CONTAINS(page.text, part);
}

void HtmlReportTest::itSaysWhatTheImportLost() {
    const Folder folder;
    std::string log = "case,activity,timestamp,lifecycle,dose\n";
    for (int i = 0; i < 200; ++i)
        log += std::to_string(i) + ",Pay,2024-01-20 10:00,complete,5\n";
    folder.write("log.csv", log);
    const std::string whole = "Nothing was dropped";
    VERIFY_CONTAINS(reportOn(folder, "log.csv", "Pay\n").text, whole);

    folder.write("log.csv", log + "1,Pay,2024-01-20 11:00,start,5\n"
                                  "2,Pay,2024-01-20 11:00,complete,withheld\n");
    const Page page = reportOn(folder, "log.csv", "Pay\n", {"--lifecycle=complete"});
    for (const char* part :
         {"dropped 1 event whose lifecycle is not 'complete'",
          "1 value of 'dose' cannot be read as an integer, so missing: line 203"})
        VERIFY_CONTAINS(page.text, part);
    for (const std::string& part : {whole, std::string("withheld")})
        QVERIFY2(page.text.find(part) == std::string::npos, part.c_str());
}

void HtmlReportTest::aColumnIsShownOnlyIfReadOrPicked() {
    const Folder folder;
    std::string log = "case,activity,diagnosis\n";
    for (int i = 0; i < 40; ++i)
        log += std::to_string(i) + (i % 2 == 0 ? ",Wait,Measles\n" : ",Treat,Gout\n");
    folder.write("log.csv", log);
    const auto showsIt = [&](const char* statements, std::vector<std::string> flags = {}) {
        const std::string text = reportOn(folder, "log.csv", statements, std::move(flags)).text;
        if (text.find("20 failed") == std::string::npos)
            return "no result";
        return QString::fromStdString(text).contains(QRegularExpression("Measles|Gout")) ? "yes"
                                                                                         : "no";
    };
    QCOMPARE(showsIt("F Treat\n"), "no");
    QCOMPARE(showsIt("F Treat\n", {"--atom=diagnosis"}), "no");
    QCOMPARE(showsIt("F Treat\n", {"--show-column=diagnosis"}), "yes");
    QCOMPARE(showsIt("_SCOPE x.(\"(x)x[diagnosis] != ''\")\nF Treat\n"), "yes");

    const ConsoleRun slip = runConsole(folder, {"--log-file=log.csv", "--report=r.html",
                                                "--show-column=diagnose", "--formula=Treat"});
    QCOMPARE(slip.exitCode, 1);
    VERIFY_CONTAINS(slip.err, "which the log lacks; did you mean");
}

void HtmlReportTest::itSaysWhatMakesCasesPending() {
    const Folder folder;
    folder.write("log.csv", "case,activity,time\n1,Bill,2024-03-01 09:00\n1,Close,2024-03-02 "
                            "10:30\n2,Bill,2024-03-01 09:00\n2,Bill,2024-03-02 09:00\n");
    const std::string text =
        reportOn(folder, "log.csv", "G (Bill -> F Pay)\n", {"--closed-after=Close"}).text;
    for (const char* part : {"As of2024-03-02 10:30", "Closed afterClose", "1 pending, 1 failed",
                             "3 activations, 1 violating"})
        VERIFY_CONTAINS(text, part);
}

void HtmlReportTest::aChangedLogGetsNoChecksum() {
    const Folder folder;
    dltl::core::Job job;
    const auto loaded = dltl::core::loadLog(folder.write("log.mod", "aE\nt,a\n"), {}, job);
    folder.write("log.mod", "aE\nt,a\nt,b\n");
    dltl::core::Evaluator evaluator;
    const dltl::core::Register findings(loaded, {}, evaluator, job);
    VERIFY_CONTAINS(dltl::core::htmlOf(dltl::core::Report(findings)),
                    "the file has changed since it was opened");
}

TEST_SUITE(HtmlReportTest)
#include "tst_html_report.moc"

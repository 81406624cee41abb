// Flags, exit codes, and what goes to which stream.
#include "support/run_console.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

using namespace dltl::test;

class CommandLineTest : public QObject {
    Q_OBJECT

    Folder folder_;

    ConsoleRun run(std::vector<std::string> arguments, std::string_view input = {}) {
        arguments.insert(arguments.begin(), {"--log-file", "mý log"});
        return runConsole(folder_, arguments, input);
    }

private slots:
    void initTestCase();
    void classicOutput();
    void theOlderSpelling();
    void formulaFlagsReplaceStandardInput();
    void jsonIsOneObjectALine();
    void csvIsOnlyTheTable();
    void exitCodes();
    void importFlagsAndTheReport();
    void theExampleFindsItsPlantedFaults();
    void wrongUsageExitsWith2();
    void anUnreadableFileExitsWith1();
    void anOverlongLineFailsAlone();
    void helpAndVersionNeedNoLog();
};

void CommandLineTest::initTestCase() {
    folder_.write("mý log.mod", "aE,nV\nt1,é&1\nt2,b&2\nt3,b&2\n");
}

void CommandLineTest::classicOutput() {
    const ConsoleRun interactive = run({}, "b\n_WHO\n_BYE\nb\n");
    QVERIFY(QString::fromStdString(interactive.out)
                .contains(QRegularExpression(R"(^Loading time: \d+\.\d{4} seconds\n-{40}\n)")));
    COMPARE_TEXT(afterBanner(interactive.out), "DLTL -> 2,1,66.67\nDLTL -> t2 t3 \nDLTL -> ");

    const ConsoleRun plain = run({"--no-interactive"}, "(\né");
    const std::string rule = std::string(40, '-') + '\n';
    COMPARE_TEXT(plain.out, rule +
                                "file:      mý log.mod\n#traces:   3\n#events:   3\n#atomics:  2\n"
                                "att. desc: ['aE', 'nV']\n" +
                                rule + "1,2,33.33\n");
    QVERIFY(plain.err.starts_with("Syntax error: "));
    QCOMPARE(plain.exitCode, 0);
}

void CommandLineTest::theOlderSpelling() {
    folder_.write("init é.txt", "\xEF\xBB\xBF_SET ?m é\r\n");
    folder_.write("rules.txt", "\xEF\xBB\xBF; caf\xE9 $\r\n\r\nF\r\n?m $\r\nb");
    const ConsoleRun older =
        runConsole(folder_, {"log-file=mý log.mod", "init-file=init é.txt",
                             "formula-file=rules.txt", "interactive=false", "multi-line=true"});
    QVERIFY(older.out.starts_with("---"));
    COMPARE_TEXT(afterBanner(older.out) + older.err, "1,2,33.33\n2,1,66.67\n");
    COMPARE_TEXT(afterBanner(runConsole(folder_, {"--log=mý log", "--no-inter"}, "b").out),
                 "2,1,66.67\n");
}

void CommandLineTest::formulaFlagsReplaceStandardInput() {
    COMPARE_TEXT(
        afterBanner(run({"--formula", "b", "--formula=_WHO_NOT", "--threads", "3"}, "true\n").out),
        "2,1,66.67\nt1 \n");
}

void CommandLineTest::jsonIsOneObjectALine() {
    const ConsoleRun json =
        run({"--format", "json"}, "x.(\"(x)x[V] > 1\")\n)\n_WHO\n_INFO\n_HELP\n@echo hi\n_WRITE\n");
    QList<QJsonObject> objects;
    for (const QByteArray& line : QByteArray::fromStdString(json.out).chopped(1).split('\n'))
        objects += QJsonDocument::fromJson(line).object();
    QCOMPARE(objects.size(), 5);
    QVERIFY(objects[0].take("seconds").toDouble() > 0);
    QCOMPARE(objects[0], (QJsonObject{{"formula", "x.(\"(x)x[V] > 1\")"},
                                      {"satisfied", 2},
                                      {"violated", 1},
                                      {"percent", 66.67},
                                      {"vacuous", 0},
                                      {"outcomes", QJsonObject{{"passed", 2},
                                                               {"not_applicable", 0},
                                                               {"pending", 0},
                                                               {"unknown", 0},
                                                               {"failed", 1}}},
                                      {"pass_rate", 2.0 / 3},
                                      {"warnings", QJsonArray()},
                                      {"activations", QJsonValue()},
                                      {"violating_activations", QJsonValue()}}));
    QCOMPARE(objects[1], (QJsonObject{{"command", "_WHO"},
                                      {"of", "x.(\"(x)x[V] > 1\")"},
                                      {"ids", QJsonArray{"t2", "t3"}}}));
    QCOMPARE(objects[2]["events"].toInt(), 3);
    QVERIFY(objects[3]["text"].toString().contains("_RANGE"));
    QCOMPARE(objects[4]["output"].toString().trimmed(), "hi");
    VERIFY_CONTAINS(json.err, "Syntax error: line 2");
}

void CommandLineTest::csvIsOnlyTheTable() {
    const ConsoleRun csv = run({"--format", "csv"}, "x.(y.(\"(x,y)1\"))\n_WHO\n@echo hi\n");
    COMPARE_TEXT(csv.out, "formula,satisfied,violated,percent,seconds,passed,not_applicable,"
                          "pending,unknown,failed,pass_rate\n"
                          "\"x.(y.(\"\"(x,y)1\"\"))\",3,0,100.0,3,0,0,0,0,1.0\n");
    VERIFY_CONTAINS(csv.err, "#traces:   3");
    VERIFY_CONTAINS(csv.err, "t1 t2 t3 \nhi");
}

void CommandLineTest::importFlagsAndTheReport() {
    folder_.write("odd.csv",
                  "N\xB0~What~When~Team~V~lifecycle\n1~b~02/01/24~red~1.500~complete\n1~a~01/02/"
                  "24~red~2~complete\n1~c~01/02/24~red~2~start\n");
    const ConsoleRun csv = runConsole(
        folder_, {"--log-file=odd.csv", "--format=csv", "--encoding=latin1", "--separator=~",
                  "--case=N°", "--activity=What", "--timestamp=When", "--date-format=mdy",
                  "--decimal=comma", "--atom=Team", "--lifecycle=complete",
                  "--formula=a & red & X (X false & x.(\"(x)x[V] == 1500\"))"});
    QVERIFY2(csv.out.ends_with(",1,0,100.0,1,0,0,0,0,1.0\n"), csv.err.c_str());
    VERIFY_CONTAINS(csv.err, "Note: case = 'N°', activity = 'What', time = 'When'");

    folder_.write("odd.xes",
                  "<log><trace><event><string key='k' value='v'/></event></trace></log>");
    COMPARE_TEXT(
        afterBanner(
            runConsole(folder_, {"--log-file=odd.xes", "--classifier=k", "--formula=v"}).out),
        "1,0,100.0\n");
}

void CommandLineTest::theExampleFindsItsPlantedFaults() {
    const ConsoleRun example = runConsole(
        folder_, {"--log-file", sourcePath("examples/purchase-to-pay/purchases.csv"),
                  "--formula-file", sourcePath("examples/purchase-to-pay/rules.txt"), "--strict"});
    QCOMPARE(example.exitCode, 0);
    QVERIFY2(example.err.find("Warning") == std::string::npos, example.err.c_str());
    QCOMPARE(QString::fromStdString(example.out).split('\n').filter("PO-"),
             (QStringList{"PO-004 ", "PO-007 ", "PO-011 ", "PO-014 "}));
}

void CommandLineTest::exitCodes() {
    QCOMPARE(run({"--strict", "--fail-on-violation"}, "true\n!absent\n").exitCode, 0);
    QCOMPARE(run({"--strict"}, "b\n").exitCode, 0);
    QCOMPARE(run({"--fail-on-violation"}, "b\n_CLEAR_DATA\n").exitCode, 4);
    QCOMPARE(run({"--strict", "--fail-on-violation"}, "b\n)\n").exitCode, 3);
}

void CommandLineTest::wrongUsageExitsWith2() {
    QCOMPARE(runConsole(folder_, {}).exitCode, 2);
    for (const char* argument :
         {"--nope", "stray", "foo=1", "interactive=maybe", "--threads=0", "--threads=x",
          "--format=xml", "--engine=slow", "--formula", "--log-file=", "--sheet=", "--case="}) {
        const ConsoleRun wrong = run({argument});
        QCOMPARE(wrong.exitCode, 2);
        QVERIFY2(wrong.out.empty() && wrong.err.starts_with("Error: "), argument);
    }
}

void CommandLineTest::anUnreadableFileExitsWith1() {
    folder_.write("broken.mod", "aE\nt,a&b\n");
    folder_.write("own.py", "");
    for (const auto& [failed, message] : std::vector<std::pair<ConsoleRun, const char*>>{
             {runConsole(folder_, {"--log-file", "absent"}),
              "neither absent.mod nor absent.mod.gz"},
             {runConsole(folder_, {"--log-file", "broken"}), "broken.mod, line 2: "},
             {run({"--formula-file", "absent"}), "absent: cannot read"},
             {run({"--init-file", "."}), ".: cannot read"},
             {run({"--propositions", "absent.py"}), "absent.py: cannot read"},
             {run({"--propositions", "own.py", "--safe"}), "refused in safe mode"}}) {
        QCOMPARE(failed.exitCode, 1);
        COMPARE_TEXT(failed.out, "");
        VERIFY_CONTAINS(failed.err, message);
    }
}

void CommandLineTest::anOverlongLineFailsAlone() {
    const ConsoleRun overlong = run({"--no-interactive"}, repeated("b | ", 5'000'000) + "b\nb\n");
    COMPARE_TEXT(overlong.err, "Error: line 1: the line is longer than the limit of 16 MB\n");
    COMPARE_TEXT(afterBanner(overlong.out), "2,1,66.67\n");
}

void CommandLineTest::helpAndVersionNeedNoLog() {
    VERIFY_CONTAINS(runConsole(folder_, {"--help"}).out, "--fail-on-violation");
    QVERIFY(runConsole(folder_, {"--version"}).out.starts_with("dltl-mc "));
}

TEST_SUITE(CommandLineTest)
#include "tst_command_line.moc"

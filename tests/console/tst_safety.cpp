// Runs that must not look like success, and files that must not be harmed or given away.
#include "base/output_files.h"
#include "log/import/load.h"
#include "report/result_files.h"
#include "support/results.h"
#include "support/run_console.h"

#include <QFile>
#include <QRegularExpression>

using namespace dltl::core;
using namespace dltl::test;

class SafetyTest : public QObject {
    Q_OBJECT

private slots:
    void aRuleWithNoResultExitsWith3_data();
    void aRuleWithNoResultExitsWith3();
    void checkingNothingIsNoSuccess();
    void anotherLogKeepsTheImportOptions();
    void safeModeReplacesNoFile();
    void noResultsLeaveTheOldOnes();
    void whatIsMadeOfAPrivateLogIsPrivate();
    void outputsCanBePrivateWhateverTheirSource();
    void noEscapeCodeReachesTheTerminal();
};

namespace {

using Flags = std::vector<std::string>;

struct Desk : Folder {
    explicit Desk(std::string_view log = "case,activity\n1,Pay\n") { write("log.csv", log); }

    ConsoleRun run(Flags flags, std::string_view input = {}) const {
        flags.insert(flags.end(), {"--log-file", "log.csv"});
        return runConsole(*this, flags, input);
    }
};

/// Each statement that writes, with one of its files.
constexpr auto writers =
    std::to_array<std::pair<const char*, const char*>>({{"_WRITE", "log.res"},
                                                        {"_WRITE", "log.norm"},
                                                        {"_WRITE", "log.forms"},
                                                        {"_WRITE_LENGTHS", "log_trace_lengths.csv"},
                                                        {"_EXPORT out.csv violating", "out.csv"},
                                                        {"_EXPORT out.xes.gz", "out.xes.gz"},
                                                        {"_EXPORT out.mod", "out.mod"}});

bool isPrivate(const std::string& path) {
    const QFile::Permissions found = QFile::permissions(QString::fromStdString(path));
    return found.testFlag(QFile::ReadOwner) &&
           !found.testAnyFlags(QFile::ReadGroup | QFile::ReadOther);
}

void setReadableByAll(const std::string& path, bool isReadable) {
    const QFile::Permissions own = QFile::ReadOwner | QFile::WriteOwner;
    QFile::setPermissions(QString::fromStdString(path),
                          isReadable ? own | QFile::ReadGroup | QFile::ReadOther : own);
}

} // namespace

void SafetyTest::aRuleWithNoResultExitsWith3_data() {
    QTest::addColumn<QString>("statements");
    QTest::addColumn<QString>("flag");
    const auto row = [](const char* name, const char* statements,
                        const char* flag = "--threads=1") {
        QTest::newRow(name) << statements << flag;
    };
    row("syntax error", "G (Pay -> O Approve");
    row("macro with no values", "_RE ?a Payment.*\nG !?a");
    row("one formula of a sweep", "_SET ?a Pay, Pay &\n?a");
    row("malformed macro", "_RANGE ?n x");
    row("malformed constraint", "_RULE Responce[Pay, Pay]");
    row("empty scope", "_SCOPE !Pay\nPay");
    row("malformed scope", "_SCOPE (\n_SCOPE");
    row("empty scope as a flag", "", "--scope=!Pay");
    row("missing module", "_LOAD m absent.py");
    row("unknown command", "_SCOP Pay");
    row("Python in safe mode", R"~("()sum([1])")~", "--safe");
    row("broken rule of a workspace", "", "--workspace=broken.dltlw");
    row("_BYE before a workspace's rules", "_BYE", "--workspace=good.dltlw");
    row("_BYE before a Declare model", "_BYE", "--rules=good.decl");
    row("_BYE before a formula", "_BYE", "--formula=Pay");
    row("_BYE before a formula file", "_BYE", "--formula-file=good.txt");
}

void SafetyTest::aRuleWithNoResultExitsWith3() {
    QFETCH(QString, statements);
    QFETCH(QString, flag);
    const Desk desk;
    desk.write("broken.dltlw", R"({"version": 2, "rules": [{"name": "r", "formula": "F ("}]})");
    desk.write("good.dltlw", R"({"version": 2, "rules": [{"name": "r", "formula": "Pay"}]})");
    desk.write("good.decl", "Init[Pay]\n");
    desk.write("good.txt", "Pay\n");
    // A result comes first, so that neither a pass nor a violation can hide the fault.
    for (const std::string first : {"Pay\n", "!Pay\n"}) {
        desk.write("init.txt", first + statements.toStdString());
        const auto exitCodeWith = [&](const char* mode) {
            return desk.run({"--init-file=init.txt", flag.toStdString(), mode}).exitCode;
        };
        QCOMPARE(exitCodeWith("--fail-on-violation"), 3);
        QCOMPARE(exitCodeWith("--strict"), 3);
        QCOMPARE(exitCodeWith("--no-interactive"), 0);
    }
}

void SafetyTest::checkingNothingIsNoSuccess() {
    const Desk desk;
    for (const char* statements : {"", "; Pay\n", "_INFO\n", "_BYE\nPay\n"}) {
        const ConsoleRun idle = desk.run({"--fail-on-violation"}, statements);
        QCOMPARE(idle.exitCode, 3);
        VERIFY_CONTAINS(idle.err, "no rule was checked");
    }
    // A question that fails leaves every verdict as it is.
    QCOMPARE(desk.run({"--fail-on-violation"}, "Pay\n_WHY absent\n_BYE\n(").exitCode, 0);
    QCOMPARE(desk.run({"--fail-on-violation"}, "!Pay\n_WHY absent\n").exitCode, 4);
}

void SafetyTest::anotherLogKeepsTheImportOptions() {
    const std::string rows = "1,Approve,2024-03-14,2024-03-01\n1,Pay,2024-03-13,2024-03-02\n";
    const Desk desk("case,activity,Booked,timestamp\n" + rows);
    desk.write("w.dltlw", R"~({"version": 1,
        "log": {"path": "old.csv", "options": {"timestamp": "Booked"}},
        "rules": [{"name": "r", "formula": "G (Pay -> O Approve)"}]})~");
    const auto runWith = [&](const char* flag) {
        return desk.run({"--workspace=w.dltlw", "--fail-on-violation", flag});
    };
    QCOMPARE(runWith("--strict").exitCode, 4);
    QCOMPARE(runWith("--separator=,").exitCode, 4);
    QCOMPARE(runWith("--timestamp=timestamp").exitCode, 0);
    QCOMPARE(runWith("--forget-options").exitCode, 0);

    desk.write("log.csv", "case,activity,Posted,timestamp\n" + rows);
    const ConsoleRun misfit = runWith("--strict");
    QCOMPARE(misfit.exitCode, 1);
    for (const char* part : {"'Booked'", "--forget-options"})
        VERIFY_CONTAINS(misfit.err, part);
    QCOMPARE(runWith("--forget-options").exitCode, 0);
}

void SafetyTest::safeModeReplacesNoFile() {
    for (const auto& [statement, name] : writers) {
        const Desk desk;
        const Flags flags = {"--safe", "--strict", "--formula=!Pay", "--formula", statement};
        desk.write(name, "precious\n");
        const ConsoleRun refused = desk.run(flags);
        QCOMPARE(refused.exitCode, 3);
        VERIFY_CONTAINS(refused.err, "safe mode replaces no file");
        COMPARE_TEXT(desk.read(name), "precious\n");
        QCOMPARE(desk.entries().size(), 2);

        QVERIFY(QFile::remove(QString::fromStdString(desk.path(name))));
        QCOMPARE(desk.run(flags).exitCode, 0);
        QVERIFY(desk.entries().contains(name));
    }
    const Desk desk;
    desk.write("r.html", "precious\n");
    const ConsoleRun refused = desk.run({"--safe", "--report=r.html", "--formula=Pay"});
    QCOMPARE(refused.exitCode, 1);
    VERIFY_CONTAINS(refused.err, "safe mode replaces no file");
    COMPARE_TEXT(desk.read("r.html"), "precious\n");
}

void SafetyTest::noResultsLeaveTheOldOnes() {
    const Desk desk;
    for (const char* name : {"log.res", "log.norm", "log.forms", "r.html"})
        desk.write(name, "good\n");
    for (const char* statements : {"_WRITE\n", "F (Pay\n_WRITE\n", "Pay\n_CLEAR_DATA\n_WRITE\n"})
        VERIFY_CONTAINS(desk.run({}, statements).err, "nothing was saved");
    VERIFY_CONTAINS(desk.run({"--report=r.html"}, "_INFO\n").err, "no report was saved");
    for (const char* name : {"log.res", "log.norm", "log.forms", "r.html"})
        COMPARE_TEXT(desk.read(name), "good\n");
}

void SafetyTest::whatIsMadeOfAPrivateLogIsPrivate() {
#ifdef _WIN32
    QSKIP("files have no mode here");
#endif
    std::vector<std::string> names = {"r.html", "by-trace.csv", "by-rule.csv"};
    std::string statements = "!Pay\n";
    for (const auto& [statement, name] : writers) {
        statements += concat(statement, '\n');
        names.emplace_back(name);
    }
    for (const auto& [isLogPrivate, replaces] :
         {std::pair(true, false), {true, true}, {false, true}}) {
        const Desk desk;
        setReadableByAll(desk.path("log.csv"), !isLogPrivate);
        for (const std::string& name : replaces ? names : Flags())
            setReadableByAll(desk.write(name, "old"), true);
        QCOMPARE(desk.run({"--report=r.html", "--strict"}, statements).exitCode, 0);
        Job job;
        const Rule rule{"r", "Pay"};
        const ResultPtr result =
            shared(resultOf(rule, {loadLog(desk.path("log.csv"), {}, job).log}));
        exportResults({{rule, result}}, ResultFormat::CsvByTrace, desk.path("by-trace.csv"));
        exportResults({{rule, result}}, ResultFormat::CsvByRule, desk.path("by-rule.csv"));
        for (const std::string& name : names)
            QVERIFY2(desk.read(name) != "old" && isPrivate(desk.path(name)) == isLogPrivate,
                     name.c_str());
    }
}

void SafetyTest::outputsCanBePrivateWhateverTheirSource() {
#ifdef _WIN32
    QSKIP("files have no mode here");
#endif
    const Folder folder;
    setReadableByAll(folder.write("history", "old"), true);
    writeFile(folder.path("history"), "new", {.isPrivate = true});
    QVERIFY(isPrivate(folder.path("history")));
    makePrivateFolder(folder.path("a/b"));
    QVERIFY(isPrivate(folder.path("a/b")));
    setReadableByAll(folder.path("a/b"), true);
    makePrivateFolder(folder.path("a/b"));
    QVERIFY(isPrivate(folder.path("a/b")));
}

void SafetyTest::noEscapeCodeReachesTheTerminal() {
    const std::string odd = "\x1B[31m\xC2\x9B"
                            "7m\x7F\x07";
    std::string log = concat("case,activity,ward", odd, ",sum", odd, '\n');
    for (int i = 0; i < 200; ++i)
        log += concat("id", odd, i,
                      i % 2 == 0 ? ",Pay,plain,1\n" : concat(",step", odd, ",west", odd, ",2\n"));
    const Desk desk(log + concat("id", odd, "1,,west", odd, ",much", odd, '\n'));
    desk.write("model.decl", concat("Init[step", odd, "] |A.ward", odd, " is east", odd, '\n'));
    desk.write(
        "init.txt",
        concat("_INFO\n_RE ?a step.*\nF ?a\n_WHO\nG Pay\n_WHO_NOT\n_WHY id", odd, "1\n",
               "_CONTRAST\n_DIFF\n_VACUITY\n_SIMILAR\n_RULE Init[any]\n_PROB true\nstep\n",
               "x.(\"(x)int(x[activity]) > 1\")\nx.(\"(x)x[ward] == 1\")\n_SCOPE F ?a\n?a &\n",
               "_EXPORT out.mod\n_EXPORT out.xes\n"));
    const QRegularExpression control(R"([\x00-\x09\x0B-\x1F\x7F-\x9F])");
    for (const char* format : {"--format=text", "--format=csv", "--format=json"}) {
        const ConsoleRun shown = desk.run({format, "--init-file=init.txt", "--rules=model.decl"});
        const ConsoleRun failed = desk.run({format, "--timestamp=absent"});
        const ConsoleRun model = runConsole(desk, {"--model=log.csv", "--formula=G Pay"});
        const QString all =
            QString::fromStdString(shown.out + shown.err + failed.err + model.out + model.err);
        QVERIFY2(!all.contains(control), qPrintable(all.mid(all.indexOf(control) - 60, 120)));
        for (const char* start : {"id", "step", "west", "ward", "much"})
            QVERIFY2(all.contains(
                         QRegularExpression(start + QString(R"((\x{FFFD}|\\u001b|\\x1b)\[31m)"))),
                     start);
    }
}

TEST_SUITE(SafetyTest)
#include "tst_safety.moc"

// Each kind of save, on a full disk and in a read-only folder: it says so, and the old file stays.
#include "base/text.h"
#include "support/run_console.h"
#include "ui/driver.h"

#include <QFileDialog>

#include <csignal>
#include <linux/capability.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

using namespace dltl::core;
using namespace dltl::test;

class SavingTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase_data();
    void initTestCase();
    void inTheConsolePrograms();
    void inTheWindow();
    void whatTheWindowSavesByItself();
};

namespace {

/// While it lives, nothing can be saved in the folder.
class Obstacle {
public:
    explicit Obstacle(QString folder) : path_(std::move(folder)) {
        QFETCH_GLOBAL(const bool, isDiskFull);
        getrlimit(RLIMIT_FSIZE, &usual_);
        // To a program, a limit on the size of files is a disk that fills up as it writes.
        const rlimit tiny{12, usual_.rlim_max};
        if (isDiskFull)
            setrlimit(RLIMIT_FSIZE, &tiny);
        else
            QFile::setPermissions(path_, QFile::ReadOwner | QFile::ExeOwner);
    }
    ~Obstacle() {
        setrlimit(RLIMIT_FSIZE, &usual_);
        QFile::setPermissions(path_, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    }

private:
    QString path_;
    rlimit usual_{};
};

/// Runs `save`, which returns what the user is told, over a file of that name.
void verifyRefused(const std::string& name, const std::function<std::string(const Folder&)>& save) {
    const Folder target;
    target.write(name, "old");
    std::string said;
    {
        const Obstacle obstacle(QString::fromStdString(target.path()));
        said = save(target);
    }
    QFETCH_GLOBAL(const bool, isDiskFull);
    VERIFY_CONTAINS(said, "annot write " + target.path(name.substr(0, name.find('.'))));
    VERIFY_CONTAINS(said, isDiskFull ? "File too large" : "Permission denied");
    QCOMPARE(target.entries(), QStringList{QString::fromStdString(name)});
    COMPARE_TEXT(target.read(name), "old");
}

} // namespace

void SavingTest::initTestCase_data() {
    QTest::addColumn<bool>("isDiskFull");
    QTest::newRow("full disk") << true;
    QTest::newRow("read-only folder") << false;
}

void SavingTest::initTestCase() {
    std::signal(SIGXFSZ, SIG_IGN);
    // Root would write anywhere. Threads and programs that start from here on inherit this.
    QVERIFY2(prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE) == 0 || geteuid() != 0,
             "root cannot give up its rights");
    __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
    std::array<__user_cap_data_struct, 2> rights{};
    QCOMPARE(syscall(SYS_capget, &header, rights.data()), 0);
    rights[0].effective &= ~CAP_TO_MASK(CAP_DAC_OVERRIDE);
    rights[0].inheritable = 0;
    QCOMPARE(syscall(SYS_capset, &header, rights.data()), 0);
}

void SavingTest::inTheConsolePrograms() {
    const std::string log = sourcePath("examples/orders/orders.mod");
    const auto failing = [](const char* program, const Folder& target,
                            const std::vector<std::string>& arguments) {
        const ConsoleRun run = runProgram(program, target, arguments);
        return run.exitCode > 0 ? run.err : "exit code 0, or a crash";
    };
    for (const auto& [name, command] :
         std::map<std::string, std::string>{{"orders.res", "_WRITE"},
                                            {"orders_trace_lengths.csv", "_WRITE_LENGTHS"},
                                            {"a.xes", "_EXPORT "},
                                            {"a.csv", "_EXPORT "},
                                            {"a.mod", "_EXPORT "},
                                            {"a.xes.gz", "_EXPORT "},
                                            {"a.html", ""}})
        verifyRefused(name, [&, name = name, command = command](const Folder& target) {
            return failing("dltl-mc", target,
                           {"--log-file", log, "--strict", "--output-dir", target.path(),
                            "--formula", "F pay", command.empty() ? "--report" : "--formula",
                            command + (command.starts_with("_WRITE") ? "" : target.path(name))});
        });
    verifyRefused("made.mod", [&](const Folder& target) {
        return failing("dltl-gen", target,
                       {"--model", sourcePath("examples/synthea/modules"), "--traces", "1", "--out",
                        target.path("made")});
    });
    // A tool's own files would meet the obstacle first, so the reference is the one that fails.
    for (const char* flag : {"--csv=", "--save-bogus=", "--grind="})
        verifyRefused("found.txt", [&](const Folder& target) {
            return failing("dltl-cross", target,
                           {"--log-file", log, "-f", "x.(\"(x)absent.f(x)\")", "--reference",
                            flag + target.path("found.txt")});
        });
}

void SavingTest::inTheWindow() {
    Driver app;
    app.open(sourcePath("examples/synthea/clinic.dltlw"));
    app.addRule("new", "F Initial");
    app.trigger("panel.graph");
    for (const auto& [name, action] :
         std::vector<std::pair<std::string, QString>>{{"graph.svg", "export.graph"},
                                                      {"graph.png", "export.graph"},
                                                      {"", "panel.charts"},
                                                      {"chart.svg", "export.chart"},
                                                      {"chart.png", "export.chart"},
                                                      {"a.xes", "export.traces"},
                                                      {"a.csv", "export.byTrace"},
                                                      {"a.csv", "export.byRule"},
                                                      {"a.res", "export.classic"},
                                                      {"a.html", "report.html"},
                                                      {"a.pdf", "report.pdf"},
                                                      {"a.dltlw", "file.saveAs"}}) {
        app.trigger(action);
        if (!name.empty())
            verifyRefused(name, [&, name = name](const Folder& target) {
                qobject_cast<QFileDialog*>(QApplication::activeModalWidget())
                    ->setOption(QFileDialog::DontConfirmOverwrite);
                app.chooseFile(target.path(name));
                return app.notices();
            });
    }
    QVERIFY(app.workbench().document.isModified());
}

void SavingTest::whatTheWindowSavesByItself() {
    Driver app;
    app.openLog();
    const Obstacle forCopies(app.workbench().userFolder + "/recovery");
    const Obstacle obstacle(app.workbench().userFolder);
    app.addRule("new", "F a");
    app.typeFormula("F b");
    app.press(QKeySequence("Ctrl+Return"));
    VERIFY_CONTAINS(app.notices(), "history.json");
    QVERIFY(QTest::qWaitFor(
        [&] { return app.notices().find("would not survive a crash") != std::string::npos; },
        60000));
}

WINDOW_TEST_SUITE(SavingTest)
#include "tst_saving.moc"

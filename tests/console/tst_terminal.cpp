// Types at the real dltl-mc through a pseudo-terminal.
#include "support/run_console.h"

#include <QProcess>

#include <array>
#include <csignal>

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

using namespace dltl::test;

class TerminalTest : public QObject {
    Q_OBJECT

private slots:
    void editsCompletesAndRemembers();
    void interruptingKeepsTheSession();
    void interruptingStopsPython();
    void aWorkspaceIsATable();
};

namespace {

class Terminal {
public:
    explicit Terminal(const Folder& folder, const QString& option = "--log-file",
                      std::string_view file = "log")
        : master_(posix_openpt(O_RDWR | O_NOCTTY)) {
        grantpt(master_);
        unlockpt(master_);
        const QString device = ptsname(master_);
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        for (const char* name : {"HOME", "XDG_DATA_HOME"})
            environment.insert(name, QString::fromStdString(folder.path()));
        environment.insert("TERM", "xterm");
        process.setProcessEnvironment(environment);
        process.setStandardInputFile(device);
        process.setStandardOutputFile(device);
        process.setStandardErrorFile(device);
        process.start(consolePath(), {option, QString::fromStdString(folder.path(file))});
    }
    ~Terminal() { close(master_); }

    /// Types the keys, and reads until `expected` appears.
    bool shows(std::string_view keys, std::string_view expected) {
        if (write(master_, keys.data(), keys.size()) < 0)
            return false;
        std::array<char, 4096> buffer{};
        for (pollfd ready{master_, POLLIN, 0}; screen_.find(expected) == std::string::npos;) {
            const ssize_t count =
                poll(&ready, 1, 60'000) > 0 ? read(master_, buffer.data(), buffer.size()) : 0;
            if (count <= 0) {
                qWarning("the screen shows: %s", screen_.c_str());
                return false;
            }
            screen_.append(buffer.data(), count);
        }
        screen_.erase(0, screen_.find(expected) + expected.size());
        return true;
    }

    bool showsPrompt() { return shows("", "DLTL -> "); }
    void interrupt() const { kill(static_cast<pid_t>(process.processId()), SIGINT); }

    QProcess process;

private:
    int master_;
    std::string screen_;
};

} // namespace

void TerminalTest::editsCompletesAndRemembers() {
    const Folder folder;
    folder.write("log.mod", "aE\nt1,ER Triage\nt2,b\nt3,b\n");
    {
        Terminal terminal(folder);
        QVERIFY(terminal.showsPrompt() && terminal.shows("ER\t\r", "1,2,33.33"));
        QVERIFY(terminal.showsPrompt() && terminal.shows("_WHO_\t\r", "t2 t3"));
        QVERIFY(terminal.showsPrompt() && terminal.shows("ER\t\x01!\r", "2,1,66.67"));
        QVERIFY(terminal.showsPrompt() && terminal.shows("\x04", "\n"));
        QVERIFY(terminal.process.waitForFinished());
        QCOMPARE(terminal.process.exitCode(), 0);
    }
    Terminal later(folder);
    QVERIFY(later.showsPrompt() && later.shows("\x1b[A\r", "2,1,66.67"));
    QVERIFY(later.showsPrompt() && later.shows("_BYE\r", "\n") && later.process.waitForFinished());
}

void TerminalTest::interruptingKeepsTheSession() {
    const Folder folder;
    folder.write("log.mod", "aE\n" + repeated("t,a\n", 20'000));
    Terminal terminal(folder);
    QVERIFY(terminal.showsPrompt() && terminal.shows("_SET ?m a\r", "\n") &&
            terminal.showsPrompt());
    QVERIFY(terminal.shows("x.(G y.(G z.(\"(x,y,z)x[#] * y[#] % z[#] >= 0\")))\r", "Checking ["));
    terminal.interrupt();
    QVERIFY(terminal.shows("", "cancelled"));
    QVERIFY(terminal.showsPrompt() && terminal.shows("G ?m\r", "1,0,100.0"));

    // Ctrl-C leaves a search of the history too, and runs nothing that it had found.
    QVERIFY(terminal.showsPrompt() && terminal.shows("\x12_", "?m a"));
    terminal.interrupt();
    QVERIFY(terminal.shows("", "\n") && terminal.showsPrompt() &&
            terminal.shows("!a\r", "0,1,0.0"));
    QVERIFY(terminal.showsPrompt() && terminal.shows("_BYE\r", "\n") &&
            terminal.process.waitForFinished());
}

void TerminalTest::interruptingStopsPython() {
    const Folder folder;
    folder.write("log.mod", "aE\nt,a\n");
    const std::string source = "def spin():\n    print('spinning')\n    while True: pass\n";
    Terminal terminal(folder);
    QVERIFY(terminal.showsPrompt());
    for (const std::string& keys :
         {"_LOAD m " + folder.write("a.py", source + "spin()\n") + '\r',
          "_LOAD m " + folder.write("b.py", source) + "\rx.(\"(x)m.spin()\")\r"}) {
        QVERIFY(terminal.shows(keys, "spinning"));
        terminal.interrupt();
        QVERIFY(terminal.shows("", "cancelled") && terminal.showsPrompt());
    }
    QVERIFY(terminal.shows("x.(\"(x)sum([1])\")\r", "1,0,100.0"));
    QVERIFY(terminal.showsPrompt() && terminal.shows("_BYE\r", "\n") &&
            terminal.process.waitForFinished());
}

void TerminalTest::aWorkspaceIsATable() {
    const Folder folder;
    folder.write("log.csv", "case,activity\n1,Order\n1,Pay\n2,Order\n2,Ship\n3,Ship\n");
    folder.write("work.dltlw", R"({"version": 2, "log": {"path": "log.csv"},
        "macros": [{"name": "?end", "kind": "list", "values": "Pay, Order"}],
        "rules": [{"id": "a", "name": "Ends", "formula": "G (Order -> F ?end) "}]})");
    Terminal terminal(folder, "--workspace", "work.dltlw");
    for (const char* line :
         {"log.csv has 3 cases and 5 events.",
          "pass rate  passed  not applicable  pending  unknown  failed  rule",
          "      50%       1               1        0        0       1  Ends (?end = Pay)",
          "     100%       2               1        0        0       0  Ends (?end = Order)"})
        QVERIFY(terminal.shows("", line));
    QVERIFY(terminal.process.waitForFinished());
}

TEST_SUITE(TerminalTest)
#include "tst_terminal.moc"

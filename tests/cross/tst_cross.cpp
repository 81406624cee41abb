// The real dltl-cross, on tools that are right, wrong, broken and slow.
#include "base/text.h"
#include "cross/command_template.h"
#include "support/run_console.h"

#include <QProcess>

using namespace dltl::core;
using namespace dltl::test;

class CrossTest : public QObject {
    Q_OBJECT

private slots:
    void generatedFormulasPassOnBothEngines();
    void aWrongToolIsCaughtAndShrunk();
    void aToolThatIgnoresNegationIsCaught();
    void brokenToolsAreReportedAndLeftOut();
    void aTimeoutEndsTheChildrenToo();
    void substitutedTextStaysText();
    void unsafeTemplatesAreRefused();
    void inputIsNeverRunAsACommand();
    void whatIsNotReallyCheckedIsTold();
    void importFlagsAndAwkwardIdsReachTheTools();
    void thePeerGetsACopyOfTheLog();
};

namespace {

using Words = std::vector<std::string>;

constexpr std::string_view smallLog = "aE,nV\n"
                                      "long,c&1\nlong,a&2\nlong,c&3\nlong,a&4\nlong,c&5\n"
                                      "short,c&1\nshort,a&2\nshort,a&3\n"
                                      "fine,a&1\nfine,b&2\n";

/// It takes U for W.
std::string wrongTool() {
    return concat("{wrong}sed 's/ U / W /' %F >%D/changed; echo _WRITE | ",
                  withoutPlaceholders(shellWord(consolePath())),
                  " --log-file %L --init-file %D/changed --output-dir %D; test -e %O");
}

ConsoleRun cross(const Folder& folder, Words arguments, std::string_view input = {}) {
    arguments.insert(arguments.begin(), {"--log-file", folder.write("log.mod", smallLog)});
    return runProgram("dltl-cross", folder, arguments, input);
}

/// A tool that gives every trace this verdict, after running the command.
std::string constantTool(const std::string& name, const std::string& before = ":",
                         char verdict = '1') {
    return concat('{', name, '}', before, "; printf '%%s,", verdict, "\\r\\n' long short fine >%O");
}

} // namespace

void CrossTest::generatedFormulasPassOnBothEngines() {
    const Folder folder;
    const Words flags = {"--formulas", "4", "--log-file", folder.write("log.mod", smallLog),
                         "--seed",     "7"};
    const std::string formulas = runProgram("dltl-gen", folder, flags).out;
    COMPARE_TEXT(runProgram("dltl-gen", folder, flags).out, formulas);
    const ConsoleRun run =
        cross(folder, {"dltl-mc", "dltl-mc --engine naive", "--reference", "--negated"}, formulas);
    COMPARE_TEXT(run.err,
                 "Ran 3 tools on 4 formulas and 3 traces: 36 comparisons.\nNo problem detected.\n");
    QCOMPARE(run.exitCode, 0);
    QCOMPARE(folder.entries(), QStringList{"log.mod"});
}

void CrossTest::aWrongToolIsCaughtAndShrunk() {
    const Folder folder;
    const std::string formulas = "F b\n; the bad one\nG (a -> (a | c) U b) | X X b\nG a\n";
    const ConsoleRun run = cross(folder,
                                 {wrongTool(), "--reference", "--grind=small.txt",
                                  "--save-bogus=bogus.txt", "--stop-on-error"},
                                 formulas);
    QCOMPARE(run.exitCode, 1);
    VERIFY_CONTAINS(run.err, "-:3: G (a -> (a | c) U b) | X X b\n"
                             "error: [wrong] and [reference] disagree on 2 of 3 traces\n"
                             "  the shortest is 'short', with 3 events: c, a, a\n"
                             "  [wrong] says satisfied, [reference] says violated\n");
    VERIFY_CONTAINS(run.err, "on 2 formulas");
    QVERIFY(run.err.find("No problem") == std::string::npos);
    COMPARE_TEXT(folder.read("bogus.txt"), "; the bad one\nG (a -> (a | c) U b) | X X b\n");
    COMPARE_TEXT(folder.read("small.txt"), "; on small-1.mod\ntrue U b\n");
    COMPARE_TEXT(folder.read("small-1.mod"), "aE,nV\nshort,a&3.0\n");
    QCOMPARE(cross(folder, {wrongTool(), "--reference", "--no-check"}, formulas).exitCode, 0);
}

void CrossTest::aToolThatIgnoresNegationIsCaught() {
    const Folder folder;
    const ConsoleRun alone = cross(folder, {"-f", "a", constantTool("yes")});
    VERIFY_CONTAINS(alone.err, "nothing was compared");
    const ConsoleRun run = cross(folder, {"-f", "a", constantTool("yes"), "--negated"});
    QCOMPARE(run.exitCode, 1);
    VERIFY_CONTAINS(run.err,
                    "error: [yes] gives the formula and its negation the same verdict on 3 of 3");
}

void CrossTest::brokenToolsAreReportedAndLeftOut() {
    const Folder folder;
    Words arguments = {"-f", "F b", "--csv", "--reference", "dltl-mc"};
    const std::vector<std::array<std::string, 3>> tools = {
        {"echo oh no >&2; exit 7; %O", "exited with 7\n  | oh no", "exit code,7"},
        {"kill -9 $$ %O", "was ended by a signal", "signal,-1"},
        {": %O", "wrote nothing to %O", "no output,0"},
        {"echo long,yes >%O", "wrote nonsense: line 1 is 'long,yes', not id,0 or id,1",
         "parse error,0"},
        {"echo other,1 >%O", "wrote nonsense: line 1 names 'other', which is no trace",
         "parse error,0"},
        {"echo long,1 >%O", "wrote nonsense: there is no verdict for 2 traces", "parse error,0"},
        {"yes long,1 | head -2 >%O", "wrote nonsense: line 2 gives 'long' a second verdict",
         "parse error,0"}};
    for (std::size_t i = 0; i < tools.size(); ++i)
        arguments.push_back(concat("{t", i, '}', tools[i][0]));
    const ConsoleRun run = cross(folder, arguments);
    QCOMPARE(run.exitCode, 1);
    for (std::size_t i = 0; i < tools.size(); ++i) {
        VERIFY_CONTAINS(run.err, concat("error: [t", i, "] ", tools[i][1]));
        VERIFY_CONTAINS(run.out, concat("argument:1,F b,2,t", i, ',', tools[i][2], ','));
    }
    VERIFY_CONTAINS(run.err, ": 1 comparison.\n");
    QVERIFY(run.out.starts_with(
        "source,formula,size,tool,exit_status,exit_code,time,satisfied,violated\n"));
    QVERIFY(run.out.ends_with(",1,2\n"));
    arguments.emplace_back("--omit-missing");
    QCOMPARE(std::ranges::count(cross(folder, arguments).out, '\n'), 3);
}

void CrossTest::aTimeoutEndsTheChildrenToo() {
    const Folder folder;
    // The pipe ends only when the child that holds it has.
    const std::string pipe = folder.path("pipe");
    QCOMPARE(QProcess::execute("mkfifo", {QString::fromStdString(pipe)}), 0);
    QProcess reader;
    reader.start("cat", {QString::fromStdString(pipe)});
    Words arguments = {
        "-f", "a", "--timeout", "2",
        constantTool("slow",
                     "exec 3>pipe; echo started >&3; sleep 1000 & timeout 1000 sleep 1000")};
    const ConsoleRun run = cross(folder, arguments);
    QCOMPARE(run.exitCode, 0);
    VERIFY_CONTAINS(run.err, "warning: [slow] took too long");
    VERIFY_CONTAINS(run.err, "warning: [slow] gave no verdict at all");
    QVERIFY(run.err.ends_with("No problem detected.\n"));
    QVERIFY(reader.waitForFinished());
    QCOMPARE(reader.readAll(), "started\n");

    const ConsoleRun strict =
        cross(folder, {"-f", "a", "--timeout=0.05", "--fail-on-timeout", "sleep 1000; %O"});
    QCOMPARE(strict.exitCode, 1);
    const ConsoleRun naive =
        cross(folder, {"-f", repeated("G x.(\"(x)x[V]\" & ", 200) + "true" + repeated(")", 200),
                       "--timeout=0.05", "--reference"});
    VERIFY_CONTAINS(naive.err, "[reference] took too long");
}

void CrossTest::substitutedTextStaysText() {
    const Folder folder;
    const std::string formula = R"(F 'it\'s $(touch a) `touch b` %O' -> x.("(x)x[V] > 1"))";
    const std::string name = "\"; touch c; ' $HOME *";
    const ConsoleRun run = cross(
        folder,
        {constantTool(
            "echo",
            R"sh(printf '%%s\n' %f '%f' "%f" "$(printf %%s %f)" "$(cat %F)" %M '<%[none]M>' >>got)sh")},
        concat("; ", name, '\n', formula, "\na\n"));
    QCOMPARE(run.exitCode, 0);
    COMPARE_TEXT(folder.read("got"), concat(repeated(formula + '\n', 5), name, "\n<", name, ">\n",
                                            repeated("a\n", 5), "\n<none>\n"));
    for (const char* place :
         {"echo \"${V:-%M}\"", "echo `echo %M`", "echo \"$(case a in a) echo %M;; esac)\""})
        VERIFY_CONTAINS(
            cross(folder, {constantTool("echo", place)}, "; $(touch mark) ' `touch mark`\na\n").err,
            "Ran 1 tool");
    QCOMPARE(folder.entries(), (QStringList{"got", "log.mod"}));
}

void CrossTest::unsafeTemplatesAreRefused() {
    const Folder folder;
    for (const auto& [tool, message] :
         std::map<std::string, std::string>{{"t $(( %f )) %O", "after (("},
                                            {"# it's\nt %O", "after a comment"},
                                            {"t %O <<E\n%f\nE", "after <<"},
                                            {"t \\%f %O", "right after"},
                                            {"t $%f %O", "right after"},
                                            {"t %q %O", "'%q' is no placeholder"},
                                            {"t %O %", "is no placeholder"},
                                            {"t %L %f", "there is no %O"},
                                            {"dltl-mc --log-file %L", "there is no %O"}}) {
        const ConsoleRun run = cross(folder, {"-f", "a", tool});
        VERIFY_CONTAINS(run.err, message);
        QCOMPARE(run.exitCode, 2);
    }
}

void CrossTest::inputIsNeverRunAsACommand() {
    const Folder folder;
    const ConsoleRun run =
        cross(folder, {"dltl-mc", "--reference", "-F", "-", "-f", "F a\n@touch x"},
              "@touch y\n_EXPORT z.csv\n_SET ?m a, b, @touch w\n?m\n");
    QCOMPARE(run.exitCode, 2);
    VERIFY_CONTAINS(run.err, "on 2 formulas");
    VERIFY_CONTAINS(run.err, "2 statements could not be read");
    QCOMPARE(folder.entries(), QStringList{"log.mod"});
    QCOMPARE(cross(folder, {"dltl-mc"}).exitCode, 2);
    VERIFY_CONTAINS(cross(folder, {"dltl-mc", "-f", "a", "--csv=log.mod"}).err,
                    "would overwrite the log");
    folder.write("f.txt", "a\n");
    VERIFY_CONTAINS(cross(folder, {"dltl-mc", "-F", "f.txt", "--save-bogus=./f.txt"}).err,
                    "would overwrite");
    VERIFY_CONTAINS(cross(folder, {"dltl-mc", "-f", "a", "--csv=x", "--grind=x"}).err,
                    "would overwrite");
    QCOMPARE(QProcess::execute("mkfifo", {QString::fromStdString(folder.path("pipe"))}), 0);
    VERIFY_CONTAINS(cross(folder, {"dltl-mc", "-f", "a", "--csv=pipe"}).err, "a device or a pipe");
}

void CrossTest::whatIsNotReallyCheckedIsTold() {
    const Folder folder;
    const ConsoleRun run =
        cross(folder, {"dltl-mc", "--reference"}, "_WHO\n_SCOPE a\n_RULE Response[a, b]\nF typo\n");
    for (const char* part :
         {"_WHO lines are skipped", "_SCOPE lines are skipped", "'typo'", "on 2 formulas"})
        VERIFY_CONTAINS(run.err, part);
}

void CrossTest::importFlagsAndAwkwardIdsReachTheTools() {
    const Folder folder;
    folder.write("it's 100%.csv",
                 "no;what;who\n\"a,\"\"b\";a;Ann\n\"two\nlines\";b;Bob\n=1;a;Bob\n=1;c;Ann\n");
    Words arguments = {"--log-file", "it's 100%.csv", "--case",      "no",          "--activity",
                       "what",       "--atom",        "who",         "--timestamp", "none",
                       "-f",         "a U Ann",       "--reference", "dltl-mc"};
    const ConsoleRun run = runProgram("dltl-cross", folder, arguments);
    COMPARE_TEXT(run.err,
                 "Ran 2 tools on 1 formula and 3 traces: 1 comparison.\nNo problem detected.\n");

    arguments.insert(arguments.end(), {"dltl-mc --init-file absent", "--grind=small.txt"});
    VERIFY_CONTAINS(runProgram("dltl-cross", folder, arguments).err, "; 1 trace, 1 event\n");
    VERIFY_CONTAINS(folder.read("small.txt"),
                    "; on small-1.csv, which needs no import flag but --atom\n");
}

void CrossTest::thePeerGetsACopyOfTheLog() {
    const Folder folder;
    const Folder tools;
    // Our console stands in for it: it too saves beside the log.
    const std::string peer = tools.path("semanticdltl");
    QVERIFY(QFile::link(consolePath(), QString::fromStdString(peer)));
    const ConsoleRun run = cross(folder, {"-f", "F b", "--reference", concat('"', peer, '"')});
    VERIFY_CONTAINS(run.err, "1 comparison.\nNo problem detected.\n");
    QCOMPARE(folder.entries(), QStringList{"log.mod"});
}

TEST_SUITE(CrossTest)
#include "tst_cross.moc"

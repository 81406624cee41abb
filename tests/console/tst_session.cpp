// What the text cases under cases/ cannot say in a few lines.
#include "base/limits.h"
#include "base/text.h"
#include "console/session.h"
#include "support/fixtures.h"

#include <QDir>

using namespace dltl::core;
using namespace dltl::test;

class SessionTest : public QObject {
    Q_OBJECT

private slots:
    void textFromTheLogStaysText();
    void largeSweepsAreCheckedWholeOrRefusedWhole();
    void macrosThatDoubleAreRefused();
    void formulasAtTheLimitsAreChecked();
    void cancellingASweepKeepsWhatWasChecked();
    void aFailedWriteLeavesTheOldFiles();
    void resultsOfLongTracesAreSavedToo();
};

namespace {

struct Fixture {
    explicit Fixture(std::string_view modText = "aE,nValue\nt,a&1\nt,ER Triage&2\nu,ab&1\n")
        : session({logFrom(modText)}, {.outputDirectory = folder.path()}) {}

    /// The count of satisfying traces for each formula, and each diagnostic.
    std::string run(std::string_view statement) {
        std::string said;
        session.execute(Statement(statement), job, [&](const Reply& reply) {
            if (const auto* checked = std::get_if<CheckedRule>(&reply);
                checked != nullptr && !checked->result->fault)
                said += concat(checked->result->tally().satisfied(), ' ');
            if (const auto* diagnostic = std::get_if<Diagnostic>(&reply))
                said += diagnostic->message;
            onReply();
        });
        return said;
    }

    Folder folder;
    Job job;
    Session session;
    std::function<void()> onReply = [] {};
};

} // namespace

void SessionTest::textFromTheLogStaysText() {
    const std::vector<std::string> names = {
        "plain", "F",          "W",           "X2",       "true", "007", "ER Triage", "a | true",
        "it's",  "say \"hi\"", "back\\slash", "trail\\",  "\\'",  "?m",  "$",         "x",
        "None",  "é",          "tab\there",   "') or ('", "_WHO", "@ls", ";"};
    std::string text = "aE,sName\n";
    for (std::size_t i = 0; i < names.size(); ++i)
        text += concat(i, ',', names[i], '&', names[i], "\n", i, ",", "pre ", names[i], "&\n");
    Fixture fixture(text);
    COMPARE_TEXT(fixture.run("_RE ?m (?!pre ).*"), "");
    COMPARE_TEXT(fixture.run("_SET ?quoted '?m'"), "");
    for (const char* formula :
         {"?m", "?m W false | ?m", "'?m'", "X 'pre ?m'", "?quoted", R"(x.("(x)x[Name] == '?m'"))",
          R"(x.("(x)x[Name] == ?m"))", R"(x.("(x)x[Name] == ?quoted"))",
          R"(x.("(x)x[Name] == \'?m\'"))", R"(x.("(x)'\\'' + x[Name] == '\\'?m'") & ?m)"})
        COMPARE_TEXT(fixture.run(formula), repeated("1 ", names.size()));

    fixture.run("_RE ?m it's");
    for (const char* formula : {R"("()f'?m'")", R"("()r'?m'")", R"("()'''a'b ?m'''")", R"('\?m')"})
        VERIFY_CONTAINS(fixture.run(formula), "cannot be pasted");
}

void SessionTest::largeSweepsAreCheckedWholeOrRefusedWhole() {
    Fixture fixture;
    fixture.run("_RANGE ?i 1,1000");
    fixture.run("_RANGE ?j 1,100");
    fixture.run("_RANGE ?k 0,100");
    const MacroTable& macros = fixture.session.evaluator().macros(*fixture.session.analysis());
    QCOMPARE(macros.expansions("?i ?j", fixture.job).size(), limits::macroProduct);
    COMPARE_TEXT(fixture.run("X?i X?k a"),
                 "the macros expand to more than the limit of 100,000 formulas");
    QVERIFY(fixture.session.results().empty());
    COMPARE_TEXT(fixture.run("a | X?i a"), repeated("1 ", 1'000));
    VERIFY_CONTAINS(fixture.run("_RANGE ?k -9223372036854775808,9223372036854775807"),
                    "limit of 100,000");
}

void SessionTest::macrosThatDoubleAreRefused() {
    Fixture fixture;
    for (int i = 10; i < 60; ++i)
        fixture.run(concat("_SET ?m", i, " ?m", i + 1, "|?m", i + 1));
    VERIFY_CONTAINS(fixture.run("?m10"), "longer than the limit of 16 MB");
    fixture.run("_SET ?m14 ?m10");
    COMPARE_TEXT(fixture.run("?m10"),
                 "the macros form a cycle: ?m10 -> ?m11 -> ?m12 -> ?m13 -> ?m14 -> ?m10");
}

void SessionTest::formulasAtTheLimitsAreChecked() {
    Fixture fixture;
    COMPARE_TEXT(fixture.run(repeated("ab | ", 10'000) + "false"), "1 ");
    COMPARE_TEXT(fixture.run(repeated("F (a & ", 500) + "a" + repeated(")", 500)), "1 ");
    COMPARE_TEXT(fixture.run("x.(" + repeated("F O ", 499) + R"(y.("(x,y)x[Value] < y[Value]")))"),
                 "1 ");
    VERIFY_CONTAINS(fixture.run(std::string(limits::lineBytes + 1, 'a')),
                    "longer than the limit of 16 MB");
}

void SessionTest::cancellingASweepKeepsWhatWasChecked() {
    Fixture fixture;
    fixture.run("_SET ?m a, ab, a");
    fixture.onReply = [&] { fixture.job.cancel(); };
    COMPARE_TEXT(fixture.run("?m"), "1 cancelled");
    QCOMPARE(fixture.session.results().size(), 1U);
    fixture.job.restart();
    COMPARE_TEXT(fixture.run("true"), "2 ");
}

void SessionTest::aFailedWriteLeavesTheOldFiles() {
    Fixture fixture;
    fixture.folder.write("log.res", "old res");
    fixture.folder.write("log.norm", "old norm");
    QVERIFY(QDir().mkdir(QString::fromStdString(fixture.folder.path("log.forms"))));
    fixture.run("a");
    VERIFY_CONTAINS(fixture.run("_WRITE"), "cannot write " + fixture.folder.path("log.forms"));
    COMPARE_TEXT(fixture.folder.read("log.res"), "old res");
    COMPARE_TEXT(fixture.folder.read("log.norm"), "old norm");
    QCOMPARE(fixture.folder.entries().size(), 3);
}

void SessionTest::resultsOfLongTracesAreSavedToo() {
    Fixture fixture("aE\n" + repeated("t,a\nu,b\nu,a\nu,a\nu,a\n", 100));
    fixture.run("a");
    fixture.run("_WRITE");
    COMPARE_TEXT(fixture.folder.read("log.res"), "t,1\nu,0\n");
    COMPARE_TEXT(fixture.folder.read("log.norm"), "t,1.0\nu,0.75\n");
}

TEST_SUITE(SessionTest)
#include "tst_session.moc"

// The stable interface. A change that breaks this test breaks users' programs.
#include <dltl/dltl.h>

#include "support/fixtures.h"

#include <future>

using namespace dltl::test;

class LibraryTest : public QObject {
    Q_OBJECT

private slots:
    void describesALog();
    void takesImportOptions();
    void aResultOutlivesItsSession();
    void errorsCarryTheirPlace();
    void anotherThreadCanCancel();
    void checksASentence();
};

namespace {

dltl::Log load(std::string_view modText = "aE,nV\nt2,a&1\nt2,b&x\nt1,b&3\n") {
    return dltl::Log::load(Folder().write("log.mod", modText));
}

template <typename Action>
std::optional<dltl::Error> errorOf(Action action) {
    try {
        action();
    } catch (const dltl::Error& error) {
        return error;
    }
    return std::nullopt;
}

} // namespace

void LibraryTest::describesALog() {
    const dltl::Log log = load();
    QCOMPARE(log.traceCount(), 2U);
    QCOMPARE(log.eventCount(), 3U);
    COMPARE_TEXT(log.traceId(1), "t2");
    QCOMPARE(log.traceLength(1), 2U);
    QVERIFY((log.atoms() == std::vector<std::string>{"a", "b"}));
    VERIFY_CONTAINS(log.warnings().at(0), "line 3: in column V");
    QVERIFY_THROWS_EXCEPTION(std::out_of_range, log.traceId(2));
}

void LibraryTest::takesImportOptions() {
    dltl::ImportOptions options;
    options.caseColumn = "Order";
    options.dateFormat = "dmy";
    const dltl::Log log = dltl::Log::load(
        Folder().write("log.csv", "Order,activity,time\no,b,01/02/2024\no,a,02/01/2024\n"),
        options);
    QVERIFY(dltl::Session(log).check("a & X b").satisfies(0));
    VERIFY_CONTAINS(log.importReport().at(0), "case = 'Order'");
    QVERIFY(log.warnings().empty());
}

void LibraryTest::aResultOutlivesItsSession() {
    const dltl::Result result = dltl::Session(load()).check("a | absent");
    QCOMPARE(result.satisfiedCount(), 1U);
    QCOMPARE(result.violatedCount(), 1U);
    QCOMPARE(result.percent(), 50.0);
    COMPARE_TEXT(result.formula(), "a | absent");
    QVERIFY(!result.satisfies(0) && result.satisfies(1));
    QVERIFY(result.holdsAt(1, 0) && !result.holdsAt(1, 1));
    VERIFY_CONTAINS(result.warnings().at(0), "no atom 'absent'");
    QVERIFY_THROWS_EXCEPTION(std::out_of_range, result.holdsAt(0, 1));
}

void LibraryTest::errorsCarryTheirPlace() {
    QCOMPARE(errorOf([] { load("aE\nt,a\nt,a&b\n"); }).value().line(), 3U);
    dltl::Session session(load());
    const dltl::Error error = errorOf([&] { session.check("F (a &)"); }).value();
    QCOMPARE(error.column(), 7U);
    VERIFY_CONTAINS(error.what(), "Syntax error: column 7: expected a formula");
    QVERIFY_THROWS_EXCEPTION(dltl::Error, session.check("@true"));
}

void LibraryTest::anotherThreadCanCancel() {
    dltl::Session session(load("aE\n" + repeated("t,a\n", 20'000)));
    const dltl::Progress progress;
    auto running = std::async(std::launch::async, [&] {
        session.check(R"(x.(G y.(G z.("(x,y,z)x[#] * y[#] % z[#] >= 0"))))", progress);
    });
    QCOMPARE(running.wait_for(std::chrono::milliseconds(20)), std::future_status::timeout);
    progress.cancel();
    QVERIFY_THROWS_EXCEPTION(dltl::Cancelled, running.get());

    const dltl::Progress next;
    const dltl::Result result = session.check(R"(G x.("(x)x[#] > 0"))", next);
    QCOMPARE(result.satisfiedCount(), 1U);
    QCOMPARE(next.fraction(), 1.0);
}

void LibraryTest::checksASentence() {
    const dltl::Log log = dltl::Log::load(Folder().write(
        "log.csv", "case,activity,time\n1,a,2024-03-28\n1,b,2024-04-01\n2,c,2024-04-01\n"));
    const std::string rule = "In cases that lack c, each a is followed by b within 1 business day";
    QCOMPARE(dltl::Session(log).check(rule).outcome(0), dltl::Outcome::Failed);
    dltl::Settings settings;
    settings.holidays = {"2024-03-29"};
    const dltl::Result result = dltl::Session(log, settings).check(rule);
    QCOMPARE(result.outcome(0), dltl::Outcome::Passed);
    QVERIFY(result.covers(0) && !result.covers(1));
    COMPARE_TEXT(result.sentence(),
                 R"(in cases that lack "c", every "a" is followed by "b" within 1 working day)");
    QCOMPARE(dltl::Session(log, settings).check(result.formula()).count(dltl::Outcome::Passed), 1U);
    COMPARE_TEXT(
        errorOf([&] { dltl::Session(log).check("every a is folowed by b"); }).value().mended(),
        R"(every "a" is followed by "b")");
}

TEST_SUITE(LibraryTest)
#include "tst_library.moc"

// How much the fast engine computes, counted in calls and never in seconds.
#include "base/text.h"
#include "engine/checker.h"
#include "expr/supplier.h"
#include "support/fixtures.h"
#include "support/results.h"

using namespace dltl::core;
using namespace dltl::test;

class WorkDoneTest : public QObject {
    Q_OBJECT

private slots:
    void costlyLeavesRunOnlyWhereTheyMatter_data();
    void costlyLeavesRunOnlyWhereTheyMatter();
    void anEditComputesOnlyWhatIsNew();
    void anExceptionIsReportedOnlyByFormulasThatMeetIt();
    void onlyThePartThatNeedsPythonGoesToTheSupplier();
    void searchesOnALongTraceAreNotQuadratic_data();
    void searchesOnALongTraceAreNotQuadratic();
    void searchesOnAmountsInTextAreNotQuadratic();
    void aToleranceOnUnsortedAmountsIsNotQuadratic();
    void aThreeWayMatchIsNotQuadratic();
    void aLimitOnAllLaterTimesIsTestedOnce();
    void nestedSearchesUnderOneVariableStayLinear();
    void skippingEventsDoesNotHideAnException();
    void aGuardKeepsWhatFollowsItFromRunning();
    void cancellingLeavesTheCheckerUsable();
};

namespace {

/// True unless its first argument is 0; it raises on -1. It logs its calls.
class Spy : public Proposition {
public:
    mutable std::vector<std::string> calls;
    std::function<void()> onCall = [] {};

protected:
    Value compute(Arguments arguments, Context& context) const override {
        calls.push_back(repr(Value::ofItems(Value::Kind::List, arguments)));
        onCall();
        if (repr(arguments[0]) == "-1.0")
            return context.raise("SpyError: negative");
        return Value::ofBool(repr(arguments[0]) != "0.0");
    }
};

class SpySupplier : public PropositionSupplier {
public:
    const SuppliedModules& modules() const override { return known; }
    SupplierPtr withModule(const std::string& /*name*/, const std::string& /*path*/,
                           Job& /*job*/) const override {
        throw Failure("a spy loads nothing");
    }
    SupplierPtr withNative(const std::string& /*name*/,
                           SuppliedModulePtr /*module*/) const override {
        throw Failure("a spy loads nothing");
    }
    PropositionPtr function(std::string_view /*module*/, std::string_view /*name*/) const override {
        return spy;
    }
    PropositionPtr expression(std::string_view source, std::string_view variables) const override {
        sources.push_back(concat(variables, ": ", source));
        return spy;
    }

    std::shared_ptr<Spy> spy = std::make_shared<Spy>();
    mutable std::vector<std::string> sources;
    SuppliedModules known = {
        {"m", std::make_shared<SuppliedModule>(SuppliedModule{.names = {{"f"}}})}};
};

struct Fixture {
    explicit Fixture(std::string_view modText = "aE,nV,sK\n"
                                                "t,b&1&p\nt,a&2&p\nt,c&3&q\nt,b&4&q\n"
                                                "u,c&5&p\nu,b&-1&p\n")
        : checker(logFrom(modText), {}, supplier) {}

    std::string callsFor(std::string_view formula) {
        supplier->spy->calls.clear();
        result = std::make_unique<FormulaTruth>(checker.check(formula, job));
        return join(supplier->spy->calls, "");
    }

    std::shared_ptr<SpySupplier> supplier = std::make_shared<SpySupplier>();
    Job job;
    Checker checker;
    std::unique_ptr<FormulaTruth> result;
};

/// One trace in which no event has a later or earlier partner by key, and time runs on by 10.
std::string longTrace(std::size_t length) {
    std::string text = "aE,nT,nSame,sK,$D\n";
    for (std::size_t i = 0; i < length; ++i)
        text +=
            concat("t,a&", 10 * i, "&1&k", i, "&", i == length / 2 ? "" : concat("k=", i), '\n');
    return text;
}

} // namespace

void WorkDoneTest::costlyLeavesRunOnlyWhereTheyMatter_data() {
    QTest::addColumn<QString>("formula");
    QTest::addColumn<QString>("calls");
    QTest::newRow("guarded") << R"~(G (a -> x.("(x)m.f(x[V])")))~"
                             << "[2.0]";
    QTest::newRow("guard written last") << R"~(x.("(x)m.f(x[V])") & a)~"
                                        << "[2.0]";
    QTest::newRow("next") << R"~(a & X x.("(x)m.f(x[V])"))~"
                          << "[3.0]";
    QTest::newRow("past") << R"~(a & O x.("(x)m.f(x[V])"))~"
                          << "[1.0][2.0]";
    QTest::newRow("run") << R"~(a & F2 x.("(x)m.f(x[V])"))~"
                         << "[2.0][3.0]";
    QTest::newRow("until goal") << R"~(a & (a U x.("(x)m.f(x[V])")))~"
                                << "[2.0][3.0]";
    QTest::newRow("until left") << R"~(a & (x.("(x)m.f(x[V])") U c))~"
                                << "[2.0]";
    QTest::newRow("never") << R"~(absent & x.("(x)m.f(x[V])"))~"
                           << "";
    QTest::newRow("native guard") << R"~(x.("(x)x[V] > 4 and m.f(x[V])"))~"
                                  << "[5.0]";
    QTest::newRow("per value") << R"~(x.("(x)m.f(x[K])"))~"
                               << "['p']['q']";
    QTest::newRow("partners") << R"~(x.(a -> F y.(b & "(x,y)m.f(x[V], y)")))~"
                              << "[2.0, <event 3>]";
    QTest::newRow("first partner decides") << R"~(x.(a -> F y.("(x,y)m.f(x[V], y[V])")))~"
                                           << "[2.0, 2.0]";
}

void WorkDoneTest::costlyLeavesRunOnlyWhereTheyMatter() {
    QFETCH(QString, formula);
    QFETCH(QString, calls);
    COMPARE_TEXT(Fixture().callsFor(formula.toStdString()), calls.toStdString());
}

void WorkDoneTest::anEditComputesOnlyWhatIsNew() {
    Fixture fixture;
    COMPARE_TEXT(fixture.callsFor(R"~(a & x.("(x)m.f(x[V])"))~"), "[2.0]");
    COMPARE_TEXT(fixture.callsFor(R"~(F ((a | c) & y.("(y) m.f(y['V'])")))~"), "[3.0][5.0]");
    QCOMPARE(satisfiedCount(*fixture.result, fixture.checker.log()), 2U);
}

void WorkDoneTest::anExceptionIsReportedOnlyByFormulasThatMeetIt() {
    Fixture fixture;
    for (int round = 0; round < 2; ++round) {
        fixture.callsFor(R"~(b & x.("(x)m.f(x[V])"))~");
        QCOMPARE(fixture.result->warnings.size(), 1U);
        VERIFY_CONTAINS(fixture.result->warnings[0].message,
                        "SpyError: negative (at event 2 of trace 'u')");
        fixture.callsFor(R"~(b & Y c & Y Y a & x.("(x)m.f(x[V])"))~");
        QVERIFY(fixture.result->warnings.empty());
    }
}

void WorkDoneTest::onlyThePartThatNeedsPythonGoesToTheSupplier() {
    Fixture fixture;
    fixture.callsFor(R"~(x.(F y.("(x,y)x[V] == 5 and sorted([y[#]])")))~");
    COMPARE_TEXT(join(fixture.supplier->sources, "\n"), "_y_0: sorted([ _y_0 ])");
    COMPARE_TEXT(failureOf([&] { fixture.callsFor(R"~("()m.g(1)")~"); }).message,
                 "m has no function g");
}

void WorkDoneTest::searchesOnALongTraceAreNotQuadratic_data() {
    QTest::addColumn<QString>("formula");
    for (const char* search : {"X F", "Y O", "X ! G !", "Y ! H !", "F X"})
        for (const char* relation :
             {"x[K] == y[K]", "x[Same] != y[Same]", "x[Same] < y[Same]",
              "1 <= abs(y[T] - x[T]) <= 5", "x[Same] == y[Same] and abs(y[T] - x[T]) < 5",
              "x[Same] == y[Same] + 1 or x[K] == y[K]", "x[D]['k'] == y[D]['k']",
              "x[Same] < y[D].get('none')", "str(x[Same]) < str(y[Same])",
              "x[K] != y[K] and 'z' in y[D]", "PROP.diff_att_geq(x[D]['k'], y[D]['k'], 1e9)"})
            QTest::addRow("%s %s", search, relation)
                << QString(R"~(x.(%1 y.("(x,y)%2")))~").arg(search, relation);
}

void WorkDoneTest::searchesOnALongTraceAreNotQuadratic() {
    QFETCH(QString, formula);
    constexpr std::size_t length = 3'000;
    static const auto log = logFrom(longTrace(length));
    Job job;
    const FormulaTruth result = Checker(log).check(formula.toStdString(), job);
    QVERIFY(!result.truth.any());
    QVERIFY(result.searchSteps > 0);
    QVERIFY2(result.searchSteps < 10 * length, std::to_string(result.searchSteps).c_str());
}

void WorkDoneTest::searchesOnAmountsInTextAreNotQuadratic() {
    constexpr std::size_t length = 3'000;
    std::string text = "case,activity,Sum\n"; // The leading zeros keep the amounts text.
    for (std::size_t i = 0; i < length; ++i)
        text += concat("t,a,0", i / 10, '.', i % 10, '\n');
    const auto log = logFrom(text, "log.csv");
    Job job;
    // The last two sit on the very edge, where binary arithmetic would find partners.
    for (const char* test : {"y[Sum] <= x[Sum]", "y[Sum] == x[Sum]", "y[Sum] - x[Sum] < 0.1",
                             "y[Sum] * 1.19 < x[Sum] * 1.19 + 0.119"}) {
        const FormulaTruth result =
            Checker(log).check(concat("x.(X F y.(\"(x,y)", test, "\"))"), job);
        QVERIFY2(!result.truth.any(), test);
        QVERIFY2(result.searchSteps > 0 && result.searchSteps < 10 * length, test);
    }
}

void WorkDoneTest::aToleranceOnUnsortedAmountsIsNotQuadratic() {
    const auto logOf = [](std::size_t length) {
        std::mt19937 random(1);
        std::string text = "case,activity,Sum\n";
        for (std::size_t i = 0; i < length; ++i)
            text += concat(
                "t,a,", i == 7 ? "" : concat(random() % (length / 10), '.', random() % 100), '\n');
        return logFrom(text, "log.csv");
    };
    Job job;
    for (const char* search :
         {R"(X F y.("(x,y)abs(x[Sum] - y[Sum]) <= 0.01"))",
          R"(Y O y.("(x,y)y[Sum] >= x[Sum]" & "(x,y)y[Sum] - 0.02 <= x[Sum]"))"}) {
        const std::string formula = concat("x.(", search, ')');
        const auto small = logOf(600);
        const FormulaTruth fast = Checker(small, {.alwaysIndex = true}).check(formula, job);
        const FormulaTruth naive =
            Checker(small, {.engine = EngineKind::Naive}).check(formula, job);
        QVERIFY(fast.truth == naive.truth && fast.orUnknown == naive.orUnknown);
        QVERIFY(fast.truth.count() > 30 && fast.truth.count() < 300);
        constexpr std::size_t length = 20'000;
        const std::size_t steps = Checker(logOf(length)).check(formula, job).searchSteps;
        QVERIFY2(steps < 300 * length, std::to_string(steps).c_str());
    }
}

void WorkDoneTest::aThreeWayMatchIsNotQuadratic() {
    std::mt19937 random(1);
    const auto logOf = [&](std::size_t length, bool hasGaps) {
        std::string text = "case,activity,A\n";
        for (std::size_t i = 0; i < length; ++i)
            text += concat(
                "t,", "abc"[random() % 3], ',',
                hasGaps && random() % 25 == 0 ? "" : concat(random() % (4 * length), ".5"), '\n');
        return logFrom(text, "log.csv");
    };
    const auto match = [](const char* outer, const char* inner, std::string_view test) {
        return concat("z.(c & ", outer, " y.(b & ", inner, " x.(a & \"(x,y,z)", test, "\")))");
    };
    const char* const agree = "max(x[A], y[A], z[A]) <= 1.05 * min(x[A], y[A], z[A])";
    Job job;
    std::size_t matches = 0;
    for (const char* test :
         {agree, "x[A] + y[A] == z[A] + 0.5", "y[A] == z[A] or x[A] < y[A] - 200",
          "not min(x[A], z[A]) < y[A]", "x[A] == y[A]", "abs(y[A] - z[A]) < 9 and x[A] > y[A]",
          "z[A] / (x[A] - y[A]) > 40"}) {
        for (const auto& [outer, inner] :
             {std::pair("O", "O"), {"F", "Y O"}, {"!F", "!O"}, {"G", "F"}, {"O", "G"}}) {
            for (const bool hasGaps : {false, true}) {
                const std::string formula = match(outer, inner, test);
                const auto log = logOf(70, hasGaps);
                const FormulaTruth fast = Checker(log, {.alwaysIndex = true}).check(formula, job);
                const FormulaTruth naive =
                    Checker(log, {.engine = EngineKind::Naive}).check(formula, job);
                QVERIFY2(fast.truth == naive.truth && fast.orUnknown == naive.orUnknown,
                         formula.c_str());
                matches += fast.truth.count();
            }
        }
    }
    QVERIFY(matches > 100);
    constexpr std::size_t length = 20'000;
    const std::size_t steps =
        Checker(logOf(length, false)).check(match("O", "O", agree), job).searchSteps;
    QVERIFY2(steps < 300 * length, std::to_string(steps).c_str());
}

void WorkDoneTest::aLimitOnAllLaterTimesIsTestedOnce() {
    std::mt19937 random(1);
    std::string text = "case,activity,timestamp\n";
    constexpr std::size_t length = 600;
    for (std::size_t i = 0; i < length; ++i)
        text += concat(random() % 40, ",a,2024-01-", 10 + random() % 20, '\n');
    const auto log = logFrom(text, "log.csv");
    Job job;
    for (const char* formula : {R"(x.(G y.("(x,y)y[time] - x[time] <= 9 * DAY")))",
                                R"(x.(O y.("(x,y)x[time] > y[time] + 9 * DAY")))"}) {
        const FormulaTruth fast = Checker(log).check(formula, job);
        QVERIFY(fast.truth ==
                Checker(log, {.engine = EngineKind::Naive}).check(formula, job).truth);
        QVERIFY(fast.truth.count() > length / 4 && fast.truth.count() < 3 * length / 4);
        QCOMPARE(fast.searchSteps, length);
    }
}

void WorkDoneTest::nestedSearchesUnderOneVariableStayLinear() {
    constexpr std::size_t length = 500;
    Job job;
    const auto log = logFrom(longTrace(length));
    const FormulaTruth result = Checker(log).check(
        R"~(Y false & x.(G H G O F H y.("(x,y)y[K] not in x[K] + '!' or True")))~", job);
    QCOMPARE(satisfiedCount(result, *log), 1U);
    QVERIFY2(result.searchSteps < 10 * length, std::to_string(result.searchSteps).c_str());
}

void WorkDoneTest::skippingEventsDoesNotHideAnException() {
    Job job;
    const FormulaTruth result =
        Checker(logFrom(longTrace(500)), {.alwaysIndex = true})
            .check(R"~(Y false & x.(X F y.("(x,y)y[D]['k'] < x[T]")))~", job);
    QCOMPARE(result.warnings.size(), 1U);
    VERIFY_CONTAINS(result.warnings[0].message, "KeyError: 'k' (at event 251 ");
}

void WorkDoneTest::aGuardKeepsWhatFollowsItFromRunning() {
    const auto log =
        logFrom("aE,sK,nV,$D\nt,a&p&1&k=2\nt,b&q&1e30&\n" + repeated("t,b&p&1&k=1\n", 50));
    for (const char* guarded :
         {"y[D]['k'] > 5", "int(y[V]) > 5", "int(y[V]) > x[V]", "int(y[V]) == x[V] + 1"}) {
        for (const bool alwaysIndex : {false, true}) {
            Job job;
            const FormulaTruth result =
                Checker(log, {.alwaysIndex = alwaysIndex})
                    .check(concat("x.(a & F y.(\"(x,y)x[K] == y[K] and ", guarded, "\"))"), job);
            QCOMPARE(satisfiedCount(result, *log), 0U);
            QVERIFY2(result.warnings.empty(), guarded);
        }
    }
}

void WorkDoneTest::cancellingLeavesTheCheckerUsable() {
    Fixture fixture;
    const char* formula = R"~(F x.("(x)m.f(x[V])"))~";
    fixture.supplier->spy->onCall = [&] { fixture.job.cancel(); };
    QVERIFY_THROWS_EXCEPTION(Cancelled, fixture.callsFor(formula));
    QCOMPARE(fixture.supplier->spy->calls.size(), 1U);

    fixture.supplier->spy->onCall = [] {};
    fixture.job.restart();
    fixture.callsFor(formula);
    QCOMPARE(fixture.result->truth.count(), 5U);
    QCOMPARE(fixture.job.progress(), 1.0);
}

TEST_SUITE(WorkDoneTest)
#include "tst_work_done.moc"

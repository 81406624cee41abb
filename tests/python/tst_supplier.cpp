// When Python starts, how often it is called, and how it is reloaded and stopped.
#include "base/text.h"
#include "engine/checker.h"
#include "expr/supplier.h"
#include "python/interpreter.h"
#include "python/python.h"
#include "support/results.h"
#include "support/run_console.h"
#include "workspace/proposition_files.h"

#include <QJsonDocument>

using namespace dltl::core;
using namespace dltl::test;

class SupplierTest : public QObject {
    Q_OBJECT

private slots:
    void pythonStartsOnlyWhenItIsNeeded(); // It must come first.
    void callsAreLazyAndOncePerArguments_data();
    void callsAreLazyAndOncePerArguments();
    void argumentsThatOnlyCompareEqualAreDistinct();
    void pythonIsNotLeftToMisreadCells();
    void aFunctionOfWholeEventsGetsTheSameOutcomes();
    void nothingRunsWithoutConsent();
    void reloadingDropsTheResultsOfOldCode();
    void eachFileGetsItsOwnHelperOrIsRefused();
    void reloadingFreesTheOldCode();
    void objectsStayOnTheirThread();
    void cancelledCodeMayCleanUp();
    void endlessCodeIsCancelled_data();
    void endlessCodeIsCancelled();
    void printingNeverCorruptsJson();
    void anEnvironmentsPackagesAreImported();
    void theExampleGivesWhatTheManualSays();
};

namespace {

/// A checker with the module `m`, that keeps what Python prints.
struct Bench {
    Folder folder;
    std::string printed;
    Job job;
    std::function<void()> onPrint = [] {};
    std::shared_ptr<const EventLog> log =
        logFrom("aE,nV,sWho\n"
                "t1,a&1&Ann\nt1,b&2&Bob\nt1,b&3&Ann\nt2,a&4&Ann\nt2,c&5&Cy\nt2,b&6&Bob\n");
    Checker checker{
        log, {.threads = 4}, pythonSupplier(log, {.print = [this](const std::string& text) {
                                                printed += text;
                                                onPrint();
                                            }})};

    void load(std::string_view source) {
        checker.setSupplier(checker.supplier()->withModule("m", folder.write("m.py", source), job));
    }
    int satisfied(std::string_view formula) {
        return static_cast<int>(satisfiedCount(checker.check(formula, job), *log));
    }
};

} // namespace

void SupplierTest::pythonStartsOnlyWhenItIsNeeded() {
    Bench bench;
    QCOMPARE(bench.satisfied(R"(F x.("(x)PROP.check_patt(x[Who].lower(), 'c') and x[V] > 1"))"), 1);
    QVERIFY(!hasPythonStarted());
    QCOMPARE(bench.satisfied(R"(x.("(x)sum([x[V]]) == 4"))"), 1);
    QVERIFY(hasPythonStarted());
}

void SupplierTest::callsAreLazyAndOncePerArguments_data() {
    QTest::addColumn<QString>("formula");
    QTest::addColumn<QString>("calls");
    const auto row = [](const char* formula, const char* calls) {
        QTest::newRow(formula) << formula << calls;
    };
    row(R"f(G x.("(x)m.f(x[Who])"))f", "Ann Bob Cy");
    row(R"f(G x.(b -> "(x)m.f(x[V])"))f", "2.0 3.0 6.0");
    row(R"f(G x.("(x)m.f(x[V])" | !c))f", "5.0");
    row(R"f(G x.("(x)x[V] < 6 or m.f(x[Who])"))f", "Bob");
    row(R"f(G x.("(x)m.f(x[Who].lower()[0] < 'c')"))f", "False True");
    row(R"f(G x.("(x)all(m.f(c) for c in x[Who][:1])"))f", "A B C");
    row(R"f(G x.("(x)m.f(x[Who])") & F y.("(y)m.f(y[Who]) == 1"))f", "Ann Bob Cy");
    row(R"f(G x.(a -> X y.("(x,y)m.f(x[Who] + y[Who])")))f", "AnnBob AnnCy");
    row(R"f(false & x.("(x)m.f(x[V])"))f", "");
}

void SupplierTest::callsAreLazyAndOncePerArguments() {
    QFETCH(QString, formula);
    QFETCH(QString, calls);
    Bench bench;
    bench.load("def f(value):\n    print(value)\n    return True\n");
    bench.satisfied(formula.toStdString());
    bench.satisfied("!!(" + formula.toStdString() + ')');
    QStringList lines = QString::fromStdString(bench.printed).split('\n', Qt::SkipEmptyParts);
    lines.sort();
    QCOMPARE(lines.join(' '), calls);
}

void SupplierTest::argumentsThatOnlyCompareEqualAreDistinct() {
    Bench bench;
    bench.load("f = repr\n");
    QCOMPARE(bench.satisfied(R"(x.("(x)m.f(1) + m.f(1.0) + m.f(True) + m.f(0.0) + m.f(-0.0) + )"
                             R"(m.f([1]) + m.f((1,)) == '11.0True0.0-0.0[1](1,)'"))"),
             2);
}

void SupplierTest::pythonIsNotLeftToMisreadCells() {
    const Folder folder;
    Job job;
    Analysis analysis{logFrom(
        "case,activity,Text,Money,Vendor,Flag\n1,a,090,0.1,4711,Yes\n2,a,1000,0.7,4712,No\n",
        "log.csv")};
    analysis.supplier =
        pythonSupplier(analysis.log, {})
            ->withModule("m", folder.write("m.py", "def big(v): return v > 500"), job);
    for (const auto& [condition, expected] :
         std::initializer_list<std::pair<const char*, const char*>>{
             {"sorted([x[Text], '500'])[0] == '500'", "as text"},
             {"sorted([float(x[Text]), 500])[0] == 500", "x+"},
             {"any(v for v in [x[Flag]])", "as text"},
             {"any(x[Vendor] == v for v in ['4711'])", "leave the quotes out"},
             {"any(x[Vendor] == v for v in [4711])", "+x"},
             {"sum([x[Money], 0.2]) == 0.3", "+x"},
             {"any(x[Money] + v == 0.3 for v in [0.2])", "to the cent"},
             {"any(round(x[Money] + v, 2) == 0.3 for v in [0.2])", "+x"},
             {"m.big(x[Text])", "as text"},
             {"m.big(float(x[Text]))", "x+"}}) {
        const std::string found = outcomeLetters(concat("x.(\"(x)", condition, "\")"), analysis);
        if (std::string_view(expected).size() == 2)
            COMPARE_TEXT(found, expected);
        else
            VERIFY_CONTAINS(found, expected);
    }
}

void SupplierTest::aFunctionOfWholeEventsGetsTheSameOutcomes() {
    const Folder folder;
    Job job;
    const auto log =
        logFrom("case,activity,resource,amount\n1,Ask,Ann,0900\n1,Grant,Bob,1000\n1,File,Cy,\n"
                "2,Ask,Ann,1000\n2,Grant,,0900\n2,File,Cy,\n3,Ask,Ann,\n3,Grant,Ann,0900\n",
                "log.csv");
    const std::string path = folder.write(
        "m.py",
        "def differ(x, y): return x['resource'] != y['resource']\n"
        "def named(x, y): return y['resource'] is not None and x['resource'] != y['resource']\n"
        "def rises(x, y): return x['amount'] < y['amount'] and x['amount'] + y['amount'] == 1900\n"
        "def huge(x): return x['amount'] > 5000\n");
    const Analysis analysis{.log = log,
                            .supplier = pythonSupplier(log, {})->withModule("m", path, job)};
    const auto ofPair = [&](std::string_view function) {
        return outcomeLetters(concat("x.(X y.(\"(x,y)m.", function, "(x, y)\"))"), analysis);
    };
    COMPARE_TEXT(ofPair("differ"), "+?x");
    COMPARE_TEXT(ofPair("named"), "+xx");
    COMPARE_TEXT(ofPair("rises"), "+x?");
    COMPARE_TEXT(outcomeLetters("F x.(\"(x)m.huge(x)\")", analysis), "xx?");
}

void SupplierTest::nothingRunsWithoutConsent() {
    const Folder folder;
    const auto log = logFrom("aE\nt,a\n");
    Job job;
    folder.write("noisy_helper.py", "print('ran')\n");
    const auto file = [&](const char* source) -> std::function<Diagnostic(const SupplierPtr&)> {
        return [&, source](const SupplierPtr& supplier) {
            const SupplierPtr loaded =
                withFile(*supplier, {"m", folder.write("m.py", source)}, *log, nullptr, job);
            return loaded->modules().at("m")->fault.value_or(Diagnostic());
        };
    };
    const auto rule = [&](const char* text, const char* scope, const char* macro = "a") {
        return [=](const SupplierPtr& supplier) {
            const Analysis analysis{.log = log,
                                    .supplier = supplier,
                                    .macros = {{"?m", MacroKind::List, macro}},
                                    .scope = scope};
            return failureOf([&] { resultOf({.text = text}, analysis); });
        };
    };
    const char* code = R"(x.("(x)print('ran') is None"))";
    for (const auto& way : std::vector<std::function<Diagnostic(const SupplierPtr&)>>{
             rule(code, ""), rule("a", code), rule("?m", "", code), file("print('ran')\n"),
             file("import noisy_helper\n")}) {
        for (const bool consents : {false, true}) {
            std::string printed;
            const Diagnostic fault =
                way(pythonSupplier(log, {.print = [&](const std::string& text) { printed += text; },
                                         .mayRun = [=] { return consents; }}));
            COMPARE_TEXT(printed, consents ? "ran\n" : "");
            QCOMPARE(fault.needsPython(), !consents);
        }
    }

    // Code that was loaded with consent stops when that is withdrawn.
    bool consents = true;
    const SupplierPtr loaded =
        pythonSupplier(log, {.mayRun = [&] { return consents; }})
            ->withModule("m", folder.write("m.py", "def f(): return True"), job);
    COMPARE_TEXT(rule(R"~("()m.f()")~", "")(loaded).message, "");
    consents = false;
    QVERIFY(rule(R"~("()m.f()")~", "")(loaded).needsPython());
}

void SupplierTest::reloadingDropsTheResultsOfOldCode() {
    Bench bench;
    const auto counts = [&] {
        return concat(bench.satisfied(R"f(x.("(x)m.f(x[V])"))f"),
                      bench.satisfied(R"f(x.("(x)sum([m.f(v) for v in [x[V]]])"))f"));
    };
    const std::string source = "from helper import LIMIT\ndef f(v): return v < LIMIT\n";
    bench.folder.write("helper.py", "LIMIT = 2\n");
    bench.load(source);
    COMPARE_TEXT(counts(), "11");
    bench.folder.write("helper.py", "LIMIT = 9\n");
    COMPARE_TEXT(counts(), "11");
    bench.load(source);
    COMPARE_TEXT(counts(), "22");
    bench.load("def f(v): return False\n");
    COMPARE_TEXT(counts(), "00");
}

void SupplierTest::eachFileGetsItsOwnHelperOrIsRefused() {
    Bench bench;
    const Folder other;
    other.write("helper.py", "LIMIT = 9\n");
    const auto loadOther = [&](std::string_view source) {
        return bench.checker.supplier()->withModule("n", other.write("n.py", source), bench.job);
    };
    for (const auto& [limit, count] : {std::pair{0, 0}, {2, 1}}) {
        bench.folder.write("helper.py", concat("LIMIT = ", limit));
        bench.load("def f(v):\n    import helper\n    return v < helper.LIMIT\n");
        QCOMPARE(bench.satisfied(R"f(x.("(x)m.f(x[V])"))f"), count);
    }
    QCOMPARE(bench.checker.supplier()->modules().at("m")->filesRead.size(), 2U);
    const std::string early = "import helper\ndef f(v): return v < helper.LIMIT\n";
    VERIFY_CONTAINS(loadOther(early)->modules().at("n")->fault.value_or(Diagnostic()).message,
                    "move that import to the top");
    bench.load(early);
    bench.checker.setSupplier(loadOther(early));
    QCOMPARE(bench.satisfied(R"f(x.("(x)n.f(x[V]) and not m.f(x[V])"))f"), 1);
}

void SupplierTest::reloadingFreesTheOldCode() {
    Bench bench;
    const std::string source = "class Big:\n    def __del__(self): print('freed')\n"
                               "big = Big()\ndef f(v): return True\n";
    bench.load(source);
    bench.satisfied(R"f(x.("(x)m.f(x[V])"))f");
    bench.load("import gc\n");
    bench.satisfied(R"f(x.("(x)m.gc.collect() >= 0"))f");
    COMPARE_TEXT(bench.printed, "freed\n");
}

void SupplierTest::objectsStayOnTheirThread() {
    std::string text = "aE,nV\n";
    for (int event = 0; event < 20'000; ++event) // Enough to be worth several threads.
        text += concat('t', event / 10, ",a&", event, '\n');
    Bench bench{.log = logFrom(text)};
    bench.load("import sqlite3\ndb = sqlite3.connect(':memory:')\n"
               "def f(v): return db.execute('select ? >= 100', [v]).fetchone()[0]\n");
    QCOMPARE(bench.satisfied(R"f(G x.("(x)m.f(x[V])"))f"), 1990);
}

void SupplierTest::cancelledCodeMayCleanUp() {
    Bench bench;
    bench.load("import time\ndef f():\n    try: print('go'); time.sleep(1e6)\n"
               "    finally: time.sleep(0.05); print('tidy')\n");
    bench.onPrint = [&] { bench.job.cancel(); };
    QVERIFY_THROWS_EXCEPTION(Cancelled, bench.satisfied(R"f(x.("(x)m.f()"))f"));
    VERIFY_CONTAINS(bench.printed, "tidy");
}

void SupplierTest::endlessCodeIsCancelled_data() {
    QTest::addColumn<QString>("body");
    QTest::newRow("a loop") << "while True: pass";
    QTest::newRow("a sleep") << "time.sleep(1e6)";
    QTest::newRow("a pattern") << "re.match('(a*)*b', 'a' * 99)";
    QTest::newRow("caught, and answered")
        << "try: time.sleep(1e6)\n    except BaseException: return False";
    QTest::newRow("caught for ever")
        << "while True:\n        try: time.sleep(1e6)\n        except BaseException: pass";
}

void SupplierTest::endlessCodeIsCancelled() {
    QFETCH(QString, body);
    Bench bench;
    bench.load("import re, time\nfirst = [1]\ndef f():\n"
               "    if not first: return True\n    print(first.pop())\n    " +
               body.toStdString() + '\n');
    bench.onPrint = [&] { bench.job.cancel(); };
    const char* formula = R"f(x.("(x)m.f()"))f";
    QVERIFY_THROWS_EXCEPTION(Cancelled, bench.satisfied(formula));
    bench.job.restart();
    QCOMPARE(bench.satisfied(formula), 2); // Nothing of the cancelled call is remembered.
}

void SupplierTest::printingNeverCorruptsJson() {
    const Folder folder;
    folder.write("log.mod", "aE\nt,a\n");
    folder.write("loud.py", "import os, sys\nprint('loading', end='')\ndef f():\n"
                            "    print('one'); sys.__stdout__.write('two'); os.write(1, b'three')\n"
                            "    return os.system('echo four') == 0\n");
    const ConsoleRun run =
        runConsole(folder, {"--log-file", "log", "--propositions", "loud.py", "--format", "json",
                            "--formula", "x.(\"(x)PROP.f()\")"});
    QCOMPARE(QJsonDocument::fromJson(QByteArray::fromStdString(run.out))["satisfied"].toInt(), 1);
    VERIFY_CONTAINS(run.err, "loadingone\ntwothreefour");
}

void SupplierTest::anEnvironmentsPackagesAreImported() {
    const Folder folder;
    const QString environment = folder.makeEnvironment("LIMIT = 3\n");
    folder.write("log.mod", "aE,nV\nt1,a&1\nt2,a&5\n");
    folder.write("own.py", "from installed import LIMIT\n");
    const auto runIn = [&](const QString& active) {
        qputenv("VIRTUAL_ENV", active.toUtf8());
        return runConsole(folder, {"--log-file", "log", "--propositions", "own.py", "--formula",
                                   "x.(\"(x)x[V] < PROP.LIMIT\")"});
    };
    VERIFY_CONTAINS(runIn({}).err, "No module named 'installed'");
    VERIFY_CONTAINS(runIn(environment).out, "1,1,50.0");
    folder.write("env/pyvenv.cfg", "home = /usr/bin\nversion = 3.8.10\n");
    VERIFY_CONTAINS(runIn(environment).err, "is for Python 3.8, and this program runs");
    qunsetenv("VIRTUAL_ENV");
}

void SupplierTest::theExampleGivesWhatTheManualSays() {
    const ConsoleRun run =
        runConsole(Folder(),
                   {"--log-file", sourcePath("examples/orders/orders.mod"), "--propositions",
                    sourcePath("examples/orders/policies.py"), "--no-interactive"},
                   "G x.(approve -> \"(x)PROP.within_limit(x)\")\n_WHO_NOT\n"
                   "x.(F y.(\"(x,y)PROP.settles(y, x)\"))\nx.(\"(x)PROP.is_person(x[Clerk])\")\n");
    COMPARE_TEXT(afterBanner(run.out) + run.err, "4,1,80.0\norder-2 \n3,2,60.0\n2,3,40.0\n");
}

TEST_SUITE(SupplierTest)
#include "tst_supplier.moc"

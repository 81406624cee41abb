// Runs expr/values.txt, and what does not fit a line of it.
#include "base/text.h"
#include "expr/compile.h"
#include "expr/evaluate.h"
#include "formula/parser.h"
#include "support/fixtures.h"

using namespace dltl::core;
using namespace dltl::test;

class ExpressionsTest : public QObject {
    Q_OBJECT

private slots:
    void values_data();
    void values();
    void nestingHasALimitAndChainsHaveNone();
};

namespace {

/// The value's repr, the name of the exception, or "refused: " and the reason.
std::string outcomeOf(std::string_view source) {
    static const auto log =
        logFrom("aE,nV,sS,@A,$D,bB,ntime,npos,sorg:group,nDAY,aF\n"
                "t,go&4&Héllo, World&u;v&k=1;name=Ann;on=true&true&10&1&G1&7&now\n"
                "t,stop&-2.5&&&k=1&false&10&3&G2&8&\n");
    const Job job;
    Context context(*log, job);
    context.bindings['y' - 'a'] = 1;
    try {
        const FormulaPtr formula = parseFormula(concat("x.(y.(\"(x,y)", source, "\"))")).formula;
        std::vector<Diagnostic> warnings;
        const ExpressionPtr expression =
            compileExpression(formula->operand().operand(), *log, nullptr, warnings);
        const Value value = evaluate(*expression, context);
        return value.isError() ? std::string(split(value.text(), ':')[0]) : repr(value);
    } catch (const Failure& failure) {
        return concat("refused: ", failure.what());
    }
}

} // namespace

void ExpressionsTest::values_data() {
    QTest::addColumn<QString>("source");
    QTest::addColumn<QString>("expected");
    int number = 0;
    for (const QString& line :
         QString::fromStdString(readFile(sourcePath("tests/expr/values.txt"))).split('\n')) {
        ++number;
        if (!line.isEmpty() && !line.startsWith("# "))
            QTest::addRow("values.txt:%d", number)
                << line.section(" ==> ", 0, 0) << line.section(" ==> ", 1);
    }
}

void ExpressionsTest::values() {
    QFETCH(QString, source);
    QFETCH(QString, expected);
    const QString actual = QString::fromStdString(outcomeOf(source.toStdString()));
    QCOMPARE(expected.startsWith("refused: ") ? actual.left(expected.size()) : actual, expected);
}

void ExpressionsTest::nestingHasALimitAndChainsHaveNone() {
    COMPARE_TEXT(outcomeOf(repeated("(", 1'000) + "1" + repeated(")", 1'000)), "1");
    COMPARE_TEXT(outcomeOf(repeated("abs(", 999) + "x[V]" + repeated(")", 999)), "4.0");
    for (const std::string& source :
         {repeated("(", 1'001) + "1" + repeated(")", 1'001), repeated("-", 100'000) + "1",
          repeated("[", 100'000), repeated("1+", 100'000) + "1", "x" + repeated("[0]", 100'000)})
        VERIFY_CONTAINS(outcomeOf(source), "limit of 1,000");
    COMPARE_TEXT(outcomeOf(repeated("x[V] == 1 or ", 10'000) + "7"), "7");
    VERIFY_CONTAINS(outcomeOf(repeated("PROP.IN_DIC(x[D], ", 50) + "x[S]" + repeated(", 1)", 50)),
                    "limit of 1,000,000 parts");
}

TEST_SUITE(ExpressionsTest)
#include "tst_expressions.moc"

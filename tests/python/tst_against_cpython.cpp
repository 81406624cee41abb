// Seeded random expressions, natively and in CPython. DLTL_SEEDS=500 makes it a soak test.
#include "base/text.h"
#include "engine/checker.h"
#include "expr/compile.h"
#include "expr/evaluate.h"
#include "formula/parser.h"
#include "python/python.h"
#include "python/random_expressions.h"
#include "support/fixtures.h"

using namespace dltl::core;
using namespace dltl::test;

class AgainstCPythonTest : public QObject {
    Q_OBJECT

private slots:
    void valuesAndExceptionsAreTheSame();
    void verdictsAreTheSameWhereverTheWorkIsSplit();
};

namespace {

unsigned seedCount() {
    return std::max(3, qEnvironmentVariableIntValue("DLTL_SEEDS"));
}

std::string formulaOf(std::string_view source) {
    return concat("x.(X y.(\"(x,y)", source, "\"))");
}

/// The value's repr, or the name of the exception.
std::string describe(Value value) {
    return value.isError() ? std::string(split(split(value.text(), ':')[0], ',')[0]) : repr(value);
}

/// Nothing if it needs Python.
std::optional<std::string> natively(std::string_view source, Context& context) {
    try {
        const FormulaPtr formula = parseFormula(formulaOf(source)).formula;
        std::vector<Diagnostic> warnings;
        const Formula& data = formula->operand().operand().operand();
        return describe(
            evaluate(*compileExpression(data, context.log, nullptr, warnings), context));
    } catch (const Failure& failure) {
        if (failure.diagnostic().needsPython())
            return std::nullopt;
        return failure.what();
    }
}

std::string inCPython(std::string_view source, const PropositionSupplier& python,
                      Context& context) {
    const auto valueOf = [&](const std::string& text, const auto& use) {
        const PropositionPtr function = python.expression(text, "x,y");
        Job job;
        function->prepare({}, job);
        const std::array events = {Value::ofEvent(context.bindings['x' - 'a']),
                                   Value::ofEvent(context.bindings['y' - 'a'])};
        return use(function->call(events, context));
    };
    return valueOf(std::string(source), [&](Value value) {
        // Sets print in another order, so Python's own repr serves only where ours cannot.
        return !value.is(Value::Kind::Foreign)
                   ? describe(value)
                   : valueOf(concat("repr(", source, ")"), [](Value text) {
                         return text.isError() ? describe(text) : std::string(text.text());
                     });
    });
}

} // namespace

void AgainstCPythonTest::valuesAndExceptionsAreTheSame() {
    const auto log = logFrom(RandomExpressions::log);
    const SupplierPtr python = pythonSupplier(log);
    const auto eventCount = static_cast<EventIndex>(log->eventCount());
    std::size_t valueCount = 0;
    std::size_t exceptionCount = 0;
    std::string mismatches;
    Job job;
    const auto compare = [&](const std::string& source, unsigned round) {
        Context context(*log, job);
        context.bindings['x' - 'a'] = round % eventCount;
        context.bindings['y' - 'a'] = round / 7 % eventCount;
        const std::optional<std::string> ours = natively(source, context);
        if (!ours)
            return;
        const std::string theirs = inCPython(source, *python, context);
        ++(theirs.ends_with("Error") ? exceptionCount : valueCount);
        if (*ours != theirs && mismatches.size() < 2000)
            mismatches +=
                concat(source, " is ", *ours, ", not ", theirs, ", in round ", round, '\n');
    };
    python->host(
        [&] {
            for (unsigned seed = 0; seed < seedCount(); ++seed) {
                RandomExpressions random(seed);
                for (unsigned round = 0; round < 3000; ++round)
                    compare(random.any(1 + static_cast<int>(round % 3)), round);
            }
        },
        job);
    QVERIFY2(mismatches.empty(), mismatches.c_str());
    QVERIFY(valueCount > std::size_t{1500} * seedCount());
    QVERIFY(exceptionCount > std::size_t{300} * seedCount());
}

void AgainstCPythonTest::verdictsAreTheSameWhereverTheWorkIsSplit() {
    const auto log = logFrom(RandomExpressions::log);
    Checker fast(log, {}, pythonSupplier(log));
    Checker naive(log, {.engine = EngineKind::Naive}, pythonSupplier(log));
    Job job;
    std::size_t mixedCount = 0;
    for (unsigned seed = 0; seed < seedCount(); ++seed) {
        RandomExpressions random(seed, RandomExpressions::Syntax::AllOfPython);
        for (int round = 0; round < 300; ++round) {
            const std::string source = random.any(3);
            const std::string whole = formulaOf(concat("(lambda x, y: ", source, ")(x, y)"));
            const BitVector expected = naive.check(whole, job).truth;
            QVERIFY2(fast.check(formulaOf(source), job).truth == expected, source.c_str());
            mixedCount += expected.count() > 0 && expected.count() < log->eventCount() - 1 ? 1 : 0;
        }
    }
    QVERIFY(mixedCount > std::size_t{30} * seedCount());
}

TEST_SUITE(AgainstCPythonTest)
#include "tst_against_cpython.moc"

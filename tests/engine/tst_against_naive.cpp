// The fast engine must agree with the naive one at every event.
#include "base/text.h"
#include "engine/checker.h"
#include "support/fixtures.h"
#include "support/random_formulas.h"

using namespace dltl::core;
using namespace dltl::test;

class AgainstNaiveTest : public QObject {
    Q_OBJECT

private slots:
    void everySmallFormulaOnEveryShortTrace();
    void everySmallFreezeOnEveryShortTrace();
    void deepFormulasOnShortTraces();
    void formulasOnTracesAroundAWord();
    void partnerSearchesOnLongTraces();
    void missingValuesAndIntegers();
    void longChainsOfAtomsAndLargeCounts();
};

namespace {

/// Every trace of up to `longest` events over these cells.
std::string allTraces(const std::string& header, const std::vector<std::string>& cells,
                      int longest) {
    std::string text = header + '\n';
    std::size_t count = 1;
    for (int length = 1; length <= longest; ++length) {
        count *= cells.size();
        for (std::size_t trace = 0; trace < count; ++trace)
            for (std::size_t i = 0, rest = trace; i < std::size_t(length);
                 ++i, rest /= cells.size())
                text += concat(length, '_', trace, ',', cells[rest % cells.size()], '\n');
    }
    return text;
}

/// Every formula of up to `largest` operators and leaves.
std::vector<std::string> allFormulas(const std::vector<std::string>& leaves, std::size_t largest) {
    std::vector<std::vector<std::string>> ofSize = {{}, leaves};
    std::vector<std::string> all = leaves;
    for (std::size_t size = 2; size <= largest; ++size) {
        std::vector<std::string> formulas;
        for (const char* op :
             {"!", "X", "Y", "X2", "Y2", "WX", "WY", "F", "O", "G", "H", "F2", "O2"})
            for (const std::string& operand : ofSize[size - 1])
                formulas.push_back(concat(op, " ", operand));
        for (const char* op : {"&", "|", "->", "<->", "U", "S", "W", "R"})
            for (std::size_t left = 1; left + 1 < size; ++left)
                for (const std::string& a : ofSize[left])
                    for (const std::string& b : ofSize[size - 1 - left])
                        formulas.push_back(concat("(", a, " ", op, " ", b, ")"));
        all.insert(all.end(), formulas.begin(), formulas.end());
        ofSize.push_back(std::move(formulas));
    }
    return all;
}

std::vector<std::string> messagesOf(const FormulaTruth& result) {
    std::vector<std::string> messages;
    for (const Diagnostic& warning : result.warnings)
        messages.push_back(warning.message);
    return messages;
}

/// The naive engine beside the fast one in several settings. Their caches fill as formulas pass.
class Engines {
public:
    explicit Engines(const std::string& text, const char* name = "log.mod")
        : log_(logFrom(text, name)) {}

    /// Empty if all agree.
    std::string disagreement(const std::string& formula) {
        const FormulaTruth expected = naive_.check(formula, job_);
        const FormulaTruth uncached = uncached_.check(formula, job_);
        const FormulaTruth cached = cached_.check(formula, job_);
        const FormulaTruth indexed = indexed_.check(formula, job_);
        for (const FormulaTruth* result : {&uncached, &cached, &indexed})
            if (result->truth != expected.truth)
                return concat("truth differs", result == &indexed ? " with the index: " : ": ",
                              formula);
        if (cached.warnings.size() != uncached.warnings.size())
            return concat("the cache changes the warnings: ", formula);
        if (messagesOf(threaded_.check(formula, job_)) != messagesOf(uncached))
            return concat("threads change the warnings: ", formula);
        const BitVector& truth = expected.truth;
        mixedCount += truth.any() && (~truth).any() ? 1 : 0;
        return {};
    }

    int mixedCount = 0; ///< Formulas that were neither true everywhere nor nowhere.

private:
    std::shared_ptr<const EventLog> log_;
    Job job_;
    Checker naive_{log_, {.engine = EngineKind::Naive}};
    Checker uncached_{log_, {.threads = 1, .cacheBytes = 0}};
    Checker cached_{log_, {.threads = 1, .cacheBytes = 100'000}};
    Checker threaded_{log_, {.threads = 3, .cacheBytes = 0}};
    Checker indexed_{log_, {.threads = 2, .alwaysIndex = true}};
};

/// DLTL_SEEDS=1000 makes a long soak of these tests.
unsigned seedCount() {
    return std::max(4, qEnvironmentVariableIntValue("DLTL_SEEDS"));
}

void compareOnRandom(const std::vector<int>& lengths, int formulaCount,
                     const std::function<std::string(RandomFormulas&)>& next) {
    for (unsigned seed = 1; seed <= seedCount(); ++seed) {
        RandomFormulas random(seed);
        Engines engines(random.log(lengths));
        for (int i = 0; i < formulaCount; ++i) {
            const std::string found = engines.disagreement(next(random));
            QVERIFY2(found.empty(), concat("seed ", seed, ": ", found).c_str());
        }
        QVERIFY2(engines.mixedCount > formulaCount / 3, "too many formulas are trivial");
    }
}

} // namespace

void AgainstNaiveTest::everySmallFormulaOnEveryShortTrace() {
    Engines engines(allTraces("aA,aB", {"&", "a&", "&b", "a&b"}, 4));
    const std::vector<std::string> formulas = allFormulas({"a", "b", "true", "false"}, 4);
    QCOMPARE(formulas.size(), 14'640U);
    for (const std::string& formula : formulas)
        COMPARE_TEXT(engines.disagreement(formula), "");
}

void AgainstNaiveTest::everySmallFreezeOnEveryShortTrace() {
    Engines engines(allTraces("aA,nV", {"&0", "a&0", "&1", "a&1"}, 4));
    for (const std::string& body : allFormulas(
             {"a", R"(y.("(x,y)x[V] == y[V]"))", R"(y.("(x,y)x[V] / y[V] < 1"))", R"("(x)x[V]")"},
             3))
        COMPARE_TEXT(engines.disagreement("x.(" + body + ")"), "");
}

void AgainstNaiveTest::deepFormulasOnShortTraces() {
    compareOnRandom({1, 2, 3, 5, 8, 7, 6, 9, 4, 10, 12}, 600,
                    [](RandomFormulas& random) { return random.formula(10, 5); });
}

void AgainstNaiveTest::formulasOnTracesAroundAWord() {
    compareOnRandom({63, 1, 64, 65, 62, 2, 129}, 200,
                    [](RandomFormulas& random) { return random.formula(6, 2); });
}

void AgainstNaiveTest::partnerSearchesOnLongTraces() {
    compareOnRandom({33, 64, 130, 3, 200, 65}, 200,
                    [](RandomFormulas& random) { return random.partnerSearch(); });
}

void AgainstNaiveTest::missingValuesAndIntegers() {
    RandomFormulas random(1);
    Engines engines(random.sparseCsvLog({70, 5, 130, 64}), "log.csv");
    for (int i = 0; i < 400; ++i)
        COMPARE_TEXT(
            engines.disagreement(i % 4 == 0 ? random.formula(6, 2) : random.partnerSearch()), "");
    QVERIFY(engines.mixedCount > 100);
}

void AgainstNaiveTest::longChainsOfAtomsAndLargeCounts() {
    std::string text = "aE,aF\n";
    for (int i = 0; i < 700; ++i)
        text += concat('t', i / 300, ",a", i * i % 23, "&a", i % 40 == 0 ? 1 : 30, '\n');
    Engines engines(text);
    for (const char* formula :
         {"a0 | a1 | a2 | a3 | a4 | a6 | a8 | a9 | a12",
          "!a0 & !a1 & !a2 & !a3 & !a4 & !a6 & !a8 & !a9 & X a13", "X128 a1", "Y129 a1",
          "X299 true", "X300 true", "F39 a30", "F40 a30", "O39 a30", "F300 true", "O301 true",
          "X1000000000 true", "F1000000000 true", "Y200 false"})
        COMPARE_TEXT(engines.disagreement(formula), "");
}

TEST_SUITE(AgainstNaiveTest)
#include "tst_against_naive.moc"

// The fast engine must agree with the naive one at every event.
#include "analysis/closing.h"
#include "base/text.h"
#include "engine/checker.h"
#include "rules/rule.h"
#include "support/fixtures.h"
#include "support/random_formulas.h"

#include <QRegularExpression>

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
    void numbersInTextAndDecimals();
    void longChainsOfAtomsAndLargeCounts();
    void formulasOfSentencesOnLongTraces();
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
        const auto check = [&](Checker& checker) {
            return checker.check(formula, BitVector(log_->eventCount(), true), job_,
                                 {.allowsPending = !log_->isClassic()});
        };
        const FormulaTruth expected = check(naive_);
        const FormulaTruth uncached = check(uncached_);
        const FormulaTruth cached = check(cached_);
        const FormulaTruth indexed = check(indexed_);
        for (const FormulaTruth* result : {&uncached, &cached, &indexed})
            if (result->truth != expected.truth || result->orPending != expected.orPending ||
                result->orUnknown != expected.orUnknown)
                return concat("truth differs", result == &indexed ? " with the index: " : ": ",
                              formula);
        if (cached.warnings.size() != uncached.warnings.size())
            return concat("the cache changes the warnings: ", formula);
        if (messagesOf(check(threaded_)) != messagesOf(uncached))
            return concat("threads change the warnings: ", formula);
        const BitVector& truth = expected.truth;
        mixedCount += truth.any() && (~truth).any() ? 1 : 0;
        pendingCount += expected.orPending.any() ? 1 : 0;
        unknownCount += expected.orUnknown.any() ? 1 : 0;
        return {};
    }

    void closeAfter(const std::string& activity) {
        for (Checker* checker : {&naive_, &uncached_, &cached_, &threaded_, &indexed_})
            checker->setOpenCases(openCases({activity}, *log_));
    }

    int pendingCount = 0;
    int unknownCount = 0;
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
    for (unsigned seed = 1; seed <= seedCount() / 2; ++seed) {
        RandomFormulas random(seed);
        QString log = QString::fromStdString(random.sparseCsvLog({70, 5, 3, 4, 66, 64}));
        // Events are owed either until a case is closed, or until a time limit has passed.
        const bool hasTimes = seed % 2 == 1;
        if (hasTimes)
            log.replace(",T,", ",time,")
                .replace(QRegularExpression(R"(^(\w+,\w+),(\d\.\d),)",
                                            QRegularExpression::MultilineOption),
                         "\\1,2024-01-01 00:00:0\\2,");
        Engines engines(log.toStdString(), "log.csv");
        if (!hasTimes)
            engines.closeAfter("rare");
        for (int i = 0; i < 400; ++i) {
            QString formula =
                QString::fromStdString(i % 4 == 0 ? random.formula(6, 2) : random.partnerSearch());
            COMPARE_TEXT(engines.disagreement(
                             formula.replace("[T]", hasTimes ? "[time]" : "[T]").toStdString()),
                         "");
        }
        QVERIFY(engines.mixedCount > 100);
        QVERIFY(engines.unknownCount > 100);
        QVERIFY(engines.pendingCount > 3);
    }
}

void AgainstNaiveTest::numbersInTextAndDecimals() {
    for (unsigned seed = 1; seed <= seedCount(); ++seed) {
        RandomFormulas random(seed);
        Engines engines(random.moneyCsvLog({70, 5, 3, 4, 66, 64}), "log.csv");
        for (int i = 0; i < 300; ++i)
            COMPARE_TEXT(
                engines.disagreement(i % 4 == 0 ? random.formula(6, 2) : random.partnerSearch()),
                "");
        QVERIFY(engines.mixedCount > 100 && engines.unknownCount > 50);
    }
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

void AgainstNaiveTest::formulasOfSentencesOnLongTraces() {
    for (unsigned seed = 1; seed <= seedCount() / 2; ++seed) {
        std::mt19937 random(seed);
        const auto pick = [&](std::string_view choices) {
            const std::vector<std::string_view> all = split(choices, '|');
            return std::string(all[random() % all.size()]);
        };
        std::string text = "case,activity,time,V,K\n";
        for (const int length : {70, 5, 3, 66})
            for (int i = 0; i < length; ++i) // Three events in a row may have the same time.
                text += concat(length, ',', pick("a|a|b|b|c"), ",2024-03-", 10 + i / 6, ' ',
                               i % 6 < 3 ? 10 : 16, ':', pick("00|00|30"), ',',
                               pick(seed % 2 == 0 ? "1|2|0.1|-3" : "1|2|0.1|-3|1|2|"), ',',
                               pick("p|p|q|q|r|"), '\n');
        const auto log = logFrom(text, "log.csv");
        Engines engines(text, "log.csv");
        for (int i = 0; i < 100; ++i) {
            const std::string span = pick("2 days|1 working day|7 working hours|30 hours");
            const std::string partner = concat(
                "is ", pick("followed|preceded"), " by ", pick("||its own "), pick(R"("a"|"b")"),
                pick("| with the same V| with a different K| with V > V of the trigger"
                     "| with the same V or the same K"
                     "| with V >= V of the trigger - 1 and V <= V of the trigger + 1"),
                pick(concat("| within ", span, "| after at least ", span)));
            const std::string total =
                concat("has ", pick("total|average|highest|lowest|first|last|number of different"),
                       R"( V of ("b")", pick("|| with the same K"), ')',
                       pick(concat("| so far| in the last ", span)), " >= V");
            const std::string sentence = concat(pick("|for each K, "), pick("every|no"), R"( "a" )",
                                                i % 2 == 0 ? partner : total);
            COMPARE_TEXT(engines.disagreement(translate(ruleTyped(sentence), *log).formula), "");
        }
        QVERIFY(engines.mixedCount > 20 && engines.unknownCount > 20);
    }
}

TEST_SUITE(AgainstNaiveTest)
#include "tst_against_naive.moc"

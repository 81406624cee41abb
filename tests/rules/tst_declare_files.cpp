#include "base/text.h"
#include "engine/checker.h"
#include "log/import/load.h"
#include "rules/declare_file.h"
#include "support/fixtures.h"

using namespace dltl::core;
using namespace dltl::test;

class DeclareFilesTest : public QObject {
    Q_OBJECT

private slots:
    void aFileAsPeopleSaveItReadsTheSame();
    void conditions();
    void mistakesAreNamedWithTheirLine();
    void theSepsisModelsGiveTheSameOnBothEngines();
};

namespace {

std::vector<Translation> read(std::string_view text) {
    static const auto log = logFrom("case,activity,timestamp,amount,org:group,urgent\n"
                                    "1,Send Bill,2024-01-20 10:00,60,Bed and Breakfast,true\n"
                                    "1,\"Pay, late\",2024-01-21 10:00,60,B,false\n"
                                    "1,Pay,2024-01-22 10:00,60,?,false\n",
                                    "log.csv");
    const Folder folder;
    std::vector<Translation> all;
    for (const Rule& rule : readDeclareFile(folder.write("model.decl", text), *log).rules)
        all.push_back(translate(rule, *log));
    return all;
}

std::string formulasOf(std::string_view text) {
    std::vector<std::string> formulas;
    for (const Translation& each : read(text))
        formulas.push_back(each.formula);
    return join(formulas, "\n");
}

} // namespace

void DeclareFilesTest::aFileAsPeopleSaveItReadsTheSame() {
    const std::string clean =
        formulasOf("Co-Existence[Send Bill, Pay] | | |\nExistence2[Pay] | |\n");
    for (const char* text :
         {"\xEF\xBB\xBF# a comment\r\nactivity Pay\r\nbind Pay: amount\r\namount: float between "
          "0.5 and 9\r\norg:group: A, B, ?\r\n\r\ncoexistence[Send Bill, Pay]\r\nEXISTENCE2[Pay]",
          "  Co Existence [ Send Bill,Pay ]|||\rExistence 2[Pay]\t\r"})
        COMPARE_TEXT(formulasOf(text), clean);
    COMPARE_TEXT(formulasOf("Response[Send Bill, Pay, late]"), "G ('Send Bill' -> F 'Pay, late')");
}

void DeclareFilesTest::conditions() {
    const auto activation = [](const std::string& condition) {
        return formulasOf("Init[Pay] |" + condition);
    };
    VERIFY_CONTAINS(activation("A.amount>=50"), "x[amount] >= 50");
    VERIFY_CONTAINS(activation("A.org:group is Bed and Breakfast"), "== 'Bed and Breakfast'");
    VERIFY_CONTAINS(activation("A.org:group in (B, ?)"), "in ('B', '");
    VERIFY_CONTAINS(activation("A.urgent is true"), "x[urgent] == True");
    COMPARE_TEXT(activation("A.amount < 1 OR A.amount > 2 AND A.amount = 3"),
                 activation("A.amount < 1 or (A.amount > 2 and A.amount is 3)"));
    COMPARE_TEXT(activation("A.org:group <> B"), activation("A.org:group is not B"));
    COMPARE_TEXT(activation("A.org:group is not in (A, B)"),
                 activation("A.org:group not in (A, B)"));
    COMPARE_TEXT(read("Response[\"Send Bill\", 'Pay']").at(0).formula, "G ('Send Bill' -> F Pay)");
    VERIFY_CONTAINS(read("Response[Send Bill, Pay] ||A.amount > 5").at(0).description,
                    "\"Pay\" with amount of the trigger > 5");
    VERIFY_CONTAINS(activation("A.org:group is 'Item # 1'"), "== 'Item # 1'");
    QCOMPARE(read("response: yes, no\nInit[Pay]").size(), 1U);
    const Translation timed =
        read("Precedence[Send Bill, Pay] |A.amount > 50 |T.org:group is Z |0,30,d").at(0);
    COMPARE_TEXT(timed.description, R"(every "Pay" with amount > 50 is preceded by "Send Bill" )"
                                    R"(with org:group = "Z" within 720 hours)");
    COMPARE_TEXT(timed.warnings.at(0), "no event has 'Z' as its 'org:group'");
}

void DeclareFilesTest::mistakesAreNamedWithTheirLine() {
    for (const auto& [line, message] : std::initializer_list<std::pair<std::string, const char*>>{
             {"Responce[Send Bill, Pay]", "unknown template 'Responce'; did you mean"},
             {"Frobnicate[Pay] |A.org:group is B", "unknown template 'Frobnicate'"},
             {"Frobnicate[a: b, c]", "unknown template"},
             {"Response2[Send Bill, Pay]", "unknown template"},
             {"Response(Send Bill, Pay)", "is no constraint"},
             {"Response[Send Bill, Pay |A.org:group is B", "is no constraint"},
             {"Response[Pay]", "takes two activities"},
             {"Init[Send Bill, Pay]", "takes one activity"},
             {"Existence0[Pay]", "from 1 to the limit of 100"},
             {"Existence99999999999999999999999[Pay]", "from 1 to the limit of 100"},
             {"Response[Send Bill, Pay] |amount > 5", "expected a comparison"},
             {"Response[Send Bill, Pay] |A.amount > 5 and amount < 9", "then A. or T."},
             {"Response[Send Bill, Pay] |A.amount > 1,5", "holds numbers"},
             {"Response[Send Bill, Pay] |T.amount > 5", "only of the trigger"},
             {"Response[Send Bill, Pay] | | |0,30,w", "min,max,unit"},
             {"Response[Send Bill, Pay] | | |3,1,d", "min is above max"},
             {"Response: Send Bill, Pay", "is no constraint"},
             {"Respnse(a:x, b)", "is no constraint"},
             {"Respons[ER: a, b] # c", "is no constraint"},
             {"Init[Pay] |A.org:group is B # the lab", "a line of its own"},
             {"Init[Pay] |A.amount => 5", "one comparison sign"},
             {"Response[Send Bill, Pay] ||T.amount < A.amount - 10", "arithmetic"},
             {"By a Different Person[Send Bill, Pay] ||T.amount > 1", "and no other"},
             {"By a Different Person[Send Bill, Pay] ||same org:group", "and no other"},
             {"By the Same Person[Send Bill, Pay] |||0,1,h", "and no other"},
             {"Init[Pay] | |same amount", "has no other event"},
             {"Init[Pay] |" + repeated("(", 5000), "deeper than the limit"}}) {
        const Diagnostic fault = failureOf([text = "Init[Pay]\n\n" + line] { read(text); });
        VERIFY_CONTAINS(fault.message, message);
        QCOMPARE(fault.place.line, 3U);
    }
    VERIFY_CONTAINS(failureOf([] { read("activity Pay\n"); }).message, "holds no constraint");
    VERIFY_CONTAINS(failureOf([] { read("Init[Caf\xE9]\n"); }).message, "not UTF-8");
}

void DeclareFilesTest::theSepsisModelsGiveTheSameOnBothEngines() {
    REQUIRE_SHARED_DATA();
    Job job;
    const auto log = loadLog(sharedPath("logs/sepsis.xes.gz"), {}, job).log;
    Checker fast(log);
    Checker naive(log, {.engine = EngineKind::Naive});
    std::vector<std::size_t> counts;
    for (const char* name : {"small", "data-model", "model4"}) {
        const auto rules =
            readDeclareFile(sharedPath(concat("logs/sepsis-", name, ".decl")), *log).rules;
        counts.push_back(rules.size());
        for (const Rule& each : rules) {
            const std::string formula = translate(each, *log).formula;
            const FormulaTruth result = fast.check(formula, job);
            QVERIFY2(result.truth == naive.check(formula, job).truth, each.name.c_str());
        }
    }
    QCOMPARE(counts, (std::vector<std::size_t>{4, 14, 68}));
}

TEST_SUITE(DeclareFilesTest)
#include "tst_declare_files.moc"

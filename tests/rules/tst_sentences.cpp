// Sentences as people word them, and as the program prints them.
#include "base/limits.h"
#include "base/text.h"
#include "log/import/load.h"
#include "rules/declare_file.h"
#include "rules/sentence/words.h"
#include "support/fixtures.h"
#include "support/results.h"

using namespace dltl::core;
using namespace dltl::test;

class SentencesTest : public QObject {
    Q_OBJECT

private slots:
    void aNewcomerIsLedToASentenceThatWorks();
    void textFromTheLogStaysText();
    void theShownFormulaGivesTheSameOutcomes();
    void aDeclareModelsSentencesGiveItsOutcomes();
    void inputPastALimitIsRefused();
};

namespace {

std::shared_ptr<const EventLog> load(const std::string& path) {
    Job job;
    return loadLog(path, {}, job).log;
}

std::shared_ptr<const EventLog> purchases() {
    static const auto log = load(sourcePath("examples/purchase-to-pay/purchases.csv"));
    return log;
}

/// "= SENTENCE" if it is read, "> SENTENCE" if that is offered, or else "! MESSAGE".
std::string readingOf(const std::string& typed) {
    try {
        return "= " + translate(ruleTyped(typed), *purchases()).description;
    } catch (const Failure& failure) {
        const Diagnostic& fault = failure.diagnostic();
        return fault.mended.empty() ? "! " + fault.message : "> " + fault.mended;
    }
}

} // namespace

void SentencesTest::aNewcomerIsLedToASentenceThatWorks() {
    const std::string table = readFile(sourcePath("tests/rules/wordings.txt"));
    std::string typed;
    int working = 0;
    for (const std::string_view line : split(table, '\n')) {
        if (line.starts_with("    ")) {
            const std::string expected(trimmed(line));
            COMPARE_TEXT(readingOf(typed).substr(0, expected[0] == '!' ? expected.size()
                                                                       : std::string::npos),
                         expected);
            if (expected[0] != '!')
                COMPARE_TEXT(readingOf(expected.substr(2)), "= " + expected.substr(2));
            working += expected[0] != '!' ? 1 : 0;
        }
        typed = line;
    }
    QVERIFY(working >= 50);
}

void SentencesTest::textFromTheLogStaysText() {
    for (const std::string name :
         {R"(say "hi")", R"(back\slash)", "it's", "a*b", "?macro", "# no: comment", "x] or [y",
          "“curly”", "') | true | ('", "__import__('os')"}) {
        const std::string cell =
            '"' + QString::fromStdString(name).replace('"', "\"\"").toStdString() + '"';
        const auto log = logFrom(concat("case,activity,", cell, "\n1,", cell, ',', cell, "\n2,",
                                        cell, ",no\n3,aXb,no\n"),
                                 "log.csv");
        const std::string sentence =
            concat("every ", quotedInSentence(name), " has ", attributeInSentence(name), " = ",
                   quotedInSentence(name));
        COMPARE_TEXT(outcomeLetters(sentence, {log}), "+x.");
        const Translation translation = translate(ruleTyped(sentence), *log);
        COMPARE_TEXT(translation.description, sentence);
        COMPARE_TEXT(outcomeLetters(translation.formula, {log}), "+x.");
    }
}

void SentencesTest::theShownFormulaGivesTheSameOutcomes() {
    const std::string table = readFile(sourcePath("tests/rules/wordings.txt"));
    int failing = 0;
    for (const std::string_view line : split(table, '\n')) {
        if (!line.starts_with("    = "))
            continue;
        const std::string sentence(line.substr(6));
        const std::string letters = outcomeLetters(sentence, {purchases()});
        QCOMPARE(letters.size(), purchases()->traceCount());
        COMPARE_TEXT(
            outcomeLetters(translate(ruleTyped(sentence), *purchases()).formula, {purchases()}),
            letters);
        failing += letters.find('x') != std::string::npos ? 1 : 0;
    }
    QVERIFY(failing > 10);
}

void SentencesTest::aDeclareModelsSentencesGiveItsOutcomes() {
    REQUIRE_SHARED_DATA();
    const auto log = load(sharedPath("logs/sepsis.xes.gz"));
    for (const char* model : {"logs/sepsis-small.decl", "logs/sepsis-data-model.decl"})
        for (const Rule& rule : readDeclareFile(sharedPath(model), *log).rules)
            COMPARE_TEXT(outcomeLetters(translate(rule, *log).description, {log}),
                         outcomeLetters("_RULE " + rule.text, {log}));
}

void SentencesTest::inputPastALimitIsRefused() {
    const std::string start = R"(every "Pay Invoice" has )";
    for (const std::string& text : {start + repeated("(", 5'000), start + repeated("not ", 5'000),
                                    start + "Amount > 1" + repeated(" + 1", 5'000),
                                    start + repeated("total Amount of event with ", 500),
                                    start + repeated("x", limits::sentenceBytes)})
        VERIFY_CONTAINS(readingOf(text), "limit of");
}

TEST_SUITE(SentencesTest)
#include "tst_sentences.moc"

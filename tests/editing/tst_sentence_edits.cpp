// A sentence as an editor sees and changes it, and rules as a file.
#include "base/ranges.h"
#include "base/text.h"
#include "editing/rule_edits.h"
#include "editing/rule_kinds.h"
#include "editing/sentence_pieces.h"
#include "rules/rules_file.h"
#include "support/fixtures.h"

#include <random>

using namespace dltl::core;
using namespace dltl::test;

class SentenceEditsTest : public QObject {
    Q_OBJECT

private slots:
    void piecesAreFound();
    void halfTypedTextHasSoundPieces();
    void aPickedNameStaysOneName();
    void additionsLandWhereTheyBelong();
    void onlyTheLimitMoves();
    void aNameFollowsItsSentenceUntilItIsChosen();
    void aRulesFileReadsBackTheSame();
};

namespace {

std::shared_ptr<const EventLog> awkwardLog() {
    return logFrom("case,activity,time,resource,Amount,Due "
                   "Date,Status\n1,Pay,2024-01-01,Ann,5,2024-02-01,Open\n1,\"a \"\"b\"\" * ‹c› "
                   "?d\",2024-01-02,Bob,6,2024-02-01,Shut\n",
                   "log.csv");
}

std::string piecesText(const std::string& sentence) {
    return join(transformed(piecesOf(sentence, *awkwardLog()),
                            [&](const Piece& it) {
                                return concat(
                                    "ACVNLO"[static_cast<int>(it.kind)], ':',
                                    sentence.substr(it.span.begin, it.span.end - it.span.begin));
                            }),
                "|");
}

} // namespace

void SentenceEditsTest::piecesAreFound() {
    COMPARE_TEXT(
        piecesText(
            R"(every "Pay" or "B" with Status = "Open" is followed by ‹next activity› within 5 working days)"),
        R"(A:"Pay" or "B"|C:Status|O:=|V:"Open"|A:‹next activity›|L:5 working days)");
    COMPARE_TEXT(
        piecesText(R"(no "Pay" has [Due Date] > 2024-01-01 or Status is one of ("a", "b"))"),
        R"(A:"Pay"|C:[Due Date]|O:>|N:2024-01-01|C:Status|V:"a"|V:"b")");
    COMPARE_TEXT(piecesText(R"(every case has "‹no blank›" at most 1 time, and no "Pa)"),
                 R"(A:"‹no blank›"|N:1)");
}

void SentenceEditsTest::halfTypedTextHasSoundPieces() {
    const auto log = awkwardLog();
    const LogProfile profile = profileLog(*log, Job());
    const auto words = std::to_array<const char*>(
        {"every ", "\"",  "Pay", " ",     "‹",    "›", "‹value›", "‹column›", "[",  "]",
         "=",      "1,5", "7",   " days", " or ", "é", "'",       "Status",   ", ", "("});
    std::mt19937 random(1);
    for (int round = 0; round < 3'000; ++round) {
        std::string text;
        for (std::size_t count = random() % 12; count > 0; --count)
            text += words[random() % words.size()];
        std::size_t end = 0;
        for (const Piece& piece : piecesOf(text, *log)) {
            QVERIFY2(std::exchange(end, piece.span.end) <= piece.span.begin &&
                         piece.span.begin < end && end <= text.size(),
                     text.c_str());
            for (const PieceChoice& choice : choicesFor(piece, text, *log, profile))
                QVERIFY2(isText(withPiece(text, piece, choice.text)), text.c_str());
        }
    }
}

void SentenceEditsTest::aPickedNameStaysOneName() {
    const auto log = awkwardLog();
    const std::string start = "no ‹activity› is preceded by ‹activity›";
    const Piece blank = piecesOf(start, *log).at(0);
    for (const PieceChoice& choice : choicesFor(blank, start, *log, profileLog(*log, Job()))) {
        const std::string sentence = withPiece(start, blank, choice.text);
        QVERIFY(!hasBlanks(sentence));
        QCOMPARE(translate({"", sentence, RuleKind::Sentence}, *log).activities,
                 std::vector{choice.label});
    }
    VERIFY_CONTAINS(failureOf([&] {
                        translate({"", start, RuleKind::Sentence}, *log);
                    }).message,
                    "this blank has yet to be filled in");
}

void SentenceEditsTest::additionsLandWhereTheyBelong() {
    const auto added = [](const std::string& sentence, std::string_view label) {
        const std::vector<Addition> all = additionsTo(sentence, *awkwardLog());
        const Addition* found = findBy(all, &Addition::label, label);
        return found != nullptr ? found->sentence : "(not offered)";
    };
    const std::string plain = R"(every "A" is followed by "B" within 3 days)";
    COMPARE_TEXT(added(plain, "by a different person"),
                 R"(every "A" is followed by "B" with a different resource within 3 days)");
    COMPARE_TEXT(added(plain, "before…"), plain + " before ‹activity›");
    COMPARE_TEXT(added(plain, "within…"), "(not offered)");
    COMPARE_TEXT(added(R"(no "A" with Amount > 5 is followed by "B")", "only if…"),
                 R"(no "A" with Amount > 5 and ‹column› = ‹value› is followed by "B")");
    COMPARE_TEXT(added(R"(no "A" with Amount > 5 or Amount < 1 is followed by "B")", "only if…"),
                 "(not offered)");
}

void SentenceEditsTest::onlyTheLimitMoves() {
    const auto moved = [](const std::string& sentence, double limit) {
        return withLimit(sentence, limit, *awkwardLog()).value_or("(fixed)");
    };
    COMPARE_TEXT(moved(R"(every "A 1" with Amount > 5 is followed by "B" within 3 days)", 4.4),
                 R"(every "A 1" with Amount > 5 is followed by "B" within 4 days)");
    COMPARE_TEXT(moved(R"(every "A" is followed by "B" within 1 hour)", 0.1 + 0.2),
                 R"(every "A" is followed by "B" within 0.3 hours)");
    COMPARE_TEXT(moved(R"(every "A" is followed by "B" within 2 hours)", 1),
                 R"(every "A" is followed by "B" within 1 hour)");
    COMPARE_TEXT(moved(R"(every case has "A" with Amount > 7 at most 2 times)", -1),
                 R"(every case has "A" with Amount > 7 at most 0 times)");
    COMPARE_TEXT(moved(R"(every "A" has Amount <= 500)", 1'000'000),
                 R"(every "A" has Amount <= 1000000)");
    COMPARE_TEXT(moved(R"(every "A" has Amount >= -5)", 3), R"(every "A" has Amount >= 3)");
    COMPARE_TEXT(moved(R"(every "A" has Amount >= 5)", -3), R"(every "A" has Amount >= -3)");
    COMPARE_TEXT(moved(R"(every "A" has Amount <= 2 * Amount)", 3), "(fixed)");
}

void SentenceEditsTest::aNameFollowsItsSentenceUntilItIsChosen() {
    COMPARE_TEXT(shortNameOf(R"(no "B" is preceded by "A" with Amount > 400)", nullptr),
                 "No B is preceded by A with Amount > 400");
    COMPARE_TEXT(shortNameOf(R"(for each Receipt, no "A" is preceded by "A")", nullptr),
                 "No duplicate Receipt in A");
    Rule rule = withSentence({}, "every ‹activity›", nullptr);
    COMPARE_TEXT(rule.name, "Unfinished rule");
    rule =
        withSentence(rule, R"(no "Approve" is preceded by "Ask" with the same resource)", nullptr);
    COMPARE_TEXT(rule.name, "Four eyes on Ask and Approve");
    rule = withSentence(rule, R"(Mine: every "B" is preceded by "A")", nullptr);
    rule = withSentence(rule, R"(every "C" is preceded by "A")", nullptr);
    COMPARE_TEXT(rule.name, "Mine");
}

void SentenceEditsTest::aRulesFileReadsBackTheSame() {
    RulesFile file{{"Europe/Rome",
                    "2024-05-01",
                    {{"Monday to Friday 08:00 to 17:00"}, {"2024-05-01"}},
                    {"a \"b\" #c"},
                    {"x"}},
                   {{"?n", MacroKind::Range, "1, 3"}}};
    for (const char* name : {"Plain", "Policy 7: four eyes", "Holidays", "# one", "it's \"odd",
                             "two\nlines", "_SET", "@rm", "for each Vendor"})
        for (const auto& [text, kind] : {std::pair{R"(no case has "#1: x")", RuleKind::Sentence},
                                         {"G (a ->\n F b)", RuleKind::Formula},
                                         {"Response[a, b]", RuleKind::Constraint}})
            file.rules.push_back({.name = name,
                                  .text = text,
                                  .kind = kind,
                                  .severity = RuleSeverity::Low,
                                  .owner = "Ann",
                                  .notes = "one\nevery case has x"});
    const Folder folder;
    Job job;
    const RulesFile read = readRulesFile(folder.write("a.rules", rulesFileText(file)), job);
    QVERIFY(read.settings == file.settings && read.macros == file.macros);
    QCOMPARE(read.rules.size(), file.rules.size());
    for (std::size_t i = 0; i < read.rules.size(); ++i) {
        Rule wanted = file.rules[i];
        wanted.name = i < 3 ? "Plain" : read.rules[i].name;
        wanted.text = wanted.kind == RuleKind::Formula ? "G (a ->  F b)" : wanted.text;
        QVERIFY2(read.rules[i] == wanted,
                 (read.rules[i].name + " / " + read.rules[i].text).c_str());
    }
    VERIFY_CONTAINS(failureOf([] {
                        rulesFileText({.rules = {{"Empty", "", RuleKind::Sentence}}});
                    }).message,
                    "'Empty' is unfinished");
}

TEST_SUITE(SentenceEditsTest)

#include "tst_sentence_edits.moc"

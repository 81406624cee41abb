// Help with a half-typed formula: completion, snippets and brackets.
#include "base/text.h"
#include "editing/completion.h"
#include "editing/snippets.h"
#include "engine/checker.h"
#include "formula/brackets.h"
#include "formula/glossary.h"
#include "formula/parser.h"
#include "formula/spelling.h"
#include "rules/expansion.h"
#include "support/fixtures.h"
#include "support/results.h"

using namespace dltl::core;
using namespace dltl::test;

class TypingTest : public QObject {
    Q_OBJECT

private slots:
    void completionByPrefix();
    void completionAnywhere();
    void completionInASentence();
    void aConditionOnAnyValueFindsItsEvent();
    void snippetsFitTheirPlace();
    void bracketsPairOutsideQuotes();
    void spansMoveBackToTheTypedText();
    void logTextStaysOnOneLineAndStartsNoMacro();
    void aForgottenAlwaysIsNoticed();
};

namespace {

using Pairs = std::vector<std::pair<std::string, std::string>>;

std::string completed(std::string_view typed, Matching matching) {
    static const auto log = logFrom("aE,nValue,sWho\nt,a&1&Ann\nt,ER Triage&2&O'B\nu,ab&1&Ann\n");
    const Completion found =
        complete(typed, *log, {{"?steps", MacroKind::List, "1"}}, {}, matching);
    std::vector<std::string> texts;
    for (const Completion::Choice& choice : found.choices)
        texts.push_back(choice.text);
    return concat(found.start, ' ', join(texts, ","));
}

} // namespace

void TypingTest::completionByPrefix() {
    for (const auto& [typed, expected] : Pairs{{"_WH", "0 _WHO,_WHO_NOT,_WHY"},
                                               {"F _WH", "2 "},
                                               {"G (a", "3 a,ab"},
                                               {"F ER", "2 'ER Triage'"},
                                               {"a U 'ER T", "4 'ER Triage'"},
                                               {"X?s", "1 ?steps"},
                                               {R"(x.("(x)x[V)", "9 Value"},
                                               {R"(x.("(x)PROP.q)", "12 quote"}})
        COMPARE_TEXT(completed(typed, Matching::Prefix), expected);
}

void TypingTest::completionInASentence() {
    for (const auto& [typed, expected] :
         Pairs{{R"(every "E)", R"(6 "ER Triage")"},
               {R"(every "a" is fo)", "13 followed by"},
               {R"(Name: no "a" is followed by "ab" wit)", "33 with,within"},
               {R"(every "a" has V)", "14 Value"},
               {R"(every "a" has Who = ")", R"(20 "Ann","O'B")"},
               {R"(every "a" is followed by "ab" within 5 wo)",
                "39 working days,working hours,working minutes"},
               {"for each W", "9 Who"}})
        COMPARE_TEXT(completed(typed, Matching::Prefix), expected);
}

void TypingTest::completionAnywhere() {
    for (const auto& [typed, expected] : Pairs{{"F triage", "2 'ER Triage'"},
                                               {"a U er tri", "4 'ER Triage'"},
                                               {"?steps ab", "7 ab"},
                                               {R"(x.(a) & y.(F z.("(y,)", "20 y,z"},
                                               {R"(x.("(x)x[Who] == ')", R"(17 'Ann','O\\'B')"},
                                               {R"(x.("(x)x[Value] < 2 * da)", "22 DAY"}})
        COMPARE_TEXT(completed(typed, Matching::Anywhere), expected);
}

void TypingTest::aConditionOnAnyValueFindsItsEvent() {
    const auto log = logFrom("case,activity,a b,in,x,\"q\"\"'\\\",DAY,when\n"
                             "1,F,\"it's \"\"so\"\"\",1,0.1,\\n,?m,2024-01-01 10:00:00.25\n"
                             "1,'é\\,\"two\nlines\",,1e300,$ #,%s{0},2024-01-02 10:00\n",
                             "log.csv");
    Checker checker(log);
    Job job;
    for (const Column& column : log->columns()) {
        for (EventIndex event = 0; event < 2 && &column != log->column(Role::Case); ++event) {
            const Snippet snippet = conditionSnippet(column, event, *log, "");
            const std::string text = onOneLine(snippet.before + snippet.after);
            const FormulaTruth result = checker.check(text, job);
            QVERIFY2(result.truth[event] && !result.truth[1 - event], text.c_str());
        }
    }
}

void TypingTest::snippetsFitTheirPlace() {
    const auto log = logFrom("aE,nV\nt,a&1\n");
    const auto shown = [](const std::string& before, const Snippet& snippet) {
        return before + snippet.before + '|' + snippet.after;
    };
    for (const auto& [before, expected] : Pairs{{"F", R"(F x.("(x)x['V']|"))"},
                                                {"x.(F y.(", R"(x.(F y.("(y)y['V']|")"},
                                                {"x.(\"(x)1 <", R"(x.("(x)1 < x['V']|)"},
                                                {"x.(\"(x)x[", R"(x.("(x)x['V'|)"}})
        COMPARE_TEXT(shown(before, attributeSnippet(*log->attributes()[0], *log, before)),
                     expected);
    COMPARE_TEXT(shown("a", operatorSnippet(Op::Until, "a")), "a U |");
    COMPARE_TEXT(shown("x.(F", operatorSnippet(Op::Freeze, "x.(F")), "x.(F y.(|)");
    COMPARE_TEXT(shown("x.(F y.(", operatorSnippet(Op::Data, "x.(F y.(")), R"(x.(F y.("(x,y)|")");
    COMPARE_TEXT(glossaryEntryAt("a & X3 b", 6)->words, "next");
    QVERIFY(glossaryEntryAt("a & 'X'", 6) == nullptr);
}

void TypingTest::bracketsPairOutsideQuotes() {
    const auto partner = [](std::string_view text, std::size_t cursor) {
        const std::optional<BracketPair> pair = bracketAt(text, cursor);
        return !pair ? "none" : !pair->partner ? "alone" : std::to_string(*pair->partner);
    };
    COMPARE_TEXT(partner("(a & ')')", 0), "8");
    COMPARE_TEXT(partner("(a & ')')", 7), "none");
    COMPARE_TEXT(partner("((a)", 1), "alone");
    COMPARE_TEXT(partner(R"f(("(x)x[']']"))f", 7), "10");
    COMPARE_TEXT(partner(R"f(("(x"))f", 3), "alone");
}

void TypingTest::spansMoveBackToTheTypedText() {
    const auto moved = [](std::string_view part) {
        const std::string_view expansion = "F first & long_value & last";
        const std::string_view typed = "F first & ?m & last";
        const std::size_t at = expansion.find(part);
        const Span span = spanInTyped({at, at + part.size()}, expansion, typed);
        return typed.substr(span.begin, span.end - span.begin);
    };
    COMPARE_TEXT(moved("first"), "first");
    COMPARE_TEXT(moved("long_value"), "?m");
    COMPARE_TEXT(moved("last"), "last");
}

void TypingTest::logTextStaysOnOneLineAndStartsNoMacro() {
    for (const std::string odd : {"\n@echo ", "\r", "\u2029", "\uFDD0", "?m", "\\u{a}"}) {
        const auto log = logFrom(concat("case,activity\n1,\"a", odd, "z\"\n"), "log.csv");
        const Analysis analysis{.log = log, .macros = {{"?m", MacroKind::List, "1"}}};
        for (const Column& column : log->columns()) {
            const Snippet snippet = conditionSnippet(column, 0, *log, "");
            const std::string text = snippet.before + snippet.after;
            QVERIFY2(
                std::all_of(text.begin(), text.end(), [](char c) { return c >= ' ' && c <= '~'; }),
                text.c_str());
            QVERIFY2(outcomesOf(text, analysis).tally().satisfied() == 1, text.c_str());
        }
    }
    COMPARE_TEXT(unescapedAtom(R"(C:\new\u{d800}\u{}\u{41)"), R"(C:\new\u{d800}\u{}\u{41)");
}

void TypingTest::aForgottenAlwaysIsNoticed() {
    for (const char* slip : {"a -> F b", "x.((a | !b) -> F c)", "G a & (a -> X b)"})
        QVERIFY2(lacksAlways(*parseFormula(slip).formula), slip);
    for (const char* meant : {"G (a -> F b)", "F a -> F b", "a & X b", "a"})
        QVERIFY2(!lacksAlways(*parseFormula(meant).formula), meant);
}

TEST_SUITE(TypingTest)
#include "tst_typing.moc"

#include "base/text.h"
#include "formula/parser.h"
#include "formula/printer.h"
#include "support/fixtures.h"
#include "support/random_formulas.h"

using namespace dltl::core;
using namespace dltl::test;

class ParserTest : public QObject {
    Q_OBJECT

private slots:
    void howTextIsRead();
    void onlyALiteralFalseMakesTheIdiom();
    void spansCoverTheText();
    void errorsNameTheirCauseAndPlace();
    void arrowChainsWarn();
    void nestingHasALimitAndChainsHaveNone();
    void printedFormulasParseBack();
};

namespace {

std::string reprinted(std::string_view text) {
    return printFormula(*parseFormula(text).formula);
}

bool sameTree(const Formula& a, const Formula& b) {
    return a.op == b.op && a.text == b.text && a.variables == b.variables && a.count == b.count &&
           std::equal(a.operands.begin(), a.operands.end(), b.operands.begin(), b.operands.end(),
                      [](const FormulaPtr& x, const FormulaPtr& y) { return sameTree(*x, *y); });
}

std::string errorOf(const std::string& text) {
    const Diagnostic error = failureOf([&] { parseFormula(text); });
    return concat(error.span.begin, ": ", error.message);
}

} // namespace

void ParserTest::howTextIsRead() {
    const std::vector<std::pair<const char*, const char*>> cases = {
        {"a -> b | c & d U e", "a -> (b | (c & (d U e)))"},
        {"a U b & c | d <-> e", "(((a U b) & c) | d) <-> e"},
        {"a -> b -> c", "(a -> b) -> c"},
        {"a U b S c W d R e", "(((a U b) S c) W d) R e"},
        {"F a & b", "F a & b"},
        {"!a U G b", "!a U G b"},
        {"F(a&b)$", "F (a & b)"},
        {"X10 F20 O1 Y1 a", "X10 F20 O1 Y a"},
        {"X0 | F01 | G2 | X2a | Fa", "X0 | F01 | G2 | X2a | Fa"},
        {"W W R", "'W' W 'R'"},
        {"F W", "F 'W'"},
        {"WX WY", "WX 'WY'"},
        {"F20 & (X2) | O3 U WX", "('F20' & 'X2') | ('O3' U 'WX')"},
        {"'F20' W a", "'F20' W a"},
        {"F20 W", "F20 'W'"},
        {"trueish & false_alarm & Réception", "trueish & false_alarm & Réception"},
        {R"('it\'s' | 'a\\b' | 'c\d' | 'true' | '')", R"('it\'s' | 'a\\b' | 'c\\d' | 'true' | '')"},
        {"X ((false))", "X false"},
        {"X3 false", "X2 X false"},
        {"X !true", "X !true"},
        {R"(x. (y.(" ( x, y ) x[V]$1")))", R"(x.(y.("(x,y) x[V]$1")))"},
        {R"("()1")", R"("()1")"},
    };
    for (const auto& [text, tree] : cases)
        COMPARE_TEXT(reprinted(text), tree);
}

void ParserTest::onlyALiteralFalseMakesTheIdiom() {
    QCOMPARE(parseFormula("Y (false)").formula->op, Op::FirstEvent);
    QCOMPARE(parseFormula("X (false | false)").formula->op, Op::Next);
    const FormulaPtr rewritten = makeFormula({Op::Next, {makeFormula({Op::False})}});
    COMPARE_TEXT(printFormula(*rewritten), "X !true");
}

void ParserTest::spansCoverTheText() {
    const std::string text = R"( F (é) & x.("(x)1") )";
    std::vector<std::string> parts;
    forEachSubformula(*parseFormula(text).formula, [&](const Formula& node) {
        parts.push_back(text.substr(node.span.begin, node.span.end - node.span.begin));
    });
    COMPARE_TEXT(join(parts, ";"), R"(F (é) & x.("(x)1");F (é);é;x.("(x)1");"(x)1")");
}

void ParserTest::errorsNameTheirCauseAndPlace() {
    const std::vector<std::pair<const char*, const char*>> cases = {
        {"", "0: the formula is empty"},
        {"a &", "3: expected a formula after '&', but the text ends"},
        {"a && b", "3: expected a formula after '&', but found '&'; write a single &"},
        {"G (a", "2: this '(' is never closed"},
        {"a)", "1: this ')' closes nothing"},
        {"F 'a", "2: this quote is never closed"},
        {"F ER Triage", "5: expected a binary operator before 'Triage'; a name with spaces "
                        "needs quotes: 'ER Triage'"},
        {"a and b", "2: expected a binary operator before 'and'; and, or and not are written"},
        {"F20 W a", "6: expected a binary operator before 'a'; F20 was read as an operator on "
                    "the atom W, so for the atom write 'F20' W"},
        {"G2 a", "3: expected a binary operator before 'a'; only X, Y, F and O take a number"},
        {"X0 a", "3: expected a binary operator before 'a'; an operator's number is at least 1"},
        {"F U", "2: expected a formula after 'F', but found 'U'; an atom with an operator's "
                "name needs quotes"},
        {"F 9a", "2: a name that starts with a digit needs quotes"},
        {"F ?m", "2: the macro ?m is not defined"},
        {"F ‘a’", "2: unexpected character '‘'; use the straight quotes"},
        {"x.a", "0: a freeze takes parentheses"},
        {"xy.(a)", "2: unexpected character '.'; a freeze is one lower-case letter"},
        {R"(F "ER Triage")", "2: a data expression starts with its variables"},
        {R"(x.("(x,y)1"))", "7: the variable y is not bound"},
        {R"(x.(a) & "(x)1")", "10: the variable x is not bound"},
        {"X99999999999 a", "0: the number of steps is over the limit"},
    };
    for (const auto& [text, error] : cases)
        COMPARE_TEXT(errorOf(text).substr(0, std::string_view(error).size()), error);
}

void ParserTest::arrowChainsWarn() {
    QCOMPARE(parseFormula("a -> b -> c").warnings.at(0).span.begin, 7U);
    QVERIFY(parseFormula("(a -> b) -> c").warnings.empty());
    QVERIFY(parseFormula("a -> (b -> c)").warnings.empty());
}

void ParserTest::nestingHasALimitAndChainsHaveNone() {
    for (const auto& [open, close] : std::vector<std::pair<const char*, const char*>>{
             {"(", ")"}, {"X ", ""}, {"!(", ")"}, {"x.(", ")"}, {"a U ", ""}, {"a & (", ")"}}) {
        const auto nested = [open = open, close = close](std::size_t depth) {
            return repeated(open, depth) + "a" + repeated(close, depth);
        };
        COMPARE_TEXT(errorOf(nested(1'000)), "0: ");
        VERIFY_CONTAINS(errorOf(nested(1'001)), "limit of 1,000");
        VERIFY_CONTAINS(errorOf(nested(1'000'000)), "limit of 1,000");
    }
    QCOMPARE(parseFormula(repeated("a | ", 10'000) + "a").formula->height, 1U);
}

void ParserTest::printedFormulasParseBack() {
    RandomFormulas random(1);
    for (int i = 0; i < 2'000; ++i) {
        const std::string text = random.formula(12, 6);
        QVERIFY2(sameTree(*parseFormula(text).formula, *parseFormula(reprinted(text)).formula),
                 text.c_str());
    }
}

TEST_SUITE(ParserTest)
#include "tst_parser.moc"

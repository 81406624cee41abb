#include "base/text.h"
#include "formula/mutations.h"
#include "formula/parser.h"
#include "formula/printer.h"
#include "support/random_formulas.h"
#include "support/run_console.h"

#include <set>

using namespace dltl::core;
using namespace dltl::test;

class MutationsTest : public QObject {
    Q_OBJECT

private slots:
    void eachKind();
    void mutantsAreDistinctClosedAndParseBack();
    void theProgram();
};

namespace {

std::string mutantsOf(std::string_view text, unsigned kinds) {
    std::vector<std::string> lines = grind(parseFormula(text).formula, {kinds});
    std::ranges::sort(lines);
    return join(lines, "; ");
}

std::string runGrind(const QStringList& arguments, int exitCode = 0) {
    const ConsoleRun run =
        runProgram("dltl-grind", Folder(), wordsOf(arguments), {}, Streams::Merged);
    return run.exitCode == exitCode ? run.out : concat("exit code ", run.exitCode);
}

} // namespace

void MutationsTest::eachKind() {
    COMPARE_TEXT(mutantsOf("a <-> b", SplitOperator), "!a & !b; a & b; a -> b; b -> a");
    COMPARE_TEXT(mutantsOf("a & b & c", RemoveOperand), "a & b; a & c; b & c");
    COMPARE_TEXT(mutantsOf("a U b", RemoveAtom), "a U a; b U b");
    COMPARE_TEXT(mutantsOf("G (a -> X b)", RemoveOperator), "G (a -> b); G X b; G a; a -> X b");
    VERIFY_CONTAINS(mutantsOf("a U b", RewriteOperator), "a W b");
    VERIFY_CONTAINS(mutantsOf("X3 a", SimplifyBound), "X2 a");
    VERIFY_CONTAINS(mutantsOf("F (a & b)", AtomToConstant), "F a; F b");
}

void MutationsTest::mutantsAreDistinctClosedAndParseBack() {
    RandomFormulas random(5);
    std::size_t count = 0;
    for (int i = 0; i < 300; ++i) {
        const FormulaPtr formula =
            parseFormula(i % 4 == 0 ? random.partnerSearch() : random.formula(8, 3)).formula;
        std::set<std::string> seen = {printFormula(*formula)};
        for (const std::string& line : grind(formula, {.mutations = i % 10 == 0 ? 2U : 1U})) {
            QVERIFY2(seen.insert(line).second, line.c_str());
            const FormulaPtr parsed = parseFormula(line).formula;
            QCOMPARE(parsed->freeVariables, 0U);
            COMPARE_TEXT(printFormula(*parsed), line);
            ++count;
        }
    }
    QVERIFY(count > 3000);
}

void MutationsTest::theProgram() {
    const QStringList example = {"-f",           "a U G(b <-> c)", "--split-ops", "--rewrite-ops",
                                 "--remove-ops", "--sort"};
    COMPARE_TEXT(runGrind(example),
                 "a\nG (b <-> c)\na U G b\na U G c\na U (b <-> c)\na W G (b <-> c)\na U G (b -> "
                 "c)\na U G (c -> b)\na U G (b & c)\na U G (!b & !c)\n");
    COMPARE_TEXT(runGrind(example + QStringList{"-n", "1"}), "a\n");
    COMPARE_TEXT(runGrind(example + QStringList{"--max-output=1"}), "a\n");
    COMPARE_TEXT(runGrind({"-f", "G F X a", "--remove-ops", "-m", "2", "--sort"}),
                 "X a\nF a\nG a\n");
    const Folder folder;
    COMPARE_TEXT(runGrind({"-F",
                           QString::fromStdString(
                               folder.write("f.txt", "; a comment\r\nF a\r\nG a\r\nX b\r\n")),
                           "--remove-ops"}),
                 "a\nb\n");
    VERIFY_CONTAINS(runGrind({"-f", "a U"}, 1), "Syntax error");
    VERIFY_CONTAINS(runGrind({"-f", "a", "-m", "many"}, 2), "-m");
}

TEST_SUITE(MutationsTest)
#include "tst_mutations.moc"

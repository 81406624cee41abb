#include "common/formula_flags.h"
#include "common/program.h"
#include "formula/mutations.h"
#include "formula/parser.h"

#include <iostream>
#include <unordered_set>

namespace {

using namespace dltl::core;

enum ExitCode { Done, BadInput };

struct KindOption {
    const char* name;
    MutationKind kind;
    const char* help;
};

constexpr auto kindOptions = std::to_array<KindOption>({
    {"ap-to-const", AtomToConstant, "Put true or false for an atom or data expression."},
    {"remove-multop-operands", RemoveOperand, "Drop one operand of & or |."},
    {"remove-one-ap", RemoveAtom, "Put another of the formula's atoms for all uses of one."},
    {"remove-ops", RemoveOperator, "Put one of its operands for any other operator."},
    {"rewrite-ops", RewriteOperator, "Put W for U or R, WX for X, and WY for Y."},
    {"simplify-bounds", SimplifyBound, "Lower the k of Xk, Yk, Fk or Ok by one, or to 1."},
    {"split-ops", SplitOperator, "Put a -> b, b -> a, a & b or !a & !b for a <-> b."},
});

void describeGrind(QCommandLineParser& parser) {
    parser.setApplicationDescription("Lists formulas that are similar to but simpler than those "
                                     "given. All kinds of mutation apply, unless some are named.");
    parser.addOptions(dltl::formulaFlags());
    parser.addOptions(
        {{{"m", "mutations"}, "How many mutations make each line. The default is 1.", "N", "1"},
         {{"n", "max-count", "max-output"}, "Print at most N lines.", "N"},
         {"sort", "Print the smallest mutants of each formula first."}});
    for (const KindOption& option : kindOptions)
        parser.addOption(QCommandLineOption{option.name, option.help});
}

GrindOptions optionsOf(const QCommandLineParser& parser) {
    unsigned kinds = 0;
    for (const KindOption& option : kindOptions)
        if (parser.isSet(option.name))
            kinds |= option.kind;
    return {kinds == 0 ? unsigned{AllMutations} : kinds, dltl::wholeNumberOf(parser, "m", 1),
            parser.isSet("sort"),
            parser.isSet("n") ? dltl::wholeNumberOf(parser, "n", 0) : SIZE_MAX};
}

ExitCode printMutants(const std::vector<Statement>& statements, const GrindOptions& options) {
    ExitCode code = Done;
    std::unordered_set<std::string> printed;
    for (const Statement& statement : statements) {
        if (kindOfStatement(statement.text()) != StatementKind::Formula)
            continue;
        try {
            for (const std::string& line : grind(parseFormula(statement.text()).formula, options))
                if (printed.size() < options.mostLines && printed.insert(line).second)
                    std::cout << line << '\n';
        } catch (const Failure& failure) {
            std::cerr << statement.locate(failure.diagnostic(), statement.text()).render() << '\n';
            code = BadInput;
        }
    }
    return code;
}

dltl::Task taskOf(const QCommandLineParser& parser) {
    return [&parser, options = optionsOf(parser)] {
        return printMutants(dltl::statementsOf(parser, parser.positionalArguments()), options);
    };
}

} // namespace

int main(int argc, char* argv[]) {
    return dltl::runConsoleProgram(argc, argv, {"dltl-grind", describeGrind, taskOf});
}

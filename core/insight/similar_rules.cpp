#include "insight/similar_rules.h"

#include "base/number_text.h"
#include "base/text.h"
#include "formula/glossary.h"
#include "formula/mutations.h"
#include "formula/parser.h"
#include "formula/printer.h"
#include "insight/data_words.h"
#include "log/display.h"

#include <cmath>

namespace dltl::core {
namespace {

constexpr std::size_t mostSimilarRules = 300;

std::string changeOf(const Mutant& mutant, const DataWords& data) {
    const Formula& before = *mutant.before;
    const Formula& after = *mutant.after;
    if (before.op == Op::Data && after.op <= Op::False)
        return (after.op == Op::True ? "without asking for " : "if no event had ") +
               data.condition(before);
    if (before.op == Op::Atom && after.op <= Op::False)
        return concat(after.op == Op::True ? "any event for " : "no event for ", before.text);
    if (before.operands.size() == 1 && before.operands[0] == mutant.after)
        return "without " + headOf(before);
    if (std::ranges::count(before.operands, mutant.after) > 0)
        return concat("only the ", before.operands[0] == mutant.after ? "left" : "right",
                      " side of ", headOf(before));
    if (!before.operands.empty() && before.operands == after.operands)
        return concat(headOf(after), " for ", headOf(before));
    return concat(printFormula(after), " for ", printFormula(before));
}

/// 0 if either never applies, since that is no improvement.
double pointsBetween(const Tally& before, const Tally& after) {
    return before.passRate() && after.passRate() ? 100 * (*after.passRate() - *before.passRate())
                                                 : 0;
}

} // namespace

SimilarRules findSimilarRules(const Result& result, Evaluator& evaluator, Job& job) {
    const DataWords data(*result.analysis->log, result.analysis->supplier.get());
    const FormulaPtr formula = result.formula();
    const std::string scope = splitScope(result.text).scope;
    SimilarRules found;
    std::set<std::string> seen = {printFormula(*formula)};
    forEachMutant(formula, AllMutations, [&](const Mutant& mutant) {
        job.throwIfCancelled();
        found.isCutShort = seen.size() > mostSimilarRules;
        std::string text = printFormula(*mutant.formula);
        if (found.isCutShort || mutant.formula->op <= Op::False || !seen.insert(text).second)
            return !found.isCutShort;
        if (!scope.empty())
            text = concat(scopeWord, " (", trimmed(scope), ") ", text);
        const ResultPtr other =
            evaluator.evaluateFormula(result.analysis, text, Detail::Triggers, job, result.kind);
        if (other->fault)
            ++found.faultCount;
        else
            found.rules.push_back({changeOf(mutant, data), std::move(text), other->tally(),
                                   pointsBetween(result.tally(), other->tally())});
        return true;
    });
    std::stable_sort(found.rules.begin(), found.rules.end(),
                     [](const SimilarRule& a, const SimilarRule& b) {
                         return std::abs(a.points) > std::abs(b.points);
                     });
    return found;
}

std::string noteOn(const SimilarRules& similar) {
    return concat(
        similar.isCutShort ? concat("Only the first ", mostSimilarRules, " changes were tried. ")
                           : "",
        similar.faultCount > 0 ? counted(similar.faultCount, "change") + " had no result." : "");
}

std::string pointsText(double points) {
    return points == 0 ? "0"
                       : (points > 0 ? "+" : "−") +
                             numberText(std::max(roundToDecimals(std::abs(points), 1), 0.1));
}

} // namespace dltl::core

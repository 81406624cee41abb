#include "insight/similar_rules.h"

#include "base/number_text.h"
#include "base/text.h"
#include "engine/activations.h"
#include "formula/glossary.h"
#include "formula/mutations.h"
#include "formula/printer.h"
#include "insight/data_words.h"
#include "log/display.h"

#include <cmath>

namespace dltl::core {
namespace {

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

} // namespace

SimilarRules findSimilarRules(const CheckResult& result, Checker& checker, Job& job) {
    constexpr std::size_t mostRules = 300;
    const DataWords data(checker.log(), checker.supplier().get());
    SimilarRules found;
    std::set<std::string> seen = {printFormula(*result.formula)};
    std::size_t failed = 0;
    forEachMutant(result.formula, AllMutations, [&](const Mutant& mutant) {
        job.throwIfCancelled();
        if (seen.size() > mostRules)
            found.note = concat("Only the first ", mostRules, " changes were tried. ");
        std::string text = printFormula(*mutant.formula);
        if (!found.note.empty() || mutant.formula->op <= Op::False || !seen.insert(text).second)
            return found.note.empty();
        try {
            const Verdicts verdicts = checkWithActivations(text, checker, job).verdicts;
            found.rules.push_back({changeOf(mutant, data), std::move(text), verdicts.tally(),
                                   verdicts.percent() - result.verdicts.percent()});
        } catch (const Failure&) {
            ++failed;
        }
        return true;
    });
    if (failed > 0)
        found.note += concat(counted(failed, "change"), " had no result.");
    std::stable_sort(found.rules.begin(), found.rules.end(),
                     [](const SimilarRule& a, const SimilarRule& b) {
                         return std::abs(a.points) > std::abs(b.points);
                     });
    return found;
}

std::string pointsText(double points) {
    return points == 0 ? "0"
                       : (points > 0 ? "+" : "−") +
                             numberText(std::max(roundToDecimals(std::abs(points), 1), 0.1));
}

} // namespace dltl::core

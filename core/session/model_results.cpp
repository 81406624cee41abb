#include "session/model_results.h"

#include "session/macro_definitions.h"
#include "session/rule_results.h"

namespace dltl::core {

ModelOutcome checkRuleOnModel(std::string_view text, const std::vector<MacroDefinition>& macros,
                              const ProcessModel& model, Job& job) {
    ModelOutcome outcome;
    try {
        const MacroTable table = macroTableOf(macros, model.vocabulary->atoms());
        const std::vector<Expansion> formulas = expandRule(onOneLine(text), table, job);
        for (std::size_t i = 0; i < formulas.size(); ++i) {
            job.beginStep(i, formulas.size());
            ModelVerdict verdict = checkModel(model, formulas[i].text, limits::searchedStates, job);
            std::ranges::copy(verdict.warnings, std::back_inserter(outcome.diagnostics));
            const bool isViolated = verdict.isViolated();
            if (isViolated || !outcome.verdict || outcome.verdict->holds()) {
                outcome.expansion = i;
                outcome.label = verdict.holds() ? "" : table.describe(formulas[i]);
                outcome.verdict = std::move(verdict);
            }
            if (isViolated)
                break;
        }
    } catch (const Failure& failure) {
        return {.diagnostics = {failure.diagnostic()}};
    }
    return outcome;
}

} // namespace dltl::core

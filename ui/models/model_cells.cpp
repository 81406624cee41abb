#include "models/model_cells.h"

#include "widgets/text.h"

namespace dltl::ui {

Cell modelVerdictCell(const ModelOutcomePtr& outcome, const Modelling& modelling) {
    if (!outcome || !outcome->verdict)
        return {outcome                 ? "no result"
                : modelling.isWorking() ? "checking…"
                                        : "not checked",
                Cell::Muted};
    const core::ModelVerdict& verdict = *outcome->verdict;
    return {.text = qt(verdict.word()),
            .mark = verdict.isViolated() ? Truth::False
                    : verdict.holds()    ? Truth::True
                                         : Truth::Unknown};
}

QString doubtOf(const ModelOutcomePtr& outcome) {
    return outcome && !outcome->diagnostics.empty() ? sentenceOf(outcome->diagnostics.front()) : "";
}

} // namespace dltl::ui

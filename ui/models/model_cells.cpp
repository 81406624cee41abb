#include "models/model_cells.h"

#include "widgets/text.h"

namespace dltl::ui {

Cell modelVerdictCell(const core::ResultPtr& result, const Modelling& modelling) {
    if (!result || !result->onModel)
        return {result                  ? "no result"
                : modelling.isWorking() ? "checking…"
                                        : "not checked",
                Cell::Muted};
    const core::ModelVerdict& verdict = *result->onModel;
    return {.text = qt(verdict.word()),
            .mark = verdict.isViolated() ? Truth::False
                    : verdict.holds()    ? Truth::True
                                         : Truth::Unknown};
}

QString problemOf(const core::ResultPtr& result) {
    return !result                    ? ""
           : result->fault            ? sentenceOf(*result->fault)
           : result->warnings.empty() ? ""
                                      : sentenceOf(result->warnings[0]);
}

} // namespace dltl::ui

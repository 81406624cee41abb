#include "state/explaining.h"

#include "widgets/text.h"

namespace dltl::ui {

Explaining::Explaining(Browsing& browsing, const Navigation& navigation, Lanes& lanes)
    : browsing_(browsing), navigation_(navigation), lane_(lanes, "Explaining the verdict") {
    connect(&navigation, &Navigation::changed, this, &Explaining::follow);
    connect(&browsing, &Browsing::selectionChanged, this, &Explaining::follow);
    connect(&lane_, &Lane::cancelledByUser, this,
            [this] { finish("The explanation was cancelled."); });
}

/// Going to an event that the explanation names must not take the reader to another trigger.
bool Explaining::stillExplains(core::EventIndex event) const {
    return explanation_ && std::ranges::binary_search(explanation_->events, event) &&
           !result_->breaches[event] && !(result_->triggers && result_->triggers->all[event]);
}

void Explaining::follow() {
    const core::ResultPtr result = browsing_.listing() && navigation_.page() == Page::Logic
                                       ? browsing_.listing()->result
                                       : nullptr;
    const std::optional<core::EventIndex> event = browsing_.selectedEvent();
    if (result == result_ && (event == event_ || (result && event && stillExplains(*event))))
        return;
    result_ = result;
    event_ = event;
    explanation_.reset();
    fault_.clear();
    lane_.cancel();
    isWorking_ = result && event;
    if (result && event) {
        lane_.compute(
            [result, focus = *event](core::Job& job, core::Evaluator& evaluator) {
                return core::explain(*result, result->analysis->log->traceOf(focus), focus,
                                     evaluator.checker(*result->analysis), job);
            },
            [this](core::Explanation explanation) {
                explanation_ = std::move(explanation);
                finish({});
            },
            [this](const core::Diagnostic& fault) {
                finish("There is no explanation. " + sentenceOf(fault));
            });
    }
    emit changed();
}

void Explaining::finish(QString fault) {
    fault_ = std::move(fault);
    isWorking_ = false;
    emit changed();
}

} // namespace dltl::ui

#include "state/explaining.h"

#include "widgets/text.h"

namespace dltl::ui {

Explaining::Explaining(Browsing& browsing, Lanes& lanes)
    : browsing_(browsing), lane_(lanes, "Explaining the verdict") {
    connect(&browsing, &Browsing::selectionChanged, this, &Explaining::follow);
    connect(&lane_, &Lane::cancelledByUser, this, [this] {
        isWorking_ = false;
        fault_ = "The explanation was cancelled.";
        emit changed();
    });
}

/// Going to an event that the explanation names must not take the reader to another trigger.
bool Explaining::stillExplains(core::EventIndex event) const {

    return explanation_ && std::ranges::binary_search(explanation_->events, event) &&
           !checked_->breaches[event] && !(checked_->triggers && checked_->triggers->all[event]);
}

void Explaining::follow() {
    const core::ResultPtr checked = browsing_.listing() ? browsing_.listing()->checked : nullptr;
    const std::optional<core::EventIndex> event = browsing_.selectedEvent();
    if (checked == checked_ && (event == event_ || (checked && event && stillExplains(*event))))
        return;
    checked_ = checked;
    event_ = event;
    explanation_.reset();
    fault_.clear();
    lane_.cancel();
    isWorking_ = checked && event;
    if (checked && event) {
        lane_.replace(computing(
                          [checked, focus = *event, evaluator = lane_.evaluator()](core::Job& job) {
                              return core::explain(*checked, checked->analysis->log->traceOf(focus),
                                                   focus, evaluator->checker(*checked->analysis),
                                                   job);
                          },
                          [this](core::Explanation explanation) {
                              explanation_ = std::move(explanation);
                              isWorking_ = false;
                              emit changed();
                          }),
                      [this](const core::Diagnostic& fault) {
                          fault_ = "There is no explanation. " + sentenceOf(fault);
                          isWorking_ = false;
                          emit changed();
                      });
    }
    emit changed();
}

} // namespace dltl::ui

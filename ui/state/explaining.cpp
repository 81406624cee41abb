#include "state/explaining.h"

#include "widgets/text.h"

namespace dltl::ui {

Explaining::Explaining(Document& document, Browsing& browsing, Lanes& lanes)
    : browsing_(browsing), lane_(lanes, "Explaining the verdict") {
    connect(&document, &Document::logChanged, this,
            [this, &document] { checker_ = document.makeChecker(); });
    connect(&browsing, &Browsing::selectionChanged, this, &Explaining::follow);
    connect(&lane_, &Lane::cancelledByUser, this, [this] {
        isWorking_ = false;
        fault_ = "The explanation was cancelled.";
        emit changed();
    });
}

/// Going to an event that the explanation names must not take the reader to another trigger.
bool Explaining::stillExplains(core::EventIndex event) const {
    const core::Activations* activations = checked_->result.verdicts.activations();
    return explanation_ && std::ranges::binary_search(explanation_->events, event) &&
           !checked_->breaches[event] && (activations == nullptr || !activations->all[event]);
}

void Explaining::follow() {
    const CheckedPtr checked = browsing_.listing() ? browsing_.listing()->checked : nullptr;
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
                          [checked, focus = *event, checker = checker_](core::Job& job) {
                              checker->setSupplier(checked->supplier);
                              return core::explain(checked->result, checked->breaches,
                                                   checker->log().traceOf(focus), focus, *checker,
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

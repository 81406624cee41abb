#include "state/idle_parts_search.h"

#include "insight/vacuity.h"

namespace dltl::ui {

IdlePartsSearch::IdlePartsSearch(Propositions& propositions, LiveCheck& live,
                                 const Navigation& navigation, Lanes& lanes)
    : propositions_(propositions), live_(live), navigation_(navigation), lanes_(lanes),
      lane_(lanes) {
    connect(&live, &LiveCheck::changed, this, &IdlePartsSearch::follow);
    connect(&navigation, &Navigation::changed, this, &IdlePartsSearch::giveWay);
    connect(&lanes, &Lanes::busyChanged, this, &IdlePartsSearch::giveWay);
}

void IdlePartsSearch::follow() {
    search_ = nullptr;
    isSearching_ = false;
    lane_.cancel();
    if (!std::exchange(notes_, {}).empty())
        emit changed();
    if (live_.state() != LiveCheck::State::Done)
        return;
    // Without Python: these trials would call it at events where the formula itself does not.
    const auto find =
        [result = live_.result(), typed = live_.text(),
         analysis = core::withChanged(live_.result()->analysis, &core::Analysis::supplier,
                                      propositions_.idleSupplier())](core::Job& job,
                                                                     core::Evaluator& evaluator) {
            return core::idleNotesIn(typed, *result, evaluator.checker(*analysis), job);
        };
    search_ = lane_.workOf(find, [this](std::vector<core::Diagnostic> notes) {
        search_ = nullptr;
        notes_ = std::move(notes);
        emit changed();
    });
    giveWay();
}

void IdlePartsSearch::giveWay() {
    constexpr int delayMilliseconds = 60; // The result itself is drawn first.
    const bool maySearch = lanes_.foremost() == nullptr && navigation_.page() == Page::Logic;
    if (!search_ || std::exchange(isSearching_, maySearch) == maySearch)
        return;
    if (!maySearch)
        return lane_.cancel();
    lane_.replace(
        search_, [this](const core::Diagnostic& /*needsPython*/) { search_ = nullptr; },
        delayMilliseconds);
}

} // namespace dltl::ui

#include "state/idle_parts.h"

#include "insight/vacuity.h"
#include "rules/expansion.h"

namespace dltl::ui {

IdleParts::IdleParts(Propositions& propositions, LiveCheck& live, Lanes& lanes)
    : propositions_(propositions), live_(live), lanes_(lanes), lane_(lanes) {
    connect(&live, &LiveCheck::changed, this, &IdleParts::follow);
    connect(&lanes, &Lanes::busyChanged, this, &IdleParts::giveWay);
}

void IdleParts::follow() {
    search_ = nullptr;
    isSearching_ = false;
    lane_.cancel();
    if (!std::exchange(notes_, {}).empty())
        emit changed();
    if (live_.state() != LiveCheck::State::Done)
        return;
    // Without Python: these trials would call it at events where the formula itself does not.
    const auto find = [checked = live_.checked(), typed = core::onOneLine(live_.text()),
                       evaluator = lane_.evaluator(),
                       analysis =
                           core::withChanged(live_.checked()->analysis, &core::Analysis::supplier,
                                             propositions_.idleSupplier())](core::Job& job) {
        std::vector<core::Diagnostic> notes = notesOn(
            core::findIdleParts(*checked, evaluator->checker(*analysis), job), checked->text);
        std::erase_if(notes,
                      [](const core::Diagnostic& note) { return note.span == core::Span(); });
        for (core::Diagnostic& note : notes)
            note.span = core::spanInTyped(note.span, checked->text, typed);
        return notes;
    };
    search_ = computing(find, [this](std::vector<core::Diagnostic> notes) {
        search_ = nullptr;
        notes_ = std::move(notes);
        emit changed();
    });
    giveWay();
}

void IdleParts::giveWay() {
    constexpr int delayMilliseconds = 60; // The result itself is drawn first.
    const bool maySearch = lanes_.foremost() == nullptr;
    if (!search_ || std::exchange(isSearching_, maySearch) == maySearch)
        return;
    if (!maySearch)
        return lane_.cancel();
    lane_.replace(
        search_, [this](const core::Diagnostic& /*needsPython*/) { search_ = nullptr; },
        delayMilliseconds);
}

} // namespace dltl::ui

#include "state/idle_parts.h"

#include "insight/vacuity.h"

namespace dltl::ui {

IdleParts::IdleParts(Document& document, Propositions& propositions, LiveCheck& live, Lanes& lanes)
    : propositions_(propositions), live_(live), lane_(lanes) {
    connect(&document, &Document::logChanged, this,
            [this, &document] { checker_ = document.makeChecker(); });
    connect(&live, &LiveCheck::changed, this, &IdleParts::follow);
}

void IdleParts::follow() {
    constexpr int delayMilliseconds = 60; // The result itself is drawn first.
    lane_.cancel();
    if (!std::exchange(notes_, {}).empty())
        emit changed();
    if (live_.state() != LiveCheck::State::Done)
        return;
    // Without Python: these trials would call it at events where the formula itself does not.
    const auto find = [checked = live_.checked(), typed = core::onOneLine(live_.text()),
                       checker = checker_,
                       supplier = propositions_.idleSupplier()](core::Job& job) {
        checker->setSupplier(supplier);
        std::vector<core::Diagnostic> notes = core::findIdleParts(checked->result, *checker, job);
        std::erase_if(notes,
                      [](const core::Diagnostic& note) { return note.span == core::Span(); });
        for (core::Diagnostic& note : notes)
            note.span = core::spanInTyped(note.span, checked->result.text, typed);
        return notes;
    };
    lane_.replace(
        computing(find,
                  [this](std::vector<core::Diagnostic> notes) {
                      notes_ = std::move(notes);
                      emit changed();
                  }),
        [](const core::Diagnostic& /*needsPython*/) {}, delayMilliseconds);
}

} // namespace dltl::ui

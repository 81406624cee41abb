#include "state/inspection.h"

#include "analysis/part_truth.h"
#include "widgets/text.h"

namespace dltl::ui {

core::Outcome Colouring::worstIn(core::EventRange events) const {
    core::Outcome worst = core::Outcome::Passed;
    if (truth->count(events.begin, events.end) < events.size())
        for (core::EventIndex event = events.begin;
             event < events.end && worst != core::Outcome::Failed; ++event)
            worst = std::max(worst, outcomeAt(event));
    return worst;
}

Inspection::Inspection(Browsing& browsing, const Navigation& navigation, Lanes& lanes,
                       Notices& notices)
    : browsing_(browsing), navigation_(navigation), notices_(notices),
      colouringLane_(lanes, "Colouring by the sub-formula"),
      columnLane_(lanes, "Checking the sub-formulas") {
    connect(&navigation, &Navigation::changed, this, &Inspection::follow);
    connect(&browsing, &Browsing::listingChanged, this, &Inspection::follow);
    connect(&browsing, &Browsing::selectionChanged, this, &Inspection::follow);
}

void Inspection::follow() {
    const ListingPtr& listing = browsing_.listing();
    // While another page is shown, an earlier result is dropped and no later one is looked into.
    const bool isInView = navigation_.page() == Page::Logic;
    const core::ResultPtr result =
        listing && (isInView || listing->result == result_) ? listing->result : nullptr;
    const std::optional<core::EventIndex> event = browsing_.selectedEvent();
    const core::EventRange trace = browsing_.selectedTrace();
    const bool isNewFormula = result != result_;
    if (!isNewFormula && event == event_)
        return;

    const bool isNewTrace = trace.begin != trace_.begin || trace.end != trace_.end;
    std::erase_if(columns_, [&](const auto& column) {
        return isNewFormula || isNewTrace || parts_[column.first].variablesToPin != 0;
    });
    result_ = result;
    event_ = event;
    trace_ = trace;
    if (isNewFormula) {
        parts_ = result ? core::outlineOf(result->tree) : std::vector<core::Part>();
        // Under a G, all that comes before a fault would be false too.
        picked_ = result && result->tree->op == core::Op::Always ? 1 : 0;
    }
    if (isNewFormula || (result_ && parts_[picked_].variablesToPin != 0))
        computeColouring();
    computeColumns();
    if (isNewFormula) {
        emit formulaChanged();
        emit pickChanged();
    }
    emit truthChanged();
}

void Inspection::pick(std::size_t part) {
    if (part >= parts_.size() || part == picked_)
        return;
    picked_ = part;
    browsing_.setShareOf(nullptr);
    computeColouring();
    computeColumns();
    emit pickChanged();
    emit truthChanged();
}

void Inspection::computeColouring() {
    colouringLane_.cancel();
    colouring_ = {};
    if (!result_)
        return;
    const core::BitVector& whole = result_->outcomes->truth();
    const core::EventRange all{0, static_cast<core::EventIndex>(whole.size())};
    if (picked_ == 0) {
        colouring_ = {BitsPtr(result_, &whole), all,
                      std::bind_front(&core::Outcomes::at, *result_->outcomes)};
        return;
    }
    const core::Part& part = parts_[picked_];
    const bool isPinned = part.variablesToPin != 0;
    if (isPinned && !event_)
        return;
    const core::EventRange known = isPinned ? trace_ : all;
    using Found = std::shared_ptr<const core::FormulaTruth>;
    colouringLane_.compute(
        [part, pinned = event_.value_or(0), known, result = result_](core::Job& job,
                                                                     core::Evaluator& evaluator) {
            return std::make_shared<const core::FormulaTruth>(
                truthOfPart(*result, part.formula, {part.variablesToPin, pinned}, known,
                            evaluator.checker(*result->analysis), job));
        },
        [this, known, isPinned](const Found& found) {
            const auto triggers = isOnBody() ? result_->triggers : nullptr;
            colouring_ = {
                BitsPtr(found, &found->truth), known, [found, triggers](core::EventIndex event) {
                    const core::Outcome outcome = core::outcomeAt(*found, event);
                    return outcome == core::Outcome::Passed && triggers && !triggers->all[event]
                               ? core::Outcome::NotApplicable
                               : outcome;
                }};
            if (!isPinned)
                browsing_.setShareOf(colouring_.truth);
            emit truthChanged();
        },
        notices_.onFailure("colouring"));
}

void Inspection::computeColumns() {
    std::vector<std::size_t> missing = shownParts();
    std::erase_if(missing, [&](std::size_t part) { return part == 0 || columns_.contains(part); });
    if (missing.empty() || !event_)
        return columnLane_.cancel();
    const auto compute = [missing, parts = parts_, result = result_, pinned = *event_,
                          trace = trace_](core::Job& job, core::Evaluator& evaluator) {
        std::map<std::size_t, std::vector<Truth>> columns;
        for (const std::size_t part : missing) {
            try {
                const core::FormulaTruth found =
                    truthOfPart(*result, parts[part].formula, {parts[part].variablesToPin, pinned},
                                trace, evaluator.checker(*result->analysis), job);
                std::vector<Truth>& column = columns[part];
                for (core::EventIndex event = trace.begin; event < trace.end; ++event)
                    column.push_back(markOf(core::outcomeAt(found, event)));
            } catch (const core::Failure&) {
                // Away from the events that the whole formula asks about, a part may need Python.
                // Its column then stays empty, and picking it tells why.
            }
        }
        return columns;
    };
    columnLane_.compute(
        compute,
        [this](std::map<std::size_t, std::vector<Truth>> columns) {
            columns_.merge(columns);
            emit truthChanged();
        },
        notices_.onFailure("colouring"));
}

std::vector<std::size_t> Inspection::shownParts() const {
    std::vector<std::size_t> parts;
    while (parts.size() < std::min(parts_.size(), mostShownParts))
        parts.push_back(parts.size());
    if (picked_ >= mostShownParts)
        parts.push_back(picked_);
    return parts;
}

Truth Inspection::truthAt(std::size_t part, core::EventIndex event) const {
    if (!result_ || event < trace_.begin || event >= trace_.end)
        return Truth::None;
    if (part == 0)
        return markOf(result_->outcomes->at(event));
    const auto column = columns_.find(part);
    return column == columns_.end() ? Truth::None : column->second[event - trace_.begin];
}

QString Inspection::textOf(std::size_t part) const {
    constexpr std::size_t mostBytes = 2000;
    const core::Span span = parts_[part].formula->span;
    return qt(result_->text.substr(span.begin, std::min(span.end - span.begin, mostBytes)));
}

QString Inspection::bindingOf(std::size_t part) const {
    if (part >= parts_.size() || parts_[part].variablesToPin == 0)
        return {};
    return "with " + qt(core::variableNames(parts_[part].variablesToPin)) + " = " +
           (event_ ? "event " + number(*event_ - trace_.begin + 1) : "the selected event");
}

} // namespace dltl::ui

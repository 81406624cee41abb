#include "state/inspection.h"

#include "widgets/text.h"

namespace dltl::ui {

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
        picked_ = result ? core::partToOpenOn(*result) : 0;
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
    if (picked_ == 0) {
        colouring_ = {core::outcomesOfWhole(result_)};
        return;
    }
    const bool isPinned = parts_[picked_].variablesToPin != 0;
    if (isPinned && !event_)
        return;
    colouringLane_.compute(
        [result = result_, part = parts_[picked_], pinned = event_.value_or(0),
         isBody = isOnBody()](core::Job& job, core::Evaluator& evaluator) {
            return core::outcomesOfPart(*result, part, pinned, isBody,
                                        evaluator.checker(*result->analysis), job);
        },
        [this, isPinned](core::EventOutcomes found) {
            colouring_ = {std::move(found)};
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
    columnLane_.compute(
        [result = result_, parts = parts_, missing, pinned = *event_](core::Job& job,
                                                                      core::Evaluator& evaluator) {
            return core::columnsOfParts(*result, parts, missing, pinned,
                                        evaluator.checker(*result->analysis), job);
        },
        [this](core::PartColumns columns) {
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
    return column == columns_.end() ? Truth::None : markOf(column->second[event - trace_.begin]);
}

QString Inspection::bindingOf(std::size_t part) const {
    if (part >= parts_.size() || parts_[part].variablesToPin == 0)
        return {};
    return "with " + qt(core::variableNames(parts_[part].variablesToPin)) + " = " +
           (event_ ? "event " + number(*event_ - trace_.begin + 1) : "the selected event");
}

} // namespace dltl::ui

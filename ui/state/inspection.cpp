#include "state/inspection.h"

#include "widgets/text.h"

namespace dltl::ui {
namespace {

core::BitVector truthOfPart(const core::Part& part, core::EventIndex pinned,
                            core::EventRange events, core::Checker& checker, core::Job& job) {
    core::BitVector care(checker.log().eventCount());
    care.assign(events.begin, events.end, true);
    return checker.truthOf(part.formula, {part.variablesToPin, pinned}, care, job);
}

core::BitVector slice(const core::BitVector& bits, core::EventRange events) {
    core::BitVector part(events.size());
    bits.forEachSet(events.begin, events.end,
                    [&](std::size_t event) { part.set(event - events.begin); });
    return part;
}

} // namespace

Inspection::Inspection(Browsing& browsing, Lanes& lanes, Notices& notices)
    : browsing_(browsing), notices_(notices), colouringLane_(lanes, "Colouring by the sub-formula"),
      columnLane_(lanes, "Checking the sub-formulas") {
    connect(&browsing, &Browsing::listingChanged, this, &Inspection::follow);
    connect(&browsing, &Browsing::selectionChanged, this, &Inspection::follow);
}

void Inspection::follow() {
    const ListingPtr& listing = browsing_.listing();
    const core::ResultPtr result = listing ? listing->result : nullptr;
    const std::optional<core::EventIndex> event = browsing_.selectedEvent();
    const core::EventRange trace =
        event ? listing->events().eventsOf(listing->events().traceOf(*event)) : core::EventRange{};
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
        picked_ = 0;
        parts_ = result ? core::outlineOf(result->tree) : std::vector<core::Part>();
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
        colouring_ = {BitsPtr(result_, &whole), all};
        return;
    }
    const core::Part& part = parts_[picked_];
    const bool isPinned = part.variablesToPin != 0;
    if (isPinned && !event_)
        return;
    const core::EventRange known = isPinned ? trace_ : all;
    colouringLane_.compute(
        [part, pinned = event_.value_or(0), known,
         analysis = result_->analysis](core::Job& job, core::Evaluator& evaluator) {
            return std::make_shared<const core::BitVector>(
                truthOfPart(part, pinned, known, evaluator.checker(*analysis), job));
        },
        [this, known, isPinned](const BitsPtr& truth) {
            colouring_ = {truth, known};
            if (!isPinned)
                browsing_.setShareOf(truth);
            emit truthChanged();
        },
        notices_.onFailure("colouring"));
}

void Inspection::computeColumns() {
    std::vector<std::size_t> missing = shownParts();
    std::erase_if(missing, [&](std::size_t part) { return part == 0 || columns_.contains(part); });
    if (missing.empty() || !event_)
        return columnLane_.cancel();
    const auto compute = [missing, parts = parts_, analysis = result_->analysis, pinned = *event_,
                          trace = trace_](core::Job& job, core::Evaluator& evaluator) {
        std::map<std::size_t, core::BitVector> columns;
        for (const std::size_t part : missing) {
            try {
                columns[part] = slice(
                    truthOfPart(parts[part], pinned, trace, evaluator.checker(*analysis), job),
                    trace);
            } catch (const core::Failure&) {
                // Away from the events that the whole formula asks about, a part may need Python.
                // Its column then stays unknown, and picking it tells why.
            }
        }
        return columns;
    };
    columnLane_.compute(
        compute,
        [this](std::map<std::size_t, core::BitVector> columns) {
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
        return Truth::Unknown;
    if (part == 0)
        return truthOf(result_->outcomes->truth()[event]);
    const auto column = columns_.find(part);
    return column == columns_.end() ? Truth::Unknown
                                    : truthOf(column->second[event - trace_.begin]);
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

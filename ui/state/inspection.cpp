#include "state/inspection.h"

#include "widgets/text.h"

namespace dltl::ui {
namespace {

core::BitVector truthOfPart(const core::Part& part, core::EventIndex pinned,
                            core::EventRange events, const core::SupplierPtr& supplier,
                            core::Checker& checker, core::Job& job) {
    checker.setSupplier(supplier);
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

Inspection::Inspection(Document& document, Browsing& browsing, Lanes& lanes, Notices& notices)
    : browsing_(browsing), notices_(notices), colouringLane_(lanes, "Colouring by the sub-formula"),
      columnLane_(lanes, "Checking the sub-formulas") {
    connect(&document, &Document::logChanged, this, [this, &document] {
        colouringChecker_ = document.makeChecker();
        columnChecker_ = document.makeChecker();
    });
    connect(&browsing, &Browsing::listingChanged, this, &Inspection::follow);
    connect(&browsing, &Browsing::selectionChanged, this, &Inspection::follow);
}

void Inspection::follow() {
    const ListingPtr& listing = browsing_.listing();
    const CheckedPtr checked = listing ? listing->checked : nullptr;
    const std::optional<core::EventIndex> event = browsing_.selectedEvent();
    const core::EventRange trace =
        event ? listing->events().eventsOf(listing->events().traceOf(*event)) : core::EventRange{};
    const bool isNewFormula = checked != checked_;
    if (!isNewFormula && event == event_)
        return;

    const bool isNewTrace = trace.begin != trace_.begin || trace.end != trace_.end;
    std::erase_if(columns_, [&](const auto& column) {
        return isNewFormula || isNewTrace || checked_->parts[column.first].variablesToPin != 0;
    });
    checked_ = checked;
    event_ = event;
    trace_ = trace;
    if (isNewFormula)
        picked_ = 0;
    if (isNewFormula || (checked_ && checked_->parts[picked_].variablesToPin != 0))
        computeColouring();
    computeColumns();
    if (isNewFormula) {
        emit formulaChanged();
        emit pickChanged();
    }
    emit truthChanged();
}

void Inspection::pick(std::size_t part) {
    if (!checked_ || part >= checked_->parts.size() || part == picked_)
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
    if (!checked_)
        return;
    const core::BitVector& whole = checked_->result.verdicts.truth();
    const core::EventRange all{0, static_cast<core::EventIndex>(whole.size())};
    if (picked_ == 0) {
        colouring_ = {BitsPtr(checked_, &whole), all};
        return;
    }
    const core::Part& part = checked_->parts[picked_];
    const bool isPinned = part.variablesToPin != 0;
    if (isPinned && !event_)
        return;
    const core::EventRange known = isPinned ? trace_ : all;
    colouringLane_.replace(
        computing(
            [part, pinned = event_.value_or(0), known, supplier = checked_->supplier,
             checker = colouringChecker_](core::Job& job) {
                return std::make_shared<const core::BitVector>(
                    truthOfPart(part, pinned, known, supplier, *checker, job));
            },
            [this, known, isPinned](const BitsPtr& truth) {
                colouring_ = {truth, known};
                if (!isPinned)
                    browsing_.setShareOf(truth);
                emit truthChanged();
            }),
        notices_.onFailure("colouring"));
}

void Inspection::computeColumns() {
    std::vector<std::size_t> missing = shownParts();
    std::erase_if(missing, [&](std::size_t part) { return part == 0 || columns_.contains(part); });
    if (missing.empty() || !event_)
        return columnLane_.cancel();
    const auto compute = [missing, checked = checked_, pinned = *event_, trace = trace_,
                          checker = columnChecker_](core::Job& job) {
        std::map<std::size_t, core::BitVector> columns;
        for (const std::size_t part : missing) {
            try {
                columns[part] = slice(truthOfPart(checked->parts[part], pinned, trace,
                                                  checked->supplier, *checker, job),
                                      trace);
            } catch (const core::Failure&) {
                // Away from the events that the whole formula asks about, a part may need Python.
                // Its column then stays unknown, and picking it tells why.
            }
        }
        return columns;
    };
    columnLane_.replace(computing(compute,
                                  [this](std::map<std::size_t, core::BitVector> columns) {
                                      columns_.merge(columns);
                                      emit truthChanged();
                                  }),
                        notices_.onFailure("colouring"));
}

std::vector<std::size_t> Inspection::shownParts() const {
    std::vector<std::size_t> parts;
    while (checked_ && parts.size() < std::min(checked_->parts.size(), mostShownParts))
        parts.push_back(parts.size());
    if (picked_ >= mostShownParts)
        parts.push_back(picked_);
    return parts;
}

Truth Inspection::truthAt(std::size_t part, core::EventIndex event) const {
    if (!checked_ || event < trace_.begin || event >= trace_.end)
        return Truth::Unknown;
    if (part == 0)
        return truthOf(checked_->result.verdicts.truth()[event]);
    const auto column = columns_.find(part);
    return column == columns_.end() ? Truth::Unknown
                                    : truthOf(column->second[event - trace_.begin]);
}

QString Inspection::bindingOf(std::size_t part) const {
    if (!checked_ || part >= checked_->parts.size() || checked_->parts[part].variablesToPin == 0)
        return {};
    return "with " + qt(core::variableNames(checked_->parts[part].variablesToPin)) + " = " +
           (event_ ? "event " + number(*event_ - trace_.begin + 1) : "the selected event");
}

} // namespace dltl::ui

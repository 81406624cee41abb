// Data expressions in plain words: what one asks, and what it found at some events.
#pragma once

#include "calendar/work_calendar.h"
#include "expr/expression.h"

namespace dltl::core {

/// Something that an expression found at an event.
struct Fact {
    std::string text;
    bool isGap = false; ///< Such as "2 h later", which is no whole clause.

    bool operator==(const Fact&) const = default;
};

class DataWords {
public:
    /// The supplier, which may be null, only says what names mean. Nothing of it is called.
    DataWords(const EventLog& log, const PropositionSupplier* supplier,
              std::shared_ptr<const WorkCalendar> calendar = nullptr)
        : log_(log), supplier_(supplier), calendar_(std::move(calendar)) {}

    /// "Amount above 50", "the same resource", "a gap of at most 1 h"; or else its own text.
    std::string condition(const Formula& data) const;

    /// The values that gave it its truth, said of the event `here`: "its Amount is 70, not at most
    /// 50", "2 h 10 min later; the limit is 1 h".
    std::vector<Fact> facts(const Formula& data, bool value, const Bindings& bindings,
                            EventIndex here, const Job& job) const;

    /// If it is unknown: "the resource of event 2 (Approve)" for each missing value that it reads.
    std::vector<std::string> gaps(const Formula& data, const Bindings& bindings,
                                  const Job& job) const;

private:
    /// Null if it needs Python that is not there.
    ExpressionPtr compiled(const Formula& data) const;

    const EventLog& log_;
    const PropositionSupplier* supplier_;
    std::shared_ptr<const WorkCalendar> calendar_;
};

} // namespace dltl::core

// Parts of dates in local time, as columns.
#include "log/event_log.h"
#include "log/plain_values.h"

namespace dltl::core {

const Column& EventLog::datePart(const Column& dates, DatePart part) const {
    const bool hasOffsets =
        dates.isCoded() || !dates.offsets.each.empty() || Moment{0, dates.offsets[0]}.shift() != 0;
    if (part == DatePart::Clock && !hasOffsets)
        return dates; // NOLINT(bugprone-return-const-ref-from-parameter): it is one of this log's.
    const PlainValues* texts = dates.holdsDates() ? nullptr : &plainValuesOf(dates);
    const std::lock_guard lock(mutex_);
    if (const auto known = dateParts_.find({&dates, part}); known != dateParts_.end())
        return known->second;
    Column made{.name = dates.name,
                .type = part <= DatePart::Date ? ColumnType::Date : ColumnType::Integer,
                .missing = dates.missing,
                .partOf = &dates,
                .part = part};
    if (texts != nullptr) { // It stays coded, so that a stray cell stays unknown.
        made.type = ColumnType::Mixed;
        made.hasMixedDates = part <= DatePart::Date;
        made.codes = dates.codes;
        made.values = texts->asOperand;
        for (Value& value : made.values)
            if (const std::optional<Moment> date = value.moment())
                value = Value::ofFloat(localPart(*date, part));
        return dateParts_[{&dates, part}] = std::move(made);
    }
    made.numbers.reserve(eventCount());
    for (EventIndex event = 0; event < eventCount(); ++event)
        made.numbers.push_back(localPart(dates.momentAt(event).value_or(Moment()), part));
    return dateParts_[{&dates, part}] = std::move(made);
}

} // namespace dltl::core

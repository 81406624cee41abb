// How each column's dates are read: in which order their parts come, and what their zones mean.
#pragma once

#include "table/dates/date_format.h"
#include "table/types/column_types.h"

namespace dltl::core {

class DateRules {
public:
    DateRules(const ColumnsSeen& seen, const ImportOptions& options, ImportReport& report);

    /// Whether the user gave a pattern or a count that reads this column's first cell of some kind.
    bool fitsGivenFormat(std::size_t column) const;
    bool hasGivenFormat() const { return format_ && !format_->isOrderOnly(); }
    ColumnRule inGivenFormat(std::size_t column) const;

    /// Throws a Failure if the dates can be read in two ways.
    ColumnRule asWritten(std::size_t column) const;

private:
    enum class Order { DayFirst, MonthFirst, YearFirst };

    Order orderOf(std::size_t column) const;
    void checkZoneNames(const Evidence& evidence, const std::string& name) const;

    const ColumnsSeen& seen_;
    const ImportOptions& options_;
    ImportReport& report_;
    std::optional<DateFormat> format_;
    std::shared_ptr<const TimeZone> zone_;
    // What some column of the source shows.
    bool showsDayFirst_ = false;
    bool showsMonthFirst_ = false;
    bool showsShortYearLast_ = false;
};

} // namespace dltl::core

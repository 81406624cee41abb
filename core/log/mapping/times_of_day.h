// Spreadsheets and ERP tables often have the day in one column and the time of day in another.
#pragma once

#include "log/mapping/mapping.h"

#include <set>

namespace dltl::core {

class TimesOfDay {
public:
    /// Finds the columns that hold times of day.
    explicit TimesOfDay(Mapping& mapping);

    bool holdsClocks(std::size_t column) const { return clocks_.contains(column); }
    /// The columns of times of day that could go with this one.
    std::vector<std::size_t> partnersOf(std::size_t days) const;

    /// Adds its partner's times, if it has one. Throws a Failure if it has several.
    void complete(std::size_t days) const;
    /// The same for the time column, whose partner the user may have named. If it has a time to
    /// start and a time to end, the former becomes a column of dates, which is returned.
    std::optional<std::size_t> completeTime(std::size_t days) const;

private:
    enum class Form { Text, Digits, HoursAndMinutes, ShareOfDay, OnPlaceholderDay };
    using Reader = std::function<std::optional<Moment>(EventIndex row)>;

    std::optional<Form> formOf(std::size_t column, bool isNamed) const;
    Reader readerOf(std::size_t clock) const;
    bool mayBeDurations(std::size_t clock, std::size_t days) const;
    void add(std::size_t clock, Column& days) const;
    void refuseUnreadablePartner(std::size_t days) const;

    Mapping& mapping_;
    std::set<std::size_t> days_; ///< The columns of dates that are all at midnight.
    std::map<std::size_t, Form> clocks_;
    std::optional<std::size_t> chosen_;
};

} // namespace dltl::core

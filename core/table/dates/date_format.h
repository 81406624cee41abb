// The form of a column's dates, where the user states it.
#pragma once

#include "calendar/moment.h"

#include <optional>
#include <string>
#include <string_view>

namespace dltl::core {

/// What `--date-format` says.
class DateFormat {
public:
    /// `dmy`, `mdy`, `ymd`, `unix`, `unix-ms`, `excel`, `julian`, or a pattern in the style of
    /// `%d/%m/%Y %H:%M` or of `dd/MM/yyyy HH:mm`. Throws a Failure for anything else.
    explicit DateFormat(std::string_view format);

    std::optional<Moment> read(std::string_view text) const;
    /// Whether the day comes before the month; nothing if the format does not say.
    std::optional<bool> isDayFirst() const { return isDayFirst_; }
    bool isYearFirst() const { return isYearFirst_; }
    /// It is `dmy`, `mdy` or `ymd`, and so fits dates of any form.
    bool isOrderOnly() const { return pattern_.empty() && !isCount(); }
    bool hasOnlyDays() const {
        return !pattern_.empty() && pattern_.find("%M") == std::string::npos &&
               pattern_.find("%H") == std::string::npos && pattern_.find("%I") == std::string::npos;
    }
    /// It is a count of seconds or days, which any number would pass for.
    bool isCount() const { return unit_ != 0; }

private:
    std::string pattern_; ///< With `%` fields; empty for the named formats.
    std::optional<bool> isDayFirst_;
    bool isYearFirst_ = false;
    double unit_ = 0; ///< For numbers: the seconds in one.
    double countAt1970_ = 0;
};

} // namespace dltl::core

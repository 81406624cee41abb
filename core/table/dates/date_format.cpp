#include "table/dates/date_format.h"

#include "base/diagnostic.h"
#include "table/dates/date_scanner.h"
#include "table/dates/dates.h"

#include <cmath>

namespace dltl::core {
namespace {

std::string withDecimalPoint(std::string_view text) {
    std::string number(text);
    std::replace(number.begin(), number.end(), ',', '.');
    return number;
}

/// From the letters of Java and Qt to the fields of strptime.
std::string withPercentFields(std::string_view format) {
    std::string pattern;
    bool isQuoted = false;
    for (std::size_t at = 0; at < format.size();) {
        const char c = format[at];
        const std::size_t run = std::min(format.find_first_not_of(c, at), format.size()) - at;
        const std::size_t simple = std::string_view("dDHhmsSfaXZ").find(c);
        if (c == '\'')
            isQuoted = isQuoted != (run % 2 == 1);
        else if (!isQuoted && (c == 'y' || c == 'Y'))
            pattern += run == 2 ? "%y" : "%Y";
        else if (!isQuoted && (c == 'M' || c == 'E'))
            pattern += c == 'E' ? "%a" : run > 2 ? "%b" : "%m";
        else if (!isQuoted && (c == 'z' || format.substr(at).starts_with("AP")))
            pattern += c == 'z' ? "%f" : "%p";
        else if (!isQuoted && simple != std::string_view::npos)
            pattern += {'%', "ddHHMSffpzz"[simple]};
        else
            pattern.append(run, c);
        at += !isQuoted && format.substr(at).starts_with("AP") ? 2 : run;
    }
    return pattern;
}

} // namespace

DateFormat::DateFormat(std::string_view format) {
    if (equalsIgnoringCase(format, "dmy") || equalsIgnoringCase(format, "mdy")) {
        isDayFirst_ = equalsIgnoringCase(format, "dmy");
        return;
    }
    if (equalsIgnoringCase(format, "ymd")) {
        isYearFirst_ = true;
        return;
    }
    unit_ = format == "unix"                          ? 1
            : format == "unix-ms"                     ? 1e-3
            : format == "excel" || format == "julian" ? secondsPerDay
                                                      : 0;
    countAt1970_ = format == "excel" ? 25'569 : format == "julian" ? 2'440'587.5 : 0;
    if (unit_ != 0)
        return;

    pattern_ = format.find('%') == std::string_view::npos ? withPercentFields(format) : format;
    std::string letters;
    for (std::size_t at = 0; (at = pattern_.find('%', at)) != std::string::npos; at += 2)
        letters += at + 1 < pattern_.size() ? pattern_[at + 1] : '?';
    const auto once = [&](std::string_view any) {
        return letters.find_first_of(any) != std::string::npos &&
               letters.find_first_of(any) == letters.find_last_of(any);
    };
    if (letters.find_first_not_of("YymbBaAdHIMSfpzZ%") != std::string::npos || !once("Yy") ||
        !once("mbB") || !once("d"))
        throw Failure(compose("the date format ", cited(format), " is not ",
                              optionValues("date-format", {"dmy", "mdy", "ymd", "unix", "unix-ms",
                                                           "excel", "julian"}),
                              ", or a pattern with one day, month and "
                              "year, such as '%d/%m/%Y %H:%M' or 'dd/MM/yyyy HH:mm'"));
    if (letters.find_first_of("Yy") > letters.find('d'))
        isDayFirst_ = letters.find('d') < letters.find_first_of("mbB");
}

std::optional<Moment> DateFormat::read(std::string_view text) const {
    if (unit_ != 0) {
        const std::optional<double> number = parseFloat(withDecimalPoint(text));
        if (!number || !std::isfinite(*number))
            return std::nullopt;
        // Counts of days are exact to a millisecond at best.
        return unit_ > 1
                   ? Moment{std::round((*number - countAt1970_) * unit_ * 1e3) / 1e3, noOffset}
                   : Moment{*number / (unit_ < 1 ? 1e3 : 1), 0};
    }
    if (pattern_.empty()) {
        const DateReadings readings = readDate(text);
        return readings.moment(readings.certain      ? readings.certain
                               : isYearFirst_        ? readings.yearFirst
                               : isDayFirst_ == true ? readings.dayFirst
                                                     : readings.monthFirst);
    }
    DateScanner scanner(text);
    for (std::size_t at = 0; at < pattern_.size(); ++at) {
        const char c = pattern_[at];
        // A spreadsheet leaves the time out at midnight.
        if (scanner.atEnd() && c == ' ' && pattern_.compare(at, 3, " %H") == 0 &&
            at > pattern_.find("%d"))
            break;
        if (!(c == '%'   ? scanner.patternField(pattern_[++at])
              : c == ' ' ? scanner.spaces()
                         : scanner.character(c)))
            return std::nullopt;
    }
    const std::optional<double> instant = scanner.fields.instant();
    return scanner.atEnd() && instant && scanner.zoneChoices.empty()
               ? std::optional(Moment{*instant, scanner.offset()})
               : std::nullopt;
}

} // namespace dltl::core

#include "log/import/implied_dates.h"

#include "base/number_text.h"
#include "base/ranges.h"
#include "table/dates/dates.h"
#include "table/name_hints.h"
#include "table/types/evidence.h"

#include <map>

namespace dltl::core {
namespace {

/// 0 for a cell that is empty or zeros, and -1 for one that is no digits.
double digitsOfCell(Value cell) {
    if (!cell.is(Value::Kind::Str))
        return cell.isNumber() ? cell.real() : 0;
    const std::string_view text = trimmed(cell.text());
    return isMissingMarker(text)                ? 0
           : leadingDigits(text) == text.size() ? parseFloat(text).value_or(-1)
                                                : -1;
}

} // namespace

bool mayHoldCompactDates(std::string_view columnName) {
    const NameHints hints(columnName);
    return !namesPerson(columnName) && (hints.isDate || hints.isClock ||
                                        (!hints.isId && !hints.isQuantity && !hints.isOfParty));
}

void readCompactDates(Column& column, ImportReport& report) {
    if (column.type != ColumnType::Text && column.type != ColumnType::Integer)
        return;
    std::optional<double> example;
    bool hasDays = false;
    bool hasTimes = false;
    const auto fits = [&](double digits) {
        if (digits == 0)
            return true;
        example = example.value_or(digits);
        (digits < 1e8 ? hasDays : hasTimes) = true;
        return readCompactDate(digits).has_value();
    };
    if (!std::ranges::all_of(column.values, fits, digitsOfCell) ||
        !std::ranges::all_of(column.numbers, fits) || !example)
        return;
    Column dates{column.name, ColumnType::Date, std::move(column.numbers)};
    const auto ofCodes = transformed(column.values, digitsOfCell);
    for (const std::uint32_t code : column.codes)
        dates.numbers.push_back(ofCodes[code]);
    for (std::size_t row = 0; row < dates.numbers.size(); ++row) {
        if (const std::optional<double> instant = readCompactDate(dates.numbers[row]))
            dates.numbers[row] = *instant;
        else
            dates.setMissing(row);
    }
    dates.offsets.common = noOffset;
    dates.hasBareDays = hasDays;
    dates.holdsOnlyDays = !hasTimes;
    column = std::move(dates);
    report.note(ImportReport::Topic::DateFormat,
                compose(cited(column.name), " holds dates",
                        cellText(concat(" such as '", static_cast<std::int64_t>(*example), '\'')),
                        "; if they are numbers, give its ", optionFlag("type")));
}

bool isPlaceholderDay(Moment moment) {
    static const auto days =
        transformed(split("0001-01-01 1000-01-01 1601-01-01 1753-01-01 1800-01-01 1899-12-30 "
                          "1899-12-31 1900-01-01 "
                          "1901-01-01 1904-01-01 1970-01-01 2099-12-31 2999-12-31 3000-01-01 "
                          "4712-12-31 9999-01-01 9999-12-30 9999-12-31",
                          ' '),
                    [](std::string_view day) { return readDate(day).certain.value_or(0); });
    return std::ranges::any_of(
        days, [&](double day) { return day == moment.date() || day == moment.instant; });
}

void dropPlaceholderDates(Column& column, ImportReport& report) {
    constexpr double year = 365.25 * secondsPerDay;
    const auto isUnusual = [](double instant) {
        return instant < 2 * secondsPerDay || instant > 129 * year;
    };
    if (column.type != ColumnType::Date || std::ranges::none_of(column.numbers, isUnusual))
        return;
    const auto placeholderAt = [&](EventIndex row) {
        const std::optional<Moment> cell =
            isUnusual(column.numbers[row]) ? column.momentAt(row) : std::nullopt;
        return cell && isPlaceholderDay(*cell) ? cell : std::nullopt;
    };
    std::map<double, bool> isReal; // For each such day that occurs.
    for (EventIndex row = 0; row < column.numbers.size(); ++row)
        if (const std::optional<Moment> cell = placeholderAt(row))
            isReal.emplace(cell->date(), false);
    bool hasOthers = false;
    for (EventIndex row = 0; row < column.numbers.size() && !isReal.empty(); ++row) {
        if (!column.momentAt(row) || placeholderAt(row))
            continue;
        hasOthers = true;
        for (auto near = isReal.lower_bound(column.numbers[row] - 5 * year);
             near != isReal.end() && near->first < column.numbers[row] + 5 * year; ++near)
            near->second = true;
    }
    std::size_t count = 0;
    std::string example;
    for (EventIndex row = 0; row < column.numbers.size() && !isReal.empty(); ++row) {
        // A simulation's clock may start at 0, and stay within that day.
        if (const std::optional<Moment> cell = placeholderAt(row);
            cell && !isReal.at(cell->date()) &&
            (hasOthers || (cell->date() != 0 && cell->isMidnight()))) {
            if (++count == 1)
                example = formatDate(*cell).value_or("").substr(0, 10);
            column.setMissing(row);
        }
    }
    if (count > 0)
        report.note(ImportReport::Topic::MissingValues,
                    compose("read ", counted(count, "placeholder date"), " of ", cited(column.name),
                            " as missing", cellText(", such as " + cited(example))),
                    count);
}

} // namespace dltl::core

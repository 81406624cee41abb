#include "table/types/date_rules.h"

#include "base/number_text.h"
#include "calendar/time_zone.h"
#include "table/dates/dates.h"

#include <bit>

namespace dltl::core {
namespace {

using enum Evidence::Property;

template <typename Read>
ColumnRule ruleForDates(const Read& read) {
    return {.type = ColumnType::Date,
            .decode = [read](std::string_view cell, Arena&) -> std::optional<Value> {
                cell = trimmed(cell);
                if (isMissingMarker(cell) || isZeroDate(cell))
                    return Value();
                const std::optional<Moment> date = read(cell);
                return date ? std::optional(Value::ofDate(*date)) : std::nullopt;
            },
            .adviceIfMostFail = compose("give the ", optionFlag("date-format"), " that fits them")};
}

/// With the one of the offsets that the zone has at that time.
std::optional<Moment> inZone(double clock, std::span<const Offset> choices, const TimeZone* zone) {
    for (const Offset offset : choices)
        if (zone != nullptr && zone->at(clock - offset).offset == offset)
            return Moment{clock - offset, offset};
    return std::nullopt;
}

/// If the first part varies far more than the last, it is the day and not the year.
bool hasShortYearLast(const Evidence& evidence) {
    return evidence[NotYearFirst] || std::popcount(evidence.seen.firstParts) >=
                                         2 * std::popcount(evidence.seen.lastParts) + 3;
}

} // namespace

DateRules::DateRules(const ColumnsSeen& seen, const ImportOptions& options, ImportReport& report)
    : seen_(seen), options_(options), report_(report) {
    if (!options.dateFormat.empty())
        format_.emplace(options.dateFormat);
    if (!options.timeZone.empty())
        zone_ = TimeZone::named(options.timeZone);
    for (const Evidence& evidence : seen.evidence) {
        if (!evidence.most(evidence.dateCount()))
            continue;
        showsDayFirst_ = showsDayFirst_ || evidence[DayFirstOnly];
        showsMonthFirst_ = showsMonthFirst_ || evidence[MonthFirstOnly];
        showsShortYearLast_ = showsShortYearLast_ || hasShortYearLast(evidence);
    }
}

bool DateRules::fitsGivenFormat(std::size_t column) const {
    const Evidence& evidence = seen_.evidence[column];
    if (!hasGivenFormat() || (format_->isCount() && seen_.expected[column] != Expected::Times))
        return false;
    return std::ranges::any_of(std::array{NotDate, NotNumber, Number, OrderedDate}, [&](auto kind) {
        return evidence.most(evidence[kind].count) && format_->read(trimmed(evidence[kind].text));
    });
}

ColumnRule DateRules::inGivenFormat(std::size_t column) const {
    report_.note(ImportReport::Topic::DateFormat,
                 compose("the dates of ", cited(seen_.names[column]), " are read as ",
                         cited(options_.dateFormat)));
    const DateFormat format = format_.value_or(DateFormat("ymd"));
    ColumnRule rule = ruleForDates([format](std::string_view cell) { return format.read(cell); });
    const Evidence& evidence = seen_.evidence[column];
    rule.holdsOnlyDays =
        format.hasOnlyDays() || (options_.dateFormat == "excel" && !evidence[Fraction]);
    rule.hasBareDays = rule.holdsOnlyDays || evidence[BareDay];
    return rule;
}

DateRules::Order DateRules::orderOf(std::size_t column) const {
    const Evidence& evidence = seen_.evidence[column];
    const std::string name = cited(seen_.names[column]);
    if (format_ && format_->isYearFirst() &&
        (evidence[MayStartWithYear] || evidence[OnlyYearFirst]))
        return Order::YearFirst;
    const std::optional<bool> given = format_ ? format_->isDayFirst() : std::nullopt;
    if (given && seen_.expected[column] == Expected::Times)
        return *given ? Order::DayFirst : Order::MonthFirst;
    const auto choose = [](std::initializer_list<std::string_view> values) {
        return compose("; choose ", optionFlag("date-format"), ' ',
                       optionValues("date-format", values, " or "));
    };
    if (const CellCount& unclear =
            evidence[evidence[MayStartWithYear] ? MayStartWithYear : OnlyYearFirst];
        unclear && !given && !showsShortYearLast_ && !hasShortYearLast(evidence))
        throw Failure(compose("the year may be first or last in ", name, " (", unclear.example(),
                              ')', choose({"dmy", "mdy", "ymd"})));
    // Where the day comes first only between dots, the dates with slashes may be another country's.
    const bool hasTwoForms = evidence[Dotted] && evidence[UndottedEither];
    if (evidence[MonthFirstOnly] && (evidence[DayFirstOnly] || (hasTwoForms && !given)))
        throw Failure(compose(name, " has the day first (",
                              evidence[evidence[DayFirstOnly] ? DayFirstOnly : Dotted].example(),
                              ") and the month first (", evidence[MonthFirstOnly].example(), ')',
                              choose({"dmy", "mdy"})));
    if (evidence[MonthFirstOnly])
        return Order::MonthFirst;
    if (!evidence[EitherOrder] || evidence[hasTwoForms ? UndottedDayFirst : DayFirstOnly])
        return Order::DayFirst;
    if (!given && (hasTwoForms || showsDayFirst_ == showsMonthFirst_))
        throw Failure(compose("day and month cannot be told apart in ", name, " (",
                              evidence[hasTwoForms ? UndottedEither : EitherOrder].example(), ')',
                              choose({"dmy", "mdy"})));
    return given.value_or(showsDayFirst_) ? Order::DayFirst : Order::MonthFirst;
}

void DateRules::checkZoneNames(const Evidence& evidence, const std::string& name) const {
    const CellCount& unclear = evidence[UnclearZone];
    const DateReadings date = readDateInAnyZone(trimmed(unclear.text));
    const auto fits = [&](std::optional<double> clock) {
        return clock && inZone(*clock, date.zoneChoices, zone_.get());
    };
    if (unclear &&
        std::ranges::none_of(std::array{date.certain, date.dayFirst, date.monthFirst}, fits))
        throw Failure(compose("the name of the zone in ", name, " (", unclear.example(),
                              ") stands for several; give the ", optionFlag("time-zone"),
                              " that has it, such as Asia/Kolkata for India's IST"));
}

ColumnRule DateRules::asWritten(std::size_t column) const {
    const Evidence& evidence = seen_.evidence[column];
    const std::string name = cited(seen_.names[column]);
    const Order order = evidence[OrderedDate] ? orderOf(column) : Order::DayFirst;
    checkZoneNames(evidence, name);
    if (evidence.dateCount() > 0)
        report_.note(
            ImportReport::Topic::DateFormat,
            compose(
                name, " holds dates",
                cellText(" such as " +
                         cited(evidence[evidence[OrderedDate] ? OrderedDate : CertainDate].text)),
                !evidence[OrderedDate]       ? ""
                : order == Order::DayFirst   ? ", read as day, month, year"
                : order == Order::MonthFirst ? ", read as month, day, year"
                                             : ", read as year, month, day",
                evidence[ShortYear] ? "; short years are 1969 to 2068" : ""));
    ColumnRule rule = ruleForDates([order, zone = zone_](std::string_view cell) {
        const DateReadings date = readDateInAnyZone(cell);
        if (!date.isDate())
            return date.moment(readCompactDate(parseFloat(cell).value_or(0)));
        const std::optional<double> instant = date.certain                 ? date.certain
                                              : order == Order::DayFirst   ? date.dayFirst
                                              : order == Order::MonthFirst ? date.monthFirst
                                                                           : date.yearFirst;
        return instant && !date.zoneChoices.empty() ? inZone(*instant, date.zoneChoices, zone.get())
                                                    : date.moment(instant);
    });
    rule.sameAs = UsualReading::CertainDate;
    const bool hasCompactDays = trimmed(evidence[Number].text).size() == 8;
    rule.hasBareDays =
        evidence[BareDay] || (hasCompactDays && evidence[Number].count > evidence[Code].count);
    rule.holdsOnlyDays =
        rule.hasBareDays &&
        evidence[BareDay].count == evidence[CertainDate].count + evidence[OrderedDate].count;
    return rule;
}

} // namespace dltl::core

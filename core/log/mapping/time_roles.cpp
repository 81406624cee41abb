#include "log/mapping/time_roles.h"

#include "base/ranges.h"
#include "log/mapping/usual_names.h"
#include "table/dates/dates.h"

namespace dltl::core {
namespace {

using Places = std::vector<std::size_t>;

/// Leaves those for which `isWanted` holds, unless there are none.
template <typename IsWanted>
void prefer(Places& places, const IsWanted& isWanted) {
    Places wanted;
    std::ranges::copy_if(places, std::back_inserter(wanted), isWanted);
    if (!wanted.empty())
        places = std::move(wanted);
}

bool looksLikeOtherUnit(double time) {
    const bool isSpreadsheetDay = time > 20'000 && time < 80'000;
    const bool isJulianDay = time > 2'400'000 && time < 2'500'000; // As SQLite stores dates.
    const bool isCompactDate = time > 19e6 && time < 22e6;
    const bool isMilliseconds = time > 1e11;
    return isSpreadsheetDay || isJulianDay || isCompactDate || isMilliseconds;
}

class TimeFinder {
public:
    TimeFinder(Mapping& mapping, const TimesOfDay& clocks)
        : mapping_(mapping), clocks_(clocks), dates_(columnsOfEventDates(mapping, clocks)) {}

    void find() {
        const ImportOptions& options = mapping_.options;
        const std::optional<std::size_t> named = take(Role::Time);
        std::optional<std::size_t> start = take(Role::Start);
        if (options.startColumn.empty())
            start.reset();
        if (start)
            start = withDays(*start);
        std::erase(dates_, start);
        const std::optional<std::size_t> time = options.timeColumn.empty()
                                                    ? withFinestTimes(likeliestTime(named))
                                                : named ? std::optional(withDays(*named))
                                                        : std::nullopt;
        if (start && (!time || time == start || mapping_[*start].type != ColumnType::Date))
            throw Failure(compose(optionFlag("start"),
                                  " needs a column of dates, beside another for the ",
                                  optionFlag("timestamp"), " at which events end"));
        if (!time)
            return;
        checkTime(*time);
        mapping_.roles[Role::Time] = *time;
        const std::optional<std::size_t> fromClock = clocks_.completeTime(*time);
        refuseSplitTimes(*time);
        if (options.startColumn.empty() && !fromClock)
            start = likeliestStart(*time);
        if (start)
            clocks_.complete(*start);
        else if (options.startColumn.empty())
            start = fromClock;
        if (start)
            mapping_.roles[Role::Start] = *start;
    }

private:
    std::optional<std::size_t> take(Role role) {
        const auto entry = mapping_.roles.extract(role);
        return entry ? std::optional(entry.mapped()) : std::nullopt;
    }

    /// Each case may be over within a day, so the time of day must be the same too.
    bool isOfCases(std::size_t column) const {
        return mapping_.describesCases(column) &&
               std::ranges::all_of(clocks_.partnersOf(column),
                                   [&](std::size_t it) { return mapping_.describesCases(it); });
    }

    /// The column itself or, for one of times of day, its days.
    std::size_t withDays(std::size_t column) const {
        Places days = dates_;
        std::erase_if(days, [&](std::size_t it) {
            return std::ranges::count(clocks_.partnersOf(it), column) == 0;
        });
        return clocks_.holdsClocks(column) && days.size() == 1 ? days[0] : column;
    }

    std::optional<std::size_t> likeliestNamed(const Places& places, Role role) const {
        std::optional<std::pair<std::size_t, std::size_t>> best;
        for (const std::size_t column : places) {
            Places both = clocks_.partnersOf(column);
            both.push_back(column);
            for (const std::size_t named : both)
                if (const auto rank = rankOfName(mapping_.names[named], role);
                    rank && mapping_.hints[named].stem == mapping_.hints[column].stem &&
                    (!best || *rank < best->first))
                    best = {*rank, column};
        }
        return best ? std::optional(best->second) : std::nullopt;
    }

    std::optional<std::size_t> likeliestTime(std::optional<std::size_t> named) const {
        Places places = dates_;
        const bool isNamedNoDate =
            named && mapping_[*named].type != ColumnType::Date && !clocks_.holdsClocks(*named);
        const bool isWeakName =
            named && !mapping_.hints[*named].isDate && !mapping_.hints[*named].isClock;
        if (named && (places.empty() || (isNamedNoDate && !isWeakName)))
            return named;
        if (places.empty())
            return refuseUnreadDates();
        const std::optional<std::size_t> usual = likeliestNamed(places, Role::Time);
        if (usual && !mapping_.hints[*usual].isStart && !mapping_.hints[*usual].isEnd)
            return usual;
        if (places.size() > 1) {
            prefer(places, [&](std::size_t it) { return !isOfCases(it); });
            const std::size_t most = std::ranges::max(
                transformed(places, [&](std::size_t it) { return mapping_.filledCount(it); }));
            // Work that has not ended has no end.
            prefer(places, [&](std::size_t it) {
                return 2 * mapping_.filledCount(it) >= most || mapping_.hints[it].isEnd;
            });
        }
        const auto count = [&](bool NameHints::*hint) {
            return std::ranges::count_if(places,
                                         [&](std::size_t it) { return mapping_.hints[it].*hint; });
        };
        const bool hasUsual = usual && std::ranges::count(places, *usual) > 0;
        if (hasUsual && mapping_.hints[*usual].isEnd)
            return usual;
        const bool isInterval = count(&NameHints::isStart) == 1 && count(&NameHints::isEnd) == 1;
        if (isInterval && (places.size() == 2 || hasUsual))
            prefer(places, [&](std::size_t it) { return mapping_.hints[it].isEnd; });
        else if (hasUsual && rankOfName(mapping_.names[*usual], Role::Time) <
                                 rankOfName("startdate", Role::Time))
            return usual;
        // When a document was entered goes before the dates that were typed into it.
        prefer(places, [&](std::size_t it) {
            return mapping_.hints[it].isEntry && !clocks_.partnersOf(it).empty();
        });
        if (places.size() > 1)
            throw Failure(compose("the time could be any of ", mapping_.listed(places),
                                  "; name one with ", orNoTime()));
        if (!hasUsual && !isInterval &&
            2 * mapping_.filledCount(places[0]) < mapping_.table.rowCount)
            throw Failure(compose("most rows have no date in ", mapping_.listed(places),
                                  "; if it is the time, name it with ", orNoTime()));
        return places[0];
    }

    static Diagnostic orNoTime() {
        return compose(optionFlag("timestamp"), ", or keep the file's order with ",
                       optionWithValue("timestamp", "none"));
    }

    /// A column of days gives way to one that has the same days with their times.
    std::optional<std::size_t> withFinestTimes(std::optional<std::size_t> time) const {
        if (!time || mapping_[*time].type != ColumnType::Date)
            return time;
        const auto hasTimes = [&](std::size_t it) {
            return mapping_[it].anyDate([](Moment date) { return !date.isMidnight(); });
        };
        if (hasTimes(*time) || !clocks_.partnersOf(*time).empty())
            return time;
        if (const Places unread = unreadDates(); !unread.empty() && isOfCases(*time))
            refuseAsTime(unread[0]);
        Places finer = dates_;
        std::erase_if(finer, [&](std::size_t it) {
            for (EventIndex row = 0; row < mapping_.table.rowCount; ++row) {
                const std::optional<Moment> day = mapping_[*time].momentAt(row);
                const std::optional<Moment> other = mapping_[it].momentAt(row);
                if (day && (!other || other->date() != day->date()))
                    return true;
            }
            return !hasTimes(it) || mapping_.describesCases(it);
        });
        if (finer.size() > 1)
            prefer(finer, [&](std::size_t it) { return mapping_.hints[it].isEnd; });
        if (finer.size() > 1)
            throw Failure(compose("the time could be any of ", mapping_.listed(finer),
                                  "; name one with ", orNoTime()));
        return finer.empty() ? time : finer[0];
    }

    /// Times would be in the wrong order without a column that says AM or PM, or their zones.
    void refuseSplitTimes(std::size_t time) const {
        const auto isHalfOfDay = [](Value cell) {
            const std::string_view text = trimmed(cell.text());
            return text.empty() || equalsIgnoringCase(text, "am") || equalsIgnoringCase(text, "pm");
        };
        const Column& times = mapping_[time];
        const Places qualifiers = mapping_.where([&](std::size_t it) {
            const Column& cells = mapping_[it];
            if (cells.type != ColumnType::Text || cells.values.size() <= 2 ||
                mapping_.playsRole(it) || mapping_.givenTypes[it] || times.type != ColumnType::Date)
                return false;
            if (mapping_.hints[it].isZone)
                return !mapping_.describesCases(it) &&
                       !times.anyDate([](Moment date) { return date.offset != noOffset; });
            return std::ranges::all_of(cells.values, isHalfOfDay) &&
                   !times.anyDate([](Moment date) { return date.hour() > 12; });
        });
        if (!qualifiers.empty() && times.anyDate([](Moment date) { return !date.isMidnight(); }))
            throw Failure(compose(
                cited(mapping_.names[qualifiers[0]]), " seems to be a part of the times in ",
                cited(times.name), "; write it into those, or pass over it with ",
                optionFlag("type"), ' ', cited(mapping_.names[qualifiers[0]] + "=text")));
    }

    /// The columns that seem to hold times, in a form that is not known.
    Places unreadDates() const {
        return mapping_.where([&](std::size_t column) {
            const NameHints& hints = mapping_.hints[column];
            const Column& cells = mapping_[column];
            if (mapping_.playsRole(column) || hints.isPlan || hints.isDuration ||
                mapping_.givenTypes[column] || cells.name.starts_with(casePrefix) ||
                cells.type == ColumnType::Date)
                return false;
            const Value first = firstValue(column);
            if (first.isNumber())
                return hints.isDate && first.real() > 20'000;
            const auto startsWithDate = [](Value value) {
                const std::string_view text = trimmed(value.text());
                return readDate(text.substr(0, text.find_first_of(" T"))).isDate();
            };
            return (hints.isDate && std::ranges::count_if(first.text(), isAsciiDigit) >= 4) ||
                   (hints.isClock && readTimeOfDay(trimmed(first.text()))) ||
                   (startsWithDate(first) &&
                    2 * std::ranges::count_if(cells.values, startsWithDate) >=
                        std::ssize(cells.values));
        });
    }

    /// For a table with no column of dates that could be the time.
    std::optional<std::size_t> refuseUnreadDates() const {
        if (const Places suspects = unreadDates(); !suspects.empty())
            refuseAsTime(suspects[0]);
        if (const Places others = mapping_.where(
                [&](std::size_t it) { return mapping_[it].type == ColumnType::Date; });
            !others.empty())
            mapping_.report.note(
                ImportReport::Topic::Columns,
                compose("the dates in ", mapping_.listed(others),
                        " do not seem to say when events happened; if one does, name it with ",
                        optionFlag("timestamp")));
        return std::nullopt;
    }

    Value firstValue(std::size_t column) const {
        for (EventIndex row = 0; row < mapping_.table.rowCount; ++row)
            if (mapping_[column].keyAt(row) != noCell)
                return mapping_[column].at(row);
        return {};
    }

    [[noreturn]] void refuseAsTime(std::size_t column) const {
        const Column& cells = mapping_[column];
        const auto isNoDate = [&](std::size_t row) {
            const Value value = cells.at(static_cast<EventIndex>(row));
            return !value.is(Value::Kind::None) &&
                   (!cells.isCoded() || !readDate(trimmed(textOf(value))).isDate());
        };
        std::optional<std::size_t> first;
        const Occurrences found = mapping_.table.lines.where([&](std::size_t row) {
            if (first || !isNoDate(row))
                return false;
            first = row;
            return true;
        });
        if (!first)
            throw Failure(
                concat(cited(cells.name),
                       " cannot be the time column, because it is text such as a case id"));
        const std::string example = cited(textOf(cells.at(static_cast<EventIndex>(*first))));
        // Taken for seconds, a spreadsheet's days or milliseconds would pass or fail every time
        // limit.
        throw Failure(
            cells.isCoded()
                ? compose("the time column ", cited(cells.name), " holds ",
                          cellText(example, "a value"),
                          ", which is no date that is known here; give its ",
                          optionFlag("date-format"), ", choose another ", optionFlag("timestamp"),
                          " column, or use ", optionWithValue("timestamp", "none"))
                : compose("the time column ", cited(cells.name), " holds ",
                          cellText(example, "a number"), ", which may not be seconds; choose ",
                          optionWithValue("date-format", "excel"), " or ",
                          optionValues("date-format", {"julian"}), " (days), ",
                          optionValues("date-format", {"unix-ms", "unix"}),
                          " (seconds), or a pattern such as yyyyMMdd"),
            found.firstPlace());
    }

    void checkTime(std::size_t column) const {
        const Column& time = mapping_[column];
        if (time.type == ColumnType::Date)
            return;
        const double first = time.isCoded() ? 0 : firstValue(column).real();
        if (time.isCoded() || (!mapping_.givenTypes[column] && looksLikeOtherUnit(first)))
            refuseAsTime(column);
        if (mapping_.options.timeColumn.empty() && !dates_.empty())
            throw Failure(compose("the time could be the numbers in ", cited(time.name),
                                  " or the dates in ", mapping_.listed(dates_), "; name one with ",
                                  orNoTime()));
        mapping_.report.warn(
            ImportReport::Topic::DateFormat,
            compose("the time column ", cited(time.name),
                    " holds plain numbers, which are used as they are; if they are dates, give ",
                    optionFlag("date-format"), ' ',
                    optionValues("date-format", {"unix", "unix-ms", "excel"}), " or a pattern"));
    }

    std::optional<std::size_t> likeliestStart(std::size_t time) const {
        Places places = dates_;
        std::erase_if(places, [&](std::size_t it) {
            return it == time || !mapping_.hints[it].isStart || mapping_.hints[time].isStart ||
                   (isOfCases(it) && !mapping_.describesCases(time));
        });
        if (places.size() < 2)
            return places.empty() ? std::nullopt : std::optional(places[0]);
        if (const std::optional<std::size_t> usual = likeliestNamed(places, Role::Start))
            return usual;
        mapping_.report.note(ImportReport::Topic::Columns,
                             compose("the start could be any of ", mapping_.listed(places),
                                     "; to use x[start], name one with ", optionFlag("start")));
        return std::nullopt;
    }

    Mapping& mapping_;
    const TimesOfDay& clocks_;
    Places dates_;
};

} // namespace

std::vector<std::size_t> columnsOfEventDates(const Mapping& mapping, const TimesOfDay& clocks) {
    return mapping.where([&](std::size_t column) {
        return mapping[column].type == ColumnType::Date && !clocks.holdsClocks(column) &&
               !mapping.hints[column].isPlan && !mapping.names[column].starts_with(casePrefix) &&
               mapping.filledCount(column) > 0;
    });
}

void findTimeAndStart(Mapping& mapping, const TimesOfDay& clocks) {
    TimeFinder(mapping, clocks).find();
}

} // namespace dltl::core

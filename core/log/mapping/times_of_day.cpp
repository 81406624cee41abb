#include "log/mapping/times_of_day.h"

#include "base/number_text.h"
#include "base/ranges.h"
#include "log/import/implied_dates.h"
#include "table/dates/dates.h"
#include "table/types/evidence.h"

namespace dltl::core {
namespace {

template <typename Test>
bool everyDate(const Column& column, const Test& test) {
    return column.type == ColumnType::Date && column.missing.count() < column.numbers.size() &&
           !column.anyDate(std::not_fn(test));
}

/// Reads HHMMSS.
std::optional<Moment> clockOfDigits(double number) {
    if (number < 0 || number > 240'000)
        return std::nullopt;
    const auto digits = static_cast<int>(number);
    const int hours = digits / 10'000;
    const int minutes = digits / 100 % 100;
    return minutes < 60 && digits % 100 < 60
               ? std::optional(Moment{hours * 3'600.0 + minutes * 60 + digits % 100})
               : std::nullopt;
}

bool isBlankCell(Value cell) {
    return cell.is(Value::Kind::None) || isMissingMarker(trimmed(cell.text()));
}

/// Digits are read as text only in fours and sixes.
std::optional<Moment> clockOfText(Value cell) {
    const std::string_view text = trimmed(cell.text());
    if (leadingDigits(text) == text.size() && (text.size() == 4 || text.size() == 6))
        return clockOfDigits(parseFloat(text).value_or(-1) * (text.size() == 4 ? 100 : 1));
    return readTimeOfDay(text);
}

} // namespace

TimesOfDay::TimesOfDay(Mapping& mapping) : mapping_(mapping) {
    for (std::size_t column = 0; column < mapping.names.size(); ++column)
        if (everyDate(mapping[column], [](Moment date) { return date.isMidnight(); }))
            days_.insert(column);
    const std::string& choice = mapping.options.timeOfDayColumn;
    if (!choice.empty() && !meansNoColumn(choice, mapping.names))
        chosen_ = chosenColumn(mapping.names, choice, "time-of-day");
    for (std::size_t column = 0; column < mapping.names.size() && !days_.empty(); ++column) {
        const NameHints& hints = mapping.hints[column];
        const bool isName = mapping.playsRole(column) &&
                            &mapping[column] != mapping.find(Role::Time) &&
                            &mapping[column] != mapping.find(Role::Start);
        if (column != chosen_ &&
            (isName || days_.contains(column) || hints.isDuration || hints.isQuantity ||
             ((hints.isId || hints.isOfParty) && !hints.isClock) || mapping.givenTypes[column]))
            continue;
        if (const std::optional<Form> form = formOf(column, hints.isClock || column == chosen_))
            clocks_.emplace(column, *form);
    }
    if (chosen_ && !days_.empty() && !holdsClocks(*chosen_))
        throw Failure(compose(optionFlag("time-of-day"), " names ", cited(choice),
                              ", which does not hold times such as 14:30 or 143000"));
}

std::optional<TimesOfDay::Form> TimesOfDay::formOf(std::size_t column, bool isNamed) const {
    const Column& cells = mapping_[column];
    const auto formIf = [](bool holds, Form form) {
        return holds ? std::optional(form) : std::nullopt;
    };
    // Without a name to vouch for them, digits must stand behind a date and look like working
    // hours.
    const bool followsDays = column > 0 && days_.contains(column - 1);
    if (cells.type == ColumnType::Date)
        return formIf(everyDate(cells, isPlaceholderDay), Form::OnPlaceholderDay);
    if (cells.type == ColumnType::Number)
        return formIf(isNamed && std::ranges::all_of(cells.numbers,
                                                     [](double it) { return it >= 0 && it < 1; }),
                      Form::ShareOfDay);
    if (cells.type == ColumnType::Integer) {
        if ((!isNamed && !followsDays) ||
            !std::ranges::all_of(cells.numbers, [](double it) { return it >= 0 && it <= 240'000; }))
            return std::nullopt;
        const double latest = std::ranges::max(cells.numbers);
        const double scale = latest <= 2'400 ? 100 : 1;
        return formIf((isNamed ? latest >= 600 : latest >= 60'000) &&
                          std::ranges::all_of(
                              cells.numbers,
                              [&](double it) { return clockOfDigits(it * scale).has_value(); }),
                      scale == 1 ? Form::Digits : Form::HoursAndMinutes);
    }
    std::size_t written = 0;
    std::size_t digits = 0;
    std::size_t others = 0;
    bool hasWorkingHours = false;
    for (const Value cell : cells.values) {
        if (cells.type != ColumnType::Text || others > 20 + written)
            return std::nullopt;
        if (isBlankCell(cell))
            continue;
        const std::optional<Moment> clock = clockOfText(cell);
        const std::string_view text = trimmed(cell.text());
        ++(!clock ? others : leadingDigits(text) == text.size() ? digits : written);
        hasWorkingHours =
            hasWorkingHours || (clock && text.size() == 6 && clock->instant >= 6 * 3'600);
    }
    return formIf((written > 0 && written >= others) ||
                      (digits > 0 && (isNamed ? digits >= others
                                              : others == 0 && followsDays && hasWorkingHours)),
                  Form::Text);
}

std::vector<std::size_t> TimesOfDay::partnersOf(std::size_t days) const {
    std::vector<std::size_t> named;
    std::vector<std::size_t> free;
    if (!days_.contains(days))
        return {};
    const auto& hints = mapping_.hints;
    for (const auto& [clock, form] : clocks_) {
        // A clock belongs to the days that share its name, or else to those just before it.
        const bool isTaken =
            std::ranges::any_of(days_, [&, stem = &hints[clock].stem](std::size_t other) {
                return hints[other].stem == *stem;
            });
        const bool followsOther = clock > 0 && clock - 1 != days && days_.contains(clock - 1) &&
                                  !hints[clock].stem.empty();
        const bool isOfOtherEnd = (hints[clock].isStart && hints[days].isEnd) ||
                                  (hints[clock].isEnd && hints[days].isStart);
        if (hints[clock].stem == hints[days].stem)
            named.push_back(clock);
        else if (!isTaken && !followsOther && !isOfOtherEnd && !hints[clock].isPlan)
            free.push_back(clock);
    }
    return named.empty() ? free : named;
}

TimesOfDay::Reader TimesOfDay::readerOf(std::size_t clock) const {
    return [&clocks = mapping_[clock], form = clocks_.at(clock),
            ofCodes = transformed(mapping_[clock].values, clockOfText)](
               EventIndex row) -> std::optional<Moment> {
        if (form == Form::Text)
            return ofCodes[clocks.codes[row]];
        if (clocks.keyAt(row) == noCell)
            return std::nullopt;
        const Moment cell{clocks.numbers[row], clocks.offsets[row]};
        return form == Form::OnPlaceholderDay ? Moment{cell.clock() - cell.date()}
               : form == Form::ShareOfDay
                   ? Moment{std::round(cell.instant * secondsPerDay)}
                   : clockOfDigits(cell.instant * (form == Form::Digits ? 1 : 100));
    };
}

/// Few logs have most of their events before six in the morning.
bool TimesOfDay::mayBeDurations(std::size_t clock, std::size_t days) const {
    const NameHints& own = mapping_.hints[clock];
    if (own.stem == mapping_.hints[days].stem || own.isStart || own.isEnd || own.isEntry ||
        (own.isClock && own.stem.empty()))
        return false;
    const Reader clockAt = readerOf(clock);
    std::size_t early = 0;
    for (EventIndex row = 0; row < mapping_.table.rowCount; ++row)
        if (const std::optional<Moment> time = clockAt(row); time && time->instant < 6 * 3'600)
            ++early;
    return 2 * early > mapping_.filledCount(clock);
}

void TimesOfDay::add(std::size_t clock, Column& days) const {
    const Column& clocks = mapping_[clock];
    const Reader clockAt = readerOf(clock);
    Offsets offsets;
    days.holdsOnlyDays = days.hasBareDays = false;
    const Occurrences unreadable = mapping_.table.lines.where([&](std::size_t place) {
        const auto row = static_cast<EventIndex>(place);
        const std::optional<Moment> day = days.momentAt(row);
        if (!day)
            return false;
        const std::optional<Moment> read = clockAt(row);
        const Moment time = read.value_or(Moment());
        const bool hasOwnOffset = time.offset != noOffset;
        days.numbers[row] = (hasOwnOffset ? day->clock() : day->instant) + time.instant;
        offsets.set(row, hasOwnOffset ? time.offset : day->offset, days.numbers.size());
        days.hasBareDays = days.hasBareDays || !read;
        return !read && !isBlankCell(clocks.at(row));
    });
    days.offsets = std::move(offsets);
    mapping_.report.note(ImportReport::Topic::Columns,
                         concat("added the time of day in ", cited(clocks.name),
                                " to the dates of ", cited(days.name)));
    if (unreadable.count() > 0)
        mapping_.report.warn(ImportReport::Topic::UnreadableValues,
                             compose(counted(unreadable.count(), "value"), " of ",
                                     cited(clocks.name),
                                     " cannot be read as a time of day, so only the day is known: ",
                                     unreadable.places()),
                             unreadable.count());
}

void TimesOfDay::refuseUnreadablePartner(std::size_t days) const {
    const std::vector<std::size_t> suspects = mapping_.where([&](std::size_t column) {
        const NameHints& hints = mapping_.hints[column];
        const bool standsBeside =
            column == days + 1 && !hints.isDuration && !hints.isPlan && !holdsClocks(column) &&
            std::ranges::all_of(mapping_[column].numbers, [](double it) { return it < 24; });
        return days_.contains(days) && hints.isClock &&
               (standsBeside || hints.stem == mapping_.hints[days].stem) &&
               mapping_[column].type != ColumnType::Date && !mapping_.givenTypes[column] &&
               mapping_.filledCount(column) > 0;
    });
    if (!suspects.empty())
        throw Failure(compose(cited(mapping_.names[days]), " has no time of day, and ",
                              mapping_.listed(suspects),
                              " cannot be read as one, such as 14:30; to go by days alone, use ",
                              optionWithValue("time-of-day", "none")));
}

void TimesOfDay::complete(std::size_t days) const {
    if (meansNoColumn(mapping_.options.timeOfDayColumn, mapping_.names))
        return;
    const std::vector<std::size_t> partners = partnersOf(days);
    if (partners.empty())
        return refuseUnreadablePartner(days);
    if (partners.size() > 1)
        throw Failure(compose("the time of day of ", cited(mapping_.names[days]), " could be in ",
                              mapping_.listed(partners), "; name one with ",
                              optionFlag("time-of-day"), ", or use ",
                              optionWithValue("time-of-day", "none")));
    if (mayBeDurations(partners[0], days))
        throw Failure(
            compose(mapping_.listed(partners), " may hold durations or the times of day of ",
                    cited(mapping_.names[days]), "; name it with ", optionFlag("time-of-day"),
                    ", or use ", optionWithValue("time-of-day", "none")));
    add(partners[0], mapping_[days]);
}

std::optional<std::size_t> TimesOfDay::completeTime(std::size_t days) const {
    Column& time = mapping_[days];
    if (chosen_ && !days_.contains(days))
        throw Failure(compose(optionFlag("time-of-day"), " needs a time column of days, which ",
                              cited(time.name), " is not"));
    const std::vector<std::size_t> partners =
        mapping_.options.timeOfDayColumn.empty() ? partnersOf(days) : std::vector<std::size_t>();
    const auto partnerThat = [&](bool NameHints::*hint) {
        const auto found = std::ranges::find_if(
            partners, [&](std::size_t it) { return mapping_.hints[it].*hint; });
        return partners.size() == 2 && found != partners.end() ? std::optional(*found)
                                                               : std::nullopt;
    };
    const std::optional<std::size_t> start = partnerThat(&NameHints::isStart);
    const std::optional<std::size_t> end = partnerThat(&NameHints::isEnd);
    if (!start || !end || start == end) {
        chosen_ ? add(*chosen_, time) : complete(days);
        return std::nullopt;
    }
    Column starts = time;
    add(*start, starts);
    add(*end, time);
    for (EventIndex row = 0; row < time.numbers.size(); ++row) {
        if (mapping_[*start].keyAt(row) == noCell)
            starts.setMissing(row);
        if (mapping_[*end].keyAt(row) == noCell)
            time.setMissing(row);
        else if (time.numbers[row] < starts.numbers[row]) // It went on past midnight.
            time.numbers[row] += secondsPerDay;
    }
    starts.name = standardNameOf(Role::Start);
    return mapping_.append(std::move(starts));
}

} // namespace dltl::core

#include "rules/calendar_settings.h"

#include "base/diagnostic.h"
#include "base/qt_text.h"
#include "base/text.h"
#include "table/dates/dates.h"

#include <QRegularExpression>

namespace dltl::core {
namespace {

constexpr auto anyCase =
    QRegularExpression::CaseInsensitiveOption | QRegularExpression::UseUnicodePropertiesOption;

/// Some days, and the hours that they have.
struct Rota {
    std::vector<int> days;
    std::vector<Shift> shifts;
};

std::optional<int> weekdayIn(const QString& word) {
    const std::string name = word.toStdString();
    return readWeekday(word.endsWith("days", Qt::CaseInsensitive) ? name.substr(0, name.size() - 1)
                                                                  : name);
}

std::optional<std::int32_t> timeOfDayIn(const QString& word) {
    static const QRegularExpression shape(R"(\A(\d\d?)(?:[:.h](\d\d))?\s*(am|pm)?\z)", anyCase);
    const QRegularExpressionMatch time = shape.match(word);
    const int hour = time.captured(1).toInt();
    const int minute = time.captured(2).toInt();
    const QString half = time.captured(3).toLower();
    // "9 to 5" would be a night shift.
    if (!time.hasMatch() || (half.isEmpty() && time.captured(2).isEmpty()) || minute > 59 ||
        (half.isEmpty() ? 60 * hour + minute > 24 * 60 : hour < 1 || hour > 12))
        return std::nullopt;
    return 3'600 * (half.isEmpty() ? hour : hour % 12 + (half == "pm" ? 12 : 0)) + 60 * minute;
}

void addShift(Rota& rota, Shift shift) {
    constexpr std::int32_t day = secondsPerDay;
    constexpr std::int32_t longestBreak = 4 * 3'600;
    shift.begin %= day;
    shift.end += shift.end <= shift.begin ? day : 0;
    // A night shift goes on after its break.
    if (const std::int32_t pause =
            rota.shifts.empty() ? -1 : shift.begin + day - rota.shifts.back().end;
        pause >= 0 && pause <= longestBreak && shift.end <= rota.shifts.front().begin)
        shift = {shift.begin + day, shift.end + day};
    rota.shifts.push_back(shift);
}

/// "9:00 to 5:00" and "1:00 to 5:00" would be night shifts.
bool mayMeanAfternoon(const QString& beginText, const QString& endText, Shift shift) {
    constexpr std::int32_t hour = 3'600;
    if (endText.endsWith('m', Qt::CaseInsensitive) || shift.end == 0 || shift.end >= 12 * hour)
        return false;
    const bool isPadded = endText.startsWith('0');
    return shift.end < shift.begin ? shift.begin < 13 * hour
                                   : !isPadded && !beginText.endsWith('m', Qt::CaseInsensitive) &&
                                         (shift.end == shift.begin || shift.end <= 7 * hour);
}

void readRotas(const std::string& line, std::vector<Rota>& rotas) {
    static const QRegularExpression item(
        R"(\G[\s,;&:]*(?:(?:and|on|from|are|is)\s+)*(?:(every\s*day|daily)|(\d[\d:.h]*(?:\s*[ap]m)?|\p{L}+)(?:\s*(?:-|–|\bto\b|\bthrough\b|\buntil\b)\s*(\d[\d:.h]*(?:\s*[ap]m)?|\p{L}+))?))",
        anyCase);
    const QString text = qt(trimmed(line));
    const auto refusal = [&](const QString& at) {
        return Failure(concat("working hours are written as Monday to Friday 08:00 to 17:00",
                              at.isEmpty() ? ""
                                           : concat(", and ", cited(at.trimmed().toStdString()),
                                                    " does not fit that")));
    };
    if (text.isEmpty())
        throw refusal({});
    rotas.emplace_back();
    bool areHoursFirst = false;
    for (qsizetype at = 0; at < text.size();) {
        const QRegularExpressionMatch found = item.match(text, at);
        const QString last = found.captured(found.hasCaptured(3) ? 3 : 2);
        const std::optional<int> firstDay = found.hasCaptured(1) ? 0 : weekdayIn(found.captured(2));
        const std::optional<int> lastDay = found.hasCaptured(1) ? 6 : weekdayIn(last);
        const std::optional<std::int32_t> begin = timeOfDayIn(found.captured(2));
        const std::optional<std::int32_t> end = timeOfDayIn(found.captured(3));
        if (firstDay && lastDay) {
            if (!rotas.back().shifts.empty() && !areHoursFirst)
                rotas.emplace_back();
            for (int step = 0; step <= (*lastDay - *firstDay + 7) % 7; ++step)
                rotas.back().days.push_back((*firstDay + step) % 7);
        } else if (begin && end) {
            if (mayMeanAfternoon(found.captured(2), last, {*begin, *end}))
                throw Failure(
                    concat(cited(last.toStdString()),
                           " may be in the afternoon or at night; write it as 17:00, 5pm or 5am"));
            areHoursFirst = areHoursFirst || at == 0;
            if (areHoursFirst && !rotas.back().days.empty())
                rotas.emplace_back();
            addShift(rotas.back(), {*begin, *end});
        } else {
            throw refusal(found.hasMatch()
                              ? text.sliced(found.capturedStart(2),
                                            found.capturedEnd() - found.capturedStart(2))
                              : text.sliced(at));
        }
        at = found.capturedEnd();
    }
}

void addHours(std::vector<Shift>& day, Shift shift) {
    const auto known = std::ranges::find_if(
        day, [&](Shift it) { return it.begin < shift.end && shift.begin < it.end; });
    if (known == day.end())
        day.push_back(shift);
    else if (known->begin != shift.begin || known->end != shift.end)
        throw Failure("a day has two sets of working hours that overlap; name each day once");
}

WorkingWeek weekOf(const std::vector<std::string>& lines) {
    std::vector<Rota> rotas;
    for (const std::string& line : lines)
        readRotas(line, rotas);
    const WorkingWeek usual = WorkCalendar::usualWeek();
    // The days and the hours may each be stated on their own.
    const auto onlyDays =
        std::ranges::find_if(rotas, [](const Rota& it) { return it.shifts.empty(); });
    const auto onlyHours =
        std::ranges::find_if(rotas, [](const Rota& it) { return it.days.empty(); });
    WorkingWeek week = lines.empty() ? usual : WorkingWeek();
    for (const Rota& rota : rotas)
        for (const int day : !rota.days.empty()        ? rota.days
                             : onlyDays != rotas.end() ? onlyDays->days
                                                       : std::vector{0, 1, 2, 3, 4})
            for (const Shift shift : rota.shifts)
                addHours(week[day], shift);
    for (const Rota& rota : rotas)
        for (const int day : rota.days)
            if (week[day].empty())
                week[day] = onlyHours != rotas.end() ? onlyHours->shifts : usual[0];
    return week;
}

DayNumber holidayIn(const QString& text) {
    const DateReadings date = readDate(text.trimmed().toStdString());
    if (!date.certain || date.hasTime)
        throw Failure(concat("a holiday is written as 2025-12-25, and ",
                             cited(text.trimmed().toStdString()), " is not"));
    return dayNumberOf(*date.certain);
}

} // namespace

void CalendarSettings::overrideWith(const CalendarSettings& other) {
    // Hours alone do not replace a line that gives only the days.
    const auto has = [](const std::string& line, auto part) {
        std::vector<Rota> rotas;
        readRotas(line, rotas);
        return !(rotas[0].*part).empty();
    };
    const bool setsDays = std::ranges::any_of(
        other.workingHours, [&](const std::string& it) { return has(it, &Rota::days); });
    if (!other.workingHours.empty())
        std::erase_if(workingHours,
                      [&](const std::string& it) { return setsDays || has(it, &Rota::shifts); });
    std::ranges::copy(other.workingHours, std::back_inserter(workingHours));
    holidays = other.holidays.empty() ? holidays : other.holidays;
}

WorkCalendar calendarOf(const CalendarSettings& settings) {
    static const QRegularExpression between(R"(\s*(?:[,;]\s*and\s|[,;]|\sand\s)\s*)", anyCase);
    static const QRegularExpression through(R"(\s(?:to|through|-|–)\s)", anyCase);
    constexpr DayNumber longestRange = 366;
    std::vector<DayNumber> holidays;
    for (const std::string& line : settings.holidays) {
        for (const QString& item : qt(line).split(between, Qt::SkipEmptyParts)) {
            const QStringList ends = item.split(through);
            const DayNumber first = holidayIn(ends.size() > 2 ? item : ends.front());
            const DayNumber last = holidayIn(ends.back());
            if (last < first || last - first >= longestRange)
                throw Failure(concat("the holidays ", cited(item.toStdString()),
                                     " must go forward, by less than a year"));
            for (DayNumber day = first; day <= last; ++day)
                holidays.push_back(day);
        }
    }
    return WorkCalendar(weekOf(settings.workingHours), std::move(holidays));
}

} // namespace dltl::core

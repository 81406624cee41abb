#include "expr/calendar_question.h"

#include "base/text.h"

#include <atomic>
#include <bit>
#include <cmath>
#include <limits>
#include <vector>

namespace dltl::core {
namespace {

bool isDate(double time) {
    constexpr double year10000 = 253'402'300'800;
    return std::abs(time) < year10000;
}

double answerForDay(const CalendarQuestion& question, DayNumber day) {
    if (question.kind == CalendarQuestion::Kind::IsWorkingDay)
        return question.calendar->isWorkingDay(day) ? 1 : 0;
    const auto start =
        static_cast<double>(question.calendar->dueDay(day, question.span) * secondsPerDay);
    return question.kind == CalendarQuestion::Kind::Reached
               ? start
               : std::nextafter(start + secondsPerDay, start);
}

bool goesByDay(const CalendarQuestion& question) {
    return question.kind == CalendarQuestion::Kind::IsWorkingDay ||
           (question.keepsOrder() && question.span.goesByDates());
}

} // namespace

double CalendarQuestion::answer(double time) const {
    if (!isDate(time))
        return std::numeric_limits<double>::quiet_NaN();
    if (goesByDay(*this))
        return answerForDay(*this, dayNumberOf(time));
    if (kind == Kind::IsWorkingTime)
        return calendar->isWorkingTime(time) ? 1 : 0;
    return zone ? calendar->afterWork(time, span.seconds(), *zone)
                : calendar->afterWork(time, span.seconds());
}

void CalendarQuestion::answerAll(std::span<double> times) const {
    if (!goesByDay(*this)) {
        for (double& time : times)
            time = answer(time);
        return;
    }
    // Logs have few days and many events, so each thread keeps the answers for the days it has met.
    struct Known {
        std::uint64_t serial = 0;
        DayNumber day = 0;
        double answer = 0;
    };
    thread_local std::vector<Known> kept(2'048);
    const std::span known(kept);
    for (double& time : times) {
        if (!isDate(time)) {
            time = answer(time);
            continue;
        }
        const DayNumber day = dayNumberOf(time);
        Known& entry =
            known[static_cast<std::uint64_t>(day + static_cast<DayNumber>(serial) * 701) % 2'048];
        if (entry.serial != serial || entry.day != day)
            entry = {serial, day, answerForDay(*this, day)};
        time = entry.answer;
    }
}

void CalendarQuestion::appendFingerprint(std::string& key) const {
    key +=
        concat(static_cast<int>(kind), ' ', std::bit_cast<std::uint64_t>(span.count), ' ',
               static_cast<int>(span.unit), ' ', reinterpret_cast<std::uintptr_t>(calendar.get()),
               ' ', reinterpret_cast<std::uintptr_t>(zone.get()), ';');
}

std::uint64_t CalendarQuestion::nextSerial() {
    static std::atomic<std::uint64_t> last = 0;
    return ++last;
}

} // namespace dltl::core

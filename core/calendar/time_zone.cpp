#include "calendar/time_zone.h"

#include "base/diagnostic.h"
#include "base/qt_text.h"
#include "base/suggestions.h"
#include "base/text.h"

#include <QDateTime>
#include <QRegularExpression>
#include <QTimeZone>

#include <algorithm>
#include <limits>
#include <map>
#include <mutex>

namespace dltl::core {
namespace {

/// The calendar repeats itself after 400 years, and so do a zone's last rules.
constexpr double calendarCycle = 146'097.0 * secondsPerDay;
constexpr qint64 tableStart = -5'364'662'400; // 1800, before any zone's first change.
constexpr qint64 tableEnd = 16'725'225'600;   // 2500

double withinTable(double seconds) {
    constexpr double last = tableEnd - 7 * secondsPerDay;
    return seconds <= last ? seconds
                           : seconds - std::ceil((seconds - last) / calendarCycle) * calendarCycle;
}

/// Qt also takes POSIX rules such as `GMT+1`, whose sign is the opposite of what people mean.
bool isZoneName(const std::string& name, const std::vector<std::string>& listed) {
    static const QRegularExpression former(
        R"(\A[A-Z][A-Za-z]*(/[A-Z][\w+-]*)+\z|\A(CET|EET|WET|GMT)\z)");
    return std::ranges::binary_search(listed, name) || former.match(qt(name)).hasMatch();
}

Failure unknownZone(const std::string& name, const std::vector<std::string>& listed) {
    std::vector<std::string> near = nearNames(name, listed, Nearness::Slip);
    // People often give the city alone, or put it in another region.
    const auto cityOf = [](const std::string& zone) { return zone.substr(zone.rfind('/') + 1); };
    if (near.empty()) {
        std::vector<std::string> cities(listed.size());
        std::ranges::transform(listed, cities.begin(), cityOf);
        for (const std::string& city : nearNames(cityOf(name), cities, Nearness::Slip))
            near.push_back(listed[std::ranges::find(cities, city) - cities.begin()]);
    }
    return Failure(compose(
        optionFlag("time-zone"), " names ", cited(name), ", which is no known zone",
        near.empty() ? "; give one such as Europe/Rome, UTC or UTC+02:00" : didYouMean(near)));
}

} // namespace

std::vector<std::string> TimeZone::names() {
    std::vector<std::string> listed;
    for (const QByteArray& id : QTimeZone::availableTimeZoneIds()) {
        // Newer Qt lists the other files beside the zones, such as `localtime`: the computer's own.
        if (QChar::isUpper(static_cast<char32_t>(id.front())))
            listed.push_back(id.toStdString());
    }
    std::ranges::sort(listed);
    return listed;
}

std::shared_ptr<const TimeZone> TimeZone::named(const std::string& name) {
    static std::mutex mutex;
    static std::map<std::string, std::shared_ptr<const TimeZone>> known;
    const std::lock_guard lock(mutex);
    if (known.contains(name))
        return known.at(name);

    const std::vector<std::string> listed = names();
    const QTimeZone source =
        isZoneName(name, listed) ? QTimeZone(QByteArray::fromStdString(name)) : QTimeZone();
    if (!source.isValid())
        throw unknownZone(name, listed);
    const QDateTime first = QDateTime::fromSecsSinceEpoch(tableStart, QTimeZone::utc());
    const QDateTime last = QDateTime::fromSecsSinceEpoch(tableEnd, QTimeZone::utc());
    constexpr double always = -std::numeric_limits<double>::infinity();
    auto zone = std::make_shared<TimeZone>();
    zone->periods_ = {{always, always, source.offsetFromUtc(first)}};
    // `transitions` stops at the last change that the zone's file lists, before its rule takes
    // over.
    for (QTimeZone::OffsetData change = source.nextTransition(first);
         change.atUtc.isValid() && change.atUtc < last;
         change = source.nextTransition(change.atUtc.addSecs(1))) {
        const auto start = static_cast<double>(change.atUtc.toSecsSinceEpoch());
        if (const Offset before = zone->periods_.back().offset; change.offsetFromUtc != before)
            zone->periods_.push_back(
                {start, start + std::max(before, change.offsetFromUtc), change.offsetFromUtc});
    }
    return known[name] = std::move(zone);
}

Moment TimeZone::at(double instant) const {
    const auto next = std::ranges::upper_bound(periods_, withinTable(instant), {}, &Period::start);
    return {instant, std::prev(next)->offset};
}

Moment TimeZone::whenClocksShow(double clock) const {
    const auto next =
        std::ranges::upper_bound(periods_, withinTable(clock), {}, &Period::firstClock);
    return at(clock - std::prev(next)->offset);
}

double TimeZone::nextChange(double instant) const {
    const auto next = std::ranges::upper_bound(periods_, instant, {}, &Period::start);
    return next == periods_.end() ? std::numeric_limits<double>::infinity() : next->start;
}

bool TimeZone::repeats(double clock) const {
    const double folded = withinTable(clock);
    const auto next = std::ranges::upper_bound(periods_, folded, {}, &Period::firstClock);
    return next != periods_.end() && next->offset < std::prev(next)->offset &&
           folded >= next->start + next->offset;
}

} // namespace dltl::core

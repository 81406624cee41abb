#include "report/log_profile.h"

#include "base/ranges.h"
#include "base/string_pool.h"
#include "base/text.h"
#include "insight/time_words.h"
#include "log/display.h"

#include <cmath>
#include <limits>
#include <numeric>
#include <tuple>
#include <utility>

namespace dltl::core {
namespace {

std::vector<std::size_t> countCodes(const Column& column) {
    std::vector<std::size_t> counts(column.values.size());
    for (const std::uint32_t code : column.codes)
        ++counts[code];
    return counts;
}

std::vector<std::size_t> countAtoms(const EventLog& log) {
    std::map<const Column*, std::vector<std::size_t>> codeCounts;
    std::map<const Column*, std::vector<std::optional<AtomId>>> shared;
    std::vector<std::size_t> counts(log.atoms().size());
    for (AtomId atom = 0; atom < counts.size(); ++atom) {
        const std::vector<AtomSource>& sources = log.sourcesOf(atom);
        for (const auto& [column, code] : sources) {
            if (!codeCounts.contains(column))
                codeCounts[column] = countCodes(*column);
            if (sources.size() == 1) {
                counts[atom] = codeCounts[column][code];
                continue;
            }
            shared[column].resize(column->values.size());
            shared[column][code] = atom;
        }
    }
    // An event may hold one atom in several columns, and then counts once.
    std::vector<std::size_t> lastCounted(counts.size(), log.eventCount());
    for (EventIndex event = 0; !shared.empty() && event < log.eventCount(); ++event)
        for (const auto& [column, atoms] : shared)
            if (const std::optional<AtomId> atom = atoms[column->codes[event]];
                atom && std::exchange(lastCounted[*atom], event) != event)
                ++counts[*atom];
    return counts;
}

AttributeProfile profileOrdered(const Column& column, std::size_t eventCount) {
    AttributeProfile profile{&column};
    double least = std::numeric_limits<double>::infinity();
    double greatest = -least;
    EventIndex leastAt = 0;
    EventIndex greatestAt = 0;
    for (EventIndex event = 0; event < eventCount; ++event) {
        if (const Value value = column.at(event); value.isNumber()) {
            ++profile.presentCount;
            if (value.real() < least)
                std::tie(least, leastAt) = std::pair(value.real(), event);
            if (value.real() > greatest)
                std::tie(greatest, greatestAt) = std::pair(value.real(), event);
        }
    }
    const auto text = [&](EventIndex event) { return readableValueAt(column, event); };
    if (least <= greatest)
        profile.range =
            least == greatest ? text(leastAt) : concat(text(leastAt), " to ", text(greatestAt));
    return profile;
}

AttributeProfile profileCoded(const Column& column) {
    constexpr std::size_t mostExamples = 8;
    AttributeProfile profile{&column};
    const std::vector<std::size_t> counts = countCodes(column);
    std::vector<std::string> examples;
    std::size_t distinct = 0;
    for (std::size_t code = 0; code < counts.size(); ++code) {
        if (counts[code] == 0 || column.values[code].is(Value::Kind::None))
            continue;
        profile.presentCount += counts[code];
        if (++distinct <= mostExamples)
            examples.push_back(valueText(column, column.values[code]));
    }
    std::ranges::sort(examples, sortsNaturallyBefore);
    if (distinct > 0)
        profile.range = concat(counted(distinct, "value"), ": ", join(examples, ", "),
                               distinct > mostExamples ? ", ..." : "");
    return profile;
}

void findVariants(const EventLog& log, LogProfile& profile) {
    const Column* activity = activityColumn(log);
    StringPool sequences;
    for (std::size_t trace = 0; trace < log.traceCount(); ++trace) {
        const EventRange events = log.eventsOf(trace);
        profile.variants.push_back(
            activity == nullptr
                ? sequences.intern(std::to_string(events.size()))
                : sequences.intern({reinterpret_cast<const char*>(&activity->codes[events.begin]),
                                    events.size() * sizeof activity->codes[0]}));
    }
    profile.variantCount = sequences.size();
}

void findTimes(const EventLog& log, const Column& time, LogProfile& profile) {
    profile.times.resize(log.traceCount());
    for (EventIndex event = 0; event < log.eventCount(); ++event) {
        if (const std::optional<Moment> moment = TimeWords::momentAt(time, event)) {
            auto& [first, last] = profile.times[log.traceOf(event)];
            first = moment->instant < first.instant ? *moment : first;
            last = moment->instant > last.instant ? *moment : last;
        }
    }
    std::vector<double> lengths = transformed(profile.times, &CaseTimes::seconds);
    std::ranges::nth_element(lengths, lengths.begin() + std::ssize(lengths) / 2);
    profile.medianSeconds = std::max(0.0, lengths[lengths.size() / 2]);
    if (time.holdsDates() && log.asOf())
        profile.asOf = readableDate(time.momentNear(*log.asOf()), false);
}

std::string_view takeNumber(std::string_view& text) {
    std::string_view digits = text.substr(0, leadingDigits(text));
    text.remove_prefix(digits.size());
    digits.remove_prefix(std::min(digits.find_first_not_of('0'), digits.size()));
    return digits;
}

} // namespace

bool sortsNaturallyBefore(std::string_view a, std::string_view b) {
    while (!a.empty() && !b.empty()) {
        if (isAsciiDigit(a[0]) && isAsciiDigit(b[0])) {
            const std::string_view first = takeNumber(a);
            const std::string_view second = takeNumber(b);
            if (first != second)
                return std::pair(first.size(), first) < std::pair(second.size(), second);
        } else if (a[0] != b[0]) {
            return a < b;
        } else {
            a.remove_prefix(1);
            b.remove_prefix(1);
        }
    }
    return a.size() < b.size();
}

LogProfile profileLog(const EventLog& log, const Job& job) {
    LogProfile profile{countAtoms(log)};
    for (const Column* column : log.attributes()) {
        job.throwIfCancelled();
        profile.attributes.push_back(column->isCoded() && !column->holdsDates()
                                         ? profileCoded(*column)
                                         : profileOrdered(*column, log.eventCount()));
    }
    findVariants(log, profile);
    if (const Column* time = log.column(Role::Time))
        findTimes(log, *time, profile);
    if (const Column* activities = activityColumn(log))
        profileActivities(*activities, profile);
    for (std::size_t trace = 0; trace < log.traceCount(); ++trace)
        profile.longestId = log.traceId(trace).size() > log.traceId(profile.longestId).size()
                                ? trace
                                : profile.longestId;

    profile.naturalOrder.resize(log.traceCount());
    std::iota(profile.naturalOrder.begin(), profile.naturalOrder.end(), 0);
    std::ranges::stable_sort(profile.naturalOrder, [&](std::uint32_t a, std::uint32_t b) {
        return sortsNaturallyBefore(log.traceId(a), log.traceId(b));
    });
    return profile;
}

} // namespace dltl::core

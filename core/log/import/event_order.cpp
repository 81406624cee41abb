#include "log/import/event_order.h"

#include "base/parallel.h"
#include "log/plain_values.h"

#include <functional>
#include <limits>
#include <map>
#include <numeric>

namespace dltl::core {
namespace {

constexpr std::size_t tracesInPart = 4'096;
constexpr double beforeAll = -std::numeric_limits<double>::infinity();

std::optional<double> numberAt(const Column* column, EventIndex row) {
    if (column == nullptr)
        return std::nullopt;
    if (!column->isCoded())
        return column->hasMissing() && column->missing[row] ? std::nullopt
                                                            : std::optional(column->numbers[row]);
    const Value value = column->at(row);
    return value.isNumber() ? std::optional(value.real()) : std::nullopt;
}

/// For each code of a text column, its place among the texts: as numbers, if all are.
std::vector<double> ranksOfTexts(const Column& column) {
    std::vector<std::pair<double, std::string>> keys;
    bool areNumbers = true;
    for (const Value value : column.values) {
        const std::optional<Value> number = numberIn(textOf(value));
        areNumbers = areNumbers && (number || value.is(Value::Kind::None));
        keys.emplace_back(number ? number->real() : 0, textOf(value));
    }
    std::vector<std::size_t> codes(keys.size());
    std::iota(codes.begin(), codes.end(), 0);
    std::ranges::sort(codes, [&](std::size_t a, std::size_t b) {
        return areNumbers ? keys[a] < keys[b] : keys[a].second < keys[b].second;
    });
    std::vector<double> ranks(keys.size());
    for (std::size_t rank = 0; rank < codes.size(); ++rank)
        ranks[codes[rank]] = static_cast<double>(rank);
    return ranks;
}

struct OrderTally {
    std::vector<std::uint32_t> changedTraces; ///< Or, in the file's order, those that go backwards.
    std::size_t ties = 0;
};

class TraceSorter {
public:
    TraceSorter(const OrderColumns& columns, const std::vector<double>& ranks)
        : columns_(columns), ranks_(ranks) {}

    /// An event with no time stays behind the one before it.
    void sort(std::span<EventIndex> rows) {
        keys_.clear();
        Key key;
        for (const EventIndex row : rows) {
            std::optional<double> time = numberAt(columns_.time, row);
            if (!time)
                time = numberAt(columns_.start, row);
            key = {time.value_or(key.time), tieBreakerAt(row).value_or(key.tieBreaker),
                   keys_.size(), row};
            keys_.push_back(key);
        }
        if (columns_.time != nullptr && columns_.time->mixesDaysAndTimes())
            placeBareDays();
        std::ranges::sort(keys_);
        std::ranges::transform(keys_, rows.begin(), &Key::row);
    }

private:
    struct Key {
        double time = beforeAll;
        double tieBreaker = beforeAll;
        std::size_t place = 0;
        EventIndex row = 0;

        auto operator<=>(const Key&) const = default;
    };

    std::optional<double> tieBreakerAt(EventIndex row) const {
        if (ranks_.empty())
            return numberAt(columns_.sorting, row);
        const std::uint32_t code = columns_.sorting->codes[row];
        return code == 0 ? std::nullopt : std::optional(ranks_[code]);
    }

    /// A day without a time ties with all of that day, so it follows those that are listed before
    /// it.
    void placeBareDays() {
        std::ranges::stable_sort(keys_, {}, &Key::tieBreaker);
        std::map<double, double> latestOfDay;
        for (Key& key : keys_) {
            if (const std::optional<Moment> moment = columns_.time->momentAt(key.row)) {
                double& latest = latestOfDay.emplace(moment->date(), key.time).first->second;
                latest = std::max(latest, key.time);
                key.time = moment->isMidnight() ? latest : key.time;
            }
        }
    }

    const OrderColumns& columns_;
    const std::vector<double>& ranks_;
    std::vector<Key> keys_;
};

/// Adds the trace's steps in time to the counts.
void countSteps(std::span<const EventIndex> rows, const Column* time, std::size_t& rises,
                std::size_t& falls, std::size_t& ties) {
    std::optional<double> previous;
    for (const EventIndex row : rows) {
        if (const std::optional<double> now = numberAt(time, row)) {
            // The midnight of a bare day is no step from a time on that day.
            const bool isSameDay = previous && time->hasBareDays && *now < *previous &&
                                   *previous - *now < secondsPerDay &&
                                   Moment{*now, time->offsets[row]}.isMidnight();
            if (previous)
                ++(*now > *previous ? rises : *now == *previous || isSameDay ? ties : falls);
            previous = now;
        }
    }
}

/// Whether time rises at every step of each trace, as it mostly does. That is much quicker to see
/// without a stop at each trace's end. It also brings the times into the cache.
bool risesInEach(std::span<const EventIndex> rows, std::span<const EventIndex> starts,
                 const Column& time) {
    if (time.isCoded() || time.hasMissing() || rows.empty())
        return false;
    constexpr std::size_t ahead = 48;
    const double* const times = time.numbers.data();
    const auto failsToRise = [&](std::size_t i) {
        return times[rows[i]] > times[rows[i - 1]] ? 0U : 1U;
    };
    std::size_t failures = 0;
    for (std::size_t i = 1; i < rows.size(); ++i) {
        __builtin_prefetch(times + rows[std::min(i + ahead, rows.size() - 1)]);
        failures += failsToRise(i);
    }
    for (const EventIndex start : starts.subspan(1))
        failures -= failsToRise(start - starts[0]);
    return failures == 0;
}

void reportOrder(const Traces& traces, const OrderTally& tally, const OrderColumns& columns,
                 bool keepsFileOrder, bool isReversed, ImportReport& report) {
    using Topic = ImportReport::Topic;
    const std::size_t changed = tally.changedTraces.size();
    std::vector<std::string> examples;
    for (std::size_t i = 0; i < std::min<std::size_t>(changed, 3); ++i)
        examples.emplace_back(traces.ids[tally.changedTraces[i]]);
    const std::string sorting = columns.sorting != nullptr ? cited(columns.sorting->name) : "";
    if (keepsFileOrder && changed > 0)
        report.warn(Topic::ReorderedCases,
                    concat("time goes backwards in ", counted(changed, "case"),
                           "; events keep their order in the file"),
                    changed);
    else if (changed > 0)
        report.note(Topic::ReorderedCases,
                    concat(isReversed ? "the file has the newest events first; " : "", "sorted by ",
                           columns.time == nullptr ? sorting
                           : sorting.empty()       ? "time"
                                                   : "time and then " + sorting,
                           ", which reordered ", counted(changed, "case"),
                           changed > examples.size() ? ", such as " : ": ", citedList(examples)),
                    changed);
    if (tally.ties > 0)
        report.note(Topic::Ties,
                    concat(counted(tally.ties, "tie"),
                           " in time between neighbouring events; they ",
                           !sorting.empty() ? "go by " + sorting
                           : isReversed     ? "are read from the end of the file"
                                            : "keep their order in the file"),
                    tally.ties);
}

} // namespace

TimeSurvey surveyTimes(const Traces& traces, const std::vector<EventIndex>& rows,
                       const Column* time, int threads, std::span<const std::size_t> fileEnds) {
    std::vector<TimeSurvey> parts(traces.ids.size() / tracesInPart + 1);
    parallelFor(threads, parts.size(), [&](std::size_t part) {
        TimeSurvey found;
        std::size_t ties = 0;
        const std::size_t firstTrace = std::min(traces.ids.size(), part * tracesInPart);
        const std::size_t endTrace = std::min(traces.ids.size(), firstTrace + tracesInPart);
        const std::span ofPart(rows.data() + traces.starts[firstTrace],
                               rows.data() + traces.starts[endTrace]);
        if (fileEnds.size() < 2 && time != nullptr &&
            risesInEach(ofPart, std::span(traces.starts).subspan(firstTrace, endTrace - firstTrace),
                        *time)) {
            parts[part].rises = ofPart.size() - (endTrace - firstTrace);
            return;
        }
        for (std::size_t trace = firstTrace; trace < endTrace; ++trace) {
            const std::span events(rows.data() + traces.starts[trace],
                                   rows.data() + traces.starts[trace + 1]);
            const std::size_t before = found.rises;
            for (auto first = events.begin(); first != events.end();) {
                const auto fileEnd = std::ranges::upper_bound(fileEnds, *first);
                const auto last = fileEnds.size() < 2
                                      ? events.end()
                                      : std::lower_bound(first, events.end(), *fileEnd);
                countSteps({first, last}, time, found.rises, found.falls, ties);
                first = last;
            }
            if (found.rises - before + 1 < events.size())
                found.unsortedTraces.push_back(static_cast<std::uint32_t>(trace));
        }
        parts[part] = std::move(found);
    });
    TimeSurvey survey;
    for (const TimeSurvey& part : parts) {
        survey.unsortedTraces.insert(survey.unsortedTraces.end(), part.unsortedTraces.begin(),
                                     part.unsortedTraces.end());
        survey.rises += part.rises;
        survey.falls += part.falls;
    }
    return survey;
}

Ordering orderEvents(const Traces& traces, std::vector<EventIndex>& rows,
                     const OrderColumns& columns, const TimeSurvey& survey,
                     const LoadOptions& options, ImportReport& report) {
    const std::string& order = options.import.order;
    const bool keepsFileOrder = order == "file";
    if (!order.empty() && order != "time" && !keepsFileOrder)
        throw Failure(compose(optionFlag("order"), " takes ",
                              optionValues("order", {"time", "file"}, " or "), ", not ",
                              cited(order)));
    if (keepsFileOrder && !options.import.orderBy.empty())
        throw Failure(compose(optionFlag("order-by"), " has no effect with ",
                              optionWithValue("order", "file")));
    if (columns.time == nullptr && columns.sorting == nullptr)
        return {};
    const bool isReversed = !keepsFileOrder && survey.isNewestFirst();
    const std::vector<double> ranks = columns.sorting != nullptr && columns.sorting->isCoded()
                                          ? ranksOfTexts(*columns.sorting)
                                          : std::vector<double>();
    std::vector<std::uint32_t> unsorted = survey.unsortedTraces;
    // A bare day may belong behind a later time of that day, where the file is not in that order.
    if (columns.time != nullptr && columns.time->mixesDaysAndTimes() &&
        (isReversed || columns.sorting != nullptr)) {
        unsorted.resize(traces.ids.size());
        std::iota(unsorted.begin(), unsorted.end(), 0);
    }
    std::vector<OrderTally> parts(unsorted.size() / tracesInPart + 1);
    parallelFor(options.threads, parts.size(), [&](std::size_t part) {
        TraceSorter sorter(columns, ranks);
        OrderTally tally;
        for (std::size_t i = part * tracesInPart;
             i < std::min(unsorted.size(), (part + 1) * tracesInPart); ++i) {
            const std::span events(rows.data() + traces.starts[unsorted[i]],
                                   rows.data() + traces.starts[unsorted[i] + 1]);
            if (isReversed)
                std::ranges::reverse(events);
            if (!keepsFileOrder)
                sorter.sort(events);
            std::size_t rises = 0;
            std::size_t falls = 0;
            countSteps(events, columns.time, rises, falls, tally.ties);
            if (keepsFileOrder ? falls > 0 : !std::ranges::is_sorted(events))
                tally.changedTraces.push_back(unsorted[i]);
        }
        parts[part] = std::move(tally);
    });
    OrderTally all;
    for (const OrderTally& part : parts) {
        all.changedTraces.insert(all.changedTraces.end(), part.changedTraces.begin(),
                                 part.changedTraces.end());
        all.ties += part.ties;
    }
    reportOrder(traces, all, columns, keepsFileOrder, isReversed, report);
    if (columns.time == nullptr)
        return {};
    return {.isByTime = !keepsFileOrder || all.changedTraces.empty(),
            .leavesTiesOpen = !keepsFileOrder && columns.sorting == nullptr,
            .hasTies = all.ties > 0 || columns.time->mixesDaysAndTimes()};
}

std::vector<EventIndex> placesOfRows(std::vector<EventIndex> rows, const Traces& traces,
                                     const Column* time, bool isNewestFirst, bool hasTies) {
    if (isNewestFirst)
        std::ranges::transform(rows, rows.begin(), std::bit_not());
    for (std::size_t trace = 0; hasTies && trace < traces.ids.size(); ++trace)
        for (EventIndex event = traces.starts[trace] + 1; event < traces.starts[trace + 1]; ++event)
            if (numberAt(time, event) == numberAt(time, event - 1))
                rows[event] = std::max(rows[event], rows[event - 1]);
    return rows;
}

} // namespace dltl::core

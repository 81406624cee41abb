// What an analyst should know of a log before trusting a rule on it.
#include "base/ranges.h"
#include "base/text.h"
#include "discovery/usual_settings.h"
#include "findings/amounts.h"
#include "log/display.h"
#include "log/synthea/synthea_columns.h"
#include "table/name_hints.h"
#include "views/overview.h"

namespace dltl::core {
namespace {

class OddityFinder {
public:
    OddityFinder(const EventLog& log, const LogProfile& profile, const BitVector& cases)
        : log_(log), profile_(profile), cases_(cases), caseCount_(cases.count()),
          activities_(activityColumn(log)) {}

    void findFarDates(const std::vector<double>& starts) {
        if (const auto range = usualRange(starts))
            addCases("that start far outside the period of the others", [&](std::size_t trace) {
                return starts[trace] < range->first || starts[trace] > range->second;
            });
    }

    /// Where the attribute belongs to the event's activity.
    void findGaps() {
        constexpr std::size_t mostColumns = 4;
        std::vector<std::pair<std::size_t, Oddity>> gaps;
        for (const Column* column : log_.attributes()) {
            if (!column->hasMissing() || log_.isClassic() || column->isDerived)
                continue;
            Oddity oddity{.label = "with a missing " + column->name};
            std::size_t count = 0;
            std::set<std::string_view> names;
            log_.gapsIn(*column).forEachSet(0, log_.eventCount(), [&](std::size_t place) {
                const auto event = static_cast<EventIndex>(place);
                if (!cases_[log_.traceOf(event)])
                    return;
                ++count;
                oddity.traces.push_back(static_cast<std::uint32_t>(log_.traceOf(event)));
                if (names.size() < 2)
                    names.insert(eventName(log_, event));
            });
            const std::size_t caseCount = tracesIn(oddity.traces, log_).count();
            oddity.text =
                concat("No ", column->name, " in ",
                       isOfCase(*column)
                           ? counted(caseCount, "case")
                           : counted(count, names.size() == 1 ? concat(*names.begin(), " event")
                                                              : "event"));
            const bool hasRole =
                column == log_.column(Role::Time) || column == log_.column(Role::Resource);
            if (count > 0)
                gaps.emplace_back(hasRole ? SIZE_MAX : caseCount, std::move(oddity));
        }
        std::ranges::stable_sort(gaps, std::greater(), [](const auto& it) { return it.first; });
        for (std::size_t i = 0; i < std::min(gaps.size(), mostColumns); ++i)
            found.push_back(std::move(gaps[i].second));
        if (gaps.size() > mostColumns)
            found.push_back({counted(gaps.size() - mostColumns, "more column") + " with gaps",
                             Oddity::Lead::Import});
    }

    void findStrangeCases() {
        if (activities_ == nullptr || caseCount_ == 0)
            return;
        std::vector<std::size_t> firsts(profile_.activities.size());
        std::size_t singles = 0;
        cases_.forEachSet(0, cases_.size(), [&](std::size_t trace) {
            ++firsts[activities_->codes[log_.eventsOf(trace).begin]];
            singles += log_.eventsOf(trace).size() == 1 ? 1 : 0;
        });
        const auto usual =
            static_cast<std::size_t>(std::ranges::max_element(firsts) - firsts.begin());
        if (5 * firsts[usual] >= 4 * caseCount_)
            addCases("that do not start with " + profile_.activities[usual].name,
                     [&](std::size_t trace) {
                         return activities_->codes[log_.eventsOf(trace).begin] != usual;
                     });
        addCases(singles == caseCount_
                     ? "with only one event each, so the column for the case may be wrong"
                     : "with only one event",
                 [&](std::size_t trace) { return log_.eventsOf(trace).size() == 1; });
    }

    void findSettings() {
        if (const std::optional<UsualEndings> endings = usualEndings(log_, cases_))
            found.push_back(
                {.text = concat(percentText(endings->closed.part, endings->closed.whole),
                                " of the cases end with ", join(endings->activities, " or ")),
                 .lead = Oddity::Lead::Closing,
                 .names = endings->activities});
        if (const std::optional<UsualHours> hours = usualHours(log_, cases_))
            found.push_back({.text = concat(percentText(hours->inside.part, hours->inside.whole),
                                            " of the events fall in ", hours->text),
                             .lead = Oddity::Lead::Hours,
                             .names = {hours->text}});
    }

    void findAmounts() {
        std::vector<const Column*> amounts = log_.attributes();
        std::erase_if(amounts, [&](const Column* it) {
            return !NameHints(it->name).isAmount || !holdsNumbers(*it, log_) ||
                   (log_.origin().format == LogFormat::Synthea &&
                    it->name == synthea_columns::value);
        });
        amounts.resize(std::min<std::size_t>(amounts.size(), 3));
        for (const Column* column : amounts)
            found.push_back({.text = column->name + " could give the money at stake",
                             .lead = Oddity::Lead::Amount,
                             .names = {column->name}});
    }

    std::vector<Oddity> found;

private:
    void addCases(std::string label, const auto& isSuch) {
        Oddity oddity{.label = std::move(label)};
        cases_.forEachSet(0, cases_.size(), [&](std::size_t trace) {
            if (isSuch(trace))
                oddity.traces.push_back(static_cast<std::uint32_t>(trace));
        });
        oddity.text = concat("Cases ", oddity.label, ": ", grouped(oddity.traces.size()));
        if (!oddity.traces.empty())
            found.push_back(std::move(oddity));
    }

    const EventLog& log_;
    const LogProfile& profile_;
    const BitVector& cases_;
    std::size_t caseCount_;
    const Column* activities_;
};

} // namespace

std::vector<Oddity> odditiesOf(const EventLog& log, const LogProfile& profile,
                               const BitVector& cases, const std::vector<double>& starts) {
    OddityFinder finder(log, profile, cases);
    finder.findFarDates(starts);
    finder.findSettings();
    finder.findAmounts();
    finder.findStrangeCases();
    finder.findGaps();
    return std::move(finder.found);
}

} // namespace dltl::core

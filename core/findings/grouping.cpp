// Counts, rates and amounts by an attribute at the offending event, or by its period.
#include "findings/rows.h"
#include "findings/summaries.h"
#include "log/display.h"

#include <QDate>

namespace dltl::core {
namespace {

enum class Calendar : std::uint8_t { Day, Week, Month, Quarter, Year };
constexpr auto calendarWords =
    std::to_array<std::string_view>({"day", "week", "month", "quarter", "year"});

/// What the findings are grouped by.
class Grouping {
public:
    Grouping(const std::string& name, const EventLog& log) {
        const auto word = std::ranges::find(calendarWords, name);
        if (word == calendarWords.end() || log.attributeNamed(name) != nullptr) {
            column_ = &columnCalled(name, "the summary is to go by", log);
            unit_ = column_->holdsDates() ? std::optional(Calendar::Day) : std::nullopt;
            return;
        }
        column_ = log.column(Role::Time);
        unit_ = static_cast<Calendar>(word - calendarWords.begin());
        if (column_ == nullptr || !column_->holdsDates())
            throw Failure(concat("a summary by ", name, " needs dates, and this log has none"));
    }

    const Column& column() const { return *column_; }
    bool isByTime() const { return unit_.has_value(); }

    /// Equal for the events of one group; `noCell` if the value is missing.
    std::uint64_t keyAt(EventIndex event) const {
        if (!unit_)
            return column_->keyAt(event);
        const std::optional<Moment> time = TimeWords::momentAt(*column_, event);
        if (!time)
            return noCell;
        const QDate day = QDate(1970, 1, 1).addDays(dayNumberOf(time->clock()));
        const int months = unit_ == Calendar::Year ? 12 : unit_ == Calendar::Quarter ? 3 : 1;
        return (unit_ == Calendar::Day ? day
                : unit_ == Calendar::Week
                    ? day.addDays(1 - day.dayOfWeek())
                    : QDate(day.year(), (day.month() - 1) / months * months + 1, 1))
            .toJulianDay();
    }

    GridCell labelAt(EventIndex event) const {
        GridCell cell;
        if (keyAt(event) == noCell)
            return GridCell::ofText("(none)");
        if (!unit_) {
            setToValue(cell, column_, event);
            return cell;
        }
        const QDate day = QDate::fromJulianDay(static_cast<qint64>(keyAt(event)));
        int yearOfWeek = 0;
        const int week = day.weekNumber(&yearOfWeek);
        return GridCell::ofText(
            unit_ == Calendar::Week      ? concat(yearOfWeek, week < 10 ? "-W0" : "-W", week)
            : unit_ == Calendar::Quarter ? concat(day.year(), "-Q", (day.month() + 2) / 3)
                                         : day.toString(unit_ == Calendar::Day     ? "yyyy-MM-dd"
                                                        : unit_ == Calendar::Month ? "yyyy-MM"
                                                                                   : "yyyy")
                                               .toStdString());
    }

private:
    const Column* column_ = nullptr;
    std::optional<Calendar> unit_;
};

struct FindingGroup {
    std::uint64_t key = 0;
    EventIndex example = 0;
    Tally tally;
    std::vector<EventIndex> amounts;

    std::size_t exceptions() const {
        return tally.of(Outcome::Failed) + tally.of(Outcome::Unknown);
    }
};

using FindingGroups = std::unordered_map<std::uint64_t, FindingGroup>;

void addToGroups(FindingGroups& groups, const RuleFindings& rule, const Grouping& by,
                 const Register& all) {
    Attribution(by.column(), all.log())
        .forEachJudged(rule, by.isByTime(), std::bind_front(&Grouping::keyAt, &by),
                       [&](EventIndex event, Outcome outcome, const Finding* finding) {
                           const std::uint64_t key = by.keyAt(event);
                           FindingGroup& group =
                               groups.try_emplace(key, FindingGroup{key, event}).first->second;
                           group.tally.add(outcome);
                           if (finding != nullptr && finding->isException())
                               all.amounts().addSources(*finding, group.amounts);
                       });
}

} // namespace

void requireSummary(const std::string& name, const EventLog& log) {
    if (name != "rule")
        static_cast<void>(Grouping(name, log));
}

Grid summaryBy(const std::string& name, const Register& all) {
    if (name == "rule")
        return summaryByRule(all);
    const Grouping by(name, all.log());
    Grid grid{
        "By " + name,
        {"rule", name, "failed", "unknown", "pending", "passed", "failure rate"},
        {},
        "Triggers are counted, or cases where a rule has none. The rate is the share of those "
        "that failed among those that passed or failed."};
    if (std::ranges::count(grid.headings, name) > 1 || name == "amount" || name == "list")
        grid.headings[1].insert(0, "log:");
    std::vector<Money> money;
    const auto addRows = [&](const std::string& title, std::span<const RuleFindings> rules) {
        FindingGroups groups;
        for (const RuleFindings& rule : rules)
            if (!rule.result->fault)
                addToGroups(groups, rule, by, all);
        std::vector<FindingGroup> sorted;
        for (auto& [key, group] : groups)
            sorted.push_back(std::move(group));
        std::ranges::sort(sorted, {}, [&](const FindingGroup& it) {
            return std::tuple(by.isByTime() ? it.key : 0, ~it.exceptions(), it.example);
        });
        for (FindingGroup& group : sorted) {
            GridRow& row =
                grid.rows.emplace_back(GridRow{GridCell::ofText(title), by.labelAt(group.example)});
            for (const Outcome outcome :
                 {Outcome::Failed, Outcome::Unknown, Outcome::Pending, Outcome::Passed})
                row.push_back(GridCell::ofCount(group.tally.of(outcome)));
            row.push_back(
                GridCell::ofShare(group.tally.of(Outcome::Failed), group.tally.decided()));
            money.push_back(all.amounts().totalOf(std::move(group.amounts)));
        }
    };
    if (all.rules().size() > 1)
        addRows("All rules", all.rules());
    for (const RuleFindings& rule : all.rules())
        addRows(rule.title, {&rule, 1});
    addMoney(grid, money);
    return grid;
}

} // namespace dltl::core

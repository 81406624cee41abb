#include "findings/summaries.h"

#include "base/ranges.h"
#include "findings/rows.h"
#include "insight/counts_text.h"
#include "log/display.h"
#include "log/pseudonyms.h"

namespace dltl::core {
namespace {

GridCell textCell(std::string_view text) {
    return GridCell::ofText(std::string(text));
}

GridCell utcCell(std::int64_t time) {
    return {GridCell::Type::Time, {}, static_cast<double>(time), 0};
}

GridCell valueCell(const Column* column, EventIndex event) {
    GridCell cell;
    setToValue(cell, column, event);
    return cell;
}

void addTally(GridRow& row, const Tally& tally) {
    for (const Outcome outcome : allOutcomes)
        row.push_back(GridCell::ofCount(tally.of(outcome)));
    row.push_back(GridCell::ofShare(tally.of(Outcome::Passed), tally.decided()));
}

/// The case, the activity and the time.
void addPlace(GridRow& row, const Finding& finding, const EventLog& log) {
    row.insert(row.end(), {textCell(log.traceId(log.traceOf(finding.event))),
                           textCell(finding.hasEvent ? eventName(log, finding.event) : ""),
                           valueCell(log.column(Role::Time), finding.event)});
}

GridCell currencyCell(const Finding& finding, const Amounts& amounts) {
    const std::optional<EventIndex> source = amounts.sourceOf(finding);
    return textCell(source ? amounts.currencyAt(*source) : "");
}

} // namespace

void addMoney(Grid& grid, const std::vector<Money>& ofRows) {
    std::set<std::string> currencies;
    for (const Money& money : ofRows)
        for (const auto& [currency, amount] : money)
            currencies.insert(currency);
    for (const std::string& currency : currencies) {
        grid.headings.push_back(currency.empty() ? "amount" : "amount in " + currency);
        for (std::size_t i = 0; i < ofRows.size(); ++i)
            grid.rows[i].push_back(ofRows[i].contains(currency) ? amountCell(ofRows[i].at(currency))
                                                                : GridCell());
    }
}

Grid summaryByRule(const Register& all) {
    Grid grid{"Summary",
              {"rule", "severity", "cases passed", "cases not applicable", "cases pending",
               "cases unknown", "cases failed", "pass rate", "exceptions", "confirmed", "accepted",
               "resolved", "new", "gone", "not yet due"},
              {},
              "An exception is a finding that failed or is unknown."};
    std::vector<Money> money;
    const auto add = [&](const RuleFindings* rule) {
        GridRow& row =
            grid.rows.emplace_back(GridRow{textCell(rule != nullptr ? rule->title : "All rules")});
        const FindingCounts counts = all.counts(rule);
        money.push_back(counts.atStake);
        if (rule != nullptr)
            row.push_back(textCell(nameOf(rule->rule.severity)));
        if (rule != nullptr && rule->result->fault) {
            row.push_back(textCell("no result"));
            return row.resize(grid.headings.size());
        }
        rule != nullptr ? addTally(row, rule->result->tally()) : row.resize(3 + allOutcomes.size());
        const auto ifCompared = [&](std::size_t count) {
            return all.hasEarlierRun() ? GridCell::ofCount(count) : GridCell();
        };
        row.push_back(GridCell::ofCount(counts.exceptions()));
        for (const ReviewStatus status :
             {ReviewStatus::Confirmed, ReviewStatus::Accepted, ReviewStatus::Resolved})
            row.push_back(all.histories().empty() ? GridCell()
                                                  : GridCell::ofCount(counts.of(status)));
        row.insert(row.end(), {ifCompared(counts.newOnes), ifCompared(counts.absent[0]),
                               GridCell::ofCount(counts.pending)});
    };
    for (const RuleFindings& rule : all.rules())
        add(&rule);
    if (all.rules().size() > 1)
        add(nullptr);
    addMoney(grid, money);
    grid.dropEmptyColumns();
    if (all.amounts().column() != nullptr)
        grid.note += concat(" In a total, the amount of ",
                            all.amounts().countsCasesOnce() ? "a case" : "an event",
                            " counts once, however many findings it has.");
    return grid;
}

Grid dueNext(const Register& all) {
    Grid grid{"Due next",
              {"due", "rule", "case", "activity", "time", "resource", "amount", "currency", "id"}};
    const EventLog& log = all.log();
    std::vector<std::pair<double, GridRow>> rows;
    for (const RuleFindings& rule : all.rules()) {
        if (std::ranges::all_of(rule.findings, &Finding::isException))
            continue;
        const Detailer detailer(rule, all.evaluator(), all.job());
        for (const Finding& finding : rule.findings) {
            if (finding.isException())
                continue;
            const std::optional<Due> due = detailer.dueOf(finding);
            GridRow row = {dueCell(due, log), textCell(rule.title)};
            addPlace(row, finding, log);
            row.insert(
                row.end(),
                {valueCell(finding.hasEvent ? log.column(Role::Resource) : nullptr, finding.event),
                 amountCell(all.amounts().of(finding)), currencyCell(finding, all.amounts()),
                 textCell(idText(finding.id))});
            rows.emplace_back(!due ? HUGE_VAL
                              : due->isDay
                                  ? due->moment.date() + secondsPerDay - due->moment.shift()
                                  : due->moment.instant,
                              std::move(row));
        }
    }
    std::ranges::stable_sort(rows, {}, [](const auto& it) { return it.first; });
    for (auto& [due, row] : rows)
        grid.rows.push_back(std::move(row));
    grid.dropEmptyColumns();
    return grid;
}

Grid largestFindings(const Register& all, const RuleFindings& rule, std::size_t most) {
    std::vector<std::pair<std::tuple<bool, double, double>, const Finding*>> ranked;
    for (const Finding& finding : rule.findings)
        if (finding.isException())
            ranked.push_back({{finding.outcome == Outcome::Failed,
                               std::abs(all.amounts().of(finding).value_or(0)),
                               all.timeOf(finding.event).value_or(Moment()).instant},
                              &finding});
    const auto isFirst = [](const auto& a, const auto& b) {
        return a.first != b.first ? a.first > b.first : a.second < b.second;
    };
    if (all.amounts().currencies() != nullptr) { // Amounts are ranked only within their currency.
        std::ranges::sort(ranked, isFirst);
        std::map<std::string, double> places;
        for (auto& [rank, finding] : ranked)
            std::get<1>(rank) = --places[currencyCell(*finding, all.amounts()).text];
    }
    const auto end = ranked.begin() + static_cast<std::ptrdiff_t>(std::min(most, ranked.size()));
    std::partial_sort(ranked.begin(), end, ranked.end(), isFirst);
    Grid grid{ranked.size() <= most
                  ? "Exceptions"
                  : concat(all.amounts().column() != nullptr         ? "The largest "
                           : all.log().column(Role::Time) != nullptr ? "The latest "
                                                                     : "The first ",
                           most, " of ", counted(ranked.size(), "exception")),
              {"case", "activity", "time", "amount", "currency", "reason", "status"}};
    const Detailer detailer(rule, all.evaluator(), all.job());
    for (const auto& [rank, finding] : std::span(ranked.begin(), end)) {
        const Review* review = all.reviewOf(finding->id);
        GridRow& row = grid.rows.emplace_back();
        addPlace(row, *finding, all.log());
        row.insert(row.end(),
                   {amountCell(all.amounts().of(*finding)), currencyCell(*finding, all.amounts()),
                    textCell(detailer.of(*finding).reason),
                    textCell(review != nullptr         ? nameOf(review->status)
                             : all.histories().empty() ? ""
                                                       : "open")});
    }
    grid.dropEmptyColumns();
    return grid;
}

Grid changesOf(const Register& all, bool withPresent) {
    Grid grid{withPresent ? "Changes" : "No longer listed",
              {"change", "id", "rule", "case", "activity", "time", "outcome", "kind", "amount",
               "status"}};
    const auto add = [&](std::string_view change, const KnownFinding& it) {
        grid.rows.push_back(
            {textCell(change), textCell(idText(it.id)), textCell(it.rule), textCell(it.caseId),
             textCell(it.activity), timeCell(it.time, false, all.log()), textCell(it.outcome),
             textCell(it.kind), amountCell(it.amount), textCell(nameOf(all.statusOf(it.id)))});
    };
    for (const bool isNew : {true, false})
        for (const RuleFindings& rule : all.rules())
            for (const Finding& finding : rule.findings)
                if (withPresent && finding.isNew == isNew)
                    add(isNew                                                ? "new"
                        : all.statusOf(finding.id) == ReviewStatus::Accepted ? "still accepted"
                                                                             : "still open",
                        all.asKnown(rule, finding));
    for (const AbsentFinding& absent : all.absent())
        if (withPresent || absent.wasException())
            add(absenceNames[static_cast<std::size_t>(absent.why)], absent);
    grid.dropEmptyColumns();
    return grid;
}

Grid trendOf(const Register& all, const RuleFindings* rule) {
    Grid grid{"Trend",
              {"rule", "run (UTC)", "log", "covers", "cases passed", "cases not applicable",
               "cases pending", "cases unknown", "cases failed", "pass rate", "exceptions",
               "note"}};
    std::vector<Money> money;
    for (const RuleFindings& each : rule != nullptr ? std::span(rule, 1) : std::span(all.rules())) {
        const std::vector<TrendPoint> points = all.trendOf(each);
        for (const TrendPoint& point : points) {
            GridRow& row = grid.rows.emplace_back(
                GridRow{textCell(rule != nullptr ? "" : each.title), utcCell(point.time),
                        textCell(point.log), textCell(point.covers)});
            addTally(row, point.tally);
            const bool isEdited = &point != points.data() && (&point)[-1].meaning != point.meaning;
            row.insert(row.end(), {GridCell::ofCount(point.exceptions),
                                   textCell(isEdited ? "rule edited" : "")});
            money.push_back(point.amount);
        }
    }
    addMoney(grid, money);
    grid.dropEmptyColumns();
    return grid;
}

Grid historyOf(const std::vector<FindingId>& findings, const Register& all) {
    Grid grid{"History", {"id", "reviewed (UTC)", "reviewer", "status", "comment", "note"}};

    for (const FindingId id : findings) {
        if (!all.histories().contains(id))
            continue;
        const Review* inForce = reviewInForce(all.histories(), id);
        for (const Review& review : all.histories().at(id))
            grid.rows.push_back({textCell(idText(id)), utcCell(review.time),
                                 textCell(shownPerson(review.reviewer, all.log())),
                                 textCell(nameOf(review.status)),
                                 textCell(withoutAnyNames(review.comment, all.log())),
                                 textCell(review.isSetAside             ? "set aside in a conflict"
                                          : &review != inForce          ? "replaced"
                                          : all.reviewOf(id) != inForce ? "out of date"
                                                                        : "in force")});
    }
    return grid;
}

std::string headlineOf(const Register& all, const RuleFindings* rule) {
    const FindingCounts counts = all.counts(rule);
    const auto listed = [](std::initializer_list<std::pair<std::size_t, std::string_view>> parts) {
        std::vector<std::string> told;
        for (const auto& [count, words] : parts)
            if (count > 0)
                told.push_back(concat(grouped(count), ' ', words));
        return join(told, ", ");
    };
    const std::span rules = rule != nullptr ? std::span(rule, 1) : std::span(all.rules());
    const auto unchecked = static_cast<std::size_t>(
        std::ranges::count_if(rules, [](const RuleFindings& it) { return !it.result->outcomes; }));
    if (unchecked > 0 && unchecked == rules.size())
        return concat(counted(unchecked, "rule"), " could not be checked.");
    std::string text = unchecked > 0
                           ? concat(counted(unchecked, "rule"), " could not be checked. The rest: ")
                           : "";
    text +=
        counts.exceptions() == 0
            ? "No exceptions."
            : concat(counted(counts.exceptions(), "exception"),
                     counts.unknown == 0
                         ? ""
                         : concat(" (",
                                  listed({{counts.failed, "failed"}, {counts.unknown, "unknown"}}),
                                  ')'),
                     counts.atStake.empty()
                         ? ""
                         : concat(", with ", moneyText(counts.atStake), " at stake"),
                     all.amounts().column() == nullptr || counts.unpriced == 0
                         ? ""
                         : concat("; no amount is known for ", grouped(counts.unpriced)),
                     '.');
    const auto addList = [&](std::string_view start, const std::string& list) {
        if (!list.empty())
            appendAll(text, start, list, '.');
    };
    if (all.hasEarlierRun())
        addList(" Since the last run: ", listed({{counts.newOnes, "new"},
                                                 {counts.stillOpen, "still open"},
                                                 {counts.absent[0], absenceNames[0]},
                                                 {counts.absent[1], absenceNames[1]},
                                                 {counts.absent[2], absenceNames[2]}}));
    addList(" Reviews: ",
            listed({{counts.of(ReviewStatus::Confirmed), "confirmed"},
                    {counts.of(ReviewStatus::Accepted), "accepted"},
                    {counts.of(ReviewStatus::Resolved), "resolved but still in the log"},
                    {counts.outOfDate, "out of date"}}));
    if (counts.pending > 0)
        appendAll(text, ' ', counted(counts.pending, "finding"),
                  counts.pending == 1 ? " is" : " are", " not yet due.");
    return text;
}

} // namespace dltl::core

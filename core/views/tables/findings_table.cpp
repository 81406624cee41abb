#include "views/tables/findings_table.h"

#include "base/text.h"
#include "insight/counts_text.h"
#include "log/display.h"

namespace dltl::core {
namespace {

/// By column.
constexpr std::array findingOrders = {
    FindingOrder::Outcome,  FindingOrder::Outcome, FindingOrder::Case,
    FindingOrder::Rule,     FindingOrder::Kind,    FindingOrder::Time,
    FindingOrder::Resource, FindingOrder::Amount,  FindingOrder::Status};

TextCell findingGroupCell(const FindingRows& list, int row) {
    const std::uint64_t key = list.group->keyAt(list.groupSources[row]);
    const bool isFirst = row == 0 || list.group->keyAt(list.groupSources[row - 1]) != key;
    return {.text =
                key == noCell ? "(no value)" : readableValueAt(*list.group, list.groupSources[row]),
            .style = isFirst ? TextCell::Bold : TextCell::Muted,
            .aside = isFirst ? grouped(list.groupSizes.at(key)) : ""};
}

TextCell findingStatusCell(const Finding& finding, const Register& all) {
    const Review* review = all.reviewOf(finding.id);
    const ReviewStatus status = statusOf(finding, all);
    const bool isNew = status == ReviewStatus::Open && isListedAsNew(finding, all);
    // The count of open findings leaves these out.
    const bool isWaiting = status == ReviewStatus::Open && finding.outcome == Outcome::Pending;
    return {all.hasOutOfDateReview(finding.id) ? "changed"
            : isNew                            ? "new"
            : isWaiting                        ? "pending"
                                               : std::string(nameOf(status)),
            isNew                          ? TextCell::Bold
            : status == ReviewStatus::Open ? TextCell::Muted
                                           : TextCell::Plain,
            review != nullptr ? review->comment : ""};
}

TextCell findingCell(const FindingRows& list, const Register& all, int row, int column) {
    const EventLog& log = all.log();
    const Finding& finding = list.rows[row].in(all);
    switch (column) {
    case FindingsColumn::Mark:
        return {.text = std::string(nameOf(finding.outcome)),
                .style = TextCell::MarkOnly,
                .tip = concat(nameOf(finding.outcome), ": ", nameOf(finding.kind)),
                .mark = markOf(finding.outcome)};
    case FindingsColumn::Group:
        return list.group != nullptr ? findingGroupCell(list, row) : TextCell();
    case FindingsColumn::Case:
        return {std::string(log.traceId(log.traceOf(finding.event))), TextCell::KeepsEnd};
    case FindingsColumn::Rule:
        return {all.rules()[list.rows[row].rule].title, TextCell::Wraps};
    case FindingsColumn::When: {
        const std::optional<Moment> time = all.timeOf(finding.event);
        return {time ? readableDay(*log.column(Role::Time), *time) : "", TextCell::Number};
    }
    case FindingsColumn::Who: {
        const Column* people = log.column(Role::Resource);
        return {finding.hasEvent && people != nullptr ? valueTextAt(*people, finding.event) : ""};
    }
    case FindingsColumn::Amount:
        return {moneyText(all.amounts().moneyOf(finding)), TextCell::Number};
    default:
        return findingStatusCell(finding, all);
    }
}

} // namespace

TextCells findingsHeaders(const Column* group) {
    return {{"", TextCell::MarkOnly, "The outcome"},
            {group != nullptr ? group->name : ""},
            {"Case"},
            {"Rule"},
            {"What happened"},
            {"When", TextCell::Number},
            {"Who"},
            {"Amount", TextCell::Number},
            {"Status"}};
}

CellTable tableOfFindings(const FindingRows& list, const FindingQuery& query, const Register& all,
                          const RegisterSummary& summary,
                          std::function<std::string(FindingRef)> reasonOf) {
    CellTable table{findingsHeaders(list.group), list.rows.size()};
    table.cellAt = [&list, &all, reason = std::move(reasonOf)](int row, int column) {
        return column == FindingsColumn::Reason ? TextCell{reason(list.rows[row]), TextCell::Wraps}
                                                : findingCell(list, all, row, column);
    };
    table.hideIf(list.group == nullptr, FindingsColumn::Group);
    table.hideIf(all.rules().size() == 1 || query.expansion, FindingsColumn::Rule);
    table.hideIf(all.log().column(Role::Time) == nullptr, FindingsColumn::When);
    table.hideIf(all.log().column(Role::Resource) == nullptr, FindingsColumn::Who);
    table.hideIf(all.amounts().column() == nullptr, FindingsColumn::Amount);
    table.hideIf(query.view < FindingView::New && !all.hasEarlierRun() &&
                     summary.counts.outOfDate == 0,
                 FindingsColumn::Status);
    return table;
}

FindingQuery sortedByColumn(FindingQuery query, int column) {
    query.isDescending = query.order == findingOrders[column]
                             ? !query.isDescending
                             : column == FindingsColumn::Amount || column == FindingsColumn::Mark;
    query.order = findingOrders[column];
    return query;
}

int sortColumnOf(const FindingQuery& query) {
    return static_cast<int>(std::ranges::find(findingOrders, query.order) - findingOrders.begin());
}

std::optional<std::size_t> rowOfFinding(FindingRef place, const Register& earlier,
                                        const FindingRows& list, const Register& all) {
    for (std::size_t row = 0; row < list.rows.size(); ++row)
        if (list.rows[row].index == place.index &&
            list.rows[row].in(all).id == place.in(earlier).id)
            return row;
    return std::nullopt;
}

} // namespace dltl::core

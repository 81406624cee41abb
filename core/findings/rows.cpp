#include "findings/rows.h"

#include "insight/counts_text.h"
#include "log/display.h"
#include "log/plain_values.h"
#include "log/pseudonyms.h"

namespace dltl::core {
namespace {

void setToText(GridCell& cell, std::string_view text) {
    cell.type = text.empty() ? GridCell::Type::Empty : GridCell::Type::Text;
    cell.text = text;
}

void setToNumber(GridCell& cell, GridCell::Type type, Moment number) {
    cell.type = type;
    cell.number = number.instant;
    cell.offset = number.offset;
}

} // namespace

std::size_t FindingList::size() const {
    std::size_t count = 0;
    for (std::size_t rule = 0; rule < all.rules().size(); ++rule)
        count += of(rule).size();
    return count;
}

FindingList newFindingsOf(const Register& all) {
    std::vector<std::vector<Finding>> picked;
    for (const RuleFindings& rule : all.rules())
        std::ranges::copy_if(rule.findings, std::back_inserter(picked.emplace_back()),
                             [&](const Finding& it) { return all.countsAsNew(it); });
    return {all, std::move(picked), "only the new findings"};
}

void setToValue(GridCell& cell, const Column* column, std::optional<EventIndex> event) {
    using enum GridCell::Type;
    if (column == nullptr || !event)
        return setToText(cell, "");
    if (const std::optional<Moment> date =
            column->holdsDates() ? TimeWords::momentAt(*column, *event) : std::nullopt)
        return setToNumber(
            cell, column->holdsOnlyDays || (column->hasBareDays && date->isMidnight()) ? Day : Time,
            *date);
    const Value value = column->at(*event);
    if (!column->pseudonyms && value.is(Value::Kind::Str))
        setToText(cell, value.text());
    else if (!column->pseudonyms && value.isNumber() && std::isfinite(value.real()))
        setToNumber(cell, value.is(Value::Kind::Bool) ? Truth : Number, {value.real()});
    else
        setToText(cell, valueText(*column, value));
}

GridCell timeCell(std::optional<Moment> time, bool isDay, const EventLog& log) {
    using enum GridCell::Type;
    const Column* times = log.column(Role::Time);
    return !time || times == nullptr || !std::isfinite(time->instant)
               ? GridCell()
               : GridCell{!times->holdsDates()            ? Number
                          : isDay || times->holdsOnlyDays ? Day
                                                          : Time,
                          {},
                          time->instant,
                          time->offset};
}

GridCell dueCell(const std::optional<Due>& due, const EventLog& log) {
    return due ? timeCell(due->moment, due->isDay, log) : GridCell();
}

GridCell amountCell(std::optional<double> amount) {
    return amount ? GridCell{GridCell::Type::Amount, {}, *amount} : GridCell();
}

RowMaker::RowMaker(const Register& all)
    : all_(all), time_(all.log().column(Role::Time)), resource_(all.log().column(Role::Resource)),

      headings_(findingHeadings.begin(), findingHeadings.end()) {
    std::set<const Column*> read = {all.amounts().currencies()};
    for (const RuleFindings& rule : all.rules())
        for (const Column* column : columnsRead(*rule.result))
            read.insert(column);
    read.erase(resource_);
    for (const Column* column : all.log().attributes())
        if (read.contains(column))
            attributes_.push_back(column);
    for (const Column* column : all.shownColumns())
        if (std::ranges::count(attributes_, column) == 0)
            attributes_.push_back(column);
    for (const Column* column : attributes_) {
        std::string heading = column->name;
        while (heading == factsHeading || std::ranges::count(headings_, heading) > 0)
            heading.insert(0, "log:");
        headings_.push_back(std::move(heading));
    }
    headings_.emplace_back(factsHeading);
}

void RowMaker::fill(GridRow& row, const RuleFindings& rule, const Finding& finding,
                    const FindingDetails& details) const {
    using enum GridCell::Type;
    const EventLog& log = all_.log();
    const Review* review = all_.reviewOf(finding.id);
    const bool isPassed = finding.outcome == Outcome::Passed;
    row.resize(headings_.size());
    auto cell = row.begin();
    const auto addEvent = [&](std::optional<EventIndex> event, std::optional<EventIndex> timed) {
        setToText(*cell++, event ? eventName(log, *event) : "");
        setToValue(*cell++, time_, timed);
        setToValue(*cell++, resource_, event);
    };
    setToText(*cell++, idText(finding.id));
    setToText(*cell++, rule.title);
    setToText(*cell++, nameOf(rule.rule.severity));
    setToText(*cell++, log.traceId(log.traceOf(finding.event)));
    addEvent(finding.hasEvent ? std::optional(finding.event) : std::nullopt, finding.event);
    setToText(*cell++, nameOf(finding.outcome));
    setToText(*cell++, isPassed ? "" : nameOf(finding.kind));
    *cell++ = dueCell(details.due, log);
    addEvent(details.other, details.other);
    setToText(*cell++, details.reason);
    *cell++ = amountCell(all_.amounts().of(finding));
    setToText(*cell++, nameOf(review != nullptr ? review->status : ReviewStatus::Open));
    const std::string comment = review != nullptr ? withoutAnyNames(review->comment, log) : "";
    setToText(*cell++, comment);
    setToText(*cell++, review != nullptr ? shownPerson(review->reviewer, log) : "");
    setToNumber(*cell++, review != nullptr ? Time : Empty,
                {review != nullptr ? static_cast<double>(review->time) : 0, 0});
    setToNumber(*cell++, isPassed ? Empty : Truth, {finding.isNew ? 1.0 : 0.0});
    for (const Column* column : attributes_)
        setToValue(*cell++, column,
                   column == all_.amounts().currencies()
                       ? all_.amounts().sourceOf(finding).value_or(finding.event)
                       : finding.event);
    setToText(*cell, idText(details.facts));
    cell->text += '-';
    all_.amountFacts().appendTo(cell->text, finding);
    if (review != nullptr)
        appendAll(cell->text, '-',
                  ShownReview{reviewInForce(all_.histories(), finding.id)->stamp(), review->status,
                              ShownReview::digestOfComment(comment)}
                      .text());
}

} // namespace dltl::core

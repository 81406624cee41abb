#include "findings/amounts.h"

#include "base/ranges.h"
#include "base/suggestions.h"
#include "expr/aggregate.h"
#include "expr/currencies.h"
#include "log/display.h"
#include "log/plain_values.h"

#include <QLocale>

namespace dltl::core {
namespace {

/// As when an export repeats the order's amount on each of its rows.
bool isRepeatedOnEachRow(const Column& column, const EventLog& log) {
    const Column* activities = activityColumn(log);
    bool spansActivities = false;
    for (EventIndex event = 1; event < log.eventCount(); ++event) {
        if (log.firstEvents()[event])
            continue;
        if (column.keyAt(event) != column.keyAt(event - 1))
            return false;
        spansActivities =
            spansActivities || (activities != nullptr && column.keyAt(event) != noCell &&
                                activities->codes[event] != activities->codes[event - 1]);
    }
    return spansActivities;
}

} // namespace

std::string amountText(double amount) {
    return QLocale(QLocale::English)
        .toString(roundHalfAwayFromZero(amount, 2), 'f', 2)
        .toStdString();
}

std::string moneyText(const Money& money) {
    return join(transformed(money,
                            [](const auto& it) {
                                return concat(amountText(it.second), it.first.empty() ? "" : " ",
                                              it.first);
                            }),
                " and ");
}

const Column& columnCalled(const std::string& name, std::string_view purpose, const EventLog& log) {
    const Column* column = log.attributeNamed(name);
    column = column != nullptr ? column : findBy(log.columns(), &Column::name, name);
    if (column == nullptr)
        throw Failure(
            concat(purpose, " the column ", cited(name), ", which the log lacks",
                   didYouMean(nearNames(name, transformed(log.columns(), &Column::name)))));
    return *column;
}

Amounts::Amounts(const std::string& name, const EventLog& log) : log_(log) {
    if (name.empty())
        return;
    column_ = &columnCalled(name, "the amounts are to come from", log);
    if (column_->holdsDates() ||
        (column_->isCoded() && log.plainValuesOf(*column_).kind != PlainValues::Kind::Numbers))
        throw Failure(concat(cited(name), " holds no numbers, so it cannot give the amounts"));
    if (column_->isCoded()) {
        const PlainValues::Table& plain = log.plainValuesOf(*column_).asOperand;
        numbers_ = plain.empty() ? &column_->values : &plain;
    }
    currencies_ = currenciesOf(*column_, log);
    isOfCase_ = isOfCase(*column_) || isRepeatedOnEachRow(*column_, log);
    if (column_->hasMissing())
        (~column_->missing).forEachSet(0, log.eventCount(), [&](std::size_t event) {
            having_.push_back(static_cast<EventIndex>(event));
        });
}

std::optional<double> Amounts::at(EventIndex event) const {
    const Value value =
        numbers_ != nullptr ? (*numbers_)[column_->codes[event]] : column_->at(event);
    return value.isNumber() && std::isfinite(value.real()) ? std::optional(value.real())
                                                           : std::nullopt;
}

std::optional<EventIndex> Amounts::sourceOf(const Finding& finding) const {
    if (column_ == nullptr)
        return std::nullopt;
    const EventRange events = log_.eventsOf(log_.traceOf(finding.event));
    EventIndex source = isOfCase_ ? events.begin : finding.event;
    if (column_->hasMissing() && column_->missing[source] &&
        !(finding.hasEvent && log_.gapsIn(*column_)[source])) {
        const auto next = std::ranges::lower_bound(having_, source);
        source = next != having_.begin() && next[-1] >= events.begin ? next[-1]
                 : next != having_.end() && *next < events.end       ? *next
                                                                     : source;
    }
    return at(source) ? std::optional(source) : std::nullopt;
}

std::optional<double> Amounts::of(const Finding& finding) const {
    const std::optional<EventIndex> source = sourceOf(finding);
    return source ? at(*source) : std::nullopt;
}

std::string_view Amounts::currencyAt(EventIndex source) const {
    return currencies_ == nullptr                         ? std::string_view(column_->unit)
           : currencies_->at(source).is(Value::Kind::Str) ? currencies_->at(source).text()
                                                          : "";
}

Money Amounts::totalOf(std::vector<EventIndex> sources) const {
    std::ranges::sort(sources);
    sources.erase(std::unique(sources.begin(), sources.end()), sources.end());
    std::map<std::string_view, DecimalSum> sums;
    for (const EventIndex source : sources)
        sums[currencyAt(source)].add(at(source).value_or(0));
    Money money;
    for (const auto& [currency, sum] : sums)
        money.emplace(currency, sum.total());
    return money;
}

} // namespace dltl::core

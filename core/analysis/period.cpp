#include "analysis/period.h"

#include "base/qt_text.h"
#include "base/ranges.h"
#include "expr/quoting.h"
#include "formula/parser.h"
#include "formula/printer.h"
#include "formula/shapes.h"
#include "log/display.h"
#include "rules/sentence/translation.h"

#include <QDate>

namespace dltl::core {
namespace {

std::optional<double> dayOf(std::string_view text, bool isLast) {
    if (trimmed(text).empty())
        return std::nullopt;
    for (const auto& [format, months] : {std::pair("yyyy-MM-dd", 0), {"yyyy-MM", 1}, {"yyyy", 12}})
        if (const QDate day = QDate::fromString(qt(trimmed(text)), format); day.isValid())
            return QDate(1970, 1, 1)
                       .daysTo(isLast && months > 0 ? day.addMonths(months).addDays(-1) : day) *
                   secondsPerDay;
    throw Failure(concat("a period is written as 2024-01-01..2024-03-31, and ", cited(text),
                         " is no such day"));
}

/// Of what must hold at every event.
FormulaPtr withTriggersIn(const FormulaPtr& body, const FormulaPtr& inPeriod) {
    if (body->op == Op::Implies)
        return withOperands(*body,
                            {junction(Op::And, {body->operands[0], inPeriod}), body->operands[1]});
    return withOperands(*body, transformed(body->operands, [&](const FormulaPtr& operand) {
        return withTriggersIn(operand, inPeriod);
    }));
}

FormulaPtr limited(const FormulaPtr& formula, const FormulaPtr& inPeriod) {
    if (formula->op == Op::And || formula->op == Op::Freeze)
        return withOperands(*formula, transformed(formula->operands, [&](const FormulaPtr& it) {
            return limited(it, inPeriod);
        }));
    return obligationsOf(formula).empty()
               ? formula
               : withOperands(*formula, {withTriggersIn(formula->operands[0], inPeriod)});
}

} // namespace

CheckedPeriod parsePeriod(std::string_view text) {
    const std::size_t dots = text.find("..");
    const CheckedPeriod period{
        dayOf(text.substr(0, dots), false),
        dayOf(dots == std::string_view::npos ? text : text.substr(dots + 2), true)};
    if (period.empty())
        throw Failure("a period needs a first or a last day, as in 2024-01-01..2024-03-31");
    if (period.first && period.last && *period.first > *period.last)
        throw Failure(concat("the period ", cited(text), " ends before it starts"));
    return period;
}

std::string periodText(const CheckedPeriod& period) {
    return period.first && period.last
               ? concat(dayText(*period.first), " to ", dayText(*period.last))
           : period.first ? "from " + dayText(*period.first)
           : period.last  ? "up to " + dayText(*period.last)
                          : "";
}

bool isInPeriod(Moment time, const CheckedPeriod& period) {
    return time.date() >= period.first.value_or(-HUGE_VAL) &&
           time.date() <= period.last.value_or(HUGE_VAL);
}

void limitToPeriod(Result& result) {
    const CheckedPeriod& period = result.analysis->period;
    const EventLog& log = *result.analysis->log;
    const Column* time = log.column(Role::Time);
    if (time == nullptr || !time->holdsDates())
        throw Failure("a period needs dates, and this log has none");
    bool hasEvent = false;
    for (EventIndex event = 0; event < log.eventCount() && !hasEvent; ++event)
        if (const std::optional<Moment> date = time->momentAt(event))
            hasEvent = isInPeriod(*date, period);
    if (!hasEvent)
        throw Failure("the log has no event in the period " + periodText(period));

    std::vector<FormulaPtr> bounds;
    for (const auto& [day, relation] : {std::pair(period.first, ">="), {period.last, "<="}})
        if (day)
            bounds.push_back(dataFormula("t", concat("date(t[", attributeKey(*time, log), "]) ",
                                                     relation, " '", dayText(*day), '\'')));
    const FormulaPtr inPeriod = frozen('t', junction(Op::And, bounds));
    const FormulaPtr whole = parseFormula(result.text).formula;
    const bool isScoped = hasScope(*whole);
    const FormulaPtr scope =
        junction(Op::And, {isScoped ? whole->operands[0] : constantFormula(true),
                           applied(Op::Eventually, {inPeriod})});
    if (result.kind == RuleKind::Formula)
        result.typed = result.text;
    result.text = printFormula(
        *makeFormula({Op::Implies,
                      {scope, limited(isScoped ? whole->operands[1] : whole, inPeriod)},
                      {},
                      std::string(scopeWord)}));
    if (!result.parts)
        return;
    auto parts = std::make_shared<SentenceParts>(*result.parts);
    for (ClaimParts& claim : parts->claims) {
        if (!claim.trigger)
            continue;
        claim.trigger = junction(Op::And, {claim.trigger, inPeriod});
        claim.body = withTriggersIn(claim.body, inPeriod);
        claim.whole = applied(Op::Always, {claim.body});
    }
    result.parts = std::move(parts);
}

} // namespace dltl::core

#include "rules/filters.h"

#include "base/text.h"
#include "expr/quoting.h"
#include "formula/parser.h"
#include "formula/printer.h"
#include "formula/shapes.h"
#include "log/display.h"
#include "rules/sentence/clause_writer.h"

#include <cmath>

namespace dltl::core {

FormulaPtr filterByAttribute(const Condition& condition, const EventLog& log) {
    LogNames names({}, log, {});
    return applied(Op::Eventually,
                   {frozen('x', ClauseWriter(names).condition(clauseOf(condition, false, &log),
                                                              {.variable = "x"}))});
}

FormulaPtr filterByTime(bool isOfStart, double first, double last, const EventLog& log) {
    const Column* time = log.column(Role::Time);
    if (time == nullptr || !time->holdsDates())
        throw Failure("this log has no dates");
    if (first > last)
        throw Failure("the period ends before it starts");
    const std::string cell = concat("x[", attributeKey(*time, log), ']');
    // Formulas on a .mod log have no `date`.
    const std::string test =
        log.isClassic()
            ? concat(numberText(first), " <= ", cell, " < ", numberText(last + secondsPerDay))
            : concat("'", dayText(first), "' <= date(", cell, ") <= '", dayText(last), "'");
    const FormulaPtr inPeriod = frozen('x', dataFormula("x", test));
    return isOfStart
               ? inPeriod
               : applied(Op::Eventually, {junction(Op::And, {inPeriod, applied(Op::LastEvent)})});
}

FormulaPtr filterByEnd(const std::vector<std::string>& activities) {
    if (activities.empty())
        throw Failure("choose at least one activity");
    std::vector<FormulaPtr> atoms(activities.size());
    std::ranges::transform(activities, atoms.begin(), atomFormula);
    return applied(Op::Eventually,
                   {applied(Op::And, {junction(Op::Or, atoms), applied(Op::LastEvent)})});
}

std::vector<FormulaPtr> filtersOf(std::string_view scope) {
    return trimmed(scope).empty() ? std::vector<FormulaPtr>()
                                  : conjunctsOf(parseFormula(scope).formula);
}

std::string scopeOf(const std::vector<FormulaPtr>& filters) {
    return filters.empty() ? "" : printFormula(*junction(Op::And, filters));
}

std::vector<std::pair<std::string, std::size_t>> endActivities(const EventLog& log,
                                                               const BitVector* traces) {
    std::map<std::string_view, std::size_t> counts;
    for (std::size_t trace = 0; trace < log.traceCount(); ++trace)
        if (traces == nullptr || (*traces)[trace])
            ++counts[eventName(log, log.eventsOf(trace).end - 1)];
    counts.erase("");
    std::vector<std::pair<std::string, std::size_t>> ends(counts.begin(), counts.end());
    std::stable_sort(ends.begin(), ends.end(),
                     [](const auto& a, const auto& b) { return a.second > b.second; });
    return ends;
}

std::optional<std::pair<double, double>> periodOf(const EventLog& log) {
    const Column* time = log.column(Role::Time);
    std::optional<std::pair<double, double>> period;
    if (time == nullptr || !time->holdsDates())
        return period;
    for (EventIndex event = 0; event < log.eventCount(); ++event) {
        if (const std::optional<Moment> moment = time->momentAt(event);
            moment && std::isfinite(moment->instant)) {
            const double day = moment->date();
            const auto [first, last] = period.value_or(std::pair(day, day));
            period = {std::min(first, day), std::max(last, day)};
        }
    }
    return period;
}

std::string scopeWith(std::string_view scope, const FormulaPtr& filter) {
    std::vector<FormulaPtr> filters = filtersOf(scope);
    filters.push_back(filter);
    return scopeOf(filters);
}

} // namespace dltl::core

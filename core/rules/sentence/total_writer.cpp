// The totals of a sentence, and whether later events could mend a comparison of them.
#include "base/ranges.h"
#include "base/text.h"
#include "formula/shapes.h"
#include "log/display.h"
#include "log/plain_values.h"
#include "log/shared_events.h"
#include "rules/sentence/clause_writer.h"
#include "rules/sentence/printer.h"

namespace dltl::core {
namespace {

/// Whether the events of a case often share one value, as when an export repeats it on each row.
bool isRepeatedInCases(const Column& column, const EventLog& log) {
    constexpr std::size_t mostRead = 100'000;
    const Column* activity = activityColumn(log);
    std::size_t pairs = 0;
    std::size_t repeats = 0;
    for (EventIndex event = 1; activity != nullptr && event < log.eventCount() && pairs < mostRead;
         ++event) {
        if (log.firstEvents()[event] || activity->codes[event] == activity->codes[event - 1] ||
            !column.at(event).isTruthy())
            continue;
        ++pairs;
        repeats += column.keyAt(event) == column.keyAt(event - 1) ? 1 : 0;
    }
    return repeats > 0 && 4 * repeats >= pairs;
}

bool hasNegatives(const Column& column, const EventLog& log) {
    const auto isNegative = [](Value value) { return value.isNumber() && value.real() < 0; };
    return column.isCoded()
               ? std::ranges::any_of(column.values, isNegative) ||
                     std::ranges::any_of(log.plainValuesOf(column).asOperand, isNegative)
               : std::ranges::any_of(column.numbers, [](double number) { return number < 0; });
}

} // namespace

/// The arguments that say which events count, each with a comma before it.
std::string ClauseWriter::membersOf(const Clause& total, const Column* column,
                                    const Subject& owner) {
    EventPattern events = total.events.value_or(EventPattern());
    const bool isOfWholeCase = column != nullptr && isOfCase(*column) && !total.events;
    const Subject member{.variable = owner.variable,
                         .activities = total.events ? names_.activitiesOf(events)
                                                    : names_.activitiesWith(*column),
                         .group = owner.group,
                         .isMember = true,
                         .isInExpression = true};
    if (column != nullptr)
        names_.requireBelonging(*column, member.activities, true, total.span);
    if (owner.group != nullptr && total.events)
        names_.requireBelonging(*owner.group, member.activities, false, total.span);
    if (total.total == TotalKind::Total && !total.events && !isOfWholeCase &&
        member.activities.isAny && Owners(column, log_).areEvents() &&
        isRepeatedInCases(*column, log_))
        names_.refuse(concat(cited(column->name),
                             " is repeated on every activity, so its total would count it several "
                             "times; say which activity it is of, or 'of event' for all"),
                      total.parts[0].span,
                      concat(printClause(total.parts[0]), " of ",
                             printEvents(owner.activities.isAny
                                             ? EventPattern()
                                             : EventPattern{{{owner.activities.names[0]}}})));

    std::vector<std::string> keys;
    if (!events.condition.empty()) {
        Clause& whole = events.condition[0];
        Clause rest = whole.kind == Clause::Kind::And ? whole : Clause{.parts = {whole}};
        std::erase_if(rest.parts, [&](const Clause& part) {
            if (part.kind == Clause::Kind::Same && owner.trigger == nullptr)
                names_.refuse("a rule on the case has no trigger to be the same as", part.span);
            if (part.kind == Clause::Kind::Same) {
                const Column& key = *names_.columnOf(part.parts[0]);
                names_.requireBelonging(key, member.activities, false, part.span);
                names_.requireBelonging(key, owner.activities, false, part.span);
                keys.push_back(cell(owner.variable, key));
            }
            return part.kind == Clause::Kind::Same;
        });
        whole = std::move(rest);
    }
    const FormulaPtr counts =
        isOfWholeCase
            ? constantFormula(true)
            : junction(Op::And, {activities(events, member), conditionOf(events, member)});
    return concat(counts->op == Op::True ? "" : ", of=" + expressionOf(counts, owner.variable),
                  keys.empty()       ? ""
                  : keys.size() == 1 ? ", same=" + keys[0]
                                     : concat(", same=(", join(keys, ", "), ')'));
}

Operand ClauseWriter::totalOf(const Clause& total, const Subject& subject) {
    constexpr auto functions = std::to_array<std::string_view>(
        {"different", "count", "total", "average", "highest", "lowest", "first", "last"});
    const Subject& owner = subject.trigger != nullptr ? *subject.trigger : subject;
    const Column* column = total.parts.empty() ? nullptr : names_.columnOf(total.parts[0]);
    if (total.length)
        names_.columnOf(Role::Time, "a span", total.span);
    const std::string text =
        concat(functions[static_cast<std::size_t>(total.total)], '(',
               column != nullptr ? cell(owner.variable, *column) : owner.variable,
               membersOf(total, column, owner),
               owner.group != nullptr ? ", per=" + cell(owner.variable, *owner.group) : "",
               total.isSoFar ? ", so_far=True" : "",
               total.length ? concat(", in_last=(", numberText(total.length->count), ", '",
                                     nameOf(total.length->unit), "')")
                            : "",
               ')');
    const bool picks = total.total >= TotalKind::Highest;
    return {text, picks ? column : nullptr,
            picks && column->holdsDates() ? Operand::Type::Time : Operand::Type::Other};
}

ClauseWriter::Trend ClauseWriter::trendOf(const Clause& value, const Subject& subject) const {
    if (value.kind == Clause::Kind::Total) {
        const Column* column = value.parts.empty() ? nullptr : names_.columnOf(value.parts[0]);
        const bool isTime = column == log_.column(Role::Time);
        if (value.isSoFar || value.length || value.total == TotalKind::First ||
            (column != nullptr && isOfCase(*column) && !value.events && subject.group == nullptr))
            return {};
        if (value.total == TotalKind::Lowest)
            return {false, !isTime};
        return {true, value.total == TotalKind::Average ||
                          (value.total == TotalKind::Last && !isTime) ||
                          (value.total == TotalKind::Total && hasNegatives(*column, log_))};
    }
    Trend all;
    for (const Clause& part : value.parts) {
        const auto [rises, falls] = trendOf(part, subject);
        const bool isSecond = &part != value.parts.data();
        const Clause& other = value.parts[isSecond ? 0 : value.parts.size() - 1];
        const bool isReversed =
            value.kind == Clause::Kind::Negative ||
            (isSecond && (value.op == Operator::Subtract || value.op == Operator::Divide));
        const bool isEither = value.kind == Clause::Kind::Arithmetic &&
                              value.op >= Operator::Multiply &&
                              (other.kind != Clause::Kind::Number || other.text.starts_with('-'));
        all.mayRise = all.mayRise || (isEither ? rises || falls : isReversed ? falls : rises);
        all.mayFall = all.mayFall || (isEither ? rises || falls : isReversed ? rises : falls);
    }
    return all;
}

/// Pending where later events could give the test the value that is wanted. Null if none could.
FormulaPtr ClauseWriter::mendingOf(const Clause& test, const Subject& subject, bool wanted) {
    using enum Operator;
    if (test.kind != Clause::Kind::Compare) {
        const Trend trend =
            trendOf((test.kind == Clause::Kind::Not ? test.parts[0] : test).parts[0], subject);
        return trend.mayRise || trend.mayFall ? stillToCome() : nullptr;
    }
    const Trend gap =
        trendOf({.kind = Clause::Kind::Arithmetic, .parts = test.parts, .op = Subtract}, subject);
    if (!isEquality(test.op))
        return ((test.op == Less || test.op == LessEqual) == wanted ? gap.mayFall : gap.mayRise)
                   ? stillToCome()
                   : nullptr;
    if (gap.mayRise == gap.mayFall || (test.op == NotEqual) == wanted)
        return gap.mayRise || gap.mayFall ? stillToCome() : nullptr;
    Subject quiet = subject;
    quiet.shown = nullptr;
    return junction(Op::And, {data(comparisonOf(test.parts[0], gap.mayRise ? Less : Greater,
                                                test.parts[1], quiet, test.span),
                                   test.span),
                              stillToCome()});
}

} // namespace dltl::core

#include "rules/conditions.h"

#include "base/number_text.h"
#include "base/qt_text.h"
#include "base/ranges.h"
#include "base/text.h"
#include "log/display.h"
#include "rules/sentence/log_names.h"
#include "table/dates/dates.h"

#include <QRegularExpression>
#include <cmath>

namespace dltl::core {
namespace {

Clause attributeClause(const EventAttribute& attribute, bool isOfPartner, const EventLog* log) {
    const auto standard = std::ranges::find(roleNames, attribute.name, &RoleNames::alias);
    // In a constraint, the column of that very name comes before the standard one.
    const bool isHidden = log != nullptr && standard != roleNames.end() &&
                          log->column(standard->role) != nullptr &&
                          log->attributeNamed(attribute.name) != log->column(standard->role);
    return {.kind = Clause::Kind::Attribute,
            .text = attribute.name,
            .isBracketed = isHidden,
            .isOfTrigger = isOfPartner && !attribute.isOfPartner};
}

Clause literalClause(const std::string& typed, const Column* column) {
    static const QRegularExpression number(R"(\A-?\d+(\.(?!000\z)\d+)?\z)");
    static const QRegularExpression day(R"(\A\d{4}-\d\d-\d\d\z)");
    const bool isCell = column != nullptr && holdsText(*column, column->shownSpelling(typed));
    const std::string text(isCell ? std::string_view(typed) : unquoted(typed));
    const std::optional<double> value = text == typed ? parseFloat(text) : std::nullopt;
    if (value && std::isfinite(*value) && (qt(text).contains(number) || !isCell))
        return {.kind = Clause::Kind::Number,
                .text = qt(text).contains(number) ? text : numberText(*value)};
    const bool isTruth = typed == "true" || typed == "false";
    return {.kind = isTruth                                            ? Clause::Kind::Truth
                    : qt(text).contains(day) && readDate(text).certain ? Clause::Kind::Date
                                                                       : Clause::Kind::Text,
            .text = text};
}

} // namespace

bool Condition::readsPartner() const {
    return left.isOfPartner || right.isOfPartner ||
           std::ranges::any_of(parts, &Condition::readsPartner);
}

Condition sameValue(const std::string& attribute, bool isSame) {
    return {.kind = Condition::Kind::Attributes,
            .left = {attribute, true},
            .op = isSame ? Operator::Equal : Operator::NotEqual,
            .right = {attribute}};
}

Clause clauseOf(const Condition& condition, bool isOfPartner, const EventLog* log) {
    using enum Clause::Kind;
    const auto& [kind, parts, left, op, values, right] = condition;
    if (kind == Condition::Kind::All || kind == Condition::Kind::Any) {
        std::vector<Clause> all = transformed(
            parts, [&](const Condition& part) { return clauseOf(part, isOfPartner, log); });
        return all.size() == 1 ? std::move(all[0])
                               : Clause{kind == Condition::Kind::All ? And : Or, std::move(all)};
    }
    if (kind == Condition::Kind::Attributes && left.name == right.name &&
        left.isOfPartner != right.isOfPartner && isEquality(op))
        return {op == Operator::Equal ? Same : Different,
                {attributeClause({left.name, true}, true, log)}};
    Clause test{isRelational(op) ? Compare : OneOf, {attributeClause(left, isOfPartner, log)}, op};
    if (kind == Condition::Kind::Attributes)
        test.parts.push_back(attributeClause(right, isOfPartner, log));
    for (const std::string& value : values)
        test.parts.push_back(
            literalClause(value, log != nullptr ? log->attributeNamed(left.name) : nullptr));
    return op == Operator::NotIn ? Clause{Not, {std::move(test)}} : std::move(test);
}

TimeSpan elapsedSpan(double seconds) {
    if (std::fmod(seconds, 60) != 0)
        return {seconds, TimeUnit::Seconds};
    return std::fmod(seconds, 3'600) == 0 ? TimeSpan{seconds / 3'600, TimeUnit::Hours}
                                          : TimeSpan{seconds / 60, TimeUnit::Minutes};
}

Timing timingOf(TimeWindow window) {
    return {window.least > 0 ? std::optional(elapsedSpan(window.least)) : std::nullopt,
            elapsedSpan(window.most)};
}

} // namespace dltl::core

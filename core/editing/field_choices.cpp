#include "editing/field_choices.h"

#include "base/qt_text.h"
#include "base/ranges.h"
#include "log/display.h"
#include "log/plain_values.h"
#include "rules/filters.h"

#include <set>

namespace dltl::core {

ComparisonChoices comparisonChoicesFor(const Column& column, const EventLog& log) {
    using Holds = PlainValues::Kind;
    constexpr std::size_t mostValues = 500;
    const Holds holds =
        column.isCoded() && !log.isClassic() ? log.plainValuesOf(column).kind : Holds::Text;
    const bool holdsDates = column.holdsDates() || holds == Holds::Dates;
    const bool hasOrder = !column.isCoded() || holdsDates || column.type == ColumnType::Mixed ||
                          holds == Holds::Numbers;
    ComparisonChoices choices{.example = holdsDates ? "2024-01-31" : hasOrder ? "a number" : ""};
    for (const Operator op : {Operator::GreaterEqual, Operator::Greater, Operator::LessEqual,
                              Operator::Less, Operator::Equal, Operator::NotEqual})
        if (hasOrder || isEquality(op))
            choices.relations.push_back(op);
    for (const Value value : column.values)
        if (!value.is(Value::Kind::None) && !column.holdsDates() &&
            choices.values.size() < mostValues)
            choices.values.push_back(valueText(column, value));
    return choices;
}

std::vector<std::pair<std::string, std::size_t>>
closingChoices(const EventLog& log, const LogProfile& profile,
               const std::vector<std::string>& ticked) {
    auto endings = endActivities(log, nullptr);
    std::set<std::string> rest(ticked.begin(), ticked.end());
    for (const std::uint32_t code : profile.commonestActivities)
        rest.insert(profile.activities[code].name);
    for (const auto& [name, count] : endings)
        rest.erase(name);
    for (const std::string& name : rest)
        endings.emplace_back(name, 0);
    return endings;
}

std::vector<PieceChoice> choicesMatching(const Piece& piece,
                                         const std::vector<PieceChoice>& choices,
                                         std::string_view typed) {
    const QString wanted = qt(typed);
    const std::vector<PieceChoice> readings = choicesTyped(piece, typed);
    std::vector<PieceChoice> found;
    if (piece.kind != Piece::Kind::Length || readings.empty())
        std::ranges::copy_if(choices, std::back_inserter(found), [&](const PieceChoice& it) {
            return qt(it.label).contains(wanted, Qt::CaseInsensitive);
        });
    std::ranges::stable_partition(found, [&](const PieceChoice& it) {
        return qt(it.label).compare(wanted, Qt::CaseInsensitive) == 0;
    });
    std::ranges::copy_if(readings, std::back_inserter(found), [&](const PieceChoice& it) {
        return qt(it.label).startsWith(wanted, Qt::CaseInsensitive) &&
               findBy(found, &PieceChoice::text, it.text) == nullptr;
    });
    return found;
}

Condition chosenComparison(const Column* column, Operator op, const std::string& value) {
    if (column == nullptr)
        return {};
    if (value.empty())
        throw Failure("give a value for " + column->name);
    return {.kind = Condition::Kind::Values, .left = {column->name}, .op = op, .values = {value}};
}

} // namespace dltl::core

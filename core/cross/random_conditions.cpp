#include "cross/random_conditions.h"

#include "base/text.h"
#include "expr/quoting.h"

#include <algorithm>

namespace dltl::core {
namespace {

// In a pattern, @ is the innermost variable, % any other, and ~ a comparison. $ is the attribute.
// Of some event, ^1 is its value, ^2 that less an earlier one, ^3 a member, key or start of it, and
// ^4 the value under that key.
using Patterns = std::vector<std::string_view>;

Patterns patternsFor(const Column* column, bool isClassic) {
    if (column == nullptr)
        return {"@[#] ~ 3", "@[#] - %[#] ~ 2", "%[#] + 1 ~ @[#]", "@[I_POS] ~ %[I_POS]",
                "PROP.diff_pos(%, @, 2)"};
    Patterns all = {"@[$] == %[$]", "@[$] != %[$]"};
    const auto add = [&](const Patterns& classic, const Patterns& others) {
        all.insert(all.end(), classic.begin(), classic.end());
        if (!isClassic)
            all.insert(all.end(), others.begin(), others.end());
    };
    if (!column->isCoded())
        add({"@[$] ~ ^1", "%[$] ~ ^1", "@[$] ~ %[$]", "@[$] - %[$] ~ ^2", "0 ~ @[$] - %[$] ~ ^2",
             "abs(%[$] - @[$]) ~ ^2", "@[$] ~ %[$] + ^2", "2 * @[$] ~ %[$] + ^1",
             "@[$] // 2 ~ %[$] // 2", "max(@[$], %[$]) ~ ^1", "PROP.diff_att_geq(%[$], @[$], ^2)"},
            {"@[$] / (%[$] - ^1) ~ 1", "@[$]"});
    // To SemanticDLTL, an empty cell is a set with one member.
    else if (column->type == ColumnType::Set && isClassic &&
             !std::ranges::all_of(column->values, &Value::isTruthy))
        add({"^3 in @[$]", "^3 not in %[$]"}, {});
    else if (column->type == ColumnType::Set)
        add({"^3 in @[$]", "^3 not in %[$]", "@[$] ~ %[$]", "len(@[$] & %[$]) ~ 1"},
            {"@[$] - %[$]"});
    else if (column->type == ColumnType::Dictionary)
        add({"^3 in @[$]", "@[$].get(^3) == ^4", "@[$].get(^3) != %[$].get(^3)",
             "PROP.IN_DIC(@[$], ^3, ^4)", "PROP.SAME_KEY_VALUE(@[$], %[$], ^3)"},
            {"@[$][^3] ~ %[$][^3]", "@[$][^3] ~ ^4"});
    else if (column->type == ColumnType::Boolean)
        add({"@[$]", "%[$] == ^1", "@[$] ~ %[$]"}, {"@[$] - %[$]"});
    else
        add({"@[$] == ^1", "%[$] != ^1", "@[$] ~ %[$]", "@[$] in (^1, %[$])", "@[$].startswith(^3)",
             "^3 in %[$]", "len(@[$]) ~ len(%[$])"},
            {"@[$][1] == %[$][1]", "@[$]"});
    if (column->hasMissing() && !isClassic)
        all.insert(all.end(), {"@[$] is None", "%[$] is not None"});
    return all;
}

/// SemanticDLTL garbles a variable's letter inside a string, and reads escapes once less.
bool isClassicLiteral(std::string_view text) {
    for (std::size_t at = 0; at < text.size(); at = std::max(at + 1, wordEnd(text, at)))
        if (text[at] == '\\' || (text[at] >= 'x' && text[at] <= 'z' && wordEnd(text, at) == at + 1))
            return false;
    return true;
}

} // namespace

RandomConditions::RandomConditions(const EventLog& log, SeededRandom& dice, bool isClassic)
    : log_(log), dice_(dice), isClassic_(isClassic), columns_{nullptr} {
    for (const Column* column : log.attributes())
        if (!isClassic || (!column->hasMissing() && isClassicLiteral(keyOf(*column))))
            columns_.push_back(column);
}

std::string RandomConditions::next(std::string_view bound) {
    used_.clear();
    const std::string text = condition(2, bound);
    std::ranges::sort(used_);
    used_.erase(std::unique(used_.begin(), used_.end()), used_.end());
    return concat("\"(", joinLetters(used_, ","), ')', text, '"');
}

std::string RandomConditions::condition(int depth, std::string_view bound) {
    const std::uint64_t shape = depth == 0 ? 9 : dice_.between(0, 9);
    if (shape > 2)
        return comparison(bound);
    const std::string first = condition(depth - 1, bound);
    if (shape == 0)
        return concat("not (", first, ')');
    return concat('(', first, shape == 1 ? " or " : " and ", condition(depth - 1, bound), ')');
}

std::string RandomConditions::comparison(std::string_view bound) {
    const char other = dice_.pick(bound.substr(0, std::max<std::size_t>(bound.size() - 1, 1)));
    const Column* column = dice_.pick(columns_);
    const std::string_view pattern = dice_.pick(patternsFor(column, isClassic_));
    const auto event = static_cast<EventIndex>(dice_.between(0, log_.eventCount() - 1));
    std::string text;
    std::string variables;
    for (std::size_t at = 0; at < pattern.size(); ++at) {
        const char c = pattern[at];
        if (c == '@' || c == '%') {
            text += variables.append(1, c == '@' ? bound.back() : other).back();
        } else if (c == '~') {
            text += dice_.pick(Patterns{"==", "!=", "<", "<=", ">", ">="});
        } else if (c == '$') {
            text += keyOf(*column);
        } else if (c != '^') {
            text += c;
        } else {
            const std::optional<std::string> literal = constant(pattern[++at], *column, event);
            if (!literal || (isClassic_ && !isClassicLiteral(*literal)))
                return comparison(bound);
            text += *literal;
        }
    }
    used_ += variables;
    return text;
}

std::optional<std::string> RandomConditions::constant(char letter, const Column& column,
                                                      EventIndex event) {
    const Value value = column.at(event);
    if (value.is(Value::Kind::None) || (column.type == ColumnType::Mixed && value.hasItems()))
        return std::nullopt;
    if (letter == '1')
        return literalOf(value);
    if (letter == '2') {
        const EventIndex first = log_.eventsOf(log_.traceOf(event)).begin;
        const Value earlier = column.at(static_cast<EventIndex>(dice_.between(first, event)));
        return literalOf(Value::ofFloat(earlier.isNumber() ? value.real() - earlier.real() : 1));
    }
    if (value.is(Value::Kind::Str))
        return literalOf(Value::ofStr(toUtf8(toCodePoints(value.text()).substr(0, 1 + event % 4))));
    if (!value.hasItems() || value.items().empty())
        return std::nullopt;
    const std::size_t width = value.is(Value::Kind::Dict) ? 2 : 1;
    const std::size_t item = event % (value.items().size() / width) * width;
    return literalOf(value.items()[item + (letter == '4' ? 1 : 0)]);
}

std::string RandomConditions::keyOf(const Column& column) const {
    std::string key = attributeKey(column, log_);
    if (!isClassic_ || key == column.name)
        return key;
    return concat("COL[", literalOf(Value::ofStr(column.name)), ']');
}

} // namespace dltl::core

#include "expr/names.h"

#include "base/number_text.h"
#include "base/suggestions.h"
#include "base/text.h"
#include "expr/quoting.h"
#include "formula/spelling.h"

#include <charconv>

namespace dltl::core {
namespace {

constexpr auto fixedNames = std::to_array<std::pair<std::string_view, std::int64_t>>({
    {"I_POS", EventLog::positionIndex},
    {"I_ATOM", EventLog::atomsIndex},
    {"MINUTE", 60},
    {"HOUR", 3'600},
    {"DAY", 86'400},
});

ExpressionPtr columnIndices(const EventLog& log) {
    std::vector<Value> items;
    std::size_t index = EventLog::firstAttributeIndex;
    for (const Column* column : log.attributes())
        items.insert(items.end(), {Value::ofStr(column->name), Value::ofSize(index++)});
    return makeConstant(Value::ofItems(Value::Kind::Dict, items));
}

int baseOf(std::string_view literal) {
    const std::size_t letter = literal.size() > 1 && literal[0] == '0'
                                   ? std::string_view("xXoObB").find(literal[1])
                                   : std::string_view::npos;
    return letter == std::string_view::npos ? 10 : letter < 2 ? 16 : letter < 4 ? 8 : 2;
}

} // namespace

ExpressionPtr constantNamed(std::string_view name, const EventLog& log) {
    if (name == "None")
        return makeConstant({});
    if (name == "True" || name == "False")
        return makeConstant(Value::ofBool(name == "True"));
    // In a .mod log a column keeps its bare name, as it does for SemanticDLTL.
    for (const auto& [role, alias, standardName] : roleNames)
        if (alias == name && role != Role::Case && log.column(role) != nullptr &&
            log.origin().format != LogFormat::Mod)
            return makeConstant(
                Value::ofSize(log.tupleIndexOf(log.column(role)->name).value_or(0)));
    if (const std::optional<std::size_t> index = log.tupleIndexOf(name))
        return makeConstant(Value::ofSize(*index));
    for (const auto& [fixedName, value] : fixedNames)
        if (name == fixedName)
            return makeConstant(Value::ofInt(value));
    return name == "COL" ? columnIndices(log) : nullptr;
}

std::vector<std::string> constantNames(const EventLog& log) {
    std::vector<std::string> names = {"COL"};
    for (const Column* column : log.attributes())
        names.push_back(column->name);
    for (const RoleNames& role : roleNames)
        if (constantNamed(role.alias, log))
            names.emplace_back(role.alias);
    for (const auto& fixed : fixedNames)
        names.emplace_back(fixed.first);
    return names;
}

std::string explainUnknownName(std::string_view name, const EventLog& log) {
    std::vector<std::string> attributes;
    for (const Column& column : log.columns()) {
        if (column.type != ColumnType::Atom)
            attributes.push_back(column.name);
        else if (column.name == name && log.origin().format == LogFormat::Mod)
            return concat(name, " is a column of atoms, which are read as the set x[I_ATOM]");
    }
    std::vector<std::string> known = attributes;
    known.insert(known.end(), {"True", "False", "None"});
    for (const auto& [role, alias, standardName] : roleNames) {
        if (role != Role::Case && log.column(role) != nullptr)
            known.emplace_back(alias);
        else if (role != Role::Case && alias == name)
            return concat("this log has no ", alias, " column; its attributes are ",
                          citedList(attributes));
    }
    for (const auto& fixed : fixedNames)
        known.emplace_back(fixed.first);
    const std::string unknown = concat(cited(name), " is not an attribute of this log");
    std::vector<std::string> near = nearNames(name, known);
    for (std::string& each : near)
        if (!isPlainAtom(each) && std::ranges::find(attributes, each) != attributes.end())
            each = literalOf(Value::ofStr(each));
    if (!near.empty())
        return unknown + didYouMean(near);
    if (name.size() == 1 && name[0] >= 'a' && name[0] <= 'z')
        return concat(unknown, ", nor a variable that the expression lists, as in \"(", name,
                      ")...\"");
    return unknown + "; text takes single quotes";
}

Value numberLiteral(const Syntax& literal) {
    const std::string& text = literal.text;
    const int base = baseOf(text);
    const auto malformed = [&] {
        return Failure::syntax(concat(cited(text), " is not a number as Python writes them"),
                               literal.span);
    };
    if (base == 10 && (text.back() == 'j' || text.back() == 'J'))
        throw NeedsPython{"a complex number", literal.span};
    if (base == 10 && text.find_first_of(".eE") != std::string::npos) {
        const std::optional<double> number = parseFloat(text);
        if (!number)
            throw malformed();
        return Value::ofFloat(*number);
    }

    std::string digits = text.substr(base == 10 ? 0 : 2);
    if (digits.ends_with('_') || digits.find("__") != std::string::npos)
        throw malformed();
    std::erase(digits, '_');
    std::int64_t number = 0;
    const char* const end = digits.data() + digits.size();
    const auto result = std::from_chars(digits.data(), end, number, base);
    if (digits.empty() || result.ptr != end || (base == 10 && digits[0] == '0' && number != 0))
        throw malformed();
    if (result.ec != std::errc())
        throw NeedsPython{"an integer beyond 64 bits", literal.span};
    return Value::ofInt(number);
}

} // namespace dltl::core

#include "expr/quoting.h"

#include "base/text.h"
#include "expr/escapes.h"
#include "expr/names.h"
#include "expr/python_lexer.h"
#include "formula/spelling.h"

#include <cmath>

namespace dltl::core {

std::string attributeKey(const Column& column, const EventLog& log) {
    const auto readsIt = [&](std::string_view name) {
        // One letter could be a variable's.
        if (name.size() < 2 || !isAscii(name) || !isPlainAtom(name) || isPythonKeyword(name))
            return false;
        const ExpressionPtr index = constantNamed(name, log);
        return index != nullptr && index->constant.is(Value::Kind::Int) &&
               static_cast<std::size_t>(index->constant.integer()) == log.tupleIndexOf(column.name);
    };
    if (readsIt(column.name))
        return column.name;
    for (const auto& [role, alias, standardName] : roleNames)
        if (log.column(role) == &column && readsIt(alias))
            return std::string(alias);
    return literalOf(Value::ofStr(column.name));
}

std::string literalOf(Value value) {
    switch (value.kind()) {
    case Value::Kind::Str:
        return concat('\'', escapedForDataString(value.text()), '\'');
    case Value::Kind::Float:
        return std::isfinite(value.real()) ? repr(value) : concat("float('", repr(value), "')");
    case Value::Kind::List:
        return concat('[', itemsText(value, literalOf), ']');
    case Value::Kind::Set:
        return value.items().empty() ? "set()" : concat('{', itemsText(value, literalOf), '}');
    case Value::Kind::Dict:
        return concat('{', itemsText(value, literalOf), '}');
    default:
        return repr(value);
    }
}

} // namespace dltl::core

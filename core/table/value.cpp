#include "table/value.h"

#include "base/number_text.h"
#include "base/text.h"

#include <QString>

#include <algorithm>
#include <array>

namespace dltl::core {
namespace {

using Kind = Value::Kind;

bool isPrintable(char32_t c) {
    return c == U' ' || (QChar::isPrint(c) && !QChar::isSpace(c));
}

std::string escapedCodePoint(char32_t c) {
    const int digits = c <= 0xFF ? 2 : c <= 0xFFFF ? 4 : 8;
    const char letter = c <= 0xFF ? 'x' : c <= 0xFFFF ? 'u' : 'U';
    return concat('\\', letter, hexText(c, digits));
}

std::string reprOfText(std::string_view text) {
    const bool prefersDouble =
        text.find('\'') != std::string_view::npos && text.find('"') == std::string_view::npos;
    const char quote = prefersDouble ? '"' : '\'';
    std::string out(1, quote);
    for (std::size_t at = 0; at < text.size();) {
        const auto [c, bytes] = characterAt(text, at);
        if (text[at] == quote || c == U'\\')
            out += concat('\\', text[at]);
        else if (c == U'\n' || c == U'\r' || c == U'\t')
            out += c == U'\n' ? "\\n" : c == U'\r' ? "\\r" : "\\t";
        else if (isPrintable(c))
            out += text.substr(at, bytes);
        else
            out += escapedCodePoint(c);
        at += bytes;
    }
    return out + quote;
}

} // namespace

std::string_view typeName(Value value) {
    static constexpr std::array<std::string_view, 12> names = {
        "NoneType", "bool", "int",  "float", "str",    "tuple",
        "list",     "set",  "dict", "tuple", "object", "error"};
    return names[static_cast<std::size_t>(value.kind())];
}

std::string itemsText(Value container, std::string (*spell)(Value), std::string_view separator,
                      std::string_view afterKey) {
    std::string out;
    for (std::size_t i = 0; i < container.items().size(); ++i) {
        if (i > 0)
            out += container.is(Kind::Dict) && i % 2 == 1 ? afterKey : separator;
        out += spell(container.items()[i]);
    }
    return out;
}

std::string repr(Value value) {
    switch (value.kind()) {
    case Kind::None:
        return "None";
    case Kind::Bool:
        return value.isTruthy() ? "True" : "False";
    case Kind::Int:
        return std::to_string(value.integer());
    case Kind::Float:
        return formatFloat(value.real());
    case Kind::Str:
        return reprOfText(value.text());
    case Kind::Tuple:
        return concat("(", itemsText(value, repr), value.items().size() == 1 ? ",)" : ")");
    case Kind::List:
        return concat("[", itemsText(value, repr), "]");
    case Kind::Set:
        return value.items().empty() ? "set()" : concat("{", itemsText(value, repr), "}");
    case Kind::Dict:
        return concat("{", itemsText(value, repr), "}");
    case Kind::Event:
        return concat("<event ", value.integer(), ">");
    case Kind::Foreign:
        return "<object>";
    case Kind::Error:
        break;
    }
    return concat("<", value.text(), ">");
}

std::string textOf(Value value) {
    return value.is(Kind::Str)    ? std::string(value.text())
           : value.is(Kind::None) ? ""
                                  : repr(value);
}

Value stringSet(std::span<Value> strings, Arena& arena) {
    std::sort(strings.begin(), strings.end(), [](Value a, Value b) { return a.text() < b.text(); });
    const auto end = std::unique(strings.begin(), strings.end(),
                                 [](Value a, Value b) { return a.text() == b.text(); });
    return Value::ofItems(Kind::Set, copyInto<Value>(arena, {strings.begin(), end}));
}

std::size_t deepBytes(Value value) {
    std::size_t bytes = value.is(Kind::Str) || value.isError() ? value.text().size() : 0;
    for (const Value item : value.hasItems() ? value.items() : std::span<const Value>())
        bytes += sizeof item + deepBytes(item);
    return bytes;
}

Value deepCopy(Value value, Arena& arena) {
    if (value.is(Kind::Str))
        return Value::ofStr(copyInto(arena, value.text()));
    if (value.isError())
        return Value::ofError(copyInto(arena, value.text()));
    if (!value.hasItems())
        return value;
    const std::span<Value> items = copyInto(arena, value.items());
    for (Value& item : items)
        item = deepCopy(item, arena);
    return value.isEventTuple() ? Value::ofEventTuple(items) : Value::ofItems(value.kind(), items);
}

} // namespace dltl::core

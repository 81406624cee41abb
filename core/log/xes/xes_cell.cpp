#include "log/xes/xes_cell.h"

#include "base/number_text.h"
#include "base/text.h"
#include "table/dates/dates.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <map>

namespace dltl::core {
namespace {

constexpr auto elements = std::to_array<std::pair<std::string_view, XesType>>({
    {"string", XesType::String},
    {"date", XesType::Date},
    {"int", XesType::Int},
    {"float", XesType::Float},
    {"boolean", XesType::Boolean},
    {"id", XesType::Id},
    {"list", XesType::List},
    {"container", XesType::Container},
    {"values", XesType::Values},
});

XesAttribute takeAttribute(std::string_view& rest) {
    const auto isMarker = [](char c) { return c == xesChildOpen || c == xesChildClose; };
    const std::size_t end = std::ranges::find_if(rest, isMarker) - rest.begin();
    XesAttribute attribute{.type = static_cast<XesType>(rest[0]), .value = rest.substr(1, end - 1)};
    for (rest.remove_prefix(end); rest.starts_with(xesChildOpen); rest.remove_prefix(1)) {
        const std::string_view key = rest.substr(1, rest.find(xesKeyEnd) - 1);
        rest.remove_prefix(key.size() + 2);
        attribute.children.push_back(takeAttribute(rest));
        attribute.children.back().key = key;
    }
    return attribute;
}

std::optional<Value> decodeInteger(std::string_view text) {
    text.remove_prefix(text.starts_with('+') ? 1 : 0);
    if (text.ends_with(".0")) // As tools write it that keep integers in a column of floats.
        text.remove_suffix(2);
    std::int64_t number = 0;
    const auto result = std::from_chars(text.data(), text.data() + text.size(), number);
    const bool isWhole = result.ec == std::errc() && result.ptr == text.data() + text.size();
    return isWhole ? std::optional(Value::ofInt(number)) : std::nullopt;
}

std::optional<Value> decode(const XesAttribute& attribute, Arena& arena);

std::optional<Value> decodeCollection(const XesAttribute& attribute, Arena& arena) {
    // Since IEEE 1849 a list's items stand in <values>, and its other children describe it.
    const auto values = std::ranges::find(attribute.children, XesType::Values, &XesAttribute::type);
    const bool isList = attribute.type != XesType::Container;
    std::vector<Value> items;
    std::map<std::string_view, std::size_t> placeOfKey;
    for (const XesAttribute& child :
         values == attribute.children.end() ? attribute.children : values->children) {
        const std::optional<Value> item = decode(child, arena);
        if (!item)
            return std::nullopt;
        if (isList)
            items.push_back(*item);
        else if (const auto [place, isNew] = placeOfKey.emplace(child.key, items.size()); isNew)
            items.insert(items.end(), {Value::ofStr(child.key), *item});
        else
            items[place->second + 1] = *item;
    }
    return Value::ofItems(isList ? Value::Kind::List : Value::Kind::Dict,
                          copyInto<Value>(arena, items));
}

std::optional<Value> decode(const XesAttribute& attribute, Arena& arena) {
    const std::string_view text = trimmed(attribute.value);
    switch (attribute.type) {
    case XesType::String:
    case XesType::Id:
        return Value::ofStr(attribute.value);
    case XesType::Int:
        return decodeInteger(text);
    case XesType::Date: {
        const DateReadings date = readDate(text);
        return date.certain ? std::optional(Value::ofDate({*date.certain, date.offset}))
                            : std::nullopt;
    }
    case XesType::Float: {
        const std::optional<double> number = parseFloat(text);
        return number ? std::optional(Value::ofFloat(*number)) : std::nullopt;
    }
    case XesType::Boolean: {
        const std::optional<bool> truth =
            text == "1" || text == "0" ? text == "1" : parseBool(text);
        return truth ? std::optional(Value::ofBool(*truth)) : std::nullopt;
    }
    default:
        return decodeCollection(attribute, arena);
    }
}

} // namespace

std::optional<XesType> xesTypeOfElement(std::string_view name) {
    for (const auto& [element, type] : elements)
        if (element == name)
            return type;
    return std::nullopt;
}

std::string_view elementOf(XesType type) {
    return std::ranges::find_if(elements, [&](const auto& it) { return it.second == type; })->first;
}

XesAttribute parseXesCell(std::string_view cell) {
    return takeAttribute(cell);
}

std::optional<Value> decodeXesCell(std::string_view cell, Arena& arena) {
    return decode(parseXesCell(cell), arena);
}

std::string_view unreadablePartOf(std::string_view cell) {
    Arena arena;
    const XesAttribute whole = parseXesCell(cell);
    const XesAttribute* part = &whole;
    while (!hasValue(part->type)) {
        const auto item = std::ranges::find_if(
            part->children, [&](const XesAttribute& it) { return !decode(it, arena); });
        if (item == part->children.end())
            break;
        part = &*item;
    }
    return part->value;
}

std::string_view XesHeader::Element::property(std::string_view wanted) const {
    for (const auto& [key, value] : properties)
        if (key == wanted)
            return value;
    return {};
}

} // namespace dltl::core

// An XES attribute as one string, which can be interned like any cell and written back whole:
//
//     cell = type, value, { open, key, mark, cell, close }
//
// The three markers are control characters, which XML cannot hold.
#pragma once

#include "table/value.h"

#include <optional>
#include <vector>

namespace dltl::core {

enum class XesType : char {
    String = 's',
    Date = 'd',
    Int = 'i',
    Float = 'f',
    Boolean = 'b',
    Id = 'u',
    List = 'l',
    Container = 'c',
    Values = 'v', ///< The element around a list's items. It has no key.
};

constexpr bool hasValue(XesType type) {
    return type != XesType::List && type != XesType::Container && type != XesType::Values;
}

inline constexpr char xesChildOpen = '\1';
inline constexpr char xesKeyEnd = '\2';
inline constexpr char xesChildClose = '\3';

std::optional<XesType> xesTypeOfElement(std::string_view name);
std::string_view elementOf(XesType type);

struct XesAttribute {
    std::string_view key;
    XesType type = XesType::String;
    std::string_view value;
    std::vector<XesAttribute> children;
};

XesAttribute parseXesCell(std::string_view cell);

/// A list becomes a list and a container a dictionary. What is nested in a simple attribute is not
/// part of its value. Nothing if the value, or one in it, does not fit its type.
std::optional<Value> decodeXesCell(std::string_view cell, Arena& arena);

/// The value that does not fit its type: that of the cell, or of an item in it.
std::string_view unreadablePartOf(std::string_view cell);

/// What an XES file says of the log as a whole.
struct XesHeader {
    struct Element {
        std::string name; ///< `extension`, `global` or `classifier`.
        std::vector<std::pair<std::string, std::string>> properties;
        std::string cell; ///< A container of the attributes inside it.

        std::string_view property(std::string_view wanted) const;
        bool isEventClassifier() const {
            return name == "classifier" && property("scope") != "trace";
        }
    };

    std::vector<Element> elements;
    std::string attributes = {static_cast<char>(XesType::Container)};
};

} // namespace dltl::core

// One attribute of all events.
#pragma once

#include "log/value.h"

#include <memory>
#include <string>
#include <vector>

namespace dltl::core {

/// Each type's value is its letter in the header of a .mod file.
enum class ColumnType : char {
    Atom = 'a',
    Text = 's',
    Number = 'n',
    Boolean = 'b',
    Set = '@',
    Dictionary = '$',
};

/// Numbers are stored as they are. Any other cell is a code into the column's distinct values.
struct Column {
    std::string name;
    ColumnType type = ColumnType::Text;

    std::vector<double> numbers;
    std::vector<std::uint32_t> codes;
    std::vector<Value> values;            ///< In an atom column: a string, or None for no atom.
    std::shared_ptr<const Arena> storage; ///< What `values` point into.

    bool isCoded() const { return type != ColumnType::Number; }

    Value at(EventIndex event) const {
        return isCoded() ? values[codes[event]] : Value::ofFloat(numbers[event]);
    }
};

} // namespace dltl::core

// What the cells of a column plainly are, whatever type the file gave them: "900" is a number, and
// "No" is false.
#pragma once

#include "base/decimals.h"
#include "table/column.h"

namespace dltl::core {

/// A number with a decimal point and no thousands marks. `007` is 7.
std::optional<Value> numberIn(std::string_view text);
/// The same, but nothing for a code such as `007`, whose spelling matters.
std::optional<Value> quantityIn(std::string_view text);
/// The seconds of `36:00` or `0:12:30`, which start with hours.
std::optional<Value> durationIn(std::string_view text);
/// True, false, yes, no, y or n, in any letter case.
std::optional<bool> truthIn(std::string_view text);

struct PlainValues {
    enum class Kind { Text, Numbers, Truths, Dates };
    /// A value for each of the column's codes. It is empty where the column's own would do.
    using Table = std::vector<Value>;

    /// Dates without an offset get those of `time`, which may be null.
    explicit PlainValues(const Column& column, const Column* time = nullptr);
    PlainValues(const PlainValues&) = delete;
    PlainValues& operator=(const PlainValues&) = delete;

    Kind kind = Kind::Text;
    // Counts of distinct values.
    std::size_t words = 0;   ///< Texts that hold nothing else.
    std::size_t scalars = 0; ///< Numbers, truth values and dates, as text or not.
    bool hasCollections = false;
    bool hasDecimalComma = false;
    bool isUniform = true; ///< No cell is a code, or can be read in two ways.
    Decimals decimals;

    Table asOperand;    ///< To order or compute with. Unless the kind is Text, a word is an Error.
    Table besideScalar; ///< To test for equality with a number, truth value or date.
    Table besideText;   ///< To test for equality with text: only quantities are numbers.

private:
    void readTexts(const Column& column, const Column* time);

    std::string fault_; ///< The text of the Errors.
};

} // namespace dltl::core

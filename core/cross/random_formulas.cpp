#include "cross/random_formulas.h"

#include "base/text.h"
#include "formula/spelling.h"

namespace dltl::core {
namespace {

// Each draw is a statement of its own, since compilers evaluate arguments in different orders.

using Words = std::vector<std::string_view>;

/// Each further one can multiply a naive checker's time by the length of a trace.
constexpr int mostNestedSearches = 3;

bool isClassicAtom(std::string_view name) {
    return isAscii(name) && isPlainAtom(name) && !name.starts_with("true") &&
           !name.starts_with("false");
}

} // namespace

FormulaGenerator::FormulaGenerator(const EventLog& log, const FormulaOptions& options)
    : log_(log), options_(options), dice_(options.seed, "formulas"),
      conditions_(log, dice_, options.isClassic) {
    for (const Column& column : log.columns())
        if (column.type == ColumnType::Atom)
            atomColumns_.push_back(&column);
}

std::string FormulaGenerator::next() {
    // The small formulas run out.
    for (std::size_t size = dice_.between(1, options_.size);; ++size)
        if (std::string text = formula(size, mostNestedSearches, ""); given_.insert(text).second)
            return text;
}

std::string FormulaGenerator::formula(std::size_t size, int searches, const std::string& bound) {
    if (size <= 1)
        return operand(bound);
    const bool isSearch = searches > 0 && !oneIn(3);
    const int left = searches - (isSearch ? 1 : 0);
    const std::uint64_t shape = dice_.between(0, size > 2 ? 5 : 2);
    if (shape == 0 || (shape == 3 && bound.empty())) {
        const char variable = dice_.pick(std::string_view("xyz"));
        return concat(variable, ".(", formula(size - 1, searches, bound + variable), ')');
    }
    if (shape <= 2) {
        const std::string word = prefix(isSearch);
        return concat(word, word == "!" ? "" : " ", formula(size - 1, left, bound));
    }
    const std::size_t firstSize = dice_.between(1, size - 2);
    const bool isTemporal = isSearch && oneIn(2);
    const std::string first = formula(firstSize, isTemporal ? left : searches, bound);
    const std::string word = infix(isTemporal);
    const std::string second = formula(size - 1 - firstSize, isTemporal ? left : searches, bound);
    // Without brackets, precedence decides. Freezes have their own, so all stays bound.
    const bool isBare = !isTemporal && word != "->" && word != "<->" && oneIn(4);
    return concat(isBare ? "" : "(", first, ' ', word, ' ', second, isBare ? "" : ")");
}

std::string FormulaGenerator::operand(const std::string& bound) {
    if (!bound.empty() && !oneIn(3)) {
        if (oneIn(3))
            return conditions_.next(bound);
        const char variable = dice_.pick(std::string_view("xyz"));
        return concat(variable, ".(", conditions_.next(bound + variable), ')');
    }
    if (std::string name = oneIn(10) ? "" : atom(); !name.empty())
        return name;
    return std::string(dice_.pick(Words{"true", "false", "X false", "Y false"}));
}

/// That of some event, so that common atoms are picked often. Empty if none was found.
std::string FormulaGenerator::atom() {
    constexpr int attempts = 20;
    for (int i = 0; i < attempts && !atomColumns_.empty(); ++i) {
        const Column& column = *dice_.pick(atomColumns_);
        const std::string name =
            textOf(column.at(static_cast<EventIndex>(dice_.between(0, log_.eventCount() - 1))));
        if (!name.empty() && (!options_.isClassic || isClassicAtom(name)))
            return atomText(name);
    }
    return {};
}

std::string FormulaGenerator::prefix(bool isSearch) {
    if (isSearch)
        return std::string(dice_.pick(Words{"F", "G", "F", "G", "O", "H"}));
    if (!options_.isClassic && oneIn(3))
        return std::string(dice_.pick(Words{"WX", "WY", "F2", "F3", "O2", "O3", "X10"}));
    return std::string(dice_.pick(Words{"!", "!", "!", "X", "X", "Y", "X2", "Y2", "X3"}));
}

std::string FormulaGenerator::infix(bool isSearch) {
    if (!isSearch)
        return std::string(dice_.pick(Words{"&", "&", "|", "|", "->", "->", "<->"}));
    return std::string(
        dice_.pick(options_.isClassic ? Words{"U", "S"} : Words{"U", "S", "W", "R"}));
}

} // namespace dltl::core

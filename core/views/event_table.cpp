#include "views/event_table.h"

#include "base/qt_text.h"
#include "views/event_columns.h"

namespace dltl::core {

std::vector<EventTableColumn> eventTableColumnsOf(const EventLog& log, const Result* result,
                                                  const std::vector<Part>& parts,
                                                  const std::vector<std::size_t>& shownParts,
                                                  std::size_t pickedPart) {
    const auto [leading, others] = eventColumnsOf(log, result);
    std::vector<EventTableColumn> columns(1);
    for (const Column* attribute : leading)
        columns.push_back({attribute});
    // The operand of a freeze would say much the same as the freeze.
    for (const std::size_t part : shownParts)
        if (part == 0 || part == pickedPart || parts[parts[part].parent].formula->op != Op::Freeze)
            columns.push_back({.part = part});
    for (const Column* attribute : others)
        columns.push_back({attribute});
    return columns;
}

std::string headingOfPart(const Formula& whole, std::size_t part, std::string_view text) {
    constexpr qsizetype longest = 16;
    const bool isLong = qt(text).size() > longest;
    if (isLong && part == 0)
        return "whole formula";
    if (isLong && part == 1 && whole.op == Op::Always)
        return "what G asks";
    const QString head = qt(text).simplified();
    return (head.size() > longest + 1 ? head.left(longest).trimmed() + "…" : head).toStdString();
}

} // namespace dltl::core

#include "views/tables/cell_table.h"

#include "base/text.h"
#include "insight/counts_text.h"
#include "log/display.h"

namespace dltl::core {

Truth markOf(Outcome outcome) {
    using enum Truth;
    return std::array{True, None, Pending, Unknown, False}[static_cast<std::size_t>(outcome)];
}

std::string iconNameOf(Severity severity) {
    return severity == Severity::Note      ? "note"
           : severity == Severity::Warning ? "warning"
                                           : "error";
}

TextCell cellOfCount(std::size_t count, int style) {
    return {.text = count == 0 ? "–" : grouped(count),
            .style = TextCell::Number | (count == 0 ? TextCell::Muted : style),
            .value = count};
}

TextCell cellOfShare(std::size_t part, std::size_t whole, std::optional<Truth> colour) {
    if (whole == 0)
        return {.text = "–", .style = TextCell::Number | TextCell::Muted, .value = -1};
    const double share = static_cast<double>(part) / static_cast<double>(whole);
    return {.text = percentText(part, whole),
            .style = TextCell::Number,
            .tint = colour,
            .bar = share,
            .value = share};
}

TextCell cellOfPassRate(const Tally& tally) {
    return {.text = passRateText(tally),
            .style = TextCell::Number,
            .value = tally.passRate().value_or(-1)};
}

CellTable tableOfRows(TextCells headers, std::vector<TextCells> rows) {
    const auto all = std::make_shared<const std::vector<TextCells>>(std::move(rows));
    return {std::move(headers), all->size(),
            [all](int row, int column) { return (*all)[row][column]; }};
}

} // namespace dltl::core

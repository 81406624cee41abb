#include "report/svg_charts.h"

#include "base/number_text.h"
#include "base/text.h"
#include "insight/counts_text.h"
#include "log/display.h"

#include <cmath>
#include <utility>

namespace dltl::core {
namespace {

std::string length(double pixels) {
    return numberText(roundToDecimals(pixels, 2));
}

double real(std::size_t count) {
    return static_cast<double>(count);
}

Markup box(double x, double y, double width, double height, const std::string& colour) {
    return element("rect", {{"x", length(x)},
                            {"y", length(y)},
                            {"width", length(width)},
                            {"height", length(height)},
                            {"fill", colour}});
}

Markup label(double x, double y, const char* anchor, const std::string& text) {
    return element("text",
                   {{"x", length(x)},
                    {"y", length(y)},
                    {"text-anchor", anchor},
                    {"font-size", "10"},
                    {"font-family", "sans-serif"},
                    {"fill", "#555555"}},
                   text);
}

Picture picture(int width, int height, const std::string& description, const Markup& content) {
    return {element("svg",
                    {{"width", concat(width)},
                     {"height", concat(height)},
                     {"viewBox", concat("0 0 ", width, ' ', height)},
                     {"role", "img"}},
                    element("title", description) + content),
            width, height};
}

/// 1, 2 or 5 times a power of ten, such that at most four steps reach `most`.
std::size_t gridStep(std::size_t most) {
    for (std::size_t power = 1;; power *= 10)
        for (const std::size_t digit : {1U, 2U, 5U})
            if (4 * digit * power >= most)
                return digit * power;
}

} // namespace

std::string colourOf(Outcome outcome) {
    constexpr std::array colours = {"#5b9bd5", "#d4d7dc", "#e6b422", "#8e6bb8", "#a63603"};
    return colours[static_cast<std::size_t>(outcome)];
}

Picture verdictBar(const Tally& tally, int width) {
    constexpr int height = 12;
    Markup parts;
    double x = 0;
    for (const Outcome outcome : allOutcomes) {
        const double share = width * real(tally.of(outcome)) / real(tally.total());
        if (share > 0)
            parts += box(std::exchange(x, x + share), 0, share, height, colourOf(outcome));
    }
    return picture(width, height, tallyText(tally), parts);
}

Picture verdictColumns(const Chart& chart, int width) {
    constexpr int height = 150;
    constexpr double left = 46;
    constexpr double base = height - 20;
    constexpr double characterWidth = 6.5;
    std::size_t most = 1;
    std::size_t longestLabel = 1;
    for (const ChartMark& mark : chart.marks) {
        most = std::max(most, mark.tally.total());
        longestLabel = std::max(longestLabel, characterCount(mark.label));
    }
    const std::size_t step = gridStep(most);
    const std::size_t top = (most + step - 1) / step * step;
    const double perTrace = (base - 10) / real(top);
    Markup parts;
    for (std::size_t count = 0; count <= top; count += step)
        parts += box(left, base - real(count) * perTrace, width - left, 0.6, "#dddddd") +
                 label(left - 6, base - real(count) * perTrace + 3.5, "end", grouped(count));

    const double slot = (width - left - 12) / real(chart.marks.size());
    const double thickness = std::min(0.8 * slot, 48.0);
    const double labelWidth = real(longestLabel) * characterWidth;
    const auto labelEvery = static_cast<std::size_t>(std::ceil((labelWidth + 8) / slot));
    for (std::size_t i = 0; i < chart.marks.size(); ++i) {
        const ChartMark& mark = chart.marks[i];
        const double middle = left + (real(i) + 0.5) * slot;
        Markup column = element("title", describe(mark));
        double y = base;
        for (const Outcome outcome : {Outcome::Failed, Outcome::Unknown, Outcome::Pending,
                                      Outcome::NotApplicable, Outcome::Passed}) {
            const double rise = real(mark.tally.of(outcome)) * perTrace;
            y -= rise;
            if (rise > 0)
                column += box(middle - thickness / 2, y, thickness, rise, colourOf(outcome));
        }
        parts += element("g", column);
        if (i % labelEvery == 0 && middle + labelWidth / 2 <= width)
            parts += label(middle, base + 14, "middle", mark.label);
    }
    return picture(width, height, chart.note, parts);
}

} // namespace dltl::core

#include "report/notebook.h"

#include "base/text.h"
#include "insight/counts_text.h"
#include "log/display.h"
#include "report/svg_charts.h"
#include "rules/filters.h"

#include <numeric>

namespace dltl::core {
namespace {

constexpr int notebookBarWidth = 220;
constexpr std::size_t mostNotebookRows = 30;

Markup notebookCell(const Markup& content, bool isFigure, const char* tag = "td") {
    return element(tag, {{"style", isFigure ? "text-align: right" : "text-align: left"}}, content);
}

Markup restNote(std::size_t count, std::size_t shown, std::string_view what) {
    return count > shown ? element("p", concat("And ", grouped(count - shown), " more ", what, '.'))
                         : Markup();
}

} // namespace

std::string notebookHtml(const EventLog& log) {
    constexpr std::size_t mostActivities = 12;
    const auto period = periodOf(log);
    Markup text = element("p", element("b", log.path()) +
                                   concat(": ", counted(log.traceCount(), "case"), ", ",
                                          counted(log.eventCount(), "event"),
                                          period ? concat(", ", dayText(period->first), " to ",
                                                          dayText(period->second))
                                                 : ""));
    std::vector<std::string> roles;
    for (const RoleNames& role : roleNames)
        if (const Column* column = log.column(role.role))
            roles.push_back(concat(role.alias, " = ", column->name));
    text += element("p", join(roles, ", "));
    const Column* activities = activityColumn(log);
    if (activities == nullptr)
        return text.bytes();

    std::vector<std::size_t> counts(activities->values.size());
    for (const std::uint32_t code : activities->codes)
        ++counts[code];
    std::vector<std::size_t> order(counts.size());
    std::iota(order.begin(), order.end(), 0);
    std::erase_if(order, [&](std::size_t code) { return counts[code] == 0; });
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t code) { return counts[code]; });
    Markup rows = element("tr", notebookCell("Activity", false, "th") +
                                    notebookCell("Events", true, "th") + element("th", ""));
    for (const std::size_t code : std::span(order).first(std::min(order.size(), mostActivities))) {
        const std::string width = concat(1 + notebookBarWidth * counts[code] / counts[order[0]]);
        const Markup bar =
            element("svg", {{"width", width}, {"height", "12"}},
                    element("rect", {{"width", width}, {"height", "12"}, {"fill", "#7A8FA6"}}));
        rows +=
            element("tr", notebookCell(textOf(activities->values[code]), false) +
                              notebookCell(grouped(counts[code]), true) + notebookCell(bar, false));
    }
    return (text + element("table", rows) + restNote(order.size(), mostActivities, "activities"))
        .bytes();
}

std::string notebookHtml(const std::vector<CheckedRule>& rules) {
    Markup headings = notebookCell("Rule", false, "th") + notebookCell("Cases", false, "th") +
                      notebookCell("Pass rate", true, "th");
    for (const Outcome outcome : allOutcomes)
        headings += notebookCell(element("span", {{"style", "color: " + colourOf(outcome)}}, "■ ") +
                                     nameOf(outcome),
                                 true, "th");
    Markup rows = element("tr", headings);
    for (const CheckedRule& rule :
         std::span(rules).first(std::min(rules.size(), mostNotebookRows))) {
        const Tally tally = rule.result->tally();
        Markup cells = notebookCell(rule.name(), false) +
                       notebookCell(verdictBar(tally, notebookBarWidth).svg, false) +
                       notebookCell(passRateText(tally), true);
        for (const Outcome outcome : allOutcomes)
            cells += notebookCell(grouped(tally.of(outcome)), true);
        rows += element("tr", cells);
    }
    return (element("table", rows) + restNote(rules.size(), mostNotebookRows, "rules")).bytes();
}

} // namespace dltl::core

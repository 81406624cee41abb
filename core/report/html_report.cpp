#include "report/html_report.h"

#include "base/text.h"
#include "insight/counts_text.h"
#include "log/display.h"

namespace dltl::core {
namespace {

constexpr std::string_view head = R"html(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
body { font-family: sans-serif; font-size: 13px; color: #1c1e21; }
h1 { font-size: 24px; margin-bottom: 10px; }
h2 { font-size: 17px; margin-top: 30px; margin-bottom: 6px; }
h3 { font-size: 13px; margin-top: 16px; margin-bottom: 4px; }
p { margin-top: 5px; margin-bottom: 5px; }
table { border-collapse: collapse; }
td, th { padding: 4px 6px; }
.ruled td, .ruled th { border-bottom: 1px solid #d4d7dc; }
a { color: #1c1e21; text-decoration: none; }
.aside { color: #555555; font-size: 11px; }
.code { font-family: monospace; font-size: 11px; color: #444444; white-space: pre-wrap; }
.example { margin-top: 10px; margin-bottom: 2px; }
.warning { color: #a63603; }
</style>
)html";

/// What QTextDocument would misread.
constexpr std::string_view browserStyle = R"html(<style>
body { max-width: 700px; margin: 32px auto; padding: 0 16px; line-height: 1.4; background: white; overflow-wrap: anywhere; print-color-adjust: exact; }
th, td[align=right] { white-space: nowrap; }
svg { max-width: 100%; height: auto; vertical-align: middle; }
td svg { max-width: none; }
h2, h3 { break-after: avoid; }
tr, .together { break-inside: avoid; }
@page { margin: 16mm; }
@media print { body { margin: 0 auto; padding: 0; } }
</style>
)html";

Markup paragraph(const char* style, const Markup& content) {
    return element("p", {{"class", style}}, content);
}

Markup together(const Markup& content) {
    return element("div", {{"class", "together"}}, content);
}

Markup figureCell(const Markup& content, const char* tag = "td") {
    return element(tag, {{"align", "right"}}, content);
}

Markup textHeading(const Markup& content) {
    return element("th", {{"align", "left"}}, content);
}

Markup table(const Markup& headings, const Markup& rows) {
    return element("table", {{"class", "ruled"}, {"width", "100%"}},
                   element("thead", element("tr", headings)) + rows);
}

std::string scopeFormulaOf(const RuleSection& section) {
    return section.result->outcomes->scopeFormula();
}

std::string titleOf(const RuleSection& section) {
    const Rule& rule = section.rule;
    const bool isUnnamed = rule.name.empty() || rule.name == rule.text || isNamedByItsMeaning(rule);
    const std::string title = !isUnnamed                     ? section.name()
                              : !section.meaning.empty()     ? section.meaning
                              : section.result->text.empty() ? rule.text
                                                             : section.result->text;
    // The description and the formula follow in full.
    constexpr std::size_t longest = 200;
    const std::size_t cut =
        isUnnamed && title.size() > longest ? title.rfind(' ', longest) : std::string::npos;
    return cut == std::string::npos ? title : title.substr(0, cut) + " …";
}

/// The activities about the events that decide, which are bold.
Markup traceLine(const Explanation& explanation, const EventLog& log) {
    constexpr EventIndex margin = 2;
    const EventRange events = log.eventsOf(explanation.trace);
    std::set<EventIndex> shown = {events.begin, events.end - 1};
    for (const EventIndex event : explanation.events)
        for (EventIndex near = event - std::min(margin, event - events.begin);
             near <= event + margin && near < events.end; ++near)
            shown.insert(near);
    Markup line;
    EventIndex next = events.begin;
    for (const EventIndex event : std::set(shown))
        if (shown.contains(event + 2))
            shown.insert(event + 1); // It takes no more room than the sign of a gap.
    for (const EventIndex event : shown) {
        const Markup name = concat(log.positionOf(event), "\u00a0", eventName(log, event));
        line += event == events.begin ? "" : event == next ? " → " : " → … → ";
        line += std::ranges::binary_search(explanation.events, event) ? element("b", name) : name;
        next = event + 1;
    }
    return paragraph("aside", line);
}

class Page {
public:
    Page(const Report& report, const Embedder& embed)
        : report_(report), sections_(report.sections()), embed_(embed) {
        const RuleSection* first = nullptr;
        for (const RuleSection& section : sections_) {
            if (section.result->fault)
                continue;
            first = first == nullptr ? &section : first;
            scopesDiffer_ = scopesDiffer_ || scopeFormulaOf(section) != scopeFormulaOf(*first);
        }
        scoped_ = scopesDiffer_ ? nullptr : first;
    }

    std::string html() const {
        const std::string title = report_.title();
        Markup body = element("h1", title) + facts() + importFindings() + summary();
        for (std::size_t i = 0; i < sections_.size(); ++i)
            body += Markup::verbatim("\n") + section(i);
        return concat(head, embed_ ? "" : browserStyle, element("title", title).bytes(),
                      "</head>\n", element("body", body).bytes(), "</html>\n");
    }

private:
    Markup shown(const Picture& picture) const { return embed_ ? embed_(picture) : picture.svg; }

    static Markup scopeOf(const RuleSection& section) {
        return section.scope.empty()
                   ? Markup("All traces")
                   : section.scope + Markup::verbatim("<br>") +
                         element("span", {{"class", "code"}}, scopeFormulaOf(section));
    }

    Markup facts() const {
        Markup rows;
        const auto add = [&](const std::string& heading, const Markup& text) {
            rows += element("tr", element("th", {{"align", "left"}, {"valign", "top"}}, heading) +
                                      element("td", text));
        };
        for (const auto& [heading, text] : report_.facts())
            add(heading, text);
        if (scoped_ != nullptr || scopesDiffer_)
            add("Scope", scopesDiffer_ ? "It differs from rule to rule, and is given with each."
                                       : scopeOf(*scoped_));
        return element("table", rows);
    }

    /// What the verdicts do not cover, or may have wrong.
    Markup importFindings() const {
        Markup list;
        for (const ImportReport::Finding& finding : report_.importReport().findings)
            if (finding.isLoss() || finding.message.severity != Severity::Note)
                list += element("li", {{"class", "warning"}},
                                concat(finding.message.place.line > 0
                                           ? concat("line ", finding.message.place.line, ": ")
                                           : "",
                                       finding.summary));
        return element("h2", "Reading the log") +
               (list.bytes().empty()
                    ? element("p", "Nothing was dropped, and no value was unreadable.")
                    : element("ul", list));
    }

    static Markup legend() {
        constexpr std::array glosses = {"", " (never triggers the rule)", " (not yet due)",
                                        " (a value is missing)", ""};
        Markup line;
        for (const Outcome outcome : allOutcomes)
            line += element("span", {{"style", "color: " + colourOf(outcome)}}, "■") +
                    concat("\u00a0", nameOf(outcome), glosses[static_cast<std::size_t>(outcome)],
                           "\u2003");
        return paragraph("aside", line);
    }

    Markup summary() const {
        constexpr int barWidth = 80;
        if (sections_.empty())
            return element("p", "No rule was checked.");
        Markup rows;
        for (std::size_t i = 0; i < sections_.size(); ++i) {
            const RuleSection& it = sections_[i];
            const Tally tally = it.result->tally();
            Markup row =
                element("td", element("a", {{"href", concat("#rule-", i + 1)}},
                                      concat(i + 1, ". ", titleOf(it))) +
                                  (it.warnings.empty() ? Markup()
                                                       : element("span", {{"class", "warning"}},
                                                                 " (see its warning)")));
            if (!it.result->fault) {
                for (const Outcome outcome : allOutcomes)
                    row += figureCell(grouped(tally.of(outcome)));
                row += figureCell(passRateText(tally)) +
                       element("td", shown(verdictBar(tally, barWidth)));
            } else {
                row += element("td", {{"colspan", "7"}, {"class", "warning"}}, "No result");
            }
            rows += element("tr", row);
        }
        return element("h2", "Summary, in traces") +
               table(textHeading("Rule") + figureCell("Passed", "th") +
                         figureCell("Not applicable", "th") + figureCell("Pending", "th") +
                         figureCell("Unknown", "th") + figureCell("Failed", "th") +
                         figureCell("Pass rate", "th") + element("th", ""),
                     rows) +
               legend();
    }

    Markup statement(std::size_t index) const {
        const RuleSection& it = sections_[index];
        const Tally tally = it.result->tally();
        const std::string title = titleOf(it);
        Markup text =
            element("h2", {{"id", concat("rule-", index + 1)}}, concat(index + 1, ". ", title));
        const Rule& rule = it.rule;
        if (!it.meaning.empty() && it.meaning != title && it.meaning != title + '.')
            text += element("p", it.meaning);
        if (rule.kind == RuleKind::Constraint || it.result->text.empty())
            text += paragraph("code", rule.text);
        if (!it.result->text.empty())
            text += paragraph("code", it.result->text);
        if (!rule.id.empty())
            text += paragraph(
                "aside",
                concat("Severity: ", ruleSeverityNames[static_cast<std::size_t>(rule.severity)],
                       rule.owner.empty() ? "" : ". Owner: ", rule.owner, '.'));
        for (const std::string_view line : split(rule.notes, '\n'))
            if (!line.empty())
                text += element("p", element("i", line));
        if (it.result->fault)
            return text + paragraph("warning", "No result: " + it.result->fault->message);
        if (scopesDiffer_)
            text += element("p", element("b", "Scope: ") + scopeOf(it));
        text += element(
            "p", element("b", concat("Pass rate: ", passRateText(tally), ". ")) +
                     concat("Of ", counted(tally.total(), "trace"), ", ", tallyText(tally), '.',
                            it.result->triggerCounts
                                ? concat(" The trigger has ", activationsText(*it.result), '.')
                                : ""));
        text += element("p", shown(verdictBar(tally, reportWidth)));
        for (const std::string& warning : it.warnings)
            text += paragraph("warning", "Warning: " + warning);
        return text;
    }

    static Markup shared(const Contrast& contrast) {
        Markup rows;
        for (const Factor& factor : contrast.factors)
            rows +=
                element("tr", element("td", labelOf(factor)) +
                                  figureCell(shareText(factor.violating, contrast.violating)) +
                                  figureCell(shareText(factor.satisfying, contrast.satisfying)));
        Markup text = element("h3", "What the violating traces share");
        const auto heading = [](std::size_t count, const char* kind) {
            return figureCell(concat("Of ", grouped(count), ' ', kind), "th");
        };
        std::string note;
        if (!contrast.factors.empty()) {
            text += table(textHeading("Traces") + heading(contrast.violating, "violating") +
                              heading(contrast.satisfying, "satisfying"),
                          rows);
            note = "These go together with violations, and need not cause them. ";
        }
        return text + paragraph("aside",
                                note + noteOn(contrast) +
                                    " Beside activities and times, only the columns that the rule "
                                    "reads or that were picked for the report are compared.");
    }

    Markup section(std::size_t index) const {
        const RuleSection& it = sections_[index];
        const Tally tally = it.result->tally();
        Markup text = together(statement(index));
        if (it.overTime.marks.size() > 1)
            text +=
                together(element("h3", "Traces by when they start") +
                         element("p", shown(verdictColumns(it.overTime, reportWidth))) + legend());
        if (tally.of(Outcome::Failed) > 0 && tally.of(Outcome::Passed) > 0)
            text += together(shared(it.contrast));
        if (!it.violations.empty())
            text +=
                element("h3", concat(it.violations.size(), " of the ",
                                     counted(tally.of(it.violations[0].outcome),
                                             concat(nameOf(it.violations[0].outcome), " trace"))));
        for (const Explanation& violation : it.violations)
            text += together(
                paragraph(
                    "example",
                    element("b", concat("Trace ", report_.log().traceId(violation.trace), ". ")) +
                        join(violation.lines, " ")) +
                traceLine(violation, report_.log()));
        return text;
    }

    const Report& report_;
    const std::vector<RuleSection>& sections_;
    const Embedder& embed_;
    bool scopesDiffer_ = false;
    const RuleSection* scoped_ = nullptr; ///< One with the scope that all share.
};

} // namespace

std::string htmlOf(const Report& report, const Embedder& embed) {
    return Page(report, embed).html();
}

} // namespace dltl::core

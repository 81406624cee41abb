#include "report/html_report.h"

#include "base/text.h"
#include "findings/provenance.h"
#include "findings/summaries.h"
#include "insight/counts_text.h"
#include "log/display.h"
#include "log/pseudonyms.h"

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
.ruled td, .ruled th { border-bottom: 1px solid #d4d7dc; font-size: 12px; }
a { color: #1c1e21; text-decoration: none; }
.aside { color: #555555; font-size: 11px; }
.code { font-family: monospace; font-size: 11px; color: #444444; white-space: pre-wrap; }
.example { margin-top: 10px; margin-bottom: 2px; }
.warning { color: #a63603; }
.lead { font-size: 15px; margin-top: 10px; }
.date { white-space: nowrap; }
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

Markup tableOf(const Grid& grid) {
    Markup headings;
    for (std::size_t i = 0; i < grid.headings.size(); ++i) {
        std::string heading = grid.headings[i];
        heading[0] = static_cast<char>(std::toupper(heading[0]));
        headings += holdsFigures(grid.rows, i) ? figureCell(heading, "th") : textHeading(heading);
    }
    Markup rows;
    for (const GridRow& row : grid.rows) {
        Markup cells;
        for (const GridCell& cell : row) {
            const bool isDate =
                cell.type == GridCell::Type::Time || cell.type == GridCell::Type::Day;
            const std::string text = shownText(cell);
            cells += cell.isFigure() ? figureCell(text)
                     : isDate ? element("td", {{"class", "date"}}, text.substr(0, text.rfind(':')))
                              : element("td", text);
        }
        rows += element("tr", cells);
    }
    return table(headings, rows);
}

/// The last runs, with the columns that fit on a page.
Grid trendOverRuns(const Register& findings, const RuleFindings& rule) {
    constexpr std::ptrdiff_t mostRuns = 12;
    Grid trend = trendOf(findings, &rule);
    trend.rows.erase(trend.rows.begin(),
                     trend.rows.end() - std::min(std::ssize(trend.rows), mostRuns));
    for (std::size_t i = 0; i < trend.headings.size(); ++i)
        for (GridRow& row : trend.rows)
            if (trend.headings[i].starts_with("cases") || trend.headings[i] == "log")
                row[i] = {};
    trend.dropEmptyColumns();
    return trend;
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
            shown.insert(event + 1); // One event is no longer than the "…" for it.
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
        Markup body = element("h1", title) + overview() + summary();
        for (std::size_t i = 0; i < sections_.size(); ++i)
            body += Markup::verbatim("\n") + section(i);
        body +=
            together(element("h2", "What was checked") + facts()) + importFindings() + formulas();
        return concat(head, embed_ ? "" : browserStyle, element("title", title).bytes(),
                      "</head>\n", element("body", body).bytes(), "</html>\n");
    }

private:
    Markup shown(const Picture& picture) const { return embed_ ? embed_(picture) : picture.svg; }

    /// For text that may quote a person, as a rule does.
    std::string masked(std::string text) const {
        return withoutNames(std::move(text), report_.log());
    }

    Markup scopeOf(const RuleSection& section) const {
        return section.scope.empty()
                   ? Markup("All cases")
                   : masked(section.scope) + Markup::verbatim("<br>") +
                         element("span", {{"class", "code"}}, masked(scopeFormulaOf(section)));
    }

    /// What a manager needs, before any detail.
    Markup overview() const {
        const auto count = [&](const auto& isSuch) -> std::size_t {
            return std::ranges::count_if(sections_, isSuch);
        };
        const std::size_t broken =
            count([](const RuleSection& it) { return it.result->tally().of(Outcome::Failed) > 0; });
        const std::size_t faulty =
            count([](const RuleSection& it) { return it.result->fault.has_value(); });
        std::string covered = counted(report_.log().traceCount(), "case");
        for (const auto& [heading, text] : report_.facts())
            if (heading == "Period" || heading == "Period checked")
                appendAll(covered, heading == "Period" ? ", " : "; checked only for ", text);
        Markup text = paragraph("aside", covered + '.');
        if (sections_.size() > faulty)
            text +=
                paragraph("lead", element("b", concat(broken == 0 ? "None" : grouped(broken),
                                                      " of ", counted(sections_.size(), "rule"),
                                                      broken > 1 ? " were" : " was", " broken. ")) +
                                      headlineOf(report_.findings()));
        if (faulty > 0)
            text += paragraph("warning", counted(faulty, "rule") + " could not be checked.");
        if (scoped_ != nullptr && !scoped_->result->analysis->scope.empty())
            text += element("p", masked("Only some cases were checked, " + scoped_->scope + '.'));
        if (!lossesOf(report_.findings().importReport()).empty())
            text += paragraph(
                "warning",
                "Not all of the log could be read as it stands; the last section has the details.");
        return text;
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
        for (const std::string& loss : lossesOf(report_.findings().importReport()))
            list += element("li", {{"class", "warning"}}, masked(loss));
        return element("h3", "Reading the log") +
               (list.bytes().empty()
                    ? element("p", "Nothing was dropped, and no value was unreadable.")
                    : element("ul", list));
    }

    /// Those that no rule's section shows.
    Markup formulas() const {
        Markup list;
        for (std::size_t i = 0; i < sections_.size(); ++i)
            if (const Result& result = *sections_[i].result;
                !result.text.empty() && (result.parts || !result.typed.empty()))
                list += together(
                    (list.bytes().empty() ? element("h3", "The rules as formulas") : Markup()) +
                    paragraph("code", concat(i + 1, ". ", masked(result.text))));
        return list;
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
        const bool hasAmounts = report_.findings().amounts().column() != nullptr;
        constexpr int barWidth = 80;
        if (sections_.empty())
            return element("p", "No rule was checked.");
        Markup rows;
        for (std::size_t i = 0; i < sections_.size(); ++i) {
            const RuleSection& it = sections_[i];
            const Tally tally = it.result->tally();
            Markup row = element(
                "td", element("a", {{"href", concat("#rule-", i + 1)}},
                              concat(i + 1, ". ", withoutAnyNames(titleOf(it), report_.log()))) +
                          (it.warnings.empty()
                               ? Markup()
                               : element("span", {{"class", "warning"}}, " (see its warning)")));
            if (!it.result->fault) {
                for (const Outcome outcome : allOutcomes)
                    row += figureCell(grouped(tally.of(outcome)));
                row += figureCell(passRateText(tally)) +
                       (hasAmounts
                            ? figureCell(moneyText(report_.findings().counts(it.findings).atStake))
                            : element("td", shown(verdictBar(tally, barWidth))));
            } else {
                row += element("td", {{"colspan", "7"}, {"class", "warning"}}, "No result");
            }
            rows += element("tr", row);
        }
        return element("h2", "Summary, in cases") +
               table(textHeading("Rule") + figureCell("Passed", "th") +
                         figureCell("Not applicable", "th") + figureCell("Pending", "th") +
                         figureCell("Unknown", "th") + figureCell("Failed", "th") +
                         figureCell("Pass rate", "th") +
                         figureCell(hasAmounts ? "At stake" : "", "th"),
                     rows) +
               (hasAmounts ? Markup() : legend());
    }

    Markup statement(std::size_t index) const {
        const RuleSection& it = sections_[index];
        const Tally tally = it.result->tally();
        const std::string title = withoutAnyNames(titleOf(it), report_.log());
        const std::string meaning = masked(it.meaning);
        Markup text =
            element("h2", {{"id", concat("rule-", index + 1)}}, concat(index + 1, ". ", title));
        const Rule& rule = it.rule;
        if (!meaning.empty() && meaning != title && meaning != title + '.')
            text += element("p", meaning);
        if (rule.kind == RuleKind::Constraint || it.result->text.empty())
            text += paragraph("code", masked(rule.text));
        if (!it.result->text.empty() && !it.result->parts)
            text += paragraph("code", masked(it.findings->meaning));
        if (!rule.id.empty())
            text += paragraph("aside", concat("Severity: ", nameOf(rule.severity),
                                              rule.owner.empty() ? "" : ". Owner: ",
                                              shownPerson(rule.owner, report_.log()), '.'));
        for (const std::string_view line : split(rule.notes, '\n'))
            if (!line.empty())
                text +=
                    element("p", element("i", withoutAnyNames(std::string(line), report_.log())));
        if (it.result->fault)
            return text + paragraph("warning", "No result: " + masked(it.result->fault->message));
        if (scopesDiffer_)
            text += element("p", element("b", "Scope: ") + scopeOf(it));
        text += element(
            "p", element("b", concat("Pass rate: ", passRateText(tally), ". ")) +
                     concat("Of ", counted(tally.total(), "case"), ", ", tallyText(tally), '.',
                            it.result->triggerCounts && !it.result->parts
                                ? concat(" The trigger has ", activationsText(*it.result), '.')
                                : ""));
        text += element("p", shown(verdictBar(tally, reportWidth)));
        text += element("p", headlineOf(report_.findings(), it.findings));
        for (const std::string& warning : it.warnings)
            text += paragraph("warning", "Warning: " + masked(warning));
        return text;
    }

    static Markup whereItFails(const Causes& causes) {
        const auto amount = [&](const std::string& text, const char* tag) {
            return causes.hasAmounts() ? figureCell(text, tag) : Markup();
        };
        Markup rows;
        for (const CauseGroup& group : causes.groups)
            rows += element("tr",
                            element("td", group.label) + figureCell(grouped(group.failing.whole)) +
                                figureCell(percentText(group.failing.part, group.failing.whole)) +
                                figureCell(shareText(group.failing.part, causes.failing.part)) +
                                amount(moneyText(group.amount), "td"));
        return element("h3", "Where it fails") +
               table(textHeading("Group") + figureCell("Cases", "th") +
                         figureCell("Failure rate", "th") + figureCell("Of all failures", "th") +
                         amount("Amount", "th"),
                     rows) +
               paragraph("aside",
                         noteOn(causes) +
                             " These groups go together with failures, and need not cause them. "
                             "Beside activities and times, only the columns that the rule "
                             "reads or that were picked for the report are compared.");
    }

    Markup section(std::size_t index) const {
        const RuleSection& it = sections_[index];
        const Tally tally = it.result->tally();
        Markup text = together(statement(index));
        if (!it.largest.rows.empty())
            text += together(element("h3", it.largest.title) + tableOf(it.largest));
        if (const Grid trend = trendOverRuns(report_.findings(), *it.findings);
            trend.rows.size() > 1)
            text += together(element("h3", "Trend over the runs") + tableOf(trend));
        if (it.overTime.marks.size() > 1)
            text +=
                together(element("h3", "Cases by when they start") +
                         element("p", shown(verdictColumns(it.overTime, reportWidth))) + legend());
        if (!it.causes.groups.empty())
            text += together(whereItFails(it.causes));
        Markup heading;
        if (!it.violations.empty())
            heading =
                element("h3", concat(it.violations.size(), " of the ",
                                     counted(tally.of(it.violations[0].outcome),
                                             concat(nameOf(it.violations[0].outcome), " case"))));
        for (const Explanation& violation : it.violations)
            text += together(
                std::exchange(heading, {}) +
                paragraph(
                    "example",
                    element("b", concat("Case ", report_.log().traceId(violation.trace), ". ")) +
                        masked(join(violation.lines, " "))) +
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

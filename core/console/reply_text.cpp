#include "console/reply_text.h"

#include "base/number_text.h"
#include "base/ranges.h"
#include "base/text.h"
#include "insight/counts_text.h"
#include "log/display.h"
#include "model/search/model_check.h"
#include "rules/constraint_text.h"

namespace dltl::core {
namespace {

using Row = std::vector<std::string>;

/// All columns but the last are set flush right.
Row aligned(const std::vector<Row>& rows) {
    Row lines(rows.size());
    for (std::size_t column = 0; column < rows[0].size(); ++column) {
        std::size_t width = 0;
        for (const Row& row : rows)
            width = std::max(width, characterCount(row[column]));
        for (std::size_t i = 0; i < rows.size(); ++i)
            lines[i] += column + 1 == rows[i].size()
                            ? rows[i][column]
                            : concat(std::string(width - characterCount(rows[i][column]), ' '),
                                     rows[i][column], "  ");
    }
    return lines;
}

Row rowOf(std::string first, const Tally& tally, std::string last) {
    Row row = {std::move(first)};
    for (const Outcome outcome : allOutcomes)
        row.push_back(grouped(tally.of(outcome)));
    row.push_back(std::move(last));
    return row;
}

Row headingsOf(std::string first, std::string last) {
    Row row = {std::move(first)};
    for (const Outcome outcome : allOutcomes)
        row.emplace_back(nameOf(outcome));
    row.push_back(std::move(last));
    return row;
}

Row withNote(Row lines, std::string note) {
    if (!note.empty())
        lines.push_back(std::move(note));
    return lines;
}

Row linesIn(std::string_view text) {
    const std::vector<std::string_view> lines = split(text, '\n');
    return {lines.begin(), lines.end() - (lines.back().empty() ? 1 : 0)};
}

Row linesOf(const Diagnostic& diagnostic) {
    return linesIn(diagnostic.render());
}

Row linesOf(const ModelVerdict& verdict) {
    Row lines = {std::string(verdict.word())};
    std::vector<Row> events;
    for (const std::string& activity : verdict.activities)
        events.push_back({concat("  ", events.size() + 1), activity});
    if (verdict.isViolated())
        std::ranges::copy(aligned(events), std::back_inserter(lines));
    return lines;
}

/// "4,1,80.0,0.0": satisfying traces, violating traces, percent, seconds.
Row linesOf(const CheckedRule& checked) {
    const Result& result = *checked.result;
    if (!result.outcomes)
        return result.onModel ? linesOf(*result.onModel) : Row();
    const auto twoDecimals = [](double number) { return formatFloat(roundToDecimals(number, 2)); };
    const Tally tally = result.tally();
    return {concat(tally.satisfied(), ',', tally.violated(), ',', twoDecimals(tally.percent()), ',',
                   twoDecimals(result.seconds))};
}

Row linesOf(const LogSummary& summary) {
    const EventLog& log = *summary.log;
    const Row names = summary.columns();
    const std::vector<Value> columns = transformed(names, Value::ofStr);
    // SemanticDLTL names the .mod file even when it read the gzipped one.
    std::string_view path = log.path();
    if (path.ends_with(".mod.gz"))
        path.remove_suffix(3);
    const std::string rule(40, '-');
    return {rule,
            concat("file:      ", path),
            concat("#traces:   ", log.traceCount()),
            concat("#events:   ", log.eventCount()),
            concat("#atomics:  ", log.atoms().size()),
            "att. desc: " + repr(Value::ofItems(Value::Kind::List, columns)),
            rule};
}

Row linesOf(const TraceList& list) {
    std::string line;
    for (const std::string_view id : list.ids)
        line.append(id).append(1, ' ');
    return {line};
}

Row linesOf(const About<Explanation>& why) {
    return why.answer.text(why.result->outcomes->log());
}

Row linesOf(const About<IdleParts>& idle) {
    const Result& result = *idle.result;
    Row lines = {
        concat(tallyText(result.tally()), "; ",
               result.triggerCounts ? activationsText(result) : "the formula has no trigger", '.')};
    for (const Diagnostic& note : notesOn(idle.answer, result.text))
        lines.push_back(note.message + '.');
    if (lines.size() == 1)
        lines.emplace_back("No part was found that makes no difference.");
    return lines;
}

Row linesOf(const About<Causes>& about) {
    const Causes& causes = about.answer;
    std::vector<Row> rows = {{"cases", "failure rate", "of all failures", "amount", "group"}};
    for (const CauseGroup& group : causes.groups)
        rows.push_back({grouped(group.failing.whole),
                        percentText(group.failing.part, group.failing.whole),
                        shareText(group.failing.part, causes.failing.part), moneyText(group.amount),
                        group.label});
    for (Row& row : rows)
        if (!causes.hasAmounts())
            row.erase(row.end() - 2);
    return withNote(causes.groups.empty() ? Row() : aligned(rows), noteOn(causes));
}

Row linesOf(const About<SimilarRules>& similar) {
    std::vector<Row> rows = {headingsOf("points", "formula")};
    for (const SimilarRule& rule : similar.answer.rules)
        rows.push_back(rowOf(pointsText(rule.points), rule.tally, rule.formula));
    return withNote(rows.size() == 1 ? Row{"There is no simpler formula."} : aligned(rows),
                    noteOn(similar.answer));
}

Row linesOf(const Difference& difference) {
    constexpr std::size_t mostListed = 10;
    const EventLog& log = difference.first->outcomes->log();
    const Comparison& compared = difference.comparison;
    const auto count = [&](bool one, bool other) {
        return grouped(compared.traces(one, other).count());
    };
    Row lines = {"First:  " + difference.first->text, "Second: " + difference.second->text};
    for (const std::string& line :
         aligned({{"", "second passes", "second fails", ""},
                  {"first passes", count(true, true), count(true, false), ""},
                  {"first fails", count(false, true), count(false, false), ""}}))
        lines.emplace_back(trimmedRight(line));
    lines.push_back(compared.finding());
    for (const bool isFirst : {true, false}) {
        const std::vector<std::uint32_t> traces =
            shortestFirst(compared.traces(isFirst, !isFirst), log);
        if (!traces.empty())
            lines.push_back(concat("Only the ", isFirst ? "first" : "second", " passes on:"));
        for (const std::uint32_t trace :
             std::span(traces).first(std::min(traces.size(), mostListed)))
            lines.push_back(concat("  ", log.traceId(trace), ": ", activitiesOf(log, trace)));
        if (traces.size() > mostListed)
            lines.push_back(concat("  and ", grouped(traces.size() - mostListed),
                                   " more, which --format json lists"));
    }
    return withNote(lines, findingOf(difference.equivalence));
}

Row linesOf(const MapAnswer& answer) {
    Row lines = {summaryOf(answer.states) + (answer.names.empty() ? "." : ":")};
    for (const std::string& name : answer.names)
        lines.push_back("  " + name);
    return lines;
}

Row linesOf(const Ranking& ranking) {
    std::vector<Row> rows = {headingsOf("share", "rule")};
    for (const Candidate& each : ranking.candidates)
        rows.push_back(rowOf(percentText(each.tally.of(Outcome::Passed), each.tally.total()),
                             each.tally, sentenceOf(each.constraint)));
    return aligned(rows);
}

Row linesOf(const TemplateSamples& samples) {
    Row lines;
    for (const Constraint& sample : samples.constraints) {
        lines.push_back(concat(printConstraint(sample), ": ", sentenceOf(sample)));
        lines.push_back(concat("    passes: ", exampleOf(sample, true),
                               "    fails: ", exampleOf(sample, false)));
    }
    return lines;
}

Row linesOf(const HelpText& help) {
    return linesIn(help.text);
}

} // namespace

std::vector<std::string> LogSummary::columns() const {
    return transformed(log->columns(),
                       [](const Column& it) { return concat(letterOf(it.type), it.name); });
}

std::string tableOf(const std::vector<CheckedRule>& checked) {
    std::vector<Row> rows = {headingsOf("pass rate", "rule")};
    for (const CheckedRule& each : checked) {
        const Result& result = *each.result;
        rows.push_back(rowOf(passRateText(result.tally()), result.tally(), each.name()));
        if (!result.outcomes) {
            std::fill(rows.back().begin(), rows.back().end() - 1, "");
            rows.back()[0] = "no result";
        }
    }
    std::string text;
    for (const std::string& line : aligned(rows))
        text += withoutControls(line) + '\n';
    return text;
}

std::string plainWordsOf(const LogSummary& summary) {
    const EventLog& log = *summary.log;
    const Column* time = log.column(Role::Time);
    Row names;
    for (const Column* column : log.attributes())
        names.push_back(column->name);
    return withoutControls(
               concat(log.path(), " has ", counted(log.traceCount(), "case"), " and ",
                      counted(log.eventCount(), "event"),
                      time != nullptr && time->holdsDates() && log.asOf()
                          ? ", as of " + timeText(*time, *log.asOf())
                          : "",
                      '.', names.empty() ? "" : " Its attributes are " + citedList(names) + '.')) +
           '\n';
}

std::string textOf(const Grid& grid) {
    if (grid.rows.empty())
        return concat('\n', withoutControls(grid.title), ": none\n");
    std::vector<Row> rows = {grid.headings};
    for (const GridRow& row : grid.rows)
        rows.push_back(transformed(row, shownText));
    Row lines(rows.size());
    for (std::size_t i = 0; i < grid.headings.size(); ++i) {
        std::size_t width = 0;
        for (const Row& row : rows)
            width = std::max(width, characterCount(row[i]));
        const bool hasFigures = holdsFigures(grid.rows, i);
        for (std::size_t line = 0; line < rows.size(); ++line) {
            const std::string gap(width - characterCount(rows[line][i]), ' ');
            appendAll(lines[line], hasFigures ? gap + rows[line][i] : rows[line][i] + gap, "  ");
        }
    }
    std::string text = concat('\n', withoutControls(grid.title), ":\n");
    for (const std::string& line : withNote(lines, grid.note))
        text += withoutControls(trimmedRight(line)) + '\n';
    return text;
}

std::string textOf(const Reply& reply) {
    return std::visit(
        []<typename Kind>(const Kind& it) {
            std::string text;
            if constexpr (std::is_same_v<Kind, ShellOutput>)
                text = it.output;
            else if constexpr (!std::is_same_v<Kind, FilesWritten>)
                for (const std::string& line : linesOf(it))
                    text += withoutControls(line) + '\n';
            return text;
        },
        reply);
}

} // namespace dltl::core

#include "report/result_files.h"

#include "base/csv_cell.h"
#include "base/number_text.h"
#include "base/text.h"
#include "insight/counts_text.h"
#include "log/export/export.h"

namespace dltl::core {
namespace {

/// A row for each trace: `start(trace)`, and then `cell(outcomes, trace)` for each result.
template <typename Start, typename... Cell>
void writeTable(OutputFiles& files, const std::vector<ResultPtr>& results, Start start,
                Cell... cells) {
    for (std::size_t trace = 0; trace < results[0]->outcomes->log().traceCount(); ++trace) {
        const auto covers = [&](const ResultPtr& it) { return it->outcomes->covers(trace); };
        if (std::ranges::none_of(results, covers))
            continue;
        std::string row = start(trace);
        const auto addColumns = [&](const auto& cell) {
            for (const ResultPtr& result : results)
                row.append(1, ',').append(covers(result) ? cell(*result->outcomes, trace) : "");
        };
        (addColumns(cells), ...);
        files.write(row + '\n');
    }
}

void writeByTrace(OutputFiles& file, const std::vector<CheckedRule>& checked,
                  const std::vector<ResultPtr>& results) {
    const EventLog& log = results[0]->outcomes->log();
    std::string header = "case,events";
    for (const char* suffix : {"", ": outcome"})
        for (const CheckedRule& each : checked)
            header += ',' + spreadsheetCell(each.name() + suffix);
    file.write(header + '\n');
    const auto start = [&](std::size_t trace) {
        return concat(spreadsheetCell(log.traceId(trace)), ',', log.eventsOf(trace).size());
    };
    writeTable(
        file, results, start,
        [](const Outcomes& outcomes, std::size_t trace) {
            return outcomes.satisfies(trace) ? "satisfied" : "violated";
        },
        [](const Outcomes& outcomes, std::size_t trace) { return keyOf(outcomes.of(trace)); });
}

void writeByRule(OutputFiles& file, const std::vector<CheckedRule>& checked) {
    file.write("rule,formula,satisfied,violated,percent,warning,vacuous,scope," +
               outcomeHeadings() + '\n');
    for (const CheckedRule& each : checked) {
        const Result& result = *each.result;
        const Tally tally = result.tally();
        file.write(concat(
            spreadsheetCell(each.name()), ',', spreadsheetCell(result.text), ',', tally.satisfied(),
            ',', tally.violated(), ',', formatFloat(roundToDecimals(tally.percent(), 2)), ',',
            spreadsheetCell(result.warnings.empty() ? "" : result.warnings[0].message), ',',
            tally.vacuous(), ',', spreadsheetCell(result.outcomes->scopeFormula()), ',',
            outcomeCells(tally), '\n'));
    }
}

const EventLog& logOf(const std::vector<ResultPtr>& results) {
    if (results.empty())
        throw Failure("nothing was saved, because no formula has a result");
    return results[0]->outcomes->log();
}

} // namespace

std::vector<std::string> writeResults(const std::string& stem,
                                      const std::vector<ResultPtr>& results,
                                      ExistingFile existing) {
    const EventLog& log = logOf(results);
    const auto id = [&](std::size_t trace) { return csvCell(log.traceId(trace)); };
    OutputFiles files({log.files(), existing});
    files.open(stem + ".res");
    writeTable(files, results, id, [](const Outcomes& outcomes, std::size_t trace) {
        return outcomes.satisfies(trace) ? "1" : "0";
    });
    files.open(stem + ".norm");
    writeTable(files, results, id, [&](const Outcomes& outcomes, std::size_t trace) {
        return formatFloat(static_cast<double>(outcomes.trueEventCount(trace)) /
                           static_cast<double>(log.eventsOf(trace).size()));
    });
    files.open(stem + ".forms");
    for (const ResultPtr& result : results)
        files.write(result->text + '\n');
    return files.commit();
}

std::vector<std::string> writeTraceLengths(const std::string& stem, const EventLog& log,
                                           ExistingFile existing) {
    OutputFiles files({log.files(), existing});
    files.open(stem + "_trace_lengths.csv");
    for (std::size_t trace = 0; trace < log.traceCount(); ++trace)
        files.write(
            concat(spreadsheetCell(log.traceId(trace)), ',', log.eventsOf(trace).size(), '\n'));
    return files.commit();
}

std::vector<std::string> exportResults(const std::vector<CheckedRule>& checked, ResultFormat format,
                                       const std::string& path) {
    std::vector<ResultPtr> results;
    for (const auto& [rule, result] : checked) {
        const std::string refusal = "nothing was saved, because the rule " + cited(rule.name);
        if (result->fault)
            throw Failure(concat(refusal, " has no result: ", result->fault->message));
        if (format != ResultFormat::CsvByRule && !result->outcomes->hasTraces())
            throw Failure(refusal + " has too many formulas for each case's verdicts to be kept; "
                                    "export the counts, or use dltl-mc");
        results.push_back(result);
    }
    const EventLog& log = logOf(results);
    refuseToOverwrite(log, path);
    if (format == ResultFormat::Classic)
        return writeResults(path.substr(0, path.size() - (path.ends_with(".res") ? 4 : 0)),
                            results);
    OutputFiles file({log.files()});
    file.open(path);
    // Without it, Excel takes the file for one in the system's code page.
    file.write(byteOrderMark);
    format == ResultFormat::CsvByTrace ? writeByTrace(file, checked, results)
                                       : writeByRule(file, checked);
    return file.commit();
}

} // namespace dltl::core

#include "cross/trial.h"

#include "base/csv_cell.h"
#include "base/number_text.h"
#include "base/text.h"
#include "insight/comparison.h"

namespace dltl::core {
namespace {

std::string runName(const TrialRun& run) {
    return concat('[', run.tool->name, ']');
}

std::string lastLinesOf(std::string_view output) {
    constexpr std::size_t mostLines = 3;
    const std::vector<std::string_view> lines = split(trimmedRight(output), '\n');
    std::string text;
    for (std::size_t i = lines.size() - std::min(lines.size(), mostLines); i < lines.size(); ++i)
        if (!lines[i].empty())
            text += "\n  | " + withoutControls(lines[i]);
    return text;
}

} // namespace

Trial runTrial(const Case& formula, const std::vector<Tool>& tools, const TrialOptions& options,
               ToolRunner& runner, Job& job) {
    Trial trial;
    for (const bool isNegated : {false, true}) {
        if (isNegated && !options.negates)
            break;
        const Case given = isNegated ? formula.negated() : formula;
        for (const Tool& tool : tools)
            trial.runs.push_back({runner.run(tool, given, job), &tool, given, isNegated});
    }

    for (std::size_t i = 0; i < trial.runs.size(); ++i) {
        const TrialRun& one = trial.runs[i];
        if (one.status != RunStatus::Ok) {
            if (one.status != RunStatus::Timeout || options.failsOnTimeout)
                trial.problems.push_back({i, i});
            continue;
        }
        for (std::size_t j = i + 1; options.compares && j < trial.runs.size(); ++j) {
            const TrialRun& other = trial.runs[j];
            const bool areAlike = one.isNegated == other.isNegated;
            if (other.status != RunStatus::Ok || (!areAlike && one.tool != other.tool))
                continue;
            ++trial.comparisons;
            BitVector wrong = areAlike ? one.satisfied : ~one.satisfied;
            if ((wrong ^= other.satisfied).any())
                trial.problems.push_back({i, j, std::move(wrong)});
        }
    }
    return trial;
}

std::string describe(const Problem& problem, const Trial& trial, const EventLog& log) {
    const TrialRun& one = trial.runs[problem.first];
    const TrialRun& other = trial.runs[problem.second];
    const std::string_view about = one.isNegated ? "for the negation, " : "";
    if (problem.isFailedRun())
        return concat(about, runName(one), ' ', one.fault, lastLinesOf(one.output));

    const std::size_t trace = shortestFirst(problem.traces, log).front();
    const auto verdict = [&](const TrialRun& run) {
        return run.satisfied[trace] ? "satisfied" : "violated";
    };
    const std::string where = concat(
        " on ", grouped(problem.traces.count()), " of ", counted(log.traceCount(), "trace"),
        "\n  the shortest is ", cited(log.traceId(trace)), ", with ",
        counted(log.eventsOf(trace).size(), "event"), ": ", activitiesOf(log, trace), "\n  ");
    if (one.tool == other.tool)
        return concat(runName(one), " gives the formula and its negation the same verdict", where,
                      "both are ", verdict(one));
    return concat(about, runName(one), " and ", runName(other), " disagree", where, runName(one),
                  " says ", verdict(one), ", ", runName(other), " says ", verdict(other));
}

std::string_view csvHeader() {
    return "source,formula,size,tool,exit_status,exit_code,time,satisfied,violated\n";
}

std::string csvRow(const TrialRun& run) {
    constexpr int decimals = 6;
    const std::size_t satisfied = run.satisfied.count();
    return concat(
        spreadsheetCell(run.formula.source), ',', spreadsheetCell(run.formula.text), ',',
        sizeOf(*run.formula.formula), ',', spreadsheetCell(run.tool->name), ',', nameOf(run.status),
        ',', run.exitCode, ',', formatFloat(roundToDecimals(run.seconds, decimals)), ',',
        run.status == RunStatus::Ok ? concat(satisfied, ',', run.satisfied.size() - satisfied)
                                    : ",",
        '\n');
}

} // namespace dltl::core

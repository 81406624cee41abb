#include "report/result_files.h"

#include "base/csv_cell.h"
#include "base/number_text.h"
#include "base/output_files.h"
#include "base/text.h"
#include "engine/activations.h"
#include "log/export/export.h"
#include "session/results.h"

namespace dltl::core {
namespace {

struct NamedResults {
    std::vector<std::string> names;
    std::vector<RecordedResult> results;
    std::vector<Tally> tallies;
    std::vector<std::string> warnings; ///< The first of each result, or nothing.
};

NamedResults checkAll(const std::vector<Rule>& rules, const MacroTable& macros, Checker& checker,
                      Job& job) {
    NamedResults all;
    for (const Rule& rule : rules) {
        job.beginStep(&rule - rules.data(), rules.size());
        try {
            for (const Expansion& each : expandRule(rule.formula, macros, job)) {
                const CheckResult result = checkWithActivations(each.text, checker, job);
                all.tallies.push_back(result.verdicts.tally());
                all.results.emplace_back(each.text, result.verdicts);
                all.warnings.push_back(result.warnings.empty() ? "" : result.warnings[0].message);
                all.names.push_back(expandedRule(rule, each, macros).name);
            }
        } catch (const Failure& failure) {
            throw Failure(concat("nothing was saved, because the rule ", cited(rule.name),
                                 " has no result: ", failure.what()));
        }
    }
    return all;
}

void writeByTrace(OutputFiles& file, const EventLog& log, const NamedResults& all) {
    std::string row = "case,events";
    for (const std::string& name : all.names)
        row += ',' + spreadsheetCell(name);
    file.write(row + '\n');
    for (std::size_t trace = 0; trace < log.traceCount(); ++trace) {
        if (!all.results.empty() && !all.results[0].verdictOf(trace).has_value())
            continue;
        row = concat(spreadsheetCell(log.traceId(trace)), ',', log.eventsOf(trace).size());
        for (const RecordedResult& result : all.results)
            row += result.verdictOf(trace) == true ? ",satisfied" : ",violated";
        file.write(row + '\n');
    }
}

void writeByRule(OutputFiles& file, const NamedResults& all) {
    file.write("rule,formula,satisfied,violated,percent,warning,vacuous,scope\n");
    for (std::size_t i = 0; i < all.results.size(); ++i) {
        const Tally& tally = all.tallies[i];
        file.write(concat(spreadsheetCell(all.names[i]), ',',
                          spreadsheetCell(all.results[i].formula()), ',', tally.satisfied, ',',
                          tally.violated, ',', formatFloat(roundToDecimals(tally.percent(), 2)),
                          ',', spreadsheetCell(all.warnings[i]), ',', tally.vacuous, ',',
                          spreadsheetCell(all.results[i].scopeFormula()), '\n'));
    }
}

} // namespace

std::vector<std::string> exportResults(const std::vector<Rule>& rules, const MacroTable& macros,
                                       Checker& checker, ResultFormat format,
                                       const std::string& path, Job& job) {
    const EventLog& log = checker.log();
    refuseToOverwrite(log, path);
    const NamedResults all = checkAll(rules, macros, checker, job);
    if (format == ResultFormat::Classic)
        return writeResults(path.substr(0, path.size() - (path.ends_with(".res") ? 4 : 0)), log,
                            all.results);
    OutputFiles file;
    file.open(path);
    file.write(
        byteOrderMark); // Without it, Excel takes the file for one in the system's code page.
    format == ResultFormat::CsvByTrace ? writeByTrace(file, log, all) : writeByRule(file, all);
    return file.commit();
}

} // namespace dltl::core

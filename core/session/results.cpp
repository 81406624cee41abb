#include "session/results.h"

#include "base/csv_cell.h"
#include "base/number_text.h"
#include "base/output_files.h"
#include "base/text.h"

namespace dltl::core {
namespace {

/// A row for each trace: its id, then `cell(result, trace)` for each result.
template <typename Cell>
void writeTable(OutputFiles& files, const EventLog& log, const std::vector<RecordedResult>& results,
                Cell cell) {
    for (std::size_t trace = 0; trace < log.traceCount(); ++trace) {
        const auto covers = [&](const RecordedResult& result) {
            return result.verdictOf(trace).has_value();
        };
        if (!results.empty() && std::ranges::none_of(results, covers))
            continue;
        std::string row = csvCell(log.traceId(trace));
        for (const RecordedResult& result : results)
            row.append(1, ',').append(covers(result) ? cell(result, trace) : "");
        files.write(row + '\n');
    }
}

} // namespace

RecordedResult::RecordedResult(std::string formula, const Verdicts& verdicts)
    : formula_(std::move(formula)), scope_(verdicts.scope()) {
    const std::size_t traceCount = verdicts.log().traceCount();
    if (verdicts.truth().words().size_bytes() <= traceCount * sizeof perTrace_[0]) {
        perEvent_ = verdicts.withoutActivations();
        return;
    }
    perTrace_.reserve(traceCount);
    for (std::size_t trace = 0; trace < traceCount; ++trace)
        perTrace_.push_back(static_cast<std::uint32_t>(2 * verdicts.trueEventCount(trace) +
                                                       (verdicts.satisfies(trace) ? 1 : 0)));
}

std::optional<bool> RecordedResult::verdictOf(std::size_t trace) const {
    if (scope_ && !scope_->traces[trace])
        return std::nullopt;
    return perEvent_ ? perEvent_->satisfies(trace) : perTrace_[trace] % 2 == 1;
}

std::size_t RecordedResult::trueEventCount(std::size_t trace) const {
    return perEvent_ ? perEvent_->trueEventCount(trace) : perTrace_[trace] / 2;
}

std::vector<std::string> writeResults(const std::string& stem, const EventLog& log,
                                      const std::vector<RecordedResult>& results) {
    OutputFiles files;
    files.open(stem + ".res");
    writeTable(files, log, results, [](const RecordedResult& result, std::size_t trace) {
        return result.verdictOf(trace) == true ? "1" : "0";
    });
    files.open(stem + ".norm");
    writeTable(files, log, results, [&](const RecordedResult& result, std::size_t trace) {
        return formatFloat(static_cast<double>(result.trueEventCount(trace)) /
                           static_cast<double>(log.eventsOf(trace).size()));
    });
    files.open(stem + ".forms");
    for (const RecordedResult& result : results)
        files.write(result.formula() + '\n');
    return files.commit();
}

std::vector<std::string> writeTraceLengths(const std::string& stem, const EventLog& log) {
    OutputFiles files;
    files.open(stem + "_trace_lengths.csv");
    for (std::size_t trace = 0; trace < log.traceCount(); ++trace)
        files.write(
            concat(spreadsheetCell(log.traceId(trace)), ',', log.eventsOf(trace).size(), '\n'));
    return files.commit();
}

} // namespace dltl::core

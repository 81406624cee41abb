#include "cross/verdict_file.h"

#include "base/csv_cell.h"
#include "base/input_file.h"
#include "base/text.h"
#include "console/statement.h"

#include <sstream>
#include <unordered_map>

namespace dltl::core {

BitVector readVerdictFile(const std::string& path, const EventLog& log) {
    constexpr std::size_t slackPerTrace = 64;
    constexpr std::size_t slack = 1 << 20;
    std::unordered_map<std::string, std::size_t> traces;
    std::size_t mostBytes = slack;
    for (std::size_t trace = 0; trace < log.traceCount(); ++trace) {
        traces[std::string(log.traceId(trace))] = trace;
        traces.emplace(csvCell(log.traceId(trace)), trace);
        mostBytes += 2 * log.traceId(trace).size() + slackPerTrace;
    }

    std::istringstream input(readSmallFile(path, mostBytes));
    LineReader lines(input);
    BitVector satisfied(log.traceCount());
    BitVector unsaid(log.traceCount(), true);
    for (std::size_t number = 1; std::optional<std::string> line = lines.next(); ++number) {
        if (trimmed(*line).empty())
            continue;
        const std::size_t first = number;
        // A quoted id may hold line breaks.
        while (line->starts_with('"') && std::ranges::count(*line, '"') % 2 == 1 &&
               !traces.contains(line->substr(0, line->rfind(','))) && input.peek() != EOF) {
            *line += '\n' + lines.next().value_or("");
            ++number;
        }
        const std::size_t comma = line->rfind(',');
        const std::string_view verdict = trimmed(std::string_view(*line).substr(comma + 1));
        if (comma == std::string::npos || (verdict != "0" && verdict != "1"))
            throw Failure(concat("line ", first, " is ", cited(*line), ", not id,0 or id,1"));
        const std::string id = line->substr(0, comma);
        auto found = traces.find(id);
        if (found == traces.end())
            found = traces.find(std::string(unquoted(trimmed(id))));
        if (found == traces.end())
            throw Failure(concat("line ", first, " names ", cited(id), ", which is no trace"));
        const std::size_t trace = found->second;
        if (!unsaid[trace])
            throw Failure(concat("line ", first, " gives ", cited(id), " a second verdict"));
        unsaid.assign(trace, trace + 1, false);
        satisfied.assign(trace, trace + 1, verdict == "1");
    }
    if (unsaid.any())
        throw Failure(concat("there is no verdict for ", counted(unsaid.count(), "trace"),
                             ", such as ", cited(log.traceId(unsaid.findFirst(0, unsaid.size())))));
    return satisfied;
}

} // namespace dltl::core

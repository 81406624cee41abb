#include "session/reply_text.h"

#include "base/number_text.h"
#include "base/text.h"

namespace dltl::core {

std::string bannerOf(const LogSummary& summary) {
    std::vector<Value> columns;
    for (const std::string& column : summary.columns)
        columns.push_back(Value::ofStr(column));
    // SemanticDLTL names the .mod file even when it read the gzipped one.
    std::string_view path = summary.path;
    if (path.ends_with(".mod.gz"))
        path.remove_suffix(3);
    const std::string rule = std::string(40, '-') + '\n';
    return concat(rule, "file:      ", path, "\n#traces:   ", summary.traceCount,
                  "\n#events:   ", summary.eventCount, "\n#atomics:  ", summary.atomCount,
                  "\natt. desc: ", repr(Value::ofItems(Value::Kind::List, columns)), "\n", rule);
}

std::string idsLine(std::span<const std::string_view> ids) {
    std::string line;
    for (const std::string_view id : ids)
        line.append(id).append(1, ' ');
    return line;
}

std::string resultLine(const CheckResult& result) {
    const auto twoDecimals = [](double number) { return formatFloat(roundToDecimals(number, 2)); };
    return concat(result.verdicts.satisfiedCount(), ',', result.verdicts.violatedCount(), ',',
                  twoDecimals(result.verdicts.percent()), ',', twoDecimals(result.seconds));
}

} // namespace dltl::core

#include "analysis/closing.h"

#include "base/suggestions.h"
#include "base/text.h"
#include "formula/shapes.h"
#include "rules/executions.h"

#include <algorithm>

namespace dltl::core {

FormulaPtr openCases(const std::vector<std::string>& closing, const EventLog& log) {
    if (closing.empty())
        return nullptr;
    const FormulaPtr closes = frozen('x', Executions::in(log).of(closing, "x"));
    return applied(Op::Not, {applied(Op::Or, {applied(Op::Once, {closes}),
                                              applied(Op::Eventually, {closes})})});
}

void requireClosingActivity(const std::string& name, const EventLog& log,
                            const std::vector<std::string>& known) {
    if (log.atomsFitting(name).size() == 1 || std::ranges::count(known, name) > 0)
        return;
    const std::vector<std::string> near = nearNames(name, log.atoms());
    throw Failure(Diagnostic{
        .message =
            concat("the log lacks the closing activity ", cited(name),
                   near.empty() ? "; if it merely does not occur, declare it as a known activity"
                                : didYouMean(near)),
        .code = DiagnosticCode::UnknownAtom,
        .name = name});
}

} // namespace dltl::core

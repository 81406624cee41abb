#include "views/problems.h"

#include "report/messages.h"

namespace dltl::core {

void ProblemList::add(const std::vector<Diagnostic>& diagnostics, const std::string& subject,
                      std::optional<std::size_t> rule, std::size_t expansion) {
    for (const Diagnostic& diagnostic : diagnostics)
        if (!diagnostic.needsPython() && ++count <= mostKept)
            kept.push_back({diagnostic.severity, subject, asSentence(diagnostic), rule, expansion,
                            diagnostic.span});
}

void ProblemList::add(const RuleResults& results, const Rule& rule,
                      std::optional<std::size_t> index, std::string_view shown) {
    for (const ResultPtr& result : results.all)
        if (firstProblemOf(*result) != nullptr)
            add(result->diagnosticsIn(shown), CheckedRule{rule, result}.name(), index,
                result->index);
}

} // namespace dltl::core

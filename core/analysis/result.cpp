#include "analysis/result.h"

#include "base/text.h"
#include "formula/parser.h"
#include "log/pseudonyms.h"
#include "rules/expansion.h"

namespace dltl::core {

FormulaPtr Result::formula() const {
    return tree ? tree : parseFormula(splitScope(text).body).formula;
}

void Result::throwIfFailed() const {
    if (fault)
        throw Failure(*fault);
}

std::vector<Diagnostic> Result::diagnosticsIn(std::string_view shown) const {
    std::vector<Diagnostic> all = warnings;
    if (fault)
        all.insert(all.begin(), *fault);
    const std::string line = onOneLine(shown);
    for (Diagnostic& diagnostic : all)
        diagnostic.span = spanInTyped(diagnostic.span, source(), line);
    return all;
}

Result Result::compacted() const {
    Result compact = *this;
    if (outcomes)
        compact.outcomes = outcomes->compacted();
    compact.tree = nullptr;
    compact.triggers = nullptr;
    compact.breaches = {};
    return compact;
}

ResultPtr shared(Result result) {
    return std::make_shared<const Result>(std::move(result));
}

std::string CheckedRule::name() const {
    if (rule.name.empty() || result->label.empty())
        return rule.name;
    const Pseudonyms* pseudonyms = pseudonymsOf(*result->analysis->log);
    return concat(rule.name, " (",
                  pseudonyms != nullptr ? pseudonyms->inLabel(result->label, result->text)
                                        : result->label,
                  ')');
}

void RuleResults::add(const Result& result) {
    Result kept = result.compacted();
    if (kept.outcomes) {
        const Tally tally = kept.tally();
        warnedCount += kept.warnings.empty() ? 0 : 1;
        if (tally.passRate().value_or(2) < worst.passRate().value_or(2))
            worst = tally;
        if (tally.passRate() > best.passRate())
            best = tally;
        if ((bytes += kept.outcomes->bytes()) > limits::keptVerdictBytes)
            kept.outcomes = kept.outcomes->withoutTraces();
    }
    faultCount += kept.fault ? 1 : 0;
    awaitsPython = awaitsPython || kept.awaitsPython();
    all.push_back(shared(std::move(kept)));
}

} // namespace dltl::core

#include "session/declared_rules.h"

#include "formula/parser.h"
#include "insight/phrases.h"
#include "rules/declare_file.h"

namespace dltl::core {

std::vector<DeclaredRule> readDeclaredRules(const std::string& path, const EventLog& log) {
    std::vector<DeclaredRule> found;
    for (const DeclaredConstraint& each : readDeclareFile(path, log)) {
        try {
            Translation translation = translate(each.constraint, log);
            found.push_back(
                {{each.text, std::move(translation.formula), sentenceOf(each.constraint)},
                 std::move(translation.warnings)});
        } catch (const Failure& failure) {
            throw Failure(failure.what(), each.place);
        }
    }
    return found;
}

bool isNamedByItsMeaning(const Rule& rule) {
    const std::string_view head = std::string_view(rule.name).substr(0, rule.name.find('['));
    const bool isConstraint =
        head.size() < rule.name.size() &&
        findTemplate(head.substr(0, head.find_last_not_of("0123456789 ") + 1)) != nullptr;
    return !rule.description.empty() && (rule.name == rule.description || isConstraint);
}

Rule withFormula(const Rule& rule, const std::string& formula, const EventLog* log) {
    if (formula == rule.formula)
        return rule;
    if (!isNamedByItsMeaning(rule))
        return {rule.name, formula};
    std::string words = formula;
    try {
        if (log != nullptr)
            words = Phrases(DataWords(*log, nullptr), false).rule(parseFormula(formula).formula);
    } catch (const Failure&) {
        words = formula; // It has macros, or is malformed.
    }
    return {words, formula, words};
}

} // namespace dltl::core

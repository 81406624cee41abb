#include "session/declared_rules.h"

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

} // namespace dltl::core

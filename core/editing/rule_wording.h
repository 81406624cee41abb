// What a sentence editor shows of any kind of rule.
#pragma once

#include "report/report.h"

namespace dltl::core {

struct RuleWording {
    std::string words;
    bool isEditable = false;
};

/// A sentence is shown as it was `typed`, a constraint as its sentence, and a formula in words that
/// cannot be edited. `result` is null until there is one.
inline RuleWording wordingOf(const Rule& rule, const std::string& typed, const Result* result) {
    if (rule.kind == RuleKind::Sentence)
        return {typed, true};
    if (result == nullptr)
        return {rule.text, false};
    if (!result->description.empty())
        return {result->description, true};
    return {meaningOf({result->text}, *result->analysis->log, nullptr), false};
}

} // namespace dltl::core

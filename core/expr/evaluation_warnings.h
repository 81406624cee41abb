// What an evaluation met that did not stop it, but may make its result mislead.
#pragma once

#include <set>
#include <string>

namespace dltl::core {

struct Column;

struct EvaluationWarnings {
    /// The columns in which an expression has read a missing value that it was not looking out for.
    std::set<const Column*> missingReads;
    /// From propositions. They name no event, so that they are few.
    std::set<std::string> messages;

    bool empty() const { return missingReads.empty() && messages.empty(); }
    void merge(const EvaluationWarnings& other) {
        missingReads.insert(other.missingReads.begin(), other.missingReads.end());
        messages.insert(other.messages.begin(), other.messages.end());
    }
};

} // namespace dltl::core

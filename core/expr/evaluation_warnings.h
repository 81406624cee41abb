// What an evaluation met that did not stop it, but may make its result mislead.
#pragma once

#include <set>
#include <string>

namespace dltl::core {

struct EvaluationWarnings {
    /// From propositions. They name no event, so that they are few.
    std::set<std::string> messages;

    bool empty() const { return messages.empty(); }
    void merge(const EvaluationWarnings& other) {

        messages.insert(other.messages.begin(), other.messages.end());
    }
};

} // namespace dltl::core

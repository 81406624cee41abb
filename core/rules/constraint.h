// A template filled in, and the sentence that it stands for.
#pragma once

#include "rules/conditions.h"
#include "rules/rule.h"
#include "rules/templates.h"

namespace dltl::core {

struct Constraint {
    const RuleTemplate* kind = nullptr;
    std::size_t count = 1;
    // Nothing stands for any activity.
    std::optional<std::string> first;
    std::optional<std::string> second;
    Condition activation;
    Condition correlation;
    std::optional<TimeWindow> time;

    bool isOpen() const { return !first || (!kind->isUnary() && !second); }
};

/// For one that is not open. Throws a Failure if the log cannot answer it.
Translation translate(const Constraint& constraint, const EventLog& log,
                      RareValues rareValues = RareValues::Refuse);

/// An open activity is A or B.
std::string sentenceOf(const Constraint& constraint);

/// A tiny trace, as "Order → … → Pay".
std::string exampleOf(const Constraint& constraint, bool passes);

} // namespace dltl::core

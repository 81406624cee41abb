// Random data expressions over a log's attributes, with constants taken from its events.
#pragma once

#include "log/event_log.h"
#include "model/export/seeded_random.h"

namespace dltl::core {

class RandomConditions {
public:
    /// A classic expression keeps to what SemanticDLTL reads in the same way.
    RandomConditions(const EventLog& log, SeededRandom& dice, bool isClassic);

    /// With its quotes. `bound` has the variables in reach, the innermost last.
    std::string next(std::string_view bound);

private:
    std::string condition(int depth, std::string_view bound);
    std::string comparison(std::string_view bound);
    /// What a pattern's letter stands for; nothing if this attribute has no such thing.
    std::optional<std::string> constant(char letter, const Column& column, EventIndex event);
    std::string keyOf(const Column& column) const;

    const EventLog& log_;
    SeededRandom& dice_;
    bool isClassic_;
    std::vector<const Column*> columns_;
    std::string used_; ///< The variables of the expression being made.
};

} // namespace dltl::core

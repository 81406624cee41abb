// The sentences that a new rule can start from, and the ways to go on from there.
#pragma once

#include "base/diagnostic.h"
#include "log/event_log.h"
#include "report/log_profile.h"

namespace dltl::core {

struct RuleStart {
    std::string_view title;
    std::string_view sentence; ///< With blanks.
};

struct RuleFamily {
    std::string_view name;
    std::vector<RuleStart> starts; ///< The commonest first.
};

const std::vector<RuleFamily>& ruleFamilies();

/// Its sentence with a first time limit, which suits how long the log's cases take.
std::string sentenceFor(const RuleStart& start, const EventLog& log, const LogProfile& profile);

/// What the log would need for it, such as "a column of times"; empty if it lacks nothing.
std::string_view lackFor(const RuleStart& start, const EventLog& log);

/// About an activity or, with two, the step from one to the other. Nothing stands for a case's
/// start or end.
std::vector<std::string> sentencesAbout(const std::optional<std::string>& from,
                                        const std::optional<std::string>& to, bool isStep);

struct Addition {
    std::string_view label;
    std::string sentence; ///< All of it, with any new blanks.
};

/// None unless the sentence is whole.
std::vector<Addition> additionsTo(const std::string& sentence, const EventLog& log);

/// With another number as the limit that `measuresOf` shows; nothing if that is not written as one.
std::optional<std::string> withLimit(const std::string& sentence, double limit,
                                     const EventLog& log);

} // namespace dltl::core

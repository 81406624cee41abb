// What the names in a sentence stand for in one log.
#pragma once

#include "log/event_log.h"
#include "rules/sentence/sentence.h"

#include <set>

namespace dltl::core {

/// Whether some cell is just that text.
bool holdsText(const Column& column, std::string_view text);

/// As a sentence names it: by its role if it has one.
std::string nameInSentence(const Column& attribute, const EventLog& log);

/// The activities of an event in a sentence, as the log spells them.
struct ActivitySet {
    std::vector<std::string> names; ///< Some may not occur.
    bool isAny = false;             ///< It has no names, and stands for every event.
    std::vector<std::string> named; ///< Those that no wildcard stands for.

    bool overlaps(const ActivitySet& that) const;
};

class LogNames {
public:
    /// `text` is what the spans of errors point into. If it is empty, the names are those of a
    /// constraint, which has checks of its own. `accepted` are no slips, though the log lacks them.
    LogNames(std::string_view text, const EventLog& log, std::span<const std::string> accepted)
        : text_(text), log_(log), accepted_(accepted) {}

    const EventLog& log() const { return log_; }
    bool isAccepted(const std::string& name) const {
        return std::ranges::count(accepted_, name) > 0;
    }
    bool isStrict() const { return !text_.empty(); }

    // These throw a Failure for a name that the log lacks.
    ActivitySet activitiesOf(const EventPattern& events);
    /// Null if it lacks one of a constraint.
    const Column* columnOf(const Clause& attribute, const Clause* comparedWith = nullptr) const;
    const Column& columnOf(Role role, std::string_view purpose, Span span) const;

    /// The activities that the attribute belongs to.
    ActivitySet activitiesWith(const Column& attribute) const;
    /// Throws a Failure unless it belongs to each named activity and to some, or else to all.
    void requireBelonging(const Column& attribute, const ActivitySet& activities, bool toAll,
                          Span span) const;

    [[noreturn]] void refuse(std::string message, Span span,
                             const std::optional<std::string>& replacement = std::nullopt) const;
    std::string_view textOf(Span span) const {
        return span.end <= text_.size() ? text_.substr(span.begin, span.end - span.begin) : "";
    }

    void warnOfSpellings(const Column& group);

    std::set<std::string> activitiesNamed;
    std::set<std::string> warnings;

private:
    std::vector<std::string> matchesOf(const ActivityName& name);
    void refuseSlip(const ActivityName& name) const;

    std::string_view text_;
    const EventLog& log_;
    std::span<const std::string> accepted_;
};

} // namespace dltl::core

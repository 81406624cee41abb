// One case for reading: as a strip of steps, or as rows with times, people and gaps.
#pragma once

#include "findings/details.h"
#include "findings/register.h"

namespace dltl::core {

struct Step {
    EventRange events;
    bool isFold = false; ///< Of a quiet stretch. Otherwise its events have one activity.
};

/// Repeats share a step, unless they are marked. If that makes more than `most`, the stretches
/// furthest from the marks and the ends are folded.
std::vector<Step> stepsOf(EventRange events, const EventLog& log,
                          const std::function<bool(EventIndex)>& isMarked, std::size_t most);

/// What some findings say of their case.
struct CaseNotes {
    struct Note {
        std::string rule;
        Finding finding;
        FindingDetails details;
        std::string awaited; ///< What was due, if it is known.
    };

    std::vector<Note> notes;
    std::size_t moreCount = 0; ///< Of findings that were not worded.
};

/// A finding's place in a register.
struct FindingRef {
    std::uint32_t rule = 0;
    std::uint32_t index = 0;

    bool operator==(const FindingRef&) const = default;
    const Finding& in(const Register& all) const { return all.rules()[rule].findings[index]; }
};

/// Of one rule.
std::span<const Finding> findingsIn(EventRange events, const RuleFindings& rule);
/// Of all rules.
std::vector<FindingRef> findingsIn(EventRange events, const Register& all);
CaseNotes notesOn(std::span<const FindingRef> findings, const Register& all, Evaluator& evaluator,
                  Job& job);

struct TimelineRow {
    EventRange events;           ///< One, or those of a fold; none for a deadline.
    std::optional<Outcome> mark; ///< Of a trigger, and of a deadline.
    bool isPartner = false;
    std::uint32_t note = 0; ///< Of a deadline.

    bool isFold() const { return events.size() > 1; }
};

/// Unless `isWhole`, it folds the stretches away from the notes or, without any, long repeats.
std::vector<TimelineRow> timelineOf(EventRange events, const EventLog& log, const CaseNotes& notes,
                                    bool isWhole);

/// A few attributes that have one value throughout the case: "Vendor Acme · Plant Delft".
std::string describeCase(EventRange events, const EventLog& log);

/// The amounts, and what the rules of these findings speak of.
std::vector<const Column*> columnsToShow(const Register& all, std::span<const FindingRef> about);

struct TimelineWords {
    std::string time;
    std::string gap; ///< Since the event before.
    std::string title;
    std::string detail; ///< Who did it, and its values of `shown`.
};

TimelineWords wordsOf(const TimelineRow& row, const EventLog& log, const CaseNotes& notes,
                      std::span<const Column* const> shown);

} // namespace dltl::core

// One case as a table of its events, under what its findings say.
#pragma once

#include "report/log_profile.h"
#include "views/tables/cell_table.h"
#include "views/timeline.h"

namespace dltl::core {

struct StoryColumn {
    enum : std::uint8_t { When, Gap, What, Detail };
};

struct CaseStory {
    std::string title;
    std::string description;
    EventRange events;
    CaseNotes notes;
    std::vector<const Column*> shown;
    std::vector<TimelineRow> rows;
    bool hasOtherRules = false;

    /// A line for each of the first few findings, and one for the rest.
    std::vector<std::string> reasons(bool namesRules) const;
    /// A little before the first row that a finding speaks of.
    std::size_t firstRowToShow() const;
    std::size_t rowOf(EventIndex event) const;
};

/// `all` is null if there are no findings to speak of. Throws Cancelled, or a Failure.
CaseStory storyOf(const EventLog& log, std::size_t trace, const Register* all,
                  std::span<const FindingRef> about, Evaluator& evaluator, Job& job);

/// The value of an activity's cell is its hue.
TextCell storyCell(const CaseStory& story, int row, int column, const EventLog& log,
                   const LogProfile& profile);

} // namespace dltl::core

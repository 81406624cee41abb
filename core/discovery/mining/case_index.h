// The executions of the cases in scope, by case and by activity.
#pragma once

#include "analysis/evaluator.h"
#include "discovery/mined_attribute.h"

namespace dltl::core {

/// The executions of one activity in one case.
struct Presence {
    std::uint32_t activity = 0;
    std::uint32_t trace = 0;
    EventIndex first = 0;
    EventIndex last = 0;
    std::uint32_t count = 0;
    std::uint32_t offset = 0; ///< Of its events in the index.
};

/// An activity is its code in `activityColumn`, which the log must have.
class CaseIndex {
public:
    /// Throws a Failure if the scope has no result, or a closing activity is misspelt.
    CaseIndex(const Analysis& analysis, Evaluator& evaluator, Job& job);

    std::size_t activityCount() const { return presencesOf_.size(); }
    std::string nameOf(std::uint32_t activity) const { return activityInSentence(log, activity); }
    /// In the order of the cases.
    const std::vector<const Presence*>& presencesOf(std::uint32_t activity) const {
        return presencesOf_[activity];
    }
    /// Those of `presencesOf` that may each be compared with all else in their case. It leaves some
    /// out only where cases have so many activities that this would take quadratic time.
    std::vector<const Presence*> sampleOf(std::uint32_t activity) const;
    /// Of so many cases, one is in those samples.
    std::size_t stride() const { return stride_; }
    /// By activity.
    std::span<const Presence> presencesIn(std::size_t trace) const {
        return {presences_.data() + starts_[trace], presences_.data() + starts_[trace + 1]};
    }
    /// Null if the case lacks it.
    const Presence* find(std::size_t trace, std::uint32_t activity) const;
    std::span<const EventIndex> eventsOf(const Presence& presence) const {
        return std::span(events_).subspan(presence.offset, presence.count);
    }
    std::size_t lengthOf(std::size_t trace) const { return lengths_[trace]; }
    /// Its share of all executions.
    double frequencyOf(std::uint32_t activity) const {
        return static_cast<double>(executionCounts_[activity]) /
               static_cast<double>(events_.size());
    }
    /// The activity of the next or the previous execution in the case.
    std::optional<std::uint32_t> activityBeside(EventIndex event, bool isNext) const;
    /// Without closing activities, every case is.
    bool isClosed(std::size_t trace) const { return closed_[trace]; }

    const EventLog& log;
    const Column& activities;
    const WorkCalendar calendar;
    const std::vector<MinedAttribute> attributes;
    BitVector cases;
    std::size_t caseCount = 0;

private:
    void add(std::uint32_t trace);

    BitVector executions_;
    BitVector closed_;
    std::vector<EventIndex> events_; ///< Case after case, and there by activity.
    std::vector<Presence> presences_;
    std::vector<std::uint32_t> starts_ = {0};
    std::vector<std::uint32_t> lengths_;
    std::vector<std::vector<const Presence*>> presencesOf_;
    std::vector<std::size_t> executionCounts_;
    std::size_t stride_ = 1;
};

} // namespace dltl::core

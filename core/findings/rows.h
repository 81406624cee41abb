// The rows of a findings file. docs/findings.md lists the columns.
#pragma once

#include "findings/grid.h"
#include "findings/register.h"

namespace dltl::core {

/// All findings of a register, or some.
struct FindingList {
    const Register& all;
    std::optional<std::vector<std::vector<Finding>>> picked; ///< For each rule.
    std::string description;                                 ///< Of how they were picked.

    std::span<const Finding> of(std::size_t rule) const {
        return picked ? (*picked)[rule] : all.rules()[rule].findings;
    }
    std::size_t size() const;
};

FindingList newFindingsOf(const Register& all);

inline constexpr auto findingHeadings = std::to_array<std::string_view>({"id",
                                                                         "rule",
                                                                         "severity",
                                                                         "case",
                                                                         "activity",
                                                                         "time",
                                                                         "resource",
                                                                         "outcome",
                                                                         "kind",
                                                                         "due",
                                                                         "other_activity",
                                                                         "other_time",
                                                                         "other_resource",
                                                                         "reason",
                                                                         "amount",
                                                                         "status",
                                                                         "comment",
                                                                         "reviewer",
                                                                         "reviewed",
                                                                         "new"});
/// The last column: what the finding and its review were when the file was written.
inline constexpr std::string_view factsHeading = "facts";

/// It may be used on any thread.
class RowMaker {
public:
    explicit RowMaker(const Register& all);

    const std::vector<std::string>& headings() const { return headings_; }
    /// Those whose cells follow the fixed ones.
    const std::vector<const Column*>& attributes() const { return attributes_; }
    /// It reuses the memory of `row`.
    void fill(GridRow& row, const RuleFindings& rule, const Finding& finding,
              const FindingDetails& details) const;

private:
    const Register& all_;
    const Column* time_;
    const Column* resource_;

    std::vector<const Column*> attributes_;
    std::vector<std::string> headings_;
};

/// A person shows by any pseudonym.
void setToValue(GridCell& cell, const Column* column, std::optional<EventIndex> event);
GridCell timeCell(std::optional<Moment> time, bool isDay, const EventLog& log);
GridCell dueCell(const std::optional<Due>& due, const EventLog& log);
GridCell amountCell(std::optional<double> amount);

} // namespace dltl::core

// One condition on a case, which a sentence can state as its scope.
#pragma once

#include "discovery/mining/case_index.h"
#include "discovery/thresholds.h"

namespace dltl::core {

struct Trait {
    enum class Kind : std::uint8_t {
        Has,
        Lacks,
        Repeats,
        Equals,
        Differs,
        Above,
        Below,
        StartsFrom,
        StartsBefore
    };

    Kind kind = Kind::Has;
    /// With an attribute, whose value it is; nothing if a case has only one.
    std::optional<std::uint32_t> activity;
    const MinedAttribute* attribute = nullptr;
    EventIndex example = 0; ///< An event with the value that it equals, or differs from.
    Threshold threshold;    ///< For a start, a local date.
    AtomSource atom;        ///< In place of the activity, an atom of another column.

    /// The first event that shows it to hold or, for Lacks, not to.
    std::optional<EventIndex> witnessIn(std::size_t trace, const CaseIndex& index) const;
    bool holdsIn(std::size_t trace, const CaseIndex& index) const {
        return witnessIn(trace, index).has_value() != (kind == Kind::Lacks);
    }
    /// Whether they differ only in their value or threshold.
    bool isVariantOf(const Trait& that) const {
        return kind == that.kind && activity == that.activity && attribute == that.attribute &&
               atom.column == that.atom.column;
    }

    /// Follows "cases": "with Age at least 70", "without IV Liquid".
    std::string words(const EventLog& log) const;
    /// Follows "in cases" in a sentence. It is never unknown.
    std::string filter(const EventLog& log) const;
};

/// Of the case's first execution; NaN if it has none.
double startDateOf(std::size_t trace, const CaseIndex& index);
/// The first event of the case that has a value; its last if none has.
EventIndex firstWithValue(const MinedAttribute& attribute, std::size_t trace, const EventLog& log);

} // namespace dltl::core

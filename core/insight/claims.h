// What a checked rule claims, in one form for sentences, constraints and formulas.
#pragma once

#include "analysis/result.h"
#include "rules/sentence/translation.h"

namespace dltl::core {

enum class FindingKind : std::uint8_t {
    Late,
    Never,
    OutOfOrder,
    Forbidden,
    WrongValue,
    MissingData,
    SameTime,
    NotYetDue
};

inline std::string_view nameOf(FindingKind kind) {
    constexpr auto names = std::to_array<std::string_view>(
        {"late", "never", "out of order", "forbidden", "wrong value", "missing data", "same time",
         "not yet due"});
    return names[static_cast<std::size_t>(kind)];
}

struct CheckedClaim {
    Claim claim;
    ClaimParts parts;
    const Column* group = nullptr;
    FormulaPtr skipped;
    VariableSet anchors = 0; ///< Those that stand for the trigger, or for the case's first event.

    // Of a formula's demand that no sentence has. Its claim then `Meets` no condition.
    std::optional<FindingKind> kindOfFailure;
    std::string demandInWords;
};

/// Whether it is neither a total nor an attribute of the case.
inline bool isOfEvent(const ShownValue& value) {
    return !value.operand.variable.empty() && !isOfCase(*value.operand.column);
}

/// A formula without a trigger is one claim on the case.
std::vector<CheckedClaim> claimsOf(const Result& result, const Checker& checker);

} // namespace dltl::core

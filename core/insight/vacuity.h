// The sub-formulas that make no difference to the verdicts on a log.
#pragma once

#include "analysis/result.h"

namespace dltl::core {

/// With neither constant, it is a trigger that never occurs.
struct IdlePart {
    Span span;
    bool mayBeTrue = false; ///< With `true` in its place, every verdict is the same.
    bool mayBeFalse = false;
};

struct IdleParts {
    std::vector<IdlePart> parts; ///< Only the outermost.
    bool isCutShort = false;     ///< The formula has more parts than could be tried.
};

/// A part is idle if a constant in its place leaves every verdict as it is, though it could have
/// changed one: a weaker formula cannot show anything where no trace violates.
IdleParts findIdleParts(const Result& result, Checker& checker, Job& job);

/// A note for each part of the formula, with its span.
std::vector<Diagnostic> notesOn(const IdleParts& idle, std::string_view formula);

/// The notes on those that an editor can mark, with spans that point into its text.
std::vector<Diagnostic> idleNotesIn(std::string_view shown, const Result& result, Checker& checker,
                                    Job& job);

} // namespace dltl::core

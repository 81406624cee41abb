// Evaluates arithmetic and comparisons for many events at once, with a loop for each operation.
// What is missing, raises or is no plain number is left to `evaluate`.
#pragma once

#include "expr/expression.h"

namespace dltl::core {

inline constexpr std::size_t batchSize = 256;

struct Batch {
    std::size_t size = 0; ///< At most `batchSize`.
    const EventIndex* present = nullptr;
    const EventIndex* anchors = nullptr; ///< What all other variables stand for.
};

enum class BatchTruth : std::uint8_t { False, True, Open };

/// Of an attribute, or of a side of a comparison that `suitsBatches`. NaN where only `evaluate` can
/// tell.
void numbersOf(const Expression& value, const Batch& batch, const Context& context, double* out);

/// Open where only `evaluate` can tell.
void truthsOf(const Expression& test, const Batch& batch, const Context& context, BatchTruth* out);

/// Whether `truthsOf` can settle it at any event.
bool suitsBatches(const Expression& test);

} // namespace dltl::core

// Keeps a new findings file from destroying the reviews in an old one.
#pragma once

#include "findings/rows.h"

namespace dltl::core {

/// Throws a Failure if there is a findings file at `path` with reviews that neither the store nor
/// `list` has.
void refuseToLoseReviews(const std::string& path, const FindingList& list);

} // namespace dltl::core

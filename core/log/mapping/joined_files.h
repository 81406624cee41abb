// What can go wrong where several files are one log: events that two of them have, and a case that
// they spell in two ways.
#pragma once

#include "base/job.h"
#include "log/mapping/mapping.h"

namespace dltl::core {

/// The roles must be known. Throws a Failure if the files overlap, unless the options allow
/// that; then it takes the later rows out of `kept`.
void checkJoinedFiles(const Mapping& mapping, BitVector& kept, const Job& job);

} // namespace dltl::core

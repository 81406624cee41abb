// Qt cannot interrupt a database that is connecting or thinking. So that work has a thread of its
// own, which is left behind if the user cancels.
#pragma once

#include "base/job.h"
#include "table/database/database.h"

namespace dltl::core {

/// Hands a step to the thread that waits. It blocks while that thread is behind, and throws
/// Cancelled once nobody waits.
using HandOver = std::function<void(std::function<void()> step)>;

/// Runs `work` on a read-only connection, and its steps here, in order. It may outlive this call,
/// so it must own all that it touches outside those steps. Throws what either throws, or Cancelled.
void readFromDatabase(const std::string& source, Job& job,
                      std::function<void(const Database&, const HandOver&)> work);

} // namespace dltl::core

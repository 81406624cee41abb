// Why a case has its outcome under a sentence, in that sentence's words and with the log's values.
#pragma once

#include "insight/explanation.h"

namespace dltl::core {

/// For a result that has `parts`. It fills in the lines, the events, the links and the shape.
void tellReasons(const Result& result, std::optional<EventIndex> focus, Checker& checker, Job& job,
                 Explanation& out);

} // namespace dltl::core

// What may come next in a half-typed sentence. The grammar itself says, and the log gives the
// names.
#pragma once

#include "editing/completion.h"

namespace dltl::core {

/// Nothing if the text does not start a sentence.
std::optional<Completion> completeSentence(std::string_view beforeCursor, const EventLog& log,
                                           Matching matching);

} // namespace dltl::core

// Replies as the lines of text that both consoles show.
#pragma once

#include "session/reply.h"

namespace dltl::core {

/// Several lines, each ending with a line break.
std::string bannerOf(const LogSummary& summary);

/// Each id, followed by a space.
std::string idsLine(std::span<const std::string_view> ids);

/// "4,1,80.0,0.0": satisfying traces, violating traces, percent, seconds.
std::string resultLine(const CheckResult& result);

} // namespace dltl::core

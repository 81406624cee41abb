// The words in dates: months, and the short names of zones.
#pragma once

#include "calendar/moment.h"

#include <optional>
#include <span>
#include <string_view>

namespace dltl::core {

/// From 1, for a name in English, German, French, Spanish, Italian, Dutch or Portuguese, or for
/// three or more of its first letters if they fit one month. Letter case and accents do not count.
std::optional<int> monthNamed(std::string_view word);

/// One offset for `CEST`, several for `IST`, and none for an unknown name.
std::span<const Offset> offsetsOfZoneName(std::string_view name);

} // namespace dltl::core

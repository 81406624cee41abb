// The functions that `types` puts around a computed value, whose type shows only at the check.
#pragma once

#include "expr/functions.h"

namespace dltl::core {

/// Text that holds a number or a date, as that. Any other value stays.
extern const NativeFunction scalarInText;
/// The same for text that holds a truth value or a number.
extern const NativeFunction truthInText;
/// The same for a number that is no code.
extern const NativeFunction quantityInText;
/// `in`, where text equals the number that it holds.
extern const NativeFunction isAmong;
/// `round`, with halves going away from zero.
extern const NativeFunction roundDecimal;
/// `recorded(x[A])`. Unlike a test for None, it is unknown where the attribute belongs.
extern const NativeFunction isRecorded;

} // namespace dltl::core

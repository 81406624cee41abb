// Amounts in different currencies are never compared.
#pragma once

#include "expr/expression.h"

namespace dltl::core {

/// The comparison, made unknown where it relates the amounts of events that differ in the log's
/// column of currencies. Throws a Failure if its columns were written with different currencies.
Expression inOneCurrency(Expression comparison, const EventLog& log);

} // namespace dltl::core

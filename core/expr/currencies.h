// Amounts in different currencies are never compared.
#pragma once

#include "expr/expression.h"

namespace dltl::core {

/// The comparison, made unknown where it relates the amounts of events that differ in the log's
/// column of currencies. Throws a Failure if its columns were written with different currencies.
Expression inOneCurrency(Expression comparison, const EventLog& log, bool isAcrossCases);

/// The column that has the currencies of these amounts; null if they are none, or no column has.
const Column* currenciesOf(const Column& amounts, const EventLog& log);

/// Whether two events of one case, or else of the log, may differ in these columns.
bool mayDiffer(const Column& currencies, const Column& others, const EventLog& log,
               bool isAcrossCases);

} // namespace dltl::core

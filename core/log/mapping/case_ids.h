// Which column has the case ids, and the making of one id from several columns.
#pragma once

#include "log/mapping/mapping.h"

namespace dltl::core {

/// Settles the role, and leaves its column as text. Throws a Failure that names the candidates if
/// the table leaves several readings, or none.
void findCase(Mapping& mapping);

/// Without what programs add or lose: the zeros before a number, and `.0` behind it.
std::string_view asPlainNumber(std::string_view id);

/// Makes text of a column of whole numbers that turned out to be ids.
void spellOutNumbers(Column& column);

/// Throws a Failure if a spreadsheet has rounded ids, as to `1.23457E+15`, and so merged them.
void refuseRoundedIds(const Mapping& mapping, std::size_t column);

} // namespace dltl::core

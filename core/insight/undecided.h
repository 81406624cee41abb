// Why a trace has neither passed nor failed.
#pragma once

#include "analysis/result.h"
#include "engine/proof.h"
#include "insight/data_words.h"

namespace dltl::core {

/// For a pending trace, when its event is due.
std::string whyPending(const Result& result, std::size_t trace, Checker& checker, Job& job);

/// For a failed one: whether it would be pending, were it still open. On a .mod log, time stands
/// at its last event.
bool couldStillBeMet(const Result& result, std::size_t trace, Checker& checker, Job& job);

/// Whether it is unknown only because it may be outside the scope.
bool restsOnScope(const Result& result, std::size_t trace, Checker& checker, Job& job);

/// For an unknown one, which values are missing where.
std::string whyUnknown(const Result& result, std::size_t trace, std::optional<EventIndex> focus,
                       const DataWords& data, Checker& checker, Job& job);

/// The missing values that a proof meets, in words.
void addGapsIn(const Proof& step, const DataWords& data, const Job& job,
               std::vector<std::string>& gaps);

} // namespace dltl::core

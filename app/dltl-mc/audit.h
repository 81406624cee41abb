// What dltl-mc does with the findings, once all rules are checked.
#pragma once

#include "findings/register.h"
#include "presenter.h"

namespace dltl::console {

/// The file of reviews that goes with the workspace, or else with the rules file; empty if neither
/// is given.
std::string storeOf(const Arguments& arguments);

/// Whether the flags, or reviews that may accept a violation, call for a register.
bool needsFindings(const Arguments& arguments);

/// Takes in reviews, writes the files and the report, and saves the run. Returns whether an
/// exception counts as a violation.
bool finishAudit(core::Register& findings, const Arguments& arguments, Presenter& presenter);

} // namespace dltl::console

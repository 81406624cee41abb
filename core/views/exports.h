// Saves what a window lists. Each function throws a Failure rather than overwrite a log.
#pragma once

#include "report/html_report.h"
#include "views/findings_snapshot.h"
#include "views/trace_listing.h"

namespace dltl::core {

// These three return a sentence on what the file lacks, or nothing.
std::string saveFindings(const FindingsSnapshot& findings, const FindingQuery& query,
                         const std::string& path, Evaluator& evaluator, Job& job);
/// Of `rows`, it adds those that are no rules of the workspace. `render` gives the file's bytes.
std::string saveReport(const FindingsSnapshot& findings, const std::vector<CheckedRule>& rows,
                       const std::string& path,
                       const std::function<std::string(const Report&)>& render,
                       Evaluator& evaluator, Job& job);
std::string saveRules(const Workspace& workspace, const std::string& path);

/// `ownLog`, which may be null, is the workspace's. Returns the notes of `exportLog`.
std::vector<Diagnostic> saveTraces(const TraceListing& listing, const OpenLogPtr& ownLog,
                                   const std::string& path, Job& job);

} // namespace dltl::core

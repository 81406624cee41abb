// The flags of dltl-mc that are about findings.
#pragma once

#include "findings/sample.h"

#include <QCommandLineParser>

namespace dltl::console {

struct AuditArguments {
    std::vector<std::string> findingsFiles;
    std::string reviewsFile;
    std::string baseline;
    std::vector<core::FindingId> reviewed;
    std::optional<core::ReviewStatus> status;
    std::optional<std::string> comment;
    std::string reviewer;
    std::vector<std::string> summaries;
    std::optional<core::SampleOptions> sample;
    core::CheckedPeriod period;
    bool savesRun = false;
    bool keepsOnlyNew = false;
    bool listsDue = false;
    bool listsChanges = false;
    bool listsTrend = false;
    bool usesPseudonyms = false;
    bool asksForFindings = false; ///< By any flag.
};

QList<QCommandLineOption> auditFlags();
/// Throws a core::Failure on wrong usage.
AuditArguments auditArgumentsOf(const QCommandLineParser& parser);

} // namespace dltl::console

// The few large figures that sum up a log or its findings.
#pragma once

#include "findings/register_summary.h"
#include "report/trace_rows.h"
#include "views/finding_rows.h"
#include "views/overview.h"

namespace dltl::core {

struct Headline {
    /// Where the reader finds what it counts.
    enum class Lead : std::uint8_t { Cases, FailedCases, Findings, Map };

    std::string figure;
    std::string words;
    Lead lead = Lead::Cases;
    TraceQuery cases;
    FindingView findings = FindingView::Open;
};

/// Cases, their duration, activities, paths and period.
std::array<Headline, 5> headlinesOf(const LogOverview& overview);
/// Failed cases, new or else open findings, and the money at stake or else pending findings.
std::array<Headline, 3> headlinesOf(const Register& all, const RegisterSummary& summary);

} // namespace dltl::core

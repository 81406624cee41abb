// What a report says: each result as it was given, and what explains it.
#pragma once

#include "discovery/causes.h"
#include "findings/grid.h"
#include "findings/register.h"
#include "insight/explanation.h"

#include "report/chart.h"

namespace dltl::core {

/// What a rule checks: its sentence if it has one, and else its formula in words. The supplier may
/// be null. Throws a Failure if that formula is malformed.
std::string meaningOf(const Translation& rule, const EventLog& log,
                      const PropositionSupplier* supplier);

struct RuleSection : CheckedRule {
    const RuleFindings* findings = nullptr;
    // Of a result that has outcomes.
    std::string meaning; ///< The rule in words.
    std::string scope;   ///< In words, with its size; empty for the whole log.
    std::vector<std::string> warnings;
    Chart overTime;
    Causes causes;
    Grid largest;
    /// Of a formula, whose findings have short reasons: a few cases, as unlike as could be found.
    std::vector<Explanation> violations;
};

/// It is handed to others, and so shows only the case ids, activities and times of the log, the
/// amounts, the columns that a rule or its scope reads, and those that the user has picked.
class Report {
public:
    /// The register must outlive it.
    explicit Report(const Register& findings);

    const Register& findings() const { return findings_; }
    const EventLog& log() const { return findings_.log(); }
    std::string title() const { return "Audit of " + findings_.logName(); }
    /// Each a heading and its text.
    const std::vector<std::pair<std::string, std::string>>& facts() const { return facts_; }
    const std::vector<RuleSection>& sections() const { return sections_; }

private:
    RuleSection sectionOf(const RuleFindings& rule) const;
    void explain(RuleSection& section) const;

    const Register& findings_;
    std::vector<std::pair<std::string, std::string>> facts_;
    std::vector<RuleSection> sections_;
};

} // namespace dltl::core

// What a report says: each result as it was given, and what explains it.
#pragma once

#include "analysis/evaluator.h"
#include "insight/contrast.h"
#include "insight/explanation.h"
#include "log/import/import.h"
#include "report/chart.h"

namespace dltl::core {

/// What a rule checks: its sentence if it has one, and else its formula in words. The supplier may
/// be null. Throws a Failure if that formula is malformed.
std::string meaningOf(const Translation& rule, const EventLog& log,
                      const PropositionSupplier* supplier);

struct RuleSection : CheckedRule {
    // Of a result that has outcomes.
    std::string meaning; ///< The rule in words.
    std::string scope;   ///< In words, with its size; empty for the whole log.
    std::vector<std::string> warnings;
    Chart overTime;
    Contrast contrast;
    std::vector<Explanation> violations; ///< A few, as unlike as could be found.
};

/// It is handed to others, and so shows only the case ids, activities and times of the log, the
/// columns that a rule or its scope reads, and those that the user has picked.
class Report {
public:
    /// Reads the log's file for its checksum. Throws a Failure if the log lacks a picked column.
    Report(LoadedLog loaded, const ImportOptions& options, std::vector<std::string> shownColumns,
           Job& job);

    void add(const CheckedRule& checked, Evaluator& evaluator, Job& job);

    const EventLog& log() const { return *loaded_.log; }
    const ImportReport& importReport() const { return loaded_.report; }
    std::string title() const { return "Rule check of " + logName_; }
    /// Each a heading and its text.
    const std::vector<std::pair<std::string, std::string>>& facts() const { return facts_; }
    const std::vector<RuleSection>& sections() const { return sections_; }

private:
    void explain(RuleSection& section, Evaluator& evaluator, Job& job) const;

    LoadedLog loaded_;
    std::vector<std::string> shownColumns_;
    std::string logName_;
    std::vector<std::pair<std::string, std::string>> facts_;
    std::vector<RuleSection> sections_;
};

} // namespace dltl::core

// What a report says, gathered as each rule is checked.
#pragma once

#include "insight/contrast.h"
#include "insight/explanation.h"
#include "report/chart.h"
#include "session/reply.h"
#include "session/workspace.h"

namespace dltl::core {

struct RuleSection {
    Rule rule;
    std::string failure; ///< If there is one, nothing below is known.

    Tally tally;
    std::string activations;
    std::string scope; ///< In words, with its size; empty for the whole log.
    std::string scopeFormula;
    std::vector<std::string> warnings;
    Chart overTime;
    Contrast contrast;
    std::vector<Explanation> violations; ///< A few, as unlike as could be found.
};

class Report : public CheckListener {
public:
    /// Reads the log's file for its checksum.
    Report(std::shared_ptr<const EventLog> log, const ImportOptions& options, Job& job);

    void checked(const Rule& rule, const CheckResult& result,
                 const std::vector<std::string>& warnings, Checker& checker, Job& job) override;
    void failed(const Rule& rule, const Diagnostic& fault) override;
    /// Checks each of the rule's formulas, and then does one of those.
    void add(const Rule& rule, const MacroTable& macros, Checker& checker, Job& job);

    const EventLog& log() const { return *log_; }
    std::string title() const { return "Rule check of " + logName_; }
    /// Each a heading and its text.
    const std::vector<std::pair<std::string, std::string>>& facts() const { return facts_; }
    const std::vector<RuleSection>& sections() const { return sections_; }

private:
    std::shared_ptr<const EventLog> log_;
    std::string logName_;
    std::vector<std::pair<std::string, std::string>> facts_;
    std::vector<RuleSection> sections_;
};

} // namespace dltl::core

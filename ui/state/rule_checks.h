// The results of the document's rules, kept up with its log and macros.
#pragma once

#include "session/rule_results.h"
#include "state/propositions.h"

namespace dltl::ui {

class RuleChecks : public QObject {
    Q_OBJECT

public:
    RuleChecks(Document& document, Propositions& propositions, Lanes& lanes);

    /// Null until the rule has been checked on the present log and macros.
    std::shared_ptr<const core::RuleResult> resultOf(std::size_t rule) const;
    bool isChecking() const { return isChecking_; }

    /// Checks the rules that have no result.
    void resume();

signals:
    void changed();

private:
    using Results = std::map<std::string, std::shared_ptr<const core::RuleResult>>;

    Document& document_;
    Propositions& propositions_;
    Results results_; ///< By formula.
    bool isChecking_ = false;
    std::shared_ptr<core::Checker> checker_;
    QTimer announcement_;
    Lane lane_;
};

} // namespace dltl::ui

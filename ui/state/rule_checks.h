// The results of the document's rules, kept up with its log and macros.
#pragma once

#include "editing/known_results.h"
#include "state/current_analysis.h"
#include "state/live_check.h"

namespace dltl::ui {

class RuleChecks : public QObject {
    Q_OBJECT

public:
    struct Row {
        std::size_t rule;
        core::ResultPtr result; ///< Null until the rule has been checked.
    };

    RuleChecks(Document& document, const CurrentAnalysis& analysis, const LiveCheck& live,
               Lanes& lanes);

    /// Null until the rule has been checked on the present log and macros.
    core::RuleResultsPtr resultOf(std::size_t rule) const {
        return results_.of(document_.rules()[rule]);
    }
    /// One for each formula of each rule.
    std::vector<Row> rows() const;
    bool isChecking() const { return isChecking_; }

    /// Checks the rules that have no result.
    void resume() { check(0); }

signals:
    void changed();

private:
    void check(int delayMilliseconds);

    Document& document_;
    const CurrentAnalysis& analysis_;
    core::KnownResults results_;
    std::set<core::RuleKey> keys_; ///< Of the rules when the checks last started.
    bool isChecking_ = false;
    QTimer announcement_;
    Lane lane_;
};

} // namespace dltl::ui

// The errors and warnings of the formula and of every rule. A click goes to one.
#pragma once

#include "base/diagnostic.h"
#include "state/live_check.h"
#include "state/requests.h"
#include "state/rule_checks.h"

#include <QWidget>

namespace dltl::ui {

class MessageList;

/// Its window title counts them.
class ProblemsPanel : public QWidget {
public:
    ProblemsPanel(const Document& document, const Propositions& propositions, LiveCheck& live,
                  const RuleChecks& ruleChecks, Requests& requests);

private:
    struct Problem {
        core::Severity severity;
        QString text;
        std::optional<std::size_t> rule; ///< None for the editor's formula.
        std::size_t expansion = 0;
        core::Span span;
        bool operator==(const Problem&) const = default;
    };

    void follow();
    void goTo(int row);

    const Document& document_;
    const Propositions& propositions_;
    LiveCheck& live_;
    const RuleChecks& ruleChecks_;
    Requests& requests_;
    MessageList* list_;
    std::vector<Problem> problems_;
};

} // namespace dltl::ui

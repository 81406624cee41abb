// The errors and warnings of the formula and of every rule. A click goes to one.
#include "panels.h"

#include "state/live_check.h"
#include "state/requests.h"
#include "state/rule_checks.h"
#include "views/problems.h"
#include "widgets/controls.h"
#include "widgets/text.h"
#include "widgets/views.h"

namespace dltl::ui {
namespace {

/// Its window title counts them.
class ProblemsPanel : public QWidget {
public:
    ProblemsPanel(const Document& document, const Propositions& propositions, LiveCheck& live,
                  const RuleChecks& ruleChecks, Requests& requests)
        : document_(document), propositions_(propositions), live_(live), ruleChecks_(ruleChecks),
          requests_(requests) {
        stack(*this, {list_}, list_);
        // Queued, because going to a problem changes the list.
        const auto go = [this](const QModelIndex& index) {
            QMetaObject::invokeMethod(
                this, [this, row = index.row()] { goTo(row); }, Qt::QueuedConnection);
        };
        connect(list_, &MessageList::clicked, this, go);
        connect(list_, &MessageList::activated, this, go);
        connect(&live, &LiveCheck::changed, this, &ProblemsPanel::follow);
        connect(&live, &LiveCheck::sweepChanged, this, &ProblemsPanel::follow);
        connect(&ruleChecks, &RuleChecks::changed, this, &ProblemsPanel::follow);
        follow();
    }

private:
    void follow() {
        const std::vector<core::Rule>& rules = document_.rules();
        core::ProblemList problems;
        for (const auto& [name, module] : propositions_.modules())
            problems.add(module->fault ? std::vector{*module->fault} : module->warnings, name, {},
                         live_.choice().index);
        if (document_.hasDraft())
            live_.sweep()
                ? problems.add(*live_.sweep(), {"The formula"}, {}, live_.text())
                : problems.add(live_.diagnostics(), "The formula", {}, live_.choice().index);
        for (std::size_t rule = 0; rule < rules.size(); ++rule)
            if (const core::RuleResultsPtr results = ruleChecks_.resultOf(rule);
                results && results->faultCount + results->warnedCount > 0)
                problems.add(*results, rules[rule], rule, document_.formulaOf(rules[rule]));

        const std::size_t count = problems.count;
        setWindowTitle(count == 0 ? "Problems" : "Problems (" + number(count) + ')');
        list_->emptyState().say(count == 0 ? "No errors or warnings." : "");
        if (problems.kept == problems_)
            return;
        problems_ = std::move(problems.kept);
        list_->clear();
        for (const core::ListedProblem& problem : problems_)
            list_->add(problem.severity,
                       inOneLine(qt(problem.subject)) + ": " + qt(problem.sentence));
        if (count > problems_.size())
            list_->add(core::Severity::Note, "And " + number(count - problems_.size()) + " more.");
    }

    void goTo(int row) {
        if (static_cast<std::size_t>(row) >= problems_.size())
            return;
        const core::ListedProblem problem = problems_[row];
        if (problem.rule) {
            live_.loadRule(*problem.rule, problem.expansion);
        } else if (problem.expansion != live_.choice().index) {
            live_.choose(problem.expansion);
        }
        emit requests_.spanRequested(problem.span);
    }

    const Document& document_;
    const Propositions& propositions_;
    LiveCheck& live_;
    const RuleChecks& ruleChecks_;
    Requests& requests_;
    MessageList* list_ = new MessageList("Problems");
    std::vector<core::ListedProblem> problems_;
};

} // namespace

QWidget* makeProblemsPanel(const Document& document, const Propositions& propositions,
                           LiveCheck& live, const RuleChecks& ruleChecks, Requests& requests) {
    return new ProblemsPanel(document, propositions, live, ruleChecks, requests);
}

} // namespace dltl::ui

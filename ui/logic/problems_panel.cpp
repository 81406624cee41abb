// The errors and warnings of the formula and of every rule. A click goes to one.
#include "panels.h"

#include "base/diagnostic.h"
#include "state/live_check.h"
#include "state/requests.h"
#include "state/rule_checks.h"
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
    struct Problem {
        core::Severity severity;
        QString text;
        std::optional<std::size_t> rule; ///< None for the editor's formula.
        std::size_t expansion = 0;
        core::Span span;
        bool operator==(const Problem&) const = default;
    };

    void follow() {
        constexpr std::size_t mostShown = 100;
        const std::vector<core::Rule>& rules = document_.rules();
        std::vector<Problem> problems;
        std::size_t count = 0;
        const auto add = [&](const std::vector<core::Diagnostic>& diagnostics,
                             const std::string& name, std::optional<std::size_t> rule,
                             std::size_t expansion) {
            for (const core::Diagnostic& diagnostic : diagnostics)
                if (!diagnostic.needsPython() && ++count <= mostShown)
                    problems.push_back({diagnostic.severity,
                                        inOneLine(qt(name)) + ": " + sentenceOf(diagnostic), rule,
                                        expansion, diagnostic.span});
        };
        const auto addAll = [&](const core::RuleResults& results, const core::Rule& rule,
                                std::optional<std::size_t> index) {
            for (const core::ResultPtr& each : results.all)
                if (each->fault || !each->warnings.empty())
                    add(each->diagnosticsIn(document_.formulaOf(rule)),
                        core::CheckedRule{rule, each}.name(), index, each->index);
        };
        for (const auto& [name, module] : propositions_.modules())
            add(module->fault ? std::vector{*module->fault} : module->warnings, name, {},
                live_.choice().index);
        if (document_.hasDraft())
            live_.sweep() ? addAll(*live_.sweep(), {"The formula", live_.text()}, {})
                          : add(live_.diagnostics(), "The formula", {}, live_.choice().index);
        for (std::size_t rule = 0; rule < rules.size(); ++rule)
            if (const core::RuleResultsPtr results = ruleChecks_.resultOf(rule))
                addAll(*results, rules[rule], rule);

        setWindowTitle(count == 0 ? "Problems" : "Problems (" + number(count) + ')');
        list_->emptyState().say(count == 0 ? "No errors or warnings." : "");
        if (problems == problems_)
            return;
        problems_ = std::move(problems);
        list_->clear();
        for (const Problem& problem : problems_)
            list_->add(problem.severity, problem.text);
        if (count > mostShown)
            list_->add(core::Severity::Note, "And " + number(count - mostShown) + " more.");
    }

    void goTo(int row) {
        if (static_cast<std::size_t>(row) >= problems_.size())
            return;
        const Problem problem = problems_[row];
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
    std::vector<Problem> problems_;
};

} // namespace

QWidget* makeProblemsPanel(const Document& document, const Propositions& propositions,
                           LiveCheck& live, const RuleChecks& ruleChecks, Requests& requests) {
    return new ProblemsPanel(document, propositions, live, ruleChecks, requests);
}

} // namespace dltl::ui

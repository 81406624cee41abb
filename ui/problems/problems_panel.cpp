#include "problems/problems_panel.h"

#include "state/workbench.h"
#include "widgets/controls.h"
#include "widgets/message_list.h"
#include "widgets/text.h"
#include "widgets/views.h"

namespace dltl::ui {

ProblemsPanel::ProblemsPanel(Workbench& workbench)
    : workbench_(workbench), list_(new MessageList("Problems")) {
    stack(*this, {list_}, list_);
    // Queued, because going to a problem changes the list.
    const auto go = [this](const QModelIndex& index) {
        QMetaObject::invokeMethod(
            this, [this, row = index.row()] { goTo(row); }, Qt::QueuedConnection);
    };
    connect(list_, &MessageList::clicked, this, go);
    connect(list_, &MessageList::activated, this, go);
    connect(&workbench.live, &LiveCheck::changed, this, &ProblemsPanel::follow);
    connect(&workbench.live, &LiveCheck::sweepChanged, this, &ProblemsPanel::follow);
    connect(&workbench.ruleChecks, &RuleChecks::changed, this, &ProblemsPanel::follow);
    follow();
}

void ProblemsPanel::follow() {
    constexpr std::size_t mostShown = 100;
    const LiveCheck& live = workbench_.live;
    const std::vector<core::Rule>& rules = workbench_.document.rules();
    std::vector<Problem> problems;
    std::size_t count = 0;
    const auto add = [&](const core::FormulaOutcome& outcome, const std::string& name,
                         std::optional<std::size_t> rule, std::size_t expansion) {
        for (const core::Diagnostic& diagnostic : outcome.diagnostics)
            if (!diagnostic.needsPython() && ++count <= mostShown)
                problems.push_back(
                    {diagnostic.severity,
                     inOneLine(
                         qt(name + (outcome.label.empty() ? "" : " (" + outcome.label + ')'))) +
                         ": " + sentenceOf(diagnostic),
                     rule, expansion, diagnostic.span});
    };
    const auto addAll = [&](const core::RuleResult* result, const std::string& name,
                            std::optional<std::size_t> rule) {
        for (std::size_t i = 0; result != nullptr && i < result->outcomes.size(); ++i)
            add(result->outcomes[i], name, rule, i);
    };

    for (const auto& [name, module] : workbench_.propositions.modules())
        add({.diagnostics = module->fault ? std::vector{*module->fault} : module->warnings}, name,
            {}, live.choice().index);
    if (workbench_.document.hasDraft())
        live.sweep()
            ? addAll(live.sweep().get(), "The formula", {})
            : add({.diagnostics = live.diagnostics()}, "The formula", {}, live.choice().index);
    for (std::size_t rule = 0; rule < rules.size(); ++rule)
        addAll(workbench_.ruleChecks.resultOf(rule).get(), rules[rule].name, rule);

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

void ProblemsPanel::goTo(int row) {
    if (static_cast<std::size_t>(row) >= problems_.size())
        return;
    const Problem problem = problems_[row];
    if (problem.rule) {
        workbench_.live.loadRule(*problem.rule, problem.expansion);
    } else if (problem.expansion != workbench_.live.choice().index) {
        workbench_.live.choose(problem.expansion);
    }
    emit workbench_.spanRequested(problem.span);
}

} // namespace dltl::ui

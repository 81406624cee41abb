#include "logic/charts/chart_source.h"

#include "findings/listing.h"
#include "insight/phrases.h"
#include "report/breakdown.h"
#include "widgets/text.h"

namespace dltl::ui {

ChartSource::ChartSource(const Document& document, LiveCheck& live, const RuleChecks& ruleChecks,
                         Browsing& browsing, Lanes& lanes)
    : document_(document), live_(live), ruleChecks_(ruleChecks), browsing_(browsing), lane_(lanes) {
    connect(&live, &LiveCheck::changed, this, &ChartSource::follow);
    connect(&live, &LiveCheck::sweepChanged, this, &ChartSource::follow);
    connect(&ruleChecks, &RuleChecks::changed, this, &ChartSource::follow);
    connect(&document, &Document::rulesChanged, this, [this] {
        inputs_.clear();
        follow();
    });
}

void ChartSource::choose(ChartSubject subject, const core::Column* attribute) {
    subject_ = subject;
    attribute_ = attribute;
    inputs_.clear();
    follow();
}

void ChartSource::setWatched(bool isWatched) {
    isWatched_ = isWatched;
    follow();
}

void ChartSource::follow() {
    using State = LiveCheck::State;
    if (!isWatched_)
        return;
    if (!document_.log())
        return adopt(nullptr, "No log is open.");
    if (subject_ == ChartSubject::Rules)
        return followRules();
    if (live_.state() == State::Empty)
        return adopt(nullptr, "Type a formula, or pick a rule.");
    if (subject_ == ChartSubject::Macros && (live_.sweep() || live_.isSweeping()))
        return followMacros();
    if (live_.state() != State::Done) {
        lane_.cancel();
        inputs_.clear();
        return chart_->marks.empty() ? adopt(nullptr, "The formula has no result yet.")
                                     : setStale(true);
    }
    subject_ == ChartSubject::Macros ? followMacros() : followFormula();
}

void ChartSource::followRules() {
    const std::vector<core::Rule>& rules = document_.rules();
    if (rules.empty())
        return adopt(nullptr, "No rules yet. Each rule gets a bar here.");
    std::vector<core::RuleResultsPtr> results;
    for (std::size_t rule = 0; rule < rules.size(); ++rule)
        results.push_back(ruleChecks_.resultOf(rule));
    compute({results.begin(), results.end()},
            [rules, results, log = fileNameOf(document_.log()->source.path)](core::Job&,
                                                                             core::Evaluator&) {
                core::Chart chart{.title = "The rules on " + log.toStdString(),
                                  .note = "The outcomes of each rule, and its pass rate."};
                for (std::size_t rule = 0; rule < rules.size(); ++rule)
                    core::addRuleBars(chart, rule, rules[rule].name, results[rule].get());
                return chart;
            });
}

void ChartSource::followMacros() {
    if (live_.isSweeping() && !live_.sweep()) {
        lane_.cancel();
        inputs_.clear();
        return chart_->marks.empty() ? adopt(nullptr, "Checking each value…") : setStale(true);
    }
    if (!live_.sweep())
        return adopt(nullptr,
                     live_.choice().label.isEmpty()
                         ? "The formula has no macro. One gives bars or a line, and two a heat map."
                         : "The check was cancelled. Ctrl+Return starts it again.");
    compute({live_.sweep()}, [sweep = live_.sweep(), name = qt(document_.editorRule().name)](
                                 core::Job&, core::Evaluator&) {
        core::Chart chart = core::chartOfMacros(*sweep);
        chart.title = name.toStdString();
        return chart;
    });
}

void ChartSource::followFormula() {
    const core::ResultPtr result = live_.result();
    if (subject_ == ChartSubject::Time &&
        result->analysis->log->column(core::Role::Time) == nullptr)
        return adopt(nullptr, "This log has no times.");
    const std::vector<core::Column>& columns = result->analysis->log->columns();
    if (subject_ == ChartSubject::Attribute &&
        std::ranges::none_of(columns, [&](auto& column) { return &column == attribute_; }))
        return adopt(nullptr, "Choose an attribute.");

    const QString values = live_.choice().label;
    compute({result}, [result, subject = subject_, attribute = attribute_,
                       name = qt(document_.editorRule().name) +
                              (values.isEmpty() ? "" : " (" + values + ')')](
                          core::Job& job, core::Evaluator& evaluator) {
        using core::ChartForm;
        const core::Outcomes& verdicts = *result->outcomes;
        core::RuleFindings rule{{{}, result}};
        if (subject == ChartSubject::Attribute)
            core::listFindings(rule, evaluator, job);
        core::Chart chart =
            subject == ChartSubject::Share ? chartOfGroups(byShare(verdicts), ChartForm::Histogram)
            : subject == ChartSubject::Time
                ? chartOfGroups(overTime(verdicts, job), ChartForm::Line)
                : chartOfGroups(byAttribute(rule, *attribute, job), ChartForm::Bars);
        if (!result->warnings.empty())
            chart.note = "⚠ The formula has a warning. " + chart.note;
        chart.title = name.toStdString();
        return chart;
    });
}

void ChartSource::compute(std::vector<std::shared_ptr<const void>> inputs,
                          const std::function<core::Chart(core::Job&, core::Evaluator&)>& make) {
    if (inputs == inputs_)
        return;
    inputs_ = std::move(inputs);
    setStale(true);
    lane_.compute(
        [make, scope = document_.scope(), log = document_.log()](core::Job& job,
                                                                 core::Evaluator& evaluator) {
            core::Chart chart = make(job, evaluator);
            // In the title, which an exported picture keeps.
            if (!scope.empty())
                chart.title += ", for the traces that " + core::scopeInWords(scope, *log->events);
            return std::make_shared<const core::Chart>(std::move(chart));
        },
        [this](const ChartPtr& chart) {
            adopt(chart, chart->marks.empty() ? "No event has a value for this." : "");
        },
        [this](const core::Diagnostic& fault) { adopt(nullptr, sentenceOf(fault)); });
}

void ChartSource::adopt(ChartPtr chart, QString whyEmpty) {
    if (!chart) {
        lane_.cancel();
        inputs_.clear();
    }
    chart_ = chart ? std::move(chart) : std::make_shared<const core::Chart>();
    whyEmpty_ = std::move(whyEmpty);
    emit chartChanged();
    setStale(false);
}

void ChartSource::setStale(bool isStale) {
    isStale_ = isStale;
    emit staleChanged();
}

void ChartSource::showTraces(int mark, core::VerdictFilter verdict) {
    const ChartPtr chart = chart_;
    const core::ChartMark& picked = chart->marks[mark];
    if (!picked.traces) {
        picked.rule ? live_.loadRule(*picked.rule, picked.expansion)
                    : live_.choose(picked.expansion);
        return browsing_.narrowTo(nullptr, {}, verdict);
    }
    auto traces = std::make_shared<const core::BitVector>(
        core::tracesIn(*picked.traces, *document_.events()));
    const QString what = subject_ == ChartSubject::Attribute ? "with " + qt(attribute_->name) + ": "
                         : subject_ == ChartSubject::Time    ? "that start in "
                                                             : "whose share of true events is ";
    browsing_.narrowTo(std::move(traces), what + qt(picked.label), verdict,
                       subject_ == ChartSubject::Time ? nullptr : live_.result());
}

} // namespace dltl::ui

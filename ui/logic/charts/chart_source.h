// The data of the chart that the user chose, kept up with the results.
#pragma once

#include "logic/charts/plot.h"
#include "state/browsing.h"
#include "state/rule_checks.h"

namespace dltl::ui {

enum class ChartSubject { Rules, Macros, Attribute, Time, Share };

class ChartSource : public QObject {
    Q_OBJECT

public:
    ChartSource(const Document& document, LiveCheck& live, const RuleChecks& ruleChecks,
                Browsing& browsing, Lanes& lanes);

    void choose(ChartSubject subject, const core::Column* attribute);
    /// While nobody looks, nothing is computed.
    void setWatched(bool isWatched);
    bool isWatched() const { return isWatched_; }

    /// Never null. If it has no marks, `whyEmpty` says why.
    const ChartPtr& chart() const { return chart_; }
    const QString& whyEmpty() const { return whyEmpty_; }
    bool isStale() const { return isStale_; }

    /// Lists the mark's traces in the browser.
    void showTraces(int mark, core::VerdictFilter verdict);

signals:
    void chartChanged();
    void staleChanged();

private:
    void follow();
    void followRules();
    void followMacros();
    void followFormula();
    void compute(std::vector<std::shared_ptr<const void>> inputs,
                 const std::function<core::Chart(core::Job&, core::Evaluator&)>& make);
    void adopt(ChartPtr chart, QString whyEmpty = {});
    void setStale(bool isStale);

    const Document& document_;
    LiveCheck& live_;
    const RuleChecks& ruleChecks_;
    Browsing& browsing_;
    ChartSubject subject_ = ChartSubject::Rules;
    const core::Column* attribute_ = nullptr;
    bool isWatched_ = false;
    std::vector<std::shared_ptr<const void>> inputs_; ///< Of the chart, or of the one to come.
    ChartPtr chart_ = std::make_shared<const core::Chart>();
    QString whyEmpty_;
    bool isStale_ = false;
    Lane lane_;
};

} // namespace dltl::ui

// The data of the chart that the user chose, kept up with the results.
#pragma once

#include "charts/plot.h"
#include "state/live_check.h"

namespace dltl::ui {

class Workbench;

enum class ChartSubject { Rules, Macros, Attribute, Time, Share };

class ChartSource : public QObject {
    Q_OBJECT

public:
    explicit ChartSource(Workbench& workbench);

    void choose(ChartSubject subject, const core::Column* attribute);
    /// While nobody looks, nothing is computed.
    void setWatched(bool isWatched);
    bool isWatched() const { return isWatched_; }

    /// Never null. It has no marks if there is an `excuse`.
    const ChartPtr& chart() const { return chart_; }
    const QString& excuse() const { return excuse_; }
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
    QString formulaName() const;
    void compute(std::vector<std::shared_ptr<const void>> inputs,
                 const std::function<core::Chart(core::Job&)>& make);
    void adopt(ChartPtr chart, QString excuse = {});
    void setStale(bool isStale);

    Workbench& workbench_;
    ChartSubject subject_ = ChartSubject::Rules;
    const core::Column* attribute_ = nullptr;
    bool isWatched_ = false;
    std::vector<std::shared_ptr<const void>> inputs_; ///< Of the chart, or of the one to come.
    ChartPtr chart_ = std::make_shared<const core::Chart>();
    QString excuse_;
    bool isStale_ = false;
    Lane lane_;
};

} // namespace dltl::ui

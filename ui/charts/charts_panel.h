// A choice of chart, and the chart.
#pragma once

#include "charts/chart_source.h"

#include <QWidget>

class QComboBox;
class QScrollBar;
class QToolButton;

namespace dltl::ui {

class Actions;
class EmptyState;
class LineLabel;

class ChartsPanel : public QWidget {
public:
    ChartsPanel(const Document& document, LiveCheck& live, const RuleChecks& ruleChecks,
                Browsing& browsing, Lanes& lanes, Notices& notices, Actions& actions);

    /// Whether the panel is in view.
    void setWatched(bool isWatched);

private:
    QWidget* scrollingPlot();
    void listAttributes();
    void choose();
    void showChart();
    void showStaleness();
    void showScrollBars();

    const Document& document_;
    Notices& notices_;
    Actions& actions_;
    ChartSource source_;
    QComboBox* subject_;
    QComboBox* attribute_;
    LineLabel* note_;
    Plot* plot_;
    EmptyState* emptyState_;
    QScrollBar* down_;
    QScrollBar* across_;
    QToolButton* zoomOut_ = nullptr;
    Lane exportLane_;
};

} // namespace dltl::ui

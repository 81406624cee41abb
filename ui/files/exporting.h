// The commands that export traces, results and the report.
#pragma once

#include "report/result_files.h"
#include "state/lane.h"

class QWidget;

namespace dltl::ui {

class Actions;
class Workbench;

class Exporting : public QObject {
public:
    Exporting(QWidget& window, Workbench& workbench, Actions& actions);

    bool isBusy() const { return lane_.isBusy(); }

private:
    /// The rules, and the editor's formula if it is none of them and has a result.
    std::vector<core::Rule> rulesToExport() const;
    void exportTraces();
    void exportResults(core::ResultFormat format);
    void saveReport(bool isPdf);
    /// With the window's scope and propositions.
    std::shared_ptr<core::Checker> makeChecker() const;
    void enableActions();

    QWidget& window_;
    Workbench& workbench_;
    Actions& actions_;
    Lane lane_;
};

} // namespace dltl::ui

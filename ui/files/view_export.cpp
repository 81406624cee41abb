// Saves the table or the chart that has the focus.
#include "base/output_files.h"
#include "base/text.h"
#include "log/export/export.h"
#include "panels.h"
#include "state/document.h"
#include "state/notices.h"
#include "widgets/actions.h"
#include "widgets/column_chart.h"
#include "widgets/file_dialogs.h"

#include <QAction>
#include <QDeadlineTimer>
#include <QPicture>

namespace dltl::ui {
namespace {

/// A table's cells can be read only on the window's thread, so that is done a few at a time.
class TableReader : public QObject {
public:
    TableReader(TableView& table, Notices& notices, std::function<void(std::string)> use)
        : QObject(&table), model_(table.grid()), use_(std::move(use)) {
        connect(&model_, &GridModel::modelAboutToBeReset, this, [this, &notices] {
            notices.fail("export",
                         "The table changed while it was being exported, so nothing was saved.");
            delete this;
        });
        startTimer(0);
    }

protected:
    void timerEvent(QTimerEvent* /*event*/) override {
        for (const QDeadlineTimer slice(10); row_ < model_.rowCount() && !slice.hasExpired();
             ++row_)
            text_ += tableLine(model_, row_, ',');
        if (row_ < model_.rowCount())
            return;
        use_(std::move(text_));
        delete this;
    }

private:
    const GridModel& model_;
    std::function<void(std::string)> use_;
    std::string text_{core::byteOrderMark};
    int row_ = -1;
};

} // namespace

void addViewExport(QWidget& window, const Document& document, Lane& lane, Notices& notices,
                   Actions& actions) {
    actions.add({"export.focused", "Export T&his Table or Chart…"}, [&] {
        const auto* chart = dynamic_cast<const ColumnChart*>(window.focusWidget());
        auto* table = dynamic_cast<TableView*>(window.focusWidget());
        if (!document.log() || (chart == nullptr && table == nullptr) ||
            isStale(*window.focusWidget()))
            return emit notices.mentioned("First click on a table or a chart that is up to date.");
        if (chart != nullptr)
            return exportPicture(chart->picture(), "Chart", window, document, lane, notices);
        if (table->objectName() == "Findings")
            return actions["export.findings"]->trigger();
        askToSave(*table,
                  {"Export the Table", document.proposedPath("-table"), {"CSV table (*.csv)"}},
                  [&, table, log = document.log()](const QString& path) {
                      new TableReader(*table, notices, [&, log, path](std::string text) {
                          lane.runNext(
                              [log, file = path.toStdString(), content = std::move(text)] {
                                  core::refuseToOverwrite(*log->events, file);
                                  core::writeFile(file, content, {log->events->files()});
                              },
                              notices.onFailure("export"),
                              [&notices, path] { emit notices.mentioned("Saved " + path); });
                      });
                  });
    });
}

} // namespace dltl::ui

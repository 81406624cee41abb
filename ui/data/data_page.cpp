// Was it read rightly?
#include "editing/column_readings.h"
#include "panels.h"
#include "state/log_import.h"
#include "views/tables/log_tables.h"
#include "widgets/actions.h"
#include "widgets/cards.h"
#include "widgets/text.h"
#include "widgets/views.h"

#include <QMenu>

namespace dltl::ui {
namespace {

class DataPage : public PageWidget {
public:
    DataPage(Document& document, LogImport& import, QWidget* settings, Actions& actions)
        : PageWidget("dataPage"), document_(document), import_(import) {
        auto* sources = new Card(
            "Sources",
            {nullptr, caseType_, new Pill("Refresh", Pill::Look::Chip, actions["file.refresh"]),
             new Pill("Append an export", Pill::Look::Chip, actions["file.append"]),
             new Pill("Change how it is read", Pill::Look::Chip, actions["file.options"])},
            {files_}, nullptr);
        setContent(sideBySide(
            {{oneAboveAnother(
                  {{sources, 0},
                   {new Card({}, {views_[0], views_[1], nullptr}, {columns_, rows_}, nullptr), 3},
                   {new Card("What was decided or dropped", report_), 2}}),
              2},
             {settings, 1}}));
        caseType_->offer(std::bind_front(&DataPage::offerObjectTypes, this));
        columns_->makeSortable();
        rows_->makeSortable();
        columns_->leadTo(std::bind_front(&DataPage::offerChoices, this));
        setFocusProxy(columns_);
        connect(&document, &Document::logChanged, this, [this] {
            // While the page is hidden, they would keep the old log in memory.
            columns_->grid().clear();
            rows_->grid().clear();
            follow();
        });
    }

protected:
    void refresh() override {
        const OpenLogPtr log = document_.ownLog();
        if (lacksLog(!log))
            return;
        constexpr qsizetype mostFiles = 4;
        QStringList files;
        for (const std::string& path : log->events->files())
            files.append(inOneLine(nativePathOf(qt(path))));
        files_->setText(files.size() <= mostFiles
                            ? files.join('\n')
                            : files.first() + "\n… and " + counted(files.size() - 2, "more file") +
                                  '\n' + files.last());
        caseType_->say("A case is: " + qt(log->events->origin().objects.caseType));
        caseType_->setVisible(log->events->origin().format == core::LogFormat::Ocel);
        views_[0]->setChecked(!showsRows_);
        views_[1]->setChecked(showsRows_);
        columns_->setVisible(!showsRows_);
        rows_->setVisible(showsRows_);
        columns_->grid().showTable(tableOfReadings(*log->events, log->profile), log);
        columns_->fitAround(4);
        rows_->grid().showTable(tableOfFirstEvents(*log->events), log);
        rows_->fitColumns();
        report_->showReport(log->report);
        report_->emptyState().say(report_->count() == 0 ? "The log was read as it stands." : "");
    }

private:
    void choose(bool showsRows) {
        showsRows_ = showsRows;
        follow();
    }

    void offerObjectTypes(QMenu& menu) {
        const OpenLogPtr log = document_.ownLog();
        for (const std::string& type : log->events->origin().objects.types)
            addChoice(menu, qt(type), type == log->events->origin().objects.caseType, [=, this] {
                core::LogSource source = log->source;
                source.options.objectType = type;
                import_.begin(std::move(source), LogImport::Asking::Never);
            });
    }

    /// The import page then shows what the choice does, before it is taken.
    void offerChoices(int row, int column) {
        const OpenLogPtr log = document_.ownLog();
        const std::vector<core::ColumnReading> readings = readingsFor(
            *log->profile.attributes[row].column, column, *log->events, log->source.options);
        if (readings.empty())
            return;
        QMenu* menu = transientMenu(*this);
        for (const core::ColumnReading& reading : readings)
            addChoice(*menu, qt(reading.label), reading.isChosen, [=, this] {
                core::LogSource source = log->source;
                core::importOptionNamed(reading.option).set(source.options, reading.values);
                import_.begin(std::move(source), LogImport::Asking::Always);
            });
        menu->popup(columns_->viewport()->mapToGlobal(
            columns_->visualRect(columns_->currentIndex()).bottomLeft()));
    }

    Document& document_;
    LogImport& import_;
    Pill* caseType_ = new Pill("A case is");
    QLabel* files_ = wrappedLabel("Sources");
    std::array<Pill*, 2> views_ = {toggleChip("Columns", [this] { choose(false); }),
                                   toggleChip("First events", [this] { choose(true); })};
    TableView* columns_ = new TableView("Columns");
    TableView* rows_ = new TableView("First events");
    MessageList* report_ = new MessageList("Import report");
    bool showsRows_ = false;
};

} // namespace

QWidget* makeDataPage(Document& document, LogImport& import, Lanes& lanes, Notices& notices,
                      Actions& actions) {
    return new DataPage(document, import, makeSettingsCards(document, import, lanes, notices),
                        actions);
}

} // namespace dltl::ui

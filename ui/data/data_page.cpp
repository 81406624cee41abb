// Was it read rightly?
#include "log/display.h"
#include "panels.h"
#include "state/log_import.h"
#include "widgets/actions.h"
#include "widgets/cards.h"
#include "widgets/text.h"
#include "widgets/views.h"

#include <QMenu>

namespace dltl::ui {
namespace {

struct RoleChoice {
    core::Role role;
    const char* label;
    std::string_view option;
};

constexpr RoleChoice roleChoices[] = {{core::Role::Case, "Case", "case"},
                                      {core::Role::Activity, "Activity", "activity"},
                                      {core::Role::Time, "Time", "timestamp"},
                                      {core::Role::Start, "Start", "start"},
                                      {core::Role::Resource, "Person", "resource"},
                                      {core::Role::Lifecycle, "Lifecycle", "lifecycle-column"}};

enum AttributeColumn { AttributeName, AttributeRole, AttributeType };

class DataPage : public PageWidget {
public:
    DataPage(Document& document, LogImport& import, QWidget* settings, Actions& actions)
        : PageWidget("dataPage"), document_(document), import_(import) {
        const auto show = [this](bool isPreview) {
            showsRows_ = isPreview;
            follow();
        };
        views_ = {new Pill("Columns", Pill::Look::Chip, [=] { show(false); }),
                  new Pill("First events", Pill::Look::Chip, [=] { show(true); })};
        for (Pill* pill : views_)
            pill->setCheckable(true);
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
            columns_->grid().show({}, {});
            rows_->grid().show({}, {});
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
        showColumns(log);
        showRows(log);
        report_->showReport(log->report);
        report_->emptyState().say(report_->count() == 0 ? "The log was read as it stands." : "");
    }

private:
    bool isTable() const {
        return document_.ownLog()->events->origin().format == core::LogFormat::Table;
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

    void showColumns(const OpenLogPtr& log) {
        columns_->grid().show(
            {{"Column"},
             {"Role"},
             {"Type"},
             {"Filled", Cell::Number, "The share of the events that have a value"},
             {"Values"}},
            log->profile.attributes.size(), [log, canChange = isTable()](int row, int column) {
                const auto& [attribute, presentCount, range] = log->profile.attributes[row];
                const auto role =
                    std::ranges::find_if(roleChoices, [&, own = attribute](const RoleChoice& it) {
                        return log->events->column(it.role) == own;
                    });
                const auto choice = [&](const QString& text) {
                    return Cell{text + (canChange ? " ▾" : ""),
                                canChange ? Cell::Link : Cell::Plain};
                };
                return column == AttributeName
                           ? Cell{qt(attribute->name),
                                  role != std::end(roleChoices) ? Cell::Bold : Cell::Plain}
                       : column == AttributeRole
                           ? choice(role != std::end(roleChoices) ? role->label : "–")
                       : column == AttributeType ? choice(qt(core::typeText(*attribute)))
                       : column == 3 ? shareCell(presentCount, log->events->eventCount())
                                     : Cell{qt(range), Cell::Muted};
            });
        columns_->fitAround(4);
    }

    void showRows(const OpenLogPtr& log) {
        constexpr std::size_t mostRows = 200;
        QList<Cell> headers;
        for (const core::Column* column : log->events->attributes())
            headers.append({qt(column->name), column->isCoded() || column->holdsDates()
                                                  ? Cell::Plain
                                                  : Cell::Number});
        rows_->grid().show(
            headers, std::min(log->events->eventCount(), mostRows),
            [log, headers](int row, int column) {
                const core::Column& attribute = *log->events->attributes()[column];
                Cell cell{qt(core::readableValueAt(attribute, row)), headers[column].style};
                if (const core::Value value = attribute.at(row); value.isNumber())
                    cell.value = value.real();
                return cell;
            });
        rows_->fitColumns();
    }

    /// The import page then shows what the choice does, before it is taken.
    void offerChoices(int row, int column) {
        if (!isTable() || (column != AttributeRole && column != AttributeType))
            return;
        const OpenLogPtr log = document_.ownLog();
        const core::Column& attribute = *log->profile.attributes[row].column;
        QMenu* menu = transientMenu(*this);
        const auto add = [&](const QString& label, bool isChosen, std::string_view option,
                             const std::vector<std::string>& values) {
            addChoice(*menu, label, isChosen, [=, this] {
                core::LogSource source = log->source;
                core::importOptionNamed(option).set(source.options, values);
                import_.begin(std::move(source), LogImport::Asking::Always);
            });
        };
        if (column == AttributeRole)
            for (const auto& [role, label, option] : roleChoices)
                add(label, log->events->column(role) == &attribute, option, {attribute.name});
        else
            for (const char* type : {"text", "number", "date", "boolean"})
                add(type, core::typeText(attribute) == type, "type",
                    core::typesWith(log->source.options.types,
                                    core::concat(attribute.name, '=', type)));
        menu->popup(columns_->viewport()->mapToGlobal(
            columns_->visualRect(columns_->currentIndex()).bottomLeft()));
    }

    Document& document_;
    LogImport& import_;
    Pill* caseType_ = new Pill("A case is");
    QLabel* files_ = wrappedLabel("Sources");
    std::array<Pill*, 2> views_{};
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

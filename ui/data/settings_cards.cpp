// The calendar, the column of amounts and the closing activities.
#include "base/text.h"
#include "calendar/time_zone.h"
#include "editing/field_choices.h"
#include "findings/column_choices.h"
#include "log/import/time_options.h"
#include "panels.h"
#include "rules/holidays_file.h"
#include "state/log_import.h"
#include "state/notices.h"
#include "widgets/cards.h"
#include "widgets/controls.h"
#include "widgets/file_dialogs.h"
#include "widgets/text.h"
#include "widgets/views.h"

#include <QComboBox>
#include <QCompleter>
#include <QFormLayout>
#include <QLineEdit>

namespace dltl::ui {
namespace {

constexpr const char* zoneOfFile = "As the file says";
constexpr const char* usualHours = "Monday to Friday 09:00 to 17:00";

class SettingsCards : public QWidget {
public:
    SettingsCards(Document& document, LogImport& import, Lanes& lanes, Notices& notices)
        : document_(document), import_(import), notices_(notices), lane_(lanes) {
        zone_->setEditable(true);
        zone_->setInsertPolicy(QComboBox::NoInsert);
        zone_->completer()->setFilterMode(Qt::MatchContains);
        zone_->completer()->setCompletionMode(QCompleter::PopupCompletion);
        asOf_->setPlaceholderText("The latest event");
        asOf_->setToolTip("The day up to which the log tells what happened, as 2025-09-30. "
                          "Deadlines after it are pending.");
        hours_->setToolTip(
            "Such as: Monday to Friday 08:00 to 12:00 and 13:00 to 17:00, Saturday 09:00 to 12:00");
        holidays_->setPlaceholderText("None");
        holidays_->setToolTip("Such as: 2025-04-21, 2025-12-24 to 2025-12-26");
        auto* fields = new QWidget;
        auto* form = new QFormLayout(fields);
        form->setContentsMargins(6, 0, 0, 0);
        form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
        form->addRow("Time zone", zone_);
        form->addRow("As of", asOf_);
        form->addRow("Working hours", hours_);
        form->addRow("Holidays", holidays_);
        form->addRow("", new Pill("Add holidays from a file…", Pill::Look::Link,
                                  [this] { askForHolidays(); }));
        QLabel* advice = wrappedLabel("closingAdvice");
        advice->setText(
            "A case with a ticked activity is over, so what it still owes has failed. Any other "
            "case is still open. With none ticked, only a time limit can be pending.");
        auto* money = new Card("Money at stake", {amounts_}, {}, nullptr);
        stack(*this,
              {oneAboveAnother(
                  {{new Card("Calendar", {}, {fields, fault_}, nullptr), 0},
                   {money, 0},
                   {new Card("Closing activities", {}, {advice, closing_}, closing_), 1}})},
              nullptr);

        connect(zone_, &QComboBox::activated, this, [this](int index) {
            reread(&core::ImportOptions::timeZone, index == 0 ? "" : zone_->itemText(index));
        });
        connect(zone_->lineEdit(), &QLineEdit::editingFinished, this, [this] {
            reread(&core::ImportOptions::timeZone,
                   zone_->currentText() == zoneOfFile ? "" : zone_->currentText());
        });
        connect(asOf_, &QLineEdit::editingFinished, this,
                [this] { reread(&core::ImportOptions::asOf, asOf_->text()); });
        for (QLineEdit* field : {hours_, holidays_}) {
            connect(field, &QLineEdit::textEdited, this, [this] { std::ignore = typedCalendar(); });
            connect(field, &QLineEdit::editingFinished, this, [this] {
                if (const auto calendar = typedCalendar())
                    document_.setCalendar(*calendar);
            });
        }
        connect(amounts_, &QComboBox::activated, this, [this] {
            document_.setAmountColumn(amounts_->currentData().toString().toStdString());
        });
        closing_->makeSortable();
        closing_->leadTo([this](int row, int /*column*/) { toggleClosing(endings_[row].first); });
        connect(&document, &Document::changed, this, &SettingsCards::follow);
        connect(&import, &LogImport::failed, this, &SettingsCards::follow, Qt::QueuedConnection);
    }

protected:
    void showEvent(QShowEvent* /*event*/) override {
        if (zone_->count() == 0) {
            zone_->addItem(zoneOfFile);
            lane_.computeNext([](core::Job&) { return core::TimeZone::names(); },
                              [this](const std::vector<std::string>& names) {
                                  for (const std::string& name : names)
                                      zone_->addItem(qt(name));
                              },
                              notices_.onFailure("time zones"));
        }
        follow();
    }

private:
    void follow() {
        const OpenLogPtr& log = document_.ownLog();
        const bool isBeingMended =
            fault_->isVisible() &&
            (hours_->hasFocus() || holidays_->hasFocus() || asOf_->hasFocus());
        if (!isVisible() || !log || isBeingMended)
            return;
        const core::Workspace& workspace = document_.workspace();
        const core::ImportOptions& options = log->source.options;
        const auto show = [](QLineEdit* field, const QString& text) {
            field->setText(text);
            field->setCursorPosition(0);
        };
        show(zone_->lineEdit(), options.timeZone.empty() ? zoneOfFile : qt(options.timeZone));
        show(asOf_, qt(options.asOf));
        show(hours_, workspace.calendar.workingHours.empty()
                         ? usualHours
                         : qt(core::join(workspace.calendar.workingHours, ", ")));
        show(holidays_, qt(core::join(workspace.calendar.holidays, ", ")));
        fault_->hide();

        if (std::exchange(searched_, log).lock() != log) {
            numberColumns_.clear();
            findNumberColumns(log);
        }
        amounts_->clear();
        amounts_->addItem("None");
        for (const std::string& name : numberColumns_)
            amounts_->addItem(inOneLine(qt(name)), qt(name));
        if (const QString chosen = qt(workspace.amountColumn);
            !chosen.isEmpty() && amounts_->findData(chosen) < 0)
            amounts_->addItem(inOneLine(chosen) + " (not in this log)", chosen);
        amounts_->setCurrentIndex(std::max(0, amounts_->findData(qt(workspace.amountColumn))));
        showClosing(log);
    }

    void findNumberColumns(const OpenLogPtr& log) {
        lane_.computeNext([log](core::Job&) { return core::amountColumnsOf(*log->events); },
                          [this](std::vector<std::string> names) {
                              numberColumns_ = std::move(names);
                              follow();
                          },
                          notices_.onFailure("columns"));
    }

    void showClosing(const OpenLogPtr& log) {
        const std::vector<std::string>& ticked = document_.workspace().activities.closing;
        const QList<Cell> headers = {{"Activity"}, {"Ends cases", Cell::Number}};
        const auto isListed = [&](const std::string& name) {
            return std::ranges::count(endings_, name, &Ending::first) > 0;
        };
        if (std::exchange(listed_, log).lock() == log && std::ranges::all_of(ticked, isListed))
            return closing_->grid().refresh(headers);
        closing_->grid().clear();
        endings_ = core::closingChoices(*log->events, log->profile, ticked);
        closing_->grid().show(headers, endings_.size(), [this](int row, int column) {
            const bool isTicked = std::ranges::count(document_.workspace().activities.closing,
                                                     endings_[row].first) > 0;
            return column == 1
                       ? countCell(endings_[row].second, Cell::Plain)
                       : Cell{qt(endings_[row].first), isTicked ? Cell::Bold : Cell::Plain,
                              isTicked ? "It closes a case" : "", isTicked ? "ticked" : "box"};
        });
        closing_->fitAround(0);
    }

    void toggleClosing(const std::string& name) {
        std::vector<std::string> names = document_.workspace().activities.closing;
        if (std::erase(names, name) == 0)
            names.push_back(name);
        document_.setClosingActivities(std::move(names));
    }

    /// Nothing, and a message, if it cannot be read.
    std::optional<core::CalendarSettings> typedCalendar() {
        core::CalendarSettings calendar = document_.workspace().calendar;
        for (const auto& [field, lines] :
             {std::pair{hours_, &calendar.workingHours}, {holidays_, &calendar.holidays}})
            if (field->isModified())
                lines->assign(field->text().trimmed().isEmpty() ? 0 : 1,
                              field->text().trimmed().toStdString());
        try {
            core::calendarOf(calendar);
            fault_->hide();
            return calendar;
        } catch (const core::Failure& failure) {
            refuse(failure);
            return std::nullopt;
        }
    }

    void askForHolidays() {
        const FileQuestion question{
            "Holidays", document_.folder(), {"Tables with a column of dates (*.csv *.xlsx *.txt)"}};
        askToOpen(*this, question, [this](const QStringList& paths) {
            for (const QString& path : paths)
                lane_.computeNext(
                    [path](core::Job& job) { return core::readHolidays(path.toStdString(), job); },
                    std::bind_front(&SettingsCards::addHolidays, this),
                    notices_.onFailure("holidays"));
        });
    }

    void addHolidays(const std::vector<std::string>& days) {
        core::CalendarSettings calendar = document_.workspace().calendar;
        calendar.holidays.push_back(core::join(days, ", "));
        document_.setCalendar(std::move(calendar));
    }

    void reread(std::string core::ImportOptions::*option, const QString& value) {
        if (!document_.ownLog() || import_.isActive())
            return;
        core::LogSource source = document_.ownLog()->source;
        source.options.*option = value.trimmed().toStdString();
        try {
            core::checkTimeOptions(source.options);
            fault_->hide();
        } catch (const core::Failure& failure) {
            return refuse(failure);
        }
        if (source != document_.ownLog()->source)
            import_.begin(std::move(source), LogImport::Asking::Never);
    }

    void refuse(const core::Failure& failure) {
        fault_->setText("⚠ Not taken yet: " + withFieldNames(failure.diagnostic()));
        fault_->show();
    }

    using Ending = std::pair<std::string, std::size_t>;

    Document& document_;
    LogImport& import_;
    Notices& notices_;
    QComboBox* zone_ = picker("Time zone", 12);
    QLineEdit* asOf_ = named(new QLineEdit, "As of");
    QLineEdit* hours_ = named(new QLineEdit, "Working hours");
    QLineEdit* holidays_ = named(new QLineEdit, "Holidays");
    QLabel* fault_ = wrappedLabel("calendarFault");
    QComboBox* amounts_ = picker("Amounts", 12);
    TableView* closing_ = new TableView("Closing activities");
    std::weak_ptr<const OpenLog> listed_;
    std::vector<Ending> endings_; ///< Of its rows.
    std::weak_ptr<const OpenLog> searched_;
    std::vector<std::string> numberColumns_; ///< Of that log.
    Lane lane_;
};

} // namespace

QWidget* makeSettingsCards(Document& document, LogImport& import, Lanes& lanes, Notices& notices) {
    return new SettingsCards(document, import, lanes, notices);
}

} // namespace dltl::ui

// A log being loaded: its progress and, if there is a choice, its options with a preview.
#include "panels.h"

#include "import/import_parts.h"
#include "state/log_import.h"
#include "table/database/database_url.h"
#include "widgets/cards.h"
#include "widgets/controls.h"
#include "widgets/text.h"
#include "widgets/views.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QProgressBar>
#include <QTimer>

namespace dltl::ui {
namespace {

class ImportPage : public QWidget {
public:
    explicit ImportPage(LogImport& import) : import_(import), fields_(makeOptionFields(import)) {
        setObjectName("importPage");
        scaleFont(*title_, 1.5, true);

        progress_->setTextVisible(false);
        open_->setObjectName("importOpen");

        auto* cancel = new Pill("Cancel", Pill::Look::Plain);
        cancel->setObjectName("importCancel");

        auto* question = new QVBoxLayout(question_);
        question->setContentsMargins(0, 0, 0, 0);
        question->addWidget(oneAboveAnother(
            {{new Card({}, {}, {advice_, fields_, makeQueryField(import), remedies_}, nullptr), 0},
             {new Card({}, preview_), 3},
             {new Card("What was decided or dropped", report_), 2}}));
        auto* buttons = new QHBoxLayout;
        buttons->addWidget(outcome_);
        buttons->addWidget(progress_, 1);
        buttons->addStretch();
        buttons->addWidget(reset_);
        buttons->addWidget(cancel);
        buttons->addWidget(append_);
        buttons->addWidget(open_);
        auto* page = new QVBoxLayout(this);
        const int line = fontMetrics().height();
        page->setContentsMargins(line, line, line, line);
        page->addStretch();
        page->addWidget(title_);
        page->addWidget(question_, 1);
        page->addLayout(buttons);
        page->addStretch();
        setFocusProxy(open_);

        connect(open_, &Pill::clicked, &import, &LogImport::accept);
        connect(reset_, &Pill::clicked, this,
                [this] { import_.setOptions(import_.source().options.withoutChoices()); });
        connect(cancel, &Pill::clicked, &import, &LogImport::abandon);
        connect(&import, &LogImport::changed, this, &ImportPage::follow);
        connect(tick_, &QTimer::timeout, this,
                [this] { progress_->setValue(qRound(100 * import_.progress())); });
    }

protected:
    void keyPressEvent(QKeyEvent* event) override {
        if (isEnter(*event))
            open_->click();
    }

private:
    void follow() {
        constexpr int tickMilliseconds = 50;
        import_.isLoading() ? tick_->start(tickMilliseconds) : tick_->stop();
        progress_->setVisible(import_.isLoading());
        if (!import_.isActive()) {
            progress_->reset();
            return preview_->grid().show({}, {});
        }
        const bool isAsking = import_.isAsking();
        const core::ImportDraft& draft = import_.draft();
        const core::ImportOptions& options = draft.source.options;
        title_->say((isAsking ? "Open " : "Loading ") + qt(draft.filesText()));
        question_->setVisible(isAsking);
        reset_->setVisible(isAsking && options != options.withoutChoices());
        const bool beginsToAsk = isAsking && open_->isHidden();
        open_->setVisible(isAsking);
        append_->setVisible(isAsking && import_.appended() &&
                            draft.outline.format == core::LogFormat::Table &&
                            !core::isDatabaseUrl(import_.source().path));
        open_->setEnabled(!draft.fault);
        if (beginsToAsk && isVisible()) // During a slow load, only Cancel could take the focus.
            open_->setFocus();
        const OpenLogPtr& log = import_.loaded();
        outcome_->say(log ? qt(core::logSizeText(*log)) : "");
        outcome_->setVisible(log != nullptr);
        if (!isAsking)
            return;

        advice_->setText(qt(draft.advice()));
        draft.outline.format == core::LogFormat::Table ? showTableRows() : showActivities();
        report_->showReport(draft.loaded.report);
        showFault();
    }

    /// With a button for each encoding or type of object that the message proposes.
    void showFault() {
        const core::ImportDraft& draft = import_.draft();
        clearRow(*remedies_);
        remedies_->setVisible(draft.fault.has_value());
        if (!draft.fault)
            return;
        report_->add(draft.awaitsChoice() ? core::Severity::Note : core::Severity::Error,
                     withFieldNames(*draft.fault));
        const auto offer = [this](const QString& words, const std::function<void()>& run) {
            remedies_->layout()->addWidget(new Pill(words, Pill::Look::Plain, run));
        };
        for (const core::Mention& it : draft.remedies())
            offer((it.option == "encoding" ? "Read it as " : "") + qt(it.value),
                  [this, it] { import_.choose(it.option, it.value); });
        if (core::isDatabaseUrl(import_.source().path) && draft.outline.sheets.empty())
            offer("Change the Connection…", [this] {
                askToConnect(*this, import_.source().path,
                             [this, options = import_.source().options](const std::string& url) {
                                 import_.connectTo({url, options}, LogImport::Asking::Always);
                             });
            });
        static_cast<QBoxLayout*>(remedies_->layout())->addStretch();
    }

    void showTableRows() {
        if (!import_.draft().mapping)
            return preview_->grid().show({}, {});
        const core::ImportPreview shown = import_.draft().preview();
        QList<Cell> headers;
        for (std::size_t column = 0; column < shown.headings.size(); ++column)
            headers.append(
                {qt(shown.headings[column]), column < shown.roleCount ? Cell::Bold : Cell::Plain});
        preview_->grid().show(headers, shown.rows.size(), [shown](int row, int column) {
            return Cell{qt(shown.rows[row][column]),
                        std::cmp_less(column, shown.roleCount) ? Cell::Plain : Cell::Muted};
        });
        preview_->fitColumns(40);
    }

    void showActivities() {
        const OpenLogPtr log = import_.loaded();
        preview_->grid().show({{"Events", Cell::Number}, {"Activity"}},
                              log ? log->events->atoms().size() : 0, [log](int row, int column) {
                                  return column == 0 ? Cell{number(log->profile.atomCounts[row]),
                                                            Cell::Number}
                                                     : Cell{qt(log->events->atoms()[row])};
                              });
        preview_->setColumnWidth(0, 6 * fontMetrics().height());
    }

    LogImport& import_;
    LineLabel* title_ = new LineLabel("importTitle");
    QLabel* advice_ = paragraph("importAdvice");
    QWidget* question_ = new QWidget;
    QWidget* fields_;
    QWidget* remedies_ = fieldRow({});
    TableView* preview_ = new TableView("Preview");
    MessageList* report_ = new MessageList("Import findings");
    LineLabel* outcome_ = new LineLabel("importOutcome");
    QProgressBar* progress_ = new QProgressBar;
    Pill* reset_ = new Pill("Reset the Options", Pill::Look::Plain);
    Pill* append_ = new Pill("Append It to the Open Log", Pill::Look::Plain, [this] {
        import_.begin(*import_.appended(), LogImport::Asking::Always);
    });
    Pill* open_ = new Pill("Open", Pill::Look::Primary);
    QTimer* tick_ = new QTimer(this);
};

} // namespace

QWidget* makeImportPage(LogImport& import) {
    return new ImportPage(import);
}

} // namespace dltl::ui

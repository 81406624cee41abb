// The list of traces, with the controls that filter it.
#include "panels.h"

#include "insight/counts_text.h"
#include "logic/traces/trace_table.h"
#include "state/explaining.h"
#include "state/inspection.h"
#include "state/requests.h"
#include "widgets/actions.h"
#include "widgets/controls.h"
#include "widgets/text.h"

#include <QActionGroup>
#include <QEvent>
#include <QToolButton>

namespace dltl::ui {
namespace {

struct VerdictChoice {
    core::VerdictFilter filter;
    const char* id;
    const char* word;
    /// Else only while some trace has that outcome, or it is the filter.
    bool isAlwaysShown = false;
};

constexpr VerdictChoice verdictChoices[] = {
    {core::VerdictFilter::All, "traces.all", "All", true},
    {core::VerdictFilter::Failed, "traces.failed", "Failed", true},
    {core::VerdictFilter::Unknown, "traces.unknown", "Unknown"},
    {core::VerdictFilter::Pending, "traces.pending", "Pending"},
    {core::VerdictFilter::Passed, "traces.passed", "Passed", true},
    {core::VerdictFilter::NotApplicable, "traces.notApplicable", "Not Applicable"},
    // The console's _WHO and _WHO_NOT choose these.
    {core::VerdictFilter::Satisfied, "traces.satisfied", "Satisfied"},
    {core::VerdictFilter::Violated, "traces.violated", "Violated"}};

/// Two rows of controls: side by side where they fit, and else one above the other. A single long
/// row would push the window past the edge of a small screen.
class FoldingRow : public QWidget {
public:
    FoldingRow(QWidget* first, QWidget* second) : first_(first), second_(second) {
        both_->setContentsMargins({});
        both_->setSpacing(0);
        both_->addWidget(first);
        both_->addWidget(second, 1);
    }

    QSize minimumSizeHint() const override {
        return {std::max(first_->minimumSizeHint().width(), second_->minimumSizeHint().width()),
                both_->minimumSize().height()};
    }

protected:
    bool event(QEvent* event) override {
        if (event->type() == QEvent::Resize || event->type() == QEvent::LayoutRequest) {
            const bool fits =
                first_->minimumSizeHint().width() + second_->minimumSizeHint().width() <= width();
            both_->setDirection(fits ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
        }
        return QWidget::event(event);
    }

private:
    QWidget* first_;
    QWidget* second_;
    QBoxLayout* both_ = new QBoxLayout(QBoxLayout::LeftToRight, this);
};

class TraceBrowser : public QWidget {
public:
    TraceBrowser(Document& document, const Scoping& scoping, const LiveCheck& live,
                 Browsing& browsing, Inspection& inspection, const Explaining& explaining,
                 Requests& requests, Actions& actions)
        : document_(document), scoping_(scoping), live_(live), browsing_(browsing),
          inspection_(inspection), requests_(requests), actions_(actions),
          table_(new TraceTable(browsing, inspection, explaining)) {
        addActions();
        QWidget* search =
            makeCaseSearch("traceSearch", "Search ids and values", browsing, requests);
        search->setMinimumWidth(5 * fontMetrics().height());
        search->setMaximumWidth(14 * fontMetrics().height());
        actions["traces.notApplicable"]->setToolTip("Show the traces that never trigger the rule");
        actions["traces.pending"]->setToolTip(
            "Show the traces that owe an event, and still have time for it");
        actions["traces.unknown"]->setToolTip(
            "Show the traces whose outcome rests on a value that the log lacks");
        subsetRow_ =
            toolRow({subset_, buttonFor(actions["traces.everything"], "All Traces"), nullptr}, 0);
        colouringRow_ = toolRow(
            {colouring_, buttonFor(actions["traces.wholeFormula"], "Whole Formula"), nullptr}, 0);
        QWidget* verdicts = toolRow({nullptr});
        for (const VerdictChoice& choice : verdictChoices) {
            QWidget* button = buttonFor(actions[choice.id], choice.word);
            static_cast<QBoxLayout*>(verdicts->layout())
                ->insertWidget(static_cast<int>(buttons_.size()), button);
            buttons_[choice.id] = button;
        }
        QWidget* tools =
            toolRow({search, buttonFor(actions["traces.group"], "Variants"), nullptr,
                     buttonFor(actions["violation.previous"]), buttonFor(actions["violation.next"]),
                     buttonFor(actions["export.traces"])});
        stack(*this, {new FoldingRow(verdicts, tools), subsetRow_, colouringRow_, table_}, table_);

        table_->onActivated = [this](const QModelIndex& index) {
            browsing_.listing()->isGrouped ? browsing_.narrowToRow(index.row(), "in the group of ")
                                           : emit requests_.panelRequested("events");
        };
        connect(&browsing, &Browsing::filterChanged, this, &TraceBrowser::showFilter);
        connect(&browsing, &Browsing::listingChanged, this, &TraceBrowser::showListing);
        connect(&browsing, &Browsing::staleChanged, this, &TraceBrowser::showListing);
        connect(&inspection, &Inspection::truthChanged, this, &TraceBrowser::showNarrowing);
        showFilter();
        showListing();
    }

private:
    void addActions() {
        auto* verdicts = new QActionGroup(this);
        for (const VerdictChoice& choice : verdictChoices) {
            QAction* action = actions_.add({choice.id, QString("Show %1 Traces").arg(choice.word)},
                                           [this, &choice] {
                                               browsing_.changeFilter([&](TraceFilter& filter) {
                                                   filter.query.verdict = choice.filter;
                                               });
                                           });
            action->setCheckable(true);
            verdicts->addAction(action);
        }
        actions_
            .add({"traces.group", "&Group by Variant", QKeySequence("Ctrl+Shift+G"), "group"},
                 [this] {
                     browsing_.changeFilter([](TraceFilter& filter) {
                         filter.query.groupsByVariant = !filter.query.groupsByVariant;
                     });
                 })
            ->setCheckable(true);
        actions_.add({"traces.focus", "Go to the &Traces", QKeySequence("Ctrl+Shift+L")}, [this] {
            emit requests_.panelRequested("formula");
            table_->setFocus();
        });
        actions_.add({"traces.everything", "&List All Traces Again", {}, "close"},
                     [this] { browsing_.listAll(); });
        actions_.add({"traces.wholeFormula", "Colour by the &Whole Formula", {}, "close"},
                     [this] { inspection_.pick(0); });
        actions_.add({"violation.next", "&Next Violation", Qt::Key_F8, "down"},
                     [this] { browsing_.jumpToViolation(true); });
        actions_.add({"violation.previous", "&Previous Violation", Qt::SHIFT | Qt::Key_F8, "up"},
                     [this] { browsing_.jumpToViolation(false); });
    }

    void showFilter() {
        const TraceFilter& filter = browsing_.filter();
        for (const VerdictChoice& choice : verdictChoices)
            if (choice.filter == filter.query.verdict)
                actions_[choice.id]->setChecked(true);
        actions_["traces.group"]->setChecked(filter.query.groupsByVariant);
        showNarrowing();
    }

    void showListing() {
        const ListingPtr& listing = browsing_.listing();
        const bool hasVerdicts = listing && listing->result;
        const core::VerdictFilter wanted = browsing_.filter().query.verdict;
        for (const auto& [filter, id, word, isAlwaysShown] : verdictChoices) {
            const bool isAll = filter == core::VerdictFilter::All;
            // While a check is under way the old counts stay, so that the buttons keep still.
            const bool isCounted =
                isAll ? listing != nullptr
                      : hasVerdicts &&
                            (!browsing_.isStale() || live_.state() == LiveCheck::State::Pending ||
                             live_.state() == LiveCheck::State::Done);
            actions_[id]->setIconText(
                word + (isCounted
                            ? ' ' + number(isAll ? listing->list.candidateCount
                                                 : core::countPassing(listing->list.tally, filter))
                            : ""));
            actions_[id]->setEnabled(isAll || (hasVerdicts && !browsing_.isStale()));
            buttons_[id]->setVisible(
                isAlwaysShown || filter == wanted ||
                (filter < core::VerdictFilter::All && hasVerdicts &&
                 core::countPassing(listing->outcomes()->tally(), filter) > 0));
        }
        actions_["violation.next"]->setEnabled(hasVerdicts);
        actions_["violation.previous"]->setEnabled(hasVerdicts);

        if (!document_.log())
            return table_->emptyState().say("No log is open.", "Open a Log…",
                                            [this] { actions_["file.open"]->trigger(); });

        if (const auto& scoped = scoping_.traces(); scoped && !scoped->traces.any())
            return table_->emptyState().say("No trace is in the scope.", "Clear the Scope",
                                            [this] { document_.setScope(""); });

        table_->emptyState().say(!listing || !listing->list.rows.empty() ? ""
                                 : listing->list.candidateCount == 0     ? "No trace matches."
                                 : browsing_.isStale()
                                     ? "There is no current result."
                                     : "Of these traces, " +
                                           qt(core::tallyText(listing->list.tally)) + '.',
                                 "Show All Traces", [this] { browsing_.listAll(); });
    }

    void showNarrowing() {
        const TraceFilter& filter = browsing_.filter();
        subset_->say("Only the traces " + filter.subsetLabel);
        subsetRow_->setVisible(filter.subset != nullptr);

        const std::size_t part = inspection_.pickedPart();
        if (part != 0) {
            const QString binding = inspection_.bindingOf(part);
            colouring_->say(
                inspection_.isOnBody()
                    ? "Coloured by what G asks of each event" +
                          QString(inspection_.result()->triggers ? "; grey where it asks nothing"
                                                                 : "")
                    : "Coloured by part " + number(part + 1) +
                          (binding.isEmpty() ? "" : " in the selected trace, " + binding) + ":  " +
                          inspection_.textOf(part));
        }
        colouringRow_->setVisible(part != 0);
        actions_["traces.wholeFormula"]->setEnabled(part != 0);
    }

    Document& document_;
    const Scoping& scoping_;
    const LiveCheck& live_;
    Browsing& browsing_;
    Inspection& inspection_;
    Requests& requests_;
    Actions& actions_;
    TraceTable* table_;
    LineLabel* subset_ = new LineLabel("subset");
    LineLabel* colouring_ = new LineLabel("colouring");
    QWidget* subsetRow_ = nullptr;
    QWidget* colouringRow_ = nullptr;
    QMap<QString, QWidget*> buttons_; ///< Of the verdicts, by the id of their action.
};

} // namespace

QWidget* makeTraceBrowser(Document& document, const Scoping& scoping, const LiveCheck& live,
                          Browsing& browsing, Inspection& inspection, const Explaining& explaining,
                          Requests& requests, Actions& actions) {
    return new TraceBrowser(document, scoping, live, browsing, inspection, explaining, requests,
                            actions);
}

} // namespace dltl::ui

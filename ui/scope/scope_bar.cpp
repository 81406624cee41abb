// Which traces everything is about, with a chip for each filter.
#include "panels.h"

#include "formula/formula.h"
#include "formula/printer.h"
#include "formula/shapes.h"
#include "insight/counts_text.h"
#include "insight/phrases.h"
#include "insight/ranking.h"
#include "log/display.h"
#include "rules/filters.h"
#include "state/scoping.h"
#include "widgets/actions.h"
#include "widgets/controls.h"
#include "widgets/text.h"
#include "widgets/theme.h"

#include <QMenu>
#include <QPainter>
#include <QToolButton>

namespace dltl::ui {
namespace {

class ScopeBar : public QWidget {
public:
    ScopeBar(Document& document, const CurrentAnalysis& analysis, const Scoping& scoping,
             Lanes& lanes, Actions& actions)
        : document_(document), analysis_(analysis), scoping_(scoping), actions_(actions) {
        QToolButton* narrow = menuButton("Narrow the scope", "Filter");
        narrow->setIcon(icon("add"));
        narrow->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        for (const auto& [kind, id, text] :
             {std::tuple{FilterKind::Attribute, "scope.attribute", "Narrow by an &Attribute…"},
              {FilterKind::Date, "scope.date", "Narrow by &Date…"},
              {FilterKind::End, "scope.end", "Narrow by &End Activity…"},
              {FilterKind::Formula, "scope.formula", "The Scope as a &Formula…"}})
            narrow->menu()->addAction(actions.add({id, text}, [this, &lanes, chosen = kind] {
                openFilterDialog(document_, analysis_, scoping_, lanes, chosen, *this);
            }));
        clear_ = buttonFor(
            actions.add({"scope.clear", "&Clear the Scope"}, [this] { document_.setScope({}); }),
            "Clear");
        actions.add({"scope.closing", "Closin&g Activities…"},
                    [this] { askForClosingActivities(); });
        QLabel* title = plainLabel("Scope");
        scaleFont(*title, 1, true);
        stack(*this, {toolRow({title, size_, chips_, narrow, clear_, nullptr}, 1)}, nullptr);

        connect(&scoping, &Scoping::changed, this, &ScopeBar::follow);
        follow();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        if (!document_.scope().empty())
            painter.fillRect(
                rect(), mixed(palette().color(QPalette::Window), warningColour(palette()), 0.13));
        painter.fillRect(0, height() - 1, width(), 1, lineColour(palette()));
    }

private:
    void follow() {
        using Tone = LineLabel::Tone;
        setVisible(!document_.isShowingRun());
        const OpenLogPtr log = document_.isShowingRun() ? nullptr : document_.log();
        const bool isSet = !document_.scope().empty();
        if (!log)
            size_->say("no log is open", Tone::Muted);
        else if (!isSet)
            size_->say("all " + counted(log->events->traceCount(), "trace"), Tone::Normal);
        else if (scoping_.fault())
            size_->say(sentenceOf(*scoping_.fault()), Tone::Error);
        else if (const core::TraceScopePtr& scope = scoping_.traces(); !scope)
            size_->say("counting…", Tone::Muted);
        else if (!scope->warnings.empty())
            size_->say(qt(core::scopeSizeText(*scope)) + " ⚠ " + sentenceOf(scope->warnings[0]),
                       Tone::Warning);
        else
            size_->say(qt(core::scopeSizeText(*scope)),
                       scope->traces.any() ? Tone::Normal : Tone::Error);
        // Chips give way before a plain count does.
        size_->setMinimumWidth(std::min(size_->sizeHint().width(), 10 * fontMetrics().height()));

        const core::Column* time = log ? log->events->column(core::Role::Time) : nullptr;
        actions_["scope.attribute"]->setEnabled(log && !log->events->attributes().empty());
        actions_["scope.date"]->setEnabled(time != nullptr && time->holdsDates());
        actions_["scope.end"]->setEnabled(log != nullptr);
        actions_["scope.formula"]->setEnabled(log != nullptr);
        actions_["scope.closing"]->setEnabled(log != nullptr);
        actions_["scope.clear"]->setEnabled(isSet);
        clear_->setVisible(isSet);
        showChips();
        update();
    }

    void askForClosingActivities() {
        askToTick(
            *this,
            {"Closing Activities",
             "A case that has one of the ticked activities is over, so what it still owes has "
             "failed. In any other case that is pending, unless its time limit has passed.",
             core::activitiesOf(*document_.log()->events),
             document_.workspace().activities.closing},
            std::bind_front(&Document::setClosingActivities, &document_));
    }

    void showChips() {
        for (QWidget* old : chips_->findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
            old->hide();
            old->setParent(nullptr);
            old->deleteLater(); // Its own button may have led here.
        }
        if (!document_.log())
            return;
        constexpr std::size_t mostChips = 6;
        try {
            std::vector<core::FormulaPtr> filters = core::filtersOf(document_.scope());
            if (filters.size() > mostChips)
                filters = {core::junction(core::Op::And, filters)};
            for (std::size_t i = 0; i < filters.size(); ++i)
                chips_->layout()->addWidget(chipFor(filters, i));
        } catch (const core::Failure&) {
            // The scope's own check reports that.
        }
    }

    QWidget* chipFor(const std::vector<core::FormulaPtr>& filters, std::size_t index) {
        const core::DataWords dataWords(*document_.log()->events,
                                        analysis_.propositions().idleSupplier().get());
        const QString words = qt(core::Phrases(dataWords, false).filter(filters[index]));
        auto* label = new LineLabel("scopeChip");
        label->say(words);
        label->setToolTip(
            plainTip("The traces that " + words + '\n' + qt(core::printFormula(*filters[index]))));
        auto* remove = named(new QToolButton, "Remove the filter", "Remove the filter: " + words);
        remove->setToolTip("Remove this filter");
        remove->setIcon(icon("close"));
        const int side = fontMetrics().height() * 2 / 3;
        remove->setIconSize({side, side});
        remove->setAutoRaise(true);
        std::vector<core::FormulaPtr> others = filters;
        others.erase(others.begin() + static_cast<std::ptrdiff_t>(index));
        connect(remove, &QToolButton::clicked, this,
                [this, others] { document_.setScope(core::scopeOf(others)); });

        QWidget* chip = toolRow({label, remove}, 0);
        chip->layout()->setContentsMargins(6, 0, 0, 0);
        chip->setBackgroundRole(QPalette::Base);
        chip->setAutoFillBackground(true);
        chip->setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
        return chip;
    }

    Document& document_;
    const CurrentAnalysis& analysis_;
    const Scoping& scoping_;
    Actions& actions_;
    LineLabel* size_ = new LineLabel("scopeSize");
    QWidget* chips_ = fieldRow({});
    QWidget* clear_ = nullptr;
};

} // namespace

QWidget* makeScopeBar(Document& document, const CurrentAnalysis& analysis, const Scoping& scoping,
                      Lanes& lanes, Actions& actions) {
    return new ScopeBar(document, analysis, scoping, lanes, actions);
}

} // namespace dltl::ui

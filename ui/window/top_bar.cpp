// What all pages are about: the log, its as-of time, and a chip for each filter.
#include "panels.h"
#include "rules/filters.h"
#include "state/navigation.h"
#include "views/scope_summary.h"
#include "widgets/actions.h"
#include "widgets/cards.h"
#include "widgets/text.h"

#include <QMenu>
#include <QPainter>
#include <QToolButton>

namespace dltl::ui {
namespace {

class TopBar : public QWidget {
public:
    TopBar(Document& document, const CurrentAnalysis& analysis, const Scoping& scoping,
           Navigation& navigation, Lanes& lanes, Actions& actions)
        : document_(document), analysis_(analysis), scoping_(scoping), actions_(actions) {
        QList<QAction*> filters;
        for (const auto& [kind, id, text] :
             {std::tuple{FilterKind::Attribute, "scope.attribute", "Filter by an &Attribute…"},
              {FilterKind::Date, "scope.date", "Filter by &Date…"},
              {FilterKind::End, "scope.end", "Filter by the &Last Activity…"},
              {FilterKind::Formula, "scope.formula", "The Filters as a &Formula…"}})
            filters.append(actions.add({id, text}, [this, &lanes, chosen = kind] {
                openFilterDialog(document_, analysis_, scoping_, lanes, chosen, *this);
            }));
        filters.append(
            actions.add({"scope.clear", "&Clear the Filters"}, [this] { document_.setScope({}); }));
        filter_->offer([filters](QMenu& menu) { menu.addActions(filters); });
        newer_->offer([&actions](QMenu& menu) {
            menu.addActions({actions["file.append"], actions["file.newer"]});
        });
        report_->offer(
            [&actions](QMenu& menu) { menu.addActions(actions.startingWith("report.")); });
        QAction* back = actions.add({"go.back", "&Back", QKeySequence::Back, "left"},
                                    [&navigation] { navigation.goBack(); });
        back->setEnabled(false);
        connect(&navigation, &Navigation::changed, back,
                [&navigation, back] { back->setEnabled(navigation.canGoBack()); });

        scaleFont(*name_, 1, true);
        QWidget* row =
            toolRow({buttonFor(back), name_, summary_, chips_, filter_, nullptr, newer_, report_},
                    fontMetrics().height() / 2);
        row->layout()->setSpacing(fontMetrics().height() / 2);
        row->setContentsMargins(0, 0, fontMetrics().height() / 3, 0);
        stack(*this, {row}, nullptr);
        connect(&scoping, &Scoping::changed, this, &TopBar::follow);
        follow();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.fillRect(rect(), palette().base());
        painter.fillRect(0, height() - 1, width(), 1, lineColour(palette()));
    }

private:
    void follow() {
        const OpenLogPtr log = document_.isShowingRun() ? nullptr : document_.log();
        const std::size_t more = log ? log->source.options.moreFiles.size() : 0;
        name_->say(!document_.log() ? "No log is open"
                                    : fileNameOf(document_.log()->source.path) +
                                          (more == 0 ? "" : " + " + number(more)));
        summary_->say(document_.isShowingRun() ? "one run of the model" : "");
        if (log)
            showSize(*log);
        // Chips give way before the name and the count do.
        for (LineLabel* label : {name_, summary_})
            label->setMinimumWidth(std::min(label->sizeHint().width(), 9 * fontMetrics().height()));

        const core::Column* time = log ? log->events->column(core::Role::Time) : nullptr;
        actions_["scope.attribute"]->setEnabled(log && !log->events->attributes().empty());
        actions_["scope.date"]->setEnabled(time != nullptr && time->holdsDates());
        for (const char* id : {"scope.end", "scope.formula"})
            actions_[id]->setEnabled(log != nullptr);
        actions_["scope.clear"]->setEnabled(!document_.scope().empty());
        filter_->setVisible(log != nullptr);
        for (Pill* pill : {newer_, report_})
            pill->setEnabled(log != nullptr);
        clearRow(*chips_);
        if (log)
            for (const core::WordedFilter& filter :
                 wordedFiltersOf(document_.scope(), *log->events,
                                 analysis_.propositions().idleSupplier().get()))
                chips_->layout()->addWidget(chipFor(filter));
    }

    void showSize(const OpenLog& log) {
        if (scoping_.fault())
            return summary_->say(sentenceOf(*scoping_.fault()), LineLabel::Tone::Error);
        const auto [text, severity] =
            scopeLineOf(*log.events, log.profile, log.source.options.timeZone,
                        !document_.scope().empty(), scoping_.traces().get());
        summary_->say(qt(text), toneOf(severity));
    }

    QWidget* chipFor(const core::WordedFilter& filter) {
        const QString words = qt(filter.words);
        Pill* chip = toggleChip(
            "✕  " + words, [this, filter] { document_.setScope(core::scopeOf(filter.others)); });
        named(chip, "scopeChip", "Remove the filter: " + words);
        chip->setToolTip(
            plainTip("Only the cases that " + words + "\nClick to remove this filter."));
        chip->setChecked(true);
        return chip;
    }

    Document& document_;
    const CurrentAnalysis& analysis_;
    const Scoping& scoping_;
    Actions& actions_;
    LineLabel* name_ = new LineLabel("logName");
    LineLabel* summary_ = new LineLabel("logSummary", LineLabel::Tone::Muted);
    QWidget* chips_ = fieldRow({});
    Pill* filter_ = new Pill("Filter");
    Pill* newer_ = new Pill("Load a newer export", Pill::Look::Plain);
    Pill* report_ = new Pill("Report", Pill::Look::Plain);
};

} // namespace

QWidget* makeTopBar(Document& document, const CurrentAnalysis& analysis, const Scoping& scoping,
                    Navigation& navigation, Lanes& lanes, Actions& actions) {
    return new TopBar(document, analysis, scoping, navigation, lanes, actions);
}

} // namespace dltl::ui

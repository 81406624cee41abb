// The rules that the log nearly always obeys. They fill in when they are ready.
#include "discovery/suggestion.h"
#include "editing/rule_edits.h"
#include "panels.h"
#include "state/navigation.h"
#include "views/tables/insight_tables.h"
#include "widgets/cards.h"
#include "widgets/text.h"
#include "widgets/views.h"

#include <QScrollBar>

namespace dltl::ui {
namespace {

class SuggestedRules : public TableView {
    using Column = core::SuggestionColumn;

public:
    SuggestedRules(Document& document, const CurrentAnalysis& analysis,
                   const RuleChecks& ruleChecks, Navigation& navigation, Lanes& lanes,
                   Notices& notices)
        : TableView("Suggested rules"), document_(document), analysis_(analysis),
          ruleChecks_(ruleChecks), navigation_(navigation), notices_(notices), lane_(lanes) {
        wrapColumn(Column::Sentence);
        leadTo(std::bind_front(&SuggestedRules::use, this));
        connect(&document, &Document::logChanged, this, &SuggestedRules::forget);
        connect(&analysis, &CurrentAnalysis::changed, this, &SuggestedRules::forget);
        connect(&document, &Document::changed, this, &SuggestedRules::list);
        connect(&ruleChecks, &RuleChecks::changed, this, &SuggestedRules::list);
    }

    Pill* const restoring =
        new Pill("Restore", Pill::Look::Link, [this] { document_.setDismissed({}); });

protected:
    void showEvent(QShowEvent* /*event*/) override { list(); }
    /// Its first click has moved another rule under the pointer.
    void mouseDoubleClickEvent(QMouseEvent* /*event*/) override { isSecondClick_ = true; }
    void mousePressEvent(QMouseEvent* event) override {
        isSecondClick_ = false;
        TableView::mousePressEvent(event);
    }
    void mouseReleaseEvent(QMouseEvent* event) override {
        if (!std::exchange(isSecondClick_, false))
            TableView::mouseReleaseEvent(event);
    }
    /// Other pages get the processor.
    void hideEvent(QHideEvent* event) override {
        if (!found_ && !event->spontaneous())
            forget();
    }

private:
    void forget() {
        lane_.cancel();
        isSought_ = false;
        found_.reset();
        known_.reset();
        shown_.clear();
        grid().clear();
        list();
    }

    void seek() {
        core::Analysis analysis = *analysis_.get();
        analysis.engine.threads = 1; // Nobody waits for it.
        emptyState().say("Looking for rules…");
        lane_.compute(
            [analysis = core::snapshotOf(std::move(analysis))](core::Job& job) {
                core::Evaluator evaluator;
                return core::suggestRules(analysis, evaluator, job);
            },
            [this](std::vector<core::Suggestion> found) {
                found_ = std::move(found);
                list();
            },
            [this](const core::Diagnostic& fault) { emptyState().say(sentenceOf(fault)); });
    }

    void list() {
        if (!isVisible() || !document_.isShowingOwnLog())
            return;
        const std::vector<std::string>& dismissed = document_.workspace().dismissed;
        restoring->setVisible(!dismissed.empty());
        restoring->say("Restore " + number(dismissed.size()) + " dismissed");
        if (!std::exchange(isSought_, true))
            seek();
        if (!found_)
            return;
        std::vector<core::ResultPtr> known;
        std::vector<std::string> unwanted = dismissed;
        for (std::size_t rule = 0; rule < document_.rules().size(); ++rule) {
            unwanted.push_back(document_.rules()[rule].text); // It may have no result yet.
            if (const core::RuleResultsPtr results = ruleChecks_.resultOf(rule))
                known.insert(known.end(), results->all.begin(), results->all.end());
        }
        if (std::exchange(known_, std::pair(known, unwanted)) == known_)
            return;
        std::vector<core::Suggestion> left = core::withoutKnown(*found_, known, unwanted);
        emptyState().say(left.empty() ? qt(core::whyNoSuggestions(*document_.events())) : "");
        if (!std::ranges::equal(left, shown_, {}, &core::Suggestion::result,
                                &core::Suggestion::result))
            adopt(std::move(left));
    }

    void adopt(std::vector<core::Suggestion> suggestions) {
        shown_ = std::move(suggestions);
        // Whoever works down the list keeps their place.
        const int scrolled = verticalScrollBar()->value();
        const int row = std::min(currentIndex().row(), static_cast<int>(shown_.size()) - 1);
        const int column = currentIndex().column();
        grid().showTable(tableOfSuggestions(shown_));
        fitAround(Column::Sentence);
        resizeRowsToContents();
        setCurrentIndex(grid().index(row, column));
        verticalScrollBar()->setValue(scrolled);
    }

    void use(int row, int column) {
        const core::Suggestion picked = shown_[row];
        if (column == Column::Add) {
            document_.addRule(core::withSentence({}, picked.sentence(), document_.events()));
            emit notices_.mentioned("It is now one of your rules. Undo takes it back.");
        } else if (column == Column::Dismiss) {
            std::vector<std::string> dismissed = document_.workspace().dismissed;
            dismissed.push_back(picked.sentence());
            document_.setDismissed(std::move(dismissed));
        } else {
            navigation_.showCasesUnder(*picked.result,
                                       column == Column::Passed || !picked.exceptions.any()
                                           ? core::Outcome::Passed
                                           : core::Outcome::Failed);
        }
    }

    Document& document_;
    const CurrentAnalysis& analysis_;
    const RuleChecks& ruleChecks_;
    Navigation& navigation_;
    Notices& notices_;
    bool isSought_ = false;
    bool isSecondClick_ = false;
    /// What `shown_` was last thinned out by.
    std::optional<std::pair<std::vector<core::ResultPtr>, std::vector<std::string>>> known_;
    std::optional<std::vector<core::Suggestion>> found_;
    std::vector<core::Suggestion> shown_;
    Lane lane_;
};

} // namespace

QWidget* makeSuggestedRules(Document& document, const CurrentAnalysis& analysis,
                            const RuleChecks& ruleChecks, Navigation& navigation, Lanes& lanes,
                            Notices& notices) {
    auto* table = new SuggestedRules(document, analysis, ruleChecks, navigation, lanes, notices);
    return new Card("Suggested rules", {nullptr, table->restoring}, {table}, table);
}

} // namespace dltl::ui

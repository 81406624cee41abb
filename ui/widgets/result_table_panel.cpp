// A table that is worked out from the editor's result, while it is in view.
#include "panels.h"

#include "state/navigation.h"
#include "views/tables/insight_tables.h"
#include "widgets/controls.h"
#include "widgets/text.h"
#include "widgets/views.h"

namespace dltl::ui {
namespace {

struct ResultTable {
    core::CellTable cells;
    QString note; ///< Under the rows, or in their place.
    std::function<void(Document&, Navigation&, LiveCheck&, int row, int column)> use;
};

class ResultTablePanel : public WatchedPanel {
public:
    /// Runs off the window's thread.
    using Finder = ResultTable (*)(const core::ResultPtr&, const std::string& amountColumn,
                                   core::Evaluator&, core::Job&);
    enum class UsedBy { Click, DoubleClick };

    ResultTablePanel(Document& document, LiveCheck& live, Navigation& navigation, Lanes& lanes,
                     const QString& name, Finder finder, UsedBy usedBy)
        : document_(document), live_(live), navigation_(navigation), finder_(finder),
          usedBy_(usedBy), table_(new TableView(name)),
          note_(new LineLabel(name + " note", LineLabel::Tone::Muted)),
          lane_(lanes, "Looking into the rule") {
        note_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        stack(*this, {table_, toolRow({note_})}, table_);
        table_->makeSortable();
        table_->onActivated = [this](const QModelIndex& index) {
            use(table_->grid().sourceRow(index.row()), index.column());
        };
        if (usedBy_ == UsedBy::Click) {
            table_->wrapColumn(0);
            table_->leadTo(std::bind_front(&ResultTablePanel::use, this));
        }
        connect(&document, &Document::logChanged, this,
                [this] { adopt({.note = "The rule has no result yet."}); });
        connect(&document, &Document::changed, this, [this] {
            if (amountColumn_ != document_.workspace().amountColumn)
                follow();
        });
        connect(&live, &LiveCheck::changed, this, &ResultTablePanel::follow);
        connect(&lane_, &Lane::cancelledByUser, this,
                [this] { adopt({.note = "Cancelled. Ctrl+Return starts it again."}); });
    }

    void setWatched(bool isWatched) override {
        isWatched_ = isWatched;
        follow();
    }

private:
    void follow() {
        constexpr int typingMilliseconds = 200;
        const core::ResultPtr result = live_.currentResult();
        if (std::exchange(amountColumn_, document_.workspace().amountColumn) == amountColumn_ &&
            result && result == basis_)
            return;
        lane_.cancel();
        basis_ = isWatched_ ? result : nullptr;
        setStale(*table_, true);
        if (!result && live_.state() != LiveCheck::State::Pending)
            adopt({.note = "The rule has no result yet."});
        if (!basis_)
            return;
        lane_.compute(
            [result, finder = finder_, amounts = amountColumn_](core::Job& job,
                                                                core::Evaluator& evaluator) {
                return finder(result, amounts, evaluator, job);
            },
            [this](ResultTable content) { adopt(std::move(content)); },
            [this](const core::Diagnostic& fault) { adopt({.note = sentenceOf(fault)}); },
            typingMilliseconds);
    }

    void adopt(ResultTable content) {
        constexpr int widestColumn = 50;
        content_ = std::move(content);
        const bool isEmpty = content_.cells.rowCount == 0;
        table_->grid().showTable(content_.cells);
        usedBy_ == UsedBy::Click ? table_->fitAround(0) : table_->fitColumns(widestColumn);
        table_->emptyState().say(isEmpty ? content_.note : "");
        note_->say(isEmpty ? "" : content_.note);
        setStale(*table_, false);
    }

    void use(int row, int column) {
        try {
            if (!isStale(*table_)) // A copy, since using it may replace it.
                ResultTable(content_).use(document_, navigation_, live_, row, column);
        } catch (const core::Failure& failure) {
            note_->say(sentenceOf(failure.diagnostic()));
        }
    }

    Document& document_;
    LiveCheck& live_;
    Navigation& navigation_;
    Finder finder_;
    UsedBy usedBy_;
    TableView* table_;
    LineLabel* note_;
    bool isWatched_ = false;
    core::ResultPtr basis_;
    std::string amountColumn_;
    ResultTable content_;
    Lane lane_;
};

void exceptGroup(const core::CauseGroup& group, const core::Result& result, Document& document,
                 LiveCheck& live) {
    const core::Rule rule = document.editorRule();
    live.load(core::withException(rule, result, group), result.index, document.formulaRule());
    if (!rule.id.empty())
        document.updateRule();
}

/// Where the rule fails. A row lists its cases, or makes them the filter or an exception.
ResultTable causeGroups(const core::ResultPtr& result, const std::string& amountColumn,
                        core::Evaluator& evaluator, core::Job& job) {
    const auto causes = std::make_shared<const core::Causes>(
        core::findCauses(result, {amountColumn}, evaluator, job));
    ResultTable found{tableOfCauses(*causes), qt(noteOn(*causes))};
    const int filterColumn = static_cast<int>(found.cells.headers.size()) - 2;
    found.use = [=](Document& document, Navigation& navigation, LiveCheck& live, int row,
                    int column) {
        const core::CauseGroup& group = causes->groups[row];
        if (column > filterColumn)
            return exceptGroup(group, *result, document, live);
        if (column == filterColumn)
            return document.setScope(
                core::narrowedScope(document.scope(), group, *result->analysis->log));
        navigation.showCases(
            BitsPtr(causes, &group.traces), qt(group.label),
            column == 0 ? core::VerdictFilter::All : core::filterOf(core::Outcome::Failed), result);
    };
    return found;
}

/// Simpler formulas. A row goes into the editor.
ResultTable similarRules(const core::ResultPtr& result, const std::string& /*amountColumn*/,
                         core::Evaluator& evaluator, core::Job& job) {
    const core::SimilarRules similar = core::findSimilarRules(*result, evaluator, job);
    ResultTable found{tableOfSimilarRules(similar)};
    found.note = (similar.rules.empty() ? "There is no simpler formula. "
                                        : "A double click puts one in the editor. ") +
                 qt(noteOn(similar));
    found.use = [similar](Document& /*document*/, Navigation& /*navigation*/, LiveCheck& live,
                          int row, int /*column*/) { live.load(similar.rules[row].formula); };
    return found;
}

} // namespace

WatchedPanel* makeCausesPanel(Document& document, LiveCheck& live, Navigation& navigation,
                              Lanes& lanes, const QString& name) {
    return new ResultTablePanel(document, live, navigation, lanes, name, causeGroups,
                                ResultTablePanel::UsedBy::Click);
}

WatchedPanel* makeSimilarRulesPanel(Document& document, LiveCheck& live, Navigation& navigation,
                                    Lanes& lanes) {
    return new ResultTablePanel(document, live, navigation, lanes, "Similar Rules", similarRules,
                                ResultTablePanel::UsedBy::DoubleClick);
}

} // namespace dltl::ui

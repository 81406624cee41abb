// A SPARQL query that is tried, as it is typed, on every event.
#include "logic/rdf/graph_tools.h"

#include "editing/graph_snippets.h"
#include "editor/code_edit.h"
#include "widgets/controls.h"
#include "widgets/text.h"

#include <QPushButton>
#include <QTextBlock>

namespace dltl::ui {
namespace {

constexpr const char* startingQuery = "ASK {\n"
                                      "  GRAPH $event {\n"
                                      "    ?state ont:clinicalCode ?code\n"
                                      "  }\n"
                                      "}";

QList<QTextEdit::ExtraSelection> underlineOf(const core::Diagnostic& remark, QPlainTextEdit& edit) {
    const QTextBlock line =
        edit.document()->findBlockByNumber(static_cast<int>(remark.place.line) - 1);
    if (!line.isValid())
        return {};
    QTextEdit::ExtraSelection mark{QTextCursor(line)};
    mark.cursor.setPosition(line.position() + positionOf(remark.source, remark.span.begin));
    mark.cursor.setPosition(line.position() + positionOf(remark.source, remark.span.end),
                            QTextCursor::KeepAnchor);
    mark.format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
    mark.format.setUnderlineColor((remark.isError() ? errorColour : warningColour)(edit.palette()));
    return {mark};
}

class QueryEditor : public QWidget {
public:
    QueryEditor(const Document& document, const Graphs& graphs, const Propositions& propositions,
                Browsing& browsing, Lanes& lanes, Notices& notices, GraphSource& source)
        : document_(document), graphs_(graphs), propositions_(propositions), browsing_(browsing),
          notices_(notices), source_(&source), lane_(lanes, "Trying the query") {
        text_->setPlainText(startingQuery);
        text_->setFrameShape(QFrame::NoFrame);
        text_->setTabChangesFocus(true);
        text_->highlightAs(Language::Sparql);
        outcome_->setMargin(4);
        outcome_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        stack(*this, {text_, outcome_, toolRow({next_, traces_, nullptr}, 2)}, text_);

        connect(text_->document(), &QTextDocument::contentsChange, this, &QueryEditor::restart);
        connect(&graphs, &Graphs::changed, this, &QueryEditor::restart);
        connect(&browsing, &Browsing::selectionChanged, this, &QueryEditor::showOutcome);
        connect(&lane_, &Lane::cancelledByUser, this,
                [this] { finish(nullptr, core::Diagnostic{.message = "cancelled"}); });
        connect(next_, &QPushButton::clicked, this, [this] {
            if (const auto match = browsing_.nextAmong(trial_->result->outcomes->truth(), true))
                browsing_.selectEvent(*match);
            else
                emit notices_.mentioned("The query holds in none of the listed traces.");
        });
        connect(traces_, &QPushButton::clicked, this, [this] {
            browsing_.narrowTo(std::make_shared<const core::BitVector>(trial_->traces),
                               "the SPARQL query holds", core::VerdictFilter::All);
        });
    }

protected:
    void showEvent(QShowEvent* /*event*/) override { restart(); }

    void hideEvent(QHideEvent* /*event*/) override {
        lane_.cancel();
        finish(nullptr, {});
    }

private:
    void restart() {
        lane_.cancel();
        finish(nullptr, {});
        const core::EventGraphsPtr graphs = graphs_.loaded();
        if (!isVisible() || !graphs || text_->toPlainText().trimmed().isEmpty())
            return;
        lane_.compute(
            [text = text_->toPlainText().toStdString(), log = document_.log()->events,
             prefixes = core::knownPrefixes(*graphs, propositions_.modules()),
             graph = graphs_.graph()](core::Job& job) {
                return std::make_shared<const core::QueryTrial>(
                    core::tryQuery(text, prefixes, log, graph, job));
            },
            [this](const TrialPtr& trial) {
                finish(trial,
                       trial->warnings.empty() ? std::nullopt : std::optional(trial->warnings[0]));
            },
            [this](const core::Diagnostic& fault) { finish(nullptr, fault); },
            LiveCheck::debounceMilliseconds);
    }

    void finish(TrialPtr trial, const std::optional<core::Diagnostic>& remark) {
        trial_ = std::move(trial);
        remark_ = remark ? sentenceOf(*remark) : "";
        text_->setExtraSelections(remark ? underlineOf(*remark, *text_)
                                         : QList<QTextEdit::ExtraSelection>());
        counts_ = trial_ ? qt(core::trialCountsText(*trial_)) : "";
        next_->setEnabled(trial_ && trial_->result->outcomes->truth().any());
        traces_->setEnabled(trial_ && trial_->result->outcomes->truth().any());
        showOutcome();
        if (source_)
            source_->setTrial(trial_);
    }

    void showOutcome() {
        QStringList sentences;
        if (const auto event = browsing_.selectedEvent();
            trial_ && event && *event < trial_->result->outcomes->truth().size())
            sentences.append(trial_->result->outcomes->truth()[*event] ? "True at this event."
                                                                       : "False at this event.");
        if (trial_)
            sentences.append(counts_);
        sentences.append(remark_);
        outcome_->setText(sentences.join(' ').trimmed());
    }

    const Document& document_;
    const Graphs& graphs_;
    const Propositions& propositions_;
    Browsing& browsing_;
    Notices& notices_;
    QPointer<GraphSource> source_; ///< It goes before the panel's children do.
    CodeEdit* text_ = new CodeEdit("SPARQL query");
    QLabel* outcome_ = paragraph("queryOutcome");
    QPushButton* next_ = new QPushButton("Next Match");
    QPushButton* traces_ = new QPushButton("Show Their Traces");
    TrialPtr trial_;
    QString counts_;
    QString remark_;
    Lane lane_;
};

} // namespace

QWidget* makeQueryEditor(const Document& document, const Graphs& graphs,
                         const Propositions& propositions, Browsing& browsing, Lanes& lanes,
                         Notices& notices, GraphSource& source) {
    return new QueryEditor(document, graphs, propositions, browsing, lanes, notices, source);
}

} // namespace dltl::ui

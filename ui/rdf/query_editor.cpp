#include "rdf/query_editor.h"

#include "editor/sparql_highlighter.h"
#include "state/workbench.h"
#include "widgets/controls.h"
#include "widgets/text.h"

#include <QPlainTextEdit>
#include <QPushButton>
#include <QSyntaxHighlighter>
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

} // namespace

QueryEditor::QueryEditor(Workbench& workbench)
    : workbench_(workbench), text_(new QPlainTextEdit(startingQuery)), outcome_(plainLabel()),
      next_(new QPushButton("Next Match")), traces_(new QPushButton("Show Their Traces")),
      lane_(workbench.lanes, "Trying the query") {
    text_->setObjectName("SPARQL query");
    text_->setAccessibleName("SPARQL query");
    text_->setFont(codeFont(font()));
    text_->setFrameShape(QFrame::NoFrame);
    text_->setTabChangesFocus(true);
    highlighter_ = makeSparqlHighlighter(*text_->document(), palette());
    outcome_->setObjectName("queryOutcome");
    outcome_->setWordWrap(true);
    outcome_->setMargin(4);
    outcome_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    stack(*this, {text_, outcome_, toolRow({next_, traces_, nullptr}, 2)}, text_);
    setFocusProxy(text_);

    connect(text_->document(), &QTextDocument::contentsChange, this, &QueryEditor::restart);
    connect(&workbench.graphs, &Graphs::changed, this, &QueryEditor::restart);
    connect(&workbench.browsing, &Browsing::selectionChanged, this, &QueryEditor::showOutcome);
    connect(&lane_, &Lane::cancelledByUser, this,
            [this] { finish(nullptr, core::Diagnostic{.message = "cancelled"}); });
    connect(next_, &QPushButton::clicked, this, [this] {
        if (const auto match = workbench_.browsing.nextAmong(trial_->result.verdicts.truth(), true))
            workbench_.browsing.selectEvent(*match);
        else
            emit workbench_.notices.mentioned("The query holds in none of the listed traces.");
    });
    connect(traces_, &QPushButton::clicked, this, [this] {
        workbench_.browsing.narrowTo(std::make_shared<const core::BitVector>(trial_->traces),
                                     "the SPARQL query holds", core::VerdictFilter::All);
    });
}

void QueryEditor::restart() {
    lane_.cancel();
    finish(nullptr, {});
    const core::EventGraphsPtr graphs = workbench_.graphs.loaded();
    if (!isVisible() || !graphs || text_->toPlainText().trimmed().isEmpty())
        return;
    lane_.replace(
        computing(
            [text = text_->toPlainText().toStdString(), log = workbench_.document.log()->events,
             prefixes = core::knownPrefixes(*graphs, workbench_.propositions.modules()),
             graph = workbench_.graphs.graph()](core::Job& job) {
                return std::make_shared<const core::QueryTrial>(
                    core::tryQuery(text, prefixes, log, graph, job));
            },
            [this](const TrialPtr& trial) {
                finish(trial,
                       trial->warnings.empty() ? std::nullopt : std::optional(trial->warnings[0]));
            }),
        [this](const core::Diagnostic& fault) { finish(nullptr, fault); },
        LiveCheck::debounceMilliseconds);
}

void QueryEditor::finish(TrialPtr trial, const std::optional<core::Diagnostic>& remark) {
    trial_ = std::move(trial);
    remark_ = remark ? sentenceOf(*remark) : "";
    text_->setExtraSelections(remark ? underlineOf(*remark, *text_)
                                     : QList<QTextEdit::ExtraSelection>());
    const std::size_t matches = trial_ ? trial_->result.verdicts.truth().count() : 0;
    if (trial_)
        counts_ = "Holds at " + number(matches) + " of " +
                  counted(trial_->result.verdicts.truth().size(), "event") + ", in " +
                  counted(trial_->traces.count(), "trace") + '.';
    next_->setEnabled(matches > 0);
    traces_->setEnabled(matches > 0);
    showOutcome();
    emit tried(trial_);
}

void QueryEditor::showOutcome() {
    QStringList sentences;
    if (const auto event = workbench_.browsing.selectedEvent();
        trial_ && event && *event < trial_->result.verdicts.truth().size())
        sentences.append(trial_->result.verdicts.truth()[*event] ? "True at this event."
                                                                 : "False at this event.");
    if (trial_)
        sentences.append(counts_);
    sentences.append(remark_);
    outcome_->setText(sentences.join(' ').trimmed());
}

void QueryEditor::showEvent(QShowEvent* /*event*/) {
    restart();
}

void QueryEditor::hideEvent(QHideEvent* /*event*/) {
    lane_.cancel();
    finish(nullptr, {});
}

void QueryEditor::changeEvent(QEvent* event) {
    if (event->type() != QEvent::PaletteChange)
        return;
    delete highlighter_;
    highlighter_ = makeSparqlHighlighter(*text_->document(), palette());
}

} // namespace dltl::ui

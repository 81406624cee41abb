// The editor, with the rule that it shows above it and the result below.
#include "panels.h"

#include "analysis/outcomes.h"
#include "base/text.h"
#include "editing/editor_hints.h"
#include "editing/status_lines.h"
#include "editor/formula_edit.h"
#include "insight/counts_text.h"
#include "state/idle_parts_search.h"
#include "state/requests.h"
#include "state/rule_checks.h"
#include "views/bar_scales.h"
#include "widgets/actions.h"
#include "widgets/controls.h"
#include "widgets/text.h"
#include "widgets/theme.h"

#include <QPainter>
#include <QToolButton>

namespace dltl::ui {
namespace {

/// The verdicts of the editor's formula, in one line.
class ResultLine : public QWidget {
public:
    ResultLine(const Document& document, const LiveCheck& live) : document_(document), live_(live) {
        setObjectName("result");
        setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        connect(&live, &LiveCheck::changed, this, [this] {
            const auto [percent, tally, activations, state] = words();
            const QString counts = percent + ", " + qt(core::tallyText(tally));
            setAccessibleName(state.isEmpty() ? counts : state);
            setToolTip(!state.isEmpty()
                           ? ""
                           : plainTip(counts + (activations.isEmpty() ? "" : '\n' + activations) +
                                      "\nThe pass rate is of the traces that passed or failed."));
            update();
        });
    }

    QSize sizeHint() const override {
        return {fontMetrics().height() * 24, fontMetrics().height() + 10};
    }

    QSize minimumSizeHint() const override { return {0, sizeHint().height()}; }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        const Words shown = words();
        const int line = fontMetrics().height();
        QPainter painter(this);
        int x = 0;
        const auto write = [&](const QString& text) {
            QRect used;
            painter.drawText(rect().adjusted(x, 0, 0, 0), Qt::AlignVCenter,
                             painter.fontMetrics().elidedText(text, Qt::ElideRight, width() - x),
                             &used);
            x += used.width() + line * 2 / 3;
        };
        if (!shown.percent.isEmpty()) {
            painter.setOpacity(shown.state.isEmpty() ? 1 : staleOpacity);
            QFont bold = font();
            bold.setBold(true);
            painter.setFont(bold);
            write(shown.percent);
            painter.setFont(font());

            const std::vector<core::Outcome> verdicts = core::outcomesShown(shown.tally);
            const int room = width() - x - 2 * line * static_cast<int>(verdicts.size()) -
                             fontMetrics().horizontalAdvance(qt(core::tallyText(shown.tally)));
            if (const int barWidth = std::min(room, 8 * line); barWidth > 2 * line) {
                paintTallyBar(painter, QRect(x, height() / 2 - 4, barWidth, 8), shown.tally,
                              palette());
                x += barWidth + line / 2;
            }
            for (const core::Outcome verdict : verdicts) {
                paintMark(painter, QRect(x, 0, line, height()), markOf(verdict), palette());
                x += line;
                write(number(shown.tally.of(verdict)) + ' ' + qt(core::nameOf(verdict)));
            }
            painter.setOpacity(1);
        }
        painter.setPen(mutedColour(palette()));
        write(shown.state.isEmpty() ? shown.activations : shown.state);
    }

private:
    struct Words {
        QString percent;
        core::Tally tally;
        QString activations;
        QString state; ///< Why the counts are missing or out of date.
    };

    Words words() const {
        using State = LiveCheck::State;
        Words shown{.state = !document_.log()                    ? "No log is open"
                             : live_.state() == State::Empty     ? "The result appears as you type"
                             : live_.state() == State::Pending   ? "Checking…"
                             : live_.awaitsPython()              ? "Not checked yet"
                             : live_.state() == State::Failed    ? "No result"
                             : live_.state() == State::Cancelled ? "Cancelled"
                                                                 : ""};
        // Counts stay only while they are about to be replaced, so that the line does not flicker.
        if (live_.result() && (live_.state() == State::Done || live_.state() == State::Pending)) {
            shown.tally = live_.result()->tally();
            shown.percent = qt(core::passRateText(shown.tally));
            shown.activations = qt(core::activationsText(*live_.result()));
        }
        return shown;
    }

    const Document& document_;
    const LiveCheck& live_;
};

/// The text is a draft: a rule changes only when the user updates it.
class FormulaBar : public QWidget {
public:
    FormulaBar(Document& document, const CurrentAnalysis& analysis, LiveCheck& live,
               RuleChecks& ruleChecks, const IdlePartsSearch& idleParts, Notices& notices,
               Requests& requests, Actions& actions)
        : document_(document), analysis_(analysis), live_(live), ruleChecks_(ruleChecks),
          idleParts_(idleParts), notices_(notices), requests_(requests), actions_(actions),
          editor_(new FormulaEdit("Formula", document, analysis.propositions(), 2, 6)),
          translation_(new FormulaEdit("Translation", document, analysis.propositions(), 1, 4)) {
        translation_->setReadOnly(true);
        addActions();
        scaleFont(*title_, 1, true);
        scaleFont(*editor_, 1.08);
        title_->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
        message_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        update_ = buttonFor(actions["rule.update"], "Update Rule");
        declare_ = buttonFor(actions["formula.declare"], "Accept the Name");
        chooser_ = toolRow(
            {buttonFor(actions["formula.previous"]), choice_, buttonFor(actions["formula.next"])},
            0);
        translationRow_ =
            toolRow({translation_, buttonFor(actions["formula.translate"], "Edit It")}, 2);
        stack(*this,
              {toolRow({title_, update_, buttonFor(actions["rule.add"], "Add as Rule")}),
               toolRow({editor_}, 0), translationRow_,
               toolRow({new ResultLine(document, live), chooser_}, 1),
               toolRow({message_, declare_}, 1)},
              nullptr);
        setFocusProxy(editor_);

        connect(editor_, &FormulaEdit::textChanged, this, [this] { live_.type(editor_->text()); });
        connect(editor_, &FormulaEdit::cursorPositionChanged, this, &FormulaBar::showMessage);
        connect(&live, &LiveCheck::loaded, this, [this] {
            // The editor's own undo must not bring another rule's text under this one's name.
            if (const QSignalBlocker silence(editor_); editor_->text() != live_.text()) {
                editor_->replaceText(live_.text());
                editor_->document()->clearUndoRedoStacks();
            }
            showRule();
        });
        connect(&live, &LiveCheck::changed, this, &FormulaBar::showDiagnostics);
        connect(&idleParts, &IdlePartsSearch::changed, this, &FormulaBar::showDiagnostics);
        connect(&live, &LiveCheck::sweepChanged, this, &FormulaBar::showMessage);
        connect(&document, &Document::changed, this, &FormulaBar::showRule);
        connect(&document, &Document::logChanged, this, [this] {
            const OpenLogPtr& log = document_.log();
            editor_->setPlaceholderText(
                log ? inOneLine(qt(core::promptFor(*log->events, log->profile))) : "");
        });
        followInsertions();
        showRule();
        showChoice();
        offerToDeclare();
        showTranslation();
    }

private:
    void addActions() {
        actions_.add({"formula.translate", "&Edit the Sentence's Formula", {}, "rename"}, [this] {
            live_.load(translation_->text(), 0, document_.formulaRule());
            emit requests_.panelRequested("formula");
        });
        actions_.add({"formula.check", "&Check Now", QKeySequence("Ctrl+Return")}, [this] {
            live_.confirm();
            ruleChecks_.resume();
        });
        actions_.add(
            {"formula.previous", "Previous Value of the Macros", QKeySequence("Ctrl+,"), "left"},
            [this] { live_.choose(live_.choice().index - 1); });
        actions_.add({"formula.next", "Next Value of the Macros", QKeySequence("Ctrl+."), "right"},
                     [this] { live_.choose(live_.choice().index + 1); });
        actions_.add({"formula.declare", "&Accept the Activity That the Log Lacks"}, [this] {
            document_.declareActivity(core::refusedActivityIn(live_.diagnostics()));
        });
        actions_.add({"rule.blank", "New &Formula", QKeySequence("Ctrl+T"), "add"}, [this] {
            emit requests_.panelRequested("formula");
            live_.load({});
        });
        actions_.add({"rule.add", "&Add the Formula as a Rule", QKeySequence("Ctrl+D"), "add"},
                     [this] { addRule(); });
        actions_.add({"rule.update", "&Update the Rule", QKeySequence("Ctrl+U"), "tick"},
                     [this] { updateRule(); });
    }

    void followInsertions() {
        connect(&requests_, &Requests::insertionRequested, this, [this](const SnippetMaker& make) {
            const core::Snippet snippet = make(editor_->beforeCursor());
            QTextCursor cursor = editor_->textCursor();
            cursor.insertText(qt(snippet.before + snippet.after));
            cursor.setPosition(cursor.position() - static_cast<int>(qt(snippet.after).size()));
            editor_->setTextCursor(cursor);
            editor_->setFocus();
        });
        connect(&requests_, &Requests::spanRequested, this, [this](core::Span span) {
            editor_->select(span);
            editor_->setFocus();
        });
    }

    void showRule() {
        const auto index = live_.rule();
        const core::Rule* rule = index ? &document_.rules()[*index] : nullptr;
        const bool isDraft =
            !core::trimmed(live_.text()).empty() && document_.editorRule().id.empty();
        title_->say(rule == nullptr ? "Formula" : qt(rule->name) + (isDraft ? " (edited)" : ""));
        actions_["rule.add"]->setEnabled(isDraft);
        actions_["rule.update"]->setEnabled(isDraft && rule != nullptr);
        update_->setVisible(isDraft && rule != nullptr);
    }

    void showDiagnostics() {
        std::vector<core::Diagnostic> marks = idleParts_.notes();
        if (!live_.awaitsPython())
            marks.insert(marks.end(), live_.diagnostics().begin(), live_.diagnostics().end());
        editor_->underline(std::move(marks));
        showChoice();
        showMessage();
        offerToDeclare();
        showTranslation();
    }

    void showTranslation() {
        const core::ResultPtr& result = live_.result();
        const bool isShown =
            result && result->kind == core::RuleKind::Sentence &&
            (live_.state() == LiveCheck::State::Done || live_.state() == LiveCheck::State::Pending);
        if (isShown && translation_->text() != result->text)
            translation_->setPlainText(qt(result->text));
        translationRow_->setVisible(isShown);
        actions_["formula.translate"]->setEnabled(isShown &&
                                                  live_.state() == LiveCheck::State::Done);
    }

    void offerToDeclare() {
        const bool isOffered = !core::refusedActivityIn(live_.diagnostics()).empty();
        actions_["formula.declare"]->setEnabled(isOffered);
        declare_->setVisible(isOffered);
    }

    void showChoice() {
        const auto& [index, count, label] = live_.choice();
        choice_->say(label +
                     (count > 1 ? "  (" + number(index + 1) + " of " + number(count) + ')' : ""));
        chooser_->setVisible(!label.isEmpty());
        actions_["formula.previous"]->setEnabled(index > 0);
        actions_["formula.next"]->setEnabled(index + 1 < count);
    }

    /// The first fault or, if there is none, what the operator at the cursor means.
    void showMessage() {
        const std::vector<core::Diagnostic>& diagnostics = live_.diagnostics();
        if (live_.awaitsPython())
            return message_->say(qt(diagnostics.front().message) +
                                     (analysis_.propositions().isLoading()
                                          ? ", whose files are loading."
                                          : ". Press " +
                                                actions_["formula.check"]->shortcut().toString(
                                                    QKeySequence::NativeText) +
                                                " to run it."),
                                 LineLabel::Tone::Normal);
        if (const auto status = core::statusOfFormula(
                diagnostics, live_.sweep().get(), live_.currentResult().get(), idleParts_.notes()))
            return message_->say(qt(status->text), status->severity ? toneOf(*status->severity)
                                                                    : LineLabel::Tone::Normal);
        const core::GlossaryEntry* entry =
            core::glossaryEntryAt(editor_->text(), editor_->beforeCursor().size());
        message_->say(
            entry != nullptr ? qt(core::meaningText(*entry))
            : live_.state() == LiveCheck::State::Empty
                ? "G is always, F is eventually, and -> is if, then. F1 explains the rest."
                : "",
            LineLabel::Tone::Muted);
    }

    void addRule() {
        const std::size_t index = document_.rules().size();
        document_.addRule(
            {core::concat("Rule ", index + 1), live_.text(), document_.editorRule().kind});
        live_.loadRule(index, live_.choice().index);
        actions_["rule.rename"]->trigger();
    }

    void updateRule() {
        if (document_.editChangesKind())
            notices_.note("rule",
                          "The rule is now a formula, and is no longer translated for each log. "
                          "Undo, in the Edit menu, brings its earlier form back.");
        document_.updateRule();
    }

    Document& document_;
    const CurrentAnalysis& analysis_;
    LiveCheck& live_;
    RuleChecks& ruleChecks_;
    const IdlePartsSearch& idleParts_;
    Notices& notices_;
    Requests& requests_;
    Actions& actions_;
    FormulaEdit* editor_;
    FormulaEdit* translation_; ///< Of a sentence.
    QWidget* translationRow_ = nullptr;
    LineLabel* title_ = new LineLabel("ruleTitle");
    LineLabel* choice_ = new LineLabel("choice");
    LineLabel* message_ = new LineLabel("message");
    QToolButton* update_ = nullptr;
    QToolButton* declare_ = nullptr;
    QWidget* chooser_ = nullptr;
};

} // namespace

QWidget* makeFormulaBar(Document& document, const CurrentAnalysis& analysis, LiveCheck& live,
                        RuleChecks& ruleChecks, const IdlePartsSearch& idleParts, Notices& notices,
                        Requests& requests, Actions& actions) {
    return new FormulaBar(document, analysis, live, ruleChecks, idleParts, notices, requests,
                          actions);
}

} // namespace dltl::ui

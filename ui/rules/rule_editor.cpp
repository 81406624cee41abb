// The chosen rule: its name, its sentence, and what can be added to that. Each keystroke changes
// the rule.
#include "editing/rule_kinds.h"
#include "editing/rule_wording.h"
#include "panels.h"
#include "rules/sentence_edit.h"
#include "state/navigation.h"
#include "widgets/actions.h"
#include "widgets/cards.h"
#include "widgets/text.h"

#include <QLineEdit>
#include <QMenu>
#include <QScopedValueRollback>

namespace dltl::ui {
namespace {

class RuleEditor : public QWidget {
public:
    RuleEditor(Document& document, const Propositions& propositions, LiveCheck& live,
               Navigation& navigation, Actions& actions)
        : document_(document), live_(live), editor_(new SentenceEdit(document, propositions)),
          details_(new Pill("Owner and notes", Pill::Look::Chip, actions["rule.details"])),
          formula_(new Pill("Show the formula", Pill::Look::Link, actions["rule.formula"])) {
        scaleFont(*name_, 1.2, true);
        name_->setFrame(false);
        name_->setToolTip("The rule's name. Click to change it.");
        auto* foot = new QWidget;
        auto* row = new QHBoxLayout(foot);
        row->setContentsMargins(2, 0, 0, 0);
        row->addWidget(additions_);
        row->addWidget(mend_);
        row->addStretch();
        foot->setMinimumHeight(details_->sizeHint().height());
        stack(*this,
              {new Card({}, {name_, formula_, severity_, details_}, {editor_, foot}, nullptr)},
              nullptr);
        setFocusProxy(editor_);

        severity_->offer([this](QMenu& menu) {
            for (int i = 0; const std::string_view name : core::ruleSeverityNames) {
                const auto severity = static_cast<core::RuleSeverity>(i++);
                addChoice(menu, qt(name), document_.rules()[*live_.rule()].severity == severity,
                          [=, this] { change(live_.rule(), &core::Rule::severity, severity); });
            }
        });
        connect(name_, &QLineEdit::editingFinished, this, [this] {
            keepTypedName();
            showRule();
        });
        connect(editor_, &SentenceEdit::textChanged, this, [this] {
            if (!isFollowing_ && editor_->text() != shownText_)
                live_.typeSentence(shownText_ = editor_->text());
        });
        connect(&document, &Document::changed, this, &RuleEditor::showRule);
        connect(&live, &LiveCheck::changed, this, &RuleEditor::showRule);
        connect(
            &navigation, &Navigation::ruleStarted, this,
            [this] {
                editor_->setFocus();
                if (editor_->text().empty())
                    editor_->offerCompletions();
                editor_->pickFirstBlank();
            },
            Qt::QueuedConnection);
    }

protected:
    void showEvent(QShowEvent* /*event*/) override { showRule(); }

private:
    template <typename Value>
    void change(std::optional<std::size_t> index, Value core::Rule::*member, Value value) {
        if (index) {
            core::Rule rule = document_.rules()[*index];
            rule.*member = std::move(value);
            document_.changeRule(*index, std::move(rule));
        }
    }

    /// It is for the rule that was shown, which need no longer be the chosen one.
    void keepTypedName() {
        const std::string typed = name_->isModified() ? name_->text().trimmed().toStdString() : "";
        name_->setModified(false);
        if (!typed.empty())
            change(document_.findRule(shownRule_), &core::Rule::name, typed);
    }

    void showRule() {
        if (!isVisible())
            return;
        if (shownRule_ != document_.formulaRule())
            keepTypedName();
        const core::Rule shown = document_.editorRule();
        const core::Rule* rule = live_.rule() ? &document_.rules()[*live_.rule()] : nullptr;
        if (!name_->isModified()) {
            name_->setText(rule == nullptr ? "The formula on Logic"
                                           : qt(rule->name) +
                                                 (shown.id.empty() ? " (as edited on Logic)" : ""));
            name_->setCursorPosition(0);
        }
        name_->setReadOnly(shown.id.empty());
        severity_->setVisible(rule != nullptr);
        details_->setVisible(rule != nullptr);
        if (rule != nullptr) {
            severity_->say("Severity: " + qt(nameOf(rule->severity)));
            details_->say(rule->owner.empty() ? "Owner and notes" : "Owner: " + qt(rule->owner));
        }

        const auto [words, isEditable] =
            wordingOf(shown, live_.text(), live_.currentResult().get());
        formula_->say(isEditable ? "Show the formula" : "Edit the formula");
        const bool isOtherRule =
            std::exchange(shownRule_, document_.formulaRule()) != document_.formulaRule();
        if (editor_->isReadOnly() == isEditable || editor_->text() != words || isOtherRule) {
            const QScopedValueRollback following(isFollowing_, true);
            editor_->setReadOnly(!isEditable);
            editor_->setPlainText(
                qt(shownText_ = words)); // Its own undo must not bring another rule's text.
            editor_->moveCursor(QTextCursor::End);
        }
        if (live_.state() != LiveCheck::State::Pending)
            showProblem(shown.kind == core::RuleKind::Sentence);
        else
            editor_->underline({});
    }

    void showProblem(bool isSentence) {
        const std::string text = editor_->text();
        const bool hasBlanks = core::hasBlanks(text);
        const std::vector<core::Diagnostic> problems =
            hasBlanks ? std::vector<core::Diagnostic>() : live_.diagnostics();
        std::vector<core::Diagnostic> marks = problems;
        std::erase_if(marks, [&](const core::Diagnostic& it) {
            return !isSentence || it.span == core::Span();
        });
        editor_->underline(std::move(marks));
        clearRow(*additions_);
        clearRow(*mend_);
        using Tone = LineLabel::Tone;
        QLayout& row = *additions_->layout();
        if (hasBlanks) {
            row.addWidget(new LineLabel("sentenceProblem", Tone::Muted,
                                        "Fill in the blanks: click one, or press Enter."));
        } else if (!problems.empty()) {
            row.addWidget(new LineLabel("sentenceProblem", toneOf(problems[0].severity),
                                        sentenceOf(problems[0])));
            offerRemedy(problems[0]);
        } else if (!editor_->isReadOnly() && live_.state() == LiveCheck::State::Done) {
            row.addWidget(new LineLabel("additions", Tone::Muted, "Add:"));
            for (const auto& [label, sentence] : core::additionsTo(text, *document_.events()))
                row.addWidget(new Pill(qt(label), Pill::Look::Chip, rewriting(sentence)));
        }
    }

    void offerRemedy(const core::Diagnostic& problem) {
        if (!problem.mended.empty() && !editor_->isReadOnly()) {
            auto* remedy =
                new Pill("Use the suggestion", Pill::Look::Chip, rewriting(problem.mended));
            remedy->setToolTip(plainTip(qt(problem.mended)));
            mend_->layout()->addWidget(remedy);
        }
        if (problem.code == core::DiagnosticCode::UnknownAtom && !problem.name.empty())
            mend_->layout()->addWidget(
                new Pill("The name is right", Pill::Look::Chip,
                         [this, name = problem.name] { document_.declareActivity(name); }));
    }

    std::function<void()> rewriting(const std::string& sentence) {
        return [this, sentence] {
            editor_->replaceText(sentence);
            editor_->setFocus();
            editor_->pickFirstBlank();
        };
    }

    Document& document_;
    LiveCheck& live_;
    QLineEdit* name_ = named(new QLineEdit, "Rule name");
    SentenceEdit* editor_;
    Pill* severity_ = new Pill("Severity");
    Pill* details_;
    Pill* formula_;
    QWidget* additions_ = fieldRow({});
    QWidget* mend_ = fieldRow({});
    core::RuleId shownRule_;
    std::string shownText_; ///< A new colouring counts as a change of the text too.
    bool isFollowing_ = false;
};

} // namespace

QWidget* makeRuleEditor(Document& document, const Propositions& propositions, LiveCheck& live,
                        Navigation& navigation, Actions& actions) {
    return new RuleEditor(document, propositions, live, navigation, actions);
}

} // namespace dltl::ui

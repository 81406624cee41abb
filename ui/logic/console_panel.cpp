// The console of dltl-mc, on the window's log and macros.
#include "panels.h"

#include "editing/recall.h"
#include "editor/formula_edit.h"
#include "state/console_session.h"
#include "widgets/controls.h"
#include "widgets/text.h"
#include "widgets/theme.h"

#include <QElapsedTimer>
#include <QPlainTextEdit>
#include <QScrollBar>

namespace dltl::ui {
namespace {

using core::ConsoleLine;

QTextCharFormat formatOf(ConsoleLine::Kind kind, const QPalette& palette) {
    using Kind = ConsoleLine::Kind;
    QTextCharFormat format;
    format.setFontWeight(kind == Kind::Input ? QFont::Bold : QFont::Normal);
    format.setForeground(kind == Kind::Error     ? errorColour(palette)
                         : kind == Kind::Warning ? warningColour(palette)
                         : kind == Kind::Note    ? mutedColour(palette)
                                                 : palette.color(QPalette::Text));
    return format;
}

class ConsolePanel : public QWidget {
public:
    ConsolePanel(const Document& document, const Propositions& propositions,
                 ConsoleSession& console)
        : console_(console),
          input_(new FormulaEdit("Console input", document, propositions, 1, 4)) {
        output_->setReadOnly(true);
        output_->setFont(codeFont(font()));
        output_->setFrameShape(QFrame::NoFrame);
        output_->setMaximumBlockCount(ConsoleLine::mostKept);
        input_->setPlaceholderText("A formula, or a command such as _WHO_NOT or _HELP");
        input_->takesKey = [this](const QKeyEvent& event) { return takeKey(event); };
        stack(*this, {output_, toolRow({plainLabel("DLTL ->"), input_})}, output_);
        setFocusProxy(input_);

        printer_.setSingleShot(true);
        connect(&printer_, &QTimer::timeout, this, &ConsolePanel::printSome);
        connect(&console, &ConsoleSession::printed, this,
                [this](const std::vector<ConsoleLine>& lines) {
                    lines_.insert(lines_.end(), lines.begin(), lines.end());
                    while (lines_.size() > ConsoleLine::mostKept)
                        lines_.pop_front();
                    unprinted_ = std::min<std::size_t>(unprinted_ + lines.size(), lines_.size());
                    printSome();
                });
        connect(&document, &Document::logChanged, this,
                [this, &document] { input_->setEnabled(document.log() != nullptr); });
    }

protected:
    void changeEvent(QEvent* event) override {
        if (event->type() != QEvent::PaletteChange)
            return;
        output_->clear();
        unprinted_ = lines_.size();
        printer_.start(0);
    }

private:
    bool takeKey(const QKeyEvent& event) {
        if (event.key() == Qt::Key_Up || event.key() == Qt::Key_Down) {
            input_->replaceText(typed_.recall(event.key() == Qt::Key_Up ? -1 : 1, input_->text()));
            return true;
        }
        if (event.key() == Qt::Key_Tab && !input_->document()->isEmpty()) {
            input_->offerCompletions();
            return true;
        }
        if (!isEnter(event))
            return false;

        const QString text = qt(input_->text());
        typed_.enter(input_->text());
        input_->clear();
        // As at a terminal, each pasted line is a statement.
        for (const QString& line : text.split('\n', Qt::SkipEmptyParts))
            console_.run(core::Statement(line.toStdString()));
        return true;
    }

    /// A little at a time, so that a flood of lines never holds the window.
    void printSome() {
        constexpr int sliceMilliseconds = 8;
        QTextCursor end(output_->document());
        end.movePosition(QTextCursor::End);
        QElapsedTimer slice;
        slice.start();
        for (; unprinted_ > 0 && !slice.hasExpired(sliceMilliseconds); --unprinted_) {
            const ConsoleLine& line = lines_[lines_.size() - unprinted_];
            if (!end.atStart())
                end.insertBlock();
            end.insertText((line.kind == ConsoleLine::Kind::Input ? "DLTL -> " : "") +
                               qt(line.text),
                           formatOf(line.kind, palette()));
        }
        output_->verticalScrollBar()->setValue(output_->verticalScrollBar()->maximum());
        if (unprinted_ > 0)
            printer_.start(1);
    }

    ConsoleSession& console_;
    QPlainTextEdit* output_ = named(new QPlainTextEdit, "Console output");
    FormulaEdit* input_;
    std::deque<ConsoleLine> lines_; ///< The latest ones, whether printed or not.
    std::size_t unprinted_ = 0;     ///< At the end of `lines_`.
    QTimer printer_;
    core::TypedStatements typed_;
};

} // namespace

QWidget* makeConsolePanel(const Document& document, const Propositions& propositions,
                          ConsoleSession& console) {
    return new ConsolePanel(document, propositions, console);
}

} // namespace dltl::ui

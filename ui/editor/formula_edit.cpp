#include "editor/formula_edit.h"

#include "editing/completion.h"
#include "editing/editor_hints.h"
#include "editing/snippets.h"
#include "formula/brackets.h"
#include "state/propositions.h"
#include "widgets/cells.h"
#include "widgets/controls.h"
#include "widgets/text.h"
#include "widgets/theme.h"

#include <QAbstractItemView>
#include <QAbstractTextDocumentLayout>
#include <QCompleter>
#include <QKeyEvent>
#include <QToolTip>

namespace dltl::ui {

/// The list of names that may follow at an editor's cursor.
class CompletionPopup : public QObject {
public:
    CompletionPopup(FormulaEdit& editor, const Document& document, const Propositions& propositions)
        : QObject(&editor), editor_(editor), document_(document), propositions_(propositions) {
        completer_->setWidget(&editor);
        completer_->setCompletionMode(QCompleter::UnfilteredPopupCompletion);
        completer_->setMaxVisibleItems(9);
        completer_->popup()->setObjectName("completions");
        completer_->popup()->setItemDelegate(new CellDelegate(this));
        connect(completer_, qOverload<const QModelIndex&>(&QCompleter::activated), this,
                [this](const QModelIndex& index) { insert(index.row()); });
    }

    /// Unless the user asked for it, it opens only where a name is clearly being typed.
    void offer(bool wasAskedFor) {
        if (!document_.log())
            return;
        const std::string beforeCursor = editor_.beforeCursor();
        completion_ = core::complete(beforeCursor, *document_.events(), document_.macros(),
                                     propositions_.modules(), core::Matching::Anywhere);
        if (completion_.choices.empty() ||
            (!wasAskedFor && !core::isTypingName(beforeCursor, completion_)))
            return close();

        QList<QList<Cell>> rows;
        qsizetype longest = 0;
        for (const auto& [text, detail] : completion_.choices) {
            rows.append(QList<Cell>{{.text = qt(text), .style = Cell::Code, .aside = qt(detail)}});
            longest = std::max(longest, qt(text + detail).size());
        }
        choices_->show({{"Name"}}, std::move(rows));

        QTextCursor start = editor_.textCursor();
        start.setPosition(positionOf(beforeCursor, completion_.start));
        QRect place = editor_.cursorRect(start);
        place.setWidth(editor_.fontMetrics().averageCharWidth() *
                       static_cast<int>(std::clamp<qsizetype>(longest + 6, 24, 70)));
        completer_->complete(place.translated(0, 4));
        completer_->popup()->setCurrentIndex(completer_->completionModel()->index(0, 0));
    }

    void close() { completer_->popup()->hide(); }

    bool isOpen() const { return completer_->popup()->isVisible(); }

    /// Whether the open list took the key.
    bool takes(const QKeyEvent& event) {
        const int key = event.key();
        const bool accepts = isEnter(event) || key == Qt::Key_Tab;
        if (!isOpen() || (!accepts && key != Qt::Key_Escape))
            return false;
        const int row = completer_->popup()->currentIndex().row();
        close();
        if (accepts)
            insert(row);
        return true;
    }

private:
    void insert(int row) {
        if (row < 0)
            return;
        const std::string end = editor_.beforeCursor();
        const std::string choice = completion_.choices[row].text;
        editor_.select({completion_.start, core::completedEnd(editor_.text(), end.size())});
        editor_.insertPlainText(qt(choice));
        if (choice.ends_with('.'))
            offer(false);
    }

    FormulaEdit& editor_;
    const Document& document_;
    const Propositions& propositions_;
    GridModel* choices_ = new GridModel(this);
    QCompleter* completer_ = new QCompleter(choices_, this);
    core::Completion completion_;
};

FormulaEdit::FormulaEdit(const QString& name, const Document& document,
                         const Propositions& propositions, int leastLines, int mostLines)
    : CodeEdit(name), leastLines_(leastLines), mostLines_(mostLines),
      completions_(new CompletionPopup(*this, document, propositions)) {
    highlightAs(Language::Dltl);
    setTabChangesFocus(true);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    connect(this, &FormulaEdit::cursorPositionChanged, this, &FormulaEdit::decorate);
    connect(this->document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged,
            this, &FormulaEdit::updateGeometry);
}

std::string FormulaEdit::text() const {
    // toPlainText would turn the no-break space in a quoted name into a plain one.
    return document()->toRawText().replace(QChar::ParagraphSeparator, '\n').toStdString();
}

std::string FormulaEdit::beforeCursor() const {
    return qt(text()).left(textCursor().selectionStart()).toStdString();
}

void FormulaEdit::replaceText(std::string_view text) {
    if (text == this->text())
        return;
    QTextCursor cursor = textCursor();
    cursor.beginEditBlock();
    cursor.select(QTextCursor::Document);
    cursor.insertText(qt(text));
    cursor.endEditBlock();
    setTextCursor(cursor);
}

QTextCursor FormulaEdit::cursorOver(std::string_view text, core::Span span) const {
    QTextCursor cursor(document());
    cursor.setPosition(positionOf(text, span.begin));
    cursor.setPosition(positionOf(text, span.end), QTextCursor::KeepAnchor);
    return cursor;
}

void FormulaEdit::underline(std::vector<core::Diagnostic> diagnostics) {
    diagnostics_ = std::move(diagnostics);
    const std::string shown = text();
    for (core::Diagnostic& diagnostic : diagnostics_)
        diagnostic.span = core::spanToUnderline(diagnostic.span, shown);
    decorate();
}

void FormulaEdit::offerCompletions() {
    completions_->offer(true);
}

void FormulaEdit::decorate() {
    constexpr std::size_t mostUnderlines = 50;
    const std::string shown = text();
    QList<QTextEdit::ExtraSelection> selections;
    const auto add = [&](core::Span span) -> QTextCharFormat& {
        return selections.emplace_back(QTextEdit::ExtraSelection{cursorOver(shown, span), {}})
            .format;
    };
    const QColor base = palette().color(QPalette::Base);
    for (const core::Diagnostic& diagnostic :
         std::span(diagnostics_).first(std::min(diagnostics_.size(), mostUnderlines))) {
        const bool isNote = diagnostic.severity == core::Severity::Note;
        const QColor colour = diagnostic.isError() ? errorColour(palette())
                              : isNote             ? palette().color(QPalette::Text)
                                                   : warningColour(palette());
        QTextCharFormat& format = add(diagnostic.span);
        format.setUnderlineStyle(isNote ? QTextCharFormat::DotLine
                                        : QTextCharFormat::WaveUnderline);
        format.setUnderlineColor(colour);
        format.setBackground(mixed(base, colour, 0.1));
    }
    if (const auto pair = core::bracketAt(shown, beforeCursor().size()); pair && hasFocus()) {
        const QColor colour =
            pair->partner ? palette().color(QPalette::Text) : errorColour(palette());
        for (const std::size_t at : {pair->bracket, pair->partner.value_or(pair->bracket)})
            add({at, at + 1}).setBackground(mixed(base, colour, 0.22));
    }
    setExtraSelections(selections);
}

QSize FormulaEdit::sizeHint() const {
    // The plain text layout measures its height in lines.
    const int lines = std::clamp(qRound(document()->size().height()), leastLines_, mostLines_);
    const int margins = 2 * (qRound(document()->documentMargin()) + frameWidth()) + 2;
    return {20 * fontMetrics().averageCharWidth(),
            lines * (fontMetrics().lineSpacing() + 1) + margins};
}

bool FormulaEdit::event(QEvent* event) {
    const QEvent::Type type = event->type();
    if (type == QEvent::KeyPress) {
        const auto& key = *static_cast<QKeyEvent*>(event);
        if (completions_->takes(key) || (!completions_->isOpen() && takesKey && takesKey(key))) {
            event->accept();
            return true;
        }
    }
    const bool wasHandled = CodeEdit::event(event);
    if (type == QEvent::PaletteChange || type == QEvent::FocusIn || type == QEvent::FocusOut)
        decorate();
    return wasHandled;
}

bool FormulaEdit::viewportEvent(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return QPlainTextEdit::viewportEvent(event);
    const auto& help = *static_cast<QHelpEvent*>(event);
    const std::size_t offset =
        qt(text()).left(cursorForPosition(help.pos()).position()).toStdString().size();
    QStringList messages;
    for (const core::Diagnostic& diagnostic : diagnostics_)
        if (diagnostic.span.begin <= offset && offset <= diagnostic.span.end)
            messages.append(sentenceOf(diagnostic));
    QToolTip::showText(help.globalPos(), plainTip(messages.join('\n')), this);
    return true;
}

/// An opening bracket brings its partner, so that a half-typed formula has a result. Typing that
/// partner steps over it.
bool FormulaEdit::pairsBrackets(const QKeyEvent& event) {
    QTextCursor cursor = textCursor();
    closers_.removeIf([](const QTextCursor& closer) { return closer.selectedText() != ")"; });
    const bool isAtCloser =
        !closers_.isEmpty() && closers_.back().selectionStart() == cursor.position();
    const bool isInQuotes = core::typingPlace(beforeCursor()).quote.has_value();
    if (cursor.hasSelection() || isInQuotes)
        return false;
    if (isAtCloser && event.text() == ")") {
        cursor.setPosition(closers_.takeLast().selectionEnd());
    } else if (isAtCloser && event.key() == Qt::Key_Backspace &&
               document()->characterAt(cursor.position() - 1) == '(') {
        closers_.takeLast().removeSelectedText();
        cursor.deletePreviousChar();
    } else if (event.text() == "(" && (isAtCloser || cursor.atEnd())) {
        cursor.insertText("()");
        closers_.emplace_back(cursor).movePosition(QTextCursor::Left, QTextCursor::KeepAnchor);
        cursor.movePosition(QTextCursor::Left);
    } else {
        return false;
    }
    setTextCursor(cursor);
    completions_->close();
    return true;
}

void FormulaEdit::keyPressEvent(QKeyEvent* event) {
    // Control is the Command key on macOS, where Meta is the one that is free.
    if (event->key() == Qt::Key_Space &&
        event->modifiers().testAnyFlags(Qt::ControlModifier | Qt::MetaModifier))
        return offerCompletions();
    // Qt's own Shift+Enter inserts a character that is no line break to the parser.
    if (event->matches(QKeySequence::InsertLineSeparator))
        return insertPlainText("\n");

    if (pairsBrackets(*event))
        return;

    const int revision = document()->revision();
    const int position = textCursor().position();
    QPlainTextEdit::keyPressEvent(event);
    const bool hasTyped = !event->text().isEmpty() && event->text().front().isPrint();
    if (document()->revision() != revision && (hasTyped || completions_->isOpen()))
        completions_->offer(false);
    else if (textCursor().position() != position)
        completions_->close();
}

} // namespace dltl::ui

#include "rules/sentence_edit.h"

#include "editor/highlighter.h"
#include "widgets/controls.h"
#include "widgets/text.h"

#include <QMimeData>
#include <QMouseEvent>
#include <QPainter>
#include <QTextBlock>

namespace dltl::ui {
namespace {

/// A number is typed, or dragged in the chart.
bool hasList(const core::Piece& piece) {
    return piece.isBlank || piece.kind != core::Piece::Kind::Number;
}

bool isChip(const core::Piece& piece) {
    return hasList(piece) && piece.kind != core::Piece::Kind::Comparison;
}

class SentenceHighlighter : public LexerHighlighter {
public:
    explicit SentenceHighlighter(SentenceEdit& editor)
        : LexerHighlighter(*editor.document(), editor.palette()), editor_(editor) {}

protected:
    void highlightBlock(const QString& line) override {
        using enum core::Piece::Kind;
        if (editor_.isReadOnly() || currentBlock().blockNumber() > 0)
            return;
        const std::string text = line.toStdString();
        setFormat(0, static_cast<int>(line.size()), coloured(Hue::Keyword));
        for (const core::Piece& piece : editor_.pieces()) {
            const int begin = positionOf(text, piece.span.begin);
            const int end = positionOf(text, piece.span.end);
            const bool isFigure = piece.kind == Number || piece.kind == Length;
            QTextCharFormat look = piece.isBlank
                                       ? coloured(Hue::Comment)
                                       : coloured(isFigure || piece.kind == Value ? Hue::Text
                                                  : piece.kind == Comparison      ? Hue::Keyword
                                                                                  : Hue::Name,
                                                  isFigure);
            setFormat(begin, end - begin, look);
            look.setFontLetterSpacingType(QFont::AbsoluteSpacing);
            look.setFontLetterSpacing(editor_.fontMetrics().height() * 0.85); // Room for the arrow.
            if (isChip(piece))
                setFormat(end - 1, 1, look);
        }
    }

private:
    const SentenceEdit& editor_;
};

} // namespace

SentenceEdit::SentenceEdit(const Document& document, const Propositions& propositions)
    : FormulaEdit("Sentence", document, propositions, 1, 4), document_(document) {
    QFont large = scaledFont(QWidget().font(), 1.25);
    large.setWordSpacing(2);
    setFont(large);
    this->document()->setDocumentMargin(fontMetrics().height() / 2.0);
    setPlaceholderText(
        "Type a rule. It starts with “every” or “no”, and a list offers what may come next.");
    setAccessibleDescription("Alt and the down arrow open the list for the name at the cursor.");
    setFrameShape(NoFrame);
    viewport()->setMouseTracking(true);
    highlightWith([this] { return new SentenceHighlighter(*this); });
}

std::vector<core::Piece> SentenceEdit::pieces() const {
    return isReadOnly() || !document_.log() ? std::vector<core::Piece>()
                                            : core::piecesOf(text(), *document_.events());
}

QList<QRectF> SentenceEdit::boxesOf(const core::Piece& piece) const {
    const QTextCursor cursor = cursorOver(text(), piece.span);
    const QTextBlock block = document()->firstBlock();
    const QPointF corner = blockBoundingGeometry(block).topLeft() + contentOffset();
    QList<QRectF> boxes;
    for (int i = 0; i < block.layout()->lineCount(); ++i) {
        const QTextLine line = block.layout()->lineAt(i);
        const int from = std::max(cursor.selectionStart(), line.textStart());
        const int to = std::min(cursor.selectionEnd(), line.textStart() + line.textLength());
        if (from < to)
            boxes.append(QRectF(QPointF(line.cursorToX(from) - 3, line.y() - 1),
                                QPointF(line.cursorToX(to) + 1, line.y() + line.height() + 1))
                             .translated(corner));
    }
    return boxes;
}

bool SentenceEdit::event(QEvent* event) {
    if (event->type() == QEvent::FocusIn || event->type() == QEvent::FocusOut)
        viewport()->update();
    return FormulaEdit::event(event);
}

void SentenceEdit::paintEvent(QPaintEvent* event) {
    {
        QPainter painter(viewport());
        const QColor base = palette().color(QPalette::Base);
        paintRounded(painter, viewport()->rect(), 5, base,
                     hasFocus() ? accentColour(palette())
                                : mixed(base, palette().color(QPalette::Text), 0.25));
        for (const core::Piece& piece : pieces()) {
            const QList<QRectF> boxes = isChip(piece) ? boxesOf(piece) : QList<QRectF>();
            const QColor colour =
                piece.isBlank ? warningColour(palette()) : accentColour(palette());
            for (const QRectF& box : boxes)
                paintRounded(painter, box, 4, mixed(base, colour, 0.12),
                             piece.isBlank ? colour : QColor());
            painter.setPen(colour);
            if (!boxes.isEmpty())
                painter.drawText(boxes.last().adjusted(0, 0, -3, 0),
                                 Qt::AlignRight | Qt::AlignVCenter, "▾");
        }
    }
    FormulaEdit::paintEvent(event);
}

std::optional<core::Piece> SentenceEdit::pieceAt(QPointF place) const {
    for (const core::Piece& piece : pieces())
        if (hasList(piece) && std::ranges::any_of(boxesOf(piece), [&](const QRectF& box) {
                return box.contains(place);
            }))
            return piece;
    return std::nullopt;
}

void SentenceEdit::mouseMoveEvent(QMouseEvent* event) {
    FormulaEdit::mouseMoveEvent(event);
    viewport()->setCursor(pieceAt(event->position()) ? Qt::PointingHandCursor : Qt::IBeamCursor);
}

void SentenceEdit::mouseReleaseEvent(QMouseEvent* event) {
    FormulaEdit::mouseReleaseEvent(event);
    if (const auto piece = pieceAt(event->position());
        piece && event->button() == Qt::LeftButton && !textCursor().hasSelection())
        pick(*piece);
}

void SentenceEdit::keyPressEvent(QKeyEvent* event) {
    if (isEnter(*event))
        return void(pickFirstBlank());
    if (event->key() != Qt::Key_Down || !event->modifiers().testFlag(Qt::AltModifier))
        return FormulaEdit::keyPressEvent(event);
    const std::vector<core::Piece> all = pieces();
    const auto next = std::ranges::find_if(all, [&](const core::Piece& it) {
        return hasList(it) && it.span.end >= beforeCursor().size();
    });
    if (next != all.end())
        pick(*next);
}

void SentenceEdit::insertFromMimeData(const QMimeData* source) {
    insertPlainText(source->text().trimmed().replace(QRegularExpression(R"(\s*[\r\n]\s*)"), " "));
}

bool SentenceEdit::pickFirstBlank() {
    const std::vector<core::Piece> all = pieces();
    const auto blank = std::ranges::find(all, true, &core::Piece::isBlank);
    if (blank != all.end())
        pick(*blank);
    return blank != all.end();
}

void SentenceEdit::goOnFrom(const core::Piece& filled) {
    const std::vector<core::Piece> all = pieces();
    if (pickFirstBlank() || all.empty() || filled.kind != core::Piece::Kind::Activities ||
        all.back().kind != core::Piece::Kind::Length)
        return;
    // A new rule's limit is a guess, so typing replaces its number.
    select({all.back().span.begin, text().find(' ', all.back().span.begin)});
}

void SentenceEdit::pick(const core::Piece& piece) {
    const OpenLog& log = *document_.log();
    const QList<QRectF> boxes = boxesOf(piece);
    openPiecePicker(*this,
                    viewport()->mapToGlobal(boxes.isEmpty() ? viewport()->rect().bottomLeft()
                                                            : boxes.first().bottomLeft().toPoint() +
                                                                  QPoint(0, 3)),
                    piece, core::choicesFor(piece, text(), *log.events, log.profile),
                    [this, piece, before = text()](const std::string& words, bool isDone) {
                        replaceText(words.empty() ? before : core::withPiece(before, piece, words));
                        if (isDone && piece.isBlank)
                            QMetaObject::invokeMethod(
                                this, [this, piece] { goOnFrom(piece); }, Qt::QueuedConnection);
                    });
}

} // namespace dltl::ui

// A text field for a sentence, whose names and numbers can also be picked from lists.
#pragma once

#include "editing/sentence_pieces.h"
#include "editor/formula_edit.h"

namespace dltl::ui {

class SentenceEdit : public FormulaEdit {
public:
    SentenceEdit(const Document& document, const Propositions& propositions);

    /// Of the text as it stands; none while it is read-only.
    std::vector<core::Piece> pieces() const;
    /// One for each line that it is on.
    QList<QRectF> boxesOf(const core::Piece& piece) const;
    /// Opens its list. Returns whether there is one.
    bool pickFirstBlank();

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void insertFromMimeData(const QMimeData* source) override;

private:
    std::optional<core::Piece> pieceAt(QPointF place) const;
    void pick(const core::Piece& piece);
    void goOnFrom(const core::Piece& filled);

    const Document& document_;
};

/// In piece_picker.cpp. It calls `take` with the text for the piece and whether the list has
/// closed, which it has not after a tick on one of several activities.
void openPiecePicker(QWidget& parent, QPoint onScreen, const core::Piece& piece,
                     std::vector<core::PieceChoice> choices,
                     std::function<void(const std::string& text, bool isDone)> take);

} // namespace dltl::ui

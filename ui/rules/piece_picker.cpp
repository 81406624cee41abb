// The list from which a part of a sentence is picked.
#include "base/text.h"
#include "editing/field_choices.h"
#include "rules/sentence_edit.h"
#include "widgets/cards.h"
#include "widgets/controls.h"
#include "widgets/text.h"
#include "widgets/views.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>

namespace dltl::ui {
namespace {

class PiecePicker : public QFrame {
public:
    using Take = std::function<void(const std::string&, bool)>;

    PiecePicker(QWidget& parent, core::Piece piece, std::vector<core::PieceChoice> choices,
                Take take)
        : QFrame(&parent, Qt::Popup), piece_(std::move(piece)), choices_(std::move(choices)),
          take_(std::move(take)) {
        setAttribute(Qt::WA_DeleteOnClose);
        setFrameShape(StyledPanel);
        for (const core::PieceChoice& choice : choices_)
            if (takesSeveral() && std::ranges::count(piece_.names, choice.label) > 0)
                ticked_.push_back(choice.text);
        search_->setPlaceholderText(
            piece_.kind == core::Piece::Kind::Number   ? "Type a number"
            : piece_.kind == core::Piece::Kind::Length ? "Type a number, or pick"
            : piece_.kind == core::Piece::Kind::Value  ? "Type a value, or pick"
                                                       : "Search");
        table_->horizontalHeader()->hide();
        table_->setFocusPolicy(Qt::NoFocus);
        QWidget* foot =
            toolRow({hintRow("Click one, or tick several (Ctrl+Space)."),
                     new Pill("Done", Pill::Look::Chip, [this] { finish(tickedText()); })});
        stack(*this, {toolRow({search_}, 6), table_, foot}, table_);
        foot->setVisible(takesSeveral());
        search_->installEventFilter(this);
        connect(search_, &QLineEdit::textChanged, this, &PiecePicker::list);
        connect(table_, &TableView::clicked, this, [this](const QModelIndex& index) {
            index.column() == 0 ? toggle(index.row()) : finish(shown_[index.row()].text);
        });
        const int rows = std::clamp(static_cast<int>(choices_.size()), 4, 12);
        resize(25 * fontMetrics().height(),
               (rows + (takesSeveral() ? 3 : 2)) * rowHeightFor(fontMetrics()) + 4);
        list();
        search_->setFocus();
    }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() != QEvent::KeyPress)
            return false;
        const auto& key = *static_cast<QKeyEvent*>(event);
        const int row = table_->selectedRow();
        const int step = key.key() == Qt::Key_Down ? 1 : key.key() == Qt::Key_Up ? -1 : 0;
        if (step != 0)
            table_->showRow(std::max(0, std::min(row + step, static_cast<int>(shown_.size()) - 1)));
        else if (key.key() == Qt::Key_Space && takesSeveral() &&
                 (search_->text().isEmpty() ||
                  key.modifiers().testAnyFlags(Qt::ControlModifier | Qt::MetaModifier)))
            toggle(row);
        else if (isEnter(key))
            hasTicked_ ? finish(tickedText()) : row >= 0 ? finish(shown_[row].text) : void();
        else
            return false;
        return true;
    }

private:
    bool takesSeveral() const { return piece_.kind == core::Piece::Kind::Activities; }
    std::string tickedText() const { return core::join(ticked_, " or "); }

    void list() {
        const QString wanted = search_->text().trimmed();
        shown_ = core::choicesMatching(piece_, choices_, wanted.toStdString());

        table_->grid().show(
            {{""}, {"Choice"}, {"Detail"}}, shown_.size(),
            [this, shown = shown_](int row, int column) {
                return column == 0   ? Cell{.icon = std::ranges::count(ticked_, shown[row].text) > 0
                                                        ? "ticked"
                                                        : "box"}
                       : column == 1 ? Cell{qt(shown[row].label)}
                                     : Cell{qt(shown[row].detail), Cell::Muted | Cell::Number};
            });
        table_->setColumnHidden(0, !takesSeveral());
        table_->fitAround(1, 28);
        const auto present = std::ranges::find_if(shown_, [&](const core::PieceChoice& it) {
            return wanted.isEmpty() && piece_.kind != core::Piece::Kind::Value &&
                   std::ranges::count(piece_.names, it.label) > 0;
        });
        table_->showRow(present == shown_.end() ? 0 : static_cast<int>(present - shown_.begin()));
        table_->emptyState().say(shown_.empty() && !wanted.isEmpty() ? "Nothing matches." : "");
    }

    void toggle(int row) {
        if (row < 0)
            return;
        if (std::erase(ticked_, shown_[row].text) == 0)
            ticked_.push_back(shown_[row].text);
        hasTicked_ = true;
        table_->viewport()->update();
        take_(tickedText(), false);
    }

    void finish(const std::string& text) {
        close();
        take_(text, !text.empty());
    }

    core::Piece piece_;
    std::vector<core::PieceChoice> choices_;
    std::vector<core::PieceChoice> shown_;
    std::vector<std::string> ticked_;
    bool hasTicked_ = false;
    Take take_;
    QLineEdit* search_ = searchField("choiceSearch", "Search");
    TableView* table_ = new TableView("Choices");
};

} // namespace

void openPiecePicker(QWidget& parent, QPoint onScreen, const core::Piece& piece,
                     std::vector<core::PieceChoice> choices,
                     std::function<void(const std::string&, bool)> take) {
    auto* picker = new PiecePicker(parent, piece, std::move(choices), std::move(take));
    const int right = parent.window()->mapToGlobal(parent.window()->rect().topRight()).x();
    picker->move(std::min(onScreen.x(), right - picker->width()), onScreen.y());
    picker->show();
}

} // namespace dltl::ui

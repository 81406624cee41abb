// Small parts that several panels are built from.
#pragma once

#include "base/diagnostic.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLabel>

class QComboBox;
class QLineEdit;
class QMenu;
class QToolButton;

namespace dltl::ui {

/// One line of plain text that gives way when there is no room, and then has a tooltip.
class LineLabel : public QLabel {
public:
    enum class Tone { Normal, Muted, Warning, Error };

    explicit LineLabel(const QString& name, Tone tone = Tone::Normal, const QString& text = {});

    void say(const QString& text, Tone tone);
    void say(const QString& text) { say(text, tone_); }

    QSize minimumSizeHint() const override { return {0, fontMetrics().height()}; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Tone tone_;
};

LineLabel::Tone toneOf(core::Severity severity);
/// The name of an icon.
QString iconOf(core::Severity severity);

QLineEdit* searchField(const QString& name, const QString& placeholder);

/// A row of controls above or below a view. A null widget is a stretch.
QWidget* toolRow(std::initializer_list<QWidget*> widgets, int verticalMargin = 3);

/// One whose longest item does not decide its width.
QComboBox* picker(const QString& name, int characters);

/// A row of widgets for a form, with no margins.
QWidget* fieldRow(std::initializer_list<QWidget*> widgets);

/// Plain text that takes as many lines as it needs.
QLabel* paragraph(const QString& name, const QString& text = {});
/// The same across a panel, with margins. Its text can be selected.
QLabel* wrappedLabel(const QString& name);
/// A flat button with an empty menu.
QToolButton* menuButton(const QString& name, const QString& text = {});
/// An empty one, which goes when it closes.
QMenu* transientMenu(QWidget& parent);

/// A square of colour, for a legend.
QLabel* swatch(const QColor& colour);

/// A muted line below a view, on what can be done in it.
QWidget* hintRow(const QString& text);

/// Fills the panel from top to bottom. `main` takes the spare room.
void stack(QWidget& panel, std::initializer_list<QWidget*> widgets, QWidget* main);

/// With OK and Cancel. The window can be used meanwhile.
void askInDialog(QWidget& parent, const QString& title, QLayout* fields,
                 const std::function<void()>& accept);

/// Asks which of some names are to be ticked.
struct TickQuestion {
    QString title;
    QString advice;
    std::vector<std::string> names;
    std::vector<std::string> ticked; ///< Those that `names` lacks are offered too.
};
void askToTick(QWidget& parent, TickQuestion question,
               const std::function<void(std::vector<std::string>)>& accept);

void scaleFont(QWidget& widget, double factor, bool isBold = false);

inline bool isEnter(const QKeyEvent& event) {
    return event.key() == Qt::Key_Return || event.key() == Qt::Key_Enter;
}

} // namespace dltl::ui

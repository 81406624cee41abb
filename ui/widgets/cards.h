// What the analyst's pages are made of: cards, tiles and round buttons.
#pragma once

#include "widgets/controls.h"
#include "widgets/theme.h"

#include <QAbstractButton>
#include <QBoxLayout>
#include <functional>

class QMenu;

namespace dltl::ui {

/// It is painted anew under the mouse, and Enter clicks it too.
class PaintedButton : public QAbstractButton {
protected:
    PaintedButton() { setAttribute(Qt::WA_Hover); }

    void keyPressEvent(QKeyEvent* event) override {
        isEnter(*event) ? click() : QAbstractButton::keyPressEvent(event);
    }
};

class Pill : public PaintedButton {
public:
    enum class Look { Chip, Plain, Primary, Link };

    explicit Pill(const QString& text, Look look = Look::Chip,
                  const std::function<void()>& run = {});
    /// It is enabled while the action is.
    Pill(const QString& text, Look look, QAction* action);

    /// Users' text stays as it is.
    void say(const QString& text);
    /// A click then opens a menu, which this fills each time.
    void offer(const std::function<void(QMenu&)>& fill);

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QString shownText() const;

    Look look_;
    bool hasMenu_ = false;
};

/// One that is tinted while it is checked.
Pill* toggleChip(const QString& text, const std::function<void()>& run);

/// An entry of such a menu. It has a tick if it is the one chosen.
void addChoice(QMenu& menu, const QString& text, bool isChosen,
               const std::function<void()>& choose);

/// A large figure over a few words. It leads to what it counts.
class Tile : public PaintedButton {
public:
    explicit Tile(const QString& name, std::optional<Truth> mark = {});

    /// Without a way to `go`, it cannot be clicked.
    void say(const QString& figure, const QString& words, std::function<void()> go = {});
    QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    std::optional<Truth> mark_;
    QString figure_;
    QString words_;
    std::function<void()> go_;
};

class Card : public QWidget {
public:
    /// The tools follow the title, and a null one is a stretch. `main`, one of `body`, takes the
    /// spare room.
    Card(const QString& title, std::initializer_list<QWidget*> tools,
         std::initializer_list<QWidget*> body, QWidget* main);
    Card(const QString& title, QWidget* body) : Card(title, {}, {body}, body) {}

    void retitle(const QString& title) { title_->say(title); }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    LineLabel* title_ = new LineLabel("cardTitle");
};

/// A widget and its share of the spare room. A null one is just room.
using LinePart = std::pair<QWidget*, int>;

/// With the gap that cards keep. The shares hold whatever the parts would like to have.
QWidget* sideBySide(std::initializer_list<LinePart> parts);
QWidget* oneAboveAnother(std::initializer_list<LinePart> parts);

/// Takes all out of a row that is filled anew. One of them may be in the middle of a click.
void clearRow(QWidget& row);

class EmptyState;

/// One of the window's pages. It works only while it is in view.
class PageWidget : public QWidget {
public:
    explicit PageWidget(const QString& name);

    /// Calls `refresh` now, or once the page is shown.
    void follow();

protected:
    /// It scrolls in a small window.
    void setContent(QWidget* content);
    /// In place of the content, unless the sentence is empty.
    void showInstead(const QString& sentence, const QString& button = {},
                     std::function<void()> run = {});
    /// Says so, and returns true, if there is none.
    bool lacksLog(bool isLacking);
    virtual void refresh() = 0;
    void showEvent(QShowEvent* event) override;

private:
    EmptyState* emptyState_;
    QWidget* content_ = nullptr;
    bool isDue_ = true;
};

} // namespace dltl::ui

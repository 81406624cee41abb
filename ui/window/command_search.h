// Finds a command by some of its words, and runs it.
#pragma once

#include <QDialog>

class QLineEdit;

namespace dltl::ui {

class Actions;
class TableView;

class CommandSearch : public QDialog {
public:
    CommandSearch(QWidget& window, const Actions& actions);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void listMatches();
    void run(int row);

    const Actions& actions_;
    QLineEdit* search_;
    TableView* table_;
    QList<QAction*> matches_;
};

} // namespace dltl::ui

// The manual in a window of its own, to keep beside the work: its pages, and a search of them all.
#pragma once

#include <QWidget>

class QLineEdit;
class QListWidget;

namespace dltl::ui {

class ManualPage;

class ManualWindow : public QWidget {
public:
    explicit ManualWindow(QWidget& mainWindow);

    /// Comes to the front, at a page such as "language.md".
    void showPage(const QString& link);

private:
    void listMatchingPages();
    void findNext();

    QLineEdit* search_;
    QListWidget* contents_;
    ManualPage* page_;
};

} // namespace dltl::ui

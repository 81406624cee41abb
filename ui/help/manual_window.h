// The manual in a window of its own, to keep beside the work: its pages, and a search of them all.
#pragma once

#include <QWidget>

class QLineEdit;
class QListWidget;

namespace dltl::ui {

class EmptyState;
class ManualPage;

class ManualWindow : public QWidget {
public:
    ManualWindow();

    /// Comes to the front, at a page such as "language.md".
    void showPage(const QString& link);

private:
    void listMatchingPages();
    void goToNextPage();
    void findNext();

    QLineEdit* search_;
    QListWidget* contents_;
    EmptyState* noMatch_;
    ManualPage* page_;
};

} // namespace dltl::ui

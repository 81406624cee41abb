// A log being loaded: its progress and, if there is a choice, its options with a preview.
#pragma once

#include <QWidget>

class QLabel;
class QProgressBar;
class QPushButton;
class QTimer;

namespace dltl::ui {

class LineLabel;
class LogImport;
class MessageList;
class OptionFields;
class TableView;

class ImportPage : public QWidget {
public:
    explicit ImportPage(LogImport& import);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void follow();
    void showCsvRows();
    void showActivities();

    LogImport& import_;
    LineLabel* title_;
    QLabel* advice_;
    QWidget* question_;
    OptionFields* fields_;
    TableView* preview_;
    MessageList* report_;
    LineLabel* outcome_;
    QProgressBar* progress_;
    QPushButton* reset_;
    QPushButton* open_;
    QTimer* tick_;
};

} // namespace dltl::ui

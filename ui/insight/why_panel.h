// The selected trace's verdict, explained in a few lines.
#pragma once

#include <QWidget>

class QTextBrowser;

namespace dltl::ui {

class EmptyState;
class Workbench;

class WhyPanel : public QWidget {
public:
    explicit WhyPanel(Workbench& workbench);

protected:
    void changeEvent(QEvent* event) override;

private:
    void follow();

    Workbench& workbench_;
    QTextBrowser* text_;
    EmptyState* emptyState_;
};

} // namespace dltl::ui

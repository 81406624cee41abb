// The selected trace's verdict, explained in a few lines.
#pragma once

#include "state/explaining.h"

#include <QWidget>

class QTextBrowser;

namespace dltl::ui {

class EmptyState;

class WhyPanel : public QWidget {
public:
    WhyPanel(Browsing& browsing, const Explaining& explaining);

protected:
    void changeEvent(QEvent* event) override;

private:
    void follow();

    Browsing& browsing_;
    const Explaining& explaining_;
    QTextBrowser* text_;
    EmptyState* emptyState_;
};

} // namespace dltl::ui

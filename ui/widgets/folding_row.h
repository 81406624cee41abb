// Two rows of controls: side by side where they fit, and else one above the other. A single long
// row would push the window past the edge of a small screen.
#pragma once

#include <QWidget>

class QBoxLayout;

namespace dltl::ui {

class FoldingRow : public QWidget {
public:
    FoldingRow(QWidget* first, QWidget* second);

    QSize minimumSizeHint() const override;

protected:
    bool event(QEvent* event) override;

private:
    QWidget* first_;
    QWidget* second_;
    QBoxLayout* both_;
};

} // namespace dltl::ui

#include "widgets/folding_row.h"

#include <QBoxLayout>
#include <QEvent>

namespace dltl::ui {

FoldingRow::FoldingRow(QWidget* first, QWidget* second)
    : first_(first), second_(second), both_(new QBoxLayout(QBoxLayout::LeftToRight, this)) {
    both_->setContentsMargins({});
    both_->setSpacing(0);
    both_->addWidget(first);
    both_->addWidget(second, 1);
}

QSize FoldingRow::minimumSizeHint() const {
    return {std::max(first_->minimumSizeHint().width(), second_->minimumSizeHint().width()),
            both_->minimumSize().height()};
}

bool FoldingRow::event(QEvent* event) {
    if (event->type() == QEvent::Resize || event->type() == QEvent::LayoutRequest) {
        const bool fits =
            first_->minimumSizeHint().width() + second_->minimumSizeHint().width() <= width();
        both_->setDirection(fits ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
    }
    return QWidget::event(event);
}

} // namespace dltl::ui

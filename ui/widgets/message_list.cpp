#include "widgets/message_list.h"

#include "widgets/controls.h"
#include "widgets/icons.h"
#include "widgets/views.h"

namespace dltl::ui {

MessageList::MessageList(const QString& name) : emptyState_(new EmptyState(*viewport())) {
    setObjectName(name);
    setAccessibleName(name);
    setFrameShape(QFrame::NoFrame);
    setWordWrap(true);
    setTextElideMode(Qt::ElideNone);
    setSpacing(3);
    setIconSize(QSize(1, 1) * fontMetrics().height());
    setResizeMode(QListView::Adjust);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

void MessageList::add(core::Severity severity, const QString& text) {
    constexpr qsizetype longest = 1000;
    addItem(new QListWidgetItem(icon(iconOf(severity)), text.left(longest)));
}

} // namespace dltl::ui

#include "window/map_room.h"

#include <QAction>
#include <QDockWidget>
#include <QEvent>
#include <QMainWindow>
#include <QVariant>

namespace dltl::ui {

MapRoom::MapRoom(QMainWindow& area, QDockWidget& map, QAction& enlarge, int layoutVersion)
    : QObject(&area), area_(area), map_(map), enlarge_(enlarge), layoutVersion_(layoutVersion) {
    map.installEventFilter(this);
    enlarge.setCheckable(true);
    connect(&enlarge, &QAction::toggled, this, &MapRoom::setEnlarged);
}

QList<QDockWidget*> MapRoom::others() const {
    QList<QDockWidget*> docks = area_.findChildren<QDockWidget*>(Qt::FindDirectChildrenOnly);
    docks.removeIf([&](const QDockWidget* each) {
        return each == &map_ || each->isHidden() || each->isFloating();
    });
    return docks;
}

void MapRoom::open() {
    if (!map_.isHidden() || map_.isFloating() ||
        area_.dockWidgetArea(&map_) != Qt::RightDockWidgetArea)
        return map_.show();
    usualLayout_ = area_.saveState(layoutVersion_);
    for (QDockWidget* each : others())
        if (area_.dockWidgetArea(each) == Qt::RightDockWidgetArea)
            setAside_.append({each, each->property("isInView").toBool() ? each->size() : QSize()});
    for (const auto& [each, size] : setAside_)
        each->hide();
    map_.show();
    area_.resizeDocks({&map_}, {area_.width() * 9 / 20}, Qt::Horizontal);
}

void MapRoom::setEnlarged(bool isEnlarged) {
    if (isEnlarged != layoutBeforeEnlarging_.isEmpty() || (isEnlarged && map_.isFloating()))
        return;
    if (!isEnlarged) {
        const bool isClosed = map_.isHidden();
        map_.removeEventFilter(this); // Restoring hides the map for a moment.
        area_.centralWidget()->show();
        area_.restoreState(std::exchange(layoutBeforeEnlarging_, {}), layoutVersion_);
        map_.setHidden(isClosed);
        return map_.installEventFilter(this);
    }
    open();
    layoutBeforeEnlarging_ = area_.saveState(layoutVersion_);
    if (usualLayout_.isEmpty())
        usualLayout_ = layoutBeforeEnlarging_;
    for (QDockWidget* each : others())
        each->hide();
    area_.centralWidget()->hide();
}

void MapRoom::giveBack() {
    enlarge_.setChecked(false);
    usualLayout_.clear();
    for (const auto& [each, size] : setAside_)
        each->show();
    for (const auto& [each, size] : std::exchange(setAside_, {})) {
        if (!size.isValid())
            continue;
        each->raise();
        area_.resizeDocks({each}, {size.width()}, Qt::Horizontal);
        area_.resizeDocks({each}, {size.height()}, Qt::Vertical);
    }
}

bool MapRoom::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::HideToParent && area_.isVisible())
        giveBack();
    return false;
}

} // namespace dltl::ui

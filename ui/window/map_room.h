// A map can be read only if it is large, so other panels step aside while it is open.
#pragma once

#include <QList>
#include <QObject>
#include <QSize>

class QAction;
class QDockWidget;
class QMainWindow;

namespace dltl::ui {

class MapRoom : public QObject {
public:
    /// While `enlarge` is checked, the map fills the whole area.
    MapRoom(QMainWindow& area, QDockWidget& map, QAction& enlarge, int layoutVersion);

    /// Shows the map. If its place is the right side, it gets all of that until it closes.
    void open();
    /// The layout as it was before the map opened; empty if it has taken no room.
    const QByteArray& usualLayout() const { return usualLayout_; }

    /// Brings back all that has stepped aside.
    void giveBack();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// Those that are open in the area, without the map.
    QList<QDockWidget*> others() const;
    void setEnlarged(bool isEnlarged);

    QMainWindow& area_;
    QDockWidget& map_;
    QAction& enlarge_;
    int layoutVersion_;
    QByteArray usualLayout_;
    QByteArray layoutBeforeEnlarging_;
    QList<QPair<QDockWidget*, QSize>> setAside_; ///< Only one that was in front has a size.
};

} // namespace dltl::ui

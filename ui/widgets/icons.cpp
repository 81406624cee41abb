#include "widgets/icons.h"

#include "widgets/theme.h"

#include <QFile>
#include <QGuiApplication>
#include <QIconEngine>
#include <QPainter>
#include <QSvgRenderer>

namespace dltl::ui {
namespace {

class PaletteIcon : public QIconEngine {
public:
    explicit PaletteIcon(QString name) : name_(std::move(name)) {}

    QIconEngine* clone() const override { return new PaletteIcon(name_); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode,
               QIcon::State /*state*/) override {
        QFile file(":/dltl/icons/" + name_ + ".svg");
        if (file.open(QIODevice::ReadOnly))
            QSvgRenderer(file.readAll().replace("currentColor", colour(mode).name().toLatin1()))
                .render(painter, rect);
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        QPixmap pixmap(size);
        pixmap.fill(Qt::transparent);
        QPainter painter(&pixmap);
        paint(&painter, pixmap.rect(), mode, state);
        return pixmap;
    }

private:
    QColor colour(QIcon::Mode mode) const {
        const QPalette palette = QGuiApplication::palette();
        if (name_ == "error" || name_ == "warning")
            return name_ == "error" ? errorColour(palette) : warningColour(palette);
        return palette.color(mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active,
                             QPalette::WindowText);
    }

    QString name_;
};

} // namespace

QIcon icon(const QString& name) {
    return QIcon(new PaletteIcon(name));
}

} // namespace dltl::ui

// Takes the README's picture of the window. Usage: screenshot FILE.png
#include "ui/driver.h"

#include <QApplication>

int main(int argc, char** argv) {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qputenv("QT_SCALE_FACTOR", "1.5");
    const QApplication application(argc, argv);
    QApplication::setFont(QFont("DejaVu Sans", 9));
    dltl::test::Driver app(dltl::test::Driver::Models::Untested);
    app.trigger("theme.light");
    app.click(app.find("Purchase to pay"));
    app.trigger("page.findings");
    return app.window().grab().save(QApplication::arguments().value(1)) ? 0 : 1;
}

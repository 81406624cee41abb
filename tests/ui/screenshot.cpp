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
    app.open(dltl::test::sourcePath("examples/starters/purchase-to-pay.csv.gz"));
    app.clickButton("Open");
    app.open(dltl::test::sourcePath("examples/starters/purchase-to-pay.rules"));
    const std::vector<dltl::core::Rule>& rules = app.workbench().document.rules();
    const auto deadline = std::ranges::find_if(rules, [](const dltl::core::Rule& it) {
        return it.text.find("followed by") != std::string::npos &&
               it.text.find("within") != std::string::npos;
    });
    app.workbench().navigation.showRule(dltl::ui::Page::Rules, deadline - rules.begin());
    emit app.workbench().notices.cleared();
    app.settle();
    return app.window().grab().save(QApplication::arguments().value(1)) ? 0 : 1;
}

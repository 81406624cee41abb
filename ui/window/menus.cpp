// Where each command stands in the menu bar.
#include "panels.h"

#include "files/recent_files.h"
#include "widgets/actions.h"
#include "widgets/text.h"

#include <QMenuBar>

namespace dltl::ui {

void fillMenus(QMenuBar& bar, const Actions& actions, RecentFiles& recentFiles,
               const OpenFile& open) {
    // An id that ends with a dot stands for all that start with it, and "-" for a separator.
    const auto fill = [&](QMenu* menu, const QStringList& ids) {
        for (const QString& id : ids) {
            if (id == "-")
                menu->addSeparator();
            else
                menu->addActions(id.endsWith('.') ? actions.startingWith(id) : QList{actions[id]});
        }
        return menu;
    };

    QMenu* file = fill(bar.addMenu("&File"), {"file.open", "file.database", "file.synthea"});
    QMenu* recent = file->addMenu("Open &Recent");
    QObject::connect(recent, &QMenu::aboutToShow, recent, [recent, open, &recentFiles] {
        recent->clear();
        for (const QString& path : recentFiles.paths())
            recent->addAction(withoutMnemonics(inOneLine(nativePathOf(path))), recent,
                              [=] { open(path); });
        recent->addSeparator();
        recent->addAction("Clear the List", &recentFiles, &RecentFiles::clear)
            ->setEnabled(!recentFiles.paths().isEmpty());
    });
    fill(file, {"file.refresh", "file.append", "file.newer", "file.options", "-", "file.rules",
                "reviews.import", "file.model", "-", "file.save", "file.saveAs", "-", "report."});
    fill(file->addMenu("&Export"), {"export."});
    fill(file, {"-", "file.close", "file.quit"});
    fill(bar.addMenu("&Edit"), {"edit.", "-", "scope.", "-", "work.cancel"});
    fill(bar.addMenu("&Rule"), {"rule.new", "rule.rename", "rule.details", "rule.formula",
                                "rule.up", "rule.down", "rule.delete", "-", "review."});

    QMenu* logic = fill(bar.addMenu("&Logic"),
                        {"rule.blank", "rule.add", "rule.update", "formula.", "-", "violation.",
                         "event.goTo", "-", "rule.compare", "history.clear", "-"});
    fill(logic->addMenu("&Traces"), {"traces."});
    fill(logic->addMenu("&Macros"), {"macro.", "chart.zoomOut"});
    fill(logic->addMenu("M&odel"), {"model."});
    fill(logic->addMenu("&Python"), {"python."});
    fill(logic->addMenu("&Graph"), {"graph."});

    QMenu* panels = logic->addMenu("Pa&nels");
    const QList<std::pair<QString, QStringList>> panelsByTask = {
        {"&Write Rules", {"rules", "log", "macros", "operators", "problems", "history"}},
        {"&Explain a Trace", {"why", "events", "details", "tree", "graph"}},
        {"Find &Patterns", {"shared", "charts", "similar", "compare"}},
        {"&Files and Scripts", {"model", "propositions", "console"}}};
    for (const auto& [name, ids] : panelsByTask) {
        QMenu* task = panels->addMenu(name);
        for (const QString& id : ids)
            task->addAction(actions["panel." + id]);
    }
    fill(panels, {"-", "layout."});
    QMenu* view = fill(bar.addMenu("&View"), {"page.", "go.back", "-", "map.", "-"});
    fill(view->addMenu("&Colours"), {"theme."});
    fill(bar.addMenu("&Help"),
         {"help.tutorial", "help.cookbook", "help.language", "-", "help.commands", "help.about"});
}

} // namespace dltl::ui

#include "rdf/graph_files_menu.h"

#include "state/workbench.h"
#include "widgets/actions.h"
#include "widgets/file_dialogs.h"
#include "widgets/text.h"

#include <QFileInfo>
#include <QMenu>
#include <QToolButton>

namespace dltl::ui {
namespace {

using FileList = std::vector<std::string> core::GraphFiles::*;

void askForRdf(QWidget& panel, Workbench& workbench, const QString& title, FileList list) {
    askToOpen(panel,
              {title,
               QFileInfo(workbench.document.proposedPath({})).path(),
               {"RDF (*.nq *.trig *.ttl *.nt *.rdf *.owl *.xml *.gz)", "All files (*)"}},
              [&workbench, list](const QStringList& paths) {
                  core::GraphFiles files;
                  for (const QString& path : paths)
                      (files.*list).push_back(path.toStdString());
                  workbench.graphs.add(files);
              });
}

void listFiles(QMenu& menu, Workbench& workbench) {
    if (!workbench.graphs.graph())
        return;
    const core::GraphFiles& used = workbench.graphs.graph()->files();
    for (const FileList list : {&core::GraphFiles::graphs, &core::GraphFiles::ontologies}) {
        for (const std::string& path : used.*list) {
            const QString name = withoutMnemonics(inOneLine(fileNameOf(path)));
            if ((workbench.document.workspace().graph.*list).empty()) {
                menu.addAction(name + ", Found Beside the Log")->setEnabled(false);
                continue;
            }
            menu.addAction(
                (list == &core::GraphFiles::graphs ? "Remove the Graph " : "Remove the Ontology ") +
                    name,
                &menu, [&document = workbench.document, list, path] {
                    core::GraphFiles files = document.workspace().graph;
                    std::erase(files.*list, path);
                    document.setGraphFiles(std::move(files));
                });
        }
    }
}

} // namespace

QToolButton* graphFilesButton(QWidget& panel, Workbench& workbench, Actions& actions) {
    const QList<QAction*> fixed = {
        actions.add({"graph.addGraph", "Add a &Graph File…"},
                    [&] {
                        askForRdf(panel, workbench, "Add the Events' Graphs",
                                  &core::GraphFiles::graphs);
                    }),
        actions.add(
            {"graph.addOntology", "Add an &Ontology…"},
            [&] { askForRdf(panel, workbench, "Add an Ontology", &core::GraphFiles::ontologies); }),
        actions.add({"graph.reload", "&Reload the Graph"}, [&] { workbench.graphs.reload(); })};
    auto* button = new QToolButton;
    auto* menu = new QMenu(button);
    button->setObjectName("graphFiles");
    button->setText("Files  ");
    button->setAutoRaise(true);
    button->setPopupMode(QToolButton::InstantPopup);
    button->setMenu(menu);
    QObject::connect(menu, &QMenu::aboutToShow, menu, [menu, fixed, &workbench] {
        menu->clear();
        menu->addActions(fixed);
        menu->addSeparator();
        listFiles(*menu, workbench);
    });
    return button;
}

} // namespace dltl::ui

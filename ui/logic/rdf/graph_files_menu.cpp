// The menu that lists the RDF files in use, and adds or removes them.
#include "logic/rdf/graph_tools.h"

#include "widgets/actions.h"
#include "widgets/controls.h"
#include "widgets/file_dialogs.h"
#include "widgets/text.h"

#include <QMenu>
#include <QToolButton>

namespace dltl::ui {
namespace {

using FileList = std::vector<std::string> core::GraphFiles::*;

void askForRdf(QWidget& panel, const Document& document, Graphs& graphs, const QString& title,
               FileList list) {
    askToOpen(panel,
              {title,
               document.folder(),
               {"RDF (*.nq *.trig *.ttl *.nt *.rdf *.owl *.xml *.gz)", "All files (*)"}},
              [&graphs, list](const QStringList& paths) {
                  core::GraphFiles files;
                  for (const QString& path : paths)
                      (files.*list).push_back(path.toStdString());
                  graphs.add(files);
              });
}

void listFiles(QMenu& menu, Document& document, const Graphs& graphs) {
    if (!graphs.graph())
        return;
    const core::GraphFiles& used = graphs.graph()->files();
    for (const FileList list : {&core::GraphFiles::graphs, &core::GraphFiles::ontologies}) {
        for (const std::string& path : used.*list) {
            const QString name = withoutMnemonics(inOneLine(fileNameOf(path)));
            if ((document.workspace().graph.*list).empty()) {
                menu.addAction(name + ", Found Beside the Log")->setEnabled(false);
                continue;
            }
            menu.addAction(
                (list == &core::GraphFiles::graphs ? "Remove the Graph " : "Remove the Ontology ") +
                    name,
                &menu, [&document, list, path] {
                    core::GraphFiles files = document.workspace().graph;
                    std::erase(files.*list, path);
                    document.setGraphFiles(std::move(files));
                });
        }
    }
}

} // namespace

QToolButton* graphFilesButton(QWidget& panel, Document& document, Graphs& graphs,
                              Actions& actions) {
    const QList<QAction*> fixed = {
        actions.add({"graph.addGraph", "Add a &Graph File…"},
                    [&] {
                        askForRdf(panel, document, graphs, "Add the Events' Graphs",
                                  &core::GraphFiles::graphs);
                    }),
        actions.add({"graph.addOntology", "Add an &Ontology…"},
                    [&] {
                        askForRdf(panel, document, graphs, "Add an Ontology",
                                  &core::GraphFiles::ontologies);
                    }),
        actions.add({"graph.reload", "&Reload the Graph"}, [&] { graphs.reload(); })};
    QToolButton* button = menuButton("graphFiles", "Files  ");
    QMenu* menu = button->menu();
    QObject::connect(menu, &QMenu::aboutToShow, menu, [menu, fixed, &document, &graphs] {
        menu->clear();
        menu->addActions(fixed);
        menu->addSeparator();
        listFiles(*menu, document, graphs);
    });
    return button;
}

} // namespace dltl::ui

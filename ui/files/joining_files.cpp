#include "files/joining_files.h"

#include "session/proposition_files.h"
#include "state/workbench.h"
#include "widgets/text.h"

#include <QFileInfo>

namespace dltl::ui {

void offerModule(Workbench& workbench, const QString& path) {
    const bool isPython = !core::isQueryFile(path.toStdString());
    Notice notice{"module " + path, isPython ? core::Severity::Warning : core::Severity::Note,
                  QFileInfo(path).fileName() +
                      (isPython ? " is Python, which can do anything that you can on this computer."
                                : " has SPARQL propositions, but another file is PROP already.") +
                      " Under which name should formulas call it?"};
    for (const std::string& name : core::moduleNamesFor(path.toStdString()))
        notice.buttons.append(
            {(isPython ? "Run It as " : "Load It as ") + qt(name), [&workbench, name, path] {
                 workbench.document.setPropositionFile({name, path.toStdString()});
                 workbench.propositions.refresh();
                 emit workbench.panelRequested("propositions");
             }});
    notice.outlastsWorkspace = true; // It may have been dropped along with one.
    emit workbench.notices.posted(notice);
}

void addGraphFiles(Workbench& workbench, const QStringList& paths) {
    Document& document = workbench.document;
    core::GraphFiles files;
    const std::string usualName(core::defaultModuleName);
    for (const QString& each : paths) {
        const std::string path = each.toStdString();
        const std::vector<core::PropositionFile>& modules = document.workspace().propositions;
        if (const std::optional<core::RdfFormat> format = core::rdfFormatOf(path))
            (core::canNameGraphs(*format) ? files.graphs : files.ontologies).push_back(path);
        else if (std::ranges::count(modules, usualName, &core::PropositionFile::module) == 0)
            document.setPropositionFile({usualName, path});
        else if (std::ranges::count(modules, path, &core::PropositionFile::path) == 0)
            offerModule(workbench, each);
    }
    if (!files.empty())
        workbench.graphs.add(files);
    emit workbench.panelRequested(files.empty() ? "propositions" : "graph");
}

} // namespace dltl::ui

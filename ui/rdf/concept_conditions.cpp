#include "rdf/concept_conditions.h"

#include "session/graph_questions.h"
#include "state/workbench.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>

namespace dltl::ui {
namespace {

void insertConceptCall(Workbench& workbench, const char* function, const std::string& iri) {
    const auto snippetAfter = [&](std::string_view beforeCursor) {
        const core::EventGraphsPtr& graphs = workbench.graphs.loaded();
        return graphs ? core::conceptSnippet(function, iri, *graphs,
                                             workbench.propositions.modules(), beforeCursor)
                      : std::nullopt;
    };
    if (snippetAfter(""))
        return emit workbench.insertionRequested(
            [&](std::string_view before) { return *snippetAfter(before); });
    const auto loadExample = [&workbench, function, iri] {
        const core::SuppliedModules& modules = workbench.propositions.modules();
        std::string name(core::defaultModuleName);
        for (int number = 1; modules.contains(name); ++number)
            name = "SYNTHEA" + (number > 1 ? std::to_string(number) : "");
        workbench.document.setPropositionFile(
            {name, (workbench.examplesFolder + "/synthea/propositions.rq").toStdString()});
        insertConceptCall(workbench, function, iri);
    };
    emit workbench.notices.posted(
        {"concept",
         core::Severity::Note,
         QString("To ask about a code, load an .rq file that defines %1.").arg(function),
         {{"Load the Synthea Propositions", loadExample}}});
}

} // namespace

void insertHasCode(Workbench& workbench, const core::ShownTerm& term) {
    if (term.codeSystem)
        insertConceptCall(workbench, "has_code", term.text);
}

void addTermActions(QMenu& menu, Workbench& workbench, const core::ShownTerm& term) {
    if (term.codeSystem) {
        menu.addAction("Insert “Has This Code”", &menu,
                       [&workbench, term] { insertHasCode(workbench, term); });
        menu.addAction("Insert “Has Any Kind of This”", &menu, [&workbench, term] {
            insertConceptCall(workbench, "has_kind_of", term.text);
        });
    }
    menu.addAction("Copy for a Query", &menu, [term] {
        QGuiApplication::clipboard()->setText(QString::fromStdString(term.inQuery));
    });
}

} // namespace dltl::ui

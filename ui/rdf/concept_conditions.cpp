#include "rdf/concept_conditions.h"

#include "editing/graph_snippets.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>

namespace dltl::ui {

void ConceptConditions::insertConceptCall(const char* function, const std::string& iri) const {
    const auto snippetAfter = [&](std::string_view beforeCursor) {
        const core::EventGraphsPtr& loaded = graphs.loaded();
        return loaded ? core::conceptSnippet(function, iri, *loaded, propositions.modules(),
                                             beforeCursor)
                      : std::nullopt;
    };
    if (snippetAfter(""))
        return emit requests.insertionRequested(
            [&](std::string_view before) { return *snippetAfter(before); });
    const auto loadExample = [this, function, iri] {
        const core::SuppliedModules& modules = propositions.modules();
        std::string name(core::defaultModuleName);
        for (int number = 1; modules.contains(name); ++number)
            name = "SYNTHEA" + (number > 1 ? std::to_string(number) : "");
        document.setPropositionFile(
            {name, (examplesFolder + "/synthea/propositions.rq").toStdString()});
        insertConceptCall(function, iri);
    };
    notices.note("concept",
                 QString("To ask about a code, load an .rq file that defines %1.").arg(function),
                 {{"Load the Synthea Propositions", loadExample}});
}

void ConceptConditions::insertHasCode(const core::ShownTerm& term) const {
    if (term.codeSystem)
        insertConceptCall("has_code", term.text);
}

void ConceptConditions::addTermActions(QMenu& menu, const core::ShownTerm& term) const {
    if (term.codeSystem) {
        menu.addAction("Insert “Has This Code”", &menu, [this, term] { insertHasCode(term); });
        menu.addAction("Insert “Has Any Kind of This”", &menu,
                       [this, term] { insertConceptCall("has_kind_of", term.text); });
    }
    menu.addAction("Copy for a Query", &menu, [term] {
        QGuiApplication::clipboard()->setText(QString::fromStdString(term.inQuery));
    });
}

} // namespace dltl::ui

// From a concept in the graph to a condition in the formula.
#pragma once

#include "report/event_graph.h"
#include "state/propositions.h"
#include "state/requests.h"

class QMenu;

namespace dltl::ui {

struct ConceptConditions {
    /// Inserts "has this code" or, if no .rq file defines it, offers one that does.
    void insertHasCode(const core::ShownTerm& term) const;
    /// That, "has any kind of it", and copying.
    void addTermActions(QMenu& menu, const core::ShownTerm& term) const;
    void insertConceptCall(const char* function, const std::string& iri) const;

    Document& document;
    const Graphs& graphs;
    const Propositions& propositions;
    Notices& notices;
    Requests& requests;
    QString examplesFolder;
};

} // namespace dltl::ui

#include "state/current_analysis.h"

namespace dltl::ui {

CurrentAnalysis::CurrentAnalysis(const Document& document, Propositions& propositions, Lanes& lanes)
    : document_(document), propositions_(propositions) {
    connect(&document, &Document::logChanged, &lanes, &Lanes::dropEvaluators);
    connect(&document, &Document::scopeChanged, this, &CurrentAnalysis::changed);
    connect(&document, &Document::settingsChanged, this, &CurrentAnalysis::changed);
    connect(&propositions, &Propositions::changed, this, &CurrentAnalysis::changed);
}

core::AnalysisPtr CurrentAnalysis::with(core::SupplierPtr supplier) const {
    if (!document_.log())
        return nullptr;
    core::Analysis analysis = core::analysisOf(document_.workspace(), document_.log()->events);
    analysis.graph = propositions_.graph();
    analysis.supplier = std::move(supplier);
    analysis.scope = document_.scope();
    analysis.engine.cacheBytes = std::size_t{64} << 20; // Several lanes have a cache each.
    return core::snapshotOf(std::move(analysis));
}

} // namespace dltl::ui

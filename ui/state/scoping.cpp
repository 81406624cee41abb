#include "state/scoping.h"

namespace dltl::ui {

Scoping::Scoping(Document& document, const CurrentAnalysis& analysis, Lanes& lanes)
    : document_(document), analysis_(analysis), lane_(lanes, "Working out the scope") {
    connect(&document, &Document::logChanged, this, &Scoping::restart);
    connect(&document, &Document::scopeChanged, this, &Scoping::restart);
    connect(&document, &Document::settingsChanged, this, &Scoping::restart);
    connect(&analysis.propositions(), &Propositions::changed, this, [this] {
        if (!document_.scope().empty())
            restart();
    });
    connect(&lane_, &Lane::cancelledByUser, this, [this] {
        fault_ = core::Diagnostic{.message = "counting its cases was cancelled"};
        emit changed();
    });
}

void Scoping::restart() {
    lane_.cancel();
    traces_ = nullptr;
    fault_.reset();
    if (document_.log() && !document_.scope().empty()) {
        lane_.compute(
            [analysis = analysis_.get()](core::Job& job, core::Evaluator& evaluator) {
                return evaluator.scope(*analysis, job);
            },
            [this](core::TraceScopePtr traces) {
                traces_ = std::move(traces);
                emit changed();
            },
            [this](const core::Diagnostic& fault) {
                fault_ = fault;
                if (fault.needsPython())
                    analysis_.propositions().askForConsent();
                emit changed();
            });
    }
    emit changed();
}

} // namespace dltl::ui

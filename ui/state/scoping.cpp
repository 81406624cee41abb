#include "state/scoping.h"

namespace dltl::ui {

Scoping::Scoping(Document& document, Propositions& propositions, Lanes& lanes)
    : document_(document), propositions_(propositions), lane_(lanes, "Working out the scope") {
    connect(&document, &Document::logChanged, this, &Scoping::restart);
    connect(&document, &Document::scopeChanged, this, &Scoping::restart);
    connect(&propositions, &Propositions::changed, this, [this] {
        if (!document_.scope().empty())
            restart();
    });
    connect(&lane_, &Lane::cancelledByUser, this, [this] {
        fault_ = core::Diagnostic{.message = "counting its traces was cancelled"};
        emit changed();
    });
}

void Scoping::restart() {
    lane_.cancel();
    traces_ = nullptr;
    fault_.reset();
    if (document_.log() && !document_.scope().empty()) {
        lane_.replace(computing(
                          [scope = document_.scope(), checker = document_.makeChecker(),
                           supplier = propositions_.supplier()](core::Job& job) {
                              checker->setSupplier(supplier);
                              checker->setScope(scope);
                              return checker->scope(job);
                          },
                          [this](core::TraceScopePtr traces) {
                              traces_ = std::move(traces);
                              emit changed();
                          }),
                      [this](const core::Diagnostic& fault) {
                          fault_ = fault;
                          if (fault.needsPython())
                              propositions_.askForConsent();
                          emit changed();
                      });
    }
    emit changed();
}

} // namespace dltl::ui

// What the window's rules are checked on: its log, macros, scope and propositions as they now
// stand.
#pragma once

#include "state/propositions.h"

namespace dltl::ui {

class CurrentAnalysis : public QObject {
    Q_OBJECT

public:
    CurrentAnalysis(const Document& document, Propositions& propositions, Lanes& lanes);

    /// Null while no log is open.
    core::AnalysisPtr get() const { return with(propositions_.supplier()); }
    /// For text that may be half typed.
    core::AnalysisPtr withoutPython() const { return with(propositions_.idleSupplier()); }
    Propositions& propositions() const { return propositions_; }

signals:
    /// The scope or the propositions have changed, so every result on this log is out of date.
    void changed();

private:
    core::AnalysisPtr with(core::SupplierPtr supplier) const;

    const Document& document_;
    Propositions& propositions_;
};

} // namespace dltl::ui

// The traces that the document's scope leaves, kept up with its log.
#pragma once

#include "state/current_analysis.h"

namespace dltl::ui {

class Scoping : public QObject {
    Q_OBJECT

public:
    Scoping(Document& document, const CurrentAnalysis& analysis, Lanes& lanes);

    /// Null for the whole log, and while they are not known.
    const core::TraceScopePtr& traces() const { return traces_; }
    /// Why they are not, unless they are on their way.
    const std::optional<core::Diagnostic>& fault() const { return fault_; }

signals:
    void changed();

private:
    void restart();

    Document& document_;
    const CurrentAnalysis& analysis_;
    core::TraceScopePtr traces_;
    std::optional<core::Diagnostic> fault_;
    Lane lane_;
};

} // namespace dltl::ui

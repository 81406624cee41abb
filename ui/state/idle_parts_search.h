// The parts of the editor's formula that make no difference on this log.
#pragma once

#include "state/live_check.h"
#include "state/navigation.h"

namespace dltl::ui {

class IdlePartsSearch : public QObject {
    Q_OBJECT

public:
    IdlePartsSearch(Propositions& propositions, LiveCheck& live, const Navigation& navigation,
                    Lanes& lanes);

    /// Their spans point into the editor's text.
    const std::vector<core::Diagnostic>& notes() const { return notes_; }

signals:
    void changed();

private:
    void follow();
    /// The search stops while the user waits for other work or is on another page, and then starts
    /// again.
    void giveWay();

    Propositions& propositions_;
    LiveCheck& live_;
    const Navigation& navigation_;
    const Lanes& lanes_;
    std::vector<core::Diagnostic> notes_;
    Lane::Work search_; ///< Until it has ended.
    bool isSearching_ = false;
    Lane lane_;
};

} // namespace dltl::ui

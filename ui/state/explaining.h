// Why the selected trace has its verdict.
#pragma once

#include "insight/explanation.h"
#include "state/browsing.h"
#include "state/navigation.h"

namespace dltl::ui {

class Explaining : public QObject {
    Q_OBJECT

public:
    Explaining(Browsing& browsing, const Navigation& navigation, Lanes& lanes);

    /// Of the listed result and the selected trace; null if there is none, or not yet.
    const core::Explanation* explanation() const { return explanation_ ? &*explanation_ : nullptr; }
    /// Why there is none, though there should be.
    const QString& fault() const { return fault_; }
    bool isWorking() const { return isWorking_; }

signals:
    void changed();

private:
    void follow();
    void finish(QString fault);
    bool stillExplains(core::EventIndex event) const;

    Browsing& browsing_;
    const Navigation& navigation_;
    core::ResultPtr result_;
    std::optional<core::EventIndex> event_;
    std::optional<core::Explanation> explanation_;
    QString fault_;
    bool isWorking_ = false;
    Lane lane_;
};

} // namespace dltl::ui

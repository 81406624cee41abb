// The truth of the formula's parts: each along the selected trace, and the picked one everywhere.
#pragma once

#include "insight/part_outcomes.h"
#include "state/browsing.h"
#include "state/navigation.h"
#include "widgets/theme.h"

namespace dltl::ui {

/// What colours the events.
struct Colouring : core::EventOutcomes {
    Truth at(core::EventIndex event) const {
        return covers({event, event + 1}) ? markOf(outcomeAt(event)) : Truth::None;
    }
};

class Inspection : public QObject {
    Q_OBJECT

public:
    static constexpr std::size_t mostShownParts = 48;

    Inspection(Browsing& browsing, const Navigation& navigation, Lanes& lanes, Notices& notices);

    /// The result whose parts are meant; null if there is none.
    const core::ResultPtr& result() const { return result_; }

    const std::vector<core::Part>& parts() const { return parts_; }
    /// As it was typed.
    QString textOf(std::size_t part) const {
        return qt(core::typedTextOfPart(*result_, parts_[part]));
    }
    /// 0 is the whole formula.
    std::size_t pickedPart() const { return picked_; }
    void pick(std::size_t part);
    /// Whether the picked part is all that a G asks of each event. Events that are no triggers then
    /// get no colour.
    bool isOnBody() const { return picked_ == 1 && core::partToOpenOn(*result_) == 1; }
    const Colouring& colouring() const { return colouring_; }

    /// The first ones, and the picked one.
    std::vector<std::size_t> shownParts() const;
    /// None unless the part is shown, the event is in the selected trace, and it is computed.
    Truth truthAt(std::size_t part, core::EventIndex event) const;
    /// "with x = event 3"; empty for a part that needs no binding.
    QString bindingOf(std::size_t part) const;

signals:
    void formulaChanged();
    void pickChanged();
    void truthChanged();

private:
    void follow();
    void computeColouring();
    void computeColumns();

    Browsing& browsing_;
    const Navigation& navigation_;
    Notices& notices_;
    core::ResultPtr result_;
    std::vector<core::Part> parts_;
    std::size_t picked_ = 0;
    std::optional<core::EventIndex> event_;
    core::EventRange trace_;
    Colouring colouring_;
    core::PartColumns columns_; ///< Of the selected trace.
    Lane colouringLane_;
    Lane columnLane_;
};

} // namespace dltl::ui

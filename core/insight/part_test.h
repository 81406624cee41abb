// A part of a formula, made ready to be asked about one event and an anchor, on any thread.
#pragma once

#include "engine/checker.h"
#include "expr/aggregate.h"

namespace dltl::core {

/// What the tests of one claim share while they are made.
struct TestInputs {
    VariableSet anchors;
    bool isAcrossCases;
    const BitVector& care; ///< The events that may be asked about.
    Checker& checker;
    Job& job;
    KnownAggregates& totals;
};

class PartTest {
public:
    /// It always holds.
    PartTest() = default;
    /// Null always holds. Where a part has an anchor's variable, it must be of one event.
    PartTest(const FormulaPtr& part, const TestInputs& inputs);

    /// Surely or, with `mayBe`, for some values in place of the missing ones.
    bool holds(EventIndex anchor, EventIndex event, Context& context, bool mayBe = false) const;
    /// Of these, the events at which it may hold for some anchor.
    BitVector candidates(BitVector among) const;

private:
    enum class Kind : std::uint8_t { All, Any, Negation, AtEvent, AtAnchor, OfBoth };

    Kind kind_ = Kind::All;
    std::vector<PartTest> operands_;
    BitVector sure_;
    BitVector possible_;
    ExpressionPtr expression_;
    VariableSet anchors_ = 0;
};

} // namespace dltl::core

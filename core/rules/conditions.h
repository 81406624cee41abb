// Conditions on the data of a rule's events, as Declare has them.
#pragma once

#include "expr/operator.h"

#include "log/event_log.h"
#include "rules/sentence/sentence.h"

namespace dltl::core {

struct EventAttribute {
    std::string name;
    bool isOfPartner = false; ///< `T.`, and not the trigger's `A.`
};

struct Condition {
    enum class Kind { All, Any, Values, Attributes };

    Kind kind = Kind::All;
    std::vector<Condition> parts; ///< Of All and Any.
    EventAttribute left;
    Operator op = Operator::Equal;   ///< Relational, In or NotIn.
    std::vector<std::string> values; ///< As typed. They take the attribute's type.
    EventAttribute right;

    bool empty() const { return kind == Kind::All && parts.empty(); }
    bool readsPartner() const;
};

/// `same attribute`, or `different attribute`.
Condition sameValue(const std::string& attribute, bool isSame);

/// Inclusive, in seconds, on the absolute difference.
struct TimeWindow {
    double least = 0;
    double most = 0;
};

/// As a sentence says it, of the trigger or of its partner. The log may be null.
Clause clauseOf(const Condition& condition, bool isOfPartner, const EventLog* log);
/// In the largest unit of elapsed time that needs no fraction.
TimeSpan elapsedSpan(double seconds);
Timing timingOf(TimeWindow window);

} // namespace dltl::core

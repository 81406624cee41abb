// Conditions on the data of a rule's events, as Declare has them.
#pragma once

#include "expr/operator.h"
#include "formula/formula.h"
#include "log/event_log.h"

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

/// Writes conditions in DLTL for one log.
class ConditionWriter {
public:
    explicit ConditionWriter(const EventLog& log) : log_(log) {}

    // These throw a Failure if a value cannot have its attribute's type, or the log has no times.
    FormulaPtr write(const Condition& condition, char trigger, char partner);
    FormulaPtr write(TimeWindow window, char trigger, char partner) const;

    std::vector<std::string> warnings;

private:
    FormulaPtr withValues(const Condition& condition, char variable);
    FormulaPtr withDays(const Condition& condition, char variable) const;
    std::vector<std::string> literalsOf(const std::string& typed, const Column& column,
                                        bool orders);
    std::string cell(char variable, const std::string& attribute) const;
    /// What keeps a comparison from holding where the event's activity has no such attribute or, on
    /// a .mod log, where the value is blank or NaN.
    std::string guard(char variable, const std::string& attribute, bool passesOnMissing) const;
    std::string secondsText(double seconds) const;

    const EventLog& log_;
};

/// "org:group is K and Age is above 50", said of the trigger or of its partner.
std::string inWords(const Condition& condition, bool isOfPartner = false);
/// "within 1 h"
std::string inWords(TimeWindow window);

} // namespace dltl::core

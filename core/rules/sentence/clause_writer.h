// Writes the events and conditions of a sentence in DLTL, for one log.
#pragma once

#include "formula/formula.h"
#include "rules/sentence/comparisons.h"
#include "rules/sentence/log_names.h"

#include <functional>

namespace dltl::core {

/// A value that a condition reads, for explanations.
struct ShownValue {
    std::string label;
    Operand operand;
    char variable = 'x';
};

/// The event that a condition is about: the trigger, a partner, or one that a total counts.
struct Subject {
    std::string variable; ///< What bare attributes are read of.
    ActivitySet activities{.isAny = true};
    /// For a partner, the trigger; for a trigger, itself. Null in a rule on the case.
    const Subject* trigger = nullptr;
    const Column* group = nullptr; ///< What totals range over; null for the case.
    bool isMember = false;       ///< It is counted by a total, and so cannot refer to the trigger.
    bool isInExpression = false; ///< Its formula is to become part of one expression.
    bool mustHaveAll = false;    ///< An event that lacked an attribute would fail.
    std::vector<ShownValue>* shown = nullptr;

    bool isPartner() const { return trigger != nullptr && trigger->variable != variable; }
};

/// The value that the rule wants of a condition, if later events may still bring it.
enum class Awaited : std::uint8_t { Nothing, True, False };

/// Each function throws a Failure whose span points into the sentence.
class ClauseWriter {
public:
    explicit ClauseWriter(LogNames& names) : names_(names), log_(names.log()), comparisons_(log_) {}

    /// Holds at the executions of the subject's activities, unless the condition picks transitions
    /// itself.
    FormulaPtr activities(const EventPattern& events, const Subject& subject) const;
    FormulaPtr conditionOf(const EventPattern& events, const Subject& subject);
    /// A comparison of totals that later events could give the awaited value is pending in an open
    /// case.
    FormulaPtr condition(const Clause& clause, const Subject& subject,
                         Awaited awaited = Awaited::Nothing);
    /// At the case's first event: some event meets it.
    FormulaPtr someEventMeets(const Clause& clause, const Subject& subject, Awaited awaited);

    /// A call of `within` or `at_least`, or the same as a subtraction.
    std::string spanTest(const std::string& earlier, const std::string& later, TimeSpan span,
                         bool isWithin, bool mayGoBack = false) const;
    std::string cell(const std::string& variable, const Column& column) const;
    /// A formula of one event, as part of a data expression.
    std::string expressionOf(const FormulaPtr& formula, const std::string& variable);
    /// A data expression, once it is known to compile. It lists the variables that it names.
    FormulaPtr data(const std::string& text, Span span) const;

    std::set<std::string>& warnings() { return comparisons_.warnings; }

private:
    /// How a value may change as the case goes on.
    struct Trend {
        bool mayRise = false;
        bool mayFall = false;
    };

    FormulaPtr junctionOf(const Clause& clause, const Subject& subject, Awaited awaited,
                          bool isPositive);
    std::string testOf(const Clause& clause, const Subject& subject);
    std::string comparisonOf(const Clause& left, Operator op, const Clause& right,
                             const Subject& subject, Span span);
    std::optional<std::string> spanComparisonOf(const Clause& left, Operator op,
                                                const Clause& right, const Subject& subject);
    Operand valueOf(const Clause& value, const Subject& subject,
                    const Clause* comparedWith = nullptr);
    Operand attributeOf(const Clause& attribute, const Subject& subject,
                        const Clause* comparedWith);
    Operand arithmeticOf(const Clause& value, const Subject& subject);
    // In total_writer.cpp.
    Operand totalOf(const Clause& total, const Subject& subject);
    std::string membersOf(const Clause& total, const Column* column, const Subject& owner);
    FormulaPtr mendingOf(const Clause& test, const Subject& subject, bool wanted);
    Trend trendOf(const Clause& value, const Subject& subject) const;

    LogNames& names_;
    const EventLog& log_;
    ComparisonWriter comparisons_;
};

/// A call of `within` or, unless `isWithin`, of `at_least`.
std::string spanCall(const std::string& earlier, const std::string& later, TimeSpan span,
                     bool isWithin);

/// False, but pending in an open case.
FormulaPtr stillToCome();
/// Whether it or any part, but for the events of a total, is such.
bool hasClause(const Clause& clause, const std::function<bool(const Clause&)>& isSuch);

} // namespace dltl::core

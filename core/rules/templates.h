// The rule templates: those of Declare, and three that analysts often ask for.
#pragma once

#include <span>
#include <string_view>

namespace dltl::core {

struct RuleTemplate {
    enum class Form {
        // Of one activity.
        Existence,
        Absence,
        Exactly,
        Init,
        End,
        // Of two, with no trigger.
        Choice,
        ExclusiveChoice,
        // With a trigger, and a partner that is...
        Anywhere,
        Sometime,
        Alternate, ///< ...before the next trigger.
        Chain,     ///< ...adjacent.
        EachEarlier,
    };
    /// The first activity looks forward for its partner, and the second back.
    enum class Trigger { None, First, Second, Both };
    enum class Needs { Nothing, TimeLimit, SamePerson, DifferentPerson };

    std::string_view name;
    Form form;
    Trigger trigger;

    // Tiny traces. Spaces part the events: a, b, or c for any other, each with an optional remark
    // in which `_` is a space. `n` stands for as many a as the count, and `m` for one fewer.
    std::string_view passing;
    std::string_view failing;
    bool forbidsPartner = false;
    Needs needs = Needs::Nothing;

    bool isUnary() const { return form <= Form::End; }
    bool takesCount() const { return form <= Form::Exactly; }
    bool comparesPersons() const { return needs >= Needs::SamePerson; }
};

/// The commonest first.
std::span<const RuleTemplate> ruleTemplates();

/// Ignores letter case, spaces, hyphens and underscores. Null if there is none.
const RuleTemplate* findTemplate(std::string_view name);

/// Whether the text starts as a constraint does: with a template's name, any count, and `[`.
bool startsWithTemplate(std::string_view text);

} // namespace dltl::core

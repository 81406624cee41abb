// A constraint in words, and by example.
#include "base/text.h"
#include "rules/constraint.h"

#include <algorithm>

namespace dltl::core {
namespace {

using Form = RuleTemplate::Form;
using Trigger = RuleTemplate::Trigger;

std::string withCondition(std::string name, const Condition& condition, bool isOfPartner = false) {
    return condition.empty() ? std::move(name)
                             : concat(name, " (where ", inWords(condition, isOfPartner), ')');
}

} // namespace

std::string sentenceOf(const Constraint& constraint) {
    const RuleTemplate& kind = *constraint.kind;
    std::string first = constraint.first.value_or("A");
    std::string second = constraint.second.value_or("B");
    std::string tail;
    if (kind.trigger == Trigger::Both) {
        tail = (constraint.activation.empty()
                    ? ""
                    : withCondition(", for each trigger", constraint.activation)) +
               (constraint.correlation.empty()
                    ? ""
                    : withCondition(", with a partner", constraint.correlation, true));
    } else if (kind.comparesPersons()) {
        second = withCondition(second, constraint.activation);
        tail = constraint.correlation.empty()
                   ? ""
                   : concat(" (", inWords(constraint.correlation, true), ')');
    } else {
        const bool isFirst = kind.trigger != Trigger::Second;
        first = withCondition(first, isFirst ? constraint.activation : constraint.correlation,
                              !isFirst);
        const bool isPartner = kind.trigger == Trigger::First;
        second = withCondition(second, isPartner ? constraint.correlation : constraint.activation,
                               isPartner);
    }
    std::string time = constraint.time ? inWords(*constraint.time) : "";
    if (constraint.time)
        time = concat(constraint.time->least > 0 ? ", " : " ", time,
                      kind.trigger != Trigger::None ? ""
                      : constraint.time->least > 0  ? " from the start"
                                                    : " of the start");
    const std::size_t count = constraint.count;
    const std::string times = count == 1 ? "once" : count == 2 ? "twice" : concat(count, " times");
    const std::string_view pattern =
        kind.form == Form::Absence && count == 1 ? "{a} never occurs{t}" : kind.sentence;

    std::string text;
    for (std::size_t at = 0; at < pattern.size(); at += pattern[at] == '{' ? 3 : 1) {
        const char slot = pattern[at] == '{' ? pattern[at + 1] : ' ';
        text += slot == 'a'   ? first
                : slot == 'b' ? second
                : slot == 'n' ? times
                : slot == 't' ? time
                              : std::string{pattern[at]};
    }
    return text + tail;
}

std::string exampleOf(const Constraint& constraint, bool passes) {
    std::vector<std::string> events;
    for (const std::string_view word :
         split(passes ? constraint.kind->passing : constraint.kind->failing, ' ')) {
        std::string name = word[0] == 'c'   ? "…"
                           : word[0] == 'b' ? constraint.second.value_or("B")
                                            : constraint.first.value_or("A");
        std::string remark(word.substr(1));
        std::ranges::replace(remark, '_', ' ');
        const std::size_t times = word[0] == 'n'   ? constraint.count
                                  : word[0] == 'm' ? constraint.count - 1
                                                   : 1;
        if (times > 0)
            events.push_back(concat(name, remark.empty() ? "" : " ", remark,
                                    times > 1 ? concat(" ×", times) : ""));
    }
    return join(events, " → ");
}

} // namespace dltl::core

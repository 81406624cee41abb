#include "graph/query/query.h"

#include "graph/query/regexes.h"

namespace dltl::core {

std::string faultOfRegex(FixedRegex regex, const std::vector<FixedTerm>& fixed) {
    const std::string& pattern = fixed[regex.pattern - firstFixedSlot].key;
    const std::string& flags = fixed[regex.flags - firstFixedSlot].key;
    return pattern.empty() || flags.empty() ? ""
                                            : Regexes().faultOf(termOf(pattern), termOf(flags));
}

GraphPattern withScopes(GraphPattern pattern) {
    using Kind = GraphPattern::Kind;
    for (const TriplePattern& triple : pattern.triples)
        pattern.certain |= setOf(triple.subject) | setOf(triple.predicate) | setOf(triple.object);
    pattern.possible = pattern.mentioned = pattern.certain;

    if (pattern.kind == Kind::Union)
        pattern.certain = ~SlotSet{0};
    for (const GraphPattern& part : pattern.parts) {
        if (part.kind == Kind::Optional || part.kind == Kind::Minus)
            pattern.hidden |= part.mentioned & ~pattern.certain;
        pattern.certain = pattern.kind == Kind::Union ? pattern.certain & part.certain
                                                      : pattern.certain | part.certain;
        pattern.possible |= part.possible;
        pattern.mentioned |= part.mentioned;
    }
    for (const GroupFilter& condition : pattern.conditions) {
        for (const Slot input : condition.inputs) {
            pattern.hidden |= setOf(input) & ~pattern.certain;
            pattern.mentioned |= setOf(input);
        }
    }

    if (pattern.kind == Kind::Optional || pattern.kind == Kind::Minus)
        pattern.certain = 0;
    if (pattern.kind == Kind::Minus)
        pattern.possible = 0;
    return pattern;
}

} // namespace dltl::core

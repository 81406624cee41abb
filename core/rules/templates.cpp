#include "rules/templates.h"

#include "base/text.h"

#include <array>

namespace dltl::core {
namespace {

using enum RuleTemplate::Form;
using enum RuleTemplate::Trigger;
using enum RuleTemplate::Needs;
constexpr bool forbids = true;

constexpr auto table = std::to_array<RuleTemplate>({
    {"Within a Time Limit", Sometime, First, "Each {a} is followed by {b}{t}", "a b(in_time)",
     "a b(too_late)", false, TimeLimit},
    {"By a Different Person", EachEarlier, Second,
     "{b} is never done by someone who did an earlier {a}", "a(person_1) b(person_2)",
     "a(person_1) b(person_1)", false, DifferentPerson},
    {"By the Same Person", EachEarlier, Second, "{b} is done by whoever did each earlier {a}",
     "a(person_1) b(person_1)", "a(person_1) b(person_2)", false, SamePerson},
    {"Response", Sometime, First, "Each {a} is followed, sooner or later, by {b}{t}", "a c b",
     "b a c"},
    {"Alternate Response", Alternate, First,
     "Each {a} is followed by {b}{t}, before the next such trigger", "a b a b", "a a b"},
    {"Chain Response", Chain, First, "Each {a} is directly followed by {b}{t}", "a b c", "a c b"},
    {"Precedence", Sometime, Second, "Each {b} comes after some {a}{t}", "a c b", "b a"},
    {"Alternate Precedence", Alternate, Second, "Each {b} comes after its own {a}{t}", "a b a b",
     "a b b"},
    {"Chain Precedence", Chain, Second, "Each {b} comes directly after {a}{t}", "c a b", "a c b"},
    {"Succession", Sometime, Both,
     "Each {a} is followed by {b}, and each {b} comes after some {a}{t}", "a c b", "b a b"},
    {"Alternate Succession", Alternate, Both, "{a} and {b} take turns, from {a} to {b}{t}",
     "a c b a b", "a a b"},
    {"Chain Succession", Chain, Both, "{a} and {b} occur only together, {b} directly after {a}{t}",
     "c a b", "a c b"},
    {"Responded Existence", Anywhere, First, "If {a} occurs, so does {b}, before or after it{t}",
     "b c a", "a c"},
    {"Co-Existence", Anywhere, Both, "If one of {a} and {b} occurs, so does the other{t}", "b c a",
     "c b"},
    {"Existence", Existence, None, "{a} occurs at least {n}{t}", "c n", "c m"},
    {"Absence", Absence, None, "{a} occurs less than {n}{t}", "c m", "c n"},
    {"Exactly", Exactly, None, "{a} occurs exactly {n}{t}", "n c", "n c a"},
    {"Init", Init, None, "The trace starts with {a}{t}", "a c", "c a"},
    {"End", End, None, "The trace ends with {a}{t}", "c a", "a c"},
    {"Choice", Choice, None, "{a} or {b} occurs, or both do{t}", "c b", "c c"},
    {"Exclusive Choice", ExclusiveChoice, None, "{a} or {b} occurs, but not both{t}", "a c", "a b"},
    {"Not Response", Sometime, First, "No {a} is followed by {b}{t}", "b a c", "a c b", forbids},
    {"Not Chain Response", Chain, First, "No {a} is directly followed by {b}{t}", "a c b", "a b",
     forbids},
    {"Not Precedence", Sometime, Second, "No {b} comes after {a}{t}", "b a", "a c b", forbids},
    {"Not Chain Precedence", Chain, Second, "No {b} comes directly after {a}{t}", "a c b", "a b",
     forbids},
    {"Not Succession", Sometime, First, "No {a} is followed by {b}{t}", "b a c", "a c b", forbids},
    {"Not Chain Succession", Chain, First, "No {a} is directly followed by {b}{t}", "a c b", "a b",
     forbids},
    {"Not Responded Existence", Anywhere, First, "If {a} occurs, {b} does not{t}", "a c", "b c a",
     forbids},
    {"Not Co-Existence", Anywhere, Both, "{a} and {b} do not both occur{t}", "c b", "b c a",
     forbids},
});

std::string squeezed(std::string_view name) {
    std::string text(name);
    std::erase_if(text, [](char c) { return c == ' ' || c == '\t' || c == '-' || c == '_'; });
    return text;
}

} // namespace

std::span<const RuleTemplate> ruleTemplates() {
    return table;
}

const RuleTemplate* findTemplate(std::string_view name) {
    for (const RuleTemplate& each : table)
        if (equalsIgnoringCase(squeezed(each.name), squeezed(name)))
            return &each;
    return nullptr;
}

} // namespace dltl::core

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
    {"Within a Time Limit", Sometime, First, "a b(in_time)", "a b(too_late)", false, TimeLimit},
    {"By a Different Person", EachEarlier, Second, "a(person_1) b(person_2)",
     "a(person_1) b(person_1)", false, DifferentPerson},
    {"By the Same Person", EachEarlier, Second, "a(person_1) b(person_1)",
     "a(person_1) b(person_2)", false, SamePerson},
    {"Response", Sometime, First, "a c b", "b a c"},
    {"Alternate Response", Alternate, First, "a b a b", "a a b"},
    {"Chain Response", Chain, First, "a b c", "a c b"},
    {"Precedence", Sometime, Second, "a c b", "b a"},
    {"Alternate Precedence", Alternate, Second, "a b a b", "a b b"},
    {"Chain Precedence", Chain, Second, "c a b", "a c b"},
    {"Succession", Sometime, Both, "a c b", "b a b"},
    {"Alternate Succession", Alternate, Both, "a c b a b", "a a b"},
    {"Chain Succession", Chain, Both, "c a b", "a c b"},
    {"Responded Existence", Anywhere, First, "b c a", "a c"},
    {"Co-Existence", Anywhere, Both, "b c a", "c b"},
    {"Existence", Existence, None, "c n", "c m"},
    {"Absence", Absence, None, "c m", "c n"},
    {"Exactly", Exactly, None, "n c", "n c a"},
    {"Init", Init, None, "a c", "c a"},
    {"End", End, None, "c a", "a c"},
    {"Choice", Choice, None, "c b", "c c"},
    {"Exclusive Choice", ExclusiveChoice, None, "a c", "a b"},
    {"Not Response", Sometime, First, "b a c", "a c b", forbids},
    {"Not Chain Response", Chain, First, "a c b", "a b", forbids},
    {"Not Precedence", Sometime, Second, "b a", "a c b", forbids},
    {"Not Chain Precedence", Chain, Second, "a c b", "a b", forbids},
    {"Not Succession", Sometime, First, "b a c", "a c b", forbids},
    {"Not Chain Succession", Chain, First, "a c b", "a b", forbids},
    {"Not Responded Existence", Anywhere, First, "a c", "b c a", forbids},
    {"Not Co-Existence", Anywhere, Both, "c b", "b c a", forbids},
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

bool startsWithTemplate(std::string_view text) {
    const std::string_view head = text.substr(0, text.find('['));
    return head.size() < text.size() &&
           findTemplate(head.substr(0, head.find_last_not_of("0123456789 ") + 1)) != nullptr;
}

} // namespace dltl::core

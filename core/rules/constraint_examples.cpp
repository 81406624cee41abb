// A constraint by example.
#include "base/text.h"
#include "rules/constraint.h"

#include <algorithm>

namespace dltl::core {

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

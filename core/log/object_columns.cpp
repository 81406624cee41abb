#include "log/object_columns.h"

#include "base/text.h"

namespace dltl::core {

std::string ObjectColumns::hintForActivity(std::string_view name) const {
    const auto other = typesOfOtherActivities.find(name);
    if (other == typesOfOtherActivities.end())
        return {};
    return concat("; its events name no ", cited(caseType), ", but only ",
                  citedList({other->second.begin(), other->second.end()}),
                  ", so make such an object the case");
}

} // namespace dltl::core

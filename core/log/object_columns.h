// What a log keeps of the object-centric log that it was made from.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

namespace dltl::core {

struct ObjectColumns {
    using NamesByName = std::map<std::string, std::set<std::string>, std::less<>>;

    std::vector<std::string> types; ///< Those that could be the case.
    std::string caseType;
    /// For an object's attribute, the column of its id.
    std::map<std::string, std::string> objectOf;
    /// For a column of ids, the activities at which it is missing because there are several.
    NamesByName withSeveral;
    /// For a column of ids, the activities of those objects' events that are in no case.
    NamesByName outsideCases;
    /// For an activity that no case has, the types of the objects that its events name.
    NamesByName typesOfOtherActivities;
    double overrun = 0; ///< The seconds for which the file goes on after the cases' last event.

    /// The column of the ids of the objects that a column describes, which may be itself.
    std::string idsOf(const std::string& column) const {
        return objectOf.contains(column) ? objectOf.at(column) : column;
    }
    /// To follow "the log has no activity"; empty unless that is only so for this type.
    std::string hintForActivity(std::string_view name) const;
};

} // namespace dltl::core

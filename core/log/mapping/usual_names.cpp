#include "log/mapping/usual_names.h"

#include "base/text.h"

#include <algorithm>

namespace dltl::core {
namespace {

/// For each role, the likeliest first, in lower case and without spaces or punctuation.
constexpr auto usualNames = std::to_array<std::pair<Role, std::string_view>>({
    {Role::Case, "caseconceptname caseid case casekey casenumber caseno casenr casename "
                 "caseidentifier traceid trace "
                 "processinstanceid processinstance instanceid"},
    {Role::Activity,
     "conceptname activity activityname activityen eventname event task taskname action step "
     "eventtype activityid"},
    {Role::Time,
     "timetimestamp timestamp completetimestamp completetime endtimestamp endtime eventtimestamp "
     "eventtime datetime eventdate date time starttimestamp starttime enddate startdate complete "
     "end start"},
    {Role::Resource,
     "orgresource resource resourcename resourceid user username userid performer originator"},
    {Role::Lifecycle, "lifecycletransition lifecycle transition"},
});

std::string simplified(std::string_view name) {
    std::string out;
    for (const char c : name)
        if (isAsciiDigit(c) || static_cast<signed char>(c) < 0 ||
            ((c | 0x20) >= 'a' && (c | 0x20) <= 'z'))
            out += c >= 'A' && c <= 'Z' ? static_cast<char>(c | 0x20) : c;
    return out;
}

} // namespace

std::map<Role, std::size_t> proposeRoles(const std::vector<std::string>& names) {
    std::vector<std::string> simple;
    std::transform(names.begin(), names.end(), std::back_inserter(simple), simplified);
    std::map<Role, std::size_t> roles;
    for (const auto& [role, usual] : usualNames)
        for (const std::string_view name : split(usual, ' '))
            if (const auto found = std::find(simple.begin(), simple.end(), name);
                found != simple.end())
                roles.emplace(role, found - simple.begin());
    return roles;
}

} // namespace dltl::core

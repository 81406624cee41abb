#include "analysis/activities.h"

#include "base/suggestions.h"

#include <algorithm>

namespace dltl::core {
namespace {

std::vector<std::string> lookalikesOf(const std::string& name, const EventLog& log) {
    return nearNames(name, log.atoms(), Nearness::Slip, log.atoms().size());
}

} // namespace

void Activities::add(const std::vector<std::string>& names) {
    for (const std::string& name : names)
        if (std::ranges::find(known, name) == known.end())
            known.push_back(name);
}

void Activities::see(const std::string& name, const EventLog& log) {
    if (log.atomsFitting(name).size() != 1)
        return;
    seen.insert(name);
    std::ranges::move(lookalikesOf(name, log), std::inserter(seen, seen.end()));
}

std::vector<std::string> Activities::acceptedIn(const EventLog& log) const {
    std::vector<std::string> accepted = known;
    const auto wasSeen = [this](const std::string& name) { return seen.contains(name); };
    for (const std::string& name : seen)
        if (log.atomsFitting(name).empty() && std::ranges::all_of(lookalikesOf(name, log), wasSeen))
            accepted.push_back(name);
    return accepted;
}

} // namespace dltl::core

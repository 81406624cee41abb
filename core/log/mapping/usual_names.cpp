#include "log/mapping/usual_names.h"

#include "base/text.h"
#include "table/folding.h"

#include <algorithm>

namespace dltl::core {
namespace {

/// For each role, the likeliest first, in lower case and without spaces, accents or punctuation.
constexpr auto usualNames = std::to_array<std::pair<Role, std::string_view>>({
    {Role::Case,
     "caseconceptname caseid case casekey casenumber caseno casenr casename "
     "caseidentifier traceid trace processinstanceid processinstance instanceid "
     "fallid fall fallnummer fallnr idcaso iddecaso iddelcaso iddocaso caso idcas iddecas cas "
     "casusid casus zaakid zaaknummer zaak issuekey"},
    {Role::Activity,
     "conceptname activity activityname activityen eventname event task taskname action step "
     "eventtype activityid activityde aktivitat aktivitaet activite actividad attivita activiteit "
     "atividade actividade ereignis evenement evento gebeurtenis tatigkeit schritt etape"},
    {Role::Time,
     "timetimestamp timestamp completetimestamp completetime endtimestamp timestampend endtime "
     "eventtimestamp eventtime zeitstempel horodatage tijdstempel marcadetiempo datetime eventdate "
     "date time starttimestamp timestampstart starttime enddate startdate complete end start"},
    {Role::Resource,
     "orgresource resource resourcename resourceid user username userid performer originator "
     "usnam uname ressource benutzer benutzername bearbeiter sachbearbeiter mitarbeiter "
     "utilisateur "
     "recurso usuario utilizador risorsa utente gebruiker medewerker sysupdatedby"},
    {Role::Lifecycle, "lifecycletransition lifecycle transition"},
    {Role::Start, "starttimestamp timestampstart starttime startdate start"},
});

std::string simplified(std::string_view name) {
    std::string out = plainLetters(name);
    std::erase_if(out, [](char c) {
        return !isAsciiDigit(c) && static_cast<signed char>(c) >= 0 && (c < 'a' || c > 'z');
    });
    return out;
}

} // namespace

std::optional<std::size_t> rankOfName(std::string_view name, Role role) {
    static const auto ranks = [] {
        std::map<std::pair<Role, std::string_view>, std::size_t> all;
        for (const auto& [each, names] : usualNames)
            for (const std::string_view usual : split(names, ' '))
                all.emplace(std::pair(each, usual), all.size());
        return all;
    }();
    const std::string simple = simplified(name);
    const auto found = ranks.find({role, simple});
    return found == ranks.end() ? std::nullopt : std::optional(found->second);
}

std::map<Role, std::size_t> proposeRoles(const std::vector<std::string>& names) {
    std::map<Role, std::size_t> roles;
    for (const auto& usual : usualNames) {
        std::optional<std::size_t> best;
        for (std::size_t column = 0; column < names.size(); ++column) {
            if (const auto rank = rankOfName(names[column], usual.first);
                rank && (!best || *rank < *best)) {
                best = rank;
                roles[usual.first] = column;
            }
        }
    }
    if (roles.contains(Role::Start) && roles.at(Role::Start) == roles.at(Role::Time))
        roles.erase(Role::Start);
    return roles;
}

bool namesSorting(std::string_view name) {
    static const std::vector<std::string_view> usual =
        split("sorting sortorder sortkey sortindex sequence sequenceno sequencenumber seq seqno "
              "eventorder eventindex eventsequence sortierung reihenfolge volgorde",
              ' ');
    return std::ranges::find(usual, simplified(name)) != usual.end();
}

} // namespace dltl::core

#include "table/dates/date_words.h"

#include "base/text.h"
#include "table/folding.h"

#include <array>
#include <map>

namespace dltl::core {
namespace {

constexpr std::array<std::string_view, 12> namesOfMonths = {
    "january januar janner janvier enero gennaio januari janeiro",
    "february februar fevrier febrero febbraio februari fevereiro",
    "march marz maerz mrz mars marzo maart mrt marco",
    "april avril abril aprile",
    "may mai mayo maggio mei maio",
    "june juni juin junio giugno junho",
    "july juli juillet julio luglio julho",
    "august aout agosto augustus",
    "september septembre septiembre setiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember decembre diciembre dicembre dezembro"};

/// 0 for a start that two months share.
std::map<std::string_view, int> monthsByStart() {
    std::map<std::string_view, int> months;
    for (int month = 1; month <= 12; ++month)
        for (const std::string_view name : split(namesOfMonths[month - 1], ' '))
            for (std::size_t length = 3; length <= name.size(); ++length)
                if (int& known = months.emplace(name.substr(0, length), month).first->second;
                    known != month)
                    known = 0;
    return months;
}

} // namespace

std::optional<int> monthNamed(std::string_view word) {
    static const std::map<std::string_view, int> months = monthsByStart();
    const auto found = word.size() < 3 ? months.end() : months.find(plainLetters(word));
    return found == months.end() || found->second == 0 ? std::nullopt
                                                       : std::optional(found->second);
}

std::span<const Offset> offsetsOfZoneName(std::string_view name) {
    constexpr Offset h = 3'600;
    static const std::map<std::string_view, std::vector<Offset>> zones = {
        {"WET", {0}},
        {"WEST", {h}},
        {"CET", {h}},
        {"CEST", {2 * h}},
        {"MEZ", {h}},
        {"MESZ", {2 * h}},
        {"EET", {2 * h}},
        {"EEST", {3 * h}},
        {"MSK", {3 * h}},
        {"SAST", {2 * h}},
        {"EST", {-5 * h}},
        {"EDT", {-4 * h}},
        {"CDT", {-5 * h}},
        {"MST", {-7 * h}},
        {"MDT", {-6 * h}},
        {"PST", {-8 * h}},
        {"PDT", {-7 * h}},
        {"AKST", {-9 * h}},
        {"AKDT", {-8 * h}},
        {"HST", {-10 * h}},
        {"ADT", {-3 * h}},
        {"BRT", {-3 * h}},
        {"SGT", {8 * h}},
        {"HKT", {8 * h}},
        {"JST", {9 * h}},
        {"KST", {9 * h}},
        {"AWST", {8 * h}},
        {"ACST", {19 * h / 2}},
        {"ACDT", {21 * h / 2}},
        {"AEST", {10 * h}},
        {"AEDT", {11 * h}},
        {"NZST", {12 * h}},
        {"NZDT", {13 * h}},
        {"IST", {h, 2 * h, 11 * h / 2}},
        {"CST", {-6 * h, -5 * h, 8 * h}},
        {"BST", {h, 6 * h}},
        {"AST", {-4 * h, 3 * h}},
        {"GST", {-2 * h, 4 * h}}};
    const auto found = zones.find(name);
    return found == zones.end() ? std::span<const Offset>() : found->second;
}

} // namespace dltl::core

#include "table/types/amounts.h"

#include "base/number_text.h"
#include "base/text.h"

#include <algorithm>
#include <array>
#include <map>

namespace dltl::core {
namespace {

/// Each unit's name, and then its other spellings. `kr` and `¥` serve several countries.
constexpr auto unitSpellings = std::to_array<std::string_view>(
    {"%",       "USD $ US$",    "GBP £",  "EUR € Euro", "CHF Fr. SFr.", "JPY",     "CNY RMB",
     "¥",       "INR ₹ Rs. Rs", "BRL R$", "CAD C$ CA$", "AUD A$ AU$",   "NZD NZ$", "MXN MX$",
     "HKD HK$", "SGD S$",       "SEK",    "NOK",        "DKK",          "ISK",     "kr kr.",
     "PLN zł",  "CZK Kč",       "HUF Ft", "RON lei",    "BGN",          "TRY ₺",   "RUB ₽",
     "UAH ₴",   "ILS ₪",        "KRW ₩",  "ZAR",        "AED",          "SAR",     "QAR",
     "EGP",     "NGN ₦",        "KES",    "MAD",        "THB ฿",        "IDR",     "MYR",
     "VND ₫",   "TWD",          "PKR",    "ARS",        "CLP",          "COP",     "PEN"});

Units unitSpelt(std::string_view text) {
    static const std::map<std::string_view, Units> units = [] {
        std::map<std::string_view, Units> all;
        for (std::size_t i = 0; i < unitSpellings.size(); ++i)
            for (const std::string_view spelling : split(unitSpellings[i], ' '))
                all[spelling] = Units{1} << i;
        return all;
    }();
    const auto found = units.find(text);
    return found == units.end() ? 0 : found->second;
}

/// What stands before and after the digits.
struct Affixes {
    int minuses = 0;
    int openBrackets = 0;
    Units unit = 0;

    bool read(std::string_view text, bool isBefore) {
        while (!(text = trimmed(text)).empty()) {
            const char bracket = isBefore ? '(' : ')';
            if (take(text, {&bracket, 1})) {
                openBrackets += isBefore ? 1 : -1;
                minuses += isBefore ? 1 : 0;
            } else if (take(text, "-") || take(text, "\u2212")) {
                ++minuses;
            } else if (!isBefore || !take(text, "+")) {
                const bool isFirst = unit == 0;
                unit = unitSpelt(text);
                return isFirst && unit != 0;
            }
        }
        return true;
    }

    static bool take(std::string_view& text, std::string_view sign) {
        if (!text.starts_with(sign))
            return removeSuffix(text, sign);
        text.remove_prefix(sign.size());
        return true;
    }
};

/// Dividing would give a double next to the one that the decimal has in a formula.
double hundredth(double number) {
    return parseFloat(formatFloat(number) + "e-2").value_or(number / 100);
}

} // namespace

std::optional<Amount> readAmount(std::string_view text) {
    constexpr std::size_t longestAffix = 10;
    std::size_t begin = text.substr(0, longestAffix).find_first_of("0123456789");
    if (begin == std::string_view::npos) { // The accounting format shows 0 as `$ -`.
        text = trimmed(text);
        const Units unit = Affixes::take(text, "-") ? unitSpelt(trimmed(text)) : 0;
        return unit > percentUnit ? std::optional(Amount{{0.0, 0.0}, unit}) : std::nullopt;
    }
    if (begin > 0 && (text[begin - 1] == '.' || text[begin - 1] == ',') &&
        unitSpelt(text.substr(0, begin)) == 0)
        --begin;
    const std::size_t end = text.find_last_of("0123456789") + 1;
    std::string_view after = text.substr(end);
    if (after.starts_with(",-") || after.starts_with(".-")) // No cents, and no minus.
        after.remove_prefix(2);
    Affixes around;
    if (after.size() > longestAffix || !around.read(text.substr(0, begin), true) ||
        !around.read(after, false) || around.minuses > 1 || around.openBrackets != 0)
        return std::nullopt;
    const std::string_view digits = text.substr(begin, end - begin);
    Amount amount{readNumber(digits), around.unit};
    NumberReadings& number = amount.number;
    if (!number.withPoint && !number.withComma)
        return std::nullopt;
    if ((amount.unit & (unitSpelt("USD") | unitSpelt("GBP"))) != 0 && begin > 0 &&
        number.withPoint && digits.find(',') != std::string_view::npos)
        number.withComma.reset(); // Nobody who writes $1,200 means a dollar twenty.
    for (std::optional<double>* reading : {&number.withPoint, &number.withComma}) {
        if (*reading && amount.unit == percentUnit)
            *reading = hundredth(**reading);
        if (*reading && around.minuses > 0)
            *reading = 0 - **reading;
    }
    return amount;
}

std::vector<std::string> namesOfUnits(Units units) {
    std::vector<std::string> names;
    for (std::size_t i = 0; i < unitSpellings.size(); ++i)
        if ((units >> i & 1) != 0)
            names.emplace_back(split(unitSpellings[i], ' ')[0]);
    return names;
}

} // namespace dltl::core

// The functions of the default `PROP`. Each is an expression that is pasted where it is called, so
// that the engine can plan `PROP.diff_att_geq(x[T], y[T], 5)` as it plans `y[T] - x[T] >= 5`.
#pragma once

#include <array>
#include <string_view>

namespace dltl::core {

struct DefaultProposition {
    std::string_view name;
    std::string_view parameters; ///< Split by commas; `name=value` gives a default.
    std::string_view body;       ///< `search` and `search_folded` take a text and a pattern.
};

/// Called in two steps, as `check_patt_f(regex)(s)`.
inline constexpr std::string_view curriedProposition = "check_patt_f";

inline constexpr auto defaultPropositions = std::to_array<DefaultProposition>({
    {"IN_DIC", "d,k,v", "k in d and d[k] == v"},
    {"IN_DIC_2", "event,col,k,v", "k in event[col] and event[col][k] == v"},
    {"SAME_KEY_VALUE", "d1,d2,k", "k in d1 and k in d2 and d1[k] == d2[k]"},
    {"check_patt", "s,regex", "search(s, regex)"},
    {curriedProposition, "regex,s", "search_folded(s, regex)"},
    {"diff_att_geq", "a,b,v", "b - a >= v"},
    {"diff_pos", "x,y,k", "y[#] - x[#] == k"},
    {"has_f_value", "event,col,v,epsilon=1e-6", "abs(event[col] - v) <= epsilon"},
    {"near", "x,y,dist", "y['time'] - x['time'] <= 1e-6 and abs(y['pos'] - x['pos']) <= dist"},
    {"quote", "s", "'\"' + s + '\"'"},
});

} // namespace dltl::core

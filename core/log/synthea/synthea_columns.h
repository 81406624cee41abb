// The columns of a log that was made of Synthea's output, as far as its graphs are made from them.
#pragma once

#include <string_view>

namespace dltl::core::synthea_columns {

inline constexpr std::string_view kind = "Kind";
inline constexpr std::string_view code = "Code";
inline constexpr std::string_view system = "System";
inline constexpr std::string_view value = "Value";
inline constexpr std::string_view unit = "Unit";
inline constexpr std::string_view answer = "Answer";
inline constexpr std::string_view category = "Category";
inline constexpr std::string_view encounter = "Encounter";
inline constexpr std::string_view encounterClass = "Class";
inline constexpr std::string_view reason = "Reason";
inline constexpr std::string_view reasonCode = "ReasonCode";
inline constexpr std::string_view graph = "Event";

} // namespace dltl::core::synthea_columns

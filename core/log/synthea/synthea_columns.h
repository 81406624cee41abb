// The columns of a log that was made of Synthea's output.
#pragma once

#include <array>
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

/// They belong to a kind of event, and not just to the descriptions that have them.
inline constexpr auto ofWholeKinds = std::to_array<std::string_view>({reason, reasonCode, "Stop"});

} // namespace dltl::core::synthea_columns

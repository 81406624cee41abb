// The lines of a rules file, or of the prompt, that set something.
#pragma once

#include "base/job.h"
#include "rules/calendar_settings.h"

namespace dltl::core {

struct RuleSettings {
    std::string timeZone;
    std::string asOf;
    CalendarSettings calendar;
    std::vector<std::string> closing;
    std::vector<std::string> activities;

    bool operator==(const RuleSettings&) const = default;
};

/// Whether the line starts as a setting does. No formula does.
bool isSetting(std::string_view line);
/// For such a line. A file that it names is found from `folder`. Throws a Failure if it is
/// malformed.
void readSetting(std::string_view line, const std::string& folder, RuleSettings& settings,
                 Job& job);

} // namespace dltl::core

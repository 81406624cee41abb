#include "views/log_names.h"

#include "base/qt_text.h"
#include "base/ranges.h"
#include "base/text.h"
#include "log/display.h"

namespace dltl::core {

std::string shortCodeOf(const std::string& atom, const LogProfile& profile) {
    const ActivityProfile* activity = findBy(profile.activities, &ActivityProfile::name, atom);
    return activity != nullptr && activity->code != atom ? activity->code : "";
}

std::vector<ListedAttribute> attributesMatching(std::string_view typed, const EventLog& log,
                                                const LogProfile& profile) {
    std::vector<ListedAttribute> listed;
    for (const auto& [column, presentCount, range] : profile.attributes) {
        if (!qt(column->name).contains(qt(typed), Qt::CaseInsensitive))
            continue;
        const std::string values = concat(typeText(*column), ", ", range);
        listed.push_back({column, values,
                          concat(column->name, '\n', values, '\n', grouped(presentCount), " of ",
                                 counted(log.eventCount(), "event"), " have a value")});
    }
    return listed;
}

} // namespace dltl::core

#include "views/open_log.h"

#include "base/text.h"
#include "log/import/load.h"

namespace dltl::core {

OpenLogPtr loadOpenLog(LogSource source, Job& job) {
    LoadedLog loaded = loadLog(source.path, {.import = source.options}, job);
    source.path = loaded.log->path();
    return withProfile(std::move(source), std::move(loaded), job);
}

OpenLogPtr withProfile(LogSource source, LoadedLog loaded, const Job& job) {
    LogProfile profile = profileLog(*loaded.log, job);
    return std::make_shared<const OpenLog>(OpenLog{std::move(source), std::move(loaded.log),
                                                   std::move(loaded.report), std::move(profile)});
}

std::string logSizeText(const OpenLog& log) {
    const std::size_t activities = log.profile.commonestActivities.size();
    return concat(counted(log.events->traceCount(), "case"), ", ",
                  counted(log.events->eventCount(), "event"), " and ", grouped(activities),
                  activities == 1 ? " activity" : " activities");
}

} // namespace dltl::core

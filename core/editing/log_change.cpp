#include "editing/log_change.h"

namespace dltl::core {
namespace {

LogSource withoutAsOf(LogSource source) {
    source.options.asOf.clear();
    return source;
}

} // namespace

LogSource sourceInPlaceOf(const LogSource& own, const std::vector<std::string>& paths,
                          bool isNewer) {
    LogSource source = own.withPath(paths.front());
    source.options.moreFiles.assign(paths.begin() + 1, paths.end());
    return !own.path.empty() && (own.path != source.path || isNewer) ? withoutAsOf(source) : source;
}

LogSource sourceWithMore(LogSource own, const std::vector<std::string>& paths) {
    for (const std::string& path : paths)
        own = own.withMore(path);
    return withoutAsOf(std::move(own));
}

std::optional<LogSource> offerToAppend(const OpenLogPtr& open,
                                       const std::vector<std::string>& paths) {
    if (!open || open->events->origin().format != LogFormat::Table || paths.size() != 1)
        return std::nullopt;
    try {
        return sourceWithMore(open->source, paths);
    } catch (const Failure&) {
        return std::nullopt; // It is part of the log already.
    }
}

LogSource giveOtherLog(Workspace& workspace, const std::vector<std::string>& paths) {
    replaceLog(workspace, paths.front());
    workspace.log.options.moreFiles.assign(paths.begin() + 1, paths.end());
    return withoutAsOf(workspace.log);
}

LogChange changeOfLog(const OpenLogPtr& earlier, const OpenLog& log, bool isSaidToBeNewer) {
    if (!earlier)
        return {};
    const bool hasSamePath = earlier->source.path == log.source.path;
    LogChange change;
    change.hasOtherFiles =
        !hasSamePath || earlier->source.options.moreFiles != log.source.options.moreFiles;
    change.isOtherExport =
        change.hasOtherFiles || earlier->events->hasFileChanged() || isSaidToBeNewer;
    // A log that was merely opened may be anyone's, and its exports must not tell of this one.
    change.isNewer = change.isOtherExport && (isSaidToBeNewer || hasSamePath);
    change.isUnrelated = !change.isNewer && !hasSamePath;
    return change;
}

} // namespace dltl::core

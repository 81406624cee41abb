#include "log/load.h"

#include "base/input_file.h"
#include "base/text.h"
#include "log/mod_reader.h"

namespace dltl::core {
namespace {

bool removeSuffix(std::string_view& path, std::string_view suffix) {
    const bool found = path.size() >= suffix.size() &&
                       equalsIgnoringCase(path.substr(path.size() - suffix.size()), suffix);
    if (found)
        path.remove_suffix(suffix.size());
    return found;
}

std::string locate(const std::string& path) {
    const bool isBare = pathWithoutLogSuffixes(path) == path;
    const std::vector<std::string> candidates =
        isBare ? std::vector{path + ".mod", path + ".mod.gz", path}
               : std::vector{path, path + ".gz"};
    for (const std::string& candidate : candidates)
        if (isFile(candidate))
            return candidate;
    if (isBare)
        throw Failure(concat("there is no such log: neither ", candidates[0], " nor ",
                             candidates[1], " exists"));
    return path;
}

} // namespace

std::string pathWithoutLogSuffixes(std::string_view path) {
    removeSuffix(path, ".gz");
    removeSuffix(path, ".mod");
    return std::string(path);
}

LoadedLog loadLog(const std::string& path, const LoadOptions& options, Job& job) {
    InputFile file(locate(path), job);
    return readMod(file, options);
}

} // namespace dltl::core

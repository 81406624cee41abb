#include "log/import/several_files.h"

#include "base/input_file.h"
#include "base/text.h"

#include <QFileInfo>

#include <set>

namespace dltl::core {
namespace {

/// The shortest that tell the sources apart; none if there is only one.
std::vector<std::string> namesOfSources(const std::vector<Source>& sources) {
    if (sources.size() == 1)
        return {""};
    std::vector<std::string> paths;
    std::vector<std::string> names;
    for (const Source& source : sources) {
        paths.push_back(source.nameInZip().empty()
                            ? source.path()
                            : concat(source.path(), '/', source.nameInZip()));
        names.push_back(withoutFolder(paths.back()));
    }
    return std::set(names.begin(), names.end()).size() == names.size() ? names : paths;
}

} // namespace

void refuseRepeatedFiles(const std::vector<std::string>& paths) {
    std::set<QString> seen;
    for (const std::string& path : paths)
        if (const QString real = QFileInfo(QString::fromStdString(path)).canonicalFilePath();
            !real.isEmpty() && !seen.insert(real).second)
            throw Failure("this file is given twice, which would double its events", Place{path});
}

Table readTables(const std::vector<Source>& sources, const LoadOptions& options,
                 const TableGuide& guide, Job& job, ImportReport& report) {
    const std::vector<std::string> names = namesOfSources(sources);
    TableBuilder builder(options, guide, job, report);
    for (std::size_t i = 0; i < sources.size(); ++i) {
        if (sources.size() > 1)
            job.beginStep(i, sources.size());
        sources[i].readInto(builder, names[i], job);
    }
    if (sources.size() > 1)
        job.beginStep(0, 1);
    return builder.finish();
}

} // namespace dltl::core

// What a file that the user opens or drops is for.
#pragma once

#include "base/diagnostic.h"
#include "base/job.h"

#include <map>
#include <string>
#include <vector>

namespace dltl::core {

enum class FileKind { Log, Workspace, Script, Rules, Declare, Python, Queries, Rdf, Model };

// For a dialog that asks for files.
inline constexpr std::string_view logFilePatterns =
    "*.xes *.xes.gz *.csv *.csv.gz *.tsv *.tsv.gz *.mod *.mod.gz *.xlsx *.xlsm *.parquet *.xml "
    "*.zip *.sqlite *.sqlite3 *.db *.jsonocel *.xmlocel *.json *.json.gz";
inline constexpr std::string_view otherFilePatterns =
    "*.pnml *.hoa *.dltlw *.rules *.decl *.txt *.init *.py *.rq *.nq *.nq.gz *.trig *.ttl *.nt "
    "*.rdf *.owl";

/// By its suffix. A .txt file is a log if it starts with a header that names a case and an
/// activity. Throws a Failure for a folder, unless it holds Synthea's output.
FileKind kindOfFile(const std::string& path, Job& job);

/// Whether these logs are the parts of one, as Synthea's tables or bundles are.
bool arePartsOfOneLog(const std::vector<std::string>& paths);

struct SortedFiles {
    std::map<FileKind, std::vector<std::string>> byKind; ///< With absolute paths.
    std::vector<Diagnostic> refusals;
};

/// For files that are opened together. Of logs, workspaces and models it keeps the first, unless
/// the logs are the parts of one. A database's URL loses its password.
SortedFiles sortFiles(const std::vector<std::string>& names, Job& job);

} // namespace dltl::core

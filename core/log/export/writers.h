// The writer of each format, and what they share.
#pragma once

#include "base/diagnostic.h"
#include "base/job.h"
#include "base/output_files.h"
#include "log/event_log.h"

#include <functional>

namespace dltl::core {

struct Export {
    const EventLog& log;
    OutputFiles& files;
    Job& job;
    std::vector<Diagnostic>& notes;
    std::vector<std::uint32_t> traces; ///< In the order of the file that was read.

    /// Tells the user how to read the file back. The parts are those of `compose`.
    void note(const auto&... parts) const {
        notes.emplace_back(compose(parts...)).severity = Severity::Note;
    }

    /// Writes the text of so many traces, and counts them as done.
    void finishTraces(std::string_view text, std::size_t count = 1) const {
        job.throwIfCancelled();
        files.write(text);
        job.advance(count);
    }
};

struct ExportedColumn {
    std::string name;
    const Column* column; ///< Null for the trace's id.
};

/// The attributes and atoms under their own names, so that formulas keep working. Then, under its
/// standard name, each role that needs it to be recognised by a reader.
std::vector<ExportedColumn> exportedColumns(const Export& selection,
                                            const std::function<bool(Role)>& needsStandardName);

/// In ISO 8601; nothing if no offset brings it within the years 1 to 9999.
std::optional<std::string> exportedDate(Moment moment);

void writeXes(const Export& selection);
void writeCsv(const Export& selection, char separator);
void writeMod(const Export& selection);

} // namespace dltl::core

// A log as text, for comparing with what a test expects.
#pragma once

#include "log/import/load.h"
#include "support/fixtures.h"

namespace dltl::test {

struct LogDump {
    std::shared_ptr<const core::EventLog> log;
    std::string
        events; ///< A line for each: its trace's id, its atoms, and the attributes asked for.
    std::string report; ///< A line for each finding.
    std::string error;  ///< "line N: message"
};

/// Dates show as dates. With no `attributes`, it shows all, as `name=value`, and leaves out None.
LogDump dumpFile(const std::string& path, const core::LoadOptions& options = {},
                 const std::vector<std::string>& attributes = {});

/// Loads the content under a name such as "log.csv". It fails the test if threads or the size of
/// blocks change anything.
LogDump dumpText(std::string_view name, std::string_view content,
                 const core::ImportOptions& options = {},
                 const std::vector<std::string>& attributes = {});

} // namespace dltl::test

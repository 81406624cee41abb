// An analysis as it is saved in a .dltlw file: a log, with the rules and macros that go with it.
#pragma once

#include "graph/files.h"
#include "log/import/import.h"
#include "session/macros.h"

namespace dltl::core {

inline constexpr std::string_view workspaceSuffix = ".dltlw";

struct Rule {
    std::string name;
    std::string formula;
    std::string description; ///< The sentence of the template that made the formula, if one did.

    bool operator==(const Rule&) const = default;
};

struct LogSource {
    std::string path; ///< Empty if there is no log.
    ImportOptions options;

    bool operator==(const LogSource&) const = default;
};

struct PropositionFile {
    std::string module; ///< What formulas call it, such as PROP.
    std::string path;

    bool operator==(const PropositionFile&) const = default;
};

/// Its paths are absolute. In the file they are relative, so that a folder can be moved whole.
struct Workspace {
    LogSource log;
    std::vector<Rule> rules;
    std::vector<MacroDefinition> macros;
    std::vector<PropositionFile> propositions;
    std::string formula; ///< What was in the editor.
    GraphFiles graph;
    std::string scope; ///< A formula; empty for all traces.
    std::string model; ///< The path of a process model, if there is one.

    bool operator==(const Workspace&) const = default;
};

/// Throws a Failure if the file is malformed, or holds anything that this version does not know.
Workspace readWorkspace(const std::string& path);

/// Replaces the file only once the new one is complete.
void writeWorkspace(const Workspace& workspace, const std::string& path);

} // namespace dltl::core

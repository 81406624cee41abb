// What a session answers. It prints nothing: the console and the window present these values.
#pragma once

#include "engine/checker.h"

#include <functional>
#include <variant>

namespace dltl::core {

/// From `_INFO`.
struct LogSummary {
    std::string path;
    std::size_t traceCount = 0;
    std::size_t eventCount = 0;
    std::size_t atomCount = 0;
    std::vector<std::string> columns; ///< Each a type letter and a name.
};

/// From `_WHO` and `_WHO_NOT`.
struct TraceList {
    std::string command;
    std::string formula;
    std::vector<std::string_view> ids; ///< They point into the log.
};

struct HelpText {
    std::string text;
};

/// From the commands that explain, compare or rank, and from a formula on a model.
struct Answer {
    std::string text; ///< Lines, each ending with a line break.
    std::string json; ///< The same as one object, on one line.
    // Of a formula on a model.
    bool isViolation = false;
    bool isUndecided = false;
};

struct FilesWritten {
    std::vector<std::string> paths;
};

/// An `@` line that is allowed. Whoever presents the session runs it, and decides where its
/// output goes.
struct ShellRequest {
    std::string command;
};

using Reply = std::variant<Diagnostic, CheckResult, LogSummary, TraceList, HelpText, Answer,
                           FilesWritten, ShellRequest>;
using ReplySink = std::function<void(const Reply&)>;

struct Rule;

/// Hears of each formula that a session checks, while the checker is as it was for it.
class CheckListener {
public:
    virtual ~CheckListener() = default;
    /// The warnings are those that the result does not hold.
    virtual void checked(const Rule& rule, const CheckResult& result,
                         const std::vector<std::string>& warnings, Checker& checker, Job& job) = 0;
    virtual void failed(const Rule& rule, const Diagnostic& fault) = 0;
};

} // namespace dltl::core

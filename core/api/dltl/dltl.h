// The DLTL checker as a C++ library. This header is the whole of its stable interface.
//
//     dltl::Session session(dltl::Log::load("orders.mod"));
//     const dltl::Result result = session.check("G (order -> F pay)");
//
// Text and paths are UTF-8. Traces and events are numbered from 0, and a number out of range
// throws std::out_of_range.
#pragma once

#include <cstddef>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace dltl {

/// A file or statement that cannot be read or run, or a check that was cancelled. `what()` is the
/// whole message, with its place.
class Error : public std::runtime_error {
public:
    Error(const std::string& message, std::size_t line, std::size_t column)
        : std::runtime_error(message), line_(line), column_(column) {}

    /// In the file, from 1; 0 if there is none.
    std::size_t line() const { return line_; }
    /// In the formula, in characters from 1; 0 if there is none.
    std::size_t column() const { return column_; }

private:
    std::size_t line_;
    std::size_t column_;
};

/// An immutable event log, whose traces are ordered by id. Cheap to copy, and safe to share between
/// threads.
class Log {
public:
    static Log load(const std::string& path);

    std::size_t traceCount() const;
    std::size_t eventCount() const;
    std::string traceId(std::size_t trace) const;
    std::size_t traceLength(std::size_t trace) const;
    std::vector<std::string> atoms() const;
    /// What loading had to say, such as a cell that was no number.
    std::vector<std::string> warnings() const;

private:
    friend class Session;
    struct Data;
    explicit Log(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

    std::shared_ptr<const Data> data_;
};

/// The outcome of one formula. Cheap to copy; it may outlive its session and its log.
class Result {
public:
    /// With its macros expanded.
    std::string formula() const;
    std::size_t satisfiedCount() const;
    std::size_t violatedCount() const;
    /// Of satisfying traces, not rounded.
    double percent() const;
    bool satisfies(std::size_t trace) const;
    bool holdsAt(std::size_t trace, std::size_t event) const;
    /// Reasons to doubt the result, such as an unknown atom or an expression that raised.
    std::vector<std::string> warnings() const;

private:
    friend class Session;
    struct Data;
    explicit Result(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

    std::shared_ptr<const Data> data_;
};

/// Macros, results and caches over one log. It runs one statement at a time, on every core, and
/// stays usable after an Error.
class Session {
public:
    explicit Session(const Log& log);
    Session(Session&&) noexcept;
    Session& operator=(Session&&) noexcept;
    ~Session();

    /// Checks text that stands for exactly one formula. It never runs a command.
    Result check(const std::string& formula);

    /// Runs a formula or a command such as `_SET` or `_WRITE`, and returns a result for each
    /// formula that its macros expand to. Shell lines are refused.
    std::vector<Result> execute(const std::string& statement);

    /// Stops the running statement, if there is one, with an Error. For another thread to call.
    void cancel();
    /// How far the running statement is, from 0 to 1. For another thread to call.
    double progress() const;

private:
    struct Data;
    std::unique_ptr<Data> data_;
};

} // namespace dltl

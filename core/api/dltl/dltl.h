// The DLTL checker as a C++ library. The headers in this folder are its stable interface.
//
//     dltl::Session session(dltl::Log::load("orders.mod"));
//     const dltl::Result result = session.check(R"(every "place" is followed by "ship")");
//
// Text and paths are UTF-8. Traces and events are numbered from 0, and a number out of range
// throws std::out_of_range. An object that has been moved from may only be assigned or destroyed.
#pragma once

#include <cstddef>
#include <exception>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace dltl {

namespace detail {
struct Access;
}

/// A file or formula that cannot be read or checked.
class Error : public std::exception {
public:
    /// The whole message, with its place.
    const char* what() const noexcept override;
    /// In the file, from 1; 0 if there is none.
    std::size_t line() const;
    /// In the formula, in characters from 1; 0 if there is none.
    std::size_t column() const;

    /// For a faulty sentence: one like it that can be checked. Empty if none is known.
    std::string mended() const;

private:
    friend detail::Access;
    Error() = default;
    struct Data;
    std::shared_ptr<const Data> data_;
};

/// Thrown by work whose Progress was cancelled. It is no Error.
class Cancelled : public std::exception {
public:
    const char* what() const noexcept override;
};

/// Lets another thread watch and stop a load or a check. Copies share their state.
class Progress {
public:
    Progress();

    /// It stays cancelled, so it does not matter whether the work has started yet.
    void cancel() const;
    /// Of the stage that is running, from 0 to 1. A check may have several.
    double fraction() const;

private:
    friend detail::Access;
    struct Data;
    std::shared_ptr<Data> data_;
};

/// How to read an XES log or a table. Each is the console's flag of that name; an empty one is
/// worked out from the file. Set them by name, since more may be added.
struct ImportOptions {
    std::string caseColumn;
    std::string activityColumn;
    std::string timestampColumn;
    std::string dateFormat;
    std::string decimal;
    std::string separator;
    std::string encoding;
    std::string classifier;
    std::string lifecycle;
    std::vector<std::string> atomColumns;
    std::string timeZone;
    std::string asOf;
    std::vector<std::string> moreCaseColumns; ///< With `caseColumn`, they are the case id.
    std::string startColumn;
    std::string timeOfDayColumn;
    std::string resourceColumn;
    std::string lifecycleColumn;
    std::string orderBy;
    std::string order;
    std::string sheet;
    std::vector<std::string> types;     ///< Each as `COLUMN=text`.
    std::vector<std::string> moreFiles; ///< Tables whose events join those of the first.
    std::string caseTable;
    bool exactNames = false;
    bool dropDuplicates = false;
    bool skipBadRows = false;
    std::string table;
    std::string query;
    std::string objectType;
    bool mergeOverlap = false;
};

/// An immutable event log, whose traces are ordered by id. Cheap to copy, and safe to share between
/// threads.
class Log {
public:
    /// Of any format that docs/formats.md lists.
    static Log load(const std::string& path, const ImportOptions& options = {},
                    const Progress& progress = {});

    std::size_t traceCount() const;
    std::size_t eventCount() const;
    std::string traceId(std::size_t trace) const;
    std::size_t traceLength(std::size_t trace) const;
    std::vector<std::string> atoms() const;
    /// What loading decided, changed or dropped.
    std::vector<std::string> importReport() const;
    /// The part of that which may make a verdict wrong, such as a cell that was no number.
    std::vector<std::string> warnings() const;

private:
    friend detail::Access;
    Log() = default;
    struct Data;
    std::shared_ptr<const Data> data_;
};

/// What a formula says of one trace.
enum class Outcome { Passed, NotApplicable, Pending, Unknown, Failed };

/// The result of one formula. Cheap to copy; it may outlive its session and its log.
class Result {
public:
    /// For a sentence, the one that it stands for.
    std::string formula() const;
    /// In its one spelling; empty if a formula was checked.
    std::string sentence() const;
    /// False for a trace that `in cases ...` leaves out. It is in no count, and is not applicable.
    bool covers(std::size_t trace) const;
    std::size_t count(Outcome outcome) const;
    Outcome outcome(std::size_t trace) const;
    /// Passed / (passed + failed); nothing if that is 0 / 0.
    std::optional<double> passRate() const;
    /// Those that passed or are not applicable. All others are violated.
    std::size_t satisfiedCount() const;
    std::size_t violatedCount() const;
    /// Of satisfying traces, not rounded.
    double percent() const;
    bool satisfies(std::size_t trace) const;
    bool holdsAt(std::size_t trace, std::size_t event) const;
    /// Reasons to doubt the result, such as an unknown atom or an expression that raised.
    std::vector<std::string> warnings() const;

private:
    friend detail::Access;
    Result() = default;
    struct Data;
    std::shared_ptr<const Data> data_;
};

/// Each is the console's flag of that name. Set them by name, since more may be added.
struct Settings {
    std::vector<std::string> knownActivities;
    std::vector<std::string> closedAfter;
    std::vector<std::string> workingHours; ///< Each as `Monday to Friday 08:00 to 17:00`.
    std::vector<std::string> holidays;     ///< Each as `2025-12-25`.
};

/// Checks formulas on one log, one at a time and on every core. It caches sub-formulas, so similar
/// formulas are quick, and it stays usable after an exception.
class Session {
public:
    explicit Session(const Log& log, const Settings& settings = {});
    Session(Session&&) noexcept;
    Session& operator=(Session&&) noexcept;
    ~Session();

    /// The text is a sentence or a formula: no command, macro or shell line.
    Result check(const std::string& rule, const Progress& progress = {});

private:
    struct Data;
    std::unique_ptr<Data> data_;
};

} // namespace dltl

// Messages for the user that know their place in a file and in a formula.
#pragma once

#include "base/text.h"

#include <cstddef>
#include <exception>
#include <functional>
#include <string>
#include <vector>

namespace dltl::core {

/// A half-open range of bytes in a statement.
struct Span {
    std::size_t begin = 0;
    std::size_t end = 0;

    bool operator==(const Span&) const = default;
};

/// A line of a file. Either part may be absent: an empty name, or line 0.
struct Place {
    std::string file;
    std::size_t line = 0;
};

enum class Severity { Note, Warning, Error, SyntaxError };

/// What a diagnostic is about, for code that acts on it. No code reads the message.
enum class DiagnosticCode {
    Other,
    NeedsPython, ///< Python could go on where the native code had to stop.
    MissingPythonModule,
    UnknownAtom,
    ChangedOnDisk,
    ExpressionRaised,
    UncertainScope,
    NoFindingsFile,
};

/// For programs: "unknown_activity".
std::string_view nameOf(DiagnosticCode code);

/// A part of a message that some readers need in other words: an option, or a cell of the log.
struct Mention {
    Span span;          ///< In the message.
    std::string option; ///< Such as `date-format`. Empty for a cell.
    /// For an option, the value that is named, if any. For a cell, the words that can replace it.
    std::string value;
};

struct Diagnostic {
    Severity severity = Severity::Error;
    std::string message;
    Span span;
    std::string source; ///< The statement that `span` points into, if there is one.
    Place place = Place();
    DiagnosticCode code = DiagnosticCode::Other;
    std::string name;              ///< The one that an UnknownAtom error refuses.
    std::vector<Mention> mentions; ///< In the order of the message. `compose` keeps them.

    /// For a faulty sentence: one like it that can be checked, if any is known.
    std::string mended;

    bool isError() const { return severity >= Severity::Error; }
    bool needsPython() const { return code == DiagnosticCode::NeedsPython; }

    /// The message with `words` in place of each option's flag (`value` is empty) and of each of
    /// its values that the message names.
    std::string
    worded(const std::function<std::string(std::string_view option, std::string_view value)>& words)
        const;

    /// The message without what it marked with `cellText`.
    std::string withoutCells() const;

    /// The 1-based character at which the span starts.
    std::size_t column() const;

    /// The message after its file and line, for use within another.
    std::string withPlace() const;

    /// The message with its place and, on further lines, the source with a caret under the span.
    std::string render() const;
};

/// Thrown when an operation cannot give a result. A partial result is never returned.
class Failure : public std::exception {
public:
    explicit Failure(Diagnostic diagnostic) : diagnostic_(std::move(diagnostic)) {}
    explicit Failure(std::string message, Place place = {});
    Failure(std::string message, Span span);
    Failure(Diagnostic diagnostic, Place place);

    static Failure syntax(std::string message, Span span);

    const Diagnostic& diagnostic() const { return diagnostic_; }
    const char* what() const noexcept override { return diagnostic_.message.c_str(); }

private:
    Diagnostic diagnostic_;
};

void appendText(Diagnostic& out, const Diagnostic& part);

/// Like `concat`, but a part may be a Diagnostic, whose mentions are kept. It gives an error.
template <typename... Parts>
Diagnostic compose(const Parts&... parts) {
    Diagnostic out;
    const auto append = [&]<typename Part>(const Part& part) {
        if constexpr (std::is_same_v<Part, Diagnostic>)
            appendText(out, part);
        else
            appendText(out.message, part);
    };
    (append(parts), ...);
    return out;
}

/// A part for `compose`: "--date-format".
Diagnostic optionFlag(std::string_view option);
/// A part for `compose`: some of an option's values, such as "dmy or mdy".
Diagnostic optionValues(std::string_view option, std::initializer_list<std::string_view> values,
                        std::string_view separator = ", ");
/// A part for `compose`: "--decimal point".
Diagnostic optionWithValue(std::string_view option, std::string_view value);
/// A part for `compose` that quotes a cell of the log, and what `withoutCells` says instead.
Diagnostic cellText(std::string text, std::string instead = {});

/// The error for a log that is not UTF-8.
Diagnostic notUtf8Log();

/// The error for what only Python itself can do.
Diagnostic pythonWanted(std::string_view feature, Span span = {});

Diagnostic warning(std::string message, Span span = {});
Diagnostic warning(std::string message, Place place);

} // namespace dltl::core

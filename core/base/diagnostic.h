// Messages for the user that know their place in a file and in a formula.
#pragma once

#include <cstddef>
#include <exception>
#include <string>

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
};

struct Diagnostic {
    Severity severity = Severity::Error;
    std::string message;
    Span span;
    std::string source; ///< The statement that `span` points into, if there is one.
    Place place;
    DiagnosticCode code = DiagnosticCode::Other;

    bool isError() const { return severity >= Severity::Error; }
    bool needsPython() const { return code == DiagnosticCode::NeedsPython; }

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

    static Failure syntax(std::string message, Span span);

    const Diagnostic& diagnostic() const { return diagnostic_; }
    const char* what() const noexcept override { return diagnostic_.message.c_str(); }

private:
    Diagnostic diagnostic_;
};

/// The error for what only Python itself can do.
Diagnostic pythonWanted(std::string_view feature, Span span = {});

Diagnostic warning(std::string message, Span span = {});
Diagnostic warning(std::string message, Place place);

} // namespace dltl::core

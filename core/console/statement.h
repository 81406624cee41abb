// From lines of input to statements: formulas, commands, comments and shell lines.
#pragma once

#include "base/diagnostic.h"

#include <iosfwd>
#include <optional>
#include <vector>

namespace dltl::core {

enum class StatementKind { Nothing, Shell, Command, Formula };

/// Of trimmed text. A comment is Nothing.
StatementKind kindOfStatement(std::string_view text);

class Statement {
public:
    Statement() = default;
    explicit Statement(std::string_view line, Place place = {}) { append(line, std::move(place)); }

    /// Trimmed, with its lines joined by spaces.
    const std::string& text() const { return text_; }
    /// Set once the statement has passed the length limit; its text is then incomplete.
    bool isTooLong() const { return isTooLong_; }

    void append(std::string_view line, Place place);

    /// Gives a diagnostic about `source` its file and line. If `source` is this statement's own
    /// text, and not an expansion of it, the span moves to the line as it was typed.
    Diagnostic locate(Diagnostic diagnostic, std::string_view source) const;

private:
    struct Line {
        std::string typed;
        Place place;
        std::size_t offset; ///< Of its trimmed text, in the statement's.
    };

    std::string text_;
    std::vector<Line> lines_;
    bool isTooLong_ = false;
};

/// Each line is a statement or, in multi-line mode, each stretch up to a `$` outside quotes.
class StatementSplitter {
public:
    explicit StatementSplitter(bool isMultiLine) : isMultiLine_(isMultiLine) {}

    /// The statement that this line completes, if any.
    std::optional<Statement> addLine(std::string_view line, Place place);
    bool isPending() const { return !pending_.text().empty(); }
    /// Takes what is left unfinished, as the end of input does.
    Statement takePending();

private:
    std::size_t findTerminator(std::string_view line);

    bool isMultiLine_;
    Statement pending_;
    bool isInDataExpression_ = false;
};

/// Reads lines that end with LF, CRLF or CR, without waiting for more input than the line.
class LineReader {
public:
    explicit LineReader(std::istream& input) : input_(input) {}

    /// A byte order mark is dropped. A line past the length limit is cut just after the limit.
    std::optional<std::string> next();

private:
    std::istream& input_;
    bool afterCarriageReturn_ = false;
};

} // namespace dltl::core

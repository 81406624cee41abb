#include "console/statement.h"

#include "base/limits.h"
#include "base/text.h"
#include "formula/lexer.h"
#include "formula/spelling.h"

#include <algorithm>
#include <istream>
#include <utility>

namespace dltl::core {

StatementKind kindOfStatement(std::string_view text) {
    if (text.empty() || text.starts_with(';'))
        return StatementKind::Nothing;
    if (text.starts_with('@'))
        return StatementKind::Shell;
    return isCommandWord(splitFirstWord(text).first) ? StatementKind::Command
                                                     : StatementKind::Formula;
}

void Statement::append(std::string_view line, Place place) {
    const std::string_view content = trimmed(line);
    if (content.empty() || isTooLong_)
        return;
    isTooLong_ = text_.size() + line.size() > limits::lineBytes;
    if (!text_.empty())
        text_ += ' ';
    lines_.push_back({std::string(isTooLong_ ? "" : line), std::move(place), text_.size()});
    text_ += content;
}

Diagnostic Statement::locate(Diagnostic diagnostic, std::string_view source) const {
    if (lines_.empty() || !diagnostic.place.file.empty())
        return diagnostic;
    diagnostic.place = lines_.front().place;
    if (diagnostic.span == Span{})
        return diagnostic;
    if (source != text_) {
        diagnostic.source = source;
        return diagnostic;
    }
    const Line& line = *std::find_if(lines_.rbegin(), lines_.rend(), [&](const Line& candidate) {
        return candidate.offset <= diagnostic.span.begin;
    });
    const std::size_t indent = line.typed.size() - trimmedLeft(line.typed).size();
    diagnostic.place = line.place;
    diagnostic.source = line.typed;
    diagnostic.span = {diagnostic.span.begin - line.offset + indent,
                       diagnostic.span.end - line.offset + indent};
    return diagnostic;
}

std::optional<Statement> StatementSplitter::addLine(std::string_view line, Place place) {
    const std::size_t end = isMultiLine_ ? findTerminator(line) : line.size();
    pending_.append(line.substr(0, end), std::move(place));
    return end == std::string_view::npos ? std::nullopt : std::optional(takePending());
}

Statement StatementSplitter::takePending() {
    isInDataExpression_ = false;
    return std::exchange(pending_, {});
}

std::size_t StatementSplitter::findTerminator(std::string_view line) {
    constexpr std::size_t npos = std::string_view::npos;
    // The apostrophe of "don't" in a comment must not swallow the statements after it. So only a
    // data expression may stay open at the end of a line.
    const bool isComment =
        (pending_.text().empty() ? trimmed(line) : pending_.text()).starts_with(';');
    for (std::size_t at = 0; at < line.size(); ++at) {
        if (isInDataExpression_) {
            isInDataExpression_ = line[at] != '"';
        } else if (line[at] == '$') {
            return at;
        } else if (line[at] == '"' || line[at] == '\'') {
            const bool isApostrophe = isComment && isWordCharacter(characterBefore(line, at).value);
            const std::size_t end = isApostrophe ? npos : quotedEnd(line, at);
            if (end != npos)
                at = end - 1;
            else
                isInDataExpression_ = line[at] == '"' && !isComment;
        }
    }
    return npos;
}

std::optional<std::string> LineReader::next() {
    using Traits = std::istream::traits_type;
    std::streambuf& buffer = *input_.rdbuf();
    Traits::int_type c = buffer.sbumpc();
    if (afterCarriageReturn_ && c == '\n')
        c = buffer.sbumpc();
    if (c == Traits::eof())
        return std::nullopt;

    std::string line;
    for (; c != Traits::eof() && c != '\n' && c != '\r'; c = buffer.sbumpc())
        if (line.size() <= limits::lineBytes + byteOrderMark.size())
            line += Traits::to_char_type(c);
    afterCarriageReturn_ = c == '\r';
    if (line.starts_with(byteOrderMark))
        line.erase(0, byteOrderMark.size());
    return line;
}

} // namespace dltl::core

#include "base/diagnostic.h"

#include "base/text.h"

#include <algorithm>

namespace dltl::core {
namespace {

std::string_view label(Severity severity) {
    switch (severity) {
    case Severity::Note:
        return "Note";
    case Severity::Warning:
        return "Warning";
    case Severity::SyntaxError:
        return "Syntax error";
    case Severity::Error:
        break;
    }
    return "Error";
}

std::vector<std::string> partsOf(const Place& place) {
    std::vector<std::string> parts;
    if (!place.file.empty())
        parts.push_back(place.file);
    if (place.line > 0)
        parts.push_back(concat("line ", place.line));
    return parts;
}

/// The source around the span, cut to fit a terminal, and the caret line under it.
std::string excerptWithCaret(const std::string& source, Span span) {
    constexpr std::size_t context = 60;
    constexpr std::size_t width = 110;
    const std::u32string text = toCodePoints(source);
    const std::size_t begin = characterCount(std::string_view(source).substr(0, span.begin));
    const std::size_t end = characterCount(std::string_view(source).substr(0, span.end));
    const std::size_t from =
        text.size() > width && begin > context ? std::min(begin - context, text.size()) : 0;
    const std::size_t to = std::min(text.size(), from + width);

    std::u32string shown = text.substr(from, to - from);
    std::replace_if(
        shown.begin(), shown.end(), [](char32_t c) { return c < U' '; }, U' ');
    const std::string_view lead = from > 0 ? "..." : "";
    const std::size_t underlined = std::min(end, to) > begin ? std::min(end, to) - begin - 1 : 0;
    return concat("\n  ", lead, toUtf8(shown), to < text.size() ? "..." : "", "\n  ",
                  std::string(lead.size() + begin - from, ' '), "^", std::string(underlined, '~'));
}

} // namespace

std::size_t Diagnostic::column() const {
    return characterCount(std::string_view(source).substr(0, span.begin)) + 1;
}

std::string Diagnostic::withPlace() const {
    const std::string where = join(partsOf(place), ", ");
    return concat(where, where.empty() ? "" : ": ", message);
}

std::string Diagnostic::render() const {
    const bool hasCaret = !source.empty() && span != Span{};
    std::vector<std::string> where = partsOf(place);
    if (hasCaret)
        where.push_back(concat("column ", column()));
    return concat(label(severity), ": ", join(where, ", "), where.empty() ? "" : ": ", message,
                  hasCaret ? excerptWithCaret(source, span) : "");
}

Failure::Failure(std::string message, Place place)
    : diagnostic_{.message = std::move(message), .place = std::move(place)} {}

Failure::Failure(std::string message, Span span)
    : diagnostic_{.message = std::move(message), .span = span} {}

Failure Failure::syntax(std::string message, Span span) {
    return Failure(Diagnostic{Severity::SyntaxError, std::move(message), span});
}

Diagnostic pythonWanted(std::string_view feature, Span span) {
    return {.message = concat(feature, " needs Python"),
            .span = span,
            .code = DiagnosticCode::NeedsPython};
}

Diagnostic warning(std::string message, Span span) {
    return {Severity::Warning, std::move(message), span};
}

Diagnostic warning(std::string message, Place place) {
    return {
        .severity = Severity::Warning, .message = std::move(message), .place = std::move(place)};
}

} // namespace dltl::core

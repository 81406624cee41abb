#include "base/diagnostic.h"

#include <algorithm>
#include <array>

namespace dltl::core {
namespace {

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
    std::ranges::replace_if(
        shown, [](char32_t c) { return c < U' '; }, U' ');
    const std::string_view lead = from > 0 ? "..." : "";
    const std::size_t underlined = std::min(end, to) > begin ? std::min(end, to) - begin - 1 : 0;
    return concat("\n  ", lead, toUtf8(shown), to < text.size() ? "..." : "", "\n  ",
                  std::string(lead.size() + begin - from, ' '), "^", std::string(underlined, '~'));
}

/// The message, with each mention replaced by what `replacement` gives for it and its text.
template <typename Replacement>
std::string replaceMentions(const Diagnostic& diagnostic, const Replacement& replacement) {
    std::string text = diagnostic.message;
    for (auto it = diagnostic.mentions.rbegin(); it != diagnostic.mentions.rend(); ++it) {
        const std::size_t length = it->span.end - it->span.begin;
        text.replace(it->span.begin, length, replacement(*it, text.substr(it->span.begin, length)));
    }
    return text;
}

Diagnostic mentionOf(std::string text, std::string_view option, std::string value) {
    const Span whole{0, text.size()};
    return {.message = std::move(text),
            .mentions = {{whole, std::string(option), std::move(value)}}};
}

} // namespace

std::string Diagnostic::worded(
    const std::function<std::string(std::string_view option, std::string_view value)>& words)
    const {
    return replaceMentions(*this, [&](const Mention& mention, const std::string& text) {
        return mention.option.empty() ? text : words(mention.option, mention.value);
    });
}

std::string Diagnostic::withoutCells() const {
    return replaceMentions(*this, [](const Mention& mention, const std::string& text) {
        return mention.option.empty() ? mention.value : text;
    });
}

std::size_t Diagnostic::column() const {
    return characterCount(std::string_view(source).substr(0, span.begin)) + 1;
}

std::string Diagnostic::withPlace() const {
    const std::string where = join(partsOf(place), ", ");
    return concat(where, where.empty() ? "" : ": ", message);
}

std::string Diagnostic::render() const {
    constexpr std::array labels = {"Note", "Warning", "Error", "Syntax error"};
    const bool hasCaret = !source.empty() && span != Span{};
    std::vector<std::string> where = partsOf(place);
    if (hasCaret)
        where.push_back(concat("column ", column()));
    return concat(labels[static_cast<std::size_t>(severity)], ": ",
                  withoutControls(join(where, ", ")), where.empty() ? "" : ": ",
                  withoutControls(message + (hasCaret ? excerptWithCaret(source, span) : ""),
                                  LineBreaks::Keep),
                  mended.empty() ? "" : "\nTry: " + withoutControls(mended));
}

Failure::Failure(std::string message, Place place)
    : diagnostic_{.message = std::move(message), .place = std::move(place)} {}

Failure::Failure(std::string message, Span span)
    : diagnostic_{.message = std::move(message), .span = span} {}

Failure::Failure(Diagnostic diagnostic, Place place) : diagnostic_(std::move(diagnostic)) {
    diagnostic_.place = std::move(place);
}

Failure Failure::syntax(std::string message, Span span) {
    return Failure(Diagnostic{Severity::SyntaxError, std::move(message), span});
}

void appendText(Diagnostic& out, const Diagnostic& part) {
    const std::size_t offset = out.message.size();
    for (const auto& [span, option, value] : part.mentions)
        out.mentions.push_back({{offset + span.begin, offset + span.end}, option, value});
    out.message += part.message;
}

Diagnostic optionFlag(std::string_view option) {
    return mentionOf(concat("--", option), option, {});
}

Diagnostic optionValues(std::string_view option, std::initializer_list<std::string_view> values,
                        std::string_view separator) {
    Diagnostic out;
    for (const std::string_view value : values) {
        out.message += out.message.empty() ? "" : separator;
        appendText(out, mentionOf(std::string(value), option, std::string(value)));
    }
    return out;
}

Diagnostic optionWithValue(std::string_view option, std::string_view value) {
    return compose(optionFlag(option), ' ', optionValues(option, {value}));
}

Diagnostic cellText(std::string text, std::string instead) {
    return mentionOf(std::move(text), {}, std::move(instead));
}

std::string_view nameOf(DiagnosticCode code) {
    constexpr auto names = std::to_array<std::string_view>(
        {"other", "needs_python", "missing_python_module", "unknown_activity", "changed_on_disk",
         "expression_raised", "uncertain_scope", "no_findings_file"});
    return names[static_cast<std::size_t>(code)];
}

Diagnostic notUtf8Log() {
    return compose("this is not UTF-8 text; name the file's encoding, as in ",
                   optionWithValue("encoding", "windows-1252"), " or ",
                   optionWithValue("encoding", "UTF-16"));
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

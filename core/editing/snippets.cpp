#include "editing/snippets.h"

#include "base/text.h"
#include "expr/escapes.h"
#include "formula/glossary.h"
#include "formula/lexer.h"
#include "formula/spelling.h"
#include "table/dates/dates.h"

#include <cmath>

namespace dltl::core {
namespace {

void readOpenExpression(std::string_view text, std::size_t start, TypingPlace& place) {
    place.expression = start;
    for (const char c : text.substr(start, text.find(')', start) - start))
        if (c >= 'a' && c <= 'z')
            place.listedVariables += c;
    for (std::size_t at = start; at < text.size(); ++at)
        if (text[at] == '\'' && text[at - 1] != '\\')
            place.quote = place.quote ? std::nullopt : std::optional(at);
}

/// A space, unless the text before the cursor ends in something that a name can follow.
std::string_view gapAfter(std::string_view beforeCursor) {
    const char32_t last = characterBefore(beforeCursor, beforeCursor.size()).value;
    return beforeCursor.empty() || isSpace(last) ||
                   std::u32string_view(U"([{!").find(last) != std::u32string_view::npos
               ? ""
               : " ";
}

char unusedVariable(std::string_view bound) {
    constexpr std::string_view letters = "xyzwvutsrqponmlkjihgfedcba";
    return letters[std::min(letters.find_first_not_of(bound), letters.size() - 1)];
}

/// The variable to read, and what must surround an expression that reads it.
struct Frame {
    char variable;
    Snippet around;
};

Frame frameAt(std::string_view beforeCursor) {
    const TypingPlace place = typingPlace(beforeCursor);
    if (place.expression && place.listedVariables.empty())
        return {'x', {beforeCursor.ends_with('"') ? "(x)" : ""}};
    if (place.expression)
        return {place.listedVariables.back(), {std::string(gapAfter(beforeCursor))}};
    if (beforeCursor.ends_with(".(") && !place.boundVariables.empty())
        return {place.boundVariables.back(),
                {concat("\"(", place.boundVariables.back(), ')'), "\""}};
    const char unused = unusedVariable(place.boundVariables);
    return {unused, {concat(gapAfter(beforeCursor), unused, ".(\"(", unused, ')'), "\")"}};
}

} // namespace

TypingPlace typingPlace(std::string_view beforeCursor) {
    TypingPlace place;
    std::string binders; // For each open bracket, its freeze's letter or a space.
    char freeze = ' ';
    for (Token token = nextToken(beforeCursor, 0); token.kind != TokenKind::End;
         token = nextToken(beforeCursor, token.span.end)) {
        if (token.kind == TokenKind::Open)
            binders += freeze;
        if (token.kind == TokenKind::Close && !binders.empty())
            binders.pop_back();
        if (token.kind == TokenKind::Unclosed && token.text.starts_with('"'))
            readOpenExpression(beforeCursor, token.span.begin, place);
        else if (token.kind == TokenKind::Unclosed)
            place.quote = token.span.begin;
        freeze = token.kind == TokenKind::Freeze ? token.text[0] : ' ';
    }
    for (const char letter : binders)
        if (letter != ' ' && place.boundVariables.find(letter) == std::string::npos)
            place.boundVariables += letter;
    return place;
}

Snippet wordSnippet(std::string_view word, std::string_view beforeCursor) {
    return {concat(gapAfter(beforeCursor), word)};
}

Snippet operatorSnippet(Op op, std::string_view beforeCursor) {
    const std::string bound = typingPlace(beforeCursor).boundVariables;
    if (op == Op::Freeze)
        return {concat(gapAfter(beforeCursor), unusedVariable(bound), ".("), ")"};
    if (op == Op::Data && bound.empty())
        return frameAt(beforeCursor).around;
    if (op == Op::Data)
        return {concat(gapAfter(beforeCursor), "\"(", joinLetters(bound, ","), ')'), "\""};
    std::string_view usage = glossaryEntry(op)->usage;
    if (usage.starts_with("f "))
        usage = usage.substr(2, usage.size() - 3);
    else if (usage.ends_with('f'))
        usage.remove_suffix(1);
    return wordSnippet(usage, beforeCursor);
}

Snippet atomSnippet(std::string_view atom, std::string_view beforeCursor) {
    const TypingPlace place = typingPlace(beforeCursor);
    if (place.quote)
        return {place.expression ? escapedForDataString(atom) : escapedAtom(atom)};
    return {concat(gapAfter(beforeCursor),
                   place.expression ? literalOf(Value::ofStr(atom)) : atomText(atom))};
}

Snippet attributeSnippet(const Column& column, const EventLog& log, std::string_view beforeCursor) {
    const TypingPlace place = typingPlace(beforeCursor);
    if (place.quote)
        return atomSnippet(column.name, beforeCursor);
    if (place.expression && beforeCursor.ends_with('['))
        return {attributeKey(column, log)};
    const auto [variable, around] = frameAt(beforeCursor);
    return {concat(around.before, variable, '[', attributeKey(column, log), ']'), around.after};
}

Snippet callSnippet(std::string_view module, std::string_view function,
                    std::string_view beforeCursor) {
    const Snippet around = frameAt(beforeCursor).around;
    return {concat(around.before, module, '.', function, '('), ')' + around.after};
}

Snippet eventCallSnippet(std::string_view function, std::string_view key, std::string_view argument,
                         std::string_view beforeCursor) {
    const auto [variable, around] = frameAt(beforeCursor);
    return {concat(around.before, function, '(', variable, '[', key, "], ", argument, ')',
                   around.after)};
}

Snippet conditionSnippet(const Column& column, EventIndex event, const EventLog& log,
                         std::string_view beforeCursor) {
    const Value value = column.at(event);
    const std::optional<Moment> moment = log.isClassic() ? std::nullopt : column.momentAt(event);
    const std::optional<std::string> date = moment ? formatDate(*moment) : std::nullopt;
    if (column.type == ColumnType::Atom)
        return atomSnippet(textOf(value), beforeCursor);
    const auto [variable, around] = frameAt(beforeCursor);
    const std::string cell = concat(variable, '[', attributeKey(column, log), ']');
    const bool isNan = value.is(Value::Kind::Float) && std::isnan(value.real());
    return {
        concat(around.before, cell,
               isNan ? " != " + cell
               : value.is(Value::Kind::None)
                   ? " is None"
                   : " == " + literalOf(date && column.holdsDates() ? Value::ofStr(*date) : value),
               around.after)};
}

} // namespace dltl::core

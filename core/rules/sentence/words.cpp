#include "rules/sentence/words.h"

#include "base/limits.h"
#include "base/qt_text.h"
#include "base/text.h"
#include "formula/spelling.h"
#include "log/display.h"
#include "table/dates/dates.h"

#include <QRegularExpression>

namespace dltl::core {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

bool isDoubleQuote(char32_t c) {
    return c == U'"' || c == U'“' || c == U'”' || c == U'„';
}

bool isSingleQuote(char32_t c) {
    return c == U'\'' || c == U'‘' || c == U'’';
}

/// The end of a word. An apostrophe or a colon inside it is part of it.
std::size_t plainWordEnd(std::string_view text, std::size_t offset) {
    for (std::size_t end = wordEnd(text, offset);;) {
        const Character next = characterAt(text, end);
        const bool joins =
            end > offset && (isSingleQuote(next.value) || next.value == U':' || next.value == U'.');
        if (!joins || wordEnd(text, end + next.bytes) == end + next.bytes)
            return end;
        end = wordEnd(text, end + next.bytes);
    }
}

/// Only `\u{..}` is an escape, since names in logs have backslashes of their own.
std::string withoutEscapes(std::string_view text) {
    std::string plain;
    for (std::size_t at = 0; (at = text.find("\\u{")) != nowhere;) {
        const std::size_t close = std::min(text.find('}', at), text.size() - 1);
        plain += concat(text.substr(0, at), unescapedAtom(text.substr(at, close + 1 - at)));
        text.remove_prefix(close + 1);
    }
    return plain.append(text);
}

Word enclosedWord(std::string_view text, Span span) {
    const Character open = characterAt(text, span.begin);
    const std::string_view inside =
        text.substr(span.begin + open.bytes,
                    span.end - span.begin - open.bytes - characterBefore(text, span.end).bytes);
    if (open.value == U'[')
        return {Word::Kind::Bracketed, withoutEscapes(inside), span};
    return {Word::Kind::Quoted,
            open.value == U'\'' ? unescapedAtom(inside)
                                : withoutEscapes(qt(inside).replace("\"\"", "\"").toStdString()),
            span, inside.find('*') != nowhere};
}

Word numberWord(std::string_view text, std::size_t begin) {
    static const QRegularExpression date(
        R"(\A\d{4}-\d\d-\d\d([ T]\d\d?:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)?)?(?!\d))");
    static const QRegularExpression otherDate(
        R"(\A(\d{4}([-/.])\d\d?\2\d\d?|\d\d?([-/.])\d\d?\3(\d{4}|\d\d))(?!\d))");
    static const QRegularExpression clock(R"(\A(([01]?\d|2[0-3]):[0-5]\d|24:00)(?![\d:]))");
    static const QRegularExpression withCommas(R"(\A[1-9]\d{0,2}(,\d{3})+(?!\d)(\.\d+)?)");
    static const QRegularExpression withDots(R"(\A[1-9]\d{0,2}((\.\d{3}){2,}|\.000)(?!\d))");
    static const QRegularExpression number(R"(\A\d*\.?\d+([eE][-+]?\d+)?)");
    constexpr std::size_t longest = 400;
    const QString rest = qt(text.substr(begin, longest));
    std::string found;
    const auto sees = [&](const QRegularExpression& shape) {
        return !(found = shape.match(rest).captured().toStdString()).empty();
    };
    const auto refusal = [&](std::string message, const std::optional<std::string>& mend) {
        return sentenceFault(std::move(message), text, {begin, begin + found.size()}, mend,
                             Severity::SyntaxError);
    };
    if (sees(date)) {
        if (!readDate(found).certain)
            throw refusal(concat(cited(found), " is no date"), std::nullopt);
        return {Word::Kind::Date, found, {begin, begin + found.size()}};
    }
    if (sees(clock))
        return {Word::Kind::Clock, found, {begin, begin + found.size()}};
    if (sees(otherDate)) {
        const DateReadings ways = readDate(found);
        const std::optional<double> only = ways.certain       ? ways.certain
                                           : !ways.monthFirst ? ways.dayFirst
                                           : !ways.dayFirst   ? ways.monthFirst
                                                              : std::nullopt;
        throw refusal("a date is written with its year first, as in 2024-03-01",
                      only ? std::optional(dayText(*only)) : std::nullopt);
    }
    if (const bool hasCommas = sees(withCommas); hasCommas || sees(withDots))
        throw refusal("a number has no thousands marks, and in a list a space follows each comma",
                      qt(found).remove(hasCommas ? ',' : '.').toStdString());
    sees(number);
    return {Word::Kind::Number, found, {begin, begin + found.size()}};
}

Word wordAt(std::string_view text, std::size_t at) {
    const std::string_view rest = text.substr(at);
    if (const std::size_t end = enclosedEnd(text, at); end == nowhere)
        throw Failure::syntax(rest[0] == '[' ? "this bracket is never closed"
                                             : "this quote is never closed",
                              {at, at + characterAt(text, at).bytes});
    else if (end > at)
        return enclosedWord(text, {at, end});
    if (leadingDigits(rest.substr(rest.starts_with('.') ? 1 : 0)) > 0)
        return numberWord(text, at);
    if (const std::size_t end = plainWordEnd(text, at); end > at)
        return {Word::Kind::Plain,
                qt(text.substr(at, end - at)).replace(u'’', u'\'').toStdString(),
                {at, end}};
    std::size_t length = rest.starts_with('?') ? wordEnd(rest, 1) : characterAt(text, at).bytes;
    for (const std::string_view pair : {"==", "!=", "<>", "<=", ">=", "=<", "=>"})
        length = rest.starts_with(pair) ? pair.size() : length;
    return {Word::Kind::Symbol, std::string(rest.substr(0, length)), {at, at + length}};
}

std::string escapeOf(char32_t c) {
    return concat("\\u{", hexText(c, 1), '}');
}

/// With an escape for each of `special`, and for what could start a line, a macro or an escape.
std::string withEscapesFor(std::string_view text, std::string_view special) {
    std::string escaped;
    for (std::size_t at = 0; at < text.size();) {
        const auto [c, bytes] = characterAt(text, at);
        escaped += needsEscape(text, at) || special.find(text[at]) != nowhere ||
                           text.substr(at).starts_with("\\u{")
                       ? escapeOf(c)
                       : std::string(text.substr(at, bytes));
        at += bytes;
    }
    return escaped;
}

} // namespace

std::size_t enclosedEnd(std::string_view text, std::size_t offset) {
    const Character open = characterAt(text, offset);
    const bool isSingle =
        isSingleQuote(open.value) && !isWordCharacter(characterBefore(text, offset).value);
    if (!isSingle && !isDoubleQuote(open.value) && open.value != U'[')
        return offset;
    int depth = 1;
    for (std::size_t at = offset + open.bytes; at < text.size();) {
        const auto [c, bytes] = characterAt(text, at);
        at += std::max<std::size_t>(bytes, 1);
        const char32_t next = characterAt(text, at).value;
        if ((open.value == U'"' && c == U'"' && next == U'"') ||
            (open.value == U'\'' && c == U'\\' && (next == U'\'' || next == U'\\')))
            ++at;
        else if (open.value == U'['   ? (depth += c == U'['   ? 1
                                                  : c == U']' ? -1
                                                              : 0) == 0
                 : isSingle           ? isSingleQuote(c) && !isWordCharacter(next)
                 : open.value == U'"' ? c == U'"'
                                      : isDoubleQuote(c))
            return at;
    }
    // An editor may have curled only the closing quote.
    const std::size_t curly = open.value == U'"' ? text.find("”", offset) : nowhere;
    return curly == nowhere ? nowhere : curly + std::string_view("”").size();
}

std::vector<Word> wordsOfSentence(std::string_view text) {
    if (text.size() > limits::sentenceBytes)
        throw Failure::syntax(
            concat("the sentence is longer than the limit of ", limits::sentenceBytes >> 20, " MB"),
            {});
    if (!isText(text))
        throw Failure::syntax(std::string(notTextMessage), {});
    std::vector<Word> words;
    for (std::size_t at = 0; (at = text.size() - trimmedLeft(text.substr(at)).size()) < text.size();
         at = words.back().span.end) {
        if (const std::size_t end = blankEnd(text, at); end > at)
            throw Failure::syntax("this blank has yet to be filled in", {at, end});
        words.push_back(wordAt(text, at));
    }
    if (!words.empty() && words.back().kind == Word::Kind::Symbol && words.back().text == ".")
        words.pop_back();
    const std::size_t end = words.empty() ? 0 : words.back().span.end;
    words.push_back({.span = {end, end + 1}});
    return words;
}

std::size_t blankEnd(std::string_view text, std::size_t offset) {
    constexpr std::string_view closing = "›";
    const std::size_t close =
        text.substr(offset).starts_with("‹") ? text.find(closing, offset) : nowhere;
    return close == nowhere ? offset : close + closing.size();
}

std::string escapedInSentence(std::string_view text, bool keepsWildcards) {
    return withEscapes(withEscapesFor(text, keepsWildcards ? "" : "*"), "\"", "\"");
}

std::string quotedInSentence(std::string_view text, bool keepsWildcards) {
    return concat('"', escapedInSentence(text, keepsWildcards), '"');
}

bool isAmongWords(std::string_view word, std::string_view words) {
    return std::ranges::any_of(split(words, ' '),
                               [&](std::string_view it) { return equalsIgnoringCase(it, word); });
}

bool isReservedWord(std::string_view word) {
    static const std::vector<std::string_view> reserved =
        split("a an the and or not no is are has have with of in by to than every each within "
              "before after between contains true false",
              ' ');
    return std::ranges::any_of(reserved,
                               [&](std::string_view it) { return equalsIgnoringCase(it, word); });
}

std::string attributeInSentence(std::string_view name, bool mustBracket) {
    const bool isKeyword =
        isReservedWord(name) ||
        isAmongWords(
            name, "event events number total sum count average highest lowest first last same "
                  "different another both either only exactly max min mean latest largest smallest "
                  "maximum minimum its someone somebody step steps");
    if (!mustBracket && !isKeyword && !name.empty() && !isAsciiDigit(name[0]) &&
        plainWordEnd(name, 0) == name.size() && name.find("’") == nowhere)
        return std::string(name);
    const std::string plain = concat('[', withEscapesFor(name, ""), ']');
    return enclosedEnd(plain, 0) == plain.size() ? plain
                                                 : concat('[', withEscapesFor(name, "[]"), ']');
}

Failure sentenceFault(std::string message, std::string_view sentence, Span span,
                      const std::optional<std::string>& replacement, Severity severity) {
    Diagnostic fault{severity, std::move(message), span};
    if (replacement && span.begin <= sentence.size())
        fault.mended = concat(sentence.substr(0, span.begin), *replacement,
                              sentence.substr(std::min(span.end, sentence.size())));
    return Failure(std::move(fault));
}

} // namespace dltl::core

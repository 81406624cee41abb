#include "rules/sentence/recognition.h"

#include "base/text.h"
#include "formula/lexer.h"
#include "formula/spelling.h"
#include "rules/sentence/words.h"

#include <algorithm>

namespace dltl::core {
namespace {

/// The first offset outside quotes and brackets at which `isWanted` holds, or the text's size.
std::size_t findOutside(std::string_view text, bool (*isWanted)(std::string_view rest)) {
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (isWanted(text.substr(at)))
            return at;
        const std::size_t end = isContinuationByte(text[at]) ? at : enclosedEnd(text, at);
        if (end == std::string_view::npos && text[at] != '\'')
            break;
        at = end > at && end != std::string_view::npos ? end - 1 : at;
    }
    return text.size();
}

bool isFormulaAtom(const Token& token) {
    return token.kind == TokenKind::Word && findOperator(token.text) == nullptr &&
           !countedOperator(token.text);
}

} // namespace

NamedText splitName(std::string_view line) {
    const std::size_t colon = findOutside(line, [](std::string_view rest) {
        return rest[0] == ':' && isSpace(characterAt(rest, 1).value);
    });
    if (colon == line.size())
        return {{}, trimmed(line)};
    return {trimmed(line.substr(0, colon)), trimmed(line.substr(colon + 1))};
}

bool looksLikeSentence(std::string_view text) {
    constexpr std::size_t mostRead = 40;
    text = splitName(text).rule;
    Token before = nextToken(text, 0);
    const Token second = nextToken(text, before.span.end);
    // In a formula, an operator or its end follows an atom. A macro may stand for one.
    const bool isApart = isFormulaAtom(second) || second.kind == TokenKind::Data ||
                         second.kind == TokenKind::QuotedAtom ||
                         second.kind == TokenKind::Unclosed || second.text == "“" ||
                         second.text == "‘" || second.text == "„" || second.text == "[" ||
                         second.kind == TokenKind::Open;
    if (before.kind == TokenKind::Word &&
        (isAmongWords(before.text, "every each no")
             ? isApart || second.text.starts_with('?')
             : isApart &&
                   isAmongWords(
                       before.text,
                       "all any in for per if when whenever after before only there cases except")))
        return true;
    for (std::size_t count = 0; count < mostRead && before.kind != TokenKind::End; ++count) {
        const Token word = nextToken(text, before.span.end);
        const bool followsOperand = isFormulaAtom(before) || before.kind == TokenKind::Data ||
                                    before.kind == TokenKind::QuotedAtom || before.text == "”";
        if (followsOperand && isFormulaAtom(word) &&
            (isAmongWords(word.text,
                          "must should is are followed preceded within cannot never always may can "
                          "happens occurs has lasts takes needs requires") ||
             (before.kind == TokenKind::Data &&
              !trimmedLeft(before.text.substr(1)).starts_with('('))))
            return true;
        before = word;
    }
    return false;
}

std::string_view withoutComment(std::string_view line) {
    if (trimmedLeft(line).starts_with('#'))
        return {};
    return line.substr(0, findOutside(line, [](std::string_view rest) {
                           return rest[0] == '#' && leadingDigits(rest.substr(1)) == 0;
                       }));
}

} // namespace dltl::core

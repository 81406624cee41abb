#include "formula/syntax_errors.h"

#include "base/text.h"
#include "formula/spelling.h"

#include <array>

namespace dltl::core {
namespace {

/// The two tokens before `found`, the nearer first.
std::array<Token, 2> tokensBefore(std::string_view formula, const Token& found) {
    std::array<Token, 2> before{};
    for (Token token = nextToken(formula, 0); token.span.begin < found.span.begin;
         token = nextToken(formula, token.span.end))
        before = {token, before[0]};
    return before;
}

std::string describeInvalid(std::string_view text) {
    if (text[0] == '?')
        return concat("the macro ", text, " is not defined; see _SET, _RE and _RANGE");
    if (isAsciiDigit(text[0]))
        return concat("a name that starts with a digit needs quotes: ", cited(text));
    const std::string unexpected = concat("unexpected character ", cited(text));
    if (text == "‘" || text == "’" || text == "“" || text == "”")
        return unexpected + "; use the straight quotes ' and \"";
    if (text == ".")
        return unexpected + "; a freeze is one lower-case letter and a dot, as in x.(...), and a "
                            "name with a dot needs single quotes";
    if (text == "=" || text == "<" || text == ">" || text == "[")
        return unexpected + "; the arrows are -> and <->, and comparisons go in a data "
                            "expression, as in x.(\"(x)x[V] > 3\")";
    return unexpected + "; the connectives are ! & | -> <->, and a name with such a character "
                        "needs single quotes";
}

std::optional<Failure> lexicalError(const Token& found) {
    if (found.kind == TokenKind::Invalid)
        return Failure::syntax(describeInvalid(found.text), found.span);
    if (found.kind == TokenKind::Unclosed)
        return Failure::syntax("this quote is never closed",
                               {found.span.begin, found.span.begin + 1});
    return std::nullopt;
}

bool isAmbiguousPrefix(const Token& token) {
    return token.kind == TokenKind::Word &&
           (token.text == "WX" || token.text == "WY" || countedOperator(token.text));
}

std::string hintForMissingOperator(const std::array<Token, 2>& before, const Token& found) {
    const std::string_view previous = before[0].text;
    if ((previous == "W" || previous == "R") && isAmbiguousPrefix(before[1]))
        return concat("; ", before[1].text, " was read as an operator on the atom ", previous,
                      ", so for the atom write '", before[1].text, "' ", previous, " ...");
    for (const std::string_view word : {previous, found.text})
        for (const std::string_view connective : {"and", "or", "not"})
            if (equalsIgnoringCase(word, connective))
                return "; and, or and not are written &, | and !";
    if (previous.size() > 1 && (previous[0] == 'G' || previous[0] == 'H') &&
        isAsciiDigit(previous[1]))
        return "; only X, Y, F and O take a number";
    if (previous.find_first_of("XYFO") == 0 && previous.substr(1).starts_with('0'))
        return "; an operator's number is at least 1, with no leading zero";
    if (before[0].kind == TokenKind::Word && found.kind == TokenKind::Word)
        return concat("; a name with spaces needs quotes: ",
                      cited(concat(previous, " ", found.text)));
    return {};
}

} // namespace

Failure expectedOperand(std::string_view formula, const Token& found) {
    if (std::optional<Failure> failure = lexicalError(found))
        return *failure;
    const Token previous = tokensBefore(formula, found)[0];
    if (found.kind == TokenKind::End && previous.kind == TokenKind::End)
        return Failure::syntax("the formula is empty", {});

    std::string message = "expected a formula";
    if (previous.kind != TokenKind::End)
        message += concat(" after ", cited(previous.text));
    message += found.kind == TokenKind::End ? ", but the text ends"
                                            : concat(", but found ", cited(found.text));
    if (found.kind == TokenKind::Symbol && found.text == previous.text)
        message += concat("; write a single ", found.text);
    else if (found.kind == TokenKind::Word)
        message += "; an atom with an operator's name needs quotes";
    return Failure::syntax(message, found.span);
}

Failure expectedOperator(std::string_view formula, const Token& found) {
    if (std::optional<Failure> failure = lexicalError(found))
        return *failure;
    if (found.kind == TokenKind::Close)
        return Failure::syntax("this ')' closes nothing", found.span);
    return Failure::syntax(concat("expected a binary operator before ", cited(found.text),
                                  hintForMissingOperator(tokensBefore(formula, found), found)),
                           found.span);
}

} // namespace dltl::core

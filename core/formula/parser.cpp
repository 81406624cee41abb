#include "formula/parser.h"

#include "base/limits.h"
#include "base/text.h"
#include "formula/lexer.h"
#include "formula/spelling.h"
#include "formula/syntax_errors.h"

#include <charconv>
#include <utility>

namespace dltl::core {
namespace {

const OperatorSpelling* operatorOf(const Token& token) {
    const bool canBe = token.kind == TokenKind::Word || token.kind == TokenKind::Symbol;
    return canBe ? findOperator(token.text) : nullptr;
}

bool startsOperand(const Token& token) {
    if (const OperatorSpelling* spelling = operatorOf(token))
        return spelling->precedence == prefixPrecedence || !spelling->isReserved;
    return token.kind != TokenKind::Close && token.kind != TokenKind::End;
}

void checkNesting(std::size_t depth, Span span) {
    if (depth > limits::nesting)
        throw Failure::syntax(
            concat("the formula's nesting is deeper than the limit of ", grouped(limits::nesting)),
            span);
}

FormulaPtr finish(Formula node) {
    FormulaPtr formula = makeFormula(std::move(node));
    checkNesting(formula->height, formula->span);
    return formula;
}

class Parser {
public:
    explicit Parser(std::string_view text) : text_(text), token_(nextToken(text, 0)) {}

    ParsedFormula parse() {
        FormulaPtr formula = startsScope() ? parseScoped() : parseBinary(1);
        if (token_.kind != TokenKind::End)
            throw expectedOperator(text_, token_);
        return {std::move(formula), std::move(warnings_)};
    }

private:
    Token take() {
        consumed_ = token_.span.end;
        return std::exchange(token_, nextToken(text_, consumed_));
    }

    bool startsScope() const {
        return token_.text == scopeWord &&
               nextToken(text_, token_.span.end).kind == TokenKind::Open;
    }

    FormulaPtr parseScoped() {
        const std::size_t begin = take().span.begin;
        FormulaPtr scope = parseParenthesised();
        FormulaPtr body = parseBinary(1);
        return finish({Op::Implies,
                       {std::move(scope), std::move(body)},
                       {begin, consumed_},
                       std::string(scopeWord)});
    }

    FormulaPtr parsePer() {
        const Token per = take();
        checkNesting(++prefixDepth_, per.span);
        FormulaPtr operand = parseOperand();
        --prefixDepth_;
        if (operand->freeVariables != 0)
            throw Failure::syntax(concat("a variable cannot be carried into ", groupWord,
                                         "; freeze it again inside, as in ", per.text, " x.(...)"),
                                  per.span);
        const std::string_view name =
            per.text.substr(groupWord.size() + 1, per.text.size() - groupWord.size() - 2);
        return finish({Op::Per,
                       {std::move(operand)},
                       {per.span.begin, consumed_},
                       name.starts_with('\'') ? unescapedAtom(name.substr(1, name.size() - 2))
                                              : std::string(name)});
    }

    FormulaPtr parseBinary(int loosest) {
        const std::size_t begin = token_.span.begin;
        FormulaPtr left = parseOperand();
        bool afterArrow = false;
        for (const OperatorSpelling* binary = nullptr; (binary = operatorOf(token_)) != nullptr;) {
            if (binary->precedence < loosest || binary->precedence == prefixPrecedence)
                break;
            if (binary->op == Op::Implies && afterArrow)
                warnings_.push_back(warning("arrows group to the left: a -> b -> c means "
                                            "(a -> b) -> c; add parentheses to say which you mean",
                                            token_.span));
            afterArrow = binary->op == Op::Implies || binary->op == Op::Iff;

            // Chains of & and | stay flat, so that their length is not depth.
            const bool isChain = binary->op == Op::And || binary->op == Op::Or;
            std::vector<FormulaPtr> operands{std::move(left)};
            do {
                take();
                operands.push_back(parseBinary(binary->precedence + 1));
            } while (isChain && operatorOf(token_) == binary);
            left = finish({binary->op, std::move(operands), {begin, consumed_}});
        }
        return left;
    }

    FormulaPtr parseOperand() {
        if (token_.kind == TokenKind::Open)
            return parseParenthesised();
        if (token_.kind == TokenKind::Freeze)
            return parseFreeze();
        if (token_.kind == TokenKind::Per)
            return parsePer();
        if (startsScope())
            throw Failure::syntax(
                concat(scopeWord, " (...) can stand only at the start of a formula"), token_.span);
        if (const std::optional<Op> op = prefixOperator())
            return parsePrefixed(*op);
        return parseLeaf();
    }

    std::optional<Op> prefixOperator() const {
        const OperatorSpelling* spelling = operatorOf(token_);
        std::optional<Op> op;
        if (spelling != nullptr && spelling->precedence == prefixPrecedence)
            op = spelling->op;
        else if (token_.kind == TokenKind::Word)
            op = countedOperator(token_.text);
        const bool isReserved = spelling != nullptr && spelling->isReserved;
        if (op && !isReserved && !startsOperand(nextToken(text_, token_.span.end)))
            return std::nullopt;
        return op;
    }

    FormulaPtr parsePrefixed(Op op) {
        const Token word = take();
        checkNesting(++prefixDepth_, word.span);
        FormulaPtr operand = parseOperand();
        --prefixDepth_;
        return applyPrefix(op, word, std::move(operand));
    }

    FormulaPtr applyPrefix(Op op, const Token& word, FormulaPtr operand) const {
        const Span span{word.span.begin, consumed_};
        std::uint32_t count = countedOperator(word.text) ? countOf(word) : 1;
        if ((op == Op::Next || op == Op::Previous) && operand->op == Op::False) {
            operand = makeFormula({op == Op::Next ? Op::LastEvent : Op::FirstEvent, {}, span});
            if (--count == 0)
                return operand;
        }
        return finish({.op = op, .operands = {std::move(operand)}, .span = span, .count = count});
    }

    static std::uint32_t countOf(const Token& word) {
        std::uint32_t count = 0;
        const char* const end = word.text.data() + word.text.size();
        if (std::from_chars(word.text.data() + 1, end, count).ec != std::errc() ||
            count > limits::operatorCount)
            throw Failure::syntax(
                concat("the number of steps is over the limit of ", grouped(limits::operatorCount)),
                word.span);
        return count;
    }

    FormulaPtr parseParenthesised() {
        const Span open = take().span;
        checkNesting(++parenthesisDepth_, open);
        FormulaPtr inner = parseBinary(1);
        --parenthesisDepth_;
        if (token_.kind == TokenKind::End)
            throw Failure::syntax("this '(' is never closed", open);
        if (token_.kind != TokenKind::Close)
            throw expectedOperator(text_, token_);
        take();
        return inner;
    }

    FormulaPtr parseFreeze() {
        const Token freeze = take();
        if (token_.kind != TokenKind::Open)
            throw Failure::syntax(concat("a freeze takes parentheses: ", freeze.text, "(...)"),
                                  freeze.span);
        const VariableSet outer = std::exchange(bound_, bound_ | variableBit(freeze.text[0]));
        FormulaPtr body = parseParenthesised();
        bound_ = outer;
        return finish({.op = Op::Freeze,
                       .operands = {std::move(body)},
                       .span = {freeze.span.begin, consumed_},
                       .variables = std::string(1, freeze.text[0])});
    }

    FormulaPtr parseLeaf() {
        const Token token = take();
        const OperatorSpelling* spelling = operatorOf(token);
        if (token.kind == TokenKind::Data)
            return parseData(token);
        if (token.kind == TokenKind::QuotedAtom)
            return makeFormula({Op::Atom,
                                {},
                                token.span,
                                unescapedAtom(token.text.substr(1, token.text.size() - 2))});
        if (token.kind != TokenKind::Word || (spelling != nullptr && spelling->isReserved))
            throw expectedOperand(text_, token);
        if (token.text == "true" || token.text == "false")
            return makeFormula({token.text == "true" ? Op::True : Op::False, {}, token.span});
        return makeFormula({Op::Atom, {}, token.span, std::string(token.text)});
    }

    FormulaPtr parseData(const Token& token) const {
        const std::string_view body = trimmedLeft(token.text.substr(1, token.text.size() - 2));
        const std::size_t close = body.find(')');
        const auto badList = [&] {
            return Failure::syntax("a data expression starts with its variables, as in "
                                   "\"(x,y)x[V] == y[V]\"; an atom's name takes single quotes",
                                   token.span);
        };
        if (!body.starts_with('(') || close == std::string_view::npos)
            throw badList();

        std::string variables;
        if (const std::string_view list = body.substr(1, close - 1); !trimmed(list).empty()) {
            for (std::string_view name : split(list, ',')) {
                name = trimmed(name);
                if (name.size() != 1 || name[0] < 'a' || name[0] > 'z')
                    throw badList();
                const std::size_t at = name.data() - text_.data();
                if ((bound_ & variableBit(name[0])) == 0)
                    throw Failure::syntax(concat("the variable ", name,
                                                 " is not bound: put the expression inside ", name,
                                                 ".(...)"),
                                          {at, at + 1});
                variables += name;
            }
        }
        return makeFormula(
            {Op::Data, {}, token.span, std::string(body.substr(close + 1)), variables});
    }

    std::string_view text_;
    Token token_;
    std::size_t consumed_ = 0;
    std::size_t parenthesisDepth_ = 0;
    std::size_t prefixDepth_ = 0;
    VariableSet bound_ = 0;
    std::vector<Diagnostic> warnings_;
};

} // namespace

ParsedFormula parseFormula(std::string_view text) {
    if (text.size() > limits::lineBytes)
        throw Failure::syntax(
            concat("the formula is longer than the limit of ", limits::lineBytes >> 20, " MB"), {});
    if (!isText(text))
        throw Failure::syntax(std::string(notTextMessage), {});
    return Parser(text).parse();
}

ScopedText splitScope(std::string_view text) {
    ScopedText parts{.body = std::string(text)};
    const Token word = nextToken(text, 0);
    const Token open = nextToken(text, word.span.end);
    if (word.text != scopeWord || open.kind != TokenKind::Open)
        return parts;
    Token token = open;
    for (int depth = 1; depth > 0; depth += token.kind == TokenKind::Open    ? 1
                                            : token.kind == TokenKind::Close ? -1
                                                                             : 0)
        if (token = nextToken(text, token.span.end); token.kind == TokenKind::End)
            return parts;
    parts.scope = concat(std::string(open.span.end, ' '),
                         text.substr(open.span.end, token.span.begin - open.span.end));
    std::fill_n(parts.body.begin(), token.span.end, ' ');
    return parts;
}

} // namespace dltl::core

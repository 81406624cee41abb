#include "expr/python_parser.h"

#include "base/limits.h"
#include "base/text.h"
#include "expr/python_lexer.h"

#include <algorithm>
#include <map>
#include <optional>

namespace dltl::core {
namespace {

using SyntaxKind = Syntax::Kind;
using TokenKind = PythonToken::Kind;

// Binding strength, loosest first. The arithmetic operators lie between Comparison and Unary.
constexpr int conditionalLevel = 0;
constexpr int orLevel = 1;
constexpr int andLevel = 2;
constexpr int notLevel = 3;
constexpr int comparisonLevel = 4;
constexpr int unaryLevel = 11;
constexpr int powerLevel = 12;

constexpr auto arithmeticLevels = std::to_array<std::pair<Operator, int>>({
    {Operator::BitOr, 5},
    {Operator::BitXor, 6},
    {Operator::BitAnd, 7},
    {Operator::ShiftLeft, 8},
    {Operator::ShiftRight, 8},
    {Operator::Add, 9},
    {Operator::Subtract, 9},
    {Operator::Multiply, 10},
    {Operator::Divide, 10},
    {Operator::FloorDivide, 10},
    {Operator::Modulo, 10},
    {Operator::Power, powerLevel},
});

using Tokens = std::vector<PythonToken>;

/// Empty unless the token belongs to a construct that only Python can read.
std::string foreignFeatureAt(const Tokens& tokens, std::size_t at) {
    const std::string_view text = tokens[at].text;
    if (text == "for")
        return "a comprehension";
    if (text == "lambda" || text == "@" || text == "...")
        return cited(text);
    const bool startsItem = at > 0 && tokens[at - 1].text.find_first_of("([{,") == 0;
    return (text == "*" || text == "**") && startsItem ? "unpacking with *" : "";
}

struct ForeignGroup {
    std::string feature;
    std::size_t closer = 0;
};

/// By their opening token, the brackets that directly hold such a construct.
std::map<std::size_t, ForeignGroup> findForeignGroups(const Tokens& tokens) {
    std::map<std::size_t, ForeignGroup> groups;
    std::vector<std::pair<std::size_t, std::string>> open;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
        const std::string_view text = tokens[at].text;
        if (text == ":=") // The name that it binds may be read anywhere.
            throw NeedsPython{cited(text), tokens[at].span};
        if (text == "(" || text == "[" || text == "{") {
            open.emplace_back(at, "");
        } else if (!open.empty() && (text == ")" || text == "]" || text == "}")) {
            if (!open.back().second.empty())
                groups[open.back().first] = {open.back().second, at};
            open.pop_back();
        } else if (!open.empty() && open.back().second.empty()) {
            open.back().second = foreignFeatureAt(tokens, at);
        }
    }
    return groups;
}

/// Each step fills in a node that the caller owns, which keeps the frames of deep input small.
class Parser {
public:
    explicit Parser(std::string_view source)
        : tokens_(tokenizePython(source)), foreignGroups_(findForeignGroups(tokens_)) {}

    Syntax parse() {
        if (tokens_.size() > limits::expressionNodes)
            fail(concat("the expression is longer than the limit of ",
                        grouped(limits::expressionNodes), " tokens"));
        Syntax root;
        parseExpression(root);
        if (at(","))
            parseTupleAfter(root);
        if (peek().kind != TokenKind::End)
            unexpected("an operator");
        return root;
    }

private:
    const PythonToken& peek(std::size_t ahead = 0) const {
        return tokens_[std::min(next_ + ahead, tokens_.size() - 1)];
    }
    bool at(std::string_view text) const { return peek().text == text; }
    bool atCloser() const { return at(")") || at("]") || at("}") || at(""); }

    bool take(std::string_view text) {
        const bool found = at(text);
        next_ += found ? 1 : 0;
        return found;
    }

    void expect(std::string_view text) {
        if (!take(text))
            unexpected(cited(text));
    }

    [[noreturn]] void fail(const std::string& message) const {
        throw Failure::syntax(message, peek().span);
    }

    [[noreturn]] void unexpected(std::string_view wanted) const {
        if (const std::string feature = foreignFeatureAt(tokens_, next_); !feature.empty())
            throw NeedsPython{feature, peek().span};
        if (at("="))
            fail("equality is written ==");
        if ((at("&") || at("|")) && next_ > 0 && at(tokens_[next_ - 1].text))
            fail("inside a data expression, write 'and' and 'or'");
        if (at(""))
            fail(concat("expected ", wanted,
                        ", but the data expression ends (it runs to the next "
                        "double quote, so its strings take single quotes)"));
        fail(concat("expected ", wanted, ", but found ", cited(peek().text),
                    at(":") ? "; a column with ':' in its name is read as x['a:b']" : ""));
    }

    void checkNesting(std::size_t depth) const {
        if (depth > limits::nesting)
            fail(concat("the expression's nesting is deeper than the limit of ",
                        grouped(limits::nesting)));
    }

    /// Makes `node` the first operand of a new node in its place.
    static void wrap(Syntax& node, SyntaxKind kind) {
        Syntax outer{kind, node.span};
        outer.operands.push_back(std::move(node));
        node = std::move(outer);
    }

    void close(Syntax& node) const {
        node.span.end = tokens_[next_ - 1].span.end;
        for (const Syntax& operand : node.operands)
            node.height = std::max(node.height, operand.height + 1);
        checkNesting(node.height);
    }

    void parseOperandOf(Syntax& node, int level = conditionalLevel) {
        parseExpression(node.operands.emplace_back(), level);
    }

    void parseExpression(Syntax& node, int level = conditionalLevel) {
        checkNesting(depth_++);
        parsePrefixed(node, level);
        while (parseInfix(node, level))
            close(node);
        --depth_;
    }

    void parsePrefixed(Syntax& node, int level) {
        node.span = peek().span;
        if (level <= notLevel && take("not")) {
            node.kind = SyntaxKind::Not;
            parseOperandOf(node, notLevel);
            return close(node);
        }
        for (const Operator op : {Operator::Negate, Operator::Plus, Operator::Invert}) {
            if (take(symbolOf(op))) {
                node.kind = SyntaxKind::Unary;
                node.operators.push_back(op);
                parseOperandOf(node, unaryLevel);
                return close(node);
            }
        }
        parseAtom(node);
        while (parseTrailer(node))
            close(node);
    }

    bool parseInfix(Syntax& node, int level) {
        if (at("]") || at(")")) // The commonest case, which would else try every operator.
            return false;
        if (level <= conditionalLevel && take("if")) {
            wrap(node, SyntaxKind::Conditional);
            parseOperandOf(node, orLevel);
            std::swap(node.operands[0], node.operands[1]);
            expect("else");
            parseOperandOf(node);
            return true;
        }
        if ((level <= orLevel && at("or")) || (level <= andLevel && at("and"))) {
            const bool isOr = at("or");
            wrap(node, isOr ? SyntaxKind::Or : SyntaxKind::And);
            while (take(isOr ? "or" : "and"))
                parseOperandOf(node, isOr ? andLevel : notLevel);
            return true;
        }
        if (std::optional<Operator> op =
                level <= comparisonLevel ? takeComparison() : std::nullopt) {
            for (wrap(node, SyntaxKind::Comparison); op; op = takeComparison()) {
                node.operators.push_back(*op);
                parseOperandOf(node, comparisonLevel + 1);
            }
            return true;
        }
        for (const auto& [op, strength] : arithmeticLevels) {
            if (strength >= level && take(symbolOf(op))) {
                wrap(node, SyntaxKind::Binary);
                node.operators.push_back(op);
                parseOperandOf(node, strength == powerLevel ? unaryLevel : strength + 1);
                return true;
            }
        }
        return false;
    }

    std::optional<Operator> takeComparison() {
        if (take("is"))
            return take("not") ? Operator::IsNot : Operator::Is;
        if (take("not")) {
            expect("in");
            return Operator::NotIn;
        }
        for (const Operator op :
             {Operator::Equal, Operator::NotEqual, Operator::Less, Operator::LessEqual,
              Operator::Greater, Operator::GreaterEqual, Operator::In})
            if (take(symbolOf(op)))
                return op;
        return std::nullopt;
    }

    /// The node so far, with the brackets that follow it, if only Python can read those.
    bool takeForeignGroup(Syntax& node) {
        const auto group = foreignGroups_.find(next_);
        if (group == foreignGroups_.end())
            return false;
        node = {.kind = SyntaxKind::Foreign, .span = node.span, .text = group->second.feature};
        next_ = group->second.closer + 1;
        return true;
    }

    void parseStrings(Syntax& node) {
        bool isForeign = false;
        for (; peek().kind == TokenKind::String || peek().kind == TokenKind::Foreign; ++next_) {
            isForeign = isForeign || peek().kind == TokenKind::Foreign;
            node.text = isForeign ? "an f-string or a bytes literal"
                                  : std::move(node.text) + stringValue(peek());
        }
        node.kind = isForeign ? SyntaxKind::Foreign : SyntaxKind::String;
    }

    void parseAtom(Syntax& node) {
        if (takeForeignGroup(node))
            return close(node);
        if (take("("))
            return parseParenthesised(node);
        if (take("[")) {
            node.kind = SyntaxKind::List;
            parseSeparated("]", [&] { parseOperandOf(node); });
        } else if (take("{")) {
            parseBraced(node);
        } else if (peek().kind == TokenKind::String || peek().kind == TokenKind::Foreign) {
            parseStrings(node);
        } else {
            node.kind = kindOfLeaf();
            node.text = tokens_[next_++].text;
        }
        close(node);
    }

    SyntaxKind kindOfLeaf() const {
        if (peek().kind == TokenKind::Number)
            return SyntaxKind::Number;
        if (peek().kind == TokenKind::Position)
            return SyntaxKind::Position;
        const bool isConstant = at("True") || at("False") || at("None");
        if (peek().kind != TokenKind::Name || (isPythonKeyword(peek().text) && !isConstant))
            unexpected("a value");
        return SyntaxKind::Name;
    }

    void parseParenthesised(Syntax& node) {
        const std::size_t begin = node.span.begin;
        if (at(")"))
            node.kind = SyntaxKind::Tuple;
        else
            parseExpression(node);
        if (at(","))
            parseTupleAfter(node);
        expect(")");
        node.span.begin = begin;
        close(node);
    }

    void parseTupleAfter(Syntax& first) {
        wrap(first, SyntaxKind::Tuple);
        while (take(",") && !atCloser())
            parseOperandOf(first);
        close(first);
    }

    void parseBraced(Syntax& node) {
        node.kind = SyntaxKind::Dict;
        parseSeparated("}", [&] {
            parseOperandOf(node);
            if (node.operands.size() == 1 && !at(":"))
                node.kind = SyntaxKind::Set;
            if (node.kind == SyntaxKind::Dict) {
                expect(":");
                parseOperandOf(node);
            }
        });
    }

    template <typename ParseItem>
    void parseSeparated(std::string_view closer, const ParseItem& parseItem) {
        while (!at(closer)) {
            parseItem();
            if (!take(","))
                break;
        }
        expect(closer);
    }

    bool parseTrailer(Syntax& node) {
        if (takeForeignGroup(node))
            return true;
        if (take(".")) {
            if (peek().kind != TokenKind::Name)
                unexpected("a name");
            wrap(node, SyntaxKind::Attribute);
            node.text = tokens_[next_++].text;
        } else if (take("(")) {
            wrap(node, SyntaxKind::Call);
            parseSeparated(")", [&] { parseArgument(node); });
        } else if (take("[")) {
            parseSubscript(node);
        } else {
            return false;
        }
        return true;
    }

    void parseArgument(Syntax& call) {
        if (peek().kind != TokenKind::Name || peek(1).text != "=") {
            if (call.operands.back().kind == SyntaxKind::Keyword)
                fail("a positional argument cannot follow a keyword argument");
            return parseOperandOf(call);
        }
        Syntax& keyword = call.operands.emplace_back();
        keyword.kind = SyntaxKind::Keyword;
        keyword.span = peek().span;
        keyword.text = peek().text;
        next_ += 2;
        parseOperandOf(keyword);
        close(keyword);
    }

    void parseSubscript(Syntax& node) {
        wrap(node, SyntaxKind::Index);
        const auto parseBound = [&] {
            if (at(":") || (at("]") && node.kind == SyntaxKind::Slice))
                node.operands.emplace_back();
            else
                parseOperandOf(node);
        };
        parseBound();
        if (at(","))
            parseTupleAfter(node.operands.back());
        while (node.operands.size() < 4 && take(":")) {
            node.kind = SyntaxKind::Slice;
            parseBound();
        }
        if (node.kind == SyntaxKind::Slice)
            node.operands.resize(4);
        expect("]");
    }

    Tokens tokens_;
    std::map<std::size_t, ForeignGroup> foreignGroups_;
    std::size_t next_ = 0;
    std::size_t depth_ = 0;
};

} // namespace

Syntax parsePython(std::string_view source) {
    return Parser(source).parse();
}

} // namespace dltl::core

#include "base/limits.h"
#include "base/suggestions.h"
#include "base/text.h"
#include "graph/query/parser.h"

#include <algorithm>
#include <utility>

namespace dltl::core {
namespace {

using PatternKind = GraphPattern::Kind;
using TokenKind = RdfToken::Kind;

bool startsVerb(const RdfToken& token) {
    return token.kind == TokenKind::Variable || token.kind == TokenKind::Iri ||
           token.kind == TokenKind::PrefixedName || token.text == "a" || token.is("^") ||
           token.is("!") || token.is("(");
}

bool mayFollowTriples(const RdfToken& token) {
    return token.is(".") || token.is("}") || token.is("{") || token.is("FILTER") ||
           token.is("OPTIONAL") || token.is("MINUS") || token.is("GRAPH");
}

GraphPattern patternOver(PatternKind kind, GraphPattern part) {
    GraphPattern pattern{kind};
    pattern.parts.push_back(std::move(part));
    return pattern;
}

/// A group of one part that stands by itself is that part.
GraphPattern simplifiedGroup(GraphPattern group) {
    const bool isPlain = group.parts.size() == 1 && group.conditions.empty() &&
                         group.parts[0].kind != PatternKind::Optional &&
                         group.parts[0].kind != PatternKind::Minus;
    return isPlain ? std::move(group.parts[0]) : withScopes(std::move(group));
}

} // namespace

QueryParser::QueryParser(TokenReader& tokens, std::vector<QueryParameter> parameters)
    : tokens_(tokens), query_{std::move(parameters)}, isUsed_(query_.parameters.size()) {
    for (std::size_t i = 0; i < query_.parameters.size(); ++i)
        query_.fixed.push_back({.parameter = i});
}

AskQuery QueryParser::parse() && {
    const RdfToken start = tokens_.peek();
    tokens_.expect("ASK");
    tokens_.accept("WHERE");
    query_.pattern = simplifiedGroup(parseGroup());
    query_.prefixes = tokens_.prefixes();

    for (std::size_t i = 0; i < isUsed_.size(); ++i) {
        const auto& [name, kind, prefix] = query_.parameters[i];
        if (!isUsed_[i])
            tokens_.fail(concat("this query never uses $", name,
                                kind == QueryParameter::Kind::Event
                                    ? concat("; put its patterns in GRAPH $", name, " { }")
                                    : ""),
                         start);
    }
    for (const auto& [slot, token] : inFilters_)
        if ((setOf(slot) & ~inPatterns_) != 0)
            tokens_.warn(concat(token.text, " is in no pattern, so it never has a value"), token);
    return std::move(query_);
}

GraphPattern QueryParser::parseGroup() {
    countPart();
    tokens_.expect("{");
    GraphPattern group;
    std::vector<GraphPattern>& parts = group.parts;
    while (!tokens_.accept("}")) {
        if (tokens_.accept("FILTER")) {
            group.conditions.push_back(parseCondition());
        } else if (tokens_.accept("OPTIONAL")) {
            parts.push_back(parseOptional());
        } else if (tokens_.peek().is("MINUS")) {
            parts.push_back(parseMinus(parts));
        } else if (tokens_.accept("GRAPH")) {
            parts.push_back(parseGraph());
        } else if (tokens_.peek().is("{")) {
            parts.push_back(parseUnion());
        } else {
            if (parts.empty() || parts.back().kind != PatternKind::Basic)
                parts.push_back({PatternKind::Basic});
            parseTriples(parts.back().triples);
            parts.back() = withScopes(std::move(parts.back()));
        }
        tokens_.accept(".");
    }
    return group;
}

GraphPattern QueryParser::parseUnion() {
    GraphPattern any{PatternKind::Union};
    do
        any.parts.push_back(simplifiedGroup(parseGroup()));
    while (tokens_.accept("UNION"));
    return any.parts.size() == 1 ? std::move(any.parts[0]) : withScopes(std::move(any));
}

GraphPattern QueryParser::parseGraph() {
    const RdfToken name = tokens_.take();
    const Slot slot = name.kind == TokenKind::Variable ? slotOfVariable(name) : 0;
    if (slot < firstFixedSlot ||
        query_.parameters[slot - firstFixedSlot].kind != QueryParameter::Kind::Event)
        tokens_.refuse("GRAPH over anything but an EVENT parameter", name);
    query_.fixed[slot - firstFixedSlot].namesGraph = true;
    GraphPattern graph = patternOver(PatternKind::Graph, simplifiedGroup(parseGroup()));
    graph.graph = slot;
    return withScopes(std::move(graph));
}

GraphPattern QueryParser::parseOptional() {
    GraphPattern group = parseGroup();
    std::vector<GroupFilter> conditions = std::exchange(group.conditions, {});
    GraphPattern optional = patternOver(PatternKind::Optional, simplifiedGroup(std::move(group)));
    optional.conditions = std::move(conditions);
    return withScopes(std::move(optional));
}

GraphPattern QueryParser::parseMinus(const std::vector<GraphPattern>& before) {
    const RdfToken keyword = tokens_.take();
    GraphPattern minus = patternOver(PatternKind::Minus, simplifiedGroup(parseGroup()));
    if (std::ranges::none_of(before, [&](const GraphPattern& part) {
            return (part.possible & minus.parts[0].possible) != 0;
        }))
        tokens_.warn("this MINUS shares no ?variable with the patterns before it, so it removes "
                     "nothing",
                     keyword);
    return withScopes(std::move(minus));
}

void QueryParser::parseTriples(std::vector<TriplePattern>& triples) {
    const std::size_t earlier = triples.size();
    const Slot subject = parseNode(triples);
    if (triples.size() == earlier || startsVerb(tokens_.peek()))
        parseProperties(subject, triples);
    if (!mayFollowTriples(tokens_.peek()))
        tokens_.failExpecting("'.' or '}' after the triple");
}

void QueryParser::parseProperties(Slot subject, std::vector<TriplePattern>& triples) {
    for (bool more = true; more;) {
        TriplePattern triple = parseVerb(subject);
        do {
            triple.object = parseNode(triples);
            triples.push_back(triple);
            if (triples.size() > limits::queryTriples)
                tokens_.fail(concat("this pattern has more than the limit of ",
                                    limits::queryTriples, " triples"),
                             tokens_.peek());
        } while (tokens_.accept(","));
        more = false;
        while (tokens_.accept(";"))
            more = startsVerb(tokens_.peek());
    }
}

TriplePattern QueryParser::parseVerb(Slot subject) {
    const auto refusePath = [&](std::initializer_list<std::string_view> symbols) {
        for (const std::string_view symbol : symbols)
            if (tokens_.peek().is(symbol))
                tokens_.refuse(concat("a property path with ", cited(symbol)), tokens_.peek());
    };
    if (tokens_.sees(TokenKind::Variable))
        return {subject, inPattern(slotOfVariable(tokens_.take()))};
    refusePath({"^", "!", "("});
    const bool isType = tokens_.peek().text == "a" && tokens_.accept("a");
    const std::optional<std::string> iri =
        isType ? concat(rdfNamespace, "type") : tokens_.takeIri();
    if (!iri)
        tokens_.failExpecting("a predicate");

    TriplePattern triple{subject, inPattern(slotOfConstant(iriKey(*iri)))};
    // In `p +1` the sign belongs to the number.
    const RdfToken second = tokens_.peekSecond();
    const bool isSign = second.kind == TokenKind::Number && tokens_.peek().touches(second);
    triple.repeat = tokens_.accept("*")              ? Repeat::ZeroOrMore
                    : !isSign && tokens_.accept("+") ? Repeat::OneOrMore
                                                     : Repeat::Once;
    refusePath({"/", "|", "?", "{"});
    return triple;
}

Slot QueryParser::parseNode(std::vector<TriplePattern>& triples) {
    countPart();
    const RdfToken token = tokens_.peek();
    if (tokens_.sees(TokenKind::Variable))
        return inPattern(slotOfVariable(tokens_.take()));
    if (tokens_.sees(TokenKind::Blank))
        return slotOfName(tokens_.take().text, token);
    if (tokens_.accept("[")) {
        const Slot node = slotOfName(concat('[', variables_.size()), token);
        if (!tokens_.peek().is("]"))
            parseProperties(node, triples);
        tokens_.expect("]");
        return node;
    }
    if (token.is("("))
        tokens_.refuse("a collection in ( )", token);
    std::optional<std::string> key = tokens_.takeConstant();
    if (!key)
        tokens_.failExpecting(triples.empty() && token.kind == TokenKind::End
                                  ? "a pattern or '}'"
                                  : "a variable, an IRI or a literal");
    return inPattern(slotOfConstant(std::move(*key)));
}

Slot QueryParser::slotOfVariable(const RdfToken& token) {
    const std::string_view name = token.text.substr(1);
    std::vector<std::string> declared;
    for (std::size_t i = 0; i < query_.parameters.size(); ++i) {
        if (query_.parameters[i].name == name) {
            if (token.text[0] != '$')
                tokens_.fail(concat("this is a parameter, which is written $", name), token);
            isUsed_[i] = true;
            return firstFixedSlot + static_cast<Slot>(i);
        }
        declared.push_back('$' + query_.parameters[i].name);
    }
    // A mistyped parameter would be a variable, and match anything.
    if (token.text[0] == '$')
        tokens_.fail(concat(token.text, " is no parameter of this query (a variable is written ?",
                            name, ")", didYouMean(nearNames(token.text, declared))),
                     token);
    return slotOfName(name, token);
}

Slot QueryParser::slotOfName(std::string_view name, const RdfToken& token) {
    const auto slot = static_cast<Slot>(std::ranges::find(variables_, name) - variables_.begin());
    if (slot == firstFixedSlot)
        tokens_.fail(concat("this query has more than the limit of ", firstFixedSlot, " variables"),
                     token);
    if (slot == variables_.size())
        variables_.emplace_back(name);
    return slot;
}

Slot QueryParser::slotOfConstant(std::string key) {
    const auto index = static_cast<Slot>(std::ranges::find(query_.fixed, key, &FixedTerm::key) -
                                         query_.fixed.begin());
    if (index == query_.fixed.size())
        query_.fixed.push_back({std::move(key)});
    return firstFixedSlot + index;
}

Slot QueryParser::inPattern(Slot slot) {
    inPatterns_ |= setOf(slot);
    if (slot >= firstFixedSlot)
        query_.fixed[slot - firstFixedSlot].isInPattern = true;
    return slot;
}

void QueryParser::countPart() {
    if (++partCount_ > limits::queryParts)
        tokens_.fail(concat("this query has more than the limit of ", grouped(limits::queryParts),
                            " terms and groups"),
                     tokens_.peek());
}

} // namespace dltl::core

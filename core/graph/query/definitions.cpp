#include "graph/query/definitions.h"

#include "base/ranges.h"
#include "base/suggestions.h"
#include "base/text.h"
#include "expr/python_lexer.h"
#include "graph/query/arguments.h"
#include "graph/query/parser.h"

#include <algorithm>
#include <utility>

namespace dltl::core {
namespace {

using ParameterKind = QueryParameter::Kind;
using TokenKind = RdfToken::Kind;

class DefinitionParser {
public:
    DefinitionParser(std::string_view source, Prefixes prefixes)
        : tokens_(source, std::move(prefixes)) {}

    Definitions parse() {
        for (tokens_.takePrefixes(); !tokens_.sees(TokenKind::End); tokens_.takePrefixes())
            parseDefinition();
        if (definitions_.empty())
            tokens_.failExpecting("DEFINE");
        for (Definition& definition : definitions_) // Arguments may use any prefix.
            definition.query.prefixes.insert(tokens_.prefixes().begin(), tokens_.prefixes().end());
        return {std::move(definitions_), tokens_.prefixes(), std::move(tokens_.warnings)};
    }

private:
    struct Declared {
        RdfToken token;
        QueryParameter parameter;
        bool isTyped = true;
    };

    void parseDefinition() {
        const std::string description = tokens_.comment();
        if (!tokens_.accept("DEFINE"))
            tokens_.failExpecting("PREFIX, or a line such as DEFINE my_name(EVENT $event)");
        const RdfToken name = tokens_.expect(TokenKind::Word, "the proposition's name");
        if (isPythonKeyword(name.text))
            tokens_.fail("a keyword of Python cannot name a proposition", name);
        if (const Definition* earlier = find(name.text))
            tokens_.fail(concat(name.text, " is already defined on line ", earlier->line), name);

        std::vector<Declared> declared;
        tokens_.takeList([&] { declared.push_back(parseParameter(declared)); });
        AskQuery query = tokens_.accept("AS") ? parseCall(declared) : parseQuery(declared);
        indexOfName_[name.text] = definitions_.size();
        definitions_.push_back({std::string(name.text), description, name.line, std::move(query)});
    }

    Declared parseParameter(const std::vector<Declared>& earlier) {
        Declared declared;
        if (tokens_.accept("EVENT"))
            declared.parameter.kind = ParameterKind::Event;
        else if (tokens_.accept("IRI"))
            declared.parameter = {.kind = ParameterKind::Iri,
                                  .prefix = tokens_.takeIri().value_or("")};
        else if (tokens_.accept("LITERAL"))
            declared.parameter.prefix = tokens_.takeIri().value_or("");
        else
            declared.isTyped = false;
        declared.token = tokens_.expect(
            TokenKind::Variable, "a parameter, such as EVENT $event, LITERAL $text or IRI ex: $id");
        if (declared.token.text[0] != '$')
            tokens_.fail("a parameter is written with $", declared.token);
        declared.parameter.name = declared.token.text.substr(1);
        if (indexOf(declared.token, earlier) < earlier.size())
            tokens_.fail("two parameters have this name", declared.token);
        return declared;
    }

    AskQuery parseQuery(const std::vector<Declared>& declared) {
        std::vector<QueryParameter> parameters;
        for (const auto& [token, parameter, isTyped] : declared) {
            if (!isTyped)
                tokens_.fail(concat("write EVENT, LITERAL or IRI before ", token.text), token);
            parameters.push_back(parameter);
        }
        tokens_.takePrefixes();
        return QueryParser(tokens_, std::move(parameters)).parse();
    }

    /// The query of an earlier proposition, with its parameters fixed or renamed.
    AskQuery parseCall(std::vector<Declared>& declared) {
        const RdfToken name = tokens_.expect(TokenKind::Word, "the name of an earlier proposition");
        AskQuery query = calledQuery(name);
        const std::string usage = concat(name.text, " takes ", signatureOf(query));
        std::vector<FixedTerm> arguments;
        tokens_.takeList([&] {
            if (arguments.size() == query.parameters.size())
                tokens_.fail(usage, tokens_.peek());
            arguments.push_back(parseArgument(query.parameters[arguments.size()], declared));
        });
        if (arguments.size() < query.parameters.size())
            tokens_.fail(usage, name);

        for (FixedTerm& fixed : query.fixed) {
            if (const std::optional<std::size_t> index = fixed.parameter) {
                fixed.key = arguments[*index].key;
                fixed.parameter = arguments[*index].parameter;
            }
        }
        query.parameters.clear();
        for (const Declared& each : declared) {
            if (std::ranges::count(arguments, query.parameters.size(), &FixedTerm::parameter) == 0)
                tokens_.fail(concat(each.token.text, " is never used"), each.token);
            query.parameters.push_back(each.parameter);
        }
        for (const FixedRegex regex : query.regexes)
            if (const std::string fault = faultOfRegex(regex, query.fixed); !fault.empty())
                tokens_.fail(fault, name);
        return query;
    }

    FixedTerm parseArgument(const QueryParameter& wanted, std::vector<Declared>& declared) {
        const RdfToken token = tokens_.peek();
        if (token.kind == TokenKind::Variable) {
            const std::size_t index = indexOf(tokens_.take(), declared);
            if (index == declared.size())
                tokens_.fail(concat(token.text, " is no parameter of this proposition"), token);
            QueryParameter& own = declared[index].parameter;
            if (!std::exchange(declared[index].isTyped, true))
                own = {own.name, wanted.kind, wanted.prefix};
            if (own.kind != wanted.kind)
                tokens_.fail(concat("this has another type than $", wanted.name), token);
            return {.parameter = index};
        }
        const std::optional<std::string> key = tokens_.takeConstant();
        if (!key)
            tokens_.failExpecting("a parameter, an IRI or a literal");
        const RdfTerm term = termOf(*key);
        if (wanted.kind == ParameterKind::Literal && term.isPlainString())
            return {keyOf({.text = term.text, .datatype = wanted.prefix})};
        if ((wanted.kind == ParameterKind::Literal) == (term.kind == RdfTerm::Kind::Literal))
            return {*key};
        if (wanted.kind == ParameterKind::Literal)
            tokens_.fail(concat('$', wanted.name, " takes a literal, and not an IRI"), token);
        const std::optional<std::string> iri =
            keyOfArgument(Value::ofStr(term.text), wanted, tokens_.prefixes());
        if (!iri)
            tokens_.fail(argumentTypeError(Value::ofStr(term.text), wanted), token);
        return {*iri};
    }

    const AskQuery& calledQuery(const RdfToken& name) const {
        if (const Definition* called = find(name.text))
            return called->query;
        const auto names = transformed(definitions_, &Definition::name);
        tokens_.fail(concat("no proposition ", name.text, " is defined above",
                            didYouMean(nearNames(name.text, names))),
                     name);
    }

    const Definition* find(std::string_view name) const {
        const auto found = indexOfName_.find(name);
        return found != indexOfName_.end() ? &definitions_[found->second] : nullptr;
    }

    static std::size_t indexOf(const RdfToken& variable, const std::vector<Declared>& declared) {
        const auto isIt = [&](const Declared& it) {
            return it.parameter.name == variable.text.substr(1);
        };
        return std::ranges::find_if(declared, isIt) - declared.begin();
    }

    TokenReader tokens_;
    std::vector<Definition> definitions_;
    std::map<std::string_view, std::size_t> indexOfName_;
};

} // namespace

Definitions parseDefinitions(std::string_view source, Prefixes prefixes) {
    return DefinitionParser(source, std::move(prefixes)).parse();
}

Definitions parseAsk(std::string_view source, std::vector<QueryParameter> parameters,
                     Prefixes prefixes) {
    TokenReader tokens(source, std::move(prefixes));
    tokens.takePrefixes();
    AskQuery query = QueryParser(tokens, std::move(parameters)).parse();
    tokens.expect(TokenKind::End, "the end of the query");
    return {{{.name = std::string(unnamedQuery), .query = std::move(query)}},
            tokens.prefixes(),
            tokens.warnings};
}

std::vector<std::string> graphNamesIn(std::string_view source) {
    std::vector<std::string> names;
    for (TokenReader tokens(source); !tokens.sees(TokenKind::End);)
        if (tokens.take().is("GRAPH") && tokens.sees(TokenKind::Variable))
            names.emplace_back(tokens.peek().text.substr(1));
    return names;
}

} // namespace dltl::core

// Reads the part of SPARQL that propositions may use, and refuses the rest by name.
// pattern_parser.cpp has the patterns and filter_parser.cpp the filters.
#pragma once

#include "graph/query/query.h"
#include "graph/query/token_reader.h"

namespace dltl::core {

class QueryParser {
public:
    QueryParser(TokenReader& tokens, std::vector<QueryParameter> parameters);

    /// From the keyword ASK to its closing brace.
    AskQuery parse() &&;

private:
    GraphPattern parseGroup();
    GraphPattern parseUnion();
    GraphPattern parseGraph();
    GraphPattern parseOptional();
    GraphPattern parseMinus(const std::vector<GraphPattern>& before);
    void parseTriples(std::vector<TriplePattern>& triples);
    void parseProperties(Slot subject, std::vector<TriplePattern>& triples);
    TriplePattern parseVerb(Slot subject);
    Slot parseNode(std::vector<TriplePattern>& triples);

    GroupFilter parseCondition();
    Filter parseJunction(std::string_view symbol);
    Filter parseComparison();
    Filter parseOperand();
    Filter parseUnary();
    Filter parseCall();
    std::vector<Filter> parseArguments();
    void noteRegex(const Filter& call, const RdfToken& name);

    Slot slotOfVariable(const RdfToken& token);
    Slot slotOfName(std::string_view name, const RdfToken& token);
    Slot slotOfConstant(std::string key);
    Slot inPattern(Slot slot);
    /// The limit on parts also bounds how deep parsing and matching recurse.
    void countPart();

    TokenReader& tokens_;
    AskQuery query_;
    std::vector<std::string> variables_;
    SlotSet inPatterns_ = 0;
    std::map<Slot, RdfToken> inFilters_;
    std::vector<bool> isUsed_; ///< One for each parameter.
    std::uint32_t conditionCount_ = 0;
    std::size_t partCount_ = 0;
};

} // namespace dltl::core

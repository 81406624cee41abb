#include "editing/graph_snippets.h"

#include "base/text.h"
#include "graph/query/arguments.h"
#include "graph/query_proposition.h"
#include "graph/vocabulary.h"

namespace dltl::core {
namespace {

const AskQuery& queryOf(const PropositionPtr& native) {
    return dynamic_cast<const QueryProposition&>(*native).query();
}

/// The shortest way to write the IRI that the parameter reads back as it.
std::string argumentFor(std::string_view iri, const AskQuery& query) {
    constexpr std::size_t mostDigits = 18;
    const QueryParameter& parameter = query.parameters[1];
    const std::string_view rest =
        iri.substr(iri.starts_with(parameter.prefix) ? parameter.prefix.size() : 0);
    if (!rest.empty() && rest[0] != '0' && rest.size() <= mostDigits &&
        leadingDigits(rest) == rest.size())
        return std::string(rest);
    const std::string name = abbreviated(iriKey(iri), query.prefixes);
    const bool readsBack =
        keyOfArgument(Value::ofStr(name), parameter, query.prefixes) == iriKey(iri);
    return literalOf(Value::ofStr(readsBack ? name : iriKey(iri)));
}

} // namespace

Prefixes knownPrefixes(const EventGraphs& graphs, const SuppliedModules& modules) {
    Prefixes prefixes;
    const auto add = [&](const Prefixes& more) { prefixes.insert(more.begin(), more.end()); };
    for (const auto& [name, module] : modules)
        if (!module->native.empty())
            add(queryOf(module->native.begin()->second).prefixes);
    add(graphs.store().prefixes());
    add(usualPrefixes());
    return prefixes;
}

std::optional<Snippet> conceptSnippet(std::string_view function, std::string_view iri,
                                      const EventGraphs& graphs, const SuppliedModules& modules,
                                      std::string_view beforeCursor) {
    for (const auto& [name, module] : modules) {
        const auto found = module->native.find(function);
        if (found == module->native.end() || graphs.column() == nullptr)
            continue;
        const AskQuery& query = queryOf(found->second);
        if (query.parameters.size() != 2 ||
            query.parameters[0].kind != QueryParameter::Kind::Event ||
            query.parameters[1].kind != QueryParameter::Kind::Iri)
            continue;
        Snippet snippet = eventCallSnippet(concat(name, '.', function),
                                           attributeKey(*graphs.column(), graphs.log()),
                                           argumentFor(iri, query), beforeCursor);
        if (trimmed(beforeCursor).empty())
            snippet.before.insert(0, "F ");
        return snippet;
    }
    return std::nullopt;
}

} // namespace dltl::core

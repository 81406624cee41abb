#include "session/graph_questions.h"

#include "base/text.h"
#include "expr/compile.h"
#include "expr/evaluate.h"
#include "graph/query/arguments.h"
#include "graph/query/token_reader.h"
#include "graph/query_module.h"
#include "graph/query_proposition.h"
#include "graph/vocabulary.h"

namespace dltl::core {
namespace {

const AskQuery& queryOf(const PropositionPtr& native) {
    return dynamic_cast<const QueryProposition&>(*native).query();
}

void addWitnesses(const Expression& call, EventIndex event, Context& context, Job& job,
                  Witnesses& found) {
    for (const ExpressionPtr& operand : call.operands)
        addWitnesses(*operand, event, context, job, found);
    const auto* proposition = dynamic_cast<const QueryProposition*>(call.proposition.get());
    if (proposition == nullptr || call.needsHost || !std::has_single_bit(call.variables))
        return;
    proposition->prepare(call, job);
    std::vector<Value> arguments;
    std::vector<std::string> shown;
    for (const ExpressionPtr& operand : call.operands) {
        const bool isEvent = operand->kind == Expression::Kind::EventTuple;
        arguments.push_back(isEvent ? Value::ofEvent(event) : evaluate(*operand, context));
        if (arguments.back().isError())
            return;
        if (!isEvent)
            shown.push_back(repr(arguments.back()));
    }
    const Value truth = proposition->call(arguments, context);
    std::vector<std::string>& calls =
        !truth.isError() && truth.isTruthy() ? found.trueCalls : found.falseCalls;
    const std::string text =
        proposition->title() + (shown.empty() ? "" : concat('(', join(shown, ", "), ')'));
    if (std::ranges::count(calls, text) == 0)
        calls.push_back(text);
    const std::vector<Triple> triples = proposition->witnesses(arguments, event, context);
    found.triples.insert(found.triples.end(), triples.begin(), triples.end());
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

Witnesses witnessesAt(EventIndex event, const Formula& formula, const EventLog& log,
                      const PropositionSupplier& supplier, Job& job) {
    Witnesses found;
    forEachSubformula(formula, [&](const Formula& node) {
        if (node.op != Op::Data)
            return;
        std::vector<Diagnostic> warningsOfTheCheck;
        const ExpressionPtr expression =
            compileExpression(node, log, &supplier, warningsOfTheCheck);
        Context context(log, job);
        context.bindings.fill(event);
        addWitnesses(*expression, event, context, job, found);
    });
    return found;
}

QueryTrial tryQuery(std::string_view text, const Prefixes& prefixes,
                    const std::shared_ptr<const EventLog>& log, const KnowledgeGraphPtr& graph,
                    Job& job) {
    TokenReader tokens(text, prefixes);
    tokens.takePrefixes();
    Definitions definitions =
        tokens.peek().is("DEFINE")
            ? parseDefinitions(text, prefixes)
            : parseAsk(text, {{"event", QueryParameter::Kind::Event}}, prefixes);
    const Definition& last = definitions.all.back();
    if (last.query.parameters.size() != 1 ||
        last.query.parameters[0].kind != QueryParameter::Kind::Event)
        throw Failure(
            concat("to try ", last.name,
                   ", end with a line that leaves it one event, such as DEFINE it($event) AS ",
                   last.name, "($event, ...)"));
    const std::string formula = concat("x.(\"(x)PROP.", last.name, "(x)\")");

    const auto module =
        std::make_shared<const SuppliedModule>(moduleOf(std::move(definitions), graph));
    const SupplierPtr supplier = supplierWithoutPython({{std::string(defaultModuleName), module}});
    QueryTrial trial{supplier, Checker(log, {}, supplier).check(formula, job), module->warnings,
                     BitVector(log->traceCount())};
    trial.warnings.insert(trial.warnings.end(), trial.result.warnings.begin(),
                          trial.result.warnings.end());
    trial.result.verdicts.truth().forEachSet(0, log->eventCount(), [&](std::size_t event) {
        trial.traces.set(log->traceOf(static_cast<EventIndex>(event)));
    });
    return trial;
}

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

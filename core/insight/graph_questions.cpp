#include "insight/graph_questions.h"

#include "base/text.h"
#include "expr/compile.h"
#include "expr/evaluate.h"
#include "graph/query/token_reader.h"
#include "graph/query_module.h"
#include "graph/query_proposition.h"

namespace dltl::core {
namespace {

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
    const ResultPtr result = Evaluator().evaluateFormula(snapshotOf({log, graph, supplier}),
                                                         formula, Detail::Truth, job);
    result->throwIfFailed();
    QueryTrial trial{result, module->warnings, tracesOfEvents(result->outcomes->truth(), *log)};
    trial.warnings.insert(trial.warnings.end(), result->warnings.begin(), result->warnings.end());
    return trial;
}

} // namespace dltl::core

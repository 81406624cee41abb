#include "graph/query_proposition.h"

#include "base/text.h"
#include "expr/expression.h"
#include "graph/query/absent_terms.h"
#include "graph/query/arguments.h"
#include "graph/query/matcher.h"

namespace dltl::core {
namespace {

using ParameterKind = QueryParameter::Kind;

std::string arityFault(const Definition& definition, std::size_t given) {
    return concat(definition.name, signatureOf(definition.query), " takes ",
                  counted(definition.query.parameters.size(), "argument"), ", not ", given);
}

/// The value of an argument that is the same at every event.
std::optional<Value> constantOf(const Expression& operand) {
    const bool isFixed = operand.kind == Expression::Kind::Constant &&
                         !operand.constant.isError() && !operand.constant.is(Value::Kind::Event);
    return isFixed ? std::optional(operand.constant) : std::nullopt;
}

/// The query with the call's constant arguments in the places of their parameters.
std::vector<FixedTerm> fixedTermsOf(const AskQuery& query, const Expression& call) {
    std::vector<FixedTerm> terms = query.fixed;
    for (FixedTerm& term : terms) {
        const std::size_t index = term.parameter.value_or(call.operands.size());
        if (index >= call.operands.size())
            continue;
        if (const std::optional<Value> value = constantOf(call.operand(index)))
            term.key = keyOfArgument(*value, query.parameters[index], query.prefixes).value_or("");
    }
    return terms;
}

} // namespace

/// What one thread keeps between calls.
class QueryProposition::Runner {
public:
    Runner(const QueryProposition& proposition, EventGraphsPtr graphs, const Job& job)
        : matcher(proposition.query(), graphs->store(), job), query_(proposition.query()),
          graphs_(std::move(graphs)), inputs_(query_.parameters.size()) {
        for (std::size_t i = 0; i < inputs_.size(); ++i) {
            const Column* chosen = proposition.columns_[i];
            inputs_[i].column = chosen != nullptr ? chosen : graphs_->column();
            if (query_.parameters[i].kind == ParameterKind::Event && inputs_[i].column != nullptr)
                inputs_[i].terms = graphs_->termsOf(*inputs_[i].column).data();
        }
    }

    /// Returns what is wrong with the arguments, if anything.
    const std::string& bind(Arguments arguments) {
        bool hasNewValue = false;
        for (std::size_t i = 0; i < arguments.size(); ++i) {
            Input& input = inputs_[i];
            Value value = arguments[i];
            if (value.is(Value::Kind::Event) && input.terms != nullptr) {
                const std::uint32_t code = input.column->codes[value.integer()];
                if (input.terms[code] != noTerm) {
                    matcher.bind(i, input.terms[code]);
                    input.forget();
                    continue;
                }
                value = input.column->values[code];
            }
            if (input.holds(value))
                continue;
            const std::optional<std::string> key = keyOf(value, i);
            if (!key) {
                std::ranges::for_each(inputs_, std::mem_fn(&Input::forget));
                typeError_ = argumentTypeError(value, query_.parameters[i]);
                return typeError_;
            }
            matcher.bind(i, matcher.idOf(*key));
            input.remember(value);
            hasNewValue = true;
        }
        if (hasNewValue)
            regexFault_ = matcher.regexFault();
        return regexFault_;
    }

    Matcher matcher;

private:
    /// One parameter, with the value that it was last bound to.
    struct Input {
        const Column* column = nullptr;
        const TermId* terms = nullptr;
        Value::Kind kind = Value::Kind::Error;
        std::int64_t integer = 0;
        std::string text;

        bool holds(Value value) const {
            return value.is(kind) &&
                   (kind == Value::Kind::Str ? value.text() == text
                                             : value.isIntegral() && value.integer() == integer);
        }
        void remember(Value value) {
            kind = value.kind();
            if (kind == Value::Kind::Str)
                text = value.text();
            else if (value.isIntegral())
                integer = value.integer();
        }
        void forget() { kind = Value::Kind::Error; }
    };

    std::optional<std::string> keyOf(Value value, std::size_t index) const {
        const QueryParameter& parameter = query_.parameters[index];
        return keyOfArgument(parameter.kind == ParameterKind::Event ? graphs_->nameIn(value)
                                                                    : value,
                             parameter, query_.prefixes);
    }

    const AskQuery& query_;
    EventGraphsPtr graphs_;
    std::vector<Input> inputs_;
    std::string typeError_;
    std::string regexFault_;
};

QueryProposition::QueryProposition(std::shared_ptr<const Definition> definition,
                                   KnowledgeGraphPtr graph)
    : definition_(std::move(definition)), graph_(std::move(graph)),
      columns_(query().parameters.size()) {}

void QueryProposition::adapt(Expression& call) const {
    const std::vector<QueryParameter>& parameters = query().parameters;
    if (call.operands.size() != parameters.size())
        throw Failure(arityFault(*definition_, call.operands.size()));
    Columns columns(parameters.size());
    for (std::size_t i = 0; i < parameters.size(); ++i) {
        const Expression& operand = call.operand(i);
        const bool wantsEvent = parameters[i].kind == ParameterKind::Event;
        if (operand.kind == Expression::Kind::EventTuple && !wantsEvent)
            throw Failure(argumentTypeError(Value::ofEvent(0), parameters[i]));
        if (const std::optional<Value> value = constantOf(operand);
            value && !keyOfArgument(*value, parameters[i], query().prefixes))
            throw Failure(argumentTypeError(*value, parameters[i]));
        if (wantsEvent && operand.column != nullptr && operand.column->isCoded()) {
            columns[i] = operand.column;
            call.operands[i] = makeExpression(
                {.kind = Expression::Kind::EventTuple, .variable = operand.variable});
        } else if (operand.column != nullptr && operand.column->holdsDates() &&
                   operand.column->partOf == nullptr && !graph_->log().isClassic() &&
                   RdfTerm{.datatype = parameters[i].prefix}.xsdType() == "date") {
            Expression day = operand; // The instant alone would give the date in UTC.
            day.column = &graph_->log().datePart(*operand.column, DatePart::Date);
            call.operands[i] = makeExpression(std::move(day));
        }
    }
    const std::vector<FixedTerm> fixed = fixedTermsOf(query(), call);
    for (const FixedRegex regex : query().regexes)
        if (const std::string fault = faultOfRegex(regex, fixed); !fault.empty())
            throw Failure(fault);
    call.proposition = variantFor(columns);
}

PropositionPtr QueryProposition::variantFor(const Columns& columns) const {
    const std::lock_guard lock(mutex_);
    PropositionPtr& known = variants_[columns];
    if (!known) {
        auto variant = std::make_shared<QueryProposition>(definition_, graph_);
        variant->columns_ = columns;
        known = std::move(variant);
    }
    return known;
}

std::vector<std::string> QueryProposition::prepare(const Expression& call, Job& job) const {
    const EventGraphsPtr graphs = graph_->load(job);
    std::vector<std::string> warnings;
    const std::vector<FixedTerm> fixed = fixedTermsOf(query(), call);
    for (const FixedTerm& term : fixed) {
        const Column* column = term.parameter ? columns_[*term.parameter] : nullptr;
        if (term.namesGraph && column != nullptr && graphs->eventsWithGraphIn(*column) == 0)
            warnings.push_back(concat("no value of ", cited(column->name), " names a graph"));
    }
    for (const std::string& absence : absentTermWarnings(query(), fixed, graphs->store()))
        warnings.push_back(concat(title(), ' ', absence));
    return warnings;
}

QueryProposition::Runner& QueryProposition::runnerIn(Context& context) const {
    std::shared_ptr<void>& runner = context.stateOf(this);
    if (!runner)
        runner = std::make_shared<Runner>(*this, graph_->loaded(), context.job);
    return *static_cast<Runner*>(runner.get());
}

Value QueryProposition::compute(Arguments arguments, Context& context) const {
    if (arguments.size() != columns_.size()) // Python's calls are not compiled here.
        return context.raise(arityFault(*definition_, arguments.size()));
    Runner& runner = runnerIn(context);
    if (const std::string& fault = runner.bind(arguments); !fault.empty())
        return context.raise(concat("in ", title(), ", ", fault));
    const bool holds = runner.matcher.holds();
    for (std::set<std::string>& typeErrors = runner.matcher.typeErrors; !typeErrors.empty();)
        context.caveats.messages.insert(concat("in ", title(), ", a FILTER could not apply ",
                                               typeErrors.extract(typeErrors.begin()).value(),
                                               ", and is false there"));
    return Value::ofBool(holds);
}

std::vector<Triple> QueryProposition::witnesses(Arguments arguments, EventIndex event,
                                                Context& context) const {
    Runner& runner = runnerIn(context);
    std::vector<Triple> triples;
    if (runner.bind(arguments).empty())
        for (const auto& [graph, triple] : runner.matcher.witnesses())
            if (graph == graph_->loaded()->graphOf(event) || graph == noTerm)
                triples.push_back(triple);
    return triples;
}

} // namespace dltl::core

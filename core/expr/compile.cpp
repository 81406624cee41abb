#include "expr/compile.h"

#include "base/limits.h"
#include "base/text.h"
#include "expr/compiler.h"
#include "expr/currencies.h"
#include "expr/escapes.h"
#include "expr/evaluate.h"
#include "expr/local_dates.h"
#include "expr/names.h"
#include "expr/rule_functions.h"
#include "expr/slips.h"
#include "expr/types.h"

namespace dltl::core {
namespace {

using ExpressionKind = Expression::Kind;

ExpressionPtr eventOf(char letter) {
    return makeExpression(
        {.kind = ExpressionKind::EventTuple, .variable = static_cast<std::uint8_t>(letter - 'a')});
}

ExpressionPtr positionOf(const Expression& event) {
    return makeExpression({.kind = ExpressionKind::TupleItem,
                           .variable = event.variable,
                           .tupleIndex = EventLog::positionIndex});
}

bool isSingleton(const Expression& expression) {
    return expression.kind == ExpressionKind::Constant &&
           (expression.constant.is(Value::Kind::None) || expression.constant.is(Value::Kind::Bool));
}

/// The node that syntax with plain operands becomes, before they are compiled.
Expression nodeWithoutOperands(const Syntax& syntax) {
    switch (syntax.kind) {
    case Syntax::Kind::Unary:
        return {ExpressionKind::Unary, syntax.operators[0]};
    case Syntax::Kind::Binary:
        return {ExpressionKind::Binary, syntax.operators[0]};
    case Syntax::Kind::Not:
        return {ExpressionKind::Not};
    case Syntax::Kind::And:
        return {ExpressionKind::And};
    case Syntax::Kind::Or:
        return {ExpressionKind::Or};
    case Syntax::Kind::Conditional:
        return {ExpressionKind::Conditional};
    case Syntax::Kind::Slice:
        return {ExpressionKind::Slice};
    case Syntax::Kind::Tuple:
        return {.kind = ExpressionKind::Container, .container = Value::Kind::Tuple};
    case Syntax::Kind::List:
        return {.kind = ExpressionKind::Container, .container = Value::Kind::List};
    case Syntax::Kind::Set:
        return {.kind = ExpressionKind::Container, .container = Value::Kind::Set};
    case Syntax::Kind::Dict:
        return {.kind = ExpressionKind::Container, .container = Value::Kind::Dict};
    case Syntax::Kind::Foreign:
        throw NeedsPython{syntax.text, syntax.span};
    case Syntax::Kind::Keyword:
        throw NeedsPython{concat("the keyword argument ", syntax.text), syntax.span};
    default:
        throw NeedsPython{concat("the attribute .", syntax.text), syntax.span};
    }
}

} // namespace

Compiler::Compiler(std::string_view source, std::string_view variables, const EventLog& log,
                   const PropositionSupplier* supplier, std::vector<Diagnostic>& warnings,
                   CompileOptions options)
    : source_(source), variables_(variables), log_(log), supplier_(supplier), warnings_(warnings),
      options_(std::move(options)), folding_(log, neverCancelled_) {}

ExpressionPtr Compiler::compileSource() {
    ExpressionPtr whole;
    try {
        const Syntax syntax = parsePython(source_);
        whole = options_.pythonUse == PythonUse::ForAllComputation ? compileForPython(syntax)
                                                                   : compile(syntax);
    } catch (const NeedsPython& reason) {
        whole = delegate({0, source_.size()}, reason, Wanted::Truth);
    }
    return finishedCondition(whole);
}

ExpressionPtr Compiler::finishedCondition(const ExpressionPtr& condition) const {
    refuseMixedUnits(*condition, log_);
    return asCondition(
        withMissingMarked(log_.isClassic() ? condition : asPlainTruth(condition, log_), log_));
}

ExpressionPtr Compiler::compile(const Syntax& syntax) {
    if (supplier_ == nullptr || expansion_ != nullptr)
        return compileNatively(syntax);
    try {
        return compileNatively(syntax);
    } catch (const NeedsPython& reason) {
        // These have no value that could come back, so what contains them goes to Python.
        if (syntax.kind == Syntax::Kind::Name || syntax.kind == Syntax::Kind::Number ||
            syntax.kind == Syntax::Kind::Keyword)
            throw;
        return delegate(syntax.span, reason, Wanted::Value);
    }
}

ExpressionPtr Compiler::compileNatively(const Syntax& syntax) {
    if (!log_.isClassic() && expansion_ == nullptr)
        refuseSyntaxSlips(syntax, source_);
    switch (syntax.kind) {
    case Syntax::Kind::Name:
        return compileName(syntax);
    case Syntax::Kind::Number:
        return makeConstant(numberLiteral(syntax));
    case Syntax::Kind::String:
        return makeConstant(Value::ofStr(syntax.text));
    case Syntax::Kind::Position:
        return makeConstant(Value::ofSize(EventLog::positionIndex));
    case Syntax::Kind::Omitted:
        return makeConstant({});
    case Syntax::Kind::Comparison:
        return compileComparison(syntax);
    case Syntax::Kind::Index:
        return compileIndex(syntax);
    case Syntax::Kind::Call:
        return compileCall(syntax);
    default:
        Expression node = nodeWithoutOperands(syntax);
        node.operands = compileAll(syntax.operands);
        return build(std::move(node));
    }
}

Compiler::Operands Compiler::compileAll(std::span<const Syntax> syntaxes) {
    Operands operands;
    for (const Syntax& syntax : syntaxes)
        operands.push_back(compile(syntax));
    return operands;
}

ExpressionPtr Compiler::compileName(const Syntax& name) {
    if (expansion_ != nullptr)
        return expansion_->arguments.at(name.text);
    if (name.text.size() == 1 && variables_.find(name.text) != std::string_view::npos)
        return eventOf(name.text[0]);
    if (name.text == partnerName && knowsPartner_)
        return makeExpression({.kind = ExpressionKind::EventTuple, .variable = presentVariable});
    if (ExpressionPtr constant = constantNamed(name.text, log_))
        return constant;
    if (isSuppliedModule(name) || isDefaultModule(name))
        throw NeedsPython{concat(name.text, " as a value"), name.span};
    if (isPythonBuiltin(name.text))
        throw NeedsPython{concat(cited(name.text), " is no attribute of this log, and as Python's "
                                                   "built-in of that name it"),
                          name.span};
    return errorConstant("NameError", explainUnknownName(name.text, log_), name.span);
}

ExpressionPtr Compiler::compileComparison(const Syntax& chain) {
    // Expressions are pure, so `a < b < c` can evaluate b twice.
    Operands links;
    ExpressionPtr left = compile(chain.operands[0]);
    for (std::size_t i = 0; i < chain.operators.size(); ++i) {
        const Operator op = chain.operators[i];
        const bool isLastMembership =
            (op == Operator::In || op == Operator::NotIn) && i + 1 == chain.operators.size();
        const Syntax& next = chain.operands[i + 1];
        ExpressionPtr right = isLastMembership ? compileIterated(next) : compile(next);
        if ((op == Operator::Is || op == Operator::IsNot) && !isSingleton(*left) &&
            !isSingleton(*right))
            throw NeedsPython{"'is' without None, True or False (did you mean ==?)", chain.span};
        // An event equals itself even if it holds a NaN, and differs from others in its position.
        const bool comparesEvents = isEquality(op) && left->kind == ExpressionKind::EventTuple &&
                                    right->kind == ExpressionKind::EventTuple;
        links.push_back(build(withLocalDates(
            {.kind = ExpressionKind::Compare,
             .op = op,
             .operands = comparesEvents ? Operands{positionOf(*left), positionOf(*right)}
                                        : Operands{left, right}},
            log_, chain.span)));
        left = std::move(right);
    }
    return links.size() == 1 ? links[0]
                             : build({.kind = ExpressionKind::And, .operands = std::move(links)});
}

ExpressionPtr Compiler::compileIndex(const Syntax& index) {
    Operands operands = compileAll(index.operands);
    const Expression& object = *operands[0];
    const Value key = operands[1]->constant;
    if (object.kind != ExpressionKind::EventTuple || operands[1]->kind != ExpressionKind::Constant)
        return build({.kind = ExpressionKind::Index, .operands = std::move(operands)});

    const auto size = static_cast<std::int64_t>(log_.tupleSize());
    std::optional<std::size_t> item;
    if (key.is(Value::Kind::Str)) {
        item = log_.tupleIndexOf(key.text());
        if (!item)
            return errorConstant("KeyError", explainUnknownName(key.text(), log_),
                                 index.operands[1].span);
    } else if (key.isIntegral() && key.integer() >= -size && key.integer() < size) {
        item = (key.integer() + size) % size;
    } else {
        return build({.kind = ExpressionKind::Index, .operands = std::move(operands)});
    }
    return makeExpression(itemOfEvent(object.variable, *item, log_));
}

ExpressionPtr Compiler::build(Expression node) {
    if (!log_.isClassic())
        node = withPlainTypes(std::move(node), log_);
    if (!log_.isClassic() && node.kind == ExpressionKind::Compare && isRelational(node.op))
        node = inOneCurrency(std::move(node), log_, options_.isAcrossCases);
    ExpressionPtr expression = makeExpression(std::move(node));
    if (expression->size > limits::expressionNodes)
        throw Failure(concat("the expression has more than the limit of ",
                             grouped(limits::expressionNodes), " parts"),
                      Span{0, source_.size()});
    const auto isConstant = [](const ExpressionPtr& part) {
        return part->kind == ExpressionKind::Constant;
    };
    if (expression->isCostly || !std::ranges::all_of(expression->operands, isConstant))
        return expression;
    try {
        folding_.releaseValues();
        return makeConstant(evaluate(*expression, folding_));
    } catch (const Failure&) {
        return expression; // It fails the check only if the check gets there.
    }
}

ExpressionPtr Compiler::errorConstant(std::string_view type, const std::string& message,
                                      Span span) {
    if (!log_.isClassic())
        throw Failure(message, expansion_ != nullptr ? expansion_->call : span);
    const std::string error = concat(type, ": ", message);
    warnings_.push_back(warning(error, expansion_ != nullptr ? expansion_->call : span));
    return makeConstant(Value::ofError(error));
}

ExpressionPtr compileExpression(const Formula& data, const EventLog& log,
                                const PropositionSupplier* supplier,
                                std::vector<Diagnostic>& warnings, const CompileOptions& options) {
    Unescaped source;
    const auto relocate = [&](Diagnostic diagnostic) {
        const auto inFormula = [&](std::size_t offset) {
            return data.textOffset() + (source.offsets.empty() ? offset : source.offsets[offset]);
        };
        diagnostic.span = diagnostic.span == Span{} ? data.span
                                                    : Span{inFormula(diagnostic.span.begin),
                                                           inFormula(diagnostic.span.end)};
        return diagnostic;
    };
    try {
        source = unescape(data.text);
        std::vector<Diagnostic> found;
        ExpressionPtr expression =
            Compiler(source.text, data.variables, log, supplier, found, options).compileSource();
        std::transform(found.begin(), found.end(), std::back_inserter(warnings), relocate);
        return expression;
    } catch (const Failure& failure) {
        throw Failure(relocate(failure.diagnostic()));
    }
}

} // namespace dltl::core

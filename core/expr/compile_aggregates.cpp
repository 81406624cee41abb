// The calls of aggregates in data expressions.
#include "base/text.h"
#include "expr/aggregate.h"
#include "expr/compiler.h"
#include "expr/currencies.h"
#include "expr/rule_functions.h"
#include "expr/sorts.h"

#include <QScopedValueRollback>

namespace dltl::core {
namespace {

Aggregate::Function aggregateNamed(std::string_view name) {
    constexpr auto names = std::to_array<std::string_view>(
        {"count", "different", "total", "average", "own", "highest", "lowest", "first", "last"});
    return static_cast<Aggregate::Function>(std::ranges::find(names, name) - names.begin());
}

bool takesKeyword(const Aggregate& aggregate, std::string_view keyword) {
    const auto isOneOf = [&](std::initializer_list<std::string_view> all) {
        return std::ranges::count(all, keyword) > 0;
    };
    return isOneOf({"of", "per"}) || (aggregate.function == Aggregate::Function::Own
                                          ? isOneOf({"later", "earlier", "before", "then"})
                                          : isOneOf({"same", "so_far", "in_last"}));
}

bool isPlainRead(const Expression& read) {
    return read.kind == Expression::Kind::Attribute && !read.aggregate &&
           read.column->partOf == nullptr && read.tupleIndex > 0;
}

} // namespace

Compiler::Operands Compiler::compileConjuncts(const Syntax& condition, const Expression& event) {
    Operands all;
    if (condition.kind == Syntax::Kind::And) {
        for (const Syntax& operand : condition.operands)
            std::ranges::move(compileConjuncts(operand, event), std::back_inserter(all));
        return all;
    }
    const ExpressionPtr test = finishedCondition(compile(condition));
    if (test->isCostly || (test->variables & ~event.variables & ~presentBit) != 0)
        throw Failure(
            "this condition may read only the function's own event, and cannot call a proposition",
            condition.span);
    return {test};
}

ExpressionPtr Compiler::compileAggregate(const Syntax& call) {
    using enum Aggregate::Function;
    const RuleFunction& function = *findRuleFunction(call.operands[0].text);
    const auto require = [&](bool fits, Span span) {
        if (!fits)
            throw misuseOf(function, span);
    };
    Aggregate made{aggregateNamed(function.name)};
    const ExpressionPtr subject = compile(call.operands[1]);
    require(made.function == Count || made.function == Own
                ? subject->kind == Expression::Kind::EventTuple
                : isPlainRead(*subject),
            call.span);
    const auto ofEachEvent = [&](const ExpressionPtr& it) {
        return atPresent(it, subject->variables);
    };
    const auto columnIn = [&](const Syntax& syntax) {
        const ExpressionPtr read = compile(syntax);
        if (!isPlainRead(*read) || read->variables != subject->variables)
            throw Failure("this takes an attribute of the same event, as in per=x[Vendor]",
                          syntax.span);
        return read->column;
    };

    std::map<std::string_view, const Syntax*> given;
    for (const Syntax& keyword : std::span(call.operands).subspan(2))
        require(keyword.kind == Syntax::Kind::Keyword && takesKeyword(made, keyword.text) &&
                    given.emplace(keyword.text, keyword.operands.data()).second,
                keyword.span);
    const auto conditions = [&](std::string_view keyword, bool withPartner) {
        const QScopedValueRollback knowing(knowsPartner_, withPartner);
        return given.contains(keyword) ? compileConjuncts(*given[keyword], *subject) : Operands();
    };
    made.per = given.contains("per") ? columnIn(*given["per"]) : nullptr;
    for (const ExpressionPtr& test : conditions("of", false))
        made.members.push_back(ofEachEvent(test));
    if (const Syntax* same = given.contains("same") ? given["same"] : nullptr)
        for (const Syntax& key :
             same->kind == Syntax::Kind::Tuple ? std::span(same->operands) : std::span(same, 1))
            made.same.push_back(columnIn(key));
    if (given.contains("so_far")) {
        const Value truth = compile(*given["so_far"])->constant;
        require(truth.is(Value::Kind::Bool) && !given.contains("in_last"), call.span);
        made.extent = truth.isTruthy() ? Aggregate::Extent::SoFar : Aggregate::Extent::Whole;
    }
    if (const Syntax* span = given.contains("in_last") ? given["in_last"] : nullptr) {
        if (log_.column(Role::Time) == nullptr)
            throw Failure("this log has no times", span->span);
        require(span->kind == Syntax::Kind::Tuple && span->operands.size() == 2, span->span);
        const ExpressionPtr time = makeExpression({.kind = Expression::Kind::Attribute,
                                                   .variable = presentVariable,
                                                   .column = log_.column(Role::Time)});
        const SpanEnds ends = endsOf(time, time, compileSpan(span->operands[0], span->operands[1]),
                                     true, log_, options_);
        made.extent = Aggregate::Extent::Recent;
        made.due = ends.limit;
        made.now = ends.later;
    }

    if (made.function == Own) {
        require(given.contains("later") != given.contains("earlier") &&
                    subject->variables != presentBit,
                call.span);
        const QScopedValueRollback acrossCases(options_.isAcrossCases, made.per != nullptr);
        made.looksBack = given.contains("earlier");
        for (const ExpressionPtr& test : conditions(made.looksBack ? "earlier" : "later", true))
            ((test->variables & ~presentBit) == 0 ? made.partners : made.pairs)
                .push_back(renamed(test, subject->variables, triggerVariable));
        made.blockers = conditions("before", true);
        const Operands then = conditions("then", true);
        require(then.size() <= 1 &&
                    std::ranges::all_of(made.blockers,
                                        [](const ExpressionPtr& test) {
                                            return (test->variables & ~presentBit) == 0;
                                        }),
                call.span);
        made.then = then.empty() ? nullptr : renamed(then[0], subject->variables, triggerVariable);
    } else if (made.function != Count) {
        // As the operand of a sign, text that holds numbers is read as those.
        const ExpressionPtr read = made.needsNumbers() ? build({.kind = Expression::Kind::Unary,
                                                                .op = Operator::Plus,
                                                                .operands = {subject}})
                                                             ->operands[0]
                                                       : subject;
        if (const Sort sort = sortOf(*read, log_); made.needsNumbers() && sort != Sort::Number &&
                                                   sort != Sort::Truth &&
                                                   (sort != Sort::Date || made.adds()))
            throw Failure(concat(cited(subject->column->name), " holds no numbers, so it has no ",
                                 function.name),
                          call.operands[1].span);
        made.value = ofEachEvent(read);
        if (const Column* currency = made.needsNumbers() && !log_.isClassic()
                                         ? currenciesOf(*subject->column, log_)
                                         : nullptr;
            currency != nullptr && mayDiffer(*currency, *currency, log_, made.per != nullptr))
            made.currency = currency;
    }
    Expression node = made.picks() ? *subject
                                   : Expression{.kind = Expression::Kind::Aggregate,
                                                .variable = subject->variable};
    node.aggregate = std::make_shared<const Aggregate>(std::move(made));
    return makeExpression(std::move(node));
}

} // namespace dltl::core

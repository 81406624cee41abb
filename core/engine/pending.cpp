#include "engine/pending.h"

#include "engine/time_limits.h"
#include "expr/rule_functions.h"
#include "formula/shapes.h"

#include <bit>
#include <map>

namespace dltl::core {
namespace {

FormulaPtr joined(Op op, const std::vector<FormulaPtr>& parts) {
    const auto decisive = std::ranges::find(parts, op == Op::And ? Op::False : Op::True,
                                            [](const FormulaPtr& part) { return part->op; });
    return decisive != parts.end() ? *decisive : junction(op, parts);
}

FormulaPtr negatedUnless(bool keeps, const FormulaPtr& formula) {
    return keeps ? formula : applied(Op::Not, {formula});
}

/// What it takes for an event that has not come yet to meet a goal.
struct Prospect {
    FormulaPtr isPossible = constantFormula(true); ///< Nothing that is already known rules it out.
    FormulaPtr isInTime = constantFormula(false);  ///< That, and it has a time limit.
};

Prospect combined(bool needsAll, const std::vector<Prospect>& parts) {
    std::vector<FormulaPtr> possible;
    std::vector<FormulaPtr> inTime;
    for (const Prospect& part : parts) {
        possible.push_back(part.isPossible);
        inTime.push_back(part.isInTime);
    }
    const FormulaPtr isPossible = joined(needsAll ? Op::And : Op::Or, possible);
    const FormulaPtr anyInTime = joined(Op::Or, inTime);
    return {isPossible, needsAll ? joined(Op::And, {isPossible, anyInTime}) : anyInTime};
}

/// `all([a, b])` as `a and b`, and `a in (u, v)` as `a == u or a == v`. Null for anything else.
ExpressionPtr spelledOut(const Expression& test) {
    using Kind = Expression::Kind;
    constexpr std::size_t mostMembers = 400;
    if (test.kind == Kind::Function &&
        (test.function->name == "all" || test.function->name == "any") &&
        test.operand().kind == Kind::Container)
        return makeExpression({.kind = test.function->name == "all" ? Kind::And : Kind::Or,
                               .operands = test.operand().operands});
    if (test.kind != Kind::Compare || test.op != Operator::In ||
        !test.operand(1).constant.hasItems())
        return nullptr;
    const std::span<const Value> members = test.operand(1).constant.items();
    if (members.empty() || members.size() > mostMembers ||
        !std::ranges::all_of(members, &Value::isNumber))
        return nullptr;
    Expression any{.kind = Kind::Or};
    for (const Value member : members)
        any.operands.push_back(
            makeExpression({.kind = Kind::Compare,
                            .op = Operator::Equal,
                            .operands = {test.operands[0], makeConstant(member)}}));
    return makeExpression(std::move(any));
}

class PendingRewriter {
public:
    PendingRewriter(BoundFormula& bound, FormulaPtr isOpen, std::optional<double> asOf,
                    const EventLog& log)
        : bound_(bound), isOpen_(std::move(isOpen)), asOf_(asOf), log_(log) {}

    /// The formula, which has the value `wanted` also where events that may yet come would give it.
    FormulaPtr rewritten(const FormulaPtr& f, bool wanted) {
        FormulaPtr& known = done_[{f.get(), wanted}];
        if (!known)
            known = f->op == Op::Iff ? equivalence(f, wanted)
                    : f->op == Op::Per && isOpen_ && isOpen_->op != Op::True
                        ? acrossCases(f, wanted)
                        : withWaiting(f, wanted);
        return known;
    }

private:
    FormulaPtr equivalence(const FormulaPtr& f, bool wanted) {
        const std::vector same = {rewritten(f->operands[0], wanted),
                                  rewritten(f->operands[1], wanted)};
        const std::vector other = {rewritten(f->operands[0], !wanted),
                                   rewritten(f->operands[1], !wanted)};
        if (same == f->operands && other == f->operands)
            return f;
        return applied(Op::Or,
                       {applied(Op::And, same), applied(Op::Not, {applied(Op::Or, other)})});
    }

    /// It is the present event's case that must be open, whichever cases the search goes through.
    FormulaPtr acrossCases(const FormulaPtr& f, bool wanted) {
        const FormulaPtr ifOpen =
            PendingRewriter(bound_, constantFormula(true), asOf_, log_).rewritten(f, wanted);
        return ifOpen == f ? f
                           : applied(Op::Or, {applied(Op::And, {isOpen_, ifOpen}),
                                              applied(Op::And, {applied(Op::Not, {isOpen_}), f})});
    }

    /// Whether it looks back for an event with the same time.
    bool hasTie(const Formula& f) const {
        bool found = false;
        forEachSubformula(f, [&](const Formula& part) {
            found = found || (part.op == Op::Data && asksForTie(*bound_.expressions.at(&part)));
        });
        return found && looksBack(f.op);
    }

    FormulaPtr withWaiting(const FormulaPtr& f, bool wanted) {
        std::vector<FormulaPtr> parts;
        for (const FormulaPtr& operand : f->operands) {
            const bool flips = f->op == Op::Not || (f->op == Op::Implies && parts.empty());
            parts.push_back(rewritten(operand, wanted != flips));
        }
        FormulaPtr own = parts == f->operands ? f : withOperands(*f, parts);
        if (own != f && f->op == Op::Per && bound_.expressions.contains(f.get())) {
            bound_.expressions[own.get()] = bound_.expressions.at(f.get());
            bound_.kept.push_back(own);
        }
        // An event that a tie may have brought already is not simply owed.
        if (const auto tie = std::ranges::find_if(
                f->operands, [&](const FormulaPtr& it) { return f->op == Op::Or && hasTie(*it); });
            own != f && wanted && tie != f->operands.end())
            return applied(Op::Or, {f, applied(Op::And, {own, applied(Op::Not, {*tie})})});
        const FormulaPtr waits = waiting(*f, parts, wanted);
        if (waits->op == Op::False)
            return own;
        return applied(wanted ? Op::Or : Op::And, {own, negatedUnless(wanted, waits)});
    }

    /// Where the operator has met nothing against `wanted` by the end of the trace, and what it
    /// waits for may still come.
    FormulaPtr waiting(const Formula& f, const std::vector<FormulaPtr>& parts, bool wanted) {
        const auto throughout = [&](std::size_t part) {
            return applied(Op::Always, {negatedUnless(wanted, parts[part])});
        };
        const auto awaiting = [&](const FormulaPtr& unrefuted) {
            const Prospect prospect = prospectOf(f, wanted, 0);
            return joined(Op::And,
                          {unrefuted, isOpen_ ? joined(Op::And, {isOpen_, prospect.isPossible})
                                              : prospect.isInTime});
        };
        if (f.op == (wanted ? Op::Eventually : Op::Always))
            return awaiting(constantFormula(true));
        if (f.op == (wanted ? Op::Next : Op::WeakNext))
            return awaiting(applied(Op::Not, {makeFormula({.op = Op::Next,
                                                           .operands = {constantFormula(true)},
                                                           .count = f.count})}));
        if (wanted ? f.op == Op::Until || f.op == Op::NextRun : f.op == Op::Release)
            return awaiting(throughout(0));
        return !wanted && f.op == Op::WeakUntil ? awaiting(throughout(1)) : constantFormula(false);
    }

    /// For `f` to have the value `wanted` at an event to come. `sought` are the variables that
    /// would stand for such events.
    Prospect prospectOf(const Formula& f, bool wanted, VariableSet sought) {
        switch (f.op) {
        case Op::True:
        case Op::False:
            return {constantFormula((f.op == Op::True) == wanted)};
        case Op::Data:
            return prospectOf(bound_.expressions.at(&f), f.span, wanted, sought);
        case Op::Freeze:
            return prospectOf(f.operand(), wanted, sought | variableBit(f.variables[0]));
        case Op::Not:
            return prospectOf(f.operand(), !wanted, sought);
        case Op::And:
        case Op::Or:
        case Op::Implies: {
            std::vector<Prospect> parts;
            for (const FormulaPtr& operand : f.operands)
                parts.push_back(
                    prospectOf(*operand, wanted != (f.op == Op::Implies && parts.empty()), sought));
            return combined(wanted == (f.op == Op::And), parts);
        }
        default:
            break;
        }
        const bool seeksLastOperand = wanted ? f.op == Op::Eventually || f.op == Op::Next ||
                                                   f.op == Op::NextRun || f.op == Op::Until
                                             : f.op == Op::Always || f.op == Op::WeakNext ||
                                                   f.op == Op::Release || f.op == Op::WeakUntil;
        return seeksLastOperand ? prospectOf(*f.operands.back(), wanted, sought) : Prospect();
    }

    Prospect prospectOf(const ExpressionPtr& test, Span span, bool wanted, VariableSet sought) {
        using Kind = Expression::Kind;
        const VariableSet toCome = test->variables & sought;
        if (test->function == &isToCome)
            return {constantFormula(wanted)};
        if (toCome == 0)
            return {negatedUnless(wanted, dataOf(test, span))};
        if (asksForTie(*test)) // The log has all that came at the trigger's time.
            return {constantFormula(!wanted)};
        if (test->kind == Kind::Not)
            return prospectOf(test->operands[0], span, !wanted, sought);
        if (test->kind == Kind::And || test->kind == Kind::Or) {
            std::vector<Prospect> parts;
            for (const ExpressionPtr& operand : test->operands)
                parts.push_back(prospectOf(operand, span, wanted, sought));
            return combined(wanted == (test->kind == Kind::And), parts);
        }
        if (test->kind == Kind::Conditional && (test->operand(0).variables & sought) == 0) {
            const auto branch = [&](bool when) {
                return combined(true,
                                {prospectOf(test->operands[0], span, when, sought),
                                 prospectOf(test->operands[when ? 1 : 2], span, wanted, sought)});
            };
            return combined(false, {branch(true), branch(false)});
        }
        if (const ExpressionPtr plain = spelledOut(*test))
            return prospectOf(plain, span, wanted, sought);
        if (!std::has_single_bit(toCome))
            return {};
        const auto now = [&] { return asOf_ ? asOf_ : log_.asOf(); };
        if (const ExpressionPtr limit = stillInTime(*test, wanted, toCome, log_, now)) {
            const FormulaPtr isInTime = dataOf(limit, span);
            return {isInTime, isInTime};
        }
        const std::optional<Probes> probes = probesOf(test, toCome, log_, now);
        if (!probes)
            return {};
        const FormulaPtr fitsNow = negatedUnless(wanted, dataOf(probes->now, span));
        std::vector<FormulaPtr> later;
        for (const ExpressionPtr& probe : probes->longAfter)
            later.push_back(negatedUnless(wanted, dataOf(probe, span)));
        const FormulaPtr fitsLater = joined(Op::Or, later);
        return {joined(Op::Or, {fitsNow, fitsLater}),
                joined(Op::And, {fitsNow, applied(Op::Not, {fitsLater})})};
    }

    FormulaPtr dataOf(ExpressionPtr test, Span span) {
        std::string letters;
        for (char letter = 'a'; letter <= 'z'; ++letter)
            if ((test->variables & variableBit(letter)) != 0)
                letters += letter;
        FormulaPtr data = makeFormula({.op = Op::Data, .span = span, .variables = letters});
        bound_.expressions[data.get()] = std::move(test);
        bound_.kept.push_back(data);
        return data;
    }

    BoundFormula& bound_;
    FormulaPtr isOpen_;
    std::optional<double> asOf_;
    const EventLog& log_;
    std::map<std::pair<const Formula*, bool>, FormulaPtr> done_;
};

} // namespace

bool countPendingAsMet(BoundFormula& bound, const FormulaPtr& isOpen, std::optional<double> asOf,
                       const BindingContext& binding) {
    const FormulaPtr strict = bound.formula;
    PendingRewriter rewriter(bound, isOpen, asOf, binding.log);
    bound.formula = rewriter.rewritten(strict, true);
    bound.kept.push_back(strict);
    if (isOpen) {
        std::vector<Diagnostic> warnings;
        BoundFormula open = bindFormula(isOpen, binding, warnings);
        bound.atoms.merge(open.atoms);
        bound.expressions.merge(open.expressions);
        bound.kept.push_back(isOpen);
    }
    return bound.formula != strict;
}

} // namespace dltl::core

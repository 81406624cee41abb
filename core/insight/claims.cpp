#include "insight/claims.h"

#include "expr/calendar_question.h"
#include "expr/evaluate.h"
#include "formula/shapes.h"
#include "insight/phrases.h"
#include "rules/conditions.h"

namespace dltl::core {
namespace {

/// Recognises the demands of sentences in a formula.
class FormulaReader {
public:
    explicit FormulaReader(const Checker& checker)
        : checker_(checker), log_(checker.log()), time_(log_.column(Role::Time)) {}

    CheckedClaim ofObligation(const Obligation& obligation) && {
        checked_.claim.trigger.emplace();
        checked_.parts.trigger = obligation.trigger;
        checked_.parts.body = obligation.body;
        FormulaPtr demand = unfrozen(obligation.body);
        while (demand->op == Op::Implies)
            demand = unfrozen(demand->operands[1]);
        const CheckedClaim plain = checked_;
        if (readSearch(demand))
            return std::move(checked_);
        checked_ = plain;
        readOther(demand, checked_.anchors);
        return std::move(checked_);
    }

    CheckedClaim ofCase(const FormulaPtr& whole) && {
        checked_.parts.whole = whole;
        readOther(insideFreezes(whole), ~VariableSet{0});
        return std::move(checked_);
    }

private:
    FormulaPtr unfrozen(FormulaPtr formula) {
        for (; formula->op == Op::Freeze; formula = formula->operands[0])
            checked_.anchors |= variableBit(formula->variables[0]);
        return formula;
    }

    static FindingKind kindOfFailing(const FormulaPtr& demand) {
        if (isOfOneEvent(*demand) && findSubformula(*demand, Op::Data) != nullptr)
            return FindingKind::WrongValue;
        switch (demand->op) {
        case Op::Always:
        case Op::Historically:
        case Op::Per:
            return kindOfFailing(insideFreezes(demand->operands[0]));
        case Op::Next:
        case Op::Previous: {
            // `X F a` only leaves out the trigger itself, where `X a` asks for a place.
            const FormulaPtr& rest = insideFreezes(demand->operands[0]);
            return isOfOneEvent(*rest) ? FindingKind::OutOfOrder : kindOfFailing(rest);
        }
        case Op::Not:
            return FindingKind::Forbidden;
        case Op::Eventually:
        case Op::Once:
            return FindingKind::Never;
        case Op::And:
        case Op::Or:
        case Op::Implies:
            return kindOfFailing(insideFreezes(demand->op == Op::And ? demand->operands.front()
                                                                     : demand->operands.back()));
        default:
            return FindingKind::OutOfOrder;
        }
    }

    void readOther(const FormulaPtr& demand, VariableSet shown) {
        checked_.claim.demand = Claim::Demand::Meets;
        checked_.kindOfFailure = kindOfFailing(demand);
        const DataWords data(log_, checker_.supplier().get(), checker_.calendar());
        checked_.demandInWords = Phrases(data, false).need(demand);
        forEachSubformula(*demand, [&](const Formula& part) {
            if (part.op == Op::Data)
                showValues(*checker_.compiled(part), shown);
        });
    }

    void showValues(const Expression& test, VariableSet shown) {
        const VariableSet own = VariableSet{1} << test.variable;
        if (test.kind == Expression::Kind::Attribute && (own & shown) != 0 &&
            &test.column->source() != time_) {
            const char variable = (own & checked_.anchors) != 0 ? 'x' : 'y';
            const Column& column = test.column->source();
            checked_.parts.values.push_back(
                {column.name, {"", &column, Operand::Type::Other, {variable}}, variable});
        }
        if (!test.aggregate)
            for (const ExpressionPtr& operand : test.operands)
                showValues(*operand, shown);
    }

    /// `F goal`, `X goal`, `X (!stop U goal)` and their like, in either direction.
    bool readSearch(FormulaPtr demand) {
        Claim& claim = checked_.claim;
        claim.forbids = demand->op == Op::Not;
        demand = claim.forbids ? demand->operands[0] : demand;
        const bool goesBack = looksBack(demand->op);
        claim.demand = goesBack ? Claim::Demand::PrecededBy : Claim::Demand::FollowedBy;
        const bool isStep =
            demand->op == (goesBack ? Op::Previous : Op::Next) && demand->count == 1;
        demand = isStep ? demand->operands[0] : demand;
        if (demand->op == (goesBack ? Op::Once : Op::Eventually))
            return readGoal(demand->operands[0]);
        if (demand->op != (goesBack ? Op::Since : Op::Until))
            return (claim.isDirect = isStep) && readGoal(demand);
        const FormulaPtr& meanwhile = demand->operands[0];
        if (meanwhile->op != Op::Not || !addNames(*meanwhile->operands[0], claim.second.emplace()))
            return false;
        checked_.parts.second = meanwhile->operands[0];
        return readGoal(demand->operands[1]);
    }

    static bool addNames(const Formula& formula, EventPattern& events) {
        if (formula.op == Op::Atom)
            events.activities.push_back({formula.text});
        return formula.op == Op::Atom ||
               (formula.op == Op::Or && std::ranges::all_of(formula.operands, [&](const auto& it) {
                    return addNames(*it, events);
                }));
    }

    bool readGoal(const FormulaPtr& goal) {
        bool isPlain = isOfOneEvent(*goal);
        forEachSubformula(*goal, [&](const Formula& part) {
            isPlain = isPlain && part.op != Op::Iff &&
                      (part.op != Op::Freeze ||
                       (variableBit(part.variables[0]) & checked_.anchors) == 0) &&
                      (part.op != Op::Data || !checker_.compiled(part)->isCostly);
        });
        if (!isPlain)
            return false;
        std::vector<FormulaPtr> conditions;
        std::vector<FormulaPtr> timings;
        for (const FormulaPtr& part : conjunctsOf(insideFreezes(goal))) {
            if (EventPattern named; !checked_.claim.other && addNames(*part, named)) {
                checked_.claim.other = std::move(named);
                checked_.parts.activity = part;
            } else if (part->op == Op::Data && readTiming(*checker_.compiled(*part))) {
                timings.push_back(part);
            } else {
                conditions.push_back(part);
                forEachSubformula(*part, [&](const Formula& test) {
                    if (test.op == Op::Data)
                        showValues(*checker_.compiled(test), ~VariableSet{0});
                });
            }
        }
        checked_.parts.condition = junction(Op::And, conditions);
        checked_.parts.timing = checked_.parts.timingBack = junction(Op::And, timings);
        return checked_.claim.other.has_value();
    }

    /// Returns whether it reads only the times of the two events. It notes an upper limit.
    bool readTiming(const Expression& test) {
        using enum Expression::Kind;
        std::vector<TimeSpan> spans;
        std::vector<const Expression*> otherReads;
        bool isSum = test.kind == Compare && test.op != Operator::NotEqual;
        forEachPart(test, [&](const Expression& part) {
            if (part.readsVariable() && (part.column == nullptr || &part.column->source() != time_))
                otherReads.push_back(&part);
            isSum = isSum && part.kind != Function &&
                    (part.kind != Binary || part.op <= Operator::Subtract) &&
                    (part.column == nullptr || part.column->part <= DatePart::Date);
            if (part.kind == Calendar)
                spans.push_back(part.question->span);
            else if (part.kind == Constant && part.constant.isNumber())
                spans.push_back(elapsedSpan(part.constant.real()));
        });
        const bool relatesBoth =
            (test.variables & checked_.anchors) != 0 && (test.variables & ~checked_.anchors) != 0;
        const bool isUpperLimit =
            isSum && (test.op == Operator::LessEqual || test.op == Operator::Less);
        if (relatesBoth && isUpperLimit && spans.empty() && otherReads.size() == 1 &&
            otherReads[0] == &test.operand(1) && otherReads[0]->column != nullptr &&
            (otherReads[0]->variables & checked_.anchors) != 0 &&
            otherReads[0]->column->source().holdsDates())
            checked_.parts.deadline = {&otherReads[0]->column->source(), true};
        if (!relatesBoth || !otherReads.empty())
            return false;
        if (isSum && spans.size() == 1 && spans[0].count > 0 && holdsAtOnce(test)) {
            bool readsDays = false;
            forEachPart(test, [&](const Expression& part) {
                readsDays =
                    readsDays || (part.column != nullptr && part.column->partOf != nullptr &&
                                  part.column->part == DatePart::Date);
            });
            if (!readsDays || !spans[0].isElapsed())
                checked_.claim.timing.most = spans[0];
            else if (test.op == Operator::LessEqual)
                checked_.claim.timing.most = {std::floor(spans[0].seconds() / secondsPerDay),
                                              TimeUnit::Days};
        }
        return true;
    }

    /// Whether it holds for two events at the same time, as an upper limit does.
    bool holdsAtOnce(const Expression& test) const {
        const Job job;
        Context context(log_, job);
        const std::size_t timed =
            time_->hasMissing() ? (~time_->missing).findFirst(0, log_.eventCount()) : 0;
        if (timed == BitVector::npos)
            return false;
        context.bindings.fill(static_cast<EventIndex>(timed));
        const Value value = evaluateCondition({}, test, context);
        return !value.isError() && value.isTruthy();
    }

    const Checker& checker_;
    const EventLog& log_;
    const Column* time_;
    CheckedClaim checked_;
};

} // namespace

std::vector<CheckedClaim> claimsOf(const Result& result, const Checker& checker) {
    std::vector<CheckedClaim> claims;
    if (const SentenceParts* whole = result.parts.get()) {
        for (std::size_t i = 0; i < whole->claims.size(); ++i) {
            const Claim& claim = whole->sentence.claims[i];
            claims.push_back({claim, whole->claims[i], whole->group, whole->skipped,
                              variableBit(claim.trigger ? 'x' : 'z')});
        }
        return claims;
    }
    const FormulaPtr formula = result.formula();
    for (const Obligation& obligation : obligationsOf(formula))
        claims.push_back(FormulaReader(checker).ofObligation(obligation));
    if (claims.empty())
        claims.push_back(FormulaReader(checker).ofCase(formula));
    return claims;
}

} // namespace dltl::core

#include "engine/group_checks.h"

#include "expr/aggregate.h"
#include "formula/shapes.h"
#include "log/shared_events.h"

namespace dltl::core {
namespace {

class GroupChecker {
public:
    GroupChecker(const BoundFormula& bound, const EventLog& log) : bound_(bound), log_(log) {}

    /// `key` is that of the search that the formula is part of, if any.
    void check(const Formula& formula, const Column* key) {
        span_ = formula.span;
        if (formula.op == Op::Per && bound_.expressions.contains(&formula)) {
            const Column& own = *bound_.expressions.at(&formula)->operand().column;
            checkKey(own, key);
            if (!isOfOneEvent(formula.operand()))
                key = &own;
        } else if (formula.op == Op::Per) {
            checkReadOfCase(key);
        } else if (formula.op == Op::Data) {
            check(*bound_.expressions.at(&formula), key);
        } else if (bound_.atoms.contains(&formula)) {
            checkAtom(bound_.atoms.at(&formula), key);
        }
        for (const FormulaPtr& operand : formula.operands)
            check(*operand, key);
    }

private:
    void check(const Expression& expression, const Column* key) {
        if (!expression.aggregate) {
            if (expression.column != nullptr)
                checkRead(expression.column->source(), key);
            for (const AtomId atom : expression.atoms)
                checkAtom(atom, key);
            for (const ExpressionPtr& operand : expression.operands)
                check(*operand, key);
            return;
        }
        const Aggregate& aggregate = *expression.aggregate;
        aggregate.per != nullptr ? checkKey(*aggregate.per, key) : checkReadOfCase(key);
        for (const Column* column : aggregate.same)
            checkKey(*column, key);
        if (aggregate.per != nullptr && aggregate.adds() &&
            Owners(aggregate.value->column, log_).areEvents() &&
            EventCopies::inGroupsOf(*aggregate.per, log_).differIn(*aggregate.value->column))
            refuse({.message = concat("the copies of an event differ in ",
                                      cited(aggregate.value->column->name),
                                      ", and a flattened log does not say whose value each is; "
                                      "open the object-centric log itself")});
        // A total sees all copies, and counts each thing once.
        for (const ExpressionPtr& part : aggregate.expressions())
            check(*part, aggregate.function == Aggregate::Function::Own ? aggregate.per : nullptr);
    }

    void checkKey(const Column& own, const Column* outer) const {
        const ObjectColumns& objects = log_.origin().objects;
        const std::string ids = objects.idsOf(own.name);
        if (objects.withSeveral.contains(ids))
            refuse(compose("some events have several ", cited(ids), ", so ", cited(own.name),
                           " cannot put them in groups; make that type the case, with ",
                           optionFlag("object-type")));
        if (const auto outside = objects.outsideCases.find(ids);
            outside != objects.outsideCases.end())
            for (const std::string& activity : outside->second)
                if (mayConcern(activity))
                    refuse(
                        compose("some ", cited(activity), " events name a ", cited(ids), " but no ",
                                cited(objects.caseType),
                                ", so its groups would lack them; make that type the case, with ",
                                optionFlag("object-type")));
        checkRead(own, outer);
    }

    /// A rule that names no activity is about all.
    bool mayConcern(const std::string& activity) const {
        std::set<AtomId> named;
        for (const auto& [node, atom] : bound_.atoms)
            named.insert(atom);
        for (const auto& [node, expression] : bound_.expressions)
            addAtomsOf(*expression, named);
        const std::optional<AtomId> own = log_.findAtom(activity);
        return named.empty() || (own && named.contains(*own));
    }

    static void addAtomsOf(const Expression& expression, std::set<AtomId>& atoms) {
        atoms.insert(expression.atoms.begin(), expression.atoms.end());
        for (const ExpressionPtr& part :
             expression.aggregate ? expression.aggregate->expressions() : expression.operands)
            addAtomsOf(*part, atoms);
    }

    void checkAtom(AtomId atom, const Column* key) const {
        for (const AtomSource source : log_.sourcesOf(atom))
            checkRead(*source.column, key);
    }

    void checkReadOfCase(const Column* key) const {
        if (const Column* cases = log_.column(Role::Case))
            checkRead(*cases, key);
    }

    void checkRead(const Column& column, const Column* key) const {
        if (key != nullptr && EventCopies::inGroupsOf(*key, log_).differIn(column))
            refuse(compose("cases with the same ", cited(key->name),
                           " share events, and such an event has no one ", cited(column.name),
                           "; to pick cases by it, start the rule with 'in cases with'"));
    }

    [[noreturn]] void refuse(Diagnostic message) const {
        message.span = span_;
        throw Failure(std::move(message));
    }

    const BoundFormula& bound_;
    const EventLog& log_;
    Span span_;
};

} // namespace

void refuseAmbiguousGroups(const BoundFormula& bound, const EventLog& log) {
    if (log.attributeNamed(eventIdColumn) != nullptr)
        GroupChecker(bound, log).check(*bound.formula, nullptr);
}

} // namespace dltl::core

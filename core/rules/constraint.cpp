#include "rules/constraint.h"

#include "base/limits.h"
#include "base/ranges.h"
#include "base/suggestions.h"
#include "base/text.h"
#include "expr/slips.h"
#include "formula/printer.h"
#include "formula/shapes.h"
#include "rules/executions.h"
#include "table/name_hints.h"

namespace dltl::core {
namespace {

using Form = RuleTemplate::Form;
using Needs = RuleTemplate::Needs;
using Trigger = RuleTemplate::Trigger;

FormulaPtr of(Op op, const FormulaPtr& operand) {
    return applied(op, {operand});
}

FormulaPtr all(const std::vector<FormulaPtr>& operands) {
    return junction(Op::And, operands);
}

class Translator {
public:
    Translator(const Constraint& constraint, const EventLog& log)
        : it_(constraint), kind_(*constraint.kind), log_(log), writer_(log), executions_(log),
          first_(it_.first.value_or("")), second_(it_.second.value_or("")) {}

    Translation run(RareValues rareValues) && {
        if (kind_.needs == Needs::TimeLimit && !it_.time)
            throw Failure("this template needs a time condition, such as |||0,1,h");
        std::vector<FormulaPtr> halves;
        if (kind_.trigger == Trigger::None)
            halves.push_back(frozen('z', withoutTrigger()));
        if (kind_.trigger == Trigger::First || kind_.trigger == Trigger::Both)
            halves.push_back(half(first_, second_, true));
        if (kind_.trigger == Trigger::Second || kind_.trigger == Trigger::Both)
            halves.push_back(half(second_, first_, false));
        const bool isSecond = kind_.trigger == Trigger::Second;
        for (const Condition* condition : {&it_.activation, &it_.correlation})
            if (rareValues == RareValues::Refuse)
                refuseMisreadings(*condition, isSecond ? second_ : first_,
                                  isSecond ? first_ : second_, true);
        std::vector<std::string>& warnings = writer_.warnings;
        std::ranges::sort(warnings);
        warnings.erase(std::unique(warnings.begin(), warnings.end()), warnings.end());
        return {printFormula(*all(halves)), sentenceOf(it_), std::move(warnings)};
    }

private:
    void refuseMisreadings(const Condition& condition, const std::string& trigger,
                           const std::string& partner, bool mustApply) {
        for (const Condition& part : condition.parts)
            refuseMisreadings(part, trigger, partner,
                              mustApply && condition.kind == Condition::Kind::All);
        if (condition.kind != Condition::Kind::Values &&
            condition.kind != Condition::Kind::Attributes)
            return;
        const bool comparesTwo = condition.kind == Condition::Kind::Attributes;
        for (const EventAttribute& read :
             {condition.left, comparesTwo ? condition.right : condition.left}) {
            const Column* column = log_.attributeNamed(read.name);
            if (column == nullptr)
                throw Failure(unknownAttribute(read.name));
            if (mustApply &&
                (!comparesTwo || condition.left.isOfPartner == condition.right.isOfPartner))
                requireBelonging(*column, read.isOfPartner ? partner : trigger);
            refuseOtherSpellings(*column, transformed(condition.values, unquoted));
        }
    }

    std::string unknownAttribute(const std::string& name) const {
        std::vector<std::string> names;
        for (const Column* column : log_.attributes())
            names.push_back(column->name);
        return concat(cited(name), " is not an attribute of this log",
                      didYouMean(nearNames(name, names)));
    }

    /// Many logs record a case's data at one event only, so a condition on another holds nowhere.
    void requireBelonging(const Column& column, const std::string& activity) const {
        const std::vector<AtomId> fitting = log_.atomsFitting(activity);
        if (!column.hasMissing() || fitting.size() != 1)
            return;
        const BitVector& gaps = log_.gapsIn(column);
        std::size_t events = 0;
        std::size_t lacking = 0;
        for (EventIndex event = 0; event < log_.eventCount(); ++event) {
            if (!log_.hasAtom(event, fitting[0]))
                continue;
            if (gaps[event])
                return;
            ++events;
            lacking += column.missing[event] ? 1 : 0;
        }
        if (lacking > 0)
            throw Failure(concat(cited(column.name), " is recorded at ",
                                 lacking == events ? "none" : "only " + grouped(events - lacking),
                                 " of the ", counted(events, concat(cited(activity), " event")),
                                 "; to pick cases by a value at any of their events, use a scope"));
    }

    bool readsLifecycle(const Condition& condition, bool ofPartner) const {
        return (condition.kind == Condition::Kind::Values &&
                condition.left.isOfPartner == ofPartner &&
                log_.column(Role::Lifecycle) != nullptr &&
                log_.attributeNamed(condition.left.name) == log_.column(Role::Lifecycle)) ||
               std::ranges::any_of(condition.parts, [&](const Condition& part) {
                   return readsLifecycle(part, ofPartner);
               });
    }

    /// Its executions, unless a condition picks the transitions itself.
    FormulaPtr eventsOf(const std::string& activity, char variable, bool ofPartner) const {
        return readsLifecycle(it_.activation, ofPartner) ||
                       readsLifecycle(it_.correlation, ofPartner)
                   ? atomFormula(activity)
                   : executions_.of(activity, variable);
    }

    FormulaPtr activated(const std::string& activity, char variable) {
        return all({eventsOf(activity, variable, false),
                    writer_.write(it_.activation, variable, variable)});
    }

    /// Its time is measured from z, the first event.
    FormulaPtr sought(const std::string& activity) {
        return frozen('x',
                      all({activated(activity, 'x'),
                           it_.time ? writer_.write(*it_.time, 'z', 'x') : constantFormula(true)}));
    }

    FormulaPtr atLeast(std::size_t count) {
        const FormulaPtr event = sought(first_);
        FormulaPtr formula = of(Op::Eventually, event);
        for (; count > 1; --count)
            formula = of(Op::Eventually, all({event, of(Op::Next, formula)}));
        return formula;
    }

    /// The nearest execution, from here on, is `wanted`.
    FormulaPtr nearest(const FormulaPtr& wanted, bool isForward) const {
        const FormulaPtr skipped = executions_.otherEvents();
        return skipped ? applied(isForward ? Op::Until : Op::Since, {skipped, wanted}) : wanted;
    }

    FormulaPtr isLast() const {
        const FormulaPtr skipped = executions_.otherEvents();
        return skipped ? of(Op::WeakNext, of(Op::Always, skipped)) : applied(Op::LastEvent);
    }

    FormulaPtr withoutTrigger() {
        if (it_.count < 1 || it_.count > limits::templateCount)
            throw Failure(
                concat("the count must be from 1 to the limit of ", limits::templateCount));
        switch (kind_.form) {
        case Form::Existence:
            return atLeast(it_.count);
        case Form::Absence:
            return of(Op::Not, atLeast(it_.count));
        case Form::Exactly:
            return all({atLeast(it_.count), of(Op::Not, atLeast(it_.count + 1))});
        case Form::Init:
            return nearest(sought(first_), true);
        case Form::End:
            return of(Op::Eventually, all({sought(first_), isLast()}));
        default:
            break;
        }
        const std::vector each = {of(Op::Eventually, sought(first_)),
                                  of(Op::Eventually, sought(second_))};
        const FormulaPtr either = junction(Op::Or, each);
        return kind_.form == Form::Choice ? either : all({either, of(Op::Not, all(each))});
    }

    /// Any other condition would have to hold for every earlier event, which nobody means.
    Condition personTest() {
        const bool isSame = kind_.needs == Needs::SamePerson;
        const std::string choice = isSame ? "||same NAME" : "||different NAME";
        const Condition& given =
            it_.correlation.parts.size() == 1 ? it_.correlation.parts[0] : it_.correlation;
        const bool isPersonTest = given.kind == Condition::Kind::Attributes &&
                                  given.left.name == given.right.name &&
                                  given.left.isOfPartner != given.right.isOfPartner &&
                                  given.op == (isSame ? Operator::Equal : Operator::NotEqual);
        if (it_.time || !(given.empty() || isPersonTest))
            throw Failure(concat(kind_.name, " takes a condition on the trigger and ", choice,
                                 ", and no other"));
        if (isPersonTest)
            return given;
        const Column* person = personColumn(log_);
        if (person == nullptr)
            throw Failure("it is not clear which attribute names the person; say which, as in " +
                          choice);
        if (person != log_.column(Role::Resource))
            writer_.warnings.push_back(concat("the person is taken to be ", cited(person->name),
                                              "; to be sure, write ", choice));
        return sameValue(person->name, isSame);
    }

    FormulaPtr relation() {
        const Condition correlation = kind_.comparesPersons() ? personTest() : it_.correlation;
        return all({writer_.write(correlation, 'x', 'y'),
                    it_.time ? writer_.write(*it_.time, 'x', 'y') : constantFormula(true)});
    }

    /// The trigger is never its own partner.
    FormulaPtr sometime(const FormulaPtr& partner, bool isForward) const {
        const FormulaPtr found = of(isForward ? Op::Eventually : Op::Once, partner);
        const std::vector<AtomId> fitting = log_.atomsFitting(first_);
        const bool isSame =
            first_ == second_ || (fitting.size() == 1 && fitting == log_.atomsFitting(second_));
        return isSame ? of(isForward ? Op::Next : Op::Previous, found) : found;
    }

    FormulaPtr half(const std::string& triggering, const std::string& answering, bool isForward) {
        const Op step = isForward ? Op::Next : Op::Previous;
        const FormulaPtr other = eventsOf(answering, 'y', true);
        const FormulaPtr partner = frozen('y', all({other, relation()}));
        FormulaPtr trigger = activated(triggering, 'x');
        FormulaPtr wanted;
        switch (kind_.form) {
        case Form::Anywhere:
            wanted = junction(Op::Or, {sometime(partner, false), sometime(partner, true)});
            break;
        case Form::Sometime:
            wanted = sometime(partner, isForward);
            break;
        case Form::Alternate:
            wanted =
                of(step, applied(isForward ? Op::Until : Op::Since,
                                 {of(Op::Not, frozen('y', activated(triggering, 'y'))), partner}));
            break;
        case Form::Chain:
            wanted = of(step, nearest(partner, isForward));
            break;
        default:
            trigger = all({trigger, of(Op::Previous, of(Op::Once, frozen('y', other)))});
            wanted = of(Op::Previous, of(Op::Historically,
                                         frozen('y', applied(Op::Implies, {other, relation()}))));
        }
        return of(Op::Always, frozen('x', applied(Op::Implies, {trigger, kind_.forbidsPartner
                                                                             ? of(Op::Not, wanted)
                                                                             : wanted})));
    }

    const Constraint& it_;
    const RuleTemplate& kind_;
    const EventLog& log_;
    ConditionWriter writer_;
    Executions executions_;
    std::string first_;
    std::string second_;
};

} // namespace

Translation translate(const Constraint& constraint, const EventLog& log, RareValues rareValues) {
    return Translator(constraint, log).run(rareValues);
}

const Column* personColumn(const EventLog& log) {
    if (const Column* resource = log.column(Role::Resource))
        return resource;
    std::vector<const Column*> people;
    std::ranges::copy_if(log.attributes(), std::back_inserter(people), [](const Column* column) {
        return column->type == ColumnType::Text && namesPerson(column->name) &&
               column->name.find(':') == std::string::npos;
    });
    // A table's import has weighed these already, and found none sure enough to be its resource.
    if (!people.empty())
        return people.size() == 1 && log.origin().format != LogFormat::Table ? people[0] : nullptr;
    for (const char* name : {"org:resource", "org:role", "org:group"})
        if (const Column* column = log.attributeNamed(name))
            return column;
    return nullptr;
}

} // namespace dltl::core

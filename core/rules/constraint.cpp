#include "rules/constraint.h"

#include "base/limits.h"
#include "base/ranges.h"
#include "base/suggestions.h"
#include "base/text.h"
#include "expr/slips.h"
#include "rules/sentence/printer.h"
#include "rules/sentence/translation.h"
#include "table/name_hints.h"

namespace dltl::core {
namespace {

using Form = RuleTemplate::Form;
using Needs = RuleTemplate::Needs;
using Trigger = RuleTemplate::Trigger;

EventPattern patternOf(const std::string& activity, const Condition& condition, bool isOfPartner,
                       const EventLog* log) {
    // A `*` is written as it is only where it cannot be taken for a wildcard.
    EventPattern events{{{activity, {}, log != nullptr && log->findAtom(activity)}}};
    if (!condition.empty())
        events.condition = {clauseOf(condition, isOfPartner, log)};
    return events;
}

Claim claimOnCase(const Constraint& it, const EventLog* log) {
    using enum Claim::Demand;
    const Form form = it.kind->form;
    Claim claim{.demand = form == Form::Init              ? StartsWith
                          : form == Form::End             ? EndsWith
                          : form == Form::ExclusiveChoice ? HasEither
                                                          : Has,
                .other = patternOf(it.first.value_or("A"), it.activation, false, log),
                .count = it.count};
    if (!it.kind->isUnary())
        claim.other->activities.push_back(
            patternOf(it.second.value_or("B"), {}, false, log).activities[0]);
    if (form == Form::Exactly)
        claim.bound = Bound::Exactly;
    claim.forbids = form == Form::Absence && it.count == 1;
    if (form == Form::Absence && it.count > 1) {
        claim.bound = Bound::AtMost;
        --claim.count;
    }
    return claim;
}

/// The first activity looks forward for its partner, and the second back.
Claim claimOnTriggers(const Constraint& it, bool isForward, const EventLog* log) {
    using enum Claim::Demand;
    const RuleTemplate& kind = *it.kind;
    const std::array names = {it.first.value_or("A"), it.second.value_or("B")};
    Claim claim{.forbids = kind.forbidsPartner,
                .trigger = patternOf(names[isForward ? 0 : 1], it.activation, false, log),
                .demand = kind.comparesPersons()        ? LikeEachEarlier
                          : kind.form == Form::Anywhere ? AccompaniedBy
                          : isForward                   ? FollowedBy
                                                        : PrecededBy,
                .other =
                    patternOf(names[isForward ? 1 : 0],
                              kind.comparesPersons() ? Condition() : it.correlation, true, log),
                .isDirect = kind.form == Form::Chain};
    if (kind.form == Form::Alternate)
        claim.second = claim.trigger;
    if (kind.comparesPersons())
        claim.condition =
            clauseOf(it.correlation.empty() ? sameValue("resource", kind.needs == Needs::SamePerson)
                                            : it.correlation,
                     true, log);
    return claim;
}

Sentence treeOf(const Constraint& it, const EventLog* log) {
    const Trigger trigger = it.kind->trigger;
    Sentence sentence;
    if (trigger == Trigger::None)
        sentence.claims.push_back(claimOnCase(it, log));
    for (const bool isForward : {true, false})
        if (trigger == Trigger::Both || trigger == (isForward ? Trigger::First : Trigger::Second))
            sentence.claims.push_back(claimOnTriggers(it, isForward, log));
    for (Claim& claim : sentence.claims)
        claim.timing = it.time ? timingOf(*it.time) : Timing();
    return sentence;
}

/// The attribute that says who did an event. Null if none does, or several could.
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
        return people.size() == 1 && (log.origin().format == LogFormat::Mod ||
                                      log.origin().format == LogFormat::Xes)
                   ? people[0]
                   : nullptr;
    for (const char* name : {"org:resource", "org:role", "org:group"})
        if (const Column* column = log.attributeNamed(name))
            return column;
    return nullptr;
}

/// Refuses what would check something other than the constraint's author meant.
class ConstraintCheck {
public:
    ConstraintCheck(const Constraint& constraint, const EventLog& log)
        : constraint_(constraint), kind_(*constraint.kind), log_(log) {}

    void refuseMisreadings() {
        const bool isSecond = kind_.trigger == Trigger::Second;
        for (const Condition* condition : {&constraint_.activation, &constraint_.correlation})
            refuseMisreadings(
                *condition, (isSecond ? constraint_.second : constraint_.first).value_or(""),
                (isSecond ? constraint_.first : constraint_.second).value_or(""), true);
    }

    /// Any other condition would have to hold for every earlier event, which nobody means.
    Condition personTest() {
        const bool isSame = kind_.needs == Needs::SamePerson;
        const std::string choice = isSame ? "||same NAME" : "||different NAME";
        const Condition& given = constraint_.correlation.parts.size() == 1
                                     ? constraint_.correlation.parts[0]
                                     : constraint_.correlation;
        const bool isPersonTest = given.kind == Condition::Kind::Attributes &&
                                  given.left.name == given.right.name &&
                                  given.left.isOfPartner != given.right.isOfPartner &&
                                  given.op == (isSame ? Operator::Equal : Operator::NotEqual);
        if (constraint_.time || !(given.empty() || isPersonTest))
            throw Failure(concat(kind_.name, " takes a condition on the trigger and ", choice,
                                 ", and no other"));
        if (isPersonTest)
            return given;
        const Column* person = personColumn(log_);
        if (person == nullptr)
            throw Failure("it is not clear which attribute names the person; say which, as in " +
                          choice);
        if (person != log_.column(Role::Resource))
            warnings.push_back(concat("the person is taken to be ", cited(person->name),
                                      "; to be sure, write ", choice));
        return sameValue(person->name, isSame);
    }

    std::vector<std::string> warnings;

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

    const Constraint& constraint_;
    const RuleTemplate& kind_;
    const EventLog& log_;
};

} // namespace

Translation translate(const Constraint& constraint, const EventLog& log, RareValues rareValues) {
    if (constraint.kind->needs == Needs::TimeLimit && !constraint.time)
        throw Failure("this template needs a time condition, such as |||0,1,h");
    if (constraint.count < 1 || constraint.count > limits::templateCount)
        throw Failure(concat("the count must be from 1 to the limit of ", limits::templateCount));
    ConstraintCheck check(constraint, log);
    Constraint settled = constraint;
    if (constraint.kind->comparesPersons())
        settled.correlation = check.personTest();
    if (Condition& test = settled.correlation;
        constraint.kind->comparesPersons() && constraint.correlation.empty() &&
        log.attributeNamed("resource") == log.attributeNamed(test.left.name))
        test.left.name = test.right.name = "resource";
    Translation translation = translate(treeOf(settled, &log), {}, log, {});
    if (rareValues == RareValues::Refuse)
        check.refuseMisreadings();
    std::ranges::move(check.warnings, std::back_inserter(translation.warnings));
    return translation;
}

std::string sentenceOf(const Constraint& constraint) {
    return printSentence(treeOf(constraint, nullptr));
}

} // namespace dltl::core

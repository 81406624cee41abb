#include "rules/constraint.h"

#include "base/limits.h"
#include "base/text.h"
#include "expr/letter_case.h"
#include "formula/printer.h"
#include "formula/shapes.h"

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
        : it_(constraint), kind_(*constraint.kind), log_(log), writer_(log),
          first_(it_.first.value_or("")), second_(it_.second.value_or("")) {}

    Translation run() && {
        if (kind_.needs == Needs::TimeLimit && !it_.time)
            throw Failure("this template needs a time condition, such as |||0,1,h");
        std::vector<FormulaPtr> halves;
        if (kind_.trigger == Trigger::None)
            halves.push_back(frozen('z', withoutTrigger()));
        if (kind_.trigger == Trigger::First || kind_.trigger == Trigger::Both)
            halves.push_back(half(first_, second_, true));
        if (kind_.trigger == Trigger::Second || kind_.trigger == Trigger::Both)
            halves.push_back(half(second_, first_, false));
        std::vector<std::string>& warnings = writer_.warnings;
        std::ranges::sort(warnings);
        warnings.erase(std::unique(warnings.begin(), warnings.end()), warnings.end());
        return {printFormula(*all(halves)), std::move(warnings)};
    }

private:
    FormulaPtr activated(const std::string& activity, char variable) {
        return all({atomFormula(activity), writer_.write(it_.activation, variable, variable)});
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
            return sought(first_);
        case Form::End:
            return of(Op::Eventually, all({sought(first_), applied(Op::LastEvent)}));
        default:
            break;
        }
        const std::vector each = {of(Op::Eventually, sought(first_)),
                                  of(Op::Eventually, sought(second_))};
        const FormulaPtr either = junction(Op::Or, each);
        return kind_.form == Form::Choice ? either : all({either, of(Op::Not, all(each))});
    }

    FormulaPtr relation() {
        Condition correlation = it_.correlation;
        if (kind_.comparesPersons() && correlation.empty()) {
            const Column* person = personColumn(log_);
            if (person == nullptr)
                throw Failure("no attribute of this log seems to name a person; say which, as in "
                              "||different NAME or ||same NAME");
            correlation = sameValue(person->name, kind_.needs == Needs::SamePerson);
        }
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
        const FormulaPtr other = atomFormula(answering);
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
            wanted = of(step, partner);
            break;
        default:
            trigger = all({trigger, of(Op::Previous, of(Op::Once, other))});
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
    std::string first_;
    std::string second_;
};

std::string withCondition(std::string name, const Condition& condition) {
    return condition.empty() ? std::move(name) : concat(name, " (where ", inWords(condition), ')');
}

} // namespace

Translation translate(const Constraint& constraint, const EventLog& log) {
    return Translator(constraint, log).run();
}

std::string sentenceOf(const Constraint& constraint) {
    const RuleTemplate& kind = *constraint.kind;
    std::string first = constraint.first.value_or("A");
    std::string second = constraint.second.value_or("B");
    std::string tail;
    if (kind.trigger == Trigger::Both) {
        tail = (constraint.activation.empty()
                    ? ""
                    : withCondition(", for each trigger", constraint.activation)) +
               (constraint.correlation.empty()
                    ? ""
                    : withCondition(", with a partner", constraint.correlation));
    } else if (kind.comparesPersons()) {
        second = withCondition(second, constraint.activation);
        tail = constraint.correlation.empty() ? ""
                                              : concat(" (", inWords(constraint.correlation), ')');
    } else {
        const bool isFirst = kind.trigger != Trigger::Second;
        first = withCondition(first, isFirst ? constraint.activation : constraint.correlation);
        second = withCondition(second, kind.trigger == Trigger::First ? constraint.correlation
                                                                      : constraint.activation);
    }
    std::string time = constraint.time ? inWords(*constraint.time) : "";
    if (constraint.time)
        time = concat(constraint.time->least > 0 ? ", " : " ", time,
                      kind.trigger != Trigger::None ? ""
                      : constraint.time->least > 0  ? " from the start"
                                                    : " of the start");
    const std::size_t count = constraint.count;
    const std::string times = count == 1 ? "once" : count == 2 ? "twice" : concat(count, " times");
    const std::string_view pattern =
        kind.form == Form::Absence && count == 1 ? "{a} never occurs{t}" : kind.sentence;

    std::string text;
    for (std::size_t at = 0; at < pattern.size(); at += pattern[at] == '{' ? 3 : 1) {
        const char slot = pattern[at] == '{' ? pattern[at + 1] : ' ';
        text += slot == 'a'   ? first
                : slot == 'b' ? second
                : slot == 'n' ? times
                : slot == 't' ? time
                              : std::string{pattern[at]};
    }
    return text + tail;
}

std::string exampleOf(const Constraint& constraint, bool passes) {
    std::vector<std::string> events;
    for (const std::string_view word :
         split(passes ? constraint.kind->passing : constraint.kind->failing, ' ')) {
        std::string name = word[0] == 'c'   ? "…"
                           : word[0] == 'b' ? constraint.second.value_or("B")
                                            : constraint.first.value_or("A");
        std::string remark(word.substr(1));
        std::ranges::replace(remark, '_', ' ');
        const std::size_t times = word[0] == 'n'   ? constraint.count
                                  : word[0] == 'm' ? constraint.count - 1
                                                   : 1;
        if (times > 0)
            events.push_back(concat(name, remark.empty() ? "" : " ", remark,
                                    times > 1 ? concat(" ×", times) : ""));
    }
    return join(events, " → ");
}

const Column* personColumn(const EventLog& log) {
    if (const Column* resource = log.column(Role::Resource))
        return resource;
    for (const char* hint :
         {"resource", "user", "actor", "person", "employee", "org:role", "org:group"})
        for (const Column* column : log.attributes())
            if (column->type == ColumnType::Text &&
                lowered(column->name).find(hint) != std::string::npos)
                return column;
    return nullptr;
}

} // namespace dltl::core

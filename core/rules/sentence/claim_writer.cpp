#include "rules/sentence/claim_writer.h"

#include "expr/rule_functions.h"

namespace dltl::core {

FormulaPtr ClaimWriter::negationOf(const FormulaPtr& formula) {
    return formula->op == Op::Not ? formula->operands[0] : under(Op::Not, formula);
}

FormulaPtr ClaimWriter::bounded(Bound bound, const std::function<FormulaPtr(bool isWithin)>& test) {
    if (bound == Bound::Exactly)
        return allOf({test(false), test(true)});
    const FormulaPtr one = test(bound == Bound::AtMost || bound == Bound::MoreThan);
    return bound >= Bound::LessThan ? negationOf(one) : one;
}

std::string ClaimWriter::timeOf(const std::string& variable, std::string_view purpose) const {
    return writer_.cell(variable, names_.columnOf(Role::Time, purpose, claim_.span));
}

Awaited ClaimWriter::awaited() const {
    return closing_.empty() ? Awaited::Nothing : claim_.forbids ? Awaited::False : Awaited::True;
}

FormulaPtr ClaimWriter::inGroup(const FormulaPtr& formula) const {
    if (whole_.group == nullptr || (isOfOneEvent(*formula) && !whole_.group->hasMissing()))
        return formula;
    return perValueOf(whole_.group->name, frozen('x', formula));
}

Subject ClaimWriter::partnerFor(const EventPattern& events, std::string variable) {
    Subject partner{.variable = std::move(variable),
                    .activities = names_.activitiesOf(events),
                    .trigger = claim_.trigger ? &subject_ : nullptr,
                    .group = whole_.group};
    partner.isInExpression = partner.variable == partnerName;
    partner.shown = partner.isInExpression ? nullptr : &parts_.values;
    if (whole_.group != nullptr)
        names_.requireBelonging(*whole_.group, partner.activities, false,
                                whole_.sentence.group->span);
    return partner;
}

FormulaPtr ClaimWriter::eventsOf(const EventPattern& events, const Subject& subject) {
    return allOf({writer_.activities(events, subject), writer_.conditionOf(events, subject)});
}

FormulaPtr ClaimWriter::timingBetween(const std::string& earlier, const std::string& later) const {
    std::vector<FormulaPtr> tests;
    for (const bool isWithin : {false, true})
        if (const std::optional<TimeSpan>& span =
                isWithin ? claim_.timing.most : claim_.timing.least)
            tests.push_back(
                writer_.data(writer_.spanTest(timeOf(earlier), timeOf(later), *span, isWithin,
                                              !log_.origin().ordering.isByTime),
                             claim_.timing.span));
    return allOf(tests);
}

FormulaPtr ClaimWriter::timingTo(const std::string& partner, bool looksAhead) const {
    return looksAhead ? timingBetween("x", partner) : timingBetween(partner, "x");
}

std::string ClaimWriter::startOf(const std::string& variable) const {
    return writer_.cell(variable, *log_.column(Role::Start));
}

FormulaPtr ClaimWriter::nearest(const FormulaPtr& wanted, bool looksAhead) const {
    return whole_.skipped ? applied(looksAhead ? Op::Until : Op::Since, {whole_.skipped, wanted})
                          : wanted;
}

} // namespace dltl::core

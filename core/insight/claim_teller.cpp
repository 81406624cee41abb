#include "insight/claim_teller.h"

#include "base/text.h"
#include "log/display.h"
#include "rules/sentence/printer.h"

namespace dltl::core {

std::string ruleOn(const Clause& condition, bool forbids) {
    const Clause::Kind first =
        (condition.kind <= Clause::Kind::Or ? condition.parts[0] : condition).kind;
    const bool isNoun = first == Clause::Kind::Same || first == Clause::Kind::Different;
    return concat(forbids ? "the rule forbids " : "the rule asks ",
                  !isNoun   ? "that "
                  : forbids ? ""
                            : "for ",
                  printClause(condition));
}

ClaimTeller::ClaimTeller(const ClaimProbe& probe, Wording wording, Context& context,
                         Explanation& out)
    : probe_(probe), claim_(probe.checked.claim), parts_(probe.checked.parts),
      group_(probe.checked.group), log_(probe.log), times_(probe.times),
      hasLines_(wording == Wording::Lines), context_(context), out_(out) {}

void ClaimTeller::tell(EventIndex anchor, Outcome outcome, const Diagnosis& found) {
    anchor_ = anchor;
    if (probe_.checked.kindOfFailure)
        tellDemandOfFormula(outcome);
    else
        claim_.trigger ? tellTrigger(outcome, found) : tellCase(outcome, found);
}

void ClaimTeller::add(std::string statement, bool isOurs, bool startsLine) {
    if (out_.lines.empty() || (hasLines_ && startsLine))
        out_.lines.emplace_back();
    std::string& line = out_.lines.back();
    if (isOurs && (hasLines_ || line.empty()))
        statement[0] = static_cast<char>(statement[0] - 'a' + 'A');
    if (!line.empty()) {
        line.back() = hasLines_ ? '.' : ';';
        line += ' ';
    }
    if (hasLines_)
        statement = withoutControls(statement);
    appendAll(line, statement, '.');
}

void ClaimTeller::say(std::string_view kind, std::string statement) {
    if (hasLines_)
        appendAll(out_.shape, '(', kind, ')');
    add(std::move(statement), true, true);
}

void ClaimTeller::remark(std::string statement) {
    add(std::move(statement), true, false);
}

std::string ClaimTeller::nameOf(EventIndex event) const {
    return eventName(log_, event).empty() ? "An event with no activity"
                                          : std::string(eventName(log_, event));
}

void ClaimTeller::sayOf(std::string_view kind, EventIndex event, std::string_view rest) {
    const bool isElsewhere = log_.traceOf(event) != out_.trace;
    if (!isElsewhere)
        out_.events.push_back(event);
    if (hasLines_)
        appendAll(out_.shape, nameOf(event), '(', kind, ')');
    const std::optional<TimeSpan> span =
        claim_.timing.most ? claim_.timing.most : claim_.timing.least;
    const bool withTime =
        !(span && span->goesByDates()) && claim_.demand != Claim::Demand::OnWorkingDay;
    const std::optional<Moment> time = probe_.timeAt(event);
    std::string text;
    text.reserve(128);
    text += nameOf(event);
    if (time && probe_.time->holdsDates())
        appendAll(text, " came on ",
                  times_->date(*time, withTime,
                               event == anchor_ || !claim_.trigger ? std::nullopt
                                                                   : probe_.timeAt(anchor_)));
    else
        appendAll(text, " came as event ", log_.positionOf(event),
                  times_ && !time ? ", with no time" : "");
    if (isElsewhere)
        appendAll(text, " in case ", cited(log_.traceId(log_.traceOf(event))), " of ",
                  probe_.checked.group->name, ' ',
                  cited(valueTextAt(*probe_.checked.group, event)));
    text += rest;
    add(std::move(text), false, true);
}

std::string ClaimTeller::valuesOf(const std::vector<ShownValue>& values,
                                  std::optional<EventIndex> other,
                                  const std::function<bool(const ShownValue&)>& isWanted) {
    std::vector<std::string> facts;
    for (const ShownValue& value : values) {
        if (isWanted && !isWanted(value))
            continue;
        const bool isOfAnchor = !other || (claim_.trigger && value.variable == 'x');
        const EventIndex event = isOfAnchor ? anchor_ : *other;
        const Column* column = value.operand.column;
        std::string fact;
        if (value.operand.variable.empty()) {
            const Value total = probe_.totalAt(value, event, context_);
            figures.push_back(total.isNumber() ? total.real() : 0);
            fact = concat("the ", value.label, " is ",
                          total.isError()     ? "not known"
                          : column != nullptr ? valueText(*column, total)
                                              : numberText(total.real()));
        } else {
            const std::optional<Moment> date =
                column->holdsDates() ? column->momentAt(event) : std::nullopt;
            const std::string text = date ? shortDateText(*date) : valueTextAt(*column, event);
            const auto isOfTheOther = [&](const ShownValue& it) {
                return it.operand.column == column && it.variable != value.variable &&
                       !it.operand.variable.empty();
            };
            const bool isShared = !hasLines_ && other &&
                                  column->keyAt(anchor_) == column->keyAt(*other) &&
                                  std::ranges::any_of(values, isOfTheOther);
            fact =
                concat(isShared ? concat("the ", value.label, " of both")
                       : isOfAnchor && other
                           ? concat("the ", value.label, " of ",
                                    nameOf(event) == nameOf(*other) ? "the trigger" : nameOf(event))
                           : "its " + value.label,
                       " is ", text.empty() ? "missing" : text);
        }
        if (std::ranges::count(facts, fact) == 0)
            facts.push_back(std::move(fact));
    }
    return join(facts, ", and ");
}

std::string ClaimTeller::valuesAfter(EventIndex other) {
    const std::string values = valuesOf(parts_.values, other);
    return values.empty() ? "" : ": " + values;
}

std::string ClaimTeller::dueText(const Due& due, std::optional<Moment> beside) const {
    return times_->date(due.moment, !due.isDay, beside);
}

void ClaimTeller::tellWaiting(const std::optional<Due>& due) {
    say("pending",
        due && probe_.asOf
            ? concat("it is due by ", dueText(*due, probe_.timeAt(anchor_)),
                     ", and the log goes up to ", dueText({*probe_.asOf, due->isDay}, due->moment))
        : probe_.closing.empty()
            ? "there is still time for it"
            : "the case is still open: it has no " + join(probe_.closing, " or "));
}

void ClaimTeller::tellDemandOfFormula(Outcome outcome) {
    const std::string values = valuesOf(parts_.values);
    if (!claim_.trigger && probe_.checked.kindOfFailure != FindingKind::Never)
        sayOf("breach", anchor_, values.empty() ? "" : ": " + values);
    else if (claim_.trigger && !values.empty())
        say("values", values);
    say("asks", concat("the rule requires ", probe_.checked.demandInWords,
                       outcome == Outcome::Unknown   ? ", which a missing value leaves open"
                       : outcome == Outcome::Pending ? ", and there is still time for that"
                       : probe_.checked.kindOfFailure == FindingKind::Never ? ", and none came"
                                                                            : ""));
}

std::string ClaimTeller::lengthText(Moment begin, Moment end, bool isMet) const {
    const TimeUnit unit = claim_.length.unit;
    const Moment due = times_->due(begin, claim_.length);
    const bool isLong =
        claim_.length.goesByDates() ? end.date() > due.date() : end.instant > due.instant;
    const bool isShort =
        claim_.length.goesByDates() ? end.date() < due.date() : end.instant < due.instant;
    const bool isExact = claim_.bound == Bound::Exactly;
    const bool isOver =
        isLong && (isExact || claim_.bound == Bound::AtMost || claim_.bound == Bound::LessThan);
    const bool isUnder =
        isShort && (isExact || claim_.bound == Bound::AtLeast || claim_.bound == Bound::MoreThan);
    return times_->gap(begin, end, unit) +
           (isMet || claim_.forbids ? ""
            : isOver  ? concat(", which is ", times_->gap(due, end, unit), " too long")
            : isUnder ? concat(", which is ", times_->gap(end, due, unit), " too short")
                      : "");
}

} // namespace dltl::core

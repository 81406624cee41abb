#include "insight/claim_teller.h"

#include "base/text.h"
#include "expr/aggregate.h"
#include "expr/compile.h"
#include "expr/evaluate.h"
#include "formula/shapes.h"
#include "log/display.h"
#include "rules/sentence/printer.h"

namespace dltl::core {

std::string asSentence(std::string text) {
    if (!text.empty() && text[0] >= 'a' && text[0] <= 'z')
        text[0] = static_cast<char>(text[0] - 'a' + 'A');
    return text + '.';
}

std::string ruleOn(const Clause& condition, bool forbids) {
    const Clause::Kind first =
        (condition.kind <= Clause::Kind::Or ? condition.parts[0] : condition).kind;
    const bool isNoun = first == Clause::Kind::Same || first == Clause::Kind::Different;
    return concat(forbids ? "The rule forbids " : "The rule asks ",
                  !isNoun   ? "that "
                  : forbids ? ""
                            : "for ",
                  printClause(condition), '.');
}

ClaimTeller::ClaimTeller(const Result& result, std::size_t claim, Checker& checker, Job& job,
                         Explanation& out)
    : result_(result), whole_(*result.parts), claim_(whole_.sentence.claims[claim]),
      parts_(whole_.claims[claim]), log_(checker.log()), checker_(checker), job_(job), out_(out) {
    if (const Column* time = log_.column(Role::Time))
        times_.emplace(*time, *checker.calendar());
}

void ClaimTeller::say(std::string_view kind, const std::string& line) {
    out_.shape += concat('(', kind, ')');
    out_.lines.push_back(withoutControls(line));
}

std::vector<EventIndex> ClaimTeller::where(const FormulaPtr& part,
                                           const std::vector<EventIndex>& among, bool mayBe) const {
    if (!part || among.empty())
        return among;
    BitVector care(log_.eventCount());
    for (const EventIndex event : among)
        care.set(event);
    const BitVector truth =
        checker_.truthOf(part, {variableBit(claim_.trigger ? 'x' : 'z'), anchor_}, care, job_,
                         {.unknownHolds = mayBe});
    std::vector<EventIndex> found = among;
    std::erase_if(found, [&](EventIndex event) { return !truth[event]; });
    return found;
}

std::string ClaimTeller::nameOf(EventIndex event) const {
    return eventName(log_, event).empty() ? "An event with no activity"
                                          : std::string(eventName(log_, event));
}

std::optional<Moment> ClaimTeller::timeAt(EventIndex event) const {
    return times_ ? TimeWords::momentAt(*log_.column(Role::Time), event) : std::nullopt;
}

std::string ClaimTeller::came(EventIndex event) {
    const bool isElsewhere = log_.traceOf(event) != out_.trace;
    if (!isElsewhere)
        out_.events.push_back(event);
    out_.shape += nameOf(event);
    const std::optional<TimeSpan> span =
        claim_.timing.most ? claim_.timing.most : claim_.timing.least;
    const bool withTime =
        !(span && span->goesByDates()) && claim_.demand != Claim::Demand::OnWorkingDay;
    const std::optional<Moment> time = timeAt(event);
    const bool isDated = time && log_.column(Role::Time)->holdsDates();
    return concat(nameOf(event),
                  isDated ? " came on " + times_->date(*time, withTime,
                                                       event == anchor_ || !claim_.trigger
                                                           ? std::nullopt
                                                           : timeAt(anchor_))
                          : concat(" came as event ", log_.positionOf(event),
                                   times_ && !time ? ", with no time" : ""),
                  isElsewhere ? " in case " + cited(log_.traceId(log_.traceOf(event))) : "");
}

std::string ClaimTeller::totalText(const ShownValue& total, EventIndex event) const {
    const std::string variable(1, total.variable);
    std::vector<Diagnostic> warningsOfTheCheck;
    const ExpressionPtr call =
        compileExpression(*dataFormula(variable, total.operand.text), log_, nullptr,
                          warningsOfTheCheck, {.calendar = checker_.calendar()});
    Context context(log_, job_);
    context.bindings[total.variable - 'a'] = event;
    const Value value = evaluate(*call, context);
    if (value.isError())
        return "not known";
    return total.operand.column != nullptr ? valueText(*total.operand.column, value)
                                           : numberText(value.real());
}

std::string ClaimTeller::valuesOf(const std::vector<ShownValue>& values,
                                  std::optional<EventIndex> other) const {
    std::vector<std::string> facts;
    for (const ShownValue& value : values) {
        const bool isOfAnchor = !other || (claim_.trigger && value.variable == 'x');
        const EventIndex event = isOfAnchor ? anchor_ : *other;
        std::string fact;
        if (value.operand.variable.empty()) {
            fact = concat("the ", value.label, " is ", totalText(value, event));
        } else {
            const Column& column = *value.operand.column;
            const std::optional<Moment> date =
                column.holdsDates() ? column.momentAt(event) : std::nullopt;
            const std::string text = date ? shortDateText(*date) : valueTextAt(column, event);
            fact =
                concat(isOfAnchor && other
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

std::string ClaimTeller::whyWaiting(std::optional<Moment> from,
                                    const std::optional<TimeSpan>& limit) const {
    if (!limit || !from || !log_.asOf())
        return concat("The case is still open: it has no ",
                      join(result_.analysis->activities.closing, " or "), '.');
    const bool withTime = !limit->goesByDates();
    const Moment due = times_->due(*from, *limit);
    return concat("It is due by ", times_->date(due, withTime, from), ", and the log goes up to ",
                  times_->date(times_->momentOf(*log_.asOf()), withTime, due), '.');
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

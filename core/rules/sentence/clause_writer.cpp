#include "rules/sentence/clause_writer.h"

#include "base/number_text.h"
#include "base/ranges.h"
#include "base/text.h"
#include "expr/compile.h"
#include "expr/escapes.h"
#include "expr/python_lexer.h"
#include "expr/quoting.h"
#include "expr/rule_functions.h"
#include "formula/shapes.h"
#include "log/display.h"
#include "log/plain_values.h"
#include "rules/executions.h"
#include "rules/sentence/printer.h"
#include "rules/sentence/words.h"

namespace dltl::core {
namespace {

bool isMovedBySpan(const Clause& value) {
    return value.kind == Clause::Kind::Arithmetic && value.op <= Operator::Subtract &&
           value.parts[1].kind == Clause::Kind::Duration;
}

/// The variables that stand in it as names.
std::string variablesIn(const std::string& text) {
    std::set<char> letters;
    const Unescaped source = unescape(text);
    for (const PythonToken& token : tokenizePython(source.text))
        if (token.kind == PythonToken::Kind::Name &&
            (token.text == "x" || token.text == "y" || token.text == "z"))
            letters.insert(token.text[0]);
    return {letters.begin(), letters.end()};
}

} // namespace

std::string spanCall(const std::string& earlier, const std::string& later, TimeSpan span,
                     bool isWithin) {
    return concat(isWithin ? "within(" : "at_least(", earlier, ", ", later, ", ",
                  numberText(span.count), ", '", nameOf(span.unit), "')");
}

FormulaPtr stillToCome() {
    return applied(Op::Eventually, {dataFormula("", "to_come()")});
}

bool hasClause(const Clause& clause, const std::function<bool(const Clause&)>& isSuch) {
    return isSuch(clause) || (clause.kind != Clause::Kind::Total &&
                              std::ranges::any_of(clause.parts, [&](const Clause& part) {
                                  return hasClause(part, isSuch);
                              }));
}

FormulaPtr ClauseWriter::data(const std::string& text, Span span) const {
    FormulaPtr made = dataFormula(variablesIn(text), text);
    try {
        // An error then points at the sentence's words. `other` has a meaning only inside `own`.
        std::vector<Diagnostic> warningsOfTheCheck;
        if (names_.isStrict() && text.find(concat(partnerName, '[')) == std::string::npos)
            compileExpression(*made, log_, nullptr, warningsOfTheCheck);
    } catch (const Failure& failure) {
        names_.refuse(
            failure.diagnostic().needsPython() ? "this number is too large" : failure.what(), span);
    }
    return made;
}

std::string ClauseWriter::cell(const std::string& variable, const Column& column) const {
    return concat(variable, '[', attributeKey(column, log_), ']');
}

FormulaPtr ClauseWriter::activities(const EventPattern& events, const Subject& subject) const {
    const Column* lifecycle = log_.column(Role::Lifecycle);
    const auto isTransition = [&](const Clause& it) {
        return it.kind == Clause::Kind::Attribute && !it.isOfTrigger &&
               (it.text == "lifecycle" || log_.attributeNamed(it.text) == lifecycle);
    };
    const auto picks = [&](const Clause& it) {
        return (it.kind == Clause::Kind::OneOf ||
                (it.kind == Clause::Kind::Compare &&
                 (it.parts[0].isLiteral() || it.parts[1].isLiteral()))) &&
               hasClause(it, isTransition);
    };
    const std::vector<std::string>& names = subject.activities.names;
    if (lifecycle != nullptr && !events.condition.empty() && hasClause(events.condition[0], picks))
        return subject.activities.isAny ? constantFormula(true)
                                        : junction(Op::Or, transformed(names, atomFormula));
    if (!subject.activities.isAny)
        return Executions::in(log_).of(names, subject.variable);
    const FormulaPtr others = Executions::in(log_).otherEvents(subject.variable);
    return others ? applied(Op::Not, {others}) : constantFormula(true);
}

FormulaPtr ClauseWriter::conditionOf(const EventPattern& events, const Subject& subject) {
    return events.condition.empty() ? constantFormula(true)
                                    : condition(events.condition[0], subject);
}

FormulaPtr ClauseWriter::condition(const Clause& clause, const Subject& subject, Awaited awaited) {
    return junctionOf(clause, subject, awaited, true);
}

FormulaPtr ClauseWriter::junctionOf(const Clause& clause, const Subject& subject, Awaited awaited,
                                    bool isPositive) {
    using enum Clause::Kind;
    if (clause.kind == And || clause.kind == Or) {
        Subject each = subject;
        each.mustHaveAll = subject.mustHaveAll && (clause.kind == And) == isPositive;
        return junction(clause.kind == And ? Op::And : Op::Or,
                        transformed(clause.parts, [&](const Clause& part) {
                            return junctionOf(part, each, awaited, isPositive);
                        }));
    }
    const bool isNoneOf = clause.kind == Not && clause.parts[0].kind == OneOf;
    if (clause.kind == Not && !isNoneOf) {
        Subject inside = subject;
        inside.mustHaveAll = false;
        return applied(Op::Not, {junctionOf(clause.parts[0], inside, awaited, !isPositive)});
    }
    std::string text;
    try {
        text = testOf(clause, subject);
    } catch (const Failure& failure) {
        if (failure.diagnostic().span != Span())
            throw;
        names_.refuse(failure.what(), clause.span);
    }
    const FormulaPtr test = data(text, clause.span);
    const bool wanted = isPositive == (awaited == Awaited::True);
    const FormulaPtr mending =
        awaited != Awaited::Nothing ? mendingOf(clause, subject, wanted) : nullptr;
    return !mending ? test
           : wanted ? junction(Op::Or, {test, mending})
                    : junction(Op::And, {test, applied(Op::Not, {mending})});
}

std::string ClauseWriter::testOf(const Clause& clause, const Subject& subject) {
    using enum Clause::Kind;
    const std::vector<Clause>& parts = clause.kind == Not ? clause.parts[0].parts : clause.parts;
    switch (clause.kind) {
    case Compare:
        return comparisonOf(parts[0], clause.op, parts[1], subject, clause.span);
    case Not:
    case OneOf:
        return comparisons_.withLiterals(valueOf(parts[0], subject),
                                         clause.kind == Not ? Operator::NotIn : Operator::In,
                                         std::span(parts).subspan(1), subject.isInExpression);
    case Contains:
        return comparisons_.containing(valueOf(parts[0], subject), parts[1].text,
                                       subject.isInExpression);
    case Same:
    case Different: {
        if (!subject.isPartner())
            names_.refuse(subject.isMember
                              ? "in a total, 'the same' may be joined to the rest of the condition "
                                "only by 'and', and 'a different' cannot stand"
                              : "this compares two events, so it belongs to a partner, as in: is "
                                "preceded by \"Order\" with the same resource",
                          clause.span);
        Clause ofTrigger = parts[0];
        ofTrigger.isOfTrigger = true;
        return comparisonOf(parts[0], clause.kind == Same ? Operator::Equal : Operator::NotEqual,
                            ofTrigger, subject, clause.span);
    }
    default: {
        Subject lenient = subject;
        lenient.mustHaveAll = subject.mustHaveAll && clause.kind == Present;
        const Operand read = valueOf(parts[0], lenient);
        const std::string plain = cell(read.variable, *read.column);
        const bool isPresent = clause.kind == Present;
        if (!log_.isClassic())
            return plain + (isPresent ? " is not None" : " is None");
        return read.column->isCoded()
                   ? concat("str(", plain, isPresent ? ").strip() != ''" : ").strip() == ''")
                   : concat(plain, isPresent ? " == " : " != ", plain);
    }
    }
}

std::string ClauseWriter::comparisonOf(const Clause& left, Operator op, const Clause& right,
                                       const Subject& subject, Span span) {
    if (left.isLiteral() && right.isLiteral())
        names_.refuse(
            "this compares two fixed values; an attribute has no quotes, or square brackets", span,
            left.kind == Clause::Kind::Text
                ? std::optional(concat(attributeInSentence(left.text),
                                       names_.textOf({left.span.end, span.end})))
                : std::nullopt);
    if (left.isLiteral() || left.kind == Clause::Kind::Duration ||
        (isMovedBySpan(left) && !isMovedBySpan(right)))
        if (right.kind != Clause::Kind::Duration && !right.isLiteral())
            return comparisonOf(right, withSidesSwapped(op), left, subject, span);
    if (std::optional<std::string> test = spanComparisonOf(left, op, right, subject))
        return std::move(*test);
    const Operand first = valueOf(left, subject);
    if (right.isLiteral() && (first.column != nullptr || !first.variable.empty()))
        return comparisons_.withLiterals(first, op, {&right, 1}, subject.isInExpression);
    const Operand second = valueOf(right, subject, &left);
    if (first.type != second.type &&
        (first.type == Operand::Type::Interval || second.type == Operand::Type::Interval))
        names_.refuse("the time between two events is compared with a span, such as 5 days",
                      right.span,
                      right.kind == Clause::Kind::Number ? std::optional(right.text + " days")
                                                         : std::nullopt);
    if (first.type != second.type && !log_.isClassic() &&
        (first.column == nullptr || !first.column->isCoded()) &&
        (second.column == nullptr || !second.column->isCoded()) && names_.isStrict())
        names_.refuse("a date cannot be compared with a number", span);
    // Between two events, any missing value is unknown already.
    const auto plain = [&](Operand it) {
        if (it.column != nullptr && !first.variable.empty() && !second.variable.empty() &&
            first.variable != second.variable)
            it.text = cell(it.variable, *it.column);
        return it;
    };
    return comparisons_.between(plain(first), op, plain(second), subject.isInExpression);
}

/// For `b <= a + span` and `b - a <= span`, which count as `within` does.
std::optional<std::string> ClauseWriter::spanComparisonOf(const Clause& left, Operator op,
                                                          const Clause& right,
                                                          const Subject& subject) {
    const bool isDifference = right.kind == Clause::Kind::Duration &&
                              left.kind == Clause::Kind::Arithmetic &&
                              left.op == Operator::Subtract;
    if (!isDifference && !isMovedBySpan(right))
        return std::nullopt;
    const bool goesBack = !isDifference && right.op == Operator::Subtract;
    const Operand a = valueOf(isDifference ? left.parts[1] : right.parts[0], subject, &left);
    const Operand b = valueOf(isDifference ? left.parts[0] : left, subject);
    if (a.column == nullptr || b.column == nullptr)
        names_.refuse("a span stands between two attributes that hold dates",
                      {left.span.begin, right.span.end});
    const TimeSpan span = *(isDifference ? right : right.parts[1]).length;
    if (span.isElapsed() && hasOnlyDays(*a.column) != hasOnlyDays(*b.column))
        names_.refuse(concat(cited((hasOnlyDays(*a.column) ? a : b).column->name),
                             " has days without times, so the span must be in days"),
                      right.span);
    const auto test = [&](bool isWithin) {
        return spanCall((goesBack ? b : a).text, (goesBack ? a : b).text, span, isWithin);
    };
    switch (goesBack ? withSidesSwapped(op) : op) {
    case Operator::LessEqual:
        return test(true);
    case Operator::GreaterEqual:
        return test(false);
    case Operator::Greater:
        return "not " + test(true);
    case Operator::Less:
        return "not " + test(false);
    default:
        return concat(op == Operator::Equal ? "(" : "not (", test(false), " and ", test(true), ')');
    }
}

std::string ClauseWriter::spanTest(const std::string& earlier, const std::string& later,
                                   TimeSpan span, bool isWithin, bool mayGoBack) const {
    if (!span.isElapsed())
        return spanCall(earlier, later, span, isWithin);
    return concat(mayGoBack ? "abs(" : "", later, " - ", earlier, mayGoBack ? ")" : "",
                  isWithin ? " <= " : " >= ", comparisons_.secondsText(span.seconds()));
}

Operand ClauseWriter::valueOf(const Clause& value, const Subject& subject,
                              const Clause* comparedWith) {
    using enum Clause::Kind;
    switch (value.kind) {
    case Number:
        return {numberText(parseFloat(value.text).value_or(0))};
    case Truth:
        return {value.text == "true" ? "True" : "False"};
    case Text:
    case Date:
        return {literalOf(Value::ofStr(value.text)), nullptr,
                value.kind == Date ? Operand::Type::Time : Operand::Type::Other};
    case Duration:
        names_.refuse("a span stands between two times, as in: time <= [Due date] + 5 days",
                      value.span);
    case Attribute:
    case Total:
        break;
    default:
        return arithmeticOf(value, subject);
    }
    const Operand read =
        value.kind == Total ? totalOf(value, subject) : attributeOf(value, subject, comparedWith);
    if (subject.shown != nullptr && (read.column != nullptr || value.kind == Total)) {
        const std::string& variable = value.kind != Total          ? read.variable
                                      : subject.trigger != nullptr ? subject.trigger->variable
                                                                   : subject.variable;
        subject.shown->push_back(
            {value.kind == Total ? printClause(value) : value.text, read, variable[0]});
    }
    return read;
}

Operand ClauseWriter::attributeOf(const Clause& attribute, const Subject& subject,
                                  const Clause* comparedWith) {
    if (attribute.isOfTrigger) {
        const std::string name = attributeInSentence(attribute.text);
        if (subject.isMember)
            names_.refuse("a total can refer to the trigger only with 'the same'", attribute.span);
        const ActivitySet named =
            attribute.events ? names_.activitiesOf(*attribute.events) : ActivitySet();
        const bool isTrigger =
            subject.trigger != nullptr &&
            (!attribute.events || named.names == subject.trigger->activities.names);
        if (!isTrigger && attribute.events && subject.isPartner() &&
            named.names == subject.activities.names)
            names_.refuse("here a bare attribute is the partner's, and 'of' names the trigger",
                          attribute.span, name);
        if (!isTrigger && attribute.events)
            names_.refuse(
                concat(printEvents(*attribute.events),
                       " is not the trigger, and a case may have several; say which, with first, "
                       "last, highest, lowest or total"),
                attribute.span,
                concat(subject.trigger != nullptr ? "last " : "total ", printClause(attribute)));
        if (!isTrigger)
            names_.refuse("a rule on the case has no trigger", attribute.span);
    }
    const Subject& owner = attribute.isOfTrigger ? *subject.trigger : subject;
    const Column* column = names_.columnOf(attribute, comparedWith);
    if (column == nullptr)
        return {concat(owner.variable, '[', literalOf(Value::ofStr(attribute.text)), ']'), nullptr,
                Operand::Type::Other, owner.variable};
    if (owner.isPartner() && names_.isStrict() && comparedWith != nullptr &&
        column != log_.column(Role::Resource))
        if (const ActivitySet having = names_.activitiesWith(*column);
            !having.overlaps(owner.activities) && having.overlaps(owner.trigger->activities))
            names_.refuse(concat("here a bare attribute is the partner's, and ",
                                 cited(column->name), " is recorded at ", citedList(having.names)),
                          attribute.span, concat(names_.textOf(attribute.span), " of the trigger"));
    names_.requireBelonging(*column, owner.activities, subject.mustHaveAll, attribute.span);
    const std::string read = cell(owner.variable, *column);
    // Somebody did every event, even where the log does not say who.
    const bool isRequired = column == log_.column(Role::Resource) && column->hasMissing() &&
                            log_.gapsIn(*column) != column->missing;
    return {isRequired ? concat("required(", read, ')') : read, column,
            column->holdsDates() ? Operand::Type::Time : Operand::Type::Other, owner.variable};
}

Operand ClauseWriter::arithmeticOf(const Clause& value, const Subject& subject) {
    using enum Operand::Type;
    std::vector<Operand> sides;
    for (const Clause& part : value.parts) {
        Operand& side = sides.emplace_back(valueOf(part, subject));
        if (part.kind == Clause::Kind::Text ||
            (side.column != nullptr && side.column->type == ColumnType::Text &&
             (log_.isClassic() ||
              log_.plainValuesOf(*side.column).kind == PlainValues::Kind::Text)))
            names_.refuse("this is text, so it cannot be computed with", part.span);
        if (side.column != nullptr && side.column->isCoded() &&
            log_.plainValuesOf(*side.column).kind == PlainValues::Kind::Dates)
            side.type = Time;
        if (part.kind == Clause::Kind::Arithmetic)
            side.text = concat('(', side.text, ')');
    }
    const bool isInterval = sides.size() == 2 && value.op == Operator::Subtract &&
                            sides[0].type == Time && sides[1].type == Time;
    if (!isInterval &&
        std::ranges::any_of(sides, [](const Operand& it) { return it.type != Other; })) {
        const Clause& last = value.parts.back();
        const bool lacksUnit = sides[0].type == Time && value.op <= Operator::Subtract &&
                               last.kind == Clause::Kind::Number;
        names_.refuse("only a span, such as 5 days, can be added to a date",
                      lacksUnit ? last.span : value.span,
                      lacksUnit ? std::optional(last.text + " days") : std::nullopt);
    }
    return {sides.size() == 1 ? '-' + sides[0].text
                              : concat(sides[0].text, ' ', symbolOf(value.op), ' ', sides[1].text),
            nullptr, isInterval ? Interval : Other};
}

std::string ClauseWriter::expressionOf(const FormulaPtr& formula, const std::string& variable) {
    const auto isAtom = [](const FormulaPtr& it) { return it->op == Op::Atom; };
    if (isAtom(formula) ||
        (formula->op == Op::Or && std::ranges::all_of(formula->operands, isAtom))) {
        std::string names;
        for (const FormulaPtr& atom : isAtom(formula) ? std::vector{formula} : formula->operands) {
            if (log_.atomsFitting(atom->text).size() == 1)
                names += ", " + literalOf(Value::ofStr(atom->text));
            else if (!names_.isAccepted(atom->text))
                warnings().insert(concat("the log has no activity ", cited(atom->text),
                                         ", so it is never counted"));
        }
        return names.empty() ? "False" : concat("is_a(", variable, names, ')');
    }
    const auto partText = [&](const FormulaPtr& part) {
        const std::string text = expressionOf(part, variable);
        const bool isLoose =
            formula->op == Op::Not
                ? text.find(" and ") != std::string::npos || text.find(" or ") != std::string::npos
                : formula->op == Op::And && text.find(" or ") != std::string::npos;
        return isLoose ? concat('(', text, ')') : text;
    };
    switch (formula->op) {
    case Op::Data:
        return formula->text;
    case Op::Not:
        return "not " + partText(formula->operands[0]);
    case Op::And:
    case Op::Or:
        return join(transformed(formula->operands, partText),
                    formula->op == Op::And ? " and " : " or ");
    default:
        return formula->op == Op::True ? "True" : "False";
    }
}

FormulaPtr ClauseWriter::someEventMeets(const Clause& clause, const Subject& subject,
                                        Awaited awaited) {
    using enum Clause::Kind;
    // The activities that have all the attributes which it reads of events.
    ActivitySet common{.isAny = true};
    const auto readsEvent = [&](const Clause& whole) {
        bool found = false;
        hasClause(whole, [&](const Clause& it) {
            const Column* column =
                it.kind == Attribute && !it.isOfTrigger ? names_.columnOf(it) : nullptr;
            found = found || (column != nullptr && !isOfCase(*column)) ||
                    (it.kind == Total && (it.isSoFar || it.length));
            if (const ActivitySet having =
                    column != nullptr && column != log_.column(Role::Resource)
                        ? names_.activitiesWith(*column)
                        : ActivitySet{.isAny = true};
                common.isAny)
                common = having;
            else if (!having.isAny)
                std::erase_if(common.names, [&](const std::string& name) {
                    return std::ranges::count(having.names, name) == 0;
                });
            return false;
        });
        return found;
    };
    const FormulaPtr test = condition(clause, subject, awaited);
    if (!readsEvent(clause))
        return frozen(subject.variable[0], test);
    const bool isNowhere = !common.isAny && common.names.empty();
    const auto each = [&](const Clause& part) { return someEventMeets(part, subject, awaited); };
    if (clause.kind == Or || (clause.kind == And && isNowhere))
        return junction(clause.kind == Or ? Op::Or : Op::And, transformed(clause.parts, each));
    if (clause.kind == And && !std::ranges::all_of(clause.parts, readsEvent)) {
        std::array<Clause, 2> halves; // Of the case, and of its events.
        for (const Clause& part : clause.parts)
            halves[readsEvent(part) ? 1 : 0].parts.push_back(part);
        return junction(Op::And, transformed(halves, each));
    }
    if (isNowhere)
        names_.refuse("no activity has all of these attributes; say which event each is read of, "
                      "as in: last Amount",
                      clause.span);
    // A negation would hold at each event of the other activities.
    const bool needsActivities = !common.isAny && hasClause(clause, [](const Clause& it) {
        return it.kind == Not || it.kind == Missing;
    });
    return applied(
        Op::Eventually,
        {frozen(subject.variable[0],
                junction(Op::And,
                         {needsActivities ? junction(Op::Or, transformed(common.names, atomFormula))
                                          : constantFormula(true),
                          test}))});
}

} // namespace dltl::core

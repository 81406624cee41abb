#include "rules/sentence/clause_reader.h"

#include "base/limits.h"
#include "base/number_text.h"
#include "base/text.h"
#include "log/display.h"

#include <QScopedValueRollback>
#include <cmath>

namespace dltl::core {
namespace {

using Expect = Expectation::Kind;
using Part = Clause::Kind;

constexpr std::string_view articles = "a|an|the|any|some|another|its";
constexpr std::string_view anyEvent = "event|events|step|steps";
constexpr std::string_view smallNumbers =
    "zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve";

/// In the order of TimeUnit.
constexpr auto unitPhrases = std::to_array<std::string_view>({
    "seconds|second|secs|sec|s",
    "minutes|minute|mins|min",
    "hours|hour|hrs|hr|h",
    "working minutes|working minute|business minutes",
    "working hours|working hour|business hours|business hour|work hours|office hours",
    "days|day|d|calendar days|calendar day",
    "working days|working day|business days|business day|work days|workdays|workday",
    "weeks|week|wks|wk",
    "months|month|calendar months|calendar month",
    "years|year|yrs|yr",
});

/// In the order of Bound.
constexpr auto boundPhrases = std::to_array<std::string_view>({
    "at most|no more than|not more than|no longer than|not longer than|up to|a maximum "
    "of|max|maximum|<=|≤",
    "at least|no less than|not less than|no fewer than|a minimum of|minimum|>=|≥",
    "exactly|precisely|=",
    "less than|fewer than|shorter than|under|<",
    "more than|longer than|over|>",
});

/// In the order of TotalKind.
constexpr auto totalPhrases = std::to_array<std::string_view>({
    "number of different|number of distinct|number of unique|count of different|count of distinct",
    "number of|count of",
    "total|sum of|sum of the",
    "average|mean",
    "highest|maximum|max|largest",
    "lowest|minimum|min|smallest",
    "first",
    "last|latest",
});

/// Longer phrases come before those that they start with.
constexpr auto comparatorPhrases = std::to_array<std::pair<Operator, std::string_view>>({
    {Operator::LessEqual,
     "<=|≤|=<|at most|no more than|up to|less than or equal to|on or before|no later than"},
    {Operator::GreaterEqual,
     ">=|≥|=>|at least|no less than|greater than or equal to|more than or equal to|on or after"},
    {Operator::Equal, "=|==|equal to|equals|equal|exactly|the same as"},
    {Operator::NotEqual, "!=|<>|≠|different from|other than|differs from"},
    {Operator::Less, "<|less than|lower than|smaller than|below|under|earlier than|before"},
    {Operator::Greater, ">|more than|greater than|higher than|larger than|bigger "
                        "than|above|over|exceeds|exceed|exceeding|later than|after"},
});

Operator opposite(Operator comparison) {
    using enum Operator;
    for (const auto& [one, other] :
         {std::pair(Equal, NotEqual), {Less, GreaterEqual}, {Greater, LessEqual}})
        if (comparison == one || comparison == other)
            return comparison == one ? other : one;
    return comparison;
}

} // namespace

bool ClauseReader::followsValue(std::size_t ahead) const {
    return (isAt(Word::Kind::Symbol, ahead) && sees("(|)|,|;", ahead) == 0) ||
           sees("is|contains|equals|exceeds|above|below|greater than|of the trigger", ahead) > 0;
}

bool ClauseReader::seesEvent(std::size_t ahead) const {
    for (std::size_t depth = 0; sees("(", ahead) > 0 && depth < limits::sentenceNesting; ++depth)
        ++ahead;
    const std::size_t article = sees(articles, ahead);
    for (const std::size_t at : {ahead + article, ahead}) {
        const std::size_t bare = bareActivityAt(at);
        const bool isAttribute =
            bare > 0 && log()->attributeNamed(peek(at).text) != nullptr &&
            !isAt(Word::Kind::End, at + bare) && sees("with|or|and|,", at + bare) == 0 &&
            (sees("at most|at least|exactly", at + bare) == 0 ||
             sees("time|times", at + bare + 3) + sees("time|times|once|twice", at + bare + 2) == 0);
        const std::size_t length = isAt(Word::Kind::Quoted, at) ? 1
                                   : isAttribute                ? 0
                                                 : std::max(sees(anyEvent, at), bare);
        if (length > 0 && !followsValue(at + length))
            return true;
    }
    return false;
}

/// After `and` or `or`, which may also join events or claims.
bool ClauseReader::continuesCondition(std::size_t ahead) const {
    return !seesEvent(ahead) && sees("every|each|all|no|for each|in cases", ahead) == 0;
}

void ClauseReader::descend() {
    if (++depth_ > limits::sentenceNesting)
        refuse(
            concat("the sentence's nesting is deeper than the limit of ", limits::sentenceNesting),
            peek().span);
}

Clause ClauseReader::joined(Part kind, std::vector<Clause> parts, Operator op) const {
    const Span span = since(parts.front().span.begin);
    return {.kind = kind, .parts = std::move(parts), .op = op, .span = span};
}

ActivityName ClauseReader::readActivity() {
    if (const std::size_t article = sees(articles);
        isAt(Word::Kind::Quoted, article) ||
        (bareActivityAt(article) > 0 && bareActivityAt(0) <= article))
        skip(articles);
    if (isAt(Word::Kind::Quoted)) {
        const Word& name = next();
        return {name.text, name.span, name.hasWildcard};
    }
    const std::size_t begin = peek().span.begin;
    const std::size_t count = bareActivityAt(0);
    if (count == 0) {
        expect(Expect::Activity);
        fail();
    }
    for (std::size_t i = 0; i < count; ++i)
        next();
    return {std::string(textOf(since(begin))), since(begin)};
}

EventPattern ClauseReader::readEvent() {
    const QScopedValueRollback nesting(depth_);
    descend();
    const std::size_t begin = peek().span.begin;
    if (skip("(")) {
        EventPattern inner = readEvent();
        require(")");
        return inner;
    }
    EventPattern events;
    if (sees(anyEvent, sees(articles)) > 0 || (sees(articles) > 0 && bareActivityAt(0) == 0))
        skip(articles);
    expect(Expect::Activity);
    if (bareActivityAt(0) > 1 || !take("event|events|step|steps|activity|activities")) {
        skip("either");
        events.activities = {readActivity()};
        const auto continues = [&](std::size_t at) {
            return isAt(Word::Kind::Quoted, at + sees(articles, at)) || isAt(Word::Kind::End, at) ||
                   seesEvent(at);
        };
        // `"A", "B" or "C"`: a comma goes on with the list only if an `or` ends it.
        const auto commaLists = [&] {
            std::size_t at = 0;
            while (sees(",", at) > 0 && isAt(Word::Kind::Quoted, at + 1))
                at += 2;
            return at > 0 && sees("or|, or", at) > 0;
        };
        while (commaLists()
                   ? skip(",")
                   : (sees("or|, or") == 0 || continues(sees("or|, or"))) && take("or|, or"))
            events.activities.push_back(readActivity());
        skip("event|events|step|steps|activity|activities");
    }
    readConditionOf(events);
    events.span = since(begin);
    return events;
}

void ClauseReader::readConditionOf(EventPattern& events) {
    if (!events.condition.empty())
        return;
    const std::size_t by = sees("by|done by|performed by");
    if (by > 0 && sees("the same|a different|another|someone else|somebody else", by) > 0
            ? skip("by|done by|performed by")
            : take("with|where|whose|having"))
        events.condition = {readCondition()};
}

Clause ClauseReader::readCondition() {
    return readJunction(Part::Or, false);
}

Clause ClauseReader::readJunction(Part kind, bool allowsValue) {
    const std::string_view word = kind == Part::Or ? "or" : "and|but";
    const auto readOne = [&](bool mayBeValue) {
        return kind == Part::Or ? readJunction(Part::And, mayBeValue) : readComparison(mayBeValue);
    };
    std::vector<Clause> parts;
    parts.push_back(readOne(allowsValue));
    while (!parts[0].isValue()) {
        if (sees(word) > 0)
            refuseHalfComparison(parts.back());
        if ((sees(word) > 0 && (!continuesCondition(1) || sees("but not both") > 0)) || !take(word))
            break;
        parts.push_back(readOne(false));
    }
    return parts.size() == 1 ? std::move(parts[0]) : joined(kind, std::move(parts));
}

/// `Status = "a" or "b"` and `Amount > 5 and < 10` lack the attribute.
void ClauseReader::refuseHalfComparison(const Clause& before) const {
    const Clause& last = before.kind == Part::And ? before.parts.back() : before;
    const bool isLone = sees("or") > 0 &&
                        (isAt(Word::Kind::Quoted, 1) || isAt(Word::Kind::Number, 1)) &&
                        !followsValue(2) && !seesSpan(1);
    const bool isSign =
        std::ranges::any_of(comparatorPhrases,
                            [&](const auto& it) { return sees(it.second, 1) > 0; }) &&
        sees("before|after", 1) == 0;
    if (last.kind != Part::Compare || (!isLone && !isSign))
        return;
    const bool namesActivity = isLone && log() != nullptr && log()->findAtom(peek(1).text);
    refuse(namesActivity ? "the activities come first, and then one condition for all of them"
                         : concat(cited(peek().text),
                                  " joins whole comparisons, so each names its attribute"),
           peek(1).span,
           namesActivity || last.op == Operator::NotEqual
               ? std::nullopt
               : std::optional(concat(textOf(last.parts[0].span), isLone ? " = " : " ",
                                      textOf(peek(1).span))));
}

Clause ClauseReader::readComparison(bool allowsValue) {
    const QScopedValueRollback nesting(depth_);
    descend();
    const std::size_t begin = peek().span.begin;
    const auto spanning = [&](Clause clause) {
        clause.span = since(begin);
        return clause;
    };
    if (skip("someone else|somebody else"))
        return spanning(
            {.kind = Part::Different,
             .parts = {{.kind = Part::Attribute, .text = "resource", .span = since(begin)}}});
    const bool isAttribute = followsValue(1) && !isReservedWord(peek().text);
    if (const bool isSame = !isAttribute && take("the same|same");
        isSame || (!isAttribute && take("a different|different|another"))) {
        Clause attribute = readAttribute();
        return spanning(
            {.kind = isSame ? Part::Same : Part::Different, .parts = {std::move(attribute)}});
    }
    if (take("not"))
        return spanning({.kind = Part::Not, .parts = {readComparison(false)}});
    if (skip("no"))
        return spanning({.kind = Part::Missing, .parts = {readAttribute()}});
    const QScopedValueRollback<std::size_t> counting(operatorCount_, 0);
    const bool hasArticle = sees("a|an") > 0;
    Clause value = readSum();
    return value.isValue() ? readRelationTo(std::move(value), allowsValue, hasArticle)
                           : std::move(value);
}

std::optional<Operator> ClauseReader::takeComparator() {
    for (const auto& [op, phrases] : comparatorPhrases)
        if (take(phrases))
            return op;
    return std::nullopt;
}

Clause ClauseReader::readRelationTo(Clause value, bool allowsValue, bool hasArticle) {
    if (allowsValue && sees(")") > 0)
        return value;
    const std::string attribute = value.kind == Part::Attribute ? value.text : "";
    if (!attribute.empty() && hasArticle && isAt(Word::Kind::End)) // `has a resource`
        return joined(Part::Present, {std::move(value)});
    for (const char* phrase : {"is one of", "is present", "is missing"})
        if (sees("is") == 0)
            expect(Expect::Words, phrase);
    const bool hasVerb = skip("is|are|must be|should be|that is|which is|being|does|of");
    const bool isNegated =
        skip("not|never|isn't|doesn't|must not be|must not|should not|may not|cannot");
    const auto finished = [&](Clause test) {
        return isNegated ? joined(Part::Not, {std::move(test)}) : std::move(test);
    };
    const auto ask = [&](std::string_view phrases) {
        return hasVerb || isNegated ? take(phrases) : skip(phrases);
    };
    if (const bool isPresent = ask("present|filled|filled in|recorded|given|known");
        isPresent || ask("missing|empty|blank|absent|null")) {
        if (value.kind != Part::Attribute)
            refuse("only an attribute can be present or missing", value.span);
        return joined(isPresent != isNegated ? Part::Present : Part::Missing, {std::move(value)});
    }
    if (ask("one of|any of") || (sees("in") > 0 && sees("in the last|in cases") == 0 && skip("in")))
        return finished(readList(std::move(value)));
    if (skip("none of"))
        return finished(joined(Part::Not, {readList(std::move(value))}));
    if (hasVerb ? skip("contains|contain") : take("contains|containing|includes")) {
        if (expect(Expect::Value, attribute); !isAt(Word::Kind::Quoted))
            fail();
        Clause text = *takeLiteral();
        return finished(joined(Part::Contains, {std::move(value), std::move(text)}));
    }
    if (skip("between")) {
        Clause lower = readSum(attribute);
        require("and");
        Clause upper = readSum(attribute);
        return finished(joined(
            Part::And, {joined(Part::Compare, {value, std::move(lower)}, Operator::GreaterEqual),
                        joined(Part::Compare, {value, std::move(upper)}, Operator::LessEqual)}));
    }
    const std::optional<Operator> op = takeComparator();
    if (!op && !hasVerb && !isNegated && !isAt(Word::Kind::Quoted))
        fail();
    Clause other = readSum(attribute);
    if (!other.isValue())
        refuse("a value must stand here, and this is a condition", other.span);
    const Operator asked = op.value_or(Operator::Equal);
    return joined(Part::Compare, {std::move(value), std::move(other)},
                  isNegated ? opposite(asked) : asked);
}

Clause ClauseReader::readList(Clause value) {
    const std::string attribute = value.kind == Part::Attribute ? value.text : "";
    const bool isEnclosed = skip("(");
    std::vector<Clause> parts;
    parts.push_back(std::move(value));
    const auto goesOn = [&] {
        const std::size_t mark = sees(",|or|, or");
        const std::size_t sign = mark + sees("-", mark);
        const bool isLiteral = isAt(Word::Kind::Quoted, mark) || isAt(Word::Kind::Number, sign) ||
                               isAt(Word::Kind::Date, mark) || sees("true|false", mark) > 0;
        return (mark == 0 || isEnclosed || isAt(Word::Kind::End, mark) ||
                (isLiteral && !followsValue(sign + 1))) &&
               take(",|or|, or");
    };
    do {
        expect(Expect::Value, attribute);
        std::optional<Clause> item = takeLiteral(true);
        if (!item)
            fail();
        parts.push_back(std::move(*item));
    } while (goesOn());
    if (isEnclosed)
        require(")");
    return joined(Part::OneOf, std::move(parts));
}

Clause ClauseReader::readSum(std::string_view attribute) {
    Clause sum = readProduct(attribute);
    for (bool adds = false; sum.isValue() && ((adds = skip("+|plus")) || skip("-|minus|−"));) {
        Clause term = readProduct({});
        if (!term.isValue())
            refuse("a value must stand here, and this is a condition", term.span);
        sum = joined(Part::Arithmetic, {std::move(sum), std::move(term)},
                     adds ? Operator::Add : Operator::Subtract);
    }
    return sum;
}

Clause ClauseReader::readProduct(std::string_view attribute) {
    Clause product = readFactor(attribute);
    for (bool multiplies = false;
         product.isValue() && ((multiplies = skip("*|×")) || skip("/|divided by"));) {
        Clause factor = readFactor({});
        if (!factor.isValue())
            refuse("a value must stand here, and this is a condition", factor.span);
        product = joined(Part::Arithmetic, {std::move(product), std::move(factor)},
                         multiplies ? Operator::Multiply : Operator::Divide);
    }
    return product;
}

Clause ClauseReader::readFactor(std::string_view attribute) {
    const QScopedValueRollback nesting(depth_);
    descend();
    if (++operatorCount_ > limits::sentenceNesting)
        refuse(concat("a comparison has more values than the limit of ", limits::sentenceNesting),
               peek().span);
    const std::size_t begin = peek().span.begin;
    if (skip("(")) {
        Clause inner = readJunction(Part::Or, true);
        require(")");
        return inner;
    }
    if (seesSpan()) {
        const TimeSpan length = readSpan();
        return {.kind = Part::Duration, .span = since(begin), .length = length};
    }
    expect(Expect::Value, std::string(attribute));
    if (std::optional<Clause> literal = takeLiteral())
        return std::move(*literal);
    if (sees("$|€|£|¥") > 0 && isAt(Word::Kind::Number, 1))
        refuse("an amount is written without its currency", peek().span, "");
    if (skip("-|−")) {
        Clause operand = readFactor({});
        if (!operand.isValue())
            refuse("a value must stand here, and this is a condition", operand.span);
        return {.kind = Part::Negative, .parts = {std::move(operand)}, .span = since(begin)};
    }
    if (!followsValue(1))
        skip("a|an|the|its");
    expect(Expect::Attribute);
    if (std::optional<Clause> total = takeTotal())
        return std::move(*total);
    Clause read = readAttribute();
    if (sees("of") > 0 && (isAt(Word::Kind::Quoted, 1 + sees("the", 1)) || bareActivityAt(1) > 0)) {
        next();
        const ActivityName owner = readActivity();
        read.events = {{owner}, {}, owner.span};
    }
    read.isOfTrigger =
        read.events || (sees("of") == 0 || sees("the|trigger", 1) > 0 || isAt(Word::Kind::End, 1)
                            ? take("of the trigger|of trigger")
                            : false);
    read.span = since(read.span.begin);
    return read;
}

std::optional<Clause> ClauseReader::takeLiteral(bool isInList) {
    const std::size_t begin = peek().span.begin;
    if (isAt(Word::Kind::Quoted) || isAt(Word::Kind::Date) || sees("true|false") > 0) {
        const Word& word = next();
        return Clause{.kind = word.kind == Word::Kind::Quoted ? Part::Text
                              : word.kind == Word::Kind::Date ? Part::Date
                                                              : Part::Truth,
                      .text = word.kind != Word::Kind::Plain          ? word.text
                              : equalsIgnoringCase(word.text, "true") ? "true"
                                                                      : "false",
                      .span = word.span};
    }
    if (!isAt(Word::Kind::Number, sees("-|−")))
        return std::nullopt;
    const bool isNegative = skip("-|−");
    const Word& number = next();
    const std::optional<double> value = parseFloat(number.text);
    if (!value || !std::isfinite(*value))
        refuse("this number is too large", number.span);
    if (sees("%") > 0)
        refuse(concat("a percentage is written as a factor: 10% of Amount is 0.1 * Amount, and 10% "
                      "more is 1.1 * Amount"),
               {begin, peek().span.end});
    if (!isInList && sees(",") > 0 && isAt(Word::Kind::Number, 1) &&
        peek(1).span.begin == number.span.end + 1)
        refuse("a number is written with a decimal point", peek().span, ".");
    if (sees("k") > 0 && peek().span.begin == number.span.end)
        refuse("a number is written in full", {number.span.begin, peek().span.end},
               numberText(*value * 1'000));
    return Clause{
        .kind = Part::Number, .text = (isNegative ? "-" : "") + number.text, .span = since(begin)};
}

std::optional<Clause> ClauseReader::takeTotal() {
    const std::size_t begin = peek().span.begin;
    // A column may well be named Total.
    if (followsValue(1) || (log() != nullptr && log()->attributeNamed(peek().text) != nullptr &&
                            (isReservedWord(peek(1).text) ||
                             std::ranges::any_of(comparatorPhrases, [&](const auto& it) {
                                 return sees(it.second, 1) > 0;
                             }))))
        return std::nullopt;
    const std::string twoWords = concat(peek().text, ' ', peek(1).text);
    const auto phrases =
        std::ranges::find_if(totalPhrases, [&](std::string_view it) { return take(it); });
    if (phrases == totalPhrases.end())
        return std::nullopt;
    if (log() != nullptr && isAt(Word::Kind::Plain) && log()->attributeNamed(twoWords) != nullptr)
        refuse(concat("the log has an attribute ", cited(twoWords),
                      ". For that, write it in square brackets; for a total, put only the "
                      "attribute in them"),
               {begin, peek().span.end}, attributeInSentence(twoWords));
    Clause total{.kind = Part::Total,
                 .total = static_cast<TotalKind>(phrases - totalPhrases.begin())};
    if (total.total != TotalKind::NumberOf)
        total.parts = {readAttribute()};
    if (total.total == TotalKind::NumberOf || take("of"))
        total.events = readEvent();
    total.isSoFar = take("so far|until then|up to then|to date");
    if (!total.isSoFar && take("in the last|in the past|within the last|within the past|over the "
                               "last|in the previous")) {
        const std::optional<TimeUnit> unit = seesSpan() ? std::nullopt : takeUnit();
        total.length = unit ? TimeSpan{1, *unit} : readSpan();
    }
    total.span = since(begin);
    return total;
}

Clause ClauseReader::readAttribute() {
    const bool isKnown = log() != nullptr && log()->attributeNamed(peek().text) != nullptr;
    if (expect(Expect::Attribute);
        !isAt(Word::Kind::Bracketed) &&
        (!isAt(Word::Kind::Plain) || (isReservedWord(peek().text) && !isKnown && !followsValue(1))))
        fail();
    // A name of several words would be misread, as its first word may be an attribute too.
    for (std::size_t count = 6; log() != nullptr && isAt(Word::Kind::Plain) && count > 0; --count)
        if (const Span name{peek().span.begin, peek(count).span.end};
            !isAt(Word::Kind::End, count) && log()->attributeNamed(textOf(name)) != nullptr)
            refuse("an attribute of several words stands in square brackets", name,
                   attributeInSentence(textOf(name)));
    const Word& name = next();
    return {.kind = Part::Attribute,
            .text = name.text,
            .span = name.span,
            .isBracketed = name.kind == Word::Kind::Bracketed};
}

std::optional<Bound> ClauseReader::takeBound() {
    for (std::size_t i = 0; i < boundPhrases.size(); ++i)
        if (take(boundPhrases[i]))
            return static_cast<Bound>(i);
    return std::nullopt;
}

bool ClauseReader::seesSpan(std::size_t ahead) const {
    return (isAt(Word::Kind::Number, ahead) ||
            sees(smallNumbers, ahead) + sees("a|an", ahead) > 0) &&
           std::ranges::any_of(unitPhrases, [&](std::string_view unit) {
               return sees(unit, ahead + 1) > 0 &&
                      (isAt(Word::Kind::Number, ahead) || !followsValue(ahead + 2));
           });
}

double ClauseReader::readNumber() {
    const std::vector<std::string_view> names = split(smallNumbers, '|');
    for (std::size_t i = 0; i < names.size(); ++i)
        if (skip(names[i]))
            return static_cast<double>(i);
    if (expect(Expect::Number); !isAt(Word::Kind::Number))
        fail();
    return parseFloat(takeLiteral()->text).value_or(0);
}

std::optional<TimeUnit> ClauseReader::takeUnit() {
    using enum TimeUnit;
    for (const TimeUnit unit : {Days, WorkingDays, Hours, WorkingHours, Minutes, Seconds, Weeks,
                                Months, Years, WorkingMinutes})
        if (take(unitPhrases[static_cast<std::size_t>(unit)]))
            return unit;
    return std::nullopt;
}

TimeSpan ClauseReader::checked(TimeSpan span, std::size_t begin) const {
    if (std::string fault = span.fault(); !fault.empty())
        refuse(std::move(fault), since(begin),
               span.unit == TimeUnit::Days && span.count != std::floor(span.count)
                   ? std::optional(spanText({span.count * 24, TimeUnit::Hours}))
                   : std::nullopt);
    return span;
}

TimeSpan ClauseReader::readSpan() {
    const std::size_t begin = peek().span.begin;
    if (!isAt(Word::Kind::Number) && sees(smallNumbers) + sees("a|an") == 0) {
        expect(Expect::Span);
        fail();
    }
    const double count = skip("a|an") ? 1 : readNumber();
    const std::optional<TimeUnit> unit = takeUnit();
    if (!unit)
        fail();
    return checked({count, *unit}, begin);
}

} // namespace dltl::core

// The grammar of values: sums, literals, totals, attributes and spans.
#include "base/limits.h"
#include "base/number_text.h"
#include "base/text.h"
#include "log/display.h"
#include "rules/sentence/clause_reader.h"

#include <QScopedValueRollback>
#include <cmath>

namespace dltl::core {
namespace {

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

} // namespace

Clause ClauseReader::readSum(std::string_view attribute) {
    Clause sum = readProduct(attribute);
    for (bool adds = false; sum.isValue() && ((adds = skip("+|plus")) || skip("-|minus|−"));) {
        Clause term = readProduct({});
        requireValue(term);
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
        requireValue(factor);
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
        requireValue(operand);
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
    // Nobody needs the last zero of a decimal, so 1.500 is likely a thousand and a half.
    if (const std::size_t point = number.text.find('.');
        point >= 1 && point <= 3 && number.text.size() == point + 4 && number.text[0] != '0' &&
        number.text.ends_with('0') &&
        std::ranges::count_if(number.text, isAsciiDigit) == std::ssize(number.text) - 1) {
        const std::string whole = std::string(number.text).erase(point, 1);
        refuse(concat(number.text, " may mean ", whole, " or ", numberText(*value),
                      "; write one of those"),
               number.span, whole);
    }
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
                            (isReservedWord(peek(1).text) || seesComparator(1))))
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

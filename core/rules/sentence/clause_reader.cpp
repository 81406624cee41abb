#include "rules/sentence/clause_reader.h"

#include "base/limits.h"
#include "base/text.h"

#include <QScopedValueRollback>

namespace dltl::core {
namespace {

constexpr std::string_view articles = "a|an|the|any|some|another|its";
constexpr std::string_view anyEvent = "event|events|step|steps";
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
    return !seesEvent(ahead) &&
           sees("every|each|all|no|for each|in cases|with|that have|that lack", ahead) == 0;
}

void ClauseReader::descend() {
    if (++depth_ > limits::sentenceNesting)
        refuse(
            concat("the sentence's nesting is deeper than the limit of ", limits::sentenceNesting),
            peek().span);
}

void ClauseReader::requireValue(const Clause& clause) const {
    if (!clause.isValue())
        refuse("a value must stand here, and this is a condition", clause.span);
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
    const bool isSign = seesComparator(1) && sees("before|after", 1) == 0;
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

bool ClauseReader::seesComparator(std::size_t ahead) const {
    return std::ranges::any_of(comparatorPhrases,
                               [&](const auto& it) { return sees(it.second, ahead) > 0; });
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
    requireValue(other);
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

} // namespace dltl::core

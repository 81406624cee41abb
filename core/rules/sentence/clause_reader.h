// The grammar of the parts of a sentence: events, conditions, values and spans.
#pragma once

#include "rules/sentence/word_reader.h"

namespace dltl::core {

/// Each `read` throws a Failure unless that comes next.
class ClauseReader : public WordReader {
public:
    using WordReader::WordReader;

    bool seesEvent(std::size_t ahead = 0) const;
    EventPattern readEvent();
    /// If `with` comes next.
    void readConditionOf(EventPattern& events);
    Clause readCondition();
    Clause readAttribute();

    std::optional<Bound> takeBound();
    bool seesSpan(std::size_t ahead = 0) const;
    TimeSpan readSpan();
    /// In digits or, if it is small, in a word.
    double readNumber();
    std::optional<TimeUnit> takeUnit();
    /// The span, unless it cannot be used.
    TimeSpan checked(TimeSpan span, std::size_t begin) const;

private:
    using Expect = Expectation::Kind;
    using Part = Clause::Kind;

    /// Whether what stands there can only follow a value.
    bool followsValue(std::size_t ahead) const;
    bool continuesCondition(std::size_t ahead) const;
    void descend();
    void requireValue(const Clause& clause) const;

    ActivityName readActivity();
    Clause readJunction(Clause::Kind kind, bool allowsValue);
    void refuseHalfComparison(const Clause& before) const;
    Clause readComparison(bool allowsValue);
    Clause readRelationTo(Clause value, bool allowsValue, bool hasArticle);
    bool seesComparator(std::size_t ahead) const;
    std::optional<Operator> takeComparator();
    Clause readList(Clause value);
    // In value_reader.cpp, as are spans, numbers and attributes.
    Clause readSum(std::string_view attribute = {});
    Clause readProduct(std::string_view attribute);
    Clause readFactor(std::string_view attribute);
    std::optional<Clause> takeLiteral(bool isInList = false);
    std::optional<Clause> takeTotal();
    Clause joined(Clause::Kind kind, std::vector<Clause> parts,
                  Operator op = Operator::Equal) const;

    std::size_t depth_ = 0;
    std::size_t operatorCount_ = 0; ///< Of the value being read, which nest.
};

} // namespace dltl::core

// The tree of a rule in plain English, as docs/sentences.md describes it. It holds for any log.
#pragma once

#include "base/diagnostic.h"
#include "calendar/time_span.h"
#include "expr/operator.h"

#include <array>
#include <optional>
#include <vector>

namespace dltl::core {

struct Clause;

struct ActivityName {
    std::string text;
    Span span;
    bool hasWildcard = false; ///< Its `*` stands for any text, unless an activity is named just so.
};

/// `"A" or "B" with Amount > 5`
struct EventPattern {
    std::vector<ActivityName> activities; ///< None for `event`.
    std::vector<Clause> condition;        ///< None or one.
    Span span;
};

enum class TotalKind : std::uint8_t {
    NumberOfDifferent,
    NumberOf,
    Total,
    Average,
    Highest,
    Lowest,
    First,
    Last
};

/// As they are written.
inline constexpr auto totalWords = std::to_array<std::string_view>(
    {"number of different", "number of", "total", "average", "highest", "lowest", "first", "last"});

/// A condition, or a value within one.
struct Clause {
    enum class Kind : std::uint8_t {
        And,
        Or,
        Not,
        Compare,  ///< Two values and `op`.
        OneOf,    ///< A value, and then those that it may equal.
        Contains, ///< A value and a text.
        // Each of these has one attribute.
        Same,
        Different,
        Present,
        Missing,
        // The values. The first four are `text`, as it was typed.
        Number,
        Text,
        Truth,
        Date,
        Duration,   ///< `length`
        Attribute,  ///< `text`
        Total,      ///< Of the attribute that is its part, if it has one, and over `events`.
        Arithmetic, ///< Two values and `op`.
        Negative,
    };

    Kind kind = Kind::And;
    std::vector<Clause> parts;
    Operator op = Operator::Equal;
    std::string text;
    Span span;

    bool isBracketed = false; ///< The column of that very name, and not the standard one.
    bool isOfTrigger = false; ///< `of the trigger`, or `of "Pay"`, which `events` then has.
    TotalKind total = TotalKind::Total;
    std::optional<EventPattern> events;
    bool isSoFar = false;
    std::optional<TimeSpan> length; ///< Of a total, that of `in the last`.

    bool isValue() const { return kind >= Kind::Number; }
    bool isLiteral() const { return kind >= Kind::Number && kind <= Kind::Date; }
};

enum class Bound : std::uint8_t { AtMost, AtLeast, Exactly, LessThan, MoreThan };

inline constexpr auto boundWords =
    std::to_array<std::string_view>({"at most", "at least", "exactly", "less than", "more than"});

/// How far apart two events must be. With only `least`, it judges the first partner.
struct Timing {
    std::optional<TimeSpan> least;
    std::optional<TimeSpan> most;
    Span span;

    bool empty() const { return !least && !most; }
    bool judgesFirst() const { return least && !most; }
};

/// `every ...` or `no ...`
struct Claim {
    enum class Demand : std::uint8_t {
        // Of each trigger.
        FollowedBy,
        PrecededBy,
        AccompaniedBy,
        LikeEachEarlier, ///< `condition` relates it to each earlier `other`.
        Overlaps,        ///< Without `other`, another like itself.
        OnWorkingDay,
        InWorkingHours,
        // Of each trigger, or of the case.
        Meets,
        Lasts,
        // Of the case.
        Has,
        HasBoth,
        HasEither, ///< One of the two activities of `other`, but not both.
        StartsWith,
        EndsWith,
    };

    bool forbids = false;
    std::optional<EventPattern> trigger; ///< Nothing for `case`.
    Demand demand = Demand::Has;
    Span span; ///< Of the demand.

    std::optional<EventPattern> other;
    std::optional<EventPattern> second; ///< What may not stand between; or the second of `both`.
    bool isDirect = false;
    bool isOwn = false;
    Timing timing; ///< Without a trigger, it counts from the case's first event.
    Clause condition;
    Bound bound = Bound::AtLeast;
    std::size_t count = 1;
    TimeSpan length;
    /// `between 08:00 and 18:00`, on any day and in place of the calendar's working hours.
    std::optional<std::pair<std::string, std::string>> hours;

    bool seeksPartner() const { return demand <= Demand::AccompaniedBy; }
};

/// `in cases that have ...`, `that lack ...` or `with ...`
struct CaseFilter {
    std::optional<EventPattern> events;
    bool lacks = false;
    Clause condition; ///< If it has no events.
    /// `except in cases ...`: in place of the above, it leaves out the cases that meet all of
    /// these.
    std::vector<CaseFilter> excepted;
};

struct Sentence {
    std::vector<CaseFilter> scope;
    std::optional<Clause> group; ///< The attribute of `for each`.
    std::vector<Claim> claims;
};

} // namespace dltl::core
